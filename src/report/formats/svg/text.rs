//! Fitting text to a number of pixels. The reader's font is not known, so widths are those of the
//! widest usual one, DejaVu Sans, rounded up.

use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthChar;

use crate::report::{ShortNames, glyphs};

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

    /// The width of the widest text, or 0 if there are none.
    pub(super) fn max_width(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        let widths = texts.into_iter().map(|text| self.width(text.as_ref()));
        widths.fold(0.0, f64::max)
    }

    /// Wraps into at most `max_lines` lines, of which the last ends in an ellipsis if the text is cut.
    pub(super) fn wrap(self, text: &str, width: f64, max_lines: usize) -> Vec<String> {
        let text = glyphs::truncate(text, MAX_COLUMNS * (max_lines + 1));
        let in_columns = |columns| glyphs::wrap(&text, columns, max_lines);
        widest_fitting(1..=MAX_COLUMNS, in_columns, |lines| {
            self.max_width(lines) <= width
        })
    }

    /// Fits the text on one line, which ends in an ellipsis if the text is cut.
    pub(super) fn truncate(self, text: &str, width: f64) -> String {
        self.wrap(text, width, 1).concat()
    }

    /// The short names of all the rolls, each on one line of at most `width` pixels.
    pub(super) fn fit_names(self, names: &ShortNames, width: f64) -> Vec<String> {
        let lines = self.wrap_names(names, width, 1).into_iter();
        lines.map(|lines| lines.concat()).collect()
    }

    /// The short names of all the rolls, each in at most `max_lines` lines. Shortening them before
    /// they are wrapped keeps them distinct.
    pub(super) fn wrap_names(
        self,
        names: &ShortNames,
        width: f64,
        max_lines: usize,
    ) -> Vec<Vec<String>> {
        let lines_of = |name: &String| self.wrap(name, width, max_lines + 1);
        let fitted = widest_fitting(
            MIN_NAME_COLUMNS..=MAX_COLUMNS * max_lines,
            |columns| names.fitted(columns).to_vec(),
            |fitted| fitted.iter().all(|name| lines_of(name).len() <= max_lines),
        );
        fitted.iter().map(lines_of).collect()
    }
}

/// Calls `in_columns` with ever fewer columns from `range`, about 5% fewer each time, and returns
/// the first texts that `fit`, or else the narrowest.
fn widest_fitting(
    range: RangeInclusive<usize>,
    in_columns: impl Fn(usize) -> Vec<String>,
    fit: impl Fn(&[String]) -> bool,
) -> Vec<String> {
    let mut columns = *range.end();
    loop {
        let texts = in_columns(columns);
        if fit(&texts) || columns <= *range.start() {
            return texts;
        }
        columns -= columns.div_ceil(20);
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
