//! The help's pages.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, row_at, with_columns, with_rows};
use super::text;
use crate::gallery::GALLERY;
use crate::report::glyphs;
use crate::tui::app::{ClickTarget, EXAMPLES, Help, HelpPage};
use crate::tui::keymap::{self, Section};
use crate::tui::theme::Theme;

const MIN_WIDTH_FOR_TWO_COLUMNS: u16 = 74;
const MIN_WIDTH_FOR_SHEET_TEXT: u16 = 60;
/// Two rows hold a whole description, and are high enough for a finger.
const ROWS_PER_NARROW_ENTRY: u16 = 2;
const MIN_HEIGHT_FOR_MARGIN: u16 = 23;
const MAX_WIDTH: u16 = 96;
const TABS: [(HelpPage, &str); 3] = [
    (HelpPage::Keys, "Keys"),
    (HelpPage::Examples, "Dice notation"),
    (HelpPage::Gallery, "Gallery"),
];

pub(super) fn draw(canvas: &mut Canvas<'_>, help: &Help, area: Rect) {
    if help.page == HelpPage::FirstKeys {
        return draw_first_keys(canvas, area);
    }
    let inner = canvas.draw_border(area, tabs(help.page, canvas.theme));
    // The tabs start after the corner and a space.
    let mut x = area.x + 2;
    for (page, name) in TABS {
        let width = name.len() as u16 + 3;
        let tab_area = Rect::new(x, area.y, width, 1);
        (canvas.geometry).add_click_target(tab_area, ClickTarget::HelpTab(page));
        x += width;
    }
    let vertical_margin = u16::from(inner.height >= MIN_HEIGHT_FOR_MARGIN);
    let mut page_area = inner.inner(Margin::new(1, vertical_margin));
    page_area.width = page_area.width.min(MAX_WIDTH);
    match help.page {
        HelpPage::Keys if canvas.app.is_page() => canvas.geometry.key_help_area = Some(inner),
        HelpPage::FirstKeys | HelpPage::Keys => draw_keys(canvas, help.row, page_area),
        HelpPage::Examples => draw_choices(canvas, &EXAMPLES, help.row, page_area),
        HelpPage::Gallery if page_area.width < MIN_WIDTH_FOR_SHEET_TEXT => {
            draw_narrow_gallery(canvas, help.row, page_area)
        }
        HelpPage::Gallery => draw_gallery(canvas, help.row, page_area),
    }
}

/// Draws the few keys that a beginner needs, and the ways to the other pages.
pub(super) fn draw_first_keys(canvas: &mut Canvas<'_>, area: Rect) {
    let inner = canvas.draw_border(area, text::title("First keys: try them now"));
    if canvas.app.is_page() {
        canvas.geometry.key_help_area = Some(inner);
        return;
    }
    let first_keys = keymap::first_keys(canvas.app);
    let onwards = [
        ("Enter", "lessons and games"),
        ("Tab", "all keys, and the notation"),
    ];
    let line = |&(label, text): &(&str, &'static str)| key_line(label, text, canvas.theme);
    let mut lines = Vec::from_iter(first_keys.iter().map(line));
    lines.push(Line::default());
    lines.extend(onwards.iter().map(line));
    let top_margin = u16::from(usize::from(inner.height) > lines.len());
    canvas.draw_lines(
        with_rows(inner, inner.y + top_margin, inner.height - top_margin),
        lines,
    );
}

fn key_line(label: &str, text: &'static str, theme: Theme) -> Line<'static> {
    Span::styled(format!("{label:>6}  "), theme.key()) + text.into()
}

/// The names of the help's pages, with the open one in brackets.
fn tabs(open_page: HelpPage, theme: Theme) -> Line<'static> {
    let tab = |(page, name): (HelpPage, &str)| {
        if page == open_page {
            format!("[{name}]").bold()
        } else {
            Span::styled(format!(" {name} "), theme.muted())
        }
    };
    let [keys, examples, gallery] = TABS.map(tab);
    Line::from(vec![keys, " ".into(), examples, " ".into(), gallery])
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
            lines.push(key_line(label, text, canvas.theme));
        }
    }
    lines
}

/// Draws the list of sheets, and below it as much of the selected one as fits.
fn draw_gallery(canvas: &mut Canvas<'_>, selected_index: usize, area: Rect) {
    // The list scrolls before the text gives way.
    let list_height = (GALLERY.len() as u16).min(area.height - area.height / 5);
    let layout = Layout::vertical([Constraint::Length(list_height), Constraint::Fill(1)]);
    let [list_area, text_area] = layout.areas(area);
    let rows = GALLERY
        .iter()
        .map(|sheet| (sheet.name, sheet.description()));
    draw_choices(canvas, &Vec::from_iter(rows), selected_index, list_area);

    let muted = canvas.theme.muted();
    let more = match GALLERY.len() - usize::from(list_height).max(selected_index + 1) {
        0 => String::new(),
        hidden => format!("↓ {hidden} more "),
    };
    let rule = Line::styled(format!("{more:─<width$}", width = area.width.into()), muted);
    // A sheet's first line is its description.
    let lines = GALLERY[selected_index].text.lines().skip(1);
    let lines = lines.filter(|line| !line.is_empty());
    let styled = |line: &'static str| {
        let is_comment = line.trim_start().starts_with('#');
        Line::styled(line, if is_comment { muted } else { Style::new() })
    };
    canvas.draw_lines(text_area, [rule].into_iter().chain(lines.map(styled)));
}

/// Draws the descriptions of the sheets alone, each wrapped.
fn draw_narrow_gallery(canvas: &mut Canvas<'_>, selected_index: usize, area: Rect) {
    let count = usize::from(area.height / ROWS_PER_NARROW_ENTRY);
    // The selection keeps to the middle, so that the first turns of the wheel show that there is more.
    let first_index =
        (selected_index.saturating_sub(count / 2)).min(GALLERY.len().saturating_sub(count));
    let entries = GALLERY.iter().enumerate().skip(first_index).take(count);
    for ((index, sheet), place) in entries.zip(0..) {
        let entry_area = with_rows(
            area,
            area.y + place * ROWS_PER_NARROW_ENTRY,
            ROWS_PER_NARROW_ENTRY,
        );
        let is_selected = index == selected_index;
        let style = text::style_if(is_selected, canvas.theme.highlight().bold());
        canvas.draw_line(
            entry_area,
            Line::styled(if is_selected { "▶" } else { "·" }, style),
        );
        let text_area = with_columns(entry_area, area.x + 2, area.width.saturating_sub(2));
        let lines = text::wrap_and_cut(
            sheet.description(),
            text_area.width,
            ROWS_PER_NARROW_ENTRY.into(),
            style,
        );
        canvas.draw_lines(text_area, lines);
        (canvas.geometry).add_click_target(entry_area, ClickTarget::HelpRow(index));
    }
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
