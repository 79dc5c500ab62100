//! Chooses the rows, rolls and colours that one frame shows of a sweep of all rolls, so that the
//! line chart and the table agree. A row is a setting, and a column is a roll.

use ratatui::style::Style;
use ratatui::text::Line;

use super::SENTENCE_ROWS;
use crate::report::chart::COLOUR_COUNT;
use crate::report::sweep::{GridRow, describe_leaders};
use crate::tui::app::{RollComparison, Sweep};
use crate::tui::theme::Theme;
use crate::tui::view::text;

/// The most rolls that all get a colour. Of more, only the selected one and the leaders get one.
const MAX_LINES_ALL_IN_FRONT: usize = 4;

pub(super) struct ShownComparison<'a> {
    pub(super) sweep: &'a Sweep,
    pub(super) comparison: &'a RollComparison,
    /// The settings that the lines span, ascending. They include the table's rows.
    pub(super) values: Vec<i64>,
    /// What the figures are, such as `Mean`.
    pub(super) measure: String,
    /// The column that has each colour. Those columns are the lines in front.
    colour_owners: [Option<usize>; COLOUR_COUNT],
}

impl<'a> ShownComparison<'a> {
    pub(super) fn new(sweep: &'a Sweep, comparison: &'a RollComparison, grid_rows: usize) -> Self {
        let mut shown = Self {
            sweep,
            comparison,
            values: sweep.wanted_values(grid_rows),
            measure: sweep.describe_measure(),
            colour_owners: [None; COLOUR_COUNT],
        };
        let mut columns = shown.columns_by_priority(COLOUR_COUNT);
        if comparison.column_count() > MAX_LINES_ALL_IN_FRONT {
            let is_leader = |column: usize| shown.rows().any(|row| row.is_best(column));
            columns.retain(|&column| column == comparison.selected_column || is_leader(column));
        }
        // A roll keeps its usual colour, unless one that matters more has taken that.
        for column in columns {
            let mut colours = (column..column + COLOUR_COUNT).map(|colour| colour % COLOUR_COUNT);
            if let Some(free) = colours.find(|&colour| shown.colour_owners[colour].is_none()) {
                shown.colour_owners[free] = Some(column);
            }
        }
        shown
    }

    /// The index of a column's colour and of its mark. `None` if its line is in the background.
    pub(super) fn series_of(&self, column: usize) -> Option<usize> {
        let mut owners = self.colour_owners.iter();
        owners.position(|&owner| owner == Some(column))
    }

    pub(super) fn style_of(&self, column: usize, theme: Theme) -> Style {
        let series = self.series_of(column);
        series.map_or(theme.muted(), |series| theme.series(series))
    }

    /// The rows that have been computed, ascending.
    pub(super) fn rows(&self) -> impl Iterator<Item = &GridRow> + Clone {
        let values = self.values.iter();
        values.filter_map(|value| self.row(*value))
    }

    pub(super) fn row(&self, value: i64) -> Option<&GridRow> {
        self.sweep.figures_at(value)
    }

    /// The `count` columns that matter most, or all if there are fewer, ascending. Never empty.
    pub(super) fn chosen_columns(&self, count: usize) -> Vec<usize> {
        let mut columns = self.columns_by_priority(count);
        columns.sort_unstable();
        columns
    }

    /// Up to `count` columns, in this order: the selected one, the leader at the selected knob
    /// value, the leaders at other values, and the selected column's neighbours.
    fn columns_by_priority(&self, count: usize) -> Vec<usize> {
        let column_count = self.comparison.column_count();
        let selected = self.comparison.selected_column;
        let selected_row = self.row(self.sweep.selected.value);
        let rows = selected_row.into_iter().chain(self.rows());
        let best = rows.filter_map(|row| row.leaders.first().filter(|&&first| row.is_best(first)));
        let nearest = (1..column_count).flat_map(|distance| {
            let after = Some(selected + distance).filter(|&column| column < column_count);
            after.into_iter().chain(selected.checked_sub(distance))
        });
        let mut columns = vec![selected];
        for column in best.copied().chain(nearest) {
            if columns.len() >= count {
                break;
            }
            if !columns.contains(&column) {
                columns.push(column);
            }
        }
        columns
    }

    /// A note such as `4 of 7 rolls`. `None` if all are shown.
    pub(super) fn describe_subset(&self, shown_count: usize) -> Option<String> {
        let count = self.comparison.column_count();
        (shown_count < count).then(|| format!("{shown_count} of {count} rolls"))
    }

    /// The sentence that says where each roll leads, or the progress while rows are pending.
    pub(super) fn sentence(&self, width: u16, muted: Style) -> Vec<Line<'static>> {
        let done = self.rows().count();
        let wanted = self.values.len();
        if done < wanted {
            let progress = format!("Computed {done} of {wanted} rows; Esc cancels");
            return vec![Line::styled(progress, muted)];
        }
        let names = self.comparison.names.fitted(usize::from(width) / 3);
        let name = |column: usize| names[column].clone();
        let knob = self.sweep.adjustable_name();
        let sentence = self
            .comparison
            .leading_figure()
            .and_then(|it| describe_leaders(knob, it, self.rows(), name));
        let is_of_a_target = !self.comparison.shows_means && !self.sweep.is_true_or_false();
        let sentence = match sentence {
            Some(sentence) if is_of_a_target => format!("{}: {sentence}", self.measure),
            other => other.unwrap_or_default(),
        };
        text::wrap_and_cut(&sentence, width, SENTENCE_ROWS.into(), Style::new().bold())
    }
}
