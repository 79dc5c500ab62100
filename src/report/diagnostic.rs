//! The message for a refused roll, with the fault underlined and suggested corrections below.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use unicode_width::UnicodeWidthStr;

use super::glyphs;
use crate::error::Error;
use crate::text::{line_index, printable_lines};

/// The start of the line that says which values of a `for` met the error.
pub(crate) const SETTINGS_PREFIX: &str = "This is with";

/// The whole message for an error in `source`, which is the text of the named file if there is one.
pub(crate) fn render(error: &Error, source: &str, file_name: Option<&str>) -> String {
    let snippet = snippet(error, source, file_name);
    let message = match (file_name, line_number(error, source)) {
        // A snippet names the file and line itself.
        _ if snippet.is_some() => error.to_string(),
        (Some(file), Some(line)) => format!("{file}:{line}: {error}"),
        (Some(file), None) => format!("{file}: {error}"),
        (None, _) => error.to_string(),
    };
    let report = Group::with_title(Level::ERROR.primary_title(message)).elements(snippet);
    let mut text = Renderer::plain().render(&[report]) + &suggestions(error);
    if let Some(settings) = error.settings() {
        text += &format!("\n{SETTINGS_PREFIX} {settings}.");
    }
    text
}

/// The message in one sentence, which starts with the line of the fault if that is known.
pub(crate) fn sentence(error: &Error, source: &str) -> String {
    let Some(line) = line_number(error, source) else {
        return error.to_string();
    };
    let mut place = format!("Line {line}");
    if let Some(call) = error.calls().last() {
        place += &format!(", called from line {}", line_index(source, call.start) + 1);
    }
    if let Some(settings) = error.settings() {
        place += &format!(", with {settings}");
    }
    format!("{place}: {error}")
}

/// The lines of the fault, underlined, for a screen of `width` columns. There may be none.
pub(crate) fn snippet_lines(error: &Error, source: &str, width: usize) -> Vec<String> {
    let report = Group::with_level(Level::ERROR).elements(snippet(error, source, None));
    let text = Renderer::plain().term_width(width).render(&[report]);
    text.lines().map(str::to_owned).collect()
}

fn line_number(error: &Error, source: &str) -> Option<usize> {
    Some(line_index(source, error.offset()?) + 1)
}

/// The lines of the fault and of the calls that led to it. `None` unless the error has a span.
fn snippet<'a>(
    error: &Error,
    source: &str,
    file_name: Option<&'a str>,
) -> Option<Snippet<'a, Annotation<'a>>> {
    // Making text printable can change its length, so each offset is measured afterwards.
    let shown_offset = |offset| Some(printable_lines(source.get(..offset)?).len());
    let shown_span = |span: &Range<usize>| Some(shown_offset(span.start)?..shown_offset(span.end)?);
    let mut snippet = Snippet::source(printable_lines(source))
        .path(file_name)
        .annotation(AnnotationKind::Primary.span(shown_span(&error.span()?)?));
    for call in error.calls() {
        snippet = snippet.annotation(
            AnnotationKind::Context
                .span(shown_span(call)?)
                .label("called here"),
        );
    }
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
