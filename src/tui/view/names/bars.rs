//! The view of one roll that gives names: a row for each name, with its chance and a bar.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{BarRows, visible_names};
use crate::count;
use crate::report::chart::ChanceAxis;
use crate::report::sweep::describe_stacks;
use crate::report::{glyphs, numbers};
use crate::tui::app::ClickTarget;
use crate::tui::jobs::NameScene;
use crate::tui::view::axes::{AXIS_HEIGHT, axis_area};
use crate::tui::view::canvas::middle_row;
use crate::tui::view::chart::SAMPLE_MARK;
use crate::tui::view::{Canvas, text};

/// The pointer, and a space on each side of the name.
const NAME_DECORATION_WIDTH: u16 = 3;
/// Room for most chances, so that the bars keep their scale while a knob turns.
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
    let axis_height = if inner.height >= MIN_HEIGHT_FOR_AXIS {
        AXIS_HEIGHT
    } else {
        0
    };
    let list_area = Rect {
        height: inner.height - axis_height,
        ..inner
    };
    if list_area.is_empty() {
        return;
    }

    let selected = app.main.name_selection.index(scene);
    let visible = visible_names(scene, selected, list_area.height.into());
    canvas.geometry.visible_rows = visible.len();
    let names = scene
        .labels
        .fit(visible.clone(), usize::from(inner.width) * 2 / 5);
    let percents = Vec::from_iter(
        visible
            .clone()
            .map(|index| numbers::percent(&live.chance(&live.names[index]))),
    );
    let percent_width = text::max_width(&percents).max(MIN_PERCENT_WIDTH);
    let columns = Layout::horizontal([
        Constraint::Length(text::max_width(&names) as u16 + NAME_DECORATION_WIDTH),
        Constraint::Length(percent_width as u16 + 1),
        Constraint::Fill(1),
        Constraint::Length(2),
    ]);
    let [_, _, plot_area, _] = columns.areas(list_area);
    let scale = ChanceAxis::fit(
        live.heights.iter().copied(),
        plot_area.width.into(),
        app.main.is_logarithmic,
    );

    let rows = BarRows::fit(visible.len(), list_area);
    for (position, index) in visible.clone().enumerate() {
        let row_area = rows.bar_area(position);
        let [name_area, percent_area, bar_area, _] = columns.areas(row_area);
        let (pointer, text_style, bar_style) = if index == selected {
            (
                "▶ ",
                canvas.theme.highlight().bold(),
                canvas.theme.highlight(),
            )
        } else if live.heights[index].is_finite() {
            ("  ", Style::new(), canvas.theme.series(0))
        } else {
            ("  ", canvas.theme.muted(), Style::new())
        };
        canvas.draw_line(
            middle_row(name_area),
            Line::styled(format!("{pointer}{}", names[position]), text_style),
        );
        let percent = glyphs::right_aligned(&percents[position], percent_width);
        canvas.draw_line(middle_row(percent_area), Line::styled(percent, text_style));
        if live.heights[index].is_finite() {
            let columns = scale
                .height_in_rows(live.heights[index])
                .min(bar_area.width.into());
            let bar = Line::styled(glyphs::bar(columns), bar_style);
            canvas.draw_lines(bar_area, std::iter::repeat(bar));
        }
        if let Some(samples) = app.samples() {
            let frequency = live.chance_in(&samples.frequencies, &live.names[index]);
            let columns =
                scale.height_in_rows(count::log10_ratio(&frequency.ways, &frequency.total));
            draw_sample_mark(canvas, middle_row(bar_area), columns);
        }
        canvas
            .geometry
            .add_click_target(row_area, ClickTarget::Name(index));
    }

    draw_axis(canvas, &scale, plot_area, axis_area(plot_area, inner));
    let mut notes = Vec::from_iter(text::describe_page(&visible, live.names.len()));
    notes.extend(app.samples().map(|_| format!("{SAMPLE_MARK} rolled")));
    canvas.draw_footnote(panel_area, &notes.join(" · "));
}

/// Marks a sampled frequency, `columns` from the left of `area`. Inside a bar the mark is reversed,
/// so that the cell keeps the bar's colour.
fn draw_sample_mark(canvas: &mut Canvas<'_>, area: Rect, columns: f64) {
    if area.is_empty() {
        return;
    }
    let cell = &mut canvas.buffer[(area.x + (columns as u16).min(area.width - 1), area.y)];
    if cell.symbol() == "█" {
        cell.set_style(Style::new().reversed());
    }
    cell.set_symbol(SAMPLE_MARK);
}

/// Draws the axis of chances. A tick stands in the last column of a bar that reaches it.
fn draw_axis(canvas: &mut Canvas<'_>, scale: &ChanceAxis, plot_area: Rect, axis_area: Rect) {
    let mut ticks = scale.ticks.clone();
    ticks.sort();
    let tick =
        |(columns, label): (usize, String)| (plot_area.x + columns.saturating_sub(1) as u16, label);
    canvas.draw_horizontal_axis(plot_area, axis_area, ticks.into_iter().map(tick));
}
