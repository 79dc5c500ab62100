//! What the unit tests share: seeded cases, random tables, and slow arithmetic to compare with.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::budget::Budget;
use crate::count::{Big, Fraction};
use crate::distribution::die::FaceRange;
use crate::distribution::table::Table;
use crate::distribution::{Chance, Distribution};

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(216),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub(crate) type Entries = BTreeMap<i64, Big>;

pub(crate) fn entries(table: &Table) -> Entries {
    table.entries().collect()
}

/// Small tables, with and without gaps, some with counts of several words.
pub(crate) fn any_table() -> impl Strategy<Value = Table> {
    let counts = prop::collection::vec(
        prop_oneof![1 => Just(0u128), 5 => 1..4u128, 2 => any::<u128>()],
        0..6,
    );
    (-9..9i64, 1..4i64, 1..3u128, counts).prop_map(|(start, step, first, counts)| {
        let counts: Vec<_> = [first].into_iter().chain(counts).map(Big::from).collect();
        let entries = counts
            .iter()
            .zip(0..)
            .map(|(ways, place)| (start + place * step, ways.as_words()));
        Table::from_ascending(entries, counts.len(), 6.0, &Budget::default()).unwrap()
    })
}

/// The faces of a small die, with overlaps, gaps, strides and weights of 0. Some face has a weight.
pub(crate) fn any_face_ranges() -> impl Strategy<Value = Vec<FaceRange>> {
    let range = (-4..5i64, prop_oneof![Just(0), 0..3i64], 0..4u64);
    (prop::collection::vec(range, 1..5), 1..4i64).prop_map(|(mut ranges, stride)| {
        ranges[0].2 += 1;
        let range = |(place, extra, weight)| FaceRange {
            low: place * stride,
            high: place * stride + extra,
            weight,
        };
        ranges.into_iter().map(range).collect()
    })
}

pub(crate) fn slow_combine(a: &Entries, b: &Entries, operation: fn(i64, i64) -> i64) -> Entries {
    let mut result = Entries::new();
    for (&x, x_ways) in a {
        for (&y, y_ways) in b {
            *result.entry(operation(x, y)).or_default() += x_ways * y_ways;
        }
    }
    result
}

#[cfg(feature = "cli")]
pub(crate) fn answer(roll: &str) -> crate::report::Answer {
    let roll = crate::Roll::parse(roll).unwrap();
    let budget = Budget::default();
    let distribution = roll.distribution(&budget).unwrap();
    crate::report::Answer::new(roll, distribution, &budget).unwrap()
}

/// Checks that no chance of `rounded` is above that of `exact`, that less than 10⁻¹² is lost in all,
/// and that the bounds of the rest hold whatever is lost.
pub(crate) fn assert_rounds_down(rounded: &Distribution, exact: &Distribution, what: &str) {
    assert!(rounded.unresolved_share() < 1e-12, "{what}");
    for (value, _) in rounded.outcomes().chain(exact.outcomes()) {
        let [own, true_chance] = [rounded, exact].map(|roll| roll.chance(value..=value));
        let most =
            |chance: &Chance| Fraction::new(&chance.ways + &chance.doubt, chance.total.clone());
        assert!(
            own.fraction() <= most(&true_chance),
            "{what}: too high at {value}"
        );
        assert!(
            true_chance.fraction() <= most(&own),
            "{what}: too low at {value}"
        );
    }
}
