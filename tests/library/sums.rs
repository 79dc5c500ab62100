//! Sums of like dice, against arithmetic from another big-integer crate.

use std::collections::BTreeMap;
use std::ops::RangeBounds;

use num_bigint::BigInt;
use num_rational::BigRational;
use oddsmith::{Budget, DiceSum, Distribution};
use proptest::prelude::*;

use crate::{odds, seeded};

/// Each outcome with its number of ways, in ascending order.
fn counts(distribution: &Distribution) -> Vec<(i64, BigInt)> {
    distribution
        .outcomes()
        .map(|(value, ways)| (value, ways.to_string().parse().unwrap()))
        .collect()
}

fn dice_sum(dice: u64, faces: i64, lowest: i64) -> DiceSum {
    DiceSum::new(dice, lowest..=lowest + faces - 1, &Budget::default()).unwrap()
}

/// As [`counts`], by adding up the dice of every possible roll.
fn counts_by_brute_force(dice: u32, faces: i64, lowest: i64) -> Vec<(i64, BigInt)> {
    let mut counts = BTreeMap::<i64, BigInt>::new();
    for roll in 0..faces.pow(dice) {
        // Each digit of `roll`, in base `faces`, is one die.
        let face = |die: u32| lowest + roll / faces.pow(die) % faces;
        let sum = (0..dice).map(face).sum();
        *counts.entry(sum).or_default() += 1;
    }
    counts.into_iter().collect()
}

fn binomial(n: i64, k: i64) -> BigInt {
    let mut ways = BigInt::from(1);
    for taken in 0..k {
        ways = ways * (n - taken) / (taken + 1);
    }
    ways
}

/// The ways for the dice to total `pips` above their least sum.
fn ways_by_inclusion_and_exclusion(dice: i64, faces: i64, pips: i64) -> BigInt {
    let term = |dice_too_high: i64| {
        let sign = if dice_too_high % 2 == 0 { 1 } else { -1 };
        let pips_left = pips - dice_too_high * faces;
        sign * binomial(dice, dice_too_high) * binomial(pips_left + dice - 1, dice - 1)
    };
    (0..=pips / faces).map(term).sum()
}

/// Chances and statistics straight from their definitions.
struct ReferenceStatistics {
    counts: Vec<(i64, BigInt)>,
    total: BigInt,
}

impl ReferenceStatistics {
    fn of(distribution: &Distribution) -> Self {
        Self {
            counts: counts(distribution),
            total: distribution.total().to_string().parse().unwrap(),
        }
    }

    fn ways_within(&self, range: impl RangeBounds<i64>) -> BigInt {
        self.counts
            .iter()
            .filter(|(value, _)| range.contains(value))
            .map(|(_, ways)| ways)
            .sum()
    }

    /// The least outcome whose cumulative chance is at least `part / whole`.
    fn quantile(&self, part: u64, whole: u64) -> Option<i64> {
        let mut values = self.counts.iter().map(|&(value, _)| value);
        values.find(|&value| self.ways_within(..=value) * whole >= &self.total * part)
    }

    /// The least of the likeliest outcomes.
    fn mode(&self) -> i64 {
        // Of equal elements, `max_by_key` returns the last.
        let descending = self.counts.iter().rev();
        descending.max_by_key(|(_, ways)| ways).unwrap().0
    }

    fn moment(&self, power: u32) -> BigRational {
        let term = |(value, ways): &(i64, BigInt)| ways * value.pow(power);
        BigRational::new(self.counts.iter().map(term).sum(), self.total.clone())
    }
}

#[test]
fn counts_agree_with_throwing_every_roll() {
    let lowest = -2;
    for dice in 0..5 {
        for faces in 1..8 {
            let sum = dice_sum(dice.into(), faces, lowest);
            let expected = counts_by_brute_force(dice, faces, lowest);
            assert_eq!(counts(sum.distribution()), expected, "{dice}d{faces}");
        }
    }
}

#[test]
fn counts_agree_with_inclusion_and_exclusion_where_machine_numbers_overflow() {
    let rolls = [
        (13, 6),
        (25, 6),
        (50, 6),
        (64, 2),
        (129, 2),
        (400, 6),
        (30, 30),
        (9, 1000),
    ];
    for (dice, faces) in rolls {
        let roll = format!("{dice}d{faces}");
        let counts = counts(&odds(&roll));
        assert_eq!(counts.len() as i64, dice * (faces - 1) + 1, "{roll}");
        for index in (0..counts.len()).step_by(counts.len() / 12) {
            let pips = index as i64;
            let ways = ways_by_inclusion_and_exclusion(dice, faces, pips);
            assert_eq!(counts[index], (dice + pips, ways), "{roll}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn counts_are_symmetric_and_add_up_to_all_rolls(dice in 0..70u32, faces in 1..25i64) {
        let sum = dice_sum(dice.into(), faces, 1);
        let ways: Vec<_> = counts(sum.distribution()).into_iter().map(|(_, ways)| ways).collect();
        prop_assert!(ways.iter().eq(ways.iter().rev()));
        prop_assert_eq!(ways.iter().sum::<BigInt>(), BigInt::from(faces).pow(dice));
    }

    #[test]
    fn adding_and_removing_dice_in_any_order_equals_the_direct_result(
        dice in 0..40u64,
        faces in 1..22i64,
        lowest in -9..9i64,
        steps in any::<Vec<bool>>(),
    ) {
        let budget = Budget::default();
        let mut stepped = dice_sum(dice, faces, lowest);
        for is_up in steps {
            stepped = if is_up || stepped.dice() == 0 {
                stepped.add_die(&budget)?
            } else {
                stepped.remove_die(&budget)?
            };
        }
        let direct = dice_sum(stepped.dice(), faces, lowest);
        prop_assert_eq!(counts(stepped.distribution()), counts(direct.distribution()));
    }

    #[test]
    fn ranges_and_statistics_agree_with_the_counts(
        dice in 1..9u64,
        faces in 1..9i64,
        low in -2..40i64,
        high in -2..40i64,
        twentieths in 0..=20u64,
        is_plain_sum: bool,
    ) {
        let modifiers = if is_plain_sum { "" } else { "kh2 * 3" };
        let actual = odds(&format!("{dice}d{faces}{modifiers}"));
        let expected = ReferenceStatistics::of(&actual);

        let within: BigInt = actual.chance(low..=high).ways().to_string().parse()?;
        prop_assert_eq!(within, expected.ways_within(low..=high));
        let below: BigInt = actual.chance(..high).ways().to_string().parse()?;
        prop_assert_eq!(below, expected.ways_within(..high));

        prop_assert_eq!(actual.quantile(twentieths, 20), expected.quantile(twentieths, 20));
        prop_assert_eq!(actual.mode(), expected.mode());

        let mean: BigRational = actual.exact_mean().unwrap().to_string().parse()?;
        prop_assert_eq!(mean, expected.moment(1));
        let variance: BigRational = actual.exact_variance().unwrap().to_string().parse()?;
        prop_assert_eq!(variance, expected.moment(2) - expected.moment(1).pow(2));
    }
}
