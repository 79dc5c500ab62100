//! Many rolls: a strip of bars for each, on one axis, between its name and its figures.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::axes::{AXIS_HEIGHT, axis_area};
use super::canvas::{Canvas, row_at};
use super::chart::{self, Slots};
use super::{text, true_or_false};
use crate::report::chart::{Bins, Extent, Strip, StripScale, Strips};
use crate::report::rows::OutcomeRows;
use crate::report::{FigureColumn, glyphs};
use crate::tui::app::ClickTarget;
use crate::tui::jobs::Scene;

const MAX_STRIP_HEIGHT: usize = 8;
/// In rows. It keeps the highest bar of a strip from touching the strip above.
const HEADROOM: f64 = 1.0 / 8.0;
/// The pointer at the live roll, with a space.
const POINTER_WIDTH: usize = 2;
const MIN_NAME_WIDTH: usize = 6;
/// Columns of figures are dropped if they would make the strips narrower.
const MIN_STRIP_WIDTH: usize = 20;
/// Low bars that are no wider than their gaps would not make a shape.
const MIN_WIDTH_FOR_GAPS: u16 = 3;
const COLUMN_GAP: usize = 2;
/// The axis spans all the rolls, and so stays still while they scroll, unless that makes it this
/// many times as long as the visible ones need.
const MAX_AXIS_STRETCH: i64 = 2;
/// The top of a bar that is cut off.
const CUT_TIP: &str = "▲";

/// The rolls that are in view.
struct List {
    rolls: Range<usize>,
    /// They fill it exactly.
    area: Rect,
    strip_height: u16,
}

impl List {
    /// It scrolls from where it was, just enough to show the live roll.
    fn fit(canvas: &Canvas<'_>, scene: &Scene, area: Rect, max_strip_height: usize) -> Self {
        let count = scene.answers.len().min(area.height.into());
        let live_index = scene.roll_set.live_index;
        let first = canvas.app.first_strip().min(scene.answers.len() - count);
        let first = first.clamp((live_index + 1).saturating_sub(count), live_index);
        let strip_height = (usize::from(area.height) / count).min(max_strip_height) as u16;
        Self {
            rolls: first..first + count,
            area: Rect {
                height: strip_height * count as u16,
                ..area
            },
            strip_height,
        }
    }

    /// The rows of one strip, in the columns of `area`.
    fn strip_area(&self, position: usize, area: Rect) -> Rect {
        Rect {
            y: self.area.y + position as u16 * self.strip_height,
            height: self.strip_height,
            ..area
        }
    }

    /// The row on which a strip stands, and its texts too.
    fn text_area(&self, position: usize, area: Rect) -> Rect {
        let strip_area = self.strip_area(position, area);
        row_at(strip_area, usize::from(self.strip_height) - 1)
    }

    /// Such as `13–24 of 50`, unless all are in view.
    fn describe(&self, scene: &Scene) -> Option<String> {
        let Range { start, end } = self.rolls;
        let count = scene.answers.len();
        (self.rolls.len() < count).then(|| format!("{}–{end} of {count}", start + 1))
    }
}

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &Scene, panel_area: Rect) {
    let inner = canvas.draw_border(panel_area, "");
    let has_gauges = scene.is_true_or_false();
    let list_area = Rect {
        width: inner.width.saturating_sub(1),
        height: if has_gauges {
            inner.height
        } else {
            height_above_axis(inner.height, scene.answers.len())
        },
        ..inner
    };
    if list_area.is_empty() {
        return;
    }
    let list = List::fit(
        canvas,
        scene,
        list_area,
        if has_gauges { 1 } else { MAX_STRIP_HEIGHT },
    );
    canvas.geometry.first_strip = Some(list.rolls.start);
    canvas.geometry.visible_rows = list.rolls.len();
    let rest_area = draw_names(canvas, scene, &list);

    let mut notes = Vec::from_iter(list.describe(scene));
    if has_gauges {
        canvas.draw_title(panel_area, text::title(true_or_false::TITLE));
        draw_gauges(canvas, scene, &list, rest_area);
    } else {
        let columns = fit_columns(canvas, scene, &list, rest_area.width.into());
        let strips_area = Rect {
            width: rest_area.width - total_width(&columns) as u16,
            ..rest_area
        };
        if let Some(strips) = draw_strips(canvas, scene, &list, strips_area, inner) {
            canvas.draw_title(panel_area, chart::title(canvas, &strips.bins));
            notes.push(strips.describe_scale());
            if strips
                .strips
                .iter()
                .any(|strip| strip.cuts.iter().any(Option::is_some))
            {
                notes.push(format!("{CUT_TIP} cut off"));
            }
        }
        draw_columns(canvas, scene, &list, &columns, panel_area.y);
    }
    canvas.draw_footnote(panel_area, &notes.join(" · "));
}

/// The axis gives up its line if that makes room for every roll, or for a second row of each.
fn height_above_axis(height: u16, roll_count: usize) -> u16 {
    let with_line = height.saturating_sub(AXIS_HEIGHT);
    let without_line = height.saturating_sub(1);
    if [roll_count, 2 * roll_count].contains(&without_line.into()) {
        without_line
    } else {
        with_line
    }
}

/// Returns the part of the list that is left beside them.
fn draw_names(canvas: &mut Canvas<'_>, scene: &Scene, list: &List) -> Rect {
    let max_width = (usize::from(list.area.width) / 4).max(MIN_NAME_WIDTH);
    let names = scene.names().fit(list.rolls.clone(), max_width);
    for (position, (roll_index, name)) in list.rolls.clone().zip(&names).enumerate() {
        let style = canvas.theme.series(roll_index);
        let line = if roll_index == scene.roll_set.live_index {
            Line::from(vec!["▶ ".into(), Span::styled(name, style.bold())])
        } else {
            Line::from(vec!["  ".into(), Span::styled(name, style)])
        };
        canvas.draw_line(list.text_area(position, list.area), line);
        let strip_area = list.strip_area(position, list.area);
        canvas
            .geometry
            .add_click_target(strip_area, ClickTarget::Roll(roll_index));
    }
    let used = ((POINTER_WIDTH + text::max_width(&names) + 1) as u16).min(list.area.width);
    Rect {
        x: list.area.x + used,
        width: list.area.width - used,
        ..list.area
    }
}

fn draw_gauges(canvas: &mut Canvas<'_>, scene: &Scene, list: &List, area: Rect) {
    for (position, roll_index) in list.rolls.clone().enumerate() {
        let theme = canvas.theme;
        let answer = &scene.answers[roll_index];
        let gauge =
            true_or_false::gauge(answer, area.width.into(), theme.series(roll_index), theme);
        canvas.draw_line(list.text_area(position, area), Line::from_iter(gauge));
    }
}

/// With the gap before it. It has room for any chance, so that the strips keep their width.
fn column_width(column: &FigureColumn) -> usize {
    COLUMN_GAP + text::max_width(column.texts()).max("50.0%".len())
}

fn total_width(columns: &[FigureColumn]) -> usize {
    columns.iter().map(column_width).sum()
}

fn fit_columns(canvas: &Canvas<'_>, scene: &Scene, list: &List, width: usize) -> Vec<FigureColumn> {
    let main = &canvas.app.main;
    let sums = main.selection.sums(scene, main.view);
    let mut columns = FigureColumn::all(&scene.answers[list.rolls.clone()], Some(sums));
    while total_width(&columns) + MIN_STRIP_WIDTH > width && FigureColumn::drop_one(&mut columns) {}
    columns
}

/// Their headings stand on the border.
fn draw_columns(
    canvas: &mut Canvas<'_>,
    scene: &Scene,
    list: &List,
    columns: &[FigureColumn],
    border_row: u16,
) {
    let width = total_width(columns) as u16;
    let area = Rect {
        x: list.area.right() - width,
        width,
        ..list.area
    };
    let line = |text_of: &dyn Fn(&FigureColumn) -> &str| -> String {
        let cell = |column| glyphs::right_aligned(text_of(column), column_width(column));
        columns.iter().map(cell).collect()
    };
    if !columns.is_empty() {
        let headings = format!(" {} ", line(&|column| &column.heading).trim_start());
        let start = area.right() + 1 - headings.width() as u16;
        canvas
            .buffer
            .set_string(start, border_row, headings, canvas.theme.muted());
    }
    for (position, roll_index) in list.rolls.clone().enumerate() {
        let style = if roll_index == scene.roll_set.live_index {
            Style::new().bold()
        } else {
            Style::new()
        };
        let cells = line(&|column| &column.cells[position]);
        canvas.draw_line(list.text_area(position, area), Line::styled(cells, style));
    }
}

/// Draws them in `area`, and their axis below that, within `panel_area`. `None` if there is no room.
fn draw_strips(
    canvas: &mut Canvas<'_>,
    scene: &Scene,
    list: &List,
    area: Rect,
    panel_area: Rect,
) -> Option<Strips> {
    let (strips, plot_area) = fit_strips(canvas, scene, list, area)?;
    let slots = Slots::new(strips.bins, plot_area, MIN_WIDTH_FOR_GAPS);
    let axis_area = axis_area(plot_area, panel_area);
    slots.draw_axis(canvas, scene, plot_area, axis_area);
    slots.add_click_targets(canvas, scene.live(), axis_area);
    let selected_bars = slots.selected_bars(canvas, scene);
    for (position, (roll_index, strip)) in list.rolls.clone().zip(&strips.strips).enumerate() {
        let area = list.strip_area(position, area);
        let roll_style = canvas.theme.series(roll_index);
        let styles = [roll_style, canvas.selection_style(scene)];
        for (bar, share) in strip.shares.iter().enumerate() {
            if let Some(share) = share {
                let rows_high = share * (f64::from(area.height) - HEADROOM);
                slots.draw_bar(
                    canvas,
                    area,
                    bar,
                    rows_high,
                    styles[usize::from(selected_bars[bar])],
                );
            }
        }
        draw_cuts(canvas, &slots, strip, area, roll_style);
    }
    Some(strips)
}

/// With the area of their bars, which leaves room at the ends for the figures of those cut off.
///
/// The room decides the bins, which decide the figures. So it grows until they fit.
fn fit_strips(
    canvas: &Canvas<'_>,
    scene: &Scene,
    list: &List,
    area: Rect,
) -> Option<(Strips, Rect)> {
    let main = &canvas.app.main;
    let answers = &scene.answers[list.rolls.clone()];
    let mut extent = Extent::of(answers);
    if scene.overview.extent.sums_in_bulk() <= MAX_AXIS_STRETCH * extent.sums_in_bulk() {
        extent = scene.overview.extent;
    }
    let selected = main.selection.outcome(scene);
    let including = OutcomeRows::of(answers)
        .contains(selected)
        .then_some(selected);
    let mut scale = match (main.is_logarithmic, main.is_zoomed) {
        (true, _) => StripScale::Logarithmic,
        (false, true) => StripScale::Zoomed,
        (false, false) => StripScale::Linear,
    };
    let mut margins = [0, 0];
    loop {
        let plot_area = Rect {
            x: area.x + margins[0],
            width: area.width - margins[0] - margins[1],
            ..area
        };
        if plot_area.is_empty() {
            return None;
        }
        let bins = Bins::fit(extent, plot_area.width.into(), main.is_zoomed, including);
        let strips = Strips::fit(answers, bins, main.view, scale);
        let needed =
            [0, 1].map(|end| margins[end].max(text::max_width(strips.cut_figures(end)) as u16));
        if needed == margins {
            return Some((strips, plot_area));
        }
        margins = needed;
        if margins[0] + margins[1] > area.width / 2 {
            scale = StripScale::Linear;
            margins = [0, 0];
        }
    }
}

/// Each has a tip, and its figure on the outer side.
fn draw_cuts(canvas: &mut Canvas<'_>, slots: &Slots, strip: &Strip, area: Rect, style: Style) {
    for (end, cut) in strip.cuts.iter().enumerate() {
        let Some(cut) = cut else { continue };
        let columns = slots.bar_columns(cut.bar);
        let tips = CUT_TIP.repeat(columns.len());
        canvas
            .buffer
            .set_string(columns.start, area.y, tips, Style::new());
        let start = match end {
            0 => columns.start - cut.figure.width() as u16,
            _ => columns.end,
        };
        canvas
            .buffer
            .set_string(start, area.bottom() - 1, &cut.figure, style);
    }
}
