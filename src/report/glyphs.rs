//! Text for a terminal: cut to a width, or in plain characters.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Characters that this program draws, and the ASCII character that replaces each of them.
const ASCII_REPLACEMENTS: [(&str, char); 19] = [
    ("█▇▆▉▊▋▌▓", '#'),
    ("▅▄▃▒━", '='),
    ("▂▁", '_'),
    ("▍▎▏│┃", '|'),
    ("─–", '-'),
    ("╭╮╰╯└┤┬├✚", '+'),
    ("▲↑", '^'),
    ("▼↓", 'v'),
    ("▶→", '>'),
    ("◀←", '<'),
    ("≈…", '~'),
    ("●•", 'o'),
    ("◆★", '*'),
    ("■", '@'),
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
    for (drawn, replacement) in ASCII_REPLACEMENTS {
        if drawn.contains(character) {
            return replacement;
        }
    }
    character
}

/// At most `width` columns, with an ellipsis at the end if anything is left out.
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

/// As [`truncate`], but it is the end that stays.
pub(crate) fn truncate_start(text: &str, width: usize) -> String {
    reversed(&truncate(&reversed(text), width))
}

fn reversed(text: &str) -> String {
    text.chars().rev().collect()
}

/// As [`truncate`], but both ends stay: labels that start alike often differ in their last number.
pub(crate) fn truncate_middle(text: &str, width: usize) -> String {
    if text.width() <= width || width < 5 {
        return truncate(text, width);
    }
    let start = truncate(text, width.div_ceil(2));
    // The two parts share one ellipsis.
    let end = truncate_start(text, width + 1 - start.width());
    format!("{}{end}", start.trim_end_matches('…'))
}

/// Cut, or filled with spaces, to exactly `width` columns.
pub(crate) fn padded(text: &str, width: usize) -> String {
    let text = truncate(text, width);
    let spaces = " ".repeat(width.saturating_sub(text.width()));
    text + &spaces
}

/// A bar of this length, to an eighth of a column. It stands for something possible, so it is never
/// empty.
pub(crate) fn bar(columns: f64) -> String {
    const PARTIAL_BLOCKS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((columns * 8.0).round() as usize).max(1);
    "█".repeat(eighths / 8) + PARTIAL_BLOCKS[eighths % 8]
}
