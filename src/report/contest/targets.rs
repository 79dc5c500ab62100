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

/// For each of two rolls, the targets that it is the likelier to reach, in words, if there are any.
#[derive(Clone, Debug)]
pub(super) struct BetterTargets {
    pub(super) first: Option<String>,
    pub(super) second: Option<String>,
}

pub(super) fn better_targets(pair: &[Arc<Answer>; 2], budget: &Budget) -> Result<BetterTargets> {
    let a = &pair[0].distribution;
    let b = &pair[1].distribution;
    let row_cost = comparison_cost(a, b);
    budget.plan(a.table().len().max(b.table().len()) as f64 * row_cost)?;

    let mut first = TargetRanges::default();
    let mut second = TargetRanges::default();
    let mut previous = None;
    for outcome in OutcomeRows::of(pair).all() {
        budget.spend(row_cost)?;
        // Every target above the previous outcome, up to this one, has the same chances.
        let low = previous.map_or(outcome, |previous| previous + 1);
        let targets = Bounds { low, high: outcome };
        match compare_for_certain(&a.chance(outcome..), &b.chance(outcome..)) {
            Ordering::Greater => first.push(targets),
            Ordering::Less => second.push(targets),
            Ordering::Equal => {}
        }
        previous = Some(outcome);
    }

    // Beyond the last target that tells them apart, an unresolved rest may keep the order or not.
    let is_unbounded = a.max().is_none() || b.max().is_none();
    let open_end = if is_unbounded {
        first.highest().max(second.highest())
    } else {
        None
    };
    Ok(BetterTargets {
        first: first.describe(open_end),
        second: second.describe(open_end),
    })
}

/// The cost of finding and comparing the two chances of one target.
fn comparison_cost(a: &Distribution, b: &Distribution) -> f64 {
    let a_width = count::word_count(a.total_ways());
    let b_width = count::word_count(b.total_ways());
    500.0 + 10.0 * (a_width + b_width) + 2.0 * words::product_cost(a_width, b_width)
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

    /// Like `3–7, 12`; `None` if there are no targets. A range that ends at `open_end` trails off.
    fn describe(&self, open_end: Option<i64>) -> Option<String> {
        if self.0.is_empty() {
            return None;
        }
        let mut parts = Vec::new();
        for range in self.0.iter().take(MAX_RANGES_NAMED) {
            let ellipsis = if Some(range.high) == open_end {
                "…"
            } else {
                ""
            };
            parts.push(range_text(range.low, range.high) + ellipsis);
        }
        if self.0.len() > MAX_RANGES_NAMED {
            parts.push("…".to_owned());
        }
        Some(parts.join(", "))
    }
}
