//! The bullets of a pasted list, which would otherwise be read as signs.

use crate::error::{Cause, Error, ErrorKind, Result};
use crate::notation::scanner::normalised::NormalisedText;
use crate::notation::scanner::{END, Scanner};
#[cfg(feature = "screen")]
use crate::notation::tree::Span;
use crate::text::line_spans;

const BULLETS: [char; 4] = ['-', '*', '•', '◦'];

#[derive(Clone, Debug, thiserror::Error)]
#[error("this could be the bullet of a list, or a minus sign")]
struct BulletOrMinus;

impl Cause for BulletOrMinus {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Ambiguous
    }
}

/// What follows the bullet and its space, if the line starts with them.
pub(super) fn after_bullet(line: Scanner<'_>) -> Option<Scanner<'_>> {
    let line = line.after_spaces();
    let is_bullet = BULLETS.contains(&line.peek()) && matches!(line.peek_ahead(1), ' ' | END);
    is_bullet.then(|| line.skip(1).after_spaces())
}

#[cfg(feature = "screen")]
pub(crate) fn starts_with_bullet(text: &str) -> bool {
    after_bullet(NormalisedText::new(text).scanner()).is_some()
}

/// Whether `text` holds nothing, or nothing but a bullet.
#[cfg(feature = "screen")]
pub(crate) fn is_blank_or_bullet(text: &str) -> bool {
    let text = NormalisedText::new(text);
    let line = text.scanner().after_spaces();
    after_bullet(line).unwrap_or(line).is_at_end()
}

/// The span of the `-`, if `error` says that it could be a bullet or a sign.
#[cfg(feature = "screen")]
pub(crate) fn lone_bullet(error: &Error) -> Option<Span> {
    error.cause::<BulletOrMinus>().and(error.span())
}

/// Refuses a `source` that starts like a list, where it is read as one line and the `-` would be a
/// sign. Headings that end in a colon may come before the list.
pub(super) fn refuse_list(source: &str) -> Result<()> {
    for span in line_spans(source) {
        let text = NormalisedText::part_of_source(&source[span.clone()], span.start);
        let line = text.scanner().trimmed();
        if let Some(error) = bullet_or_minus(line) {
            return Err(error);
        }
        if !line.is_at_end() && line.at(line.end - 1) != ':' {
            break;
        }
    }
    Ok(())
}

/// The error for a line whose first `- ` cannot be told from a sign. `None` if it has no such start.
pub(super) fn bullet_or_minus(line: Scanner<'_>) -> Option<Error> {
    let item = after_bullet(line).filter(|item| line.peek() == '-' && !item.is_at_end())?;
    let bullet = line.position..item.position;
    let offers = [
        line.offer(bullet.clone(), "", "the roll after a bullet"),
        line.offer(bullet, "-", "with a minus sign"),
    ];
    let error = line.error_at_token(BulletOrMinus).with_offers(offers);
    Some(error.with_offered_lines(line.moved_to(0).span_of_rest()))
}
