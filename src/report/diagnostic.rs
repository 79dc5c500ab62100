//! The message for a refused roll, with the fault underlined and suggested corrections below.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use unicode_width::UnicodeWidthStr;

use super::glyphs;
use crate::error::Error;
use crate::notation::text::printable;

/// A line of a file.
#[derive(Clone, Debug)]
pub(crate) struct FileLine {
    pub(crate) file: String,
    pub(crate) line: usize,
}

/// The whole message for an error in `source`.
pub(crate) fn render(error: &Error, source: &str, origin: Option<&FileLine>) -> String {
    let snippet = snippet(error, source, origin);
    let message = match origin {
        // A snippet names the file and line itself.
        Some(FileLine { file, line }) if snippet.is_none() => format!("{file}:{line}: {error}"),
        _ => error.to_string(),
    };
    let report = Group::with_title(Level::ERROR.primary_title(message)).elements(snippet);
    Renderer::plain().render(&[report]) + &suggestions(error)
}

/// The source with the error's span underlined; `None` unless it has a span within the source.
fn snippet<'a>(
    error: &Error,
    source: &str,
    origin: Option<&'a FileLine>,
) -> Option<Snippet<'a, Annotation<'a>>> {
    let span = error.span()?;
    // Making text printable can change its length, so the three parts are measured afterwards.
    let before = printable(source.get(..span.start)?);
    let fault = printable(source.get(span.clone())?);
    let after = printable(source.get(span.end..)?);
    let underlined = before.len()..before.len() + fault.len();
    let snippet = Snippet::source(format!("{before}{fault}{after}"))
        .path(origin.map(|origin| origin.file.as_str()))
        .line_start(origin.map_or(1, |origin| origin.line))
        .annotation(AnnotationKind::Primary.span(underlined));
    Some(snippet)
}

/// The lines that list what the user may have meant, each after a line break. There may be none.
fn suggestions(error: &Error) -> String {
    let offers = error.offers();
    let Some(width) = offers.iter().map(|offer| offer.text.width()).max() else {
        return String::new();
    };
    let mut text = "\nDid you mean:".to_owned();
    for offer in offers {
        let roll = glyphs::padded(&offer.text, width);
        text += &format!("\n    {roll}    {}", offer.meaning);
    }
    text
}
