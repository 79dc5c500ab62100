//! The panel in which one die is shaped by hand: a bar for each face, as high as its weight.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{Panel, PanelState};
use crate::count::Big;
use crate::distribution::bounds::Bounds;
use crate::distribution::{Chance, FaceList};
use crate::report::numbers;
use crate::report::study::PanelPicture;
use crate::tui::Direction;
use crate::tui::KeyCode::{Char, Left, Right};
use crate::tui::app::{App, ChosenFace, ClickTarget, Document, MainState, Update};
use crate::tui::jobs::NumberScene;
use crate::tui::keymap::Bindings;
use crate::tui::keymap::actions::MainAction;
use crate::tui::view::axes::{AXIS_HEIGHT, axis_area};
use crate::tui::view::canvas::{Canvas, inside_margin, row_at, with_columns, with_rows};
use crate::tui::view::text;

pub(in crate::tui) const PANEL: Panel = Panel {
    key: "d",
    help: "load the die: weigh its faces",
    hint: ("weigh", 10),
    hint_while_open: None,
    add_keys,
    check: |document| document.die_to_shape().map(drop),
    analyse: None,
    has_whole_width: false,
    new_state: || Box::new(DiePanel),
};

const MAX_SLOT_WIDTH: u16 = 8;
/// The plot has room for at least this weight, so that the first presses make a bar grow.
const MIN_TOP_WEIGHT: u64 = 6;

fn add_keys(keys: &mut Bindings<MainAction>) {
    let weigh = |direction| MainAction::InPanel(step_weight, direction);
    keys.add("←→")
        .pair(Left, Right, |direction| {
            MainAction::InPanel(choose_face, direction)
        })
        .hint("face", 1);
    keys.add("+ -")
        .pair(Char('-'), Char('+'), weigh)
        .key(Char('='), weigh(Direction::Next))
        .hint_if(|app| app.document.draft().is_none(), "weight", 1);
}

fn choose_face(main: &mut MainState, document: &mut Document, direction: Direction) -> Update {
    if let Ok(die) = document.die_to_shape() {
        main.chosen_face.advance(&die.faces, direction);
    }
    Update::default()
}

fn step_weight(main: &mut MainState, document: &mut Document, direction: Direction) -> Update {
    let step = |weight: u64| weight.checked_add_signed(direction.sign() as i64);
    (document.weigh_face(main.chosen_face, step)).unwrap_or_else(Update::error)
}

/// Chooses `face`, and gives it any `weight` that the click was at.
pub(in crate::tui) fn click_face(
    main: &mut MainState,
    document: &mut Document,
    face: i64,
    weight: Option<u64>,
) -> Update {
    main.chosen_face = ChosenFace(Some(face));
    let set = |before| weight.or(Some(before));
    (document.weigh_face(main.chosen_face, set)).unwrap_or_else(Update::error)
}

struct DiePanel;

impl PanelState for DiePanel {
    fn draw(&self, canvas: &mut Canvas<'_>, _: &NumberScene, area: Rect) {
        let inner = canvas.draw_border(area, text::title("One die: the weight of each face"));
        let faces = match canvas.app.document.die_to_shape() {
            Ok(die) => die.faces,
            Err(reason) => return canvas.draw_notice(inner, reason),
        };
        let chosen = canvas.app.main.chosen_face.among(&faces);
        let (weight, total) = (faces.weight_of(chosen), faces.total());
        let percent = numbers::percent(&Chance::exactly(weight.into(), Big::from(total)));
        canvas.draw_footnote(
            area,
            &format!("face {chosen}: {weight} in {total}, {percent}"),
        );

        let plot_area = Rect {
            height: inner.height.saturating_sub(AXIS_HEIGHT),
            ..inside_margin(inner)
        };
        if plot_area.height > 1 && plot_area.width > 0 {
            draw_bars(
                canvas,
                &faces,
                chosen,
                plot_area,
                axis_area(plot_area, inner),
            );
        }
    }

    fn picture(&self, app: &App, _: &NumberScene) -> Option<PanelPicture> {
        Some(PanelPicture::Die(app.document.die_to_shape().ok()?.faces))
    }
}

/// The faces around `chosen` that fit in `columns`, with their weights.
fn faces_in_view(faces: &FaceList, chosen: i64, columns: usize) -> Vec<(i64, u64)> {
    let from_chosen = || faces.within(Bounds::at_least(chosen));
    let room_below = columns - from_chosen().take(columns.div_ceil(2)).count();
    let below = faces.within(Bounds::at_most(chosen - 1)).rev();
    let mut in_view = Vec::from_iter(below.take(room_below));
    in_view.reverse();
    in_view.extend(from_chosen().take(columns - in_view.len()));
    in_view
}

/// Draws a bar for each face, with its weight above it. A click in a face's column raises or lowers
/// its bar to that row, and a click on the axis only chooses the face.
fn draw_bars(canvas: &mut Canvas<'_>, faces: &FaceList, chosen: i64, area: Rect, axis_area: Rect) {
    let in_view = faces_in_view(faces, chosen, area.width.into());
    let slot_width = (area.width / in_view.len() as u16).min(MAX_SLOT_WIDTH);
    let start = area.x + (area.width - slot_width * in_view.len() as u16) / 2;
    let slot = |index: usize| with_columns(area, start + slot_width * index as u16, slot_width);
    let gap = slot_width.div_ceil(4).min(slot_width - 1);
    let bar_area = |index| with_columns(area, slot(index).x + gap / 2, slot_width - gap);
    let middle = |index| bar_area(index).x + (slot_width - gap - 1) / 2;
    let ticks = in_view.iter().enumerate();
    let ticks = ticks.map(|(index, (face, _))| (middle(index), face.to_string()));
    canvas.draw_horizontal_axis(area, axis_area, ticks);

    // The top row is for the figure above the highest bar.
    let rows = area.height - 1;
    let weights = in_view.iter().map(|&(_, weight)| weight);
    let rows_per_weight = f64::from(rows) / weights.fold(MIN_TOP_WEIGHT, u64::max) as f64;
    let rows_per_weight = rows_per_weight.floor().max(rows_per_weight.min(1.0));
    for (index, &(face, weight)) in in_view.iter().enumerate() {
        let style = canvas.theme.bar(face == chosen);
        let rows_high = weight as f64 * rows_per_weight;
        if weight > 0 {
            canvas.draw_vertical_bar(bar_area(index), rows_high, style);
        }
        let figure = weight.to_string();
        let figure_row = row_at(
            bar_area(index),
            (rows - (rows_high.ceil() as u16).min(rows)).into(),
        );
        if figure.len() <= figure_row.width.into() && gap > 0 {
            let style = text::style_if(face == chosen, Style::new().bold());
            let x = middle(index) - (figure.len() as u16 - 1) / 2;
            canvas.buffer.set_string(x, figure_row.y, figure, style);
        }
        if face == chosen {
            canvas
                .buffer
                .set_string(middle(index), axis_area.y, "▲", style);
        }
        for (rows_below, row) in slot(index).rows().rev().take(rows.into()).enumerate() {
            let weight = Some(((rows_below as f64 + 0.5) / rows_per_weight).ceil() as u64);
            (canvas.geometry).add_click_target(row, ClickTarget::Face { face, weight });
        }
        let below = with_rows(slot(index), axis_area.y, axis_area.height);
        (canvas.geometry).add_click_target(below, ClickTarget::Face { face, weight: None });
    }
}
