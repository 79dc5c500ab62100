//! Sums of like dice, against arithmetic from another big-integer crate.

use num_bigint::BigInt;
use oddsmith::{Budget, DiceSum, Distribution};
use proptest::prelude::*;

use crate::{odds, seeded};

fn counts(odds: &Distribution) -> Vec<(i64, BigInt)> {
    odds.outcomes()
        .map(|(value, ways)| (value, ways.to_string().parse().unwrap()))
        .collect()
}

fn sum(dice: u64, faces: i64, lowest: i64) -> DiceSum {
    DiceSum::new(dice, lowest..=lowest + faces - 1, &Budget::default()).unwrap()
}

fn choose(n: i64, k: i64) -> BigInt {
    (0..k).fold(BigInt::from(1), |ways, taken| {
        ways * (n - taken) / (taken + 1)
    })
}

/// The ways for the dice to total `pips` above their least sum.
fn by_inclusion_and_exclusion(dice: i64, faces: i64, pips: i64) -> BigInt {
    let term = |too_high: i64| {
        choose(dice, too_high)
            * choose(pips - too_high * faces + dice - 1, dice - 1)
            * if too_high % 2 == 0 { 1 } else { -1 }
    };
    (0..=pips / faces).map(term).sum()
}

#[test]
fn counts_agree_with_throwing_every_roll() {
    for (dice, faces) in (0..5).flat_map(|dice| (1..8i64).map(move |faces| (dice, faces))) {
        let mut tally = std::collections::BTreeMap::<i64, BigInt>::new();
        for roll in 0..faces.pow(dice) {
            *tally
                .entry((0..dice).map(|die| roll / faces.pow(die) % faces - 2).sum())
                .or_default() += 1;
        }
        assert_eq!(
            counts(sum(dice.into(), faces, -2).distribution()),
            Vec::from_iter(tally)
        );
    }
}

#[test]
fn counts_agree_with_inclusion_and_exclusion_where_machine_numbers_overflow() {
    for (dice, faces) in [
        (13, 6),
        (25, 6),
        (50, 6),
        (64, 2),
        (129, 2),
        (400, 6),
        (30, 30),
        (9, 1000),
    ] {
        let counts = counts(&odds(&format!("{dice}d{faces}")));
        for pips in (0..counts.len()).step_by(counts.len() / 12) {
            assert_eq!(
                counts[pips],
                (
                    dice + pips as i64,
                    by_inclusion_and_exclusion(dice, faces, pips as i64)
                )
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn counts_are_symmetric_and_add_up_to_all_rolls(dice in 0..70u32, faces in 1..25i64) {
        let counts: Vec<_> = counts(sum(dice.into(), faces, 1).distribution()).into_iter().map(|(_, ways)| ways).collect();
        prop_assert!(counts.iter().eq(counts.iter().rev()));
        prop_assert_eq!(counts.iter().sum::<BigInt>(), BigInt::from(faces).pow(dice));
    }

    #[test]
    fn any_walk_of_adds_and_removes_equals_the_direct_result(dice in 0..40u64, faces in 1..22i64, lowest in -9..9i64, walk in any::<Vec<bool>>()) {
        let (mut walked, budget) = (sum(dice, faces, lowest), Budget::default());
        for is_up in walk {
            walked = if is_up || walked.dice() == 0 { walked.add_die(&budget)? } else { walked.remove_die(&budget)? };
        }
        prop_assert_eq!(counts(walked.distribution()), counts(sum(walked.dice(), faces, lowest).distribution()));
    }

    #[test]
    fn ranges_and_statistics_agree_with_the_rows(dice in 1..9u64, faces in 1..9i64, low in -2..40i64, high in -2..40i64, part in 0..=20u64, is_plain: bool) {
        let odds = odds(&format!("{dice}d{faces}{}", if is_plain { "" } else { "kh2 * 3" }));
        let (rows, total) = (counts(&odds), odds.total().to_string().parse::<BigInt>()?);
        let within = |low: i64, high: i64| rows.iter().filter(|(value, _)| (low..=high).contains(value)).map(|(_, ways)| ways).sum::<BigInt>();
        prop_assert_eq!(odds.chance(low..=high).ways().to_string(), within(low, high).to_string());
        prop_assert_eq!(odds.chance(..high).ways().to_string(), within(0, high - 1).to_string());
        prop_assert_eq!(odds.quantile(part, 20), rows.iter().map(|&(value, _)| value).find(|&value| within(0, value) * 20 >= &total * part));
        prop_assert_eq!(odds.mode(), rows.iter().rev().max_by_key(|(_, ways)| ways).unwrap().0);
        let moment = |power| num_rational::BigRational::new(rows.iter().map(|(value, ways)| ways * value.pow(power)).sum(), total.clone());
        prop_assert_eq!(odds.exact_mean().unwrap().to_string().parse::<num_rational::BigRational>()?, moment(1));
        prop_assert_eq!(odds.exact_variance().unwrap().to_string().parse::<num_rational::BigRational>()?, moment(2) - moment(1).pow(2));
    }
}
