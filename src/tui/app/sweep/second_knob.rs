//! A sweep of two knobs: a map with a row for each value of the first, and a column for each of the second.

use super::{MAX_CELLS_AT_ONCE, RollComparison, RowValues, Subject, Sweep, SweepSource};
use crate::report::numbers;
use crate::report::sweep::MapContent;
use crate::sheet::Setting;
use crate::tui::Direction;
use crate::tui::jobs::{Adjustable, RollSet, SceneChart, SweepPoint};

/// A knob with more values has those around its present one.
const MAX_VALUES: usize = 50;
/// How many values a knob without an `in` gets.
const VALUES_WITHOUT_RANGE: usize = 11;
pub(super) const NEEDS_TWO_KNOBS: &str =
    "A map needs two knobs, such as `knob bonus = 5 in 0..10`; e edits the text";

pub(in crate::tui) struct SecondAxis {
    pub(in crate::tui) knob: Setting,
    /// The value of each column, ascending. There is at least one.
    pub(in crate::tui) values: Vec<i64>,
    pub(in crate::tui) selected_index: usize,
    /// Whether a cell names the roll that leads, in place of the selected roll's figure.
    pub(in crate::tui) shows_leaders: bool,
}

impl SecondAxis {
    /// Selects the column at or after `value`.
    pub(super) fn select(&mut self, value: i64) {
        let index = self.values.partition_point(|&other| other < value);
        self.selected_index = index.min(self.values.len() - 1);
    }
}

/// The indices among `count` knobs of the pair after `pair`, or before it. The second changes fastest.
pub(super) fn next_pair(pair: [usize; 2], direction: Direction, count: usize) -> [usize; 2] {
    let mut index = pair[0] * count + pair[1];
    loop {
        index = direction.cycle(index, count * count);
        if index / count != index % count {
            return [index / count, index % count];
        }
    }
}

/// At most `most` of a knob's values, around the one that it has.
fn values_of(knob: &Setting, roll_set: &RollSet, most: usize) -> Vec<i64> {
    let values = RowValues::of(&Adjustable::Knob(knob.clone()), roll_set);
    let (mut lowest, highest) = values.positions().into_inner();
    let mut count = most as i64;
    if matches!(values, RowValues::From(_)) {
        count = count.min(VALUES_WITHOUT_RANGE as i64);
        // Few knobs mean anything below zero.
        lowest = if knob.value < 0 { lowest } else { 0 };
    }
    let first = (values.position_of(knob.value) - count / 2)
        .min(highest + 1 - count)
        .max(lowest);
    let positions = first..=highest.min(first + count - 1);
    positions
        .map(|position| values.value_at(position))
        .collect()
}

impl Sweep {
    /// A map of the chosen knob and the one called `second_name`, or else the next one. It shows what
    /// this sweep shows, for `field`.
    pub(super) fn with_second_knob(
        &self,
        second_name: Option<&str>,
        field: Option<&str>,
        source: &SweepSource<'_>,
    ) -> Result<Self, &'static str> {
        let roll_set = source.document.rolls();
        let first = source.document.chosen_knob();
        let knobs = &roll_set.knobs;
        let after_first = knobs
            .iter()
            .cycle()
            .skip_while(|&knob| first.is_some_and(|it| it != knob));
        let mut others = after_first.take(knobs.len()).skip(1);
        let named = others
            .clone()
            .find(|knob| Some(knob.name.as_str()) == second_name);
        let (Some(first), Some(second)) = (first, named.or(others.next())) else {
            return Err(NEEDS_TWO_KNOBS);
        };
        let subject = Subject::of(source, field)?;
        let comparison = RollComparison::new(roll_set, &[first, second], &subject);
        let comparison = comparison.ok_or("No map: these knobs change which rolls there are")?;
        let most = (MAX_CELLS_AT_ONCE / comparison.column_count())
            .isqrt()
            .clamp(1, MAX_VALUES);
        let mut axis = SecondAxis {
            knob: second.clone(),
            values: values_of(second, roll_set, most),
            selected_index: 0,
            shows_leaders: comparison.leading_figure().is_some()
                && self.second.as_ref().is_some_and(|it| it.shows_leaders),
        };
        axis.select(second.value);
        let mut map = Self {
            second: Some(axis),
            row_values: RowValues::Listed(values_of(first, roll_set, most)),
            ..self.successor(subject, Some(comparison), source)?
        };
        // A map has no stacks, so it needs a name.
        if let Some(SceneChart::Names(scene)) = source.scene.map(|it| &it.chart)
            && map.selected_names().is_empty()
            && scene.live().field.as_deref() == map.field()
        {
            map.select_names(source.main.name_selection.names(scene).to_vec());
        }
        Ok(map)
    }

    /// The point of the row at `value`, in the selected column of a map.
    pub(in crate::tui) fn point_at(&self, value: i64) -> SweepPoint {
        let second_value = self
            .second
            .as_ref()
            .map_or(0, |it| it.values[it.selected_index]);
        SweepPoint {
            value,
            second_value,
        }
    }

    /// What the cells of a map hold.
    pub(in crate::tui) fn shown_map(&self) -> MapContent {
        match &self.second {
            Some(second) if second.shows_leaders => MapContent::Leaders,
            _ => MapContent::Figures(self.comparison.as_ref().map_or(0, |it| it.selected_column)),
        }
    }

    /// Goes to the next or the previous map: one for each roll, and then that of the leaders.
    pub(super) fn choose_map(&mut self, direction: Direction) {
        let (Some(second), Some(comparison)) = (&mut self.second, &mut self.comparison) else {
            return;
        };
        let roll_count = comparison.column_count();
        let shown = if second.shows_leaders {
            roll_count
        } else {
            comparison.selected_column
        };
        let next = direction.cycle(
            shown,
            roll_count + usize::from(comparison.leading_figure().is_some()),
        );
        second.shows_leaders = next == roll_count;
        if !second.shows_leaders {
            comparison.select_column(next);
        }
    }

    /// The figure of each roll in the selected cell, if the map is that of the leaders. The leaders
    /// come first, and names take at most `name_width` columns.
    pub(in crate::tui) fn describe_rivals(&self, name_width: usize) -> Option<String> {
        let comparison = self
            .comparison
            .as_ref()
            .filter(|_| self.shown_map() == MapContent::Leaders)?;
        let cell = comparison.figures_at(self.point_at(self.selected.value))?;
        let names = comparison.names.fitted(name_width);
        let mut columns = Vec::from_iter(0..names.len());
        columns.sort_by_key(|&column| !cell.is_best(column));
        let figure =
            |column: usize| format!("{} {}", names[column], cell.text(column, numbers::percent));
        Some(Vec::from_iter(columns.into_iter().map(figure)).join(", "))
    }
}
