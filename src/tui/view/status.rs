//! The status lines: an error, advice on what is being typed, progress, or a message.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Canvas, inside_margin, line_editor, text};
use crate::error::Offer;
use crate::report::Progress;
use crate::report::glyphs;
use crate::report::records::{ACROSS, UP};
use crate::text::{single_spaced, whole_lines};
use crate::tui::app::{App, Overlay, PromptKind};
use crate::tui::jobs::SceneChart;
use crate::tui::theme::Theme;

const PROGRESS_BAR_WIDTH: usize = 20;
const MAX_ERROR_LINES: usize = 2;
const MAX_NOTE_LINES: usize = 3;
/// On a lower screen the chart needs the rows, and only the pane lists the offers.
const MIN_HEIGHT_FOR_OFFERS: u16 = 20;
/// How many characters a shortened offer keeps before its first change.
const OFFER_CONTEXT: usize = 16;
const ADVICE_ON_SELECTED_ROLL: &str =
    "Type a new roll, or + 3 to add to this one; → keeps the text to edit";

/// Draws any prompt and up to `max_rows` of status at the foot of `area`. Returns the area above.
pub(super) fn draw_with_prompt(canvas: &mut Canvas<'_>, area: Rect, max_rows: usize) -> Rect {
    let mut status = lines(canvas, inside_margin(area).width);
    status.truncate(max_rows);
    let prompt_rows = canvas.app.overlay.is_some().into();
    let layout = Layout::vertical([Fill(1), Length(prompt_rows), Length(status.len() as u16)]);
    let [body_area, prompt_area, status_area] = layout.areas(area);
    canvas.draw_lines(inside_margin(status_area), status);
    line_editor::draw(canvas, Rect::ZERO, inside_margin(prompt_area));
    body_area
}

/// The most urgent of: an error, advice on typing, progress, the sheet's problems, a message, or
/// the last throw.
pub(super) fn lines(canvas: &Canvas<'_>, width: u16) -> Vec<Line<'static>> {
    let app = canvas.app;
    let theme = canvas.theme;
    if app.status.is_error {
        text::wrap_and_cut(&app.status.text, width, MAX_ERROR_LINES, theme.error())
    } else if let Some(Overlay::Editor(editor)) = &app.overlay
        && (editor.error.is_some() || !editor.offers.is_empty())
    {
        let style = theme.muted_unless(editor.was_submitted, theme.error());
        let wrap = |error| text::wrap_and_cut(&format!("{error}"), width, MAX_ERROR_LINES, style);
        let offers = offer_lines(&editor.offers, editor.taken_offer, width, theme);
        editor.error.iter().flat_map(wrap).chain(offers).collect()
    } else if matches!(&app.overlay, Some(Overlay::Editor(editor)) if editor.is_selected) {
        text::wrap_and_cut(ADVICE_ON_SELECTED_ROLL, width, 1, theme.muted())
    } else if let Some(Overlay::Prompt(prompt)) = &app.overlay {
        vec![Line::styled(prompt_advice(app, prompt.kind), theme.muted())]
    } else if let Some(progress) = app.progress() {
        vec![progress_line(canvas, progress)]
    } else if let problems @ [_, ..] = &sheet_problems(canvas, width)[..] {
        problems.to_vec()
    } else if let Some(throw) = app.last_throw().filter(|_| app.status.text.is_empty()) {
        text::wrap_and_cut(&throw.describe(width.into()), width, 1, Style::new())
    } else if app.status.is_note {
        text::wrap_and_cut(&app.status.text, width, MAX_NOTE_LINES, Style::new())
    } else {
        text::wrap_and_cut(&app.status.text, width, 1, theme.muted())
    }
}

/// The problems of the text and of its file, with any message, such as that of a save, below them.
fn sheet_problems(canvas: &Canvas<'_>, width: u16) -> Vec<Line<'static>> {
    let app = canvas.app;
    let theme = canvas.theme;
    let wrapped = |text: &str| text::wrap_and_cut(text, width, MAX_ERROR_LINES, theme.error());
    let mut lines = Vec::new();
    // Without rolls, the error of the text stands in the place of the chart.
    if let Some(problem) = app.document.draft_problem()
        && (app.is_pane_open() || !app.has_no_rolls())
    {
        lines.extend(wrapped(&problem));
        if app.is_pane_open() || canvas.buffer.area.height >= MIN_HEIGHT_FOR_OFFERS {
            lines.extend(draft_offers(canvas, width));
        }
        if let Some(remark) = remark_on_chart(app) {
            lines.extend(text::wrap_and_cut(&remark, width, 1, theme.muted()));
        }
    }
    if let Some(problem) = app.document.file_problem() {
        lines.extend(wrapped(&problem));
    }
    let message = &app.status.text;
    if !lines.is_empty() && !message.is_empty() {
        lines.extend(text::wrap_and_cut(message, width, 1, theme.muted()));
    }
    lines
}

/// Says how the chart differs from the draft: it lacks some rolls, or is of an earlier text.
fn remark_on_chart(app: &App) -> Option<String> {
    let draft = app.document.draft()?;
    if !draft.left_out.is_empty() {
        return Some(format!("Left out: {}", draft.left_out.join(", ")));
    }
    let is_said = draft.error.is_some() && !app.has_no_rolls();
    is_said.then(|| "The chart still shows the last text that had no error".to_owned())
}

/// The offers for the draft's error. One that is too wide starts shortly before what it changes.
pub(super) fn draft_offers(canvas: &Canvas<'_>, width: u16) -> Vec<Line<'static>> {
    let document = &canvas.app.document;
    let (Some(draft), Some(error)) = (document.draft(), document.draft_error()) else {
        return Vec::new();
    };
    let offset = error.offset().unwrap_or(0);
    let lines = error.offered_lines();
    let lines = lines.unwrap_or_else(|| whole_lines(&draft.text, offset..offset));
    let written = single_spaced(&draft.text[lines]);
    let mut offers = error.offers().to_vec();
    for Offer { text, .. } in &mut offers {
        if text.width() > max_offer_width(width) {
            *text = single_spaced(text);
            let same = text
                .chars()
                .zip(written.chars())
                .take_while(|(a, b)| a == b);
            if let Some(skipped @ 1..) = same.count().checked_sub(OFFER_CONTEXT) {
                *text = String::from_iter(['…'].into_iter().chain(text.chars().skip(skipped)));
            }
        }
    }
    let mut lines = offer_lines(&offers, None, width, canvas.theme);
    // Nothing points at these offers, so a word takes the pointer's place.
    for (index, line) in lines.iter_mut().enumerate() {
        let word = if index == 0 { "Try " } else { " or " };
        line.spans[0] = Span::styled(word, canvas.theme.muted());
    }
    lines
}

/// Says what can be typed at the "Go to" prompt, for the sweep or the chart that is shown.
fn go_to_advice(app: &App) -> String {
    let for_names = "A name in any letter case, or a range: miss..hit, hit.. or ..hit";
    match (app.sweep(), app.chart()) {
        (Some(sweep), _) if sweep.has_names() => for_names.to_owned(),
        (None, Some(SceneChart::Names(_))) => for_names.to_owned(),
        (None, Some(SceneChart::HeatMap(scene))) => {
            let joint = &scene.map.joint;
            let values = app.main.cell_selection.values(scene);
            let [across, up] = [ACROSS, UP].map(|axis| {
                let outcome = joint.margins[axis].outcome_text(values[axis]);
                format!("{}: {outcome}", joint.field_name(axis))
            });
            format!("Such as {across}, {up}; ranges such as 1.. work too")
        }
        _ => "A sum such as 10, or a range: 10..15, 15.. or ..8".to_owned(),
    }
}

fn prompt_advice(app: &App, kind: PromptKind) -> String {
    match kind {
        PromptKind::GoTo => go_to_advice(app),
        PromptKind::Save => format!("End it in {}, or .odds (sheet)", app.extensions_in_words()),
        PromptKind::SaveSheet => app.host_words().sheet_name_advice.to_owned(),
    }
}

fn progress_line(canvas: &Canvas<'_>, progress: Progress) -> Line<'static> {
    let mut line = Line::from("Computing ");
    if let Some(share_done) = progress.share_done {
        let bar = glyphs::bar(share_done * PROGRESS_BAR_WIDTH as f64);
        let bar = glyphs::padded(&bar, PROGRESS_BAR_WIDTH + 1);
        line.push_span(Span::styled(bar, canvas.theme.series(0)));
    }
    line.push_span(progress.to_string());
    if !canvas.app.is_pane_open() {
        line.push_span("   Esc cancels");
    }
    line
}

fn max_offer_width(width: u16) -> usize {
    usize::from(width) * 2 / 3
}

/// A line for each offer, with its meaning. The `taken` one has a pointer.
fn offer_lines(
    offers: &[Offer],
    taken: Option<usize>,
    width: u16,
    theme: Theme,
) -> Vec<Line<'static>> {
    let widest_text = text::max_width(offers.iter().map(|offer| &offer.text));
    let text_width = widest_text.min(max_offer_width(width));
    let mut lines = Vec::new();
    for (index, offer) in offers.iter().enumerate() {
        let is_taken = taken == Some(index);
        let pointer = if is_taken { "▶ " } else { "  " };
        let style = text::style_if(is_taken, theme.chosen());
        lines.push(Line::from(vec![
            pointer.into(),
            Span::styled(glyphs::padded(&offer.text, text_width), style),
            Span::styled(format!("   {}", offer.meaning), theme.muted()),
        ]));
    }
    lines
}
