//! Draws the state. This file divides the screen into areas, and each area has a file of its own.

pub(super) mod axes;
mod body;
pub(super) mod canvas;
mod chart;
mod details;
mod footer;
mod fraction;
mod header;
mod heat_map;
mod help;
mod knobs;
mod large_digits;
mod lesson;
mod line_editor;
mod names;
mod no_rolls;
mod pane;
mod roll_list;
pub(super) mod running_mean;
mod search;
mod status;
mod strips;
mod summary;
mod sweep;
pub(super) mod table;
pub(super) mod text;
mod trace;
mod true_or_false;
mod want;

use canvas::{Canvas, inside_margin};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::app::{App, ClickTarget, Geometry, Overlay};
use crate::report::glyphs;

const MIN_WIDTH: u16 = 24;
const MIN_HEIGHT: u16 = 8;
/// The header, the details and the status each keep a row, however low the screen is.
const MIN_TEXT_ROWS: usize = 3;

/// Draws all but the footer. Returns where it put things, and the cursor.
pub(super) fn draw_content(app: &App, buffer: &mut Buffer) -> (Geometry, Option<Position>) {
    let area = buffer.area;
    let mut canvas = Canvas::new(app, buffer);
    if let Some([content_area, _]) = content_and_footer_areas(app, area) {
        draw_mode(&mut canvas, content_area);
    } else {
        let notice = format!("Too small: oddsmith needs {MIN_WIDTH}×{MIN_HEIGHT}. Ctrl-C quits.");
        canvas.draw_lines(area, text::wrap(&notice, area.width, Style::new()));
    }
    (canvas.geometry, canvas.cursor)
}

/// Draws the footer, whose hints depend on the geometry of the content.
pub(super) fn draw_footer(app: &App, buffer: &mut Buffer) {
    if let Some([_, area]) = content_and_footer_areas(app, buffer.area) {
        footer::draw(&mut Canvas::new(app, buffer), inside_margin(area));
    }
}

/// Splits the screen. `None` if it is too small. A page has buttons in place of the footer.
fn content_and_footer_areas(app: &App, area: Rect) -> Option<[Rect; 2]> {
    let footer_height = u16::from(!app.is_page());
    let layout = Layout::vertical([Constraint::Fill(1), Constraint::Length(footer_height)]);
    (area.width >= MIN_WIDTH && area.height >= MIN_HEIGHT).then(|| layout.areas(area))
}

/// Draws the help, a fraction, the pane or the error of a sheet without rolls, or else the rolls.
fn draw_mode(canvas: &mut Canvas<'_>, area: Rect) {
    match (&canvas.app.overlay, canvas.app.pane_if_open()) {
        (Some(Overlay::Help(help)), _) if !body::has_first_keys(canvas.app) => {
            help::draw(canvas, help, area)
        }
        (Some(Overlay::Fraction(page)), _) => fraction::draw(canvas, page, area),
        (_, Some(open_pane)) => pane::draw(canvas, open_pane, area),
        _ if canvas.app.has_no_rolls() => no_rolls::draw(canvas, area),
        (Some(Overlay::Editor(editor)), _) if editor.is_refused() => draw_refusal(canvas, area),
        _ => draw_rolls(canvas, area),
    }
}

/// Draws a refused roll with the reason below it. The last chart is left out, since it would be
/// taken for the answer.
fn draw_refusal(canvas: &mut Canvas<'_>, area: Rect) {
    let area = lesson::draw(canvas, area);
    let status = status::lines(canvas, inside_margin(area).width);
    let layout = Layout::vertical([
        Constraint::Length(2),
        Constraint::Length(status.len() as u16),
    ]);
    let [editor_area, status_area] = layout.areas(area);
    canvas.draw_lines(inside_margin(status_area), status);
    add_offer_targets(canvas, status_area);
    line_editor::draw(canvas, inside_margin(editor_area), Rect::ZERO);
}

/// Lets a click take any of the editor's offers, which are the last lines of the status.
fn add_offer_targets(canvas: &mut Canvas<'_>, status_area: Rect) {
    if let Some(Overlay::Editor(editor)) = &canvas.app.overlay {
        for (index, row) in (0..editor.offers.len()).rev().zip(status_area.rows().rev()) {
            (canvas.geometry).add_click_target(row, ClickTarget::Offer(index));
        }
    }
}

/// Draws, from the top: any lesson, the header, the body, the details, and the status.
fn draw_rolls(canvas: &mut Canvas<'_>, area: Rect) {
    let area = lesson::draw(canvas, area);
    let text_width = inside_margin(area).width;
    let mut header = header::lines(canvas, text_width, area.height);
    let mut details = details::lines(canvas, text_width);
    let status = status::lines(canvas, text_width);

    // On a low screen the details and then the header are cut, to leave room for the panels.
    let text_rows =
        usize::from(area.height.saturating_sub(body::MIN_PANEL_HEIGHT)).max(MIN_TEXT_ROWS);
    details.truncate(text_rows.saturating_sub(header.len() + status.len()).max(1));
    let header_rows = text_rows.saturating_sub(details.len() + status.len());
    header.truncate(header_rows.max(1));

    let height_of = |lines: &[Line<'_>]| Constraint::Length(lines.len() as u16);
    let layout = Layout::vertical([
        height_of(&header),
        Constraint::Fill(1),
        height_of(&details),
        height_of(&status),
    ]);
    let [header_area, body_area, details_area, status_area] = layout.areas(area);
    let outdated_area = body_area.union(details_area);
    let [header_area, details_area] = [header_area, details_area].map(inside_margin);
    canvas.draw_lines(header_area, header);
    canvas.draw_lines(details_area, details);
    canvas.draw_lines(inside_margin(status_area), status);
    body::draw(canvas, body_area);
    if canvas.app.is_page() {
        (canvas.geometry).add_click_target(header_area, ClickTarget::Text);
    }
    add_offer_targets(canvas, status_area);
    if canvas.app.progress().is_some() {
        canvas
            .buffer
            .set_style(outdated_area, canvas.theme.outdated());
    }
    line_editor::draw(canvas, header_area, details_area);
}

pub(super) fn convert_to_ascii(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        if !cell.symbol().is_ascii() {
            let symbol: String = cell.symbol().chars().map(glyphs::to_ascii).collect();
            cell.set_symbol(&symbol);
        }
    }
}
