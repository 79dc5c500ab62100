//! The cache saves work, and never changes a result.

use proptest::prelude::*;
use proptest::sample::Index;

use super::{evaluated, parsed, random_lets, random_rolls, work};
use crate::distribution::die::{self, FaceRange};
use crate::eval::{Cache, DiceStep, FIRST_PRECISION};
use crate::testing::{any_face_ranges, entries, seeded, slow_combine};
use crate::{Budget, Distribution, Roll};

/// An arrow key: which part of the roll, whether its count or its faces, and whether up.
type Turn = (Index, bool, bool);

/// `None` if the roll has no such number, or it cannot go that way.
fn turned(roll: &Roll, (part, is_count, is_up): Turn) -> Option<Roll> {
    if roll.parts().is_empty() {
        return None;
    }
    let part = part.get(roll.parts());
    let literal = if is_count { part.count() } else { part.faces() }?;
    roll.with_literal(literal, literal.value + if is_up { 1 } else { -1 })
        .ok()
}

fn check_turns(text: &str, turns: [Turn; 4], mut cache: Cache) -> Result<(), TestCaseError> {
    let counts = |distribution: &Distribution| entries(distribution.table());
    parsed(text)?;
    let mut roll = Roll::parse(text)?;
    let mut shown = None;
    for turn in turns {
        let fresh = evaluated(&parsed(roll.text())?, FIRST_PRECISION)?;
        cache.start_from(shown.as_ref(), None);
        shown = roll.distribution_with(&mut cache, &Budget::default()).ok();
        prop_assert_eq!(
            shown.as_ref().map(counts),
            fresh.as_ref().map(counts),
            "{}",
            roll
        );
        roll = turned(&roll, turn).unwrap_or(roll);
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn turning_numbers_through_the_cache_equals_starting_afresh(
        text in random_rolls::roll(false),
        turns in any::<[Turn; 4]>(),
    ) {
        check_turns(&text, turns, Cache::default())?;
    }

    #[test]
    fn a_listed_die_more_or_fewer_is_one_step_and_equals_starting_afresh(
        ranges in any_face_ranges(),
    ) {
        let range_text = |it: &FaceRange| format!("{}..{}:{}", it.low, it.high, it.weight);
        let faces = Vec::from_iter(ranges.iter().map(range_text)).join(", ");
        let mut cache = Cache::default();
        let mut before = None;
        for to in [1, 2, 3, 4, 5, 4, 3, 2, 1] {
            let roll = Roll::parse(&format!("{to}d{{{faces}}}"))?;
            cache.start_from(None, None);
            let stepped = roll.distribution_with(&mut cache, &Budget::default())?;
            prop_assert_eq!(cache.last_step(), before.map(|from| DiceStep { from, to }));
            let die = entries(&die::with_faces(&ranges, &Budget::default())?);
            let add_die = |sum, _| slow_combine(&sum, &die, |sum, face| sum + face);
            prop_assert_eq!(entries(stepped.table()), (1..to).fold(die.clone(), add_die));
            prop_assert!(stepped.has_same_ways(&roll.distribution(&Budget::default())?));
            before = Some(to);
        }
    }

    #[test]
    fn blocks_of_one_batch_do_not_mix_up_their_names(
        block in random_lets::block(&random_lets::SMALL),
        turns in any::<[Turn; 4]>(),
    ) {
        check_turns(&block.text(), turns, Cache::for_batch())?;
    }
}

fn work_with(cache: &mut Cache, text: &str) -> f64 {
    let budget = Budget::default();
    cache.start_from(None, None);
    let roll = Roll::parse(text).unwrap();
    roll.distribution_with(cache, &budget).unwrap();
    budget.spent()
}

#[test]
fn a_part_that_did_not_change_is_not_computed_again() {
    let mut cache = Cache::default();
    let first = work_with(&mut cache, "60d20kh30 + 50d12kl25 + 5 >= 600");
    for changed in [
        "60d20kh30 + 50d12kl25 + 5 >= 601",
        "60d20kh30 + 50d12kl25 + 6 >= 601",
        "let a = 50D12 KL25; let b = 60d20kh30; (a > 100) + (b > 400)",
    ] {
        assert!(work_with(&mut cache, changed) < first / 20.0, "{changed}");
    }
}

#[test]
fn a_batch_keeps_the_parts_of_all_its_rolls() {
    let mut cache = Cache::for_batch();
    work_with(&mut cache, "100d20kh50 >= 700");
    work_with(&mut cache, "d6");
    let again = work_with(&mut cache, "100d20kh50 >= 701");
    assert!(again < work("100d20kh50 >= 701") / 100.0);
}

#[test]
fn one_die_more_or_fewer_is_one_step() {
    let mut cache = Cache::default();
    let mut step_to = |text| {
        work_with(&mut cache, text);
        cache.last_step()
    };
    assert_eq!(step_to("9d6 + 1"), None);
    assert_eq!(step_to("10d6 + 1"), Some(DiceStep { from: 9, to: 10 }));
    assert_eq!(step_to("9d6 + 1"), Some(DiceStep { from: 10, to: 9 }));
    assert_eq!(step_to("9d6 + 2"), None);
    assert_eq!(step_to("20d6 + 2"), None);
}

#[test]
fn a_step_from_more_dice_does_not_overflow() {
    let mut cache = Cache::default();
    work_with(&mut cache, "2d6");
    work_with(&mut cache, "d{9007199254740986..9007199254740991}");
    assert_eq!(cache.last_step(), Some(DiceStep { from: 2, to: 1 }));
}
