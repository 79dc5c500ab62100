//! Two fields of a roll's records as a heat map, with each field's own chances above and beside it.

use super::canvas::{
    AXIS_HEIGHT, FADED, INK, MARGIN, MUTED, SvgCanvas, TO_BASELINE, WIDTH, colour,
};
use super::heading::Heading;
use super::text::PLAIN;
use crate::distribution::Chance;
use crate::report::records::{
    ACROSS, FieldBounds, HeatGrid, HeatMap, RecordAnswer, UP, heat_of, shares_of_highest,
};
use crate::report::study::Study;
use crate::report::{Caption, numbers};

/// The most columns, and the most rows.
pub(in crate::report) const MAX_CELLS: [usize; 2] = [60, 40];
const MAX_HEIGHT: f64 = 480.0;
const MAX_ROW_HEIGHT: f64 = 64.0;
const MAX_LABEL_WIDTH: f64 = 160.0;
/// The length of the longest bar of a margin: one field's own chances, at the side of the map.
const MARGIN_LENGTH: f64 = 56.0;
/// The room for a margin's figures, after its bars.
const FIGURE_WIDTH: f64 = 48.0;
/// The least size of a cell that holds a figure, and the least height of a labelled row.
const MIN_WIDTH_FOR_FIGURE: f64 = 36.0;
const TEXT_HEIGHT: f64 = 16.0;
const GAP: f64 = 8.0;
/// Red, green and blue of the least likely cell that is possible, and of the likeliest.
const PALEST: [f64; 3] = [236.0, 243.0, 249.0];
const DARKEST: [f64; 3] = [0.0, 82.0, 140.0];

pub(super) fn draw(
    answer: &RecordAnswer,
    map: &HeatMap,
    name: &str,
    study: Option<&Study>,
    caption: &Caption,
) -> SvgCanvas {
    let grid = map.fit(MAX_CELLS, true);

    let [across, up] = [ACROSS, UP].map(|axis| map.joint.field_name(axis));
    let mut remarks = vec![format!(
        "The chance of each {across} and {up}, in {}",
        map.unit()
    )];
    remarks.extend(grid.describe_bins());
    let peak = numbers::approximate_percent(grid.peak().log10());
    remarks.push(format!("the darkest is {peak}"));
    let is_logarithmic = study.is_some_and(|study| study.is_logarithmic);
    remarks.extend(is_logarithmic.then(|| "log scale".to_owned()));
    if answer.margins.len() > 2 {
        remarks.push(format!("2 of {} fields", answer.margins.len()));
    }
    remarks.extend(study.and_then(|study| describe_selection(map, study)));
    let heading = Heading::of_subject(caption, name, remarks);

    let plot = HeatPlot::fit(map, &grid, heading.bottom());
    let mut canvas = SvgCanvas::new(plot.bottom() + AXIS_HEIGHT, &heading);
    plot.draw_cells(&mut canvas, is_logarithmic);
    plot.draw_axes(&mut canvas);
    plot.draw_margins(&mut canvas);
    if let Some(region) = study.and_then(|study| study.selection.as_ref()?.region) {
        plot.draw_frame(&mut canvas, region);
    }
    canvas
}

/// The chance of the selected cells, and their share of any throws.
fn describe_selection(map: &HeatMap, study: &Study) -> Option<String> {
    let selection = study.selection.as_ref()?;
    let region = selection.region?;
    let chance = numbers::percent(&map.joint.chance(region));
    let thrown = study.tally.as_ref().map_or(String::new(), |tally| {
        let share = numbers::percent(&map.joint.chance_in(&tally.frequencies, region));
        format!(", and its share of {} is {share}", tally.count_text())
    });
    Some(format!(
        "the chance of {} is {chance}{thrown}",
        selection.target
    ))
}

struct HeatPlot<'a> {
    map: &'a HeatMap,
    grid: &'a HeatGrid,
    /// The rows from the top, each with its label.
    rows: Vec<(usize, String)>,
    left: f64,
    top: f64,
    column_width: f64,
    row_height: f64,
}

impl<'a> HeatPlot<'a> {
    /// Labels the rows, and sizes the cells to the page, for a plot below `top`.
    fn fit(map: &'a HeatMap, grid: &'a HeatGrid, top: f64) -> Self {
        let labelled = |row| {
            let label = map.label(grid, UP, row);
            (row, PLAIN.truncate(&label, MAX_LABEL_WIDTH))
        };
        let rows = Vec::from_iter(map.rows_from_top(grid).into_iter().map(labelled));
        let left = MARGIN + 2.0 * GAP + PLAIN.max_width(rows.iter().map(|(_, label)| label)) + GAP;
        let room = WIDTH - MARGIN - FIGURE_WIDTH - MARGIN_LENGTH - GAP - left;
        Self {
            map,
            grid,
            left,
            top: top + MARGIN_LENGTH + 2.0 * GAP,
            column_width: (room / grid.axes[ACROSS].len as f64).floor(),
            row_height: (MAX_HEIGHT / rows.len() as f64).min(MAX_ROW_HEIGHT).floor(),
            rows,
        }
    }

    /// The x that lies `columns` columns from the left edge of the map.
    fn x(&self, columns: f64) -> f64 {
        self.left + self.column_width * columns
    }

    fn y(&self, rows_from_top: f64) -> f64 {
        self.top + self.row_height * rows_from_top
    }

    /// The y of the text in the row at `position` from the top.
    fn baseline(&self, position: usize) -> f64 {
        self.y(position as f64 + 0.5) + TO_BASELINE
    }

    fn right(&self) -> f64 {
        self.x(self.grid.axes[ACROSS].len as f64)
    }

    fn bottom(&self) -> f64 {
        self.y(self.rows.len() as f64)
    }

    fn draw_cells(&self, canvas: &mut SvgCanvas, is_logarithmic: bool) {
        let peak = self.grid.peak();
        let has_figures =
            self.column_width >= MIN_WIDTH_FOR_FIGURE && self.row_height >= TEXT_HEIGHT;
        let seam = if has_figures { 1.0 } else { 0.0 };
        for (position, &(row, _)) in self.rows.iter().enumerate() {
            for column in 0..self.grid.axes[ACROSS].len {
                let share = self.grid.share([column, row]) / peak;
                if share == 0.0 {
                    continue;
                }
                let heat = heat_of(share, is_logarithmic);
                let [left, top] = [column, position].map(|index| index as f64);
                let [width, height] = [self.column_width - seam, self.row_height - seam];
                canvas.rectangle((self.x(left), self.y(top)), width, height, &fill(heat));
                if has_figures {
                    let at = (self.x(left + 0.5), self.baseline(position));
                    let figure = self.map.figure(self.grid, [column, row]);
                    canvas.centred_text(at, &figure, ink_on(heat));
                }
            }
        }
    }

    /// Draws a line around the cells of `region`, if the grid has any.
    fn draw_frame(&self, canvas: &mut SvgCanvas, region: FieldBounds) {
        let overlaps = |axis: usize, index| self.grid.axes[axis].sums(index).overlaps(region[axis]);
        let columns = (0..self.grid.axes[ACROSS].len).filter(|&column| overlaps(ACROSS, column));
        let positions = (0..self.rows.len()).filter(|&at| overlaps(UP, self.rows[at].0));
        let edges = |cells: Vec<usize>| Some([*cells.first()? as f64, (cells.last()? + 1) as f64]);
        let Some((across, down)) = edges(columns.collect()).zip(edges(positions.collect())) else {
            return;
        };
        let ([left, right], [top, foot]) = (across.map(|x| self.x(x)), down.map(|y| self.y(y)));
        let corners = [
            (left, top),
            (right, top),
            (right, foot),
            (left, foot),
            (left, top),
        ];
        canvas.line(
            &corners,
            colour(1),
            r#"stroke-width="3" stroke-linecap="square""#,
        );
    }

    fn draw_axes(&self, canvas: &mut SvgCanvas) {
        let has_names = self.map.joint.margins[ACROSS].as_names().is_some();
        let label_width = if has_names {
            self.column_width.max(2.0 * MIN_WIDTH_FOR_FIGURE) - GAP
        } else {
            WIDTH
        };
        let tick = |column: usize| {
            let label = PLAIN.truncate(&self.map.label(self.grid, ACROSS, column), label_width);
            (self.x(column as f64 + 0.5), label)
        };
        let ticks = Vec::from_iter((0..self.grid.axes[ACROSS].len).map(tick));
        let widest = PLAIN.max_width(ticks.iter().map(|(_, label)| label));
        let columns_per_label = ((widest + GAP) / self.column_width).ceil() as usize;
        let ticks = ticks.into_iter().step_by(columns_per_label);
        let title = self.map.joint.field_name(ACROSS);
        canvas.horizontal_axis([self.left, self.right()], self.bottom(), ticks, title);

        let rows_per_label = (TEXT_HEIGHT / self.row_height).ceil() as usize;
        for (position, (_, label)) in self.rows.iter().enumerate().step_by(rows_per_label) {
            canvas.right_aligned_text((self.left - GAP, self.baseline(position)), label, MUTED);
        }
        let title = self.map.joint.field_name(UP);
        canvas.vertical_title(self.top.midpoint(self.bottom()), title);
    }

    /// Draws the chance of each column as a bar above the map, and of each row as one to its right.
    fn draw_margins(&self, canvas: &mut SvgCanvas) {
        let chances = self.map.margin_chances(self.grid, ACROSS);
        for (column, (chance, length)) in chances.iter().zip(lengths(&chances)).enumerate() {
            let top = self.top - GAP - length;
            let corner = (self.x(column as f64), top);
            canvas.rectangle(corner, self.column_width - 1.0, length, FADED);
            if self.column_width >= FIGURE_WIDTH - GAP / 2.0 {
                let at = (self.x(column as f64 + 0.5), top - GAP / 2.0);
                canvas.centred_text(at, &numbers::short_percent(chance), MUTED);
            }
        }

        let chances = self.map.margin_chances(self.grid, UP);
        let lengths = lengths(&chances);
        let left = self.right() + GAP;
        for (position, &(row, _)) in self.rows.iter().enumerate() {
            let corner = (left, self.y(position as f64));
            canvas.rectangle(corner, lengths[row], self.row_height - 1.0, FADED);
            if self.row_height >= TEXT_HEIGHT {
                let at = (left + lengths[row] + GAP / 2.0, self.baseline(position));
                canvas.text(at, &numbers::short_percent(&chances[row]), MUTED);
            }
        }
    }
}

/// The lengths of a margin's bars. Anything possible gets at least one pixel.
fn lengths(chances: &[Chance]) -> Vec<f64> {
    let length = |share: Option<f64>| share.map_or(0.0, |share| (share * MARGIN_LENGTH).max(1.0));
    shares_of_highest(chances).into_iter().map(length).collect()
}

/// The colour of the text in a cell of this `heat`.
pub(super) fn ink_on(heat: f64) -> &'static str {
    if heat > 0.6 { "white" } else { INK }
}

/// The colour of a cell. `heat` is 0 for the palest, and 1 for the darkest.
pub(super) fn fill(heat: f64) -> String {
    let [red, green, blue] =
        [0, 1, 2].map(|part| (PALEST[part] + (DARKEST[part] - PALEST[part]) * heat) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
