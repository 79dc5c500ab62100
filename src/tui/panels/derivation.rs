//! The panel that derives the selected count: it is the sum of a window of the counts of one die
//! fewer. Those are on the left, the live roll's counts are on the right, and a brace joins them.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{NEEDS_PLAIN_SUM, Panel, PanelAnalysis, PanelState, check_plain_sum};
use crate::budget::Budget;
use crate::distribution::table::Table;
use crate::error::Result;
use crate::report::study::{Convolution, PanelPicture, Source, dice_text};
use crate::report::{View, numbers};
use crate::tui::app::{App, ClickTarget};
use crate::tui::jobs::NumberScene;
use crate::tui::view::canvas::{Canvas, row_at};
use crate::tui::view::text;

pub(in crate::tui) const PANEL: Panel = Panel {
    key: "i",
    help: "what the last die adds",
    hint: ("convolution", 9),
    hint_while_open: None,
    add_keys: |_| {},
    check: check_plain_sum,
    analyse: Some(remove_one_die),
    has_whole_width: false,
    new_state: || Box::new(DerivationPanel),
};

const BRACE_WIDTH: u16 = 3;
/// The headings, the two ends of the window, and the ellipsis between them.
const MIN_HEIGHT: u16 = 4;
const NEEDS_EXACT_COUNTS: &str = "This needs exact counts, and those of so many dice are rounded. Press / for a tenth of the dice.";
const SUM_HEADING: &str = "Sum";
const WAYS_HEADING: &str = "Ways";

struct DerivationPanel;

struct Derivation {
    convolution: Arc<Convolution>,
    sum: i64,
    /// See [`Convolution::window`]. Not empty.
    window: Range<usize>,
}

/// A row of the left column.
#[derive(Clone, Copy)]
enum SourceRow {
    /// An index in the table of one die fewer.
    Entry(usize),
    /// Stands for the middle of a window that is too long to list.
    Ellipsis,
}

fn remove_one_die(scene: &NumberScene, budget: &Budget) -> Result<Option<PanelAnalysis>> {
    let Some(dice) = scene
        .dice()
        .filter(|_| !scene.live().distribution.is_rounded())
    else {
        return Ok(None);
    };
    let convolution = Convolution::new(dice, &scene.live().distribution, budget)?;
    Ok(Some(Arc::new(convolution)))
}

impl PanelState for DerivationPanel {
    fn draw(&self, canvas: &mut Canvas<'_>, scene: &NumberScene, area: Rect) {
        let inner = canvas.draw_border(area, "");
        let Some(dice) = scene.dice() else {
            return canvas.draw_notice(inner, NEEDS_PLAIN_SUM);
        };
        if scene.live().distribution.is_rounded() {
            return canvas.draw_notice(inner, NEEDS_EXACT_COUNTS);
        }
        let title = format!(
            "From {} to {}",
            dice_text(dice.count - 1),
            dice_text(dice.count)
        );
        canvas.draw_title(area, text::title(title));
        match Derivation::of_selection(canvas.app, scene) {
            Some(derivation) if inner.height >= MIN_HEIGHT => derivation.draw(canvas, scene, inner),
            Some(_) | None => canvas.draw_notice(inner, "…"),
        }
    }

    /// The addition, as `Ways to roll 10: 3 + 4 + 5 + 6 + 5 + 4 = 27`. A long one omits its middle.
    fn detail_line(
        &self,
        canvas: &Canvas<'_>,
        scene: &NumberScene,
        width: usize,
    ) -> Option<Line<'static>> {
        let derivation = Derivation::of_selection(canvas.app, scene)?;
        let live = scene.live();
        let max_digits = (width / 8).max(8);
        let prefix = format!("Ways to roll {}: ", derivation.sum);
        let terms = |terms_per_end| {
            (derivation.convolution).terms(derivation.sum, terms_per_end, max_digits)
        };
        let chance = View::Exactly.chance(&live.distribution, derivation.sum);
        let total = format!(" = {}", numbers::count_text(&chance.ways, max_digits));
        let terms = [20, 4, 3, 2]
            .into_iter()
            .map(terms)
            .find(|terms| prefix.width() + terms.width() + total.width() <= width)
            .unwrap_or_else(|| terms(1));
        Some(Line::from(vec![
            prefix.into(),
            Span::styled(terms, canvas.theme.highlight()),
            total.bold(),
        ]))
    }

    fn picture(&self, app: &App, scene: &NumberScene) -> Option<PanelPicture> {
        let Derivation {
            convolution, sum, ..
        } = Derivation::of_selection(app, scene)?;
        Some(PanelPicture::Convolution(convolution, sum))
    }
}

impl Derivation {
    /// The derivation of the selected outcome. `None` unless the live roll is a plain sum that can
    /// make it, and the table of one die fewer has been computed.
    fn of_selection(app: &App, scene: &NumberScene) -> Option<Self> {
        let convolution = scene.panel_analysis::<Convolution>()?;
        let sum = app.main.selection.outcome(scene);
        let window = convolution.window(sum);
        (!window.is_empty()).then_some(Self {
            convolution,
            sum,
            window,
        })
    }

    fn one_die_fewer(&self) -> &Table {
        self.convolution.one_die_fewer.table()
    }

    /// Draws the counts of one die fewer, the brace around the window, and the live roll's counts.
    fn draw(&self, canvas: &mut Canvas<'_>, scene: &NumberScene, area: Rect) {
        let layout = Layout::horizontal([Fill(6), Length(BRACE_WIDTH), Fill(5)]);
        let [source_area, brace_area, result_area] = layout.areas(area);
        let height = usize::from(area.height) - 1;
        canvas.geometry.visible_rows = height;
        let rows = self.source_rows(height);
        let braced_rows = self.braced_rows(&rows);
        let tip_row = braced_rows.start().midpoint(*braced_rows.end());

        self.draw_sources(canvas, &rows, source_area);
        for row in braced_rows.clone() {
            let brace = brace_symbols(row, &braced_rows, tip_row);
            canvas.draw_text(row_at(brace_area, row + 1), brace, canvas.theme.highlight());
        }
        let table = scene.live().distribution.table();
        self.draw_results(canvas, table, tip_row, result_area);
    }

    /// The rows of the left column: at most `height`, with the window in their middle.
    fn source_rows(&self, height: usize) -> Vec<SourceRow> {
        let Range { start, end } = self.window;
        if self.window.len() > height {
            let rows_above = (height - 1) / 2;
            let rows_below = height - 1 - rows_above;
            let mut rows: Vec<_> = (start..start + rows_above).map(SourceRow::Entry).collect();
            rows.push(SourceRow::Ellipsis);
            rows.extend((end - rows_below..end).map(SourceRow::Entry));
            return rows;
        }
        let table_len = self.one_die_fewer().len();
        let centred = start.saturating_sub((height - self.window.len()) / 2);
        let first = centred.min(table_len.saturating_sub(height));
        Vec::from_iter((first..table_len).take(height).map(SourceRow::Entry))
    }

    /// The positions in `rows` that show the window.
    fn braced_rows(&self, rows: &[SourceRow]) -> RangeInclusive<usize> {
        let is_in_window = |row: &SourceRow| match row {
            SourceRow::Entry(index) => self.window.contains(index),
            SourceRow::Ellipsis => true,
        };
        let first = rows.iter().position(is_in_window);
        let last = rows.iter().rposition(is_in_window);
        let (first, last) = first.zip(last).expect("the rows show the window");
        first..=last
    }

    /// Draws the sums and counts of one die fewer, and in the window the face that completes each.
    fn draw_sources(&self, canvas: &mut Canvas<'_>, rows: &[SourceRow], area: Rect) {
        let theme = canvas.theme;
        let face_text = |face: i64, weight: u64| match weight {
            0 => String::new(),
            1 => format!("{face:+}"),
            _ => format!("{face:+} ×{weight}"),
        };
        let sum_width = sum_width(self.one_die_fewer());
        let dice = &self.convolution.dice;
        let ends = dice
            .faces
            .ranges()
            .iter()
            .flat_map(|it| [it.low, it.high].map(|face| face_text(face, it.weight)));
        let face_width = text::max_width(ends);
        let ways_width = usize::from(area.width).saturating_sub(sum_width + face_width + 2);
        let line = |sum: &str, face: &str, ways: &str, style: Style| {
            let text = format!(" {sum:>sum_width$} {face:face_width$}{ways:>ways_width$}");
            Line::styled(text, style)
        };
        let entry_line = |index: usize| {
            let Source {
                sum,
                ways,
                face,
                weight,
            } = self.convolution.source(index, self.sum);
            let ways = numbers::count_text(&ways, ways_width.saturating_sub(1));
            let style = text::style_if(weight > 0, theme.highlight().bold());
            line(&sum.to_string(), &face_text(face, weight), &ways, style)
        };
        let mut lines = vec![line(SUM_HEADING, "", WAYS_HEADING, theme.muted())];
        lines.extend(rows.iter().map(|&row| match row {
            SourceRow::Entry(index) => entry_line(index),
            SourceRow::Ellipsis => line("…", "", "…", theme.highlight()),
        }));
        canvas.draw_lines(area, lines);
    }

    /// Draws the live roll's `table`, scrolled so that the selected sum is in `selected_row`.
    fn draw_results(
        &self,
        canvas: &mut Canvas<'_>,
        table: &Table,
        selected_row: usize,
        area: Rect,
    ) {
        let theme = canvas.theme;
        let sum_width = sum_width(table);
        let ways_width = usize::from(area.width).saturating_sub(sum_width + 2);
        let line = |pointer: &str, sum: &str, ways: &str, style: Style| {
            let text = format!("{pointer}{sum:>sum_width$}{ways:>ways_width$} ");
            Line::styled(text, style)
        };
        canvas.draw_line(area, line(" ", SUM_HEADING, WAYS_HEADING, theme.muted()));

        let selected_index = table.count_below(self.sum);
        let first_index = selected_index.saturating_sub(selected_row);
        let first_row = selected_row.saturating_sub(selected_index);
        let height = usize::from(area.height) - 1;
        for (row, index) in (first_row..height).zip(first_index..table.len()) {
            let sum = table.value(index);
            let ways = numbers::count_text(&table.ways_at(index), ways_width.saturating_sub(1));
            let row_line = if row == selected_row {
                line("▶", &sum.to_string(), &ways, theme.selected_row())
            } else {
                line(" ", &sum.to_string(), &ways, Style::new())
            };
            let row_area = row_at(area, row + 1);
            canvas.draw_line(row_area, row_line);
            canvas
                .geometry
                .add_click_target(row_area, ClickTarget::outcome(sum));
        }
    }
}

/// One row of a brace that spans `rows` and points to the right from `tip_row`.
fn brace_symbols(row: usize, rows: &RangeInclusive<usize>, tip_row: usize) -> &'static str {
    let is_first = row == *rows.start();
    let is_last = row == *rows.end();
    match (is_first, is_last) {
        (true, true) => "───",
        (true, false) if row == tip_row => "─┬─",
        (true, false) => "─╮",
        (false, false) if row == tip_row => " ├─",
        (false, false) => " │",
        (false, true) => "─╯",
    }
}

fn sum_width(table: &Table) -> usize {
    let bounds = table.bounds().expect("a sum of dice has an outcome");
    numbers::max_width(bounds).max(SUM_HEADING.len())
}
