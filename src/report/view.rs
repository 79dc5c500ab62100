//! The three views of a distribution: exactly, at least and at most.

use serde::{Deserialize, Serialize};

use super::SumRange;
use crate::distribution::{Chance, Distribution};

/// Which chance is shown for each sum. Links have these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum View {
    #[default]
    Exactly,
    AtLeast,
    AtMost,
}

impl View {
    pub(crate) const ALL: [Self; 3] = [Self::Exactly, Self::AtLeast, Self::AtMost];

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Exactly => "Exactly",
            Self::AtLeast => "At least",
            Self::AtMost => "At most",
        }
    }

    /// The title of a chart or a table that may be about one field of records.
    pub(crate) fn title_for(self, field: Option<&str>) -> String {
        match field {
            Some(field) => format!("{field}: {}", self.title().to_lowercase()),
            None => self.title().to_owned(),
        }
    }

    /// More rolls than this hide each other on one chart, and get a strip each. Cumulative lines
    /// all run one way and seldom cross, so more of them fit.
    pub(crate) fn max_rolls_on_one_chart(self) -> usize {
        match self {
            Self::Exactly => 3,
            Self::AtLeast | Self::AtMost => 6,
        }
    }

    pub(crate) fn next(self) -> Self {
        match self {
            Self::Exactly => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::AtMost => Self::Exactly,
        }
    }

    /// The sums that count for `value` in this view.
    pub(crate) fn sums(self, value: i64) -> SumRange {
        SumRange {
            from: (self != Self::AtMost).then_some(value),
            to: (self != Self::AtLeast).then_some(value),
        }
    }

    pub(crate) fn chance(self, distribution: &Distribution, value: i64) -> Chance {
        self.sums(value).chance(distribution)
    }
}
