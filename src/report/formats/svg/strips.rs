//! Any number of rolls, each as a strip on one axis, with its figures.

use super::NumberChart;
use super::canvas::{AXIS_HEIGHT, GRID, INK, MARGIN, MUTED, SvgCanvas, WIDTH, colour};
use super::heading::Heading;
use super::sum_axis::SumAxis;
use super::text::PLAIN;
use crate::report::chart::{Extent, Strip, Strips};
use crate::report::{Caption, FigureColumn};

const MAX_BARS: usize = 110;
const MAX_NAME_WIDTH: f64 = 220.0;
/// Long figures take the room of the names, down to this.
const MIN_NAME_WIDTH: f64 = 90.0;
/// Columns of figures are left out if they would make the strips narrower.
const MIN_AXIS_WIDTH: f64 = 250.0;
const MAX_NAME_LINES: usize = 2;
const NAME_LINE_HEIGHT: f64 = 14.0;
const GAP: f64 = 12.0;
/// Strips are as high as lets them fill this, within their limits.
const PREFERRED_HEIGHT: f64 = 440.0;
const MIN_ROW_HEIGHT: f64 = 34.0;
const MAX_ROW_HEIGHT: f64 = 72.0;
/// The room between the highest whole bar of a strip and the strip above it.
const HEADROOM: f64 = 10.0;
/// How far a bar that is cut off reaches into the headroom.
const CUT_HEIGHT: f64 = 6.0;

pub(super) fn draw(chart: &NumberChart<'_>, caption: &Caption) -> SvgCanvas {
    let zoom = chart.zoom.without_hold();
    let bins = zoom.picture_bins(Extent::of(chart.answers), MAX_BARS);
    let scale = zoom.strip_scale(chart.is_logarithmic);
    let strips = Strips::fit(chart.answers, bins, chart.view, scale);
    let remarks = vec![chart.describe_view(), strips.describe_scale()];
    let heading = Heading::of_rolls(caption, chart.names, remarks);
    let layout = StripLayout::fit(chart, &strips, heading.bottom());

    let bottom = layout.baseline(strips.strips.len() - 1) + GAP / 2.0;
    let mut canvas = SvgCanvas::new(bottom + AXIS_HEIGHT, &heading);
    for (x, _) in layout.axis.ticks() {
        canvas.line(&[(x, layout.top), (x, bottom)], GRID, "");
    }
    layout.axis.draw(&mut canvas, bottom, chart.view);
    for (row, strip) in strips.strips.iter().enumerate() {
        layout.draw_strip(&mut canvas, row, strip);
    }
    layout.draw_figures(&mut canvas);
    canvas
}

/// The places of the names, the strips and the columns of figures, from left to right.
struct StripLayout {
    /// The lines of each roll's name.
    names: Vec<Vec<String>>,
    axis: SumAxis,
    columns: Vec<FigureColumn>,
    top: f64,
    row_height: f64,
}

fn column_width(column: &FigureColumn) -> f64 {
    GAP + PLAIN.max_width(column.texts())
}

impl StripLayout {
    /// Shares the page's width among the names, the strips and as many columns of figures as fit.
    fn fit(chart: &NumberChart<'_>, strips: &Strips, top: f64) -> Self {
        let room_for_cuts = strips
            .cut_figures()
            .map(|figures| PLAIN.max_width(figures) + GAP);
        let room = WIDTH - 2.0 * MARGIN - room_for_cuts.iter().sum::<f64>() - MIN_AXIS_WIDTH;
        let total_width = |columns: &[FigureColumn]| columns.iter().map(column_width).sum::<f64>();
        let leave_room = |columns: &[FigureColumn]| room - total_width(columns) >= MIN_NAME_WIDTH;
        let columns = FigureColumn::as_many_as(chart.answers, chart.sums, leave_room);

        let name_width = (room - total_width(&columns)).clamp(MIN_NAME_WIDTH, MAX_NAME_WIDTH);
        let names = PLAIN.wrap_names(chart.names, name_width, MAX_NAME_LINES);
        let left = MARGIN + PLAIN.max_width(names.iter().flatten()) + room_for_cuts[0];
        let right = WIDTH - MARGIN - total_width(&columns) - room_for_cuts[1];
        let row_height = PREFERRED_HEIGHT / names.len() as f64;
        Self {
            names,
            axis: SumAxis {
                bins: strips.bins,
                ends: [left, right],
            },
            columns,
            top,
            row_height: row_height.clamp(MIN_ROW_HEIGHT, MAX_ROW_HEIGHT).floor(),
        }
    }

    /// The y on which the bars and the texts of a row stand.
    fn baseline(&self, row: usize) -> f64 {
        self.top + self.row_height * (row + 1) as f64
    }

    fn draw_strip(&self, canvas: &mut SvgCanvas, row: usize, strip: &Strip) {
        let baseline = self.baseline(row);
        canvas.line(&[(MARGIN, baseline), (WIDTH - MARGIN, baseline)], GRID, "");
        for (lines_below, line) in self.names[row].iter().rev().enumerate() {
            let y = baseline - 4.0 - NAME_LINE_HEIGHT * lines_below as f64;
            canvas.text((MARGIN, y), line, INK);
        }
        let width = self.axis.bar_width();
        let full_height = self.row_height - HEADROOM;
        for (bar, share) in strip.shares.iter().enumerate() {
            let Some(share) = share else { continue };
            let extra_height = if strip.is_cut(bar) { CUT_HEIGHT } else { 0.0 };
            // Anything possible gets at least one pixel.
            let height = (share * full_height).max(1.0) + extra_height;
            let left = self.axis.left_of(bar);
            canvas.rectangle((left, baseline - height), width, height, colour(row));
            if strip.is_cut(bar) {
                canvas.break_in_bar((left, baseline - full_height + 2.0), width);
            }
        }
        let y = baseline - full_height + CUT_HEIGHT;
        let [low_cut, high_cut] = &strip.cuts;
        if let Some(cut) = low_cut {
            canvas.right_aligned_text((self.axis.left_of(cut.bar) - 4.0, y), &cut.figure, MUTED);
        }
        if let Some(cut) = high_cut {
            canvas.text(
                (self.axis.left_of(cut.bar) + width + 4.0, y),
                &cut.figure,
                MUTED,
            );
        }
    }

    fn draw_figures(&self, canvas: &mut SvgCanvas) {
        let mut right = WIDTH - MARGIN;
        for column in self.columns.iter().rev() {
            canvas.right_aligned_text((right, self.top + 4.0), &column.heading, MUTED);
            for (row, cell) in column.cells.iter().enumerate() {
                canvas.right_aligned_text((right, self.baseline(row) - 4.0), cell, INK);
            }
            right -= column_width(column);
        }
    }
}
