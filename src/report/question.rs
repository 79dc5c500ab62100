//! What is asked of a distribution: a view of every sum, or one range of sums.

use std::fmt;
use std::str::FromStr;

use super::numbers;
use crate::distribution::bounds::Bounds;
use crate::distribution::operator::LARGEST;
use crate::distribution::{Chance, Distribution};
use crate::error::ErrorKind;
use crate::sheet::Roll;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum View {
    #[default]
    Exactly,
    AtLeast,
    AtMost,
}

impl View {
    pub(crate) const ALL: [Self; 3] = [Self::Exactly, Self::AtLeast, Self::AtMost];

    pub(crate) fn title(self) -> &'static str {
        ["Exactly", "At least", "At most"][self as usize]
    }

    pub(crate) fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// The sums that count for `value` in this view.
    pub(crate) fn sums(self, value: i64) -> Sums {
        Sums {
            from: (self != Self::AtMost).then_some(value),
            to: (self != Self::AtLeast).then_some(value),
        }
    }

    pub(crate) fn chance(self, distribution: &Distribution, value: i64) -> Chance {
        self.sums(value).chance(distribution)
    }

    pub(crate) fn percent(self, distribution: &Distribution, value: i64) -> String {
        numbers::percent(&self.chance(distribution, value))
    }
}

/// A range of sums. Either end may be open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sums {
    pub(crate) from: Option<i64>,
    pub(crate) to: Option<i64>,
}

impl Sums {
    pub(crate) fn between(a: i64, b: i64) -> Self {
        Self {
            from: Some(a.min(b)),
            to: Some(a.max(b)),
        }
    }

    /// The range as it was typed, unless it runs backwards.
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

    pub(crate) fn chance(self, distribution: &Distribution) -> Chance {
        distribution.chance_within(self.bounds())
    }
}

/// A whole number as the notation reads one, so with any minus sign and any width of digit.
pub(crate) fn whole_number(text: &str) -> Result<i64, String> {
    let roll = Roll::parse(text);
    let is_too_large = roll
        .as_ref()
        .is_err_and(|error| error.kind() == ErrorKind::TooLarge);
    let number = roll
        .ok()
        .filter(|roll| roll.label().is_none())
        .and_then(|roll| roll.as_number());
    let limit = if is_too_large {
        format!(" within ±{LARGEST}")
    } else {
        String::new()
    };
    number.ok_or_else(|| format!("`{}` is not a whole number{limit}", text.trim()))
}

impl FromStr for Sums {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let end = |text: &str| {
            (!text.trim().is_empty())
                .then(|| whole_number(text))
                .transpose()
        };
        let (from, to) = text.split_once("..").unwrap_or((text, text));
        let advice = "write 10, 10..15, 15.. or ..8";
        match [end(from), end(to)] {
            [Err(problem), _] | [_, Err(problem)] => Err(format!("{problem}; {advice}")),
            [Ok(None), Ok(None)] => Err(format!("there is no number; {advice}")),
            [Ok(Some(from)), Ok(Some(to))] => Self::ascending(from, to),
            [Ok(from), Ok(to)] => Ok(Self { from, to }),
        }
    }
}

impl fmt::Display for Sums {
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
