//! Text for a terminal: cut to a width, or in plain characters.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Each plain character, after the drawn ones that it replaces.
const PLAIN: [(&str, char); 19] = [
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

/// The `--ascii` form of a character that this program draws. Others are the user's, and stay.
pub(crate) fn plain(character: char) -> char {
    if character.is_ascii() {
        return character;
    }
    PLAIN
        .iter()
        .find(|(drawn, _)| drawn.contains(character))
        .map_or(character, |&(_, plain)| plain)
}

/// At most `width` columns, with an ellipsis if anything is left out.
pub(crate) fn cut(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut used = 1;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used <= width
    };
    text.chars()
        .take_while(fits)
        .chain((width > 0).then_some('…'))
        .collect()
}

/// As [`cut`], but it is the end that stays.
pub(crate) fn cut_start(text: &str, width: usize) -> String {
    cut(&text.chars().rev().collect::<String>(), width)
        .chars()
        .rev()
        .collect()
}

/// As [`cut`], but both ends stay: labels that start alike often differ in their last number.
pub(crate) fn cut_middle(text: &str, width: usize) -> String {
    if text.width() <= width || width < 5 {
        return cut(text, width);
    }
    let start = cut(text, width.div_ceil(2));
    start.trim_end_matches('…').to_owned() + &cut_start(text, width + 1 - start.width())
}

/// Cut or filled to just `width` columns.
pub(crate) fn padded(text: &str, width: usize) -> String {
    let text = cut(text, width);
    let spaces = " ".repeat(width.saturating_sub(text.width()));
    text + &spaces
}

/// A bar of so many columns, to an eighth. It stands for something possible, so it is never empty.
pub(crate) fn bar(columns: f64) -> String {
    let eighths = ((columns * 8.0).round() as usize).max(1);
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
