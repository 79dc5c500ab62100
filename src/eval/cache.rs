//! What one roll leaves for the next, so that turning one number redoes only what depends on it.

use rustc_hash::FxHashMap;

use super::value::Value;
use crate::budget::Budget;
use crate::distribution::table::Table;
use crate::distribution::{DiceSum, Distribution, LikeDice};
use crate::error::Result;

/// How a sum of like dice was reached from a neighbouring one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Convolved,
    Deconvolved,
}

#[derive(Default)]
pub(crate) struct Cache {
    /// By canonical text and the precision of explosions.
    parts: FxHashMap<(String, usize), Value>,
    /// What the user is looking at, which a step starts from if it can.
    shown: Option<Table>,
    step: Option<Step>,
}

impl Cache {
    /// Prepares for the next roll, which the user reached from `shown`.
    pub(crate) fn start_from(&mut self, shown: Option<&Distribution>) {
        (self.shown, self.step) = (shown.map(|shown| shown.table().clone()), None);
    }

    /// The step that the last roll took, if any.
    pub(crate) fn step(&self) -> Option<Step> {
        self.step
    }

    pub(super) fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub(super) fn get(&self, text: &str, precision: usize) -> Option<Value> {
        self.parts.get(&(text.to_owned(), precision)).cloned()
    }

    pub(super) fn put(&mut self, text: String, precision: usize, value: &Value) {
        self.parts.insert((text, precision), value.clone());
    }

    /// Forgets all that is no part of this roll, so the cache never outgrows one roll.
    pub(super) fn keep_parts_of(&mut self, text: &str) {
        let stands_alone = |part: &str, start: usize| {
            let neighbours = [
                text[..start].chars().next_back(),
                text[start + part.len()..].chars().next(),
            ];
            !neighbours
                .into_iter()
                .flatten()
                .any(|neighbour| neighbour.is_ascii_digit())
        };
        self.parts.retain(|(part, _), _| {
            text.match_indices(part.as_str())
                .any(|(start, _)| stands_alone(part, start))
        });
        self.shown = None;
    }

    /// A sum of like dice: by one step if a neighbour is at hand, else by the recurrence.
    pub(super) fn like_dice(&mut self, wanted: LikeDice, budget: &Budget) -> Result<Distribution> {
        let cached = self.parts.values().filter_map(|value| {
            if let Value::Random(sum) = value {
                Some(sum.table())
            } else {
                None
            }
        });
        let neighbours = self
            .shown
            .iter()
            .map(|table| (table, false))
            .chain(cached.map(|table| (table, true)));
        let neighbours = neighbours.filter_map(|(table, is_cached)| {
            let shape = table.cumulative().shape().filter(|shape| {
                shape.faces == wanted.faces && shape.dice.abs_diff(wanted.dice) <= 1
            })?;
            Some((
                (is_cached, shape.dice.abs_diff(wanted.dice)),
                shape.dice,
                table,
            ))
        });
        let Some((_, dice, table)) = neighbours.min_by_key(|&(preference, ..)| preference) else {
            return Ok(DiceSum::of(wanted, budget)?.distribution().clone());
        };
        let neighbour = DiceSum::from_counts(LikeDice { dice, ..wanted }, table)?;
        let (sum, step) = match dice.cmp(&wanted.dice) {
            std::cmp::Ordering::Less => (neighbour.add_die(budget)?, Some(Step::Convolved)),
            std::cmp::Ordering::Greater => (neighbour.remove_die(budget)?, Some(Step::Deconvolved)),
            std::cmp::Ordering::Equal => (neighbour, self.step),
        };
        self.step = step;
        Ok(sum.distribution().clone())
    }
}
