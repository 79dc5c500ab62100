//! The message for a refused roll, with its line and the fault underlined.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use crate::error::Error;
use crate::text::{line_index, printable_lines};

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

pub(crate) fn line_number(error: &Error, source: &str) -> Option<usize> {
    Some(line_index(source, error.offset()?) + 1)
}

/// The lines of the fault and of the calls that led to it. `None` unless the error has a span.
pub(crate) fn snippet<'a>(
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
