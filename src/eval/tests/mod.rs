//! Random rolls against brute force, against a deeper look at their explosions, and through the cache.

mod brute_force;
mod random_rolls;

use std::collections::BTreeMap;

use num_rational::BigRational as Share;
use proptest::prelude::*;

use super::expressions::Evaluator;
use super::{Cache, Step};
use crate::count::Big;
use crate::distribution::bounds::Bounds;
use crate::testing::{entries, seeded};
use crate::{Budget, Distribution, ErrorKind, Roll};

fn share(ways: &Big, total: &Big) -> Share {
    format!("{ways}/{total}").parse().unwrap()
}

fn shares(odds: &Distribution) -> BTreeMap<i64, Share> {
    odds.outcomes()
        .map(|(value, ways)| (value, share(&ways.0, odds.total_ways())))
        .collect()
}

/// Some random text breaks a rule of the notation, such as two roundings in one call.
fn parsed(text: &str) -> Result<Roll, TestCaseError> {
    Roll::parse(text).map_err(|_| TestCaseError::reject("not a roll"))
}

/// Explosions followed until less than two to the minus `precision` is left, if that is quick.
fn followed(roll: &Roll, precision: usize) -> Result<Option<Distribution>, TestCaseError> {
    let budget = Budget::default().with_work_limit(20_000_000);
    match Evaluator::new(&budget, precision, None)
        .value(&crate::notation::input::parse(roll.text(), &[]).unwrap()[0].expr)
        .and_then(|value| value.into_distribution(&budget))
    {
        Err(error) if matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::OverBudget) => {
            Err(TestCaseError::reject("too large"))
        }
        odds => Ok(odds.ok()),
    }
}

/// The least and the most that the chance of a range can be.
fn limits(odds: &Distribution, range: Bounds) -> (Share, Share) {
    let chance = odds.chance_within(range);
    (
        share(&chance.ways, &chance.total),
        share(&(&chance.ways + &chance.doubt), &chance.total),
    )
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn rolls_that_end_agree_with_brute_force(text in random_rolls::roll(false)) {
        let roll = parsed(&text)?;
        prop_assert_eq!(followed(&roll, 0)?.as_ref().map(shares), brute_force::value(&crate::notation::input::parse(roll.text(), &[]).unwrap()[0].expr, &[]));
    }

    #[test]
    fn exploding_rolls_agree_with_brute_force_as_far_as_it_goes(text in random_rolls::roll(true)) {
        // Brute force cannot say how the chains that it cuts off would fare in a `given`.
        prop_assume!(!text.contains("given"));
        let roll = parsed(&text)?;
        let odds = followed(&roll, 10)?;
        if let Some((odds, expected)) = odds.zip(brute_force::value(&crate::notation::input::parse(roll.text(), &[]).unwrap()[0].expr, &[])) {
            let cut_off = Share::from_integer(1.into()) - expected.values().sum::<Share>();
            for value in expected.keys().copied().chain(odds.table().values()) {
                let ((least, most), found) = (limits(&odds, Bounds::point(value)), expected.get(&value).cloned().unwrap_or_default());
                prop_assert!(found <= most && least <= found + &cut_off, "the chance of {}", value);
            }
        }
    }

    #[test]
    fn what_a_shallow_look_claims_holds_at_any_depth(text in random_rolls::roll(true)) {
        let roll = parsed(&text)?;
        if let Some((shallow, deep)) = followed(&roll, 1)?.zip(followed(&roll, 9)?) {
            for value in deep.table().values().take(40).chain(shallow.table().values().take(40)) {
                for range in [Bounds::point(value), Bounds { low: value, ..Bounds::ANY }, Bounds { high: value, ..Bounds::ANY }] {
                    let ((least, most), (deep_least, deep_most)) = (limits(&shallow, range), limits(&deep, range));
                    prop_assert!(least <= deep_most && deep_least <= most, "the chance of {:?}", range);
                }
            }
        }
    }

    #[test]
    fn the_canonical_form_parses_again_to_the_same_roll(text in random_rolls::roll(true)) {
        let roll = parsed(&text)?;
        let again = Roll::parse(roll.text())?;
        prop_assert_eq!(again.text(), roll.text());
        prop_assert_eq!(followed(&again, 3)?.as_ref().map(shares), followed(&roll, 3)?.as_ref().map(shares));
    }

    #[test]
    fn turning_numbers_through_the_cache_equals_starting_afresh(text in random_rolls::roll(false), turns in any::<[(usize, bool, bool); 4]>()) {
        let (mut roll, mut cache, mut shown) = (parsed(&text)?, Cache::default(), None);
        for (part, is_count, is_up) in turns {
            let fresh = followed(&roll, super::FIRST_PRECISION)?;
            cache.start_from(shown.as_ref());
            shown = roll.distribution_with(&mut cache, &Budget::default()).ok();
            prop_assert_eq!(shown.as_ref().map(|odds| entries(odds.table())), fresh.map(|odds| entries(odds.table())));
            let Some(part) = roll.parts().get(part % roll.parts().len().max(1)) else { break };
            let dial = if is_count { part.count() } else { part.faces() };
            roll = dial.and_then(|dial| roll.with(dial, dial.value + if is_up { 1 } else { -1 }).ok()).unwrap_or(roll);
        }
    }
}

#[test]
fn a_part_that_did_not_change_is_not_computed_again() {
    let mut cache = Cache::default();
    let mut step = |text: &str, work| {
        cache.start_from(None);
        Roll::parse(text)
            .unwrap()
            .distribution_with(&mut cache, &Budget::default().with_work_limit(work))
            .map(|_| cache.step())
    };
    let too_little_for_the_pools = 500_000;
    assert!(step("60d20kh30 + 50d12kl25 + 5 >= 600", too_little_for_the_pools).is_err());
    assert_eq!(
        step("60d20kh30 + 50d12kl25 + 5 >= 600", u64::MAX).unwrap(),
        None
    );
    assert_eq!(
        step("60d20kh30 + 50d12kl25 + 5 >= 601", too_little_for_the_pools).unwrap(),
        None
    );
    assert_eq!(
        step("60d20kh30 + 50d12kl25 + 6 >= 601", too_little_for_the_pools).unwrap(),
        None
    );
    assert_eq!(step("9d6 + 1", u64::MAX).unwrap(), None);
    assert_eq!(step("10d6 + 1", u64::MAX).unwrap(), Some(Step::Convolved));
    assert_eq!(step("9d6 + 1", u64::MAX).unwrap(), Some(Step::Deconvolved));
}
