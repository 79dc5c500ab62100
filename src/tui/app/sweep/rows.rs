//! The values that the rows of a sweep stand for. Rows have consecutive positions.

use std::ops::RangeInclusive;

use crate::distribution::operator::LARGEST;
use crate::tui::jobs::{Adjustable, RollSet};

/// A knob with more values after its `in` is swept as if it had none.
const MAX_LISTED: usize = 10_000;

pub(super) enum RowValues {
    /// Every number from the given one up. A row's position is its value.
    From(i64),
    /// A list of values, ascending. A row's position is its index.
    Listed(Vec<i64>),
}

impl RowValues {
    /// The values to sweep `adjustable` over, which include its current value.
    pub(super) fn of(adjustable: &Adjustable, roll_set: &RollSet) -> Self {
        let knob = match adjustable {
            Adjustable::Literal(literal) => {
                return Self::From(literal.least().min(literal.value).max(-LARGEST));
            }
            Adjustable::Knob(knob) => knob,
        };
        let values = roll_set
            .sheet
            .iter()
            .flat_map(|sheet| sheet.values_to_sweep(&knob.name));
        let mut values: Vec<_> = values.take(MAX_LISTED + 1).collect();
        if !(1..=MAX_LISTED).contains(&values.len()) {
            return Self::From(-LARGEST);
        }
        values.push(knob.value);
        values.sort_unstable();
        values.dedup();
        Self::Listed(values)
    }

    pub(super) fn positions(&self) -> RangeInclusive<i64> {
        match self {
            Self::From(least) => *least..=LARGEST,
            Self::Listed(values) => 0..=values.len() as i64 - 1,
        }
    }

    /// The position of the row at or after `value`.
    pub(super) fn position_of(&self, value: i64) -> i64 {
        match self {
            Self::From(_) => value,
            Self::Listed(values) => values.partition_point(|&other| other < value) as i64,
        }
    }

    /// The value of the row at `position`. A position past an end stands for that end.
    pub(super) fn value_at(&self, position: i64) -> i64 {
        let position = position.clamp(*self.positions().start(), *self.positions().end());
        match self {
            Self::From(_) => position,
            Self::Listed(values) => values[position as usize],
        }
    }
}
