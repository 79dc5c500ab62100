//! Users' text: its lines, and how to make it safe to show.

/// A range of bytes in a text.
pub(crate) type Span = std::ops::Range<usize>;

/// Whether a character could control a terminal, reorder a line, or make XML invalid.
fn is_unsafe(character: char) -> bool {
    let sets_direction = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_noncharacter = matches!(character, '\u{fffe}' | '\u{ffff}');
    character.is_control() || sets_direction || is_noncharacter
}

/// The text on one line, with U+FFFD in place of each character that is unsafe to show.
pub(crate) fn printable(text: &str) -> String {
    let shown = |character: char| match character {
        _ if character.is_whitespace() => ' ',
        _ if is_unsafe(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(shown).collect()
}

/// The words of the text, with one space between each two.
pub(crate) fn single_spaced(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// The offset at which the line that holds `offset` stops.
fn end_of_line(text: &str, offset: usize) -> usize {
    let length = text[offset..].find(['\r', '\n']);
    length.map_or(text.len(), |length| offset + length)
}

/// The line end that starts at `offset`, if one does.
fn line_end_at(text: &str, offset: usize) -> Option<&'static str> {
    let mut line_ends = ["\r\n", "\r", "\n"].into_iter();
    line_ends.find(|line_end| text[offset..].starts_with(line_end))
}

/// The byte range of each line, without its end, which is LF, CRLF or CR. Text that ends in a line
/// end has an empty last line.
pub(crate) fn line_spans(text: &str) -> impl Iterator<Item = Span> {
    let mut next_start = Some(0);
    std::iter::from_fn(move || {
        let start = next_start.take()?;
        let end = end_of_line(text, start);
        next_start = line_end_at(text, end).map(|line_end| end + line_end.len());
        Some(start..end)
    })
}

/// The index of the line that holds the byte at `offset`, from 0.
pub(crate) fn line_index(text: &str, offset: usize) -> usize {
    line_spans(text)
        .take_while(|line| line.start <= offset)
        .count()
        - 1
}

/// Where the text ends: the index of its last line, and the number of characters in that.
#[cfg(feature = "screen")]
pub(crate) fn row_and_column_after(text: &str) -> (usize, usize) {
    let (row, line) = line_spans(text)
        .enumerate()
        .last()
        .expect("a text has a line");
    (row, text[line].chars().count())
}

/// The span, widened to whole lines without their ends.
pub(crate) fn whole_lines(text: &str, span: Span) -> Span {
    let start = text[..span.start]
        .rfind(['\r', '\n'])
        .map_or(0, |end| end + 1);
    start..end_of_line(text, span.end)
}

pub(crate) fn with_span_replaced(text: &str, span: Span, replacement: &str) -> String {
    [&text[..span.start], replacement, &text[span.end..]].concat()
}

/// The line end that the text uses first. It is LF for a text of one line.
#[cfg(feature = "screen")]
pub(crate) fn first_line_end(text: &str) -> &'static str {
    line_end_at(text, end_of_line(text, 0)).unwrap_or("\n")
}

/// The text with each line made [`printable`], and LF between the lines.
#[cfg(feature = "screen")]
pub(crate) fn printable_lines(text: &str) -> String {
    let lines: Vec<_> = line_spans(text)
        .map(|line| printable(&text[line]))
        .collect();
    lines.join("\n")
}

/// The text with one more line after it, which has no line end.
#[cfg(feature = "screen")]
pub(crate) fn with_line_added(text: &str, line: &str) -> String {
    let needs_line_end = !text.is_empty() && !text.ends_with(['\r', '\n']);
    let line_end = if needs_line_end {
        first_line_end(text)
    } else {
        ""
    };
    format!("{text}{line_end}{line}")
}
