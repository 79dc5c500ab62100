//! Draws the state. This file divides the screen into areas, and each area has a file of its own.

mod axes;
mod canvas;
mod chart;
mod conditions;
mod derivation;
mod details;
mod footer;
mod fraction;
mod header;
mod heat_map;
mod help;
mod knobs;
mod large_digits;
mod line_editor;
mod names;
mod no_rolls;
mod pane;
mod panels;
mod roll_list;
mod status;
mod strips;
mod summary;
mod sweep;
mod table;
mod text;
mod throw_list;
mod trace;
mod true_or_false;

use canvas::{Canvas, inside_margin};
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::app::{App, Geometry, Overlay};
use crate::report::glyphs;

const MIN_WIDTH: u16 = 24;
const MIN_HEIGHT: u16 = 8;
/// The header, the details and the status each keep a row, however low the screen is.
const MIN_TEXT_ROWS: usize = 3;

/// Draws a frame, and returns where it put things.
pub(super) fn draw(app: &App, frame: &mut Frame<'_>) -> Geometry {
    let area = frame.area();
    let mut canvas = Canvas::new(app, frame.buffer_mut());
    if area.width < MIN_WIDTH || area.height < MIN_HEIGHT {
        let notice = format!("Too small: oddsmith needs {MIN_WIDTH}×{MIN_HEIGHT}. Ctrl-C quits.");
        canvas.draw_lines(area, text::wrap(&notice, area.width, Style::new()));
    } else {
        draw_screen(&mut canvas, area);
    }
    let Canvas {
        geometry, cursor, ..
    } = canvas;
    if app.options.is_ascii {
        convert_to_ascii(frame.buffer_mut());
    }
    if let Some(cursor) = cursor {
        frame.set_cursor_position(cursor);
    }
    geometry
}

fn draw_screen(canvas: &mut Canvas<'_>, area: Rect) {
    let layout = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]);
    let [content_area, footer_area] = layout.areas(area);
    if let Some(Overlay::Help(help)) = &canvas.app.overlay {
        help::draw(canvas, help, content_area);
    } else if let Some(Overlay::Fraction(page)) = &canvas.app.overlay {
        fraction::draw(canvas, page, content_area);
    } else if let Some(open_pane) = canvas.app.pane_if_open() {
        pane::draw(canvas, open_pane, content_area);
    } else if canvas.app.has_no_rolls() {
        no_rolls::draw(canvas, content_area);
    } else {
        draw_rolls(canvas, content_area);
    }
    // Last, since its hints depend on what fitted above.
    footer::draw(canvas, inside_margin(footer_area));
}

/// From the top: the header, the panels or the sweep, the details, and the status.
fn draw_rolls(canvas: &mut Canvas<'_>, area: Rect) {
    let text_width = inside_margin(area).width;
    let mut header = header::lines(canvas, text_width, area.height);
    let mut details = details::lines(canvas, text_width);
    let status = status::lines(canvas, text_width);

    // On a low screen the details and then the header are cut, to leave room for the panels.
    let text_rows = usize::from(area.height.saturating_sub(panels::MIN_HEIGHT)).max(MIN_TEXT_ROWS);
    details.truncate(text_rows.saturating_sub(header.len() + status.len()).max(1));
    header.truncate(
        text_rows
            .saturating_sub(details.len() + status.len())
            .max(1),
    );

    let height_of = |lines: &[Line<'_>]| Constraint::Length(lines.len() as u16);
    let layout = Layout::vertical([
        height_of(&header),
        Constraint::Fill(1),
        height_of(&details),
        height_of(&status),
    ]);
    let [header_area, body_area, details_area, status_area] = layout.areas(area);
    canvas.draw_lines(inside_margin(header_area), header);
    canvas.draw_lines(inside_margin(details_area), details);
    canvas.draw_lines(inside_margin(status_area), status);
    draw_body(canvas, body_area);
    if canvas.app.progress().is_some() {
        let outdated_area = body_area.union(details_area);
        canvas
            .buffer
            .set_style(outdated_area, canvas.theme.outdated());
    }
    line_editor::draw(
        canvas,
        inside_margin(header_area),
        inside_margin(details_area),
    );
}

fn draw_body(canvas: &mut Canvas<'_>, area: Rect) {
    let app = canvas.app;
    if let Some(sweep) = app.sweep() {
        sweep::draw(canvas, sweep, area);
    } else if let Some(scene) = &app.scene {
        panels::draw(canvas, scene, area);
    } else {
        canvas.draw_border(area, "");
    }
}

fn convert_to_ascii(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        if !cell.symbol().is_ascii() {
            let symbol: String = cell.symbol().chars().map(glyphs::to_ascii).collect();
            cell.set_symbol(&symbol);
        }
    }
}
