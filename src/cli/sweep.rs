//! `--for`: names that take each of several values in turn.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::notation::input::{self, MAX_ROLLS};
use crate::report::{SumRange, parse_whole_number};

/// One `--for`.
#[derive(Clone, Debug)]
pub(super) struct Sweep {
    pub(super) name: String,
    values: Vec<i64>,
}

impl FromStr for Sweep {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, list) = text
            .split_once('=')
            .ok_or("write a name and its values, as in n=1..8")?;
        let name = input::parse_name(name).map_err(|error| error.to_string())?;
        let mut values = Vec::new();
        for item in list.split(',') {
            // One value more than the limit is enough for the rolls to be refused later.
            let room = MAX_ROLLS + 1 - values.len();
            values.extend(parse_range(item)?.take(room));
        }
        Ok(Self { name, values })
    }
}

/// Parses `1..8`, or a single number.
fn parse_range(text: &str) -> Result<RangeInclusive<i64>, String> {
    let (from, to) = text.split_once("..").unwrap_or((text, text));
    if from.trim().is_empty() || to.trim().is_empty() {
        return Err("a value or the end of a range is missing; write n=1..8 or n=4,6,8".to_owned());
    }
    let bounds = SumRange::ascending(parse_whole_number(from)?, parse_whole_number(to)?)?.bounds();
    Ok(bounds.low..=bounds.high)
}

/// Every combination of values, with the last name changing fastest.
pub(super) fn combinations(sweeps: &[Sweep]) -> impl Iterator<Item = Vec<(String, i64)>> {
    let count = sweeps
        .iter()
        .map(|sweep| sweep.values.len())
        .fold(1, usize::saturating_mul);
    (0..count).map(|index| combination(sweeps, index))
}

/// Reads `index` as a number in mixed radix, with one digit for each sweep.
fn combination(sweeps: &[Sweep], mut index: usize) -> Vec<(String, i64)> {
    let mut constants = Vec::new();
    for Sweep { name, values } in sweeps.iter().rev() {
        constants.push((name.clone(), values[index % values.len()]));
        index /= values.len();
    }
    constants.reverse();
    constants
}
