//! The solver against a plain iteration in floats, and against closed formulas.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::count::Fraction;
use crate::distribution::DiceProblem;
use crate::distribution::die::{FaceRange, with_faces};
use crate::testing::seeded;

/// Each step with its ways.
type Steps = Vec<(ChainStep<i64>, u64)>;

fn to(next: i64, reward: i64, ways: u64) -> (ChainStep<i64>, u64) {
    (
        ChainStep {
            reward,
            next: Some(next),
        },
        ways,
    )
}

fn end(reward: i64, ways: u64) -> (ChainStep<i64>, u64) {
    (ChainStep { reward, next: None }, ways)
}

fn solve(start: i64, steps_from: impl Fn(i64) -> Steps) -> Result<Distribution> {
    let budget = Budget::default();
    let mut chain = Chain::new(ChainSetup::of_numbers(SearchEffort::Brief, 44), &budget)?;
    let mut steps = vec![to(start, 0, 1)];
    loop {
        let face = |(&(_, weight), index): (&(_, u64), i64)| FaceRange {
            low: index,
            high: index,
            weight,
        };
        let roll = with_faces(&Vec::from_iter(steps.iter().zip(0..).map(face)), &budget)?;
        chain.add_row(
            &roll.into(),
            |index| Ok(steps[index as usize].0),
            Bounds::ANY,
            &budget,
        )?;
        match chain.next_key(&budget)? {
            Some(key) => steps = steps_from(key),
            None => return chain.solve(Bounds::ANY, |_| DiceProblem::NeverReached.into(), &budget),
        }
    }
}

/// The chance of each sum, and the chance that is left after many rounds.
fn iterate(rows: &[Steps]) -> (BTreeMap<i64, f64>, f64) {
    let mut ends = BTreeMap::new();
    let mut live = BTreeMap::from([((0, 0), 1.0)]);
    for _ in 0..1500 {
        for ((state, sum), chance) in std::mem::take(&mut live) {
            let row: &Steps = &rows[state as usize];
            let total: u64 = row.iter().map(|(_, ways)| ways).sum();
            for (step, ways) in row.iter().filter(|_| chance > 1e-16) {
                let share = chance * *ways as f64 / total as f64;
                *match step.next {
                    Some(next) => live.entry((next, sum + step.reward)).or_default(),
                    None => ends.entry(sum + step.reward).or_default(),
                } += share;
            }
        }
    }
    (ends, live.values().sum())
}

/// Rows for six states. Of ten steps to a state, `rewarded` have a reward.
fn rows(rewarded: u8) -> impl Strategy<Value = Vec<Steps>> {
    let step =
        (0..9i64, -1..3i64, 0..10u8, 1..4u64).prop_map(
            move |(next, reward, lot, ways)| match next {
                6.. => end(reward, ways),
                _ => to(next, if lot < rewarded { reward } else { 0 }, ways),
            },
        );
    vec(vec(step, 1..5), 6)
}

fn check(rows: &[Steps]) -> Result<Distribution, TestCaseError> {
    let solved = solve(0, |state| rows[state as usize].clone());
    let Ok(solved) = solved else {
        let without_rewards = |row: &Steps| {
            Vec::from_iter(
                row.iter()
                    .map(|&(step, ways)| (ChainStep { reward: 0, ..step }, ways)),
            )
        };
        let (_, left) = iterate(&Vec::from_iter(rows.iter().map(without_rewards)));
        prop_assert!(left > 1e-6, "it ends, and was refused");
        return Err(TestCaseError::reject("it can go on for ever"));
    };
    let (ends, left) = iterate(rows);
    prop_assume!(left < 1e-11);
    prop_assert!(solved.unresolved_share() < 1e-12);
    for sum in ends.keys().copied().chain(solved.table().values()) {
        let expected = ends.get(&sum).copied().unwrap_or(0.0);
        prop_assert!(
            (solved.chance(sum..=sum).to_f64() - expected).abs() < 1e-10,
            "{sum}"
        );
        prop_assert!(solved.bounds().contains(Bounds::point(sum)), "{sum}");
    }
    Ok(solved)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn cycles_without_rewards_are_solved_exactly(rows in rows(0)) {
        prop_assert!(check(&rows)?.rest().is_none());
    }

    #[test]
    fn any_chain_agrees_with_a_plain_iteration(rows in rows(2)) {
        check(&rows)?;
    }
}

/// With odds of q to p against, the chance to get from i to n is (1 − (q/p)ⁱ) / (1 − (q/p)ⁿ).
#[test]
fn a_gamblers_ruin_has_its_closed_formula() {
    let (wins, losses, start, goal) = (18u64, 19u64, 70, 200);
    let odds = solve(start, |money| match money {
        0 => vec![end(0, 1)],
        _ if money == goal => vec![end(1, 1)],
        _ => vec![to(money + 1, 0, wins), to(money - 1, 0, losses)],
    });
    let power = |base: u64, exponent: i64| Big::from(base).pow(exponent as usize);
    let difference = |exponent| power(losses, exponent) - power(wins, exponent);
    let expected = Fraction::new(
        difference(start) * power(wins, goal - start),
        difference(goal),
    );
    assert_eq!(odds.unwrap().chance(1..).fraction(), expected);
}

/// The kth throw is the first six with a chance of 5ᵏ⁻¹/6ᵏ.
#[test]
fn a_wait_for_a_six_is_geometric_whether_it_counts_in_rewards_or_in_states() {
    let by_rewards = solve(0, |_| vec![end(1, 1), to(0, 1, 5)]).unwrap();
    let by_states = solve(1, |throws| vec![end(throws, 1), to(throws + 1, 0, 5)]).unwrap();
    for throws in [1, 2, 60] {
        let expected = Fraction::new(
            Big::from(5u8).pow(throws as usize - 1),
            Big::from(6u8).pow(throws as usize),
        );
        assert!(by_rewards.chance(throws..=throws).is_exact());
        assert_eq!(by_rewards.chance(throws..=throws).fraction(), expected);
        assert_eq!(by_states.chance(throws..=throws).fraction(), expected);
    }
    assert!(by_states.unresolved_share() < 1e-12);
}

/// A fair walk from i takes i·(n − i) steps on average to reach 0 or n. It lasts so long that the
/// counts are rounded.
#[test]
fn the_duration_of_a_fair_walk_has_its_closed_formula() {
    let odds = solve(10, |place| match place {
        0 | 30 => vec![end(0, 1)],
        _ => vec![to(place + 1, 1, 3), to(place - 1, 1, 3)],
    });
    let odds = odds.unwrap();
    assert!((odds.mean() - 200.0).abs() < 1e-8);
    assert!(odds.chance(..=100).is_exact());
}
