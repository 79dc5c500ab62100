//! A sweep of two knobs: a heat map of one roll's figures, or a map of the roll that leads.

use super::canvas::{
    AXIS_HEIGHT, FADED, INK, MARGIN, MUTED, SvgCanvas, TO_BASELINE, WIDTH, colour,
};
use super::heading::{Heading, LINE_HEIGHT};
use super::heat_map::{fill, ink_on};
use super::text::PLAIN;
use crate::report::chart::COLOUR_COUNT;
use crate::report::sweep::{GridRow, KnobMaps, MapCells, MapContent};
use crate::report::{Caption, numbers};

const MAX_HEIGHT: f64 = 520.0;
const MAX_ROW_HEIGHT: f64 = 34.0;
const TEXT_HEIGHT: f64 = 16.0;
const GAP: f64 = 8.0;
/// The least room between the texts of neighbouring cells.
const MIN_TEXT_GAP: f64 = 2.0;
const SWATCH_SIZE: f64 = 12.0;

pub(super) fn draw(grid: KnobMaps<'_>, map: MapContent, caption: &Caption) -> SvgCanvas {
    let cells = MapCells::new(map, grid.sweep.rows.iter(), &grid.sweep.names);
    let heading = Heading::of_measure(
        caption,
        &grid.title(map),
        None,
        Vec::from_iter(describe_scale(grid, map, &cells)),
    );
    let first_settings = Vec::from_iter(grid.rows().map(|row| row[0].setting.to_string()));
    let (left, top) = (
        MARGIN + 3.0 * GAP + PLAIN.max_width(&first_settings),
        heading.bottom(),
    );
    let width = (WIDTH - MARGIN - left) / grid.second.values.len() as f64;
    let height = (MAX_HEIGHT / first_settings.len() as f64).min(MAX_ROW_HEIGHT);
    let bottom = top + height * first_settings.len() as f64;
    let legend_height = LINE_HEIGHT * cells.leaders.len() as f64;
    let mut canvas = SvgCanvas::new(bottom + AXIS_HEIGHT + legend_height + GAP, &heading);

    let fits = |texts: &Vec<String>| {
        height >= TEXT_HEIGHT && PLAIN.max_width(texts) + MIN_TEXT_GAP < width
    };
    let texts_if =
        |is_long| Vec::from_iter(grid.sweep.rows.iter().map(|it| cells.text(it, is_long)));
    let texts = [true, false].into_iter().map(texts_if).find(fits);
    let seam = if texts.is_some() { 1.0 } else { 0.0 };
    for (index, cell) in grid.sweep.rows.iter().enumerate() {
        let (row, column) = (
            index / grid.second.values.len(),
            index % grid.second.values.len(),
        );
        let (x, y) = (left + width * column as f64, top + height * row as f64);
        let (background, ink) = colours(&cells, cell);
        canvas.rectangle((x, y), width - seam, height - seam, &background);
        if let Some(texts) = &texts {
            canvas.centred_text(
                (x + width / 2.0, y + height / 2.0 + TO_BASELINE),
                &texts[index],
                ink,
            );
        }
    }

    let tick =
        |(column, value): (usize, &i64)| (left + width * (column as f64 + 0.5), value.to_string());
    let ticks = grid.second.values.iter().enumerate().map(tick);
    canvas.horizontal_axis([left, WIDTH - MARGIN], bottom, ticks, &grid.second.name);
    let rows_per_label = (TEXT_HEIGHT / height).ceil() as usize;
    for (row, label) in first_settings.iter().enumerate().step_by(rows_per_label) {
        let baseline = top + height * (row as f64 + 0.5) + TO_BASELINE;
        canvas.right_aligned_text((left - GAP, baseline), label, MUTED);
    }
    canvas.vertical_title(top.midpoint(bottom), &grid.sweep.knob);
    draw_legend(&mut canvas, grid, &cells, (left, bottom + AXIS_HEIGHT));
    canvas
}

/// The last of the colours is grey, which stands for a tie here.
fn leader_colour(series: usize) -> &'static str {
    colour(series % (COLOUR_COUNT - 1))
}

/// The colours of a cell and of its text.
fn colours(cells: &MapCells, cell: &GridRow) -> (String, &'static str) {
    let of_leader = cells
        .series_of(cell)
        .map(|series| (leader_colour(series).to_owned(), "white"));
    let of_figure = cells.heat(cell).map(|heat| (fill(heat), ink_on(heat)));
    of_leader.or(of_figure).unwrap_or((FADED.to_owned(), INK))
}

fn describe_scale(grid: KnobMaps<'_>, map: MapContent, cells: &MapCells) -> Option<String> {
    if map == MapContent::Leaders {
        return Some("grey is a tie".to_owned());
    }
    let unit = if grid.sweep.has_chances { "%" } else { "" };
    let [least, greatest] = cells.range?.map(|end| numbers::float_text(end, 1));
    Some(format!(
        "from {least}{unit}, the palest, to {greatest}{unit}"
    ))
}

fn draw_legend(
    canvas: &mut SvgCanvas,
    grid: KnobMaps<'_>,
    cells: &MapCells,
    (left, top): (f64, f64),
) {
    let names = PLAIN.fit_names(&grid.sweep.names, WIDTH / 2.0);
    for (series, &column) in cells.leaders.iter().enumerate() {
        let y = top + LINE_HEIGHT * series as f64;
        canvas.rectangle((left, y), SWATCH_SIZE, SWATCH_SIZE, leader_colour(series));
        let label = format!("{}. {}", series + 1, names[column]);
        canvas.text(
            (left + SWATCH_SIZE + GAP, y + SWATCH_SIZE - 1.0),
            &label,
            INK,
        );
    }
}
