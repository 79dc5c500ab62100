//! `--for`: names that take each of several values in turn.

use std::str::FromStr;

use crate::notation::input::{self, MOST_ROLLS};
use crate::report::{Sums, whole_number};

#[derive(Clone, Debug)]
pub(super) struct For {
    pub(super) name: String,
    values: Vec<i64>,
}

impl FromStr for For {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, list) = text
            .split_once('=')
            .ok_or("write a name and its values, as in n=1..8")?;
        let name = input::parse_name(name).map_err(|error| error.to_string())?;
        let mut values = Vec::new();
        for item in list.split(',') {
            let (from, to) = item.split_once("..").unwrap_or((item, item));
            if from.trim().is_empty() || to.trim().is_empty() {
                return Err(
                    "a value or the end of a range is missing; write n=1..8 or n=4,6,8".to_owned(),
                );
            }
            let range = Sums::ascending(whole_number(from)?, whole_number(to)?)?.bounds();
            values.extend((range.low..=range.high).take(MOST_ROLLS + 1 - values.len()));
        }
        Ok(Self { name, values })
    }
}

/// Every combination of values, with the last name changing fastest.
pub(super) fn combinations(sweeps: &[For]) -> impl Iterator<Item = Vec<(String, i64)>> {
    let count = sweeps.iter().fold(1, |count: usize, sweep| {
        count.saturating_mul(sweep.values.len())
    });
    (0..count).map(move |mut index| {
        let value_of = |sweep: &For| {
            let value = sweep.values[index % sweep.values.len()];
            index /= sweep.values.len();
            (sweep.name.clone(), value)
        };
        let mut constants: Vec<_> = sweeps.iter().rev().map(value_of).collect();
        constants.reverse();
        constants
    })
}
