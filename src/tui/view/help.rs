//! The help's pages.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, row_at};
use super::text;
use crate::gallery::GALLERY;
use crate::report::glyphs;
use crate::tui::app::{ClickTarget, EXAMPLES, Help, HelpPage};
use crate::tui::keymap::{self, Section};
use crate::tui::theme::Theme;

const MIN_WIDTH_FOR_TWO_COLUMNS: u16 = 74;
const MIN_HEIGHT_FOR_MARGIN: u16 = 23;
const MAX_WIDTH: u16 = 96;

pub(super) fn draw(canvas: &mut Canvas<'_>, help: &Help, area: Rect) {
    let inner = canvas.draw_border(area, tabs(help.page, canvas.theme));
    let vertical_margin = u16::from(inner.height >= MIN_HEIGHT_FOR_MARGIN);
    let mut page_area = inner.inner(Margin::new(1, vertical_margin));
    page_area.width = page_area.width.min(MAX_WIDTH);
    match help.page {
        HelpPage::Keys => draw_keys(canvas, help.row, page_area),
        HelpPage::Examples => draw_choices(canvas, &EXAMPLES, help.row, page_area),
        HelpPage::Gallery => draw_gallery(canvas, help.row, page_area),
    }
}

/// The names of the help's pages, with the open one in brackets.
fn tabs(open_page: HelpPage, theme: Theme) -> Line<'static> {
    let tab = |page: HelpPage, name: &str| {
        if page == open_page {
            format!("[{name}]").bold()
        } else {
            Span::styled(format!(" {name} "), theme.muted())
        }
    };
    Line::from(vec![
        tab(HelpPage::Keys, "Keys"),
        " ".into(),
        tab(HelpPage::Examples, "Dice notation"),
        " ".into(),
        tab(HelpPage::Gallery, "Gallery"),
    ])
}

fn draw_keys(canvas: &mut Canvas<'_>, scroll_offset: usize, area: Rect) {
    let column_count = 1 + usize::from(area.width >= MIN_WIDTH_FOR_TWO_COLUMNS);
    let column_areas = Layout::horizontal(vec![Constraint::Fill(1); column_count]).split(area);
    let columns = Section::ALL.chunks(Section::ALL.len().div_ceil(column_count));
    for (sections, &column_area) in columns.zip(column_areas.iter()) {
        let lines = section_lines(sections, canvas);
        let hidden_rows = lines.len().saturating_sub(column_area.height.into());
        canvas.geometry.hidden_rows = canvas.geometry.hidden_rows.max(hidden_rows);
        let visible_lines = lines.into_iter().skip(scroll_offset.min(hidden_rows));
        canvas.draw_lines(column_area, visible_lines);
    }
}

/// Each section's title and keys, with an empty line between sections.
fn section_lines(sections: &[Section], canvas: &Canvas<'_>) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for &section in sections {
        if !lines.is_empty() {
            lines.push(Line::default());
        }
        lines.push(section.title().bold().into());
        for (label, text) in keymap::MAIN.help_entries(section, canvas.app) {
            let label = Span::styled(format!("{label:>6}  "), canvas.theme.key());
            lines.push(Line::from(vec![label, text.into()]));
        }
    }
    lines
}

/// Draws the list of sheets, and below it as much of the selected one as fits.
fn draw_gallery(canvas: &mut Canvas<'_>, selected_index: usize, area: Rect) {
    let layout = Layout::vertical([
        Constraint::Length(GALLERY.len() as u16),
        Constraint::Fill(1),
    ]);
    let [list_area, text_area] = layout.areas(area);
    let rows = GALLERY
        .iter()
        .map(|sheet| (sheet.name, sheet.description()));
    draw_choices(canvas, &Vec::from_iter(rows), selected_index, list_area);

    let muted = canvas.theme.muted();
    let rule = Line::styled("─".repeat(area.width.into()), muted);
    // A sheet's first line is its description.
    let lines = GALLERY[selected_index].text.lines().skip(1);
    let lines = lines.filter(|line| !line.is_empty());
    let styled = |line: &'static str| {
        let is_comment = line.trim_start().starts_with('#');
        Line::styled(line, if is_comment { muted } else { Style::new() })
    };
    canvas.draw_lines(text_area, [rule].into_iter().chain(lines.map(styled)));
}

/// Draws a list of things that can be opened, each with its meaning.
fn draw_choices(canvas: &mut Canvas<'_>, rows: &[(&str, &str)], selected_index: usize, area: Rect) {
    let theme = canvas.theme;
    let height = usize::from(area.height);
    let choice_width = text::max_width(rows.iter().map(|(choice, _)| choice));
    let first_index = (selected_index + 1).saturating_sub(height);
    for (index, (choice, meaning)) in rows.iter().enumerate().skip(first_index).take(height) {
        let (choice_style, meaning_style) = if index == selected_index {
            (theme.selected_row(), Style::new())
        } else {
            (Style::new().bold(), theme.muted())
        };
        let line = Line::from(vec![
            Span::styled(glyphs::padded(choice, choice_width), choice_style),
            Span::styled(format!(" {meaning}"), meaning_style),
        ]);
        let row_area = row_at(area, index - first_index);
        canvas.draw_line(row_area, line);
        canvas
            .geometry
            .add_click_target(row_area, ClickTarget::HelpRow(index));
    }
}
