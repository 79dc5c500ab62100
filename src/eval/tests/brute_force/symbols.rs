//! Names and records as plain numbers, in a way that has nothing in common with the real one.
//!
//! A name is the place of its first letter in the alphabet. A record has a digit for each of the
//! fields `s`, `t` and `u`, so that plain arithmetic works on it.

use crate::Outcome;

const BASE: i64 = 100_000;

pub(super) fn name(name: &str) -> i64 {
    i64::from(name.to_lowercase().as_bytes()[0] - b'a') + 1
}

pub(super) fn place_value(field: &str) -> i64 {
    BASE.pow("stu".find(&field.to_lowercase()).unwrap() as u32)
}

/// The digits run from minus half the base to half of it.
pub(super) fn field(record: i64, field: &str) -> i64 {
    let all_positive = record + BASE / 2 * (1 + BASE + BASE * BASE);
    all_positive / place_value(field) % BASE - BASE / 2
}

pub(in crate::eval::tests) fn encoded(outcome: &Outcome) -> i64 {
    match outcome {
        Outcome::Number(number) => *number,
        Outcome::Name(own) => name(own),
        Outcome::Record(fields) => fields
            .iter()
            .map(|(field, value)| place_value(field) * encoded(value))
            .sum(),
    }
}
