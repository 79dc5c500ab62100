//! Exploding rolls have no last outcome, so each evaluator stops somewhere. What they claim must
//! agree, and an error that one of them finds, the other must find when it looks deep enough.

use num_rational::BigRational;
use num_traits::One;
use proptest::prelude::*;

use super::{brute_force, evaluated, fraction, parsed, random_rolls, random_sheets};
use crate::Distribution;
use crate::Roll;
use crate::distribution::bounds::Bounds;
use crate::testing::seeded;

/// The least and the most that the chance of a range can be.
fn chance_limits(distribution: &Distribution, range: Bounds) -> (BigRational, BigRational) {
    let chance = distribution.chance_within(range);
    let least = fraction(&chance.ways, &chance.total);
    let most = fraction(&(&chance.ways + &chance.doubt), &chance.total);
    (least, most)
}

fn brute_force_finds_an_error(roll: &Roll) -> bool {
    let mut longest_chains = [4, 8, 16].into_iter();
    longest_chains.any(|longest_chain| brute_force::chances(roll, longest_chain).is_none())
}

fn check_against_brute_force(roll: &Roll) -> Result<(), TestCaseError> {
    let Some(found) = evaluated(roll, 10)? else {
        prop_assert!(
            brute_force_finds_an_error(roll),
            "an error that cannot happen"
        );
        return Ok(());
    };
    let Some(expected) = brute_force::chances(roll, 4) else {
        prop_assert!(evaluated(roll, 60)?.is_none(), "an error that was missed");
        return Ok(());
    };
    let cut_off = BigRational::one() - expected.values().sum::<BigRational>();
    for value in expected.keys().copied().chain(found.table().values()) {
        let (least, most) = chance_limits(&found, Bounds::point(value));
        let expected = expected.get(&value).cloned().unwrap_or_default();
        prop_assert!(expected <= most, "the chance of {} is too small", value);
        prop_assert!(
            least <= expected + &cut_off,
            "the chance of {} is too large",
            value
        );
    }
    Ok(())
}

fn check_against_a_deeper_look(roll: &Roll) -> Result<(), TestCaseError> {
    let shallow = evaluated(roll, 1)?;
    let Some(deep) = evaluated(roll, 9)? else {
        prop_assert!(
            brute_force_finds_an_error(roll),
            "an error that cannot happen"
        );
        return Ok(());
    };
    let Some(shallow) = shallow else {
        return Err(TestCaseError::fail(
            "an error that a deeper look does not find",
        ));
    };
    let values = [&shallow, &deep].map(|each| each.table().values().take(40));
    for value in values.into_iter().flatten() {
        let at_least = Bounds {
            low: value,
            ..Bounds::ANY
        };
        let at_most = Bounds {
            high: value,
            ..Bounds::ANY
        };
        for range in [Bounds::point(value), at_least, at_most] {
            let (least, most) = chance_limits(&shallow, range);
            let (deep_least, deep_most) = chance_limits(&deep, range);
            prop_assert!(
                least <= deep_most && deep_least <= most,
                "the chance of {:?}",
                range
            );
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn exploding_rolls_agree_with_brute_force_as_far_as_it_goes(text in random_rolls::roll(true)) {
        // Brute force cannot say how the chains that it cuts off would fare in a `given`.
        prop_assume!(!text.contains("given"));
        check_against_brute_force(&parsed(&text)?)?;
    }

    #[test]
    fn what_a_shallow_look_claims_holds_at_any_depth(text in random_rolls::roll(true)) {
        check_against_a_deeper_look(&parsed(&text)?)?;
    }

    #[test]
    fn that_holds_through_definitions_too(text in random_sheets::sheet(true)) {
        check_against_a_deeper_look(&parsed(&text)?)?;
    }
}
