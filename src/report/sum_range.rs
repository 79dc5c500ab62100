//! A range of sums whose chance is asked for: how it is typed, and how it is put in words.

use std::fmt;
use std::str::FromStr;

use super::numbers;
use crate::distribution::bounds::Bounds;
use crate::distribution::operator::LARGEST;
use crate::distribution::{Chance, Distribution};
use crate::error::ErrorKind;
use crate::notation::parse_signed_integer;

/// A range of sums. Either end may be open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SumRange {
    pub(crate) from: Option<i64>,
    pub(crate) to: Option<i64>,
}

impl SumRange {
    /// The sum that stands for true, in a roll that is true or false.
    pub(crate) const TRUE: Self = Self {
        from: Some(1),
        to: Some(1),
    };

    /// The range between `a` and `b`, in either order.
    pub(crate) fn between(a: i64, b: i64) -> Self {
        Self {
            from: Some(a.min(b)),
            to: Some(a.max(b)),
        }
    }

    /// The range `from..=to`, or a message if it runs backwards.
    pub(crate) fn ascending(from: i64, to: i64) -> Result<Self, String> {
        if from > to {
            Err(format!("the range runs backwards; write {to}..{from}"))
        } else {
            Ok(Self::between(from, to))
        }
    }

    pub(crate) fn bounds(self) -> Bounds {
        Bounds {
            low: self.from.unwrap_or(Bounds::ANY.low),
            high: self.to.unwrap_or(Bounds::ANY.high),
        }
    }

    pub(crate) fn contains(self, sum: i64) -> bool {
        self.bounds().contains(Bounds::point(sum))
    }

    pub(crate) fn chance(self, distribution: &Distribution) -> Chance {
        distribution.chance_within(self.bounds())
    }

    /// A short text, for the heading of a narrow column.
    pub(crate) fn short_text(self) -> String {
        match (self.from, self.to) {
            (Some(from), Some(to)) if from == to => format!("= {from}"),
            (Some(from), Some(to)) => numbers::range_text(from, to),
            (Some(from), None) => format!("{from} up"),
            (None, Some(to)) => format!("up to {to}"),
            (None, None) => self.to_string(),
        }
    }

    /// The heading for the range's chance. `is_true_or_false` says whether all the rolls are.
    pub(crate) fn heading(self, is_true_or_false: bool) -> String {
        match self.bounds().as_point() {
            Some(0) if is_true_or_false => "Chance that it is false".to_owned(),
            Some(1) if is_true_or_false => "Chance that it is true".to_owned(),
            _ => format!("Chance of {self}"),
        }
    }
}

/// Parses a whole number as the notation does, so any minus sign and full-width digits will do.
pub(crate) fn parse_whole_number(text: &str) -> Result<i64, String> {
    let problem = || format!("`{}` is not a whole number", text.trim());
    parse_signed_integer(text).map_err(|error| match error.kind() {
        ErrorKind::TooLarge => format!("{} within ±{LARGEST}", problem()),
        _ => problem(),
    })
}

/// Rewrites `9 or more`, `8 or less` and `3 to 5` with `..`.
fn words_as_range_syntax(text: &str) -> String {
    let lower_case = text.to_lowercase();
    match Vec::from_iter(lower_case.split_whitespace())[..] {
        [from, "or", "more"] => format!("{from}.."),
        [to, "or", "less"] => format!("..{to}"),
        [from, "to", to] => format!("{from}..{to}"),
        _ => text.to_owned(),
    }
}

/// Parses one end of a range, which is open if the text is blank.
fn range_end(text: &str) -> Result<Option<i64>, String> {
    if text.trim().is_empty() {
        return Ok(None);
    }
    parse_whole_number(text).map(Some)
}

impl FromStr for SumRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let with_advice = |problem: String| format!("{problem}; write 10, 10..15, 15.. or ..8");
        let text = &words_as_range_syntax(text);
        let (from, to) = text.split_once("..").unwrap_or((text, text));
        let from = range_end(from).map_err(with_advice)?;
        let to = range_end(to).map_err(with_advice)?;
        match (from, to) {
            (None, None) => Err(with_advice("there is no number".to_owned())),
            (Some(from), Some(to)) => Self::ascending(from, to),
            _ => Ok(Self { from, to }),
        }
    }
}

impl fmt::Display for SumRange {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.from, self.to) {
            (Some(from), Some(to)) if from == to => write!(formatter, "{from}"),
            (Some(from), Some(to)) => write!(formatter, "{from} to {to}"),
            (Some(from), None) => write!(formatter, "{from} or more"),
            (None, Some(to)) => write!(formatter, "{to} or less"),
            (None, None) => write!(formatter, "any sum"),
        }
    }
}
