//! Measuring, wrapping and styling text.

use std::ops::Range;

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::report::glyphs;

pub(crate) fn wrap(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    wrap_and_cut(text, width, usize::MAX, style)
}

/// Wraps to at most `max_lines`, which must be at least 1. An ellipsis ends a text that is cut.
pub(crate) fn wrap_and_cut(
    text: &str,
    width: u16,
    max_lines: usize,
    style: Style,
) -> Vec<Line<'static>> {
    let lines = glyphs::wrap(text, width.into(), max_lines).into_iter();
    lines.map(|line| Line::styled(line, style)).collect()
}

/// Wraps a line at its spaces, and keeps its styles. A word that is too wide is cut when drawn.
pub(crate) fn break_line(line: Line<'_>, width: usize) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    let mut current = Line::default();
    for span in &line.spans {
        for word in span.content.split_inclusive(' ') {
            if current.width() > 0 && current.width() + word.trim_end().width() > width {
                lines.push(std::mem::take(&mut current));
            }
            current.push_span(Span::styled(word.to_owned(), span.style));
        }
    }
    lines.push(current);
    lines
}

/// The title of a panel.
pub(crate) fn title(text: impl Into<String>) -> Line<'static> {
    text.into().bold().into()
}

/// The width of the widest text, in columns. It is 0 if there are none.
pub(crate) fn max_width(texts: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
    let widths = texts.into_iter().map(|text| text.as_ref().width());
    widths.fold(0, usize::max)
}

/// Describes a page, as `13–24 of 50`. `None` if it has all `count` items.
pub(crate) fn describe_page(page: &Range<usize>, count: usize) -> Option<String> {
    (page.len() < count).then(|| format!("{}–{} of {count}", page.start + 1, page.end))
}

/// `style` if `is_styled`, and otherwise the plain style.
pub(crate) fn style_if(is_styled: bool, style: Style) -> Style {
    if is_styled { style } else { Style::new() }
}
