//! The rows of a table of several rolls: every value that any of them can show.
//!
//! They are found one from the next and never collected, so a window on them costs what it shows.

use std::sync::Arc;

use super::Answer;
use crate::distribution::table::Table;

pub(crate) struct OutcomeRows<'a>(Vec<&'a Table>);

impl<'a> OutcomeRows<'a> {
    pub(crate) fn of(answers: &'a [Arc<Answer>]) -> Self {
        Self(
            answers
                .iter()
                .map(|answer| answer.distribution.table())
                .collect(),
        )
    }

    fn next(&self, value: i64) -> Option<i64> {
        let next = |table: &&Table| {
            Some(table.count_below(value + 1))
                .filter(|&index| index < table.len())
                .map(|index| table.value(index))
        };
        self.0.iter().filter_map(next).min()
    }

    fn previous(&self, value: i64) -> Option<i64> {
        self.0
            .iter()
            .filter_map(|table| {
                table
                    .count_below(value)
                    .checked_sub(1)
                    .map(|index| table.value(index))
            })
            .max()
    }

    /// Ascending, from the first that is above `value`.
    pub(crate) fn after(&self, value: i64) -> impl Iterator<Item = i64> {
        std::iter::successors(self.next(value), |&value| self.next(value))
    }

    /// Descending, from the first that is below `value`.
    pub(crate) fn before(&self, value: i64) -> impl Iterator<Item = i64> {
        std::iter::successors(self.previous(value), |&value| self.previous(value))
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = i64> {
        self.after(i64::MIN)
    }

    pub(crate) fn nearest(&self, wish: i64) -> i64 {
        let around = [
            self.previous(wish.saturating_add(1)),
            self.next(wish.min(i64::MAX - 1)),
        ];
        around
            .into_iter()
            .flatten()
            .min_by_key(|value| value.abs_diff(wish))
            .unwrap_or(wish)
    }

    /// So many rows further down, or up, stopping at the ends.
    pub(crate) fn moved(&self, value: i64, rows: isize) -> i64 {
        let distance = rows.unsigned_abs();
        if rows < 0 {
            self.before(value).take(distance).last()
        } else {
            self.after(value).take(distance).last()
        }
        .unwrap_or(value)
    }

    /// Up to `height` rows, with `above` of them before `selected` unless the table ends sooner.
    pub(crate) fn window(&self, selected: i64, above: usize, height: usize) -> Vec<i64> {
        let after: Vec<_> = self
            .after(selected)
            .take(height.saturating_sub(1))
            .collect();
        let above = above
            .max(height.saturating_sub(1 + after.len()))
            .min(height.saturating_sub(1));
        let mut rows: Vec<_> = self.before(selected).take(above).collect();
        rows.reverse();
        rows.extend([selected].into_iter().chain(after));
        rows.truncate(height);
        rows
    }
}
