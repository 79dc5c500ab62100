//! Names, records, cards, selections and recursion against brute force, and the work that they
//! take.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::Zero;
use proptest::prelude::*;

use super::brute_force::{self, symbols};
use super::{fraction, outcomes, parsed, random_games, work};
use crate::distribution::bounds::Bounds;
use crate::sheet::Kind;
use crate::testing::seeded;
use crate::{Outcomes, Roll};

/// Longer than any chain of calls in a roll that ends.
const DEEP_ENOUGH: usize = 8;

fn chances(outcomes: &Outcomes) -> BTreeMap<i64, BigRational> {
    let rows = outcomes
        .iter()
        .map(|(outcome, _)| symbols::encoded(&outcome));
    let ways = outcomes
        .distribution
        .outcomes()
        .map(|(_, ways)| fraction(&ways.0, outcomes.distribution.total_ways()));
    rows.zip(ways).collect()
}

pub(super) fn check_exactly(text: &str) -> Result<(), TestCaseError> {
    let roll = parsed(text)?;
    let found = outcomes(&roll, 0)?.as_ref().map(chances);
    prop_assert_eq!(&found, &brute_force::chances(&roll, DEEP_ENOUGH));

    let again = Roll::parse(&roll.to_string())?;
    prop_assert_eq!(again.to_string(), roll.to_string());
    prop_assert_eq!(found, outcomes(&again, 0)?.as_ref().map(chances));
    Ok(())
}

/// Brute force is cut off, so each of its chances is at most the true one, and short of that by at
/// most what it has left out.
pub(super) fn check_within_the_rests(
    text: &str,
    longest_chain: usize,
) -> Result<(), TestCaseError> {
    let roll = parsed(text)?;
    let found = outcomes(&roll, 12)?.ok_or(TestCaseError::reject("refused"))?;
    let slow = brute_force::chances(&roll, longest_chain).ok_or(TestCaseError::reject("fails"))?;
    let left_out = fraction(&1u8.into(), &1u8.into()) - slow.values().sum::<BigRational>();
    let fast = chances(&found);
    for &value in fast.keys().chain(slow.keys()) {
        // The table of records holds their indices, and its rest may be any of them.
        let in_table = match roll.kind() {
            Kind::Record => (found.iter().zip(found.distribution.table().values()))
                .find(|((outcome, _), _)| symbols::encoded(outcome) == value)
                .map_or(-1, |(_, index)| index),
            _ => value,
        };
        let chance = found.distribution.chance_within(Bounds::point(in_table));
        let least = slow.get(&value).cloned().unwrap_or_else(BigRational::zero);
        prop_assert!(
            fraction(&(&chance.ways + chance.doubt), &chance.total) >= least,
            "{value}"
        );
        prop_assert!(
            fraction(&chance.ways, &chance.total) <= least + &left_out,
            "{value}"
        );
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn cards_and_selections_agree_with_brute_force(text in random_games::pools(false)) {
        check_exactly(&text)?;
    }

    #[test]
    fn records_agree_with_brute_force(text in random_games::records()) {
        check_exactly(&text)?;
    }

    #[test]
    fn names_agree_with_brute_force(text in random_games::names()) {
        check_exactly(&text)?;
    }

    #[test]
    fn calls_that_end_agree_with_brute_force(text in random_games::recursion(true)) {
        check_exactly(&text)?;
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn selections_of_exploding_dice_agree_within_the_rests(text in random_games::pools(true)) {
        // Brute force conditions and chooses on what it has, and so gives no bounds.
        prop_assume!(!text.contains("given") && !text.contains("_mean"));
        check_within_the_rests(&text, 3)?;
    }

    #[test]
    fn endless_calls_agree_within_the_rests(text in random_games::recursion(false)) {
        prop_assume!(!text.contains("given"));
        check_within_the_rests(&text, 4)?;
    }
}

/// Listing the hands would take thousands of times as long at twice the size.
#[test]
fn pools_and_decks_are_walked_and_never_listed() {
    for text in [
        "beats(Nd10, Nd10)",
        "let a = Nd10; let b = Nd10; beats(a, b) - highest(without(b, a))",
        "def won(a, b) = beats(a, b) - beats(b, a); won(Nd10, Nd10)",
        "let p = Nd10; let high = only(p, >=4); lowest(high) + count(unique(high), 1..)",
        "matches(draw(N, d{1..13:4}))",
        "def deck = (suit: d4, rank: d13); matches(draw(N, deck).rank)",
    ] {
        let [small, large] = ["6", "12"].map(|size| work(&text.replace('N', size)));
        assert!(large < 40.0 * small, "{text}: {small} and then {large}");
    }
}

#[test]
fn the_work_of_a_recursion_follows_the_number_of_different_calls() {
    for text in [
        "def f(n) = if n = 0 then d2 else 1 + f(n - 1); f(N)",
        "def f(n) = if n < 2 then n else (f(n - 1) + f(n - 2)) mod 1000; f(N)",
        "def f(n) = if n = 0 then 1 else if n mod 2 = 0 then f(n - 1) else 1 - f(n - 1); f(N)",
        "def f(n) = if n = 0 or n = N then n else f(n + d{-1, 1}); f(1)",
    ] {
        let [short, long] = ["200", "2000"].map(|size| work(&text.replace('N', size)));
        assert!(long < 15.0 * short, "{text}: {short} and then {long}");
    }
}
