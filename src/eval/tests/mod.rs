//! The evaluator against brute force, and the work that it counts.

mod brute_force;
#[cfg(feature = "screen")]
mod cache;
mod definitions;
mod explosions;
mod games;
mod lets;
mod random_games;
mod random_lets;
mod random_rolls;
mod random_sheets;
mod rounding;
#[cfg(feature = "screen")]
mod search;

use std::collections::BTreeMap;

use num_rational::BigRational;
use proptest::prelude::*;

use super::Cache;
use crate::Outcomes;
use crate::count::Big;
use crate::plan::Plan;
use crate::testing::seeded;
use crate::{Budget, Distribution, ErrorKind, Roll};

fn fraction(ways: &Big, total: &Big) -> BigRational {
    format!("{ways}/{total}").parse().unwrap()
}

fn chances(distribution: &Distribution) -> BTreeMap<i64, BigRational> {
    let total = distribution.total_ways();
    let outcomes = distribution.outcomes();
    outcomes
        .map(|(value, ways)| (value, fraction(&ways.0, total)))
        .collect()
}

/// Some random text breaks a rule of the notation, such as two roundings in one call.
fn parsed(text: &str) -> Result<Roll, TestCaseError> {
    Roll::parse(text).map_err(|_| TestCaseError::reject("not a roll"))
}

/// With explosions followed until less than two to the minus `precision` is left. `None` if the
/// roll can do something impossible. A roll that is not quick to run rejects the test case.
fn outcomes(roll: &Roll, precision: usize) -> Result<Option<Outcomes>, TestCaseError> {
    let budget = Budget::default().with_work_limit(20_000_000);
    let mut cache = Cache::default();
    let tree = roll.parsed().unwrap();
    let plan = Plan::new(&tree.expr, &tree.context, &mut cache.graph, &budget);
    match plan.and_then(|plan| super::at_precision(&plan, precision, &mut cache, &budget)) {
        Err(error) if matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::OverBudget) => {
            Err(TestCaseError::reject("too large"))
        }
        result => Ok(result.ok().map(|attempt| attempt.outcomes)),
    }
}

/// As [`outcomes`], for a roll of numbers.
fn evaluated(roll: &Roll, precision: usize) -> Result<Option<Distribution>, TestCaseError> {
    Ok(outcomes(roll, precision)?.map(|outcomes| outcomes.distribution))
}

/// The operations that the budget counts for a roll, which must have an answer.
fn work(text: &str) -> f64 {
    let budget = Budget::default();
    Roll::parse(text)
        .unwrap()
        .distribution(&budget)
        .expect(text);
    budget.spent()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn rolls_that_end_agree_with_brute_force(text in random_rolls::roll(false)) {
        let roll = parsed(&text)?;
        let found = evaluated(&roll, 0)?;
        prop_assert_eq!(found.as_ref().map(chances), brute_force::chances(&roll, 0));
    }

    #[test]
    fn the_canonical_form_parses_again_to_the_same_roll(text in random_rolls::roll(true)) {
        let roll = parsed(&text)?;
        let canonical = Roll::parse(&text)?.to_string();
        prop_assert_eq!(&Roll::parse(&canonical)?.to_string(), &canonical);
        let first = evaluated(&roll, 3)?;
        let second = evaluated(&parsed(&canonical)?, 3)?;
        prop_assert_eq!(first.as_ref().map(chances), second.as_ref().map(chances));
    }
}
