//! Draws a sweep: one roll against targets, all the rolls as lines beside a table, stacked bars, or a
//! map of two knobs.

mod grid;
mod knob_map;
mod lines;
mod shown;
mod stacks;
mod targets;

use ratatui::layout::{Constraint, Layout, Rect};
use shown::ShownComparison;

use super::canvas::{Canvas, inside_margin};
use crate::tui::app::{RollComparison, Split, Sweep};

const MIN_CHART_WIDTH: u16 = 40;
const MIN_GRID_WIDTH: u16 = 24;
/// A fixed height for the sentence on the leading rolls, which depends on the rows that fit above.
const SENTENCE_ROWS: u16 = 2;
const MIN_HEIGHT_FOR_SENTENCE: u16 = 9;
/// The rows of the table's border and headings.
const GRID_DECORATION_HEIGHT: u16 = 3;

pub(super) fn draw(canvas: &mut Canvas<'_>, sweep: &Sweep, area: Rect) {
    match (&sweep.comparison, &sweep.second) {
        (Some(comparison), Some(second)) => knob_map::draw(canvas, sweep, comparison, second, area),
        (Some(comparison), None) if sweep.shows_stacks() => {
            stacks::draw(canvas, sweep, comparison, area)
        }
        (Some(comparison), None) => draw_comparison(canvas, sweep, comparison, area),
        (None, _) => targets::draw(canvas, sweep, area),
    }
}

/// Draws all the rolls: the line chart, the table, and below them the sentence on which roll leads.
fn draw_comparison(
    canvas: &mut Canvas<'_>,
    sweep: &Sweep,
    comparison: &RollComparison,
    area: Rect,
) {
    let has_sentence = comparison.column_count() > 1 && area.height >= MIN_HEIGHT_FOR_SENTENCE;
    let sentence_rows = if has_sentence { SENTENCE_ROWS } else { 0 };
    let layout = Layout::vertical([Constraint::Fill(1), Constraint::Length(sentence_rows)]);
    let [panels_area, sentence_area] = layout.areas(area);
    let grid_rows = usize::from(panels_area.height.saturating_sub(GRID_DECORATION_HEIGHT));
    canvas.geometry.visible_rows = grid_rows;
    let shown = ShownComparison::new(sweep, comparison, grid_rows);

    let room_for_grid = match comparison.split {
        Split::Both if area.width >= MIN_CHART_WIDTH + MIN_GRID_WIDTH => {
            (area.width - MIN_CHART_WIDTH).min(area.width * 3 / 5)
        }
        Split::Both | Split::TableAlone => area.width,
        Split::ChartAlone => 0,
    };
    let mut chart_area = panels_area;
    if room_for_grid > 0 {
        let grid = grid::ComparisonTable::fit(&shown, grid_rows, room_for_grid);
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
    let sentence = shown.sentence(sentence_area.width, canvas.theme.muted());
    canvas.draw_lines(sentence_area, sentence);
}
