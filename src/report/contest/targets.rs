//! The targets that one roll is likelier than another to reach or exceed.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::budget::Budget;
use crate::count::{self, words};
use crate::distribution::bounds::Bounds;
use crate::distribution::{Chance, Distribution};
use crate::error::Result;
use crate::report::Answer;
use crate::report::numbers::range_text;
use crate::report::rows::OutcomeRows;

/// More ranges than this are no help to a reader.
const MAX_RANGES_NAMED: usize = 3;
/// A bound far above the rounding of a logarithm, even of a count of a million digits.
const MAX_ERROR_OF_LOGARITHM: f64 = 1e-6;

/// The targets that each of two rolls is the likelier to reach, in words, if there are any.
pub(super) type BetterTargets = [Option<String>; 2];

/// Compares the two rolls' chances of at least each outcome, and describes where each is ahead.
pub(super) fn better_targets(pair: &[Arc<Answer>; 2], budget: &Budget) -> Result<BetterTargets> {
    let a = &pair[0].distribution;
    let b = &pair[1].distribution;
    let row_cost = lookup_cost(a, b);
    budget.plan(a.table().len().max(b.table().len()) as f64 * row_cost)?;

    let mut first = TargetRanges::default();
    let mut second = TargetRanges::default();
    let mut previous = None;
    for outcome in OutcomeRows::of(pair).all() {
        budget.spend(row_cost)?;
        // Every target above the previous outcome, up to this one, has the same chances.
        let low = previous.map_or(outcome, |previous| previous + 1);
        let targets = Bounds { low, high: outcome };
        match compare(&a.chance(outcome..), &b.chance(outcome..), budget)? {
            Ordering::Greater => first.push(targets),
            Ordering::Less => second.push(targets),
            Ordering::Equal => {}
        }
        previous = Some(outcome);
    }

    // Beyond the last target that tells them apart, an unresolved rest may keep the order or not.
    let is_unbounded = a.max().is_none() || b.max().is_none();
    let highest = first.highest().max(second.highest());
    let open_end = highest.filter(|_| is_unbounded);
    Ok([first, second].map(|ranges| ranges.describe(open_end)))
}

/// The cost of finding and estimating the two chances of one target.
fn lookup_cost(a: &Distribution, b: &Distribution) -> f64 {
    500.0 + 10.0 * (count::word_count(a.total_ways()) + count::word_count(b.total_ways()))
}

/// Gives the order of [`compare_for_certain`], but multiplies long counts only if it has to.
fn compare(a: &Chance, b: &Chance, budget: &Budget) -> Result<Ordering> {
    if let Some(order) = compare_without_products(a, b) {
        return Ok(order);
    }
    let cost = words::product_cost(count::word_count(&a.total), count::word_count(&b.total));
    budget.spend(2.0 * cost)?;
    Ok(compare_for_certain(a, b))
}

/// The order of two exact chances, if equal totals or the logarithms of their odds decide it.
fn compare_without_products(a: &Chance, b: &Chance) -> Option<Ordering> {
    if !a.is_exact() || !b.is_exact() {
        return None;
    }
    if a.total == b.total {
        return Some(a.ways.cmp(&b.ways));
    }
    // Odds keep their digits near certainty, where chances do not.
    let log10_odds =
        |chance: &Chance| count::log10_ratio(&chance.ways, &(&chance.total - &chance.ways));
    let difference = log10_odds(a) - log10_odds(b);
    (difference.abs() > MAX_ERROR_OF_LOGARITHM).then(|| difference.total_cmp(&0.0))
}

/// The order of two chances, or `Equal` if their unresolved ways could reverse it.
fn compare_for_certain(a: &Chance, b: &Chance) -> Ordering {
    let a_least = &a.ways * &b.total;
    let b_least = &b.ways * &a.total;
    match a_least.cmp(&b_least) {
        Ordering::Greater if a_least > &b_least + &b.doubt * &a.total => Ordering::Greater,
        Ordering::Less if b_least > &a_least + &a.doubt * &b.total => Ordering::Less,
        _ => Ordering::Equal,
    }
}

/// Ascending ranges of targets: those that will be named, and one more to show that there are more.
#[derive(Default)]
struct TargetRanges(Vec<Bounds>);

impl TargetRanges {
    /// Adds targets above all the earlier ones, joining them to the last range if they touch it.
    fn push(&mut self, targets: Bounds) {
        if let Some(last) = self.0.last_mut()
            && last.high + 1 == targets.low
        {
            last.high = targets.high;
        } else if self.0.len() <= MAX_RANGES_NAMED {
            self.0.push(targets);
        }
    }

    fn highest(&self) -> Option<i64> {
        self.0.last().map(|range| range.high)
    }

    /// The ranges as in `3–7, 12`, or `None` if there are none. One that ends at `open_end` gets `…`.
    fn describe(&self, open_end: Option<i64>) -> Option<String> {
        if self.0.is_empty() {
            return None;
        }
        let mut parts = Vec::new();
        for range in self.0.iter().take(MAX_RANGES_NAMED) {
            let is_open = Some(range.high) == open_end;
            parts.push(range_text(range.low, range.high) + if is_open { "…" } else { "" });
        }
        if self.0.len() > MAX_RANGES_NAMED {
            parts.push("…".to_owned());
        }
        Some(parts.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::count::Big;
    use crate::testing::seeded;

    /// Impossible, certain, or very near to one of those or to a third.
    fn any_chance() -> impl Strategy<Value = Chance> {
        (0..3u8, 0..3u8, 0..300usize).prop_map(|(kind, nudge, power)| {
            let third = Big::from(6u8).pow(power);
            let total = &third * 3u8;
            let ways = match kind {
                0 => Big::from(nudge),
                1 => third + nudge,
                _ => &total - nudge,
            };
            Chance::exactly(ways, total)
        })
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn estimates_give_the_order_of_exact_products(a in any_chance(), b in any_chance()) {
            prop_assert_eq!(compare(&a, &b, &Budget::default())?, compare_for_certain(&a, &b));
        }
    }
}
