//! Moving the selection of a sweep, and scrolling its grid to keep that in view.

use std::ops::RangeInclusive;

use super::{RollComparison, RowValues, Sweep};
use crate::builtins::Preference;
use crate::report::{SumRange, View};
use crate::tui::Direction;
use crate::tui::app::export::NOT_READY;
use crate::tui::app::input::MouseAction;
use crate::tui::app::sum_selection::{cumulative_view_of, within_limits};
use crate::tui::app::{ClickTarget, Geometry, SelectedChance};
use crate::tui::input::moved;
use crate::tui::keymap::actions::GridAction;

impl Sweep {
    pub(in crate::tui::app) fn handle_mouse(&mut self, action: MouseAction, geometry: &Geometry) {
        match action {
            MouseAction::Click(ClickTarget::SweepCell(cell)) if self.comparison.is_none() => {
                self.select_row(cell.value);
                self.selected.target = cell.target;
            }
            MouseAction::Click(ClickTarget::RollInSweep { value, column }) => {
                self.select_row(value);
                if let Some(comparison) = &mut self.comparison {
                    comparison.select_column(column);
                }
            }
            MouseAction::Click(ClickTarget::SweepPoint(point)) => {
                self.select_row(point.value);
                if let Some(second) = &mut self.second {
                    second.select(point.second_value);
                }
            }
            MouseAction::Click(_) => {}
            MouseAction::Scroll(direction) => self.act(GridAction::Row(direction), geometry),
        }
    }

    /// Selects the row at or after `value`. A click on an earlier sweep can give any value.
    pub(super) fn select_row(&mut self, value: i64) {
        self.selected.value = self.row_values.value_at(self.row_values.position_of(value));
    }

    /// Selects `target`, and `view` if given. Columns of rolls then show the chance of `range`, or
    /// else of the target.
    pub(super) fn select_target(
        &mut self,
        target: i64,
        view: Option<View>,
        range: Option<SumRange>,
    ) {
        self.view = view.unwrap_or(self.view);
        self.selected.target = target;
        if let Some(comparison) = &mut self.comparison {
            comparison.shows_means = false;
            comparison.range = range;
        }
        self.update_figures();
    }

    /// Shows each roll's chance of any of the `names`.
    pub(super) fn select_names(&mut self, names: Vec<String>) {
        if let Some(comparison) = &mut self.comparison {
            comparison.shows_means = false;
            comparison.selected_names = names;
        }
        self.update_figures();
    }

    /// Selects the names or the sums that were `typed` at the prompt.
    pub(in crate::tui::app) fn go_to(&mut self, typed: &str) -> Result<(), String> {
        if self.has_names() {
            return self.go_to_name(typed);
        }
        let sums: SumRange = typed.parse()?;
        let (target, cumulative_view) = cumulative_view_of(sums);
        let range = (cumulative_view.is_none() && sums.from != sums.to).then_some(sums);
        // Means have no view that a single sum could keep.
        let view = cumulative_view.or(self.sums().is_none().then_some(View::Exactly));
        self.select_target(target, view, range);
        Ok(())
    }

    /// The chance in the selected cell. `None` if the cell has a mean, or no figure at all.
    pub(in crate::tui) fn selected_chance(&self) -> Option<SelectedChance> {
        let answer = self.answer_at(self.selected.value)?.as_ref().ok()?;
        let target = self.target()?;
        let chance = target.chance(answer)?;
        Some(SelectedChance::new(answer, &target, chance, None))
    }

    fn go_to_name(&mut self, typed: &str) -> Result<(), String> {
        let list = &self.comparison.as_ref().ok_or(NOT_READY)?.name_list;
        if list.names().is_empty() {
            return Err(NOT_READY.to_owned());
        }
        self.select_names(list.find(typed)?.to_vec());
        Ok(())
    }

    /// Selects the neighbouring name. If none is selected, selects the first or the last.
    pub(super) fn select_next_name(&mut self, direction: Direction) {
        let Some(RollComparison { name_list, .. }) = &self.comparison else {
            return;
        };
        let names = name_list.names();
        let selected = self
            .selected_names()
            .last()
            .and_then(|name| name_list.index_of(name));
        let next = match (selected, direction) {
            (Some(index), _) => names.get(direction.cycle(index, names.len())),
            (None, Direction::Next) => names.first(),
            (None, Direction::Previous) => names.last(),
        };
        if let Some(name) = next.cloned() {
            self.select_names(vec![name]);
        }
    }

    /// Moves the selection or changes what the cells show, and keeps the selection in view.
    pub(super) fn act(&mut self, action: GridAction, geometry: &Geometry) {
        if let (GridAction::Column(direction), Some(second)) = (action, &mut self.second) {
            second.selected_index = moved(
                second.selected_index,
                direction.sign(),
                second.values.len() - 1,
            );
            return;
        }
        match (action, &mut self.comparison) {
            (GridAction::Row(direction), _) => self.move_rows(direction.sign() as i64),
            (GridAction::Page(direction), _) => {
                self.move_rows(direction.sign() as i64 * geometry.visible_rows as i64);
            }
            (GridAction::Column(direction), Some(comparison)) => {
                let column = comparison.selected_column;
                comparison.select_column(column.saturating_add_signed(direction.sign()));
            }
            (GridAction::Column(direction) | GridAction::Target(direction), None) => {
                self.move_target(direction.sign() as i64 * self.target_spacing);
            }
            (GridAction::Target(direction), Some(_)) if self.subject.has_names => {
                self.select_next_name(direction)
            }
            (GridAction::Target(direction), Some(_)) => self.move_target(direction.sign() as i64),
            (GridAction::NextView, Some(comparison)) if comparison.shows_means => {
                comparison.shows_means = false;
            }
            (GridAction::NextView, _) => {
                self.select_target(self.selected.target, Some(self.view.next()), None)
            }
            (GridAction::ShowMeans, _) if self.subject.has_names && self.second.is_some() => {}
            (GridAction::ShowMeans, Some(comparison)) => comparison.shows_means = true,
            (GridAction::NextSplit, Some(comparison)) => comparison.split = comparison.split.next(),
            (GridAction::ChooseMap(direction), _) => self.choose_map(direction),
            (GridAction::ToggleLowest, Some(comparison)) => {
                comparison.preference =
                    Preference::lowest_if(comparison.preference == Preference::Highest);
            }
            (GridAction::ShowMeans | GridAction::NextSplit | GridAction::ToggleLowest, None) => {}
        }
        self.update_figures();
        self.scroll_to_selection(geometry.visible_rows, geometry.visible_columns);
    }

    fn move_target(&mut self, change: i64) {
        let target = self.selected.target + change;
        self.select_target(within_limits(target), None, None);
    }

    fn move_rows(&mut self, rows: i64) {
        let position = self.row_values.position_of(self.selected.value);
        self.selected.value = self.row_values.value_at(position + rows);
    }

    /// Scrolls just enough to keep the selection in view.
    fn scroll_to_selection(&mut self, height: usize, columns: usize) {
        self.centre_position = self.visible_positions(height).start() + height as i64 / 2;
        self.centre_target =
            self.first_visible_target(columns) + columns as i64 / 2 * self.target_spacing;
    }

    /// The values of the rows in a grid of `height` rows. They include the selected one.
    pub(in crate::tui) fn visible_values(&self, height: usize) -> Vec<i64> {
        let positions = self.visible_positions(height);
        Vec::from_iter(positions.map(|position| self.row_values.value_at(position)))
    }

    fn visible_positions(&self, height: usize) -> RangeInclusive<i64> {
        let height = height.max(1) as i64;
        let (lowest, highest) = self.row_values.positions().into_inner();
        let selected = self.row_values.position_of(self.selected.value);
        let mut centred = self.centre_position - height / 2;
        // Few knobs mean anything below zero, so those rows wait until the selection goes there.
        if matches!(self.row_values, RowValues::From(_))
            && selected >= 0
            && self.comparison.is_some()
        {
            centred = centred.max(0);
        }
        let first = centred.clamp(selected + 1 - height, selected);
        let first = first.min(highest + 1 - height).max(lowest);
        first..=highest.min(first + height - 1)
    }

    /// The targets in a grid that is `columns` wide. They include the selected one.
    pub(in crate::tui) fn visible_targets(&self, columns: usize) -> Vec<i64> {
        let first = self.first_visible_target(columns);
        let columns = 0..columns.max(1) as i64;
        Vec::from_iter(columns.map(|column| first + column * self.target_spacing))
    }

    fn first_visible_target(&self, columns: usize) -> i64 {
        let columns = columns.max(1) as i64;
        let selected = self.selected.target;
        let centred_column = (selected - self.centre_target) / self.target_spacing + columns / 2;
        let useful_columns_before = (selected - self.lowest_useful_target()) / self.target_spacing;
        let selected_column = centred_column
            .min(useful_columns_before)
            .clamp(0, columns - 1);
        selected - selected_column * self.target_spacing
    }

    /// The lowest target worth a column. Lower ones are impossible or certain in every row.
    fn lowest_useful_target(&self) -> i64 {
        let tables = self.answers().map(|answer| answer.distribution.table());
        match tables.map(|table| table.value(0)).min() {
            Some(lowest) if self.view == View::AtLeast => lowest + 1,
            Some(lowest) => lowest,
            None => self.selected.target,
        }
    }
}
