//! Plain maps from outcomes to exact fractions.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::One;

/// `None` if something impossible can happen, such as a division by zero.
pub(in crate::eval::tests) type Chances<T> = Option<BTreeMap<T, BigRational>>;

pub(super) fn sure<T: Ord>(value: T) -> Chances<T> {
    Some(BTreeMap::from([(value, BigRational::one())]))
}

fn add<T: Ord>(chances: &mut BTreeMap<T, BigRational>, value: T, chance: BigRational) {
    let entry = chances.entry(value);
    entry.and_modify(|sum| *sum += &chance).or_insert(chance);
}

/// The roll that goes on from each outcome of the first.
pub(super) fn and_then<T, U: Ord>(
    first: Chances<T>,
    mut next: impl FnMut(T) -> Chances<U>,
) -> Chances<U> {
    let mut chances = BTreeMap::new();
    for (value, first_chance) in first? {
        for (result, chance) in next(value)? {
            // Arithmetic on fractions is most of the time that these tests take.
            let product = if chance.is_one() {
                first_chance.clone()
            } else {
                &first_chance * chance
            };
            add(&mut chances, result, product);
        }
    }
    Some(chances)
}

pub(super) fn map<T, U: Ord>(first: Chances<T>, change: impl Fn(T) -> U) -> Chances<U> {
    and_then(first, |value| sure(change(value)))
}

/// Two independent rolls. The operation gives `None` where it is impossible.
pub(super) fn combine<T: Ord + Clone>(
    left: Chances<T>,
    right: Chances<T>,
    operation: impl Fn(T, T) -> Option<T>,
) -> Chances<T> {
    and_then(left, |a| {
        and_then(right.clone(), |b| sure(operation(a.clone(), b)?))
    })
}

/// Weights scaled so that they add up to 1. That is impossible if there are none.
pub(super) fn normalised<T: Ord>(weights: impl Iterator<Item = (T, BigRational)>) -> Chances<T> {
    let mut chances = BTreeMap::new();
    for (value, weight) in weights {
        add(&mut chances, value, weight);
    }
    let total: BigRational = chances.values().sum();
    for chance in chances.values_mut() {
        *chance /= &total;
    }
    (!chances.is_empty()).then_some(chances)
}
