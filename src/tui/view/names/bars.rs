//! The view of one roll that gives names: a row for each name, with its chance and a bar.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Span;

use super::{BarRows, visible_names};
use crate::count;
use crate::distribution::bounds::Bounds;
use crate::report::chart::ChanceAxis;
use crate::report::sweep::describe_stacks;
use crate::report::want::WANT_MARK;
use crate::report::{glyphs, numbers};
use crate::tui::app::ClickTarget;
use crate::tui::jobs::NameScene;
use crate::tui::view::axes::{AXIS_HEIGHT, axis_area};
use crate::tui::view::canvas::middle_row;
use crate::tui::view::chart::TALLY_MARK;
use crate::tui::view::{Canvas, text};

/// The pointer, and a space on each side of the name.
const NAME_DECORATION_WIDTH: u16 = 3;
/// A width with room for most chances, so that the bars keep their scale while a knob turns.
const MIN_PERCENT_WIDTH: usize = 6;
/// A panel with fewer rows than this has no axis, since the names need them.
const MIN_HEIGHT_FOR_AXIS: u16 = 7;

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &NameScene, panel_area: Rect) {
    let app = canvas.app;
    let live = scene.live();
    let mut title = text::title(describe_stacks(live.field.as_deref()));
    if app.main.is_logarithmic {
        title.push_span(Span::styled(" · log", canvas.theme.muted()));
    }
    let inner = canvas.draw_border(panel_area, title);
    let mut list_area = inner;
    if inner.height >= MIN_HEIGHT_FOR_AXIS {
        list_area.height -= AXIS_HEIGHT;
    }
    if list_area.is_empty() {
        return;
    }

    let selected = app.main.name_selection.index(scene);
    let range = app.main.name_selection.indices(scene);
    let visible = visible_names(scene, selected, list_area.height.into());
    canvas.geometry.visible_rows = visible.len();
    let name_width = usize::from(inner.width) * 2 / 5;
    let names = scene.labels.fit(visible.clone(), name_width);
    let percent_of = |index: usize| numbers::percent(&live.chance(&live.names[index]));
    let percents = Vec::from_iter(visible.clone().map(percent_of));
    let percent_width = text::max_width(&percents).max(MIN_PERCENT_WIDTH);
    let columns = Layout::horizontal([
        Constraint::Length(text::max_width(&names) as u16 + NAME_DECORATION_WIDTH),
        Constraint::Length(percent_width as u16 + 1),
        Constraint::Fill(1),
        Constraint::Length(2),
    ]);
    let [_, _, plot_area, _] = columns.areas(list_area);
    let closeness = canvas.closeness_of_peer(scene.peers.live_index);
    let wanted_height = |index: usize| {
        let chance = closeness?.wanted_chance(Bounds::point(index as i64), &live.distribution)?;
        Some(chance.log10())
    };
    let heights = live
        .heights
        .iter()
        .copied()
        .chain(visible.clone().filter_map(wanted_height));
    let scale = ChanceAxis::fit(heights, plot_area.width.into(), app.main.is_logarithmic);

    let rows = BarRows::fit(visible.len(), list_area);
    for (position, index) in visible.clone().enumerate() {
        let row_area = rows.bar_area(position);
        let [name_area, percent_area, bar_area, _] = columns.areas(row_area);
        let height = live.heights[index];
        let pointer = if index == selected { "▶ " } else { "  " };
        let style = if range.contains(&index) {
            canvas.theme.highlight().bold()
        } else {
            canvas.theme.muted_unless(height.is_finite(), Style::new())
        };
        let name = format!("{pointer}{}", names[position]);
        canvas.draw_text(middle_row(name_area), name, style);
        let percent = glyphs::right_aligned(&percents[position], percent_width);
        canvas.draw_text(middle_row(percent_area), percent, style);
        if height.is_finite() {
            let bar = glyphs::bar(scale.height_in_rows(height).min(bar_area.width.into()));
            canvas.draw_in_each_row(bar_area, &bar, canvas.theme.bar(range.contains(&index)));
        }
        if let Some(wanted) = wanted_height(index) {
            // The mark stands in the last column of a bar that reaches it.
            let columns = scale.height_in_rows(wanted).ceil() - 1.0;
            canvas.draw_mark_on_bar(middle_row(bar_area), columns, WANT_MARK);
        }
        if let Some(tally) = app.tally() {
            let frequency = live.chance_in(&tally.frequencies, &live.names[index]);
            let columns =
                scale.height_in_rows(count::log10_ratio(&frequency.ways, &frequency.total));
            canvas.draw_mark_on_bar(middle_row(bar_area), columns, TALLY_MARK);
        }
        canvas
            .geometry
            .add_click_target(row_area, ClickTarget::Name(index));
    }

    draw_axis(canvas, &scale, plot_area, axis_area(plot_area, inner));
    let mut notes = Vec::from_iter(text::describe_page(&visible, live.names.len()));
    notes.extend(app.tally().map(|_| format!("{TALLY_MARK} rolled")));
    canvas.draw_footnote(panel_area, &notes.join(" · "));
}

/// Draws the axis of chances. A tick stands in the last column of a bar that reaches it.
fn draw_axis(canvas: &mut Canvas<'_>, scale: &ChanceAxis, plot_area: Rect, axis_area: Rect) {
    let mut ticks = scale.ticks.clone();
    ticks.sort();
    let tick =
        |(columns, label): (usize, String)| (plot_area.x + columns.saturating_sub(1) as u16, label);
    canvas.draw_horizontal_axis(plot_area, axis_area, ticks.into_iter().map(tick));
}
