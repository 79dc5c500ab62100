//! A refused roll, with the place underlined and the offers below.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use unicode_width::UnicodeWidthStr;

use super::glyphs;
use crate::error::Error;
use crate::notation::text::printable;

/// A line of a file.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub(crate) file: String,
    pub(crate) line: usize,
}

pub(crate) fn render(error: &Error, source: &str, origin: Option<&Origin>) -> String {
    let mut message = error.to_string();
    let place = error.span().and_then(|span| {
        Some([
            source.get(..span.start)?,
            source.get(span.clone())?,
            source.get(span.end..)?,
        ])
    });
    if let (None, Some(Origin { file, line })) = (place, origin) {
        message = format!("{file}:{line}: {message}");
    }
    let [before, at, after] = place.unwrap_or_default().map(printable);
    let snippet = Snippet::source(format!("{before}{at}{after}"))
        .path(origin.map(|origin| origin.file.as_str()))
        .line_start(origin.map_or(1, |origin| origin.line))
        .annotation(AnnotationKind::Primary.span(before.len()..before.len() + at.len()));
    let report =
        Group::with_title(Level::ERROR.primary_title(message)).elements(place.map(|_| snippet));
    let mut text = Renderer::plain().render(&[report]);

    let offers = error.offers();
    let width = offers
        .iter()
        .map(|offer| offer.text.width())
        .max()
        .unwrap_or(0);
    if !offers.is_empty() {
        text += "\nDid you mean:";
    }
    offers.iter().fold(text, |text, offer| {
        format!(
            "{text}\n    {}    {}",
            glyphs::padded(&offer.text, width),
            offer.meaning
        )
    })
}
