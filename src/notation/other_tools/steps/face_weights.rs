//! Works out rerolls and clamps face by face, where no single modifier of ours says the same.

use std::collections::BTreeMap;

use super::{Action, Step};
use crate::distribution::die::{FaceRange, Reroll};
use crate::distribution::operator::{Comparison, LARGEST};
use crate::notation::tree::{Clamp, Faces, TestExpr};

/// The most faces of a die that is worked out.
const MAX_FACES: usize = 1000;

/// Each value of a die, with its weight.
type Weights = BTreeMap<i64, u64>;

/// The weight of each face. `None` if the `faces` are computed, or are none, or are too many.
fn weights_of(faces: &Faces) -> Option<Weights> {
    let values = |range: FaceRange| (range.low..=range.high).map(move |face| (face, range.weight));
    let all = faces.ranges()?.into_iter().flat_map(values);
    let all = Vec::from_iter(all.take(MAX_FACES + 1));
    let mut weights = Weights::new();
    for &(face, weight) in &all {
        add(&mut weights, face, weight)?;
    }
    (1..=MAX_FACES).contains(&all.len()).then_some(weights)
}

/// Adds `weight` to that of `face`. `None` if the sum is too large for a literal.
fn add(weights: &mut Weights, face: i64, weight: u64) -> Option<()> {
    let sum = weights.entry(face).or_default();
    *sum = sum.checked_add(weight)?;
    (*sum <= LARGEST as u64).then_some(())
}

/// The different values of a die, lowest first.
pub(in crate::notation) fn values_of(faces: &Faces) -> Option<Vec<i64>> {
    Some(weights_of(faces)?.into_keys().collect())
}

/// One test that passes the same `faces` as all the tests of `step` do: `<=2` for `ro1ro2`.
pub(super) fn single_test(step: &Step, faces: &Faces) -> Option<TestExpr> {
    let first = step.tests.first()?;
    if step.tests.len() == 1 {
        return Some(first.clone());
    }
    let values = values_of(faces)?;
    let matched: Vec<bool> = values
        .iter()
        .map(|&value| step.matches(value))
        .collect::<Option<_>>()?;
    let comparisons = [Comparison::Equal, Comparison::AtMost, Comparison::AtLeast];
    let mut candidates = comparisons
        .into_iter()
        .flat_map(|comparison| values.iter().map(move |&number| (comparison, number)));
    let (comparison, number) = candidates.find(|&(comparison, number)| {
        let passed = values.iter().map(|&value| comparison.holds(value, number));
        passed.eq(matched.iter().copied())
    })?;
    let span = first.target.span.clone();
    Some(TestExpr::of_number(comparison, number, span))
}

/// The die that the `steps` make of the `faces`, as a list: `d{2,4..8}` for `d8rr1rr3`. `None`
/// unless all are rerolls without a limit, or clamps.
pub(super) fn faces_after(steps: &[Step], faces: &Faces) -> Option<Faces> {
    let fresh = weights_of(faces)?;
    let mut weights = fresh.clone();
    for step in steps {
        let step = &step.with_default_test(Some(faces))?;
        weights = match step.action {
            Action::Reroll(reroll) if step.limit.is_none() => {
                rerolled(&weights, step, reroll, &fresh)?
            }
            Action::Clamp(clamp) => clamped(&weights, clamp, step.operand()?.number()?)?,
            _ => return None,
        };
    }
    let common = weights.values().copied().reduce(num_integer::gcd)?;
    let mut ranges: Vec<FaceRange> = Vec::new();
    for (face, weight) in weights {
        let weight = weight / common;
        match ranges.last_mut() {
            Some(last) if last.high + 1 == face && last.weight == weight => last.high = face,
            _ => ranges.push(FaceRange {
                low: face,
                high: face,
                weight,
            }),
        }
    }
    Some(Faces::Listed(ranges))
}

/// The weights after the faces that match `step` are rerolled with a die of the weights `fresh`.
fn rerolled(weights: &Weights, step: &Step, reroll: Reroll, fresh: &Weights) -> Option<Weights> {
    let mut new_die = fresh.clone();
    if reroll == Reroll::Repeatedly {
        new_die.retain(|&face, _| step.matches(face) == Some(false));
    }
    let new_total = Some(new_die.values().sum::<u64>()).filter(|&total| total > 0)?;
    let mut result = Weights::new();
    for (&face, &weight) in weights {
        if step.matches(face)? {
            for (&new_face, &new_weight) in &new_die {
                add(&mut result, new_face, weight.checked_mul(new_weight)?)?;
            }
        } else {
            add(&mut result, face, weight.checked_mul(new_total)?)?;
        }
    }
    Some(result)
}

fn clamped(weights: &Weights, clamp: Clamp, limit: i64) -> Option<Weights> {
    let mut result = Weights::new();
    for (&face, &weight) in weights {
        let value = match clamp {
            Clamp::AtLeast => face.max(limit),
            Clamp::AtMost => face.min(limit),
        };
        add(&mut result, value, weight)?;
    }
    Some(result)
}
