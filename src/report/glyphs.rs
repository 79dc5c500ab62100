//! Text for a terminal: cut to a width, or in plain characters.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::braille::Dots;

/// Characters that this program draws, and the ASCII character that replaces each of them.
const ASCII_REPLACEMENTS: [(&str, char); 22] = [
    ("█▇▆▉▊▋▌", '#'),
    ("▓", '&'),
    ("▅▄▃━", '='),
    ("▒", '%'),
    ("▂▁", '_'),
    ("▍▎▏│┃", '|'),
    ("─–", '-'),
    ("╭╮╰╯└┤┬┴┼├┣╋┫✚±", '+'),
    ("▲↑", '^'),
    ("▼↓√", 'v'),
    ("▶→", '>'),
    ("◀←", '<'),
    ("≈…", '~'),
    ("●•", 'o'),
    ("◆★", '*'),
    ("■", '@'),
    ("◇", 'W'),
    ("×", 'x'),
    ("○", 'O'),
    ("□", 'H'),
    ("░", ':'),
    ("·", '.'),
];

/// The `--ascii` form of a character that this program draws. Any other is unchanged.
pub(crate) fn to_ascii(character: char) -> char {
    if character.is_ascii() {
        return character;
    }
    if let Some(dots) = Dots::of(character) {
        return dots.to_ascii();
    }
    for (drawn, replacement) in ASCII_REPLACEMENTS {
        if drawn.contains(character) {
            return replacement;
        }
    }
    character
}

/// Cuts the text to `width` columns, with an ellipsis at the end if anything is left out.
pub(crate) fn truncate(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut kept = String::new();
    let Some(room) = width.checked_sub(1) else {
        return kept;
    };
    let mut used = 0;
    for character in text.chars() {
        used += character.width().unwrap_or(0);
        if used > room {
            break;
        }
        kept.push(character);
    }
    kept.push('…');
    kept
}

/// Cuts the text to `width` columns, and keeps its end.
pub(crate) fn truncate_start(text: &str, width: usize) -> String {
    reversed(&truncate(&reversed(text), width))
}

fn reversed(text: &str) -> String {
    text.chars().rev().collect()
}

/// Cuts the text to `width` columns, and keeps both ends, as the name of a file needs.
pub(crate) fn truncate_middle(text: &str, width: usize) -> String {
    if text.width() <= width || width < 5 {
        return truncate(text, width);
    }
    let start = truncate(text, width.div_ceil(2));
    // The two parts share one ellipsis.
    let end = truncate_start(text, width + 1 - start.width());
    format!("{}{end}", start.trim_end_matches('…'))
}

/// Wraps into at most `max_lines` lines, which must be at least 1. An ellipsis ends a text that is cut.
pub(crate) fn wrap(text: &str, width: usize, max_lines: usize) -> Vec<String> {
    let wrapped = textwrap::wrap(text, width.max(1));
    let mut lines = Vec::from_iter(wrapped.into_iter().map(String::from));
    if lines.len() > max_lines {
        // Two wrapped lines together are too wide, so the cut adds the ellipsis.
        let overflowing = format!("{} {}", lines[max_lines - 1], lines[max_lines]);
        lines.truncate(max_lines - 1);
        lines.push(truncate(&overflowing, width));
    }
    lines
}

/// Cuts the text, or fills it with spaces, to exactly `width` columns.
pub(crate) fn padded(text: &str, width: usize) -> String {
    left_aligned(&truncate(text, width), width)
}

/// Adds spaces after the text, up to `width` columns.
pub(crate) fn left_aligned(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
}

/// Adds spaces before the text, up to `width` columns.
pub(crate) fn right_aligned(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width())) + text
}

/// A bar that is `columns` long, to an eighth of a column. It stands for something possible, so it
/// is never empty.
pub(crate) fn bar(columns: f64) -> String {
    const PARTIAL_BLOCKS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((columns * 8.0).round() as usize).max(1);
    "█".repeat(eighths / 8) + PARTIAL_BLOCKS[eighths % 8]
}
