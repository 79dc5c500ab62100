//! The view of several rolls that give names: a stacked bar each, and the selected name's chance.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;

use super::StackStyle;
use crate::report::sweep::describe_stacks;
use crate::report::{glyphs, numbers};
use crate::tui::jobs::NameScene;
use crate::tui::view::canvas::inside_margin;
use crate::tui::view::roll_list::RollList;
use crate::tui::view::{Canvas, text};

/// A bar, and a gap above it.
const MAX_ROWS_PER_ROLL: usize = 2;
/// The border, and one row of the legend.
const DECORATION_HEIGHT: usize = 3;
/// The width of the selected name's chance, with a gap before it.
const FIGURE_WIDTH: u16 = 8;

/// The least height of a panel that shows every roll, with a gap below the legend.
pub(super) fn min_height(scene: &NameScene) -> usize {
    DECORATION_HEIGHT + 1 + scene.peers.len()
}

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &NameScene, panel_area: Rect) {
    let title = text::title(describe_stacks(scene.live().field.as_deref()));
    let inner = canvas.draw_border(panel_area, title);
    let selection = &canvas.app.main.name_selection;
    let (selected, names) = (selection.index(scene), selection.names(scene));
    let style = StackStyle::new(canvas, &scene.list, Some(selected)).with_selected(names);

    let mut legend = style.legend_lines(inside_margin(inner).width);
    legend.truncate(usize::from(inner.height) / 2);
    // Where each roll has a gap above it, the first gap already parts the bars from the legend.
    let rows_left = usize::from(inner.height) - legend.len();
    let has_gap =
        (scene.peers.len() + 1..MAX_ROWS_PER_ROLL * scene.peers.len()).contains(&rows_left);
    let legend_height = legend.len() as u16 + u16::from(has_gap);
    let [legend_area, list_area] =
        Layout::vertical([Constraint::Length(legend_height), Constraint::Fill(1)]).areas(inner);
    canvas.draw_lines(inside_margin(legend_area), legend);
    if list_area.is_empty() {
        return;
    }

    let list = RollList::fit(canvas, &scene.peers, list_area, MAX_ROWS_PER_ROLL);
    let rest_area = list.draw_names(canvas, &scene.peers, |_, _| Style::new());
    let columns = Layout::horizontal([Constraint::Fill(1), Constraint::Length(FIGURE_WIDTH)]);
    let [bars_area, figures_area] = columns.areas(rest_area);
    for (position, index) in list.rolls.clone().enumerate() {
        let answer = &scene.answers[index];
        style.draw_bar(canvas, answer, list.text_area(position, bars_area));
        if let Some(closeness) = canvas.closeness_of_peer(index) {
            style.draw_wanted_edges(
                canvas,
                answer,
                closeness,
                list.strip_area(position, bars_area),
            );
        }
        let percent = numbers::short_percent(&answer.chance_of_any(&answer.distribution, names));
        let figure = glyphs::right_aligned(&percent, usize::from(FIGURE_WIDTH) - 1);
        let style = text::style_if(index == scene.peers.live_index, Style::new().bold());
        canvas.draw_text(list.text_area(position, figures_area), figure, style);
    }

    let labels = scene.labels.fitted(usize::from(inner.width) / 3);
    let heading = match &labels[selection.indices(scene)] {
        [first, .., last] => {
            glyphs::truncate(&format!("{first}..{last}"), usize::from(inner.width) / 2)
        }
        only => only.concat(),
    };
    canvas.draw_column_heading(panel_area, &heading);
    canvas.draw_footnote(panel_area, &list.describe(&scene.peers).unwrap_or_default());
}
