//! The sweep: one roll against targets, or all the rolls as lines beside a grid.

mod grid;
mod lines;
mod targets;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::canvas::{Canvas, inside_margin};
use super::text;
use crate::report::sweep::{GridRow, MAX_TIED_ROLLS_NAMED, describe_leaders, describe_measure};
use crate::tui::app::{Comparison, Split, Sweep};

const MIN_CHART_WIDTH: u16 = 40;
const MIN_GRID_WIDTH: u16 = 24;
/// It is the same whatever the sentence, since that depends on the rows that fit above it.
const SENTENCE_ROWS: u16 = 2;
const MIN_HEIGHT_FOR_SENTENCE: u16 = 9;
/// The border and the headings.
const GRID_DECORATION_HEIGHT: u16 = 3;

pub(super) fn draw(canvas: &mut Canvas<'_>, sweep: &Sweep, area: Rect) {
    match &sweep.comparison {
        Some(comparison) => draw_comparison(canvas, sweep, comparison, area),
        None => targets::draw(canvas, sweep, area),
    }
}

/// A sweep of all rolls, as one frame shows it.
struct Shown<'a> {
    sweep: &'a Sweep,
    comparison: &'a Comparison,
    /// Those of the lines, ascending. They include the grid's.
    settings: Vec<i64>,
    /// What the figures are, such as `Mean`.
    measure: String,
}

impl Shown<'_> {
    /// The rows that have been computed, ascending.
    fn rows(&self) -> impl Iterator<Item = &GridRow> + Clone {
        let settings = self.settings.iter();
        settings.filter_map(|setting| self.comparison.grid.get(setting).map(AsRef::as_ref))
    }

    /// At most `count` columns, ascending. Those that matter most come before the others: the
    /// selected one, the best at the selected setting, the best at any other, and the nearest.
    fn chosen_columns(&self, count: usize) -> Vec<usize> {
        let comparison = self.comparison;
        let selected = comparison.selected_column;
        let selected_row = comparison.grid.get(&self.sweep.selected.value);
        let rows = selected_row
            .map(AsRef::as_ref)
            .into_iter()
            .chain(self.rows());
        let best =
            rows.filter_map(|row| row.leaders.first().filter(|&&column| row.is_best(column)));
        let near = (1..comparison.column_count()).flat_map(|distance| {
            let after =
                Some(selected + distance).filter(|&column| column < comparison.column_count());
            after.into_iter().chain(selected.checked_sub(distance))
        });
        let mut columns = vec![selected];
        for column in best.copied().chain(near) {
            if columns.len() >= count {
                break;
            }
            if !columns.contains(&column) {
                columns.push(column);
            }
        }
        columns.sort_unstable();
        columns
    }

    /// Such as `4 of 7 rolls`, unless all are shown.
    fn describe_share(&self, shown_count: usize) -> String {
        match self.comparison.column_count() {
            count if shown_count < count => format!("{shown_count} of {count} rolls"),
            _ => String::new(),
        }
    }

    /// Where each roll is highest, once that is known.
    fn sentence(&self, width: u16, muted: Style) -> Vec<Line<'static>> {
        let done = self.rows().count();
        if done < self.settings.len() {
            let progress = format!(
                "Computed {done} of {} rows; Esc cancels",
                self.settings.len()
            );
            return vec![Line::styled(progress, muted)];
        }
        let mut leaders = Vec::from_iter(
            self.rows()
                .flat_map(|row| row.leaders.iter().take(MAX_TIED_ROLLS_NAMED).copied()),
        );
        leaders.sort_unstable();
        leaders.dedup();
        let names = self
            .comparison
            .names
            .fit(leaders.iter().copied(), usize::from(width) / 3);
        let name = |column: usize| names[leaders.partition_point(|&other| other < column)].clone();
        let sentence = describe_leaders(self.sweep.control_name(), self.rows(), name);
        text::wrap_and_cut(
            &sentence.unwrap_or_default(),
            width,
            SENTENCE_ROWS.into(),
            Style::new().bold(),
        )
    }
}

fn draw_comparison(canvas: &mut Canvas<'_>, sweep: &Sweep, comparison: &Comparison, area: Rect) {
    let has_sentence = comparison.column_count() > 1 && area.height >= MIN_HEIGHT_FOR_SENTENCE;
    let sentence_rows = if has_sentence { SENTENCE_ROWS } else { 0 };
    let layout = Layout::vertical([Constraint::Fill(1), Constraint::Length(sentence_rows)]);
    let [panels_area, sentence_area] = layout.areas(area);
    let grid_rows = usize::from(panels_area.height.saturating_sub(GRID_DECORATION_HEIGHT));
    canvas.geometry.visible_rows = grid_rows;
    let shown = Shown {
        sweep,
        comparison,
        settings: sweep.wanted_values(grid_rows),
        measure: describe_measure(sweep.sums(), comparison.is_true_or_false),
    };

    let room_for_grid = match comparison.split {
        Split::Both if area.width >= MIN_CHART_WIDTH + MIN_GRID_WIDTH => {
            (area.width - MIN_CHART_WIDTH).min(area.width * 3 / 5)
        }
        Split::Both | Split::TableAlone => area.width,
        Split::ChartAlone => 0,
    };
    let mut chart_area = panels_area;
    if room_for_grid > 0 {
        let grid = grid::Grid::fit(&shown, grid_rows, room_for_grid);
        let width = if room_for_grid < area.width {
            grid.width().min(room_for_grid)
        } else {
            area.width
        };
        let grid_area;
        [chart_area, grid_area] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]).areas(panels_area);
        grid.draw(canvas, grid_area);
    }
    if !chart_area.is_empty() {
        lines::draw(canvas, &shown, chart_area);
    }
    let sentence_area = inside_margin(sentence_area);
    canvas.draw_lines(
        sentence_area,
        shown.sentence(sentence_area.width, canvas.theme.muted()),
    );
}
