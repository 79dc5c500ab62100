//! The sweep: a grid of the values of one number against targets.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{App, Effect};
use crate::distribution::operator::LARGEST;
use crate::error::Result;
use crate::notation::parts::{Dial, Part};
use crate::report::chart::round_step;
use crate::report::{Answer, Sums, View};
use crate::sheet::Kind;
use crate::sheet::Roll;
use crate::tui::jobs::{Job, Lane, SweepRows};
use crate::tui::keymap::Action;

/// Targets are spread so that the bulk of the roll takes at most this many columns.
const COLUMNS_FOR_THE_BULK: f64 = 25.0;

pub(in crate::tui) struct Sweep {
    pub(in crate::tui) roll: Roll,
    pub(in crate::tui) dial: Dial,
    pub(in crate::tui) view: View,
    /// The selected row and column.
    pub(in crate::tui) value: i64,
    pub(in crate::tui) target: i64,
    pub(in crate::tui) rows: SweepRows,
    stride: i64,
    /// The row and the column that the grid is centred on. They follow the selection only near an edge.
    centre: (i64, i64),
    request: u64,
    asked_for: Option<RangeInclusive<i64>>,
}

impl Sweep {
    pub(in crate::tui) fn is_true_or_false(&self) -> bool {
        self.roll.kind() == Kind::TrueOrFalse
    }

    /// The sums that the selected column stands for.
    pub(in crate::tui) fn sums(&self) -> Sums {
        if self.is_true_or_false() {
            View::Exactly.sums(1)
        } else {
            self.view.sums(self.target)
        }
    }

    pub(in crate::tui) fn values(&self, height: usize) -> RangeInclusive<i64> {
        let height = height.max(1) as i64;
        let first = (self.centre.0 - height / 2)
            .clamp(self.value + 1 - height, self.value)
            .max(self.dial.least().min(self.value));
        first..=first + height - 1
    }

    /// No column is spent on targets below every outcome, or on one that every row is sure to reach.
    pub(in crate::tui) fn targets(
        &self,
        columns: usize,
    ) -> impl Iterator<Item = i64> + Clone + use<> {
        let (columns, stride) = (columns.max(1) as i64, self.stride);
        let least = self
            .rows
            .values()
            .flatten()
            .map(|answer| answer.distribution.table().value(0))
            .min()
            .map_or(self.target, |least| {
                least + i64::from(self.view == View::AtLeast)
            });
        let to_the_left = ((self.target - self.centre.1) / stride + columns / 2)
            .min((self.target - least) / stride);
        let first = self.target - to_the_left.clamp(0, columns - 1) * stride;
        (0..columns).map(move |column| first + column * stride)
    }

    pub(super) fn choose(&mut self, value: i64, target: i64) {
        (self.value, self.target) = (value, target);
    }

    /// Scrolls just enough to keep the selection in view.
    fn recentre(&mut self, height: usize, columns: usize) {
        let first_target = self.targets(columns).next().unwrap_or(self.target);
        self.centre = (
            self.values(height).start() + height as i64 / 2,
            first_target + columns as i64 / 2 * self.stride,
        );
    }

    pub(super) fn receive(&mut self, request: u64, value: i64, row: &Result<Arc<Answer>>) {
        if request == self.request
            && self
                .asked_for
                .as_ref()
                .is_some_and(|values| values.contains(&value))
        {
            self.rows.insert(value, row.clone());
        }
    }

    /// The rows in view that have an answer, once none is on its way.
    pub(super) fn finished_rows(&self, height: usize) -> Option<Vec<Arc<Answer>>> {
        let rows: Vec<_> = self
            .values(height)
            .map(|value| self.rows.get(&value))
            .collect::<Option<_>>()?;
        let unlabelled = |answer: &Arc<Answer>| Arc::new(answer.labelled(None));
        Some(rows.into_iter().flatten().map(unlabelled).collect())
            .filter(|rows: &Vec<_>| !rows.is_empty())
    }
}

impl App {
    pub(super) fn open_sweep(&mut self) {
        let Some(scene) = &self.scene else { return };
        let Some(dial) = self.chosen_part().and_then(Part::count).cloned() else {
            self.sweep = None;
            return self.complain("This part has no number to sweep; Tab chooses another");
        };
        let (live, earlier) = (scene.live(), self.sweep.take());
        let step = live.distribution.table().step();
        let stride = step
            * round_step(((live.bulk.high - live.bulk.low) / step) as f64 / COLUMNS_FOR_THE_BULK);
        let selected = self.selection.aim(scene);
        let round = if step == 1 && self.selection.wish.is_none() {
            selected - selected.rem_euclid(stride)
        } else {
            selected
        };
        let usual_view = if self.view == View::Exactly {
            View::AtLeast
        } else {
            self.view
        };
        let (view, target) = earlier.map_or((usual_view, round), |earlier| {
            (earlier.view, earlier.target)
        });
        if self.wanted.live().parts().len() > 1 {
            self.say("The rows vary the underlined part; Tab chooses another");
        }
        self.requests.sweep += 1;
        self.sweep = Some(Sweep {
            roll: self.wanted.live().clone(),
            view,
            value: dial.value,
            target,
            rows: SweepRows::new(),
            stride,
            centre: (dial.value, target),
            request: self.requests.sweep,
            asked_for: None,
            dial,
        });
    }

    pub(super) fn act_in_sweep(&mut self, action: Action) {
        let (Some(sweep), height) = (&mut self.sweep, self.geometry.rows) else {
            return;
        };
        let least = sweep.dial.least().min(sweep.dial.value);
        match action {
            Action::Row(rows) => sweep.value = (sweep.value + rows as i64).max(least),
            Action::Page(pages) => {
                sweep.value = (sweep.value + pages as i64 * height as i64).max(least)
            }
            Action::Column(columns) => {
                sweep.target =
                    (sweep.target + columns as i64 * sweep.stride).clamp(-LARGEST, LARGEST);
            }
            Action::NextView => sweep.view = sweep.view.next(),
            Action::Part(direction) => {
                self.choose_part(direction);
                return self.open_sweep();
            }
            Action::Accept => return self.adopt_row(),
            _ => return self.close_sweep(),
        }
        sweep.recentre(height, self.geometry.columns);
    }

    fn adopt_row(&mut self) {
        let Some(sweep) = &self.sweep else { return };
        let refusal = sweep
            .rows
            .get(&sweep.value)
            .and_then(|row| row.as_ref().err().cloned());
        match refusal.map_or_else(|| sweep.roll.with(&sweep.dial, sweep.value), Err) {
            Ok(roll) => {
                if !sweep.is_true_or_false() {
                    self.view = sweep.view;
                    self.selection.choose(sweep.target, None);
                }
                self.adopt(roll);
                self.close_sweep();
            }
            Err(error) => self.complain(format!("Not adopted: {error}")),
        }
    }

    fn close_sweep(&mut self) {
        self.sweep = None;
        self.effects.push(Effect::Cancel(Lane::Sweep));
    }

    /// Asks for the rows in view that are missing, the nearest first, and forgets those out of view.
    pub(super) fn sweep_job(&mut self) -> Option<Job> {
        let sweep = self.sweep.as_mut().filter(|_| self.overlay.is_none())?;
        let in_view = sweep.values(self.geometry.rows);
        if sweep.asked_for.replace(in_view.clone()).as_ref() == Some(&in_view) {
            return None;
        }
        sweep.rows.retain(|value, _| in_view.contains(value));
        let mut values: Vec<_> = in_view
            .filter(|value| !sweep.rows.contains_key(value))
            .collect();
        values.sort_by_key(|value| value.abs_diff(sweep.value));
        Some(Job::Sweep {
            request: sweep.request,
            roll: sweep.roll.clone(),
            dial: sweep.dial.clone(),
            values,
        })
    }
}
