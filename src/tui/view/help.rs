//! The help's two pages.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::{Canvas, row_at};
use crate::report::glyphs;
use crate::tui::app::Spot;
use crate::tui::app::help::{EXAMPLES, Help};
use crate::tui::keymap::BINDINGS;

const TWO_COLUMNS_FROM: u16 = 74;
const WIDEST: u16 = 96;

pub(super) fn draw(canvas: &mut Canvas<'_>, help: &Help, area: Rect) {
    let muted = canvas.theme.muted();
    let tab = |name: &'static str, is_open: bool| {
        if is_open {
            format!("[{name}]").bold()
        } else {
            Span::styled(format!(" {name} "), muted)
        }
    };
    let inner = canvas.panel(
        area,
        vec![
            tab("Keys", !help.shows_examples),
            " ".into(),
            tab("Dice notation", help.shows_examples),
        ],
    );
    let inner = inner.inner(Margin::new(1, u16::from(inner.height > 22)));
    let inner = Rect {
        width: inner.width.min(WIDEST),
        ..inner
    };
    if help.shows_examples {
        examples(canvas, help.row, inner)
    } else {
        keys(canvas, help.row, inner)
    }
}

fn keys(canvas: &mut Canvas<'_>, scrolled: usize, area: Rect) {
    let entries = || {
        BINDINGS
            .iter()
            .filter_map(|binding| Some((binding.label, binding.help?)))
    };
    let mut names: Vec<_> = Vec::new();
    for (_, (name, _)) in entries() {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let key = canvas.theme.key();
    let section = |name: &&'static str| {
        let keys = entries().filter(|(_, (section, _))| section == name);
        let keys = keys.map(|(label, (_, text))| {
            Line::from(vec![
                Span::styled(format!("{label:>6}  "), key),
                text.into(),
            ])
        });
        [Line::from(name.bold())]
            .into_iter()
            .chain(keys)
            .chain([Line::default()])
            .collect::<Vec<_>>()
    };
    let count = if area.width >= TWO_COLUMNS_FROM { 2 } else { 1 };
    let areas = Layout::horizontal(vec![Constraint::Fill(1); count]).split(area);
    for (names, &area) in names.chunks(names.len().div_ceil(count)).zip(areas.iter()) {
        let lines: Vec<_> = names.iter().flat_map(section).collect();
        let hidden = (lines.len() - 1).saturating_sub(area.height.into());
        canvas.geometry.hidden_rows = canvas.geometry.hidden_rows.max(hidden);
        canvas.lines(area, lines.into_iter().skip(scrolled.min(hidden)));
    }
}

fn examples(canvas: &mut Canvas<'_>, selected: usize, area: Rect) {
    let width = EXAMPLES
        .iter()
        .map(|(roll, _)| roll.len())
        .max()
        .unwrap_or(0);
    let first = (selected + 1).saturating_sub(area.height.into());
    for (row, (example, (roll, meaning))) in EXAMPLES
        .iter()
        .enumerate()
        .skip(first)
        .take(area.height.into())
        .enumerate()
    {
        let (style, meaning_style) = if example == selected {
            (canvas.theme.selected_row(), Style::new())
        } else {
            (Style::new().bold(), canvas.theme.muted())
        };
        let place = row_at(area, row);
        canvas.lines(
            place,
            [Line::from(vec![
                Span::styled(glyphs::padded(roll, width), style),
                Span::styled(format!(" {meaning}"), meaning_style),
            ])],
        );
        canvas.geometry.spots.push((place, Spot::Example(example)));
    }
}
