//! Fitting text to a number of pixels. The reader's font is not known, so widths are those of the
//! widest usual one, DejaVu Sans, rounded up.

use unicode_width::UnicodeWidthChar;

use crate::report::{Names, glyphs};

pub(super) const FONT_SIZE: f64 = 13.0;
/// Bold letters are wider by about this factor.
const BOLD_FACTOR: f64 = 1.14;
/// No line has more characters than this.
const MAX_COLUMNS: usize = 160;
/// Room for the number that tells a name from the others.
const MIN_NAME_COLUMNS: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Font {
    pub(super) size: f64,
    pub(super) is_bold: bool,
}

pub(super) const PLAIN: Font = Font {
    size: FONT_SIZE,
    is_bold: false,
};

impl Font {
    pub(super) fn width(self, text: &str) -> f64 {
        let factor = if self.is_bold { BOLD_FACTOR } else { 1.0 };
        text.chars().map(width_in_ems).sum::<f64>() * self.size * factor
    }

    /// It is 0 if there are none.
    pub(super) fn max_width(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        let widths = texts.into_iter().map(|text| self.width(text.as_ref()));
        widths.fold(0.0, f64::max)
    }

    /// At most `max_lines` lines, of which the last ends in an ellipsis if the text is cut.
    pub(super) fn wrap(self, text: &str, width: f64, max_lines: usize) -> Vec<String> {
        let text = glyphs::truncate(text, MAX_COLUMNS * (max_lines + 1));
        self.within(width, 1, |columns| glyphs::wrap(&text, columns, max_lines))
    }

    /// The short names of all the rolls.
    pub(super) fn fit_names(self, names: &Names, width: f64) -> Vec<String> {
        self.within(width, MIN_NAME_COLUMNS, |columns| {
            names.fit(0..names.len(), columns)
        })
    }

    /// The texts that `in_columns` makes, with about as many columns as fit the pixels.
    fn within(
        self,
        width: f64,
        min_columns: usize,
        in_columns: impl Fn(usize) -> Vec<String>,
    ) -> Vec<String> {
        let mut columns = MAX_COLUMNS;
        loop {
            let texts = in_columns(columns);
            if self.max_width(&texts) <= width || columns <= min_columns {
                return texts;
            }
            columns -= columns.div_ceil(20);
        }
    }
}

fn width_in_ems(character: char) -> f64 {
    match character {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' => 0.34,
        'f' | 'r' | 't' | '(' | ')' | '-' | '!' | '/' => 0.42,
        'm' | 'M' | 'W' | '%' | '@' => 1.0,
        'w' | 'A'..='Z' | '+' | '=' | '<' | '>' | '#' | '&' | '^' | '~' => 0.84,
        ' '..='~' | '–' => 0.64,
        _ if character.width() == Some(0) => 0.0,
        _ if character.width() == Some(2) => 1.25,
        _ => 1.05,
    }
}
