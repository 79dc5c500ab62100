//! The rows of a table of several rolls: every value that any of them can show.
//!
//! Each row is found from its neighbour and they are never collected, so showing a few rows of a
//! huge table is cheap.

use std::sync::Arc;

use super::Answer;
use crate::distribution::bounds::Bounds;
use crate::distribution::table::Table;

#[derive(Clone, Copy)]
pub(crate) struct OutcomeRows<'a> {
    answers: &'a [Arc<Answer>],
}

impl<'a> OutcomeRows<'a> {
    pub(crate) fn of(answers: &'a [Arc<Answer>]) -> Self {
        Self { answers }
    }

    fn tables(&self) -> impl Iterator<Item = &Table> {
        let answers = self.answers.iter();
        answers.map(|answer| answer.distribution.table())
    }

    pub(crate) fn contains(&self, value: i64) -> bool {
        let point = Bounds::point(value);
        self.tables().any(|table| !table.indices(point).is_empty())
    }

    /// The least row above `value`.
    fn next(&self, value: i64) -> Option<i64> {
        let next_in = |table: &Table| {
            let index = table.count_below(value + 1);
            (index < table.len()).then(|| table.value(index))
        };
        self.tables().filter_map(next_in).min()
    }

    /// The greatest row below `value`.
    fn previous(&self, value: i64) -> Option<i64> {
        let previous_in = |table: &Table| {
            let index = table.count_below(value).checked_sub(1)?;
            Some(table.value(index))
        };
        self.tables().filter_map(previous_in).max()
    }

    /// The rows above `value`, ascending.
    pub(crate) fn after(self, value: i64) -> impl Iterator<Item = i64> {
        std::iter::successors(self.next(value), move |&value| self.next(value))
    }

    /// The rows below `value`, descending.
    pub(crate) fn before(self, value: i64) -> impl Iterator<Item = i64> {
        std::iter::successors(self.previous(value), move |&value| self.previous(value))
    }

    pub(crate) fn all(self) -> impl Iterator<Item = i64> {
        self.after(i64::MIN)
    }

    /// The row nearest to `value`, and the lower of two that are as near. There must be at least
    /// one roll.
    pub(crate) fn nearest(&self, value: i64) -> i64 {
        // Every frame asks this several times, and the first rolls nearly always settle it.
        if self.contains(value) {
            return value;
        }
        let below = self.previous(value);
        let above = self.next(value.min(i64::MAX - 1));
        let candidates = below.into_iter().chain(above);
        candidates
            .min_by_key(|row| row.abs_diff(value))
            .expect("every roll has an outcome")
    }

    /// The row that is `rows` after `value`, or before it if negative, stopping at the ends.
    pub(crate) fn offset_by(&self, value: i64, rows: isize) -> i64 {
        let distance = rows.unsigned_abs();
        let reached = if rows < 0 {
            self.before(value).take(distance).last()
        } else {
            self.after(value).take(distance).last()
        };
        reached.unwrap_or(value)
    }

    /// Up to `height` rows, with `above` of them before `selected`. There are fewer before it if
    /// the table starts later, and more if it ends too soon to fill the window.
    pub(crate) fn window(&self, selected: i64, above: usize, height: usize) -> Vec<i64> {
        let other_rows = height.saturating_sub(1);
        let following: Vec<_> = self.after(selected).take(other_rows).collect();
        let above = above.clamp(other_rows - following.len(), other_rows);
        let mut rows: Vec<_> = self.before(selected).take(above).collect();
        rows.reverse();
        rows.push(selected);
        rows.extend(following);
        rows.truncate(height);
        rows
    }
}
