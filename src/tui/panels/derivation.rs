//! The panel that derives the selected count: it is the sum of a window of the counts of one die
//! fewer. Those are on the left, the live roll's counts are on the right, and a brace joins them.

use std::ops::{Range, RangeInclusive};

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Panel, PanelAnalysis, PanelState, check_plain_sum};
use crate::budget::Budget;
use crate::distribution::bounds::Bounds;
use crate::distribution::table::Table;
use crate::distribution::{DiceSum, Distribution, LikeDice};
use crate::error::Result;
use crate::report::{View, numbers};
use crate::tui::app::ClickTarget;
use crate::tui::jobs::NumberScene;
use crate::tui::view::canvas::{Canvas, row_at};
use crate::tui::view::text;

pub(super) const PANEL: Panel = Panel {
    key: "i",
    help: "how the count is computed",
    hint: ("convolution", 9),
    hint_while_open: None,
    check: check_plain_sum,
    analyse: Some(remove_one_die),
    new_state: || Box::new(DerivationPanel),
};

const BRACE_WIDTH: u16 = 3;
/// The headings, the two ends of the window, and the ellipsis between them.
const MIN_HEIGHT: u16 = 4;
const SUM_HEADING: &str = "Sum";

struct DerivationPanel;

/// The distribution of the live roll with one die removed.
struct OneDieFewer(Distribution);

struct Derivation<'a> {
    dice: LikeDice,
    sum: i64,
    one_die_fewer: &'a Table,
    /// The indices in `one_die_fewer` of the sums from which one die reaches `sum`. Not empty.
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

/// Computes the [`OneDieFewer`]. `None` unless the live roll is a sum of like dice.
fn remove_one_die(scene: &NumberScene, budget: &Budget) -> Result<Option<PanelAnalysis>> {
    let Some(dice) = scene.like_dice().filter(|dice| dice.dice > 0) else {
        return Ok(None);
    };
    let sum = DiceSum::from_counts(dice, scene.live().distribution.table())?;
    let distribution = sum.remove_die(budget)?.distribution().clone();
    Ok(Some(Box::new(OneDieFewer(distribution))))
}

impl PanelState for DerivationPanel {
    fn draw(&self, canvas: &mut Canvas<'_>, scene: &NumberScene, area: Rect) {
        let inner = canvas.draw_border(area, text::title("One die fewer, and one more die"));
        if scene.like_dice().is_none() {
            return canvas.draw_notice(inner, "This is for a plain sum of like dice, such as 3d6.");
        }
        match Derivation::of_selection(canvas, scene) {
            Some(derivation) if inner.height >= MIN_HEIGHT => derivation.draw(canvas, scene, inner),
            Some(_) | None => canvas.draw_notice(inner, "…"),
        }
    }

    /// The addition, as `3d6 at 10: 3 + 4 + 5 + 6 + 5 + 4 = 27`. A long one omits its middle.
    fn detail_line(
        &self,
        canvas: &Canvas<'_>,
        scene: &NumberScene,
        width: usize,
    ) -> Option<Line<'static>> {
        let derivation = Derivation::of_selection(canvas, scene)?;
        let live = scene.live();
        let max_digits = (width / 8).max(8);
        let prefix = format!("{} at {}: ", live.roll.text(), derivation.sum);
        let chance = View::Exactly.chance(&live.distribution, derivation.sum);
        let total = format!(" = {}", numbers::count_text(&chance.ways, max_digits));
        let terms = [20, 4, 3, 2]
            .into_iter()
            .map(|terms_per_end| derivation.terms(terms_per_end, max_digits))
            .find(|terms| prefix.width() + terms.width() + total.width() <= width)
            .unwrap_or_else(|| derivation.terms(1, max_digits));
        Some(Line::from(vec![
            prefix.into(),
            Span::styled(terms, canvas.theme.highlight()),
            total.bold(),
        ]))
    }
}

impl<'a> Derivation<'a> {
    /// The derivation of the selected outcome. `None` unless the live roll is a plain sum that can
    /// make it, and the table of one die fewer has been computed.
    fn of_selection(canvas: &Canvas<'_>, scene: &'a NumberScene) -> Option<Self> {
        let dice = scene.like_dice()?;
        let one_die_fewer = scene.panel_analysis::<OneDieFewer>()?.0.table();
        let sum = canvas.app.main.selection.outcome(scene);
        let faces = dice.face_bounds();
        let window = one_die_fewer.indices(Bounds {
            low: sum - faces.high,
            high: sum - faces.low,
        });
        (!window.is_empty()).then_some(Self {
            dice,
            sum,
            one_die_fewer,
            window,
        })
    }

    /// The window's counts joined by `+`, with at most `terms_per_end` from each end.
    fn terms(&self, terms_per_end: usize, max_digits: usize) -> String {
        let join = |indices: Range<usize>| {
            let term = |index| numbers::count_text(&self.one_die_fewer.ways_at(index), max_digits);
            indices.map(term).collect::<Vec<_>>().join(" + ")
        };
        let Range { start, end } = self.window;
        let term_count = self.window.len();
        if term_count <= 2 * terms_per_end {
            return join(start..end);
        }
        let first_terms = join(start..start + terms_per_end);
        let last_terms = join(end - terms_per_end..end);
        format!("{first_terms} + … + {last_terms} ({term_count} counts)")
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
        let table_len = self.one_die_fewer.len();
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
        let signed = |face: i64| format!("{face:+}");
        let sum_width = sum_width(self.one_die_fewer);
        let faces = self.dice.face_bounds();
        let face_width = text::max_width([faces.low, faces.high].map(signed));
        let ways_width = usize::from(area.width).saturating_sub(sum_width + face_width + 2);
        let line = |sum: &str, face: &str, ways: &str, style: Style| {
            let text = format!(" {sum:>sum_width$} {face:face_width$}{ways:>ways_width$}");
            Line::styled(text, style)
        };
        let entry_line = |index: usize| {
            let sum = self.one_die_fewer.value(index);
            let ways = self.one_die_fewer.ways_at(index);
            let ways = numbers::count_text(&ways, ways_width.saturating_sub(1));
            if self.window.contains(&index) {
                let face = signed(self.sum - sum);
                line(&sum.to_string(), &face, &ways, theme.highlight().bold())
            } else {
                line(&sum.to_string(), "", &ways, Style::new())
            }
        };
        let heading = dice_heading(self.dice.dice - 1);
        let mut lines = vec![line(SUM_HEADING, "", &heading, theme.muted())];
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
        let heading = dice_heading(self.dice.dice);
        canvas.draw_line(area, line(" ", SUM_HEADING, &heading, theme.muted()));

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

fn dice_heading(dice_count: u64) -> String {
    let unit = if dice_count == 1 { "die" } else { "dice" };
    format!("{dice_count} {unit}")
}

fn sum_width(table: &Table) -> usize {
    let bounds = table.bounds().expect("a sum of dice has an outcome");
    numbers::max_width(bounds).max(SUM_HEADING.len())
}
