//! The panel of strips for one die up to all the dice, on one axis, with the rule for their spread.

use std::ops::Range;
use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::{NEEDS_PLAIN_SUM, Panel, PanelAnalysis, PanelState, check_plain_sum};
use crate::budget::Budget;
use crate::error::Result;
use crate::report::study::{Measure, PanelPicture, Spread, dice_text};
use crate::tui::Direction;
use crate::tui::KeyCode::Char;
use crate::tui::app::{App, Document, MainState, Update};
use crate::tui::jobs::NumberScene;
use crate::tui::keymap::Bindings;
use crate::tui::keymap::actions::MainAction;
use crate::tui::view::axes::{AXIS_HEIGHT, axis_area};
use crate::tui::view::canvas::{Canvas, inside_margin, row_at, with_columns, with_rows};
use crate::tui::view::text;

/// The key of the sweep opens this panel first, where it applies.
pub(in crate::tui) const PANEL: Panel = Panel {
    key: "s",
    help: "the spread, die by die",
    hint: ("spread", 10),
    hint_while_open: None,
    add_keys,
    check: check_plain_sum,
    analyse: Some(compute_strips),
    has_whole_width: true,
    new_state: || Box::new(SpreadPanel),
};

const MAX_STRIP_HEIGHT: u16 = 6;
const MAX_LAST_STRIP_HEIGHT: u16 = 10;
/// The part of a row that keeps a strip's highest bar from touching the strip above.
const HEADROOM: f64 = 1.0 / 8.0;
/// A lower bar is left out, or the tails would hide where a strip ends.
const MIN_ROWS_OF_BAR: f64 = 1.0 / 32.0;
/// The widths of the names and the figures, so that the strips stay put as dice are added.
const MIN_NAME_WIDTH: usize = "12 dice".len();
const MIN_FIGURE_WIDTH: usize = "42.00".len();
const GAP: usize = 2;
/// On a narrower panel the means are left out.
const MIN_WIDTH_FOR_MEANS: u16 = 60;

fn add_keys(keys: &mut Bindings<MainAction>) {
    keys.add("a")
        .key(
            Char('a'),
            MainAction::InPanel(toggle_average, Direction::Next),
        )
        .hint_if(|app| app.main.measure == Measure::Sum, "average", 1)
        .hint("sum", 1);
    keys.add("s")
        .key(Char('s'), MainAction::OpenSweep)
        .hint("sweep", 2);
}

fn toggle_average(main: &mut MainState, _: &mut Document, _: Direction) -> Update {
    main.measure = match main.measure {
        Measure::Sum => Measure::Average,
        Measure::Average => Measure::Sum,
    };
    Update::default()
}

struct SpreadPanel;

fn compute_strips(scene: &NumberScene, budget: &Budget) -> Result<Option<PanelAnalysis>> {
    let Some(dice) = scene.dice() else {
        return Ok(None);
    };
    let spread = Spread::new(dice, &scene.live().distribution, budget)?;
    Ok(Some(Arc::new(spread)))
}

impl PanelState for SpreadPanel {
    fn draw(&self, canvas: &mut Canvas<'_>, scene: &NumberScene, area: Rect) {
        let measure = canvas.app.main.measure;
        let inner = canvas.draw_border(area, text::title(format!("{} of n dice", measure.name())));
        match scene.panel_analysis::<Spread>() {
            _ if scene.dice().is_none() => canvas.draw_notice(inner, NEEDS_PLAIN_SUM),
            Some(spread) if inner.height > AXIS_HEIGHT => draw_strips(canvas, &spread, area, inner),
            Some(_) | None => canvas.draw_notice(inner, "…"),
        }
    }

    /// The rule, and what it gives for the last strip.
    fn detail_line(
        &self,
        canvas: &Canvas<'_>,
        scene: &NumberScene,
        width: usize,
    ) -> Option<Line<'static>> {
        let spread = scene.panel_analysis::<Spread>()?;
        let (measure, last) = (canvas.app.main.measure, spread.len() - 1);
        let (count, rule) = (spread.count(last), spread.rule(measure));
        let [_, deviation] = spread.figures(last, measure);
        let example = format!(", so for {} it is ", dice_text(count));
        let short_line = Span::from("Spread: ") + rule.bold();
        let line = short_line.clone() + Span::from(example) + deviation.bold();
        Some(if line.width() <= width {
            line
        } else {
            short_line
        })
    }

    fn picture(&self, app: &App, scene: &NumberScene) -> Option<PanelPicture> {
        Some(PanelPicture::Spread(
            scene.panel_analysis()?,
            app.main.measure,
        ))
    }
}

/// Draws each strip with its number of dice and its figures. A low panel leaves some strips out.
fn draw_strips(canvas: &mut Canvas<'_>, spread: &Spread, panel: Rect, inner: Rect) {
    let measure = canvas.app.main.measure;
    let (last, rows) = (spread.len() - 1, inner.height - AXIS_HEIGHT);
    let shown_count = spread.len().min(rows.into());
    let strip_at = |position| last - (shown_count - 1 - position) * last / (shown_count - 1).max(1);
    let strips = Vec::from_iter((0..shown_count).map(strip_at));
    let strip_height = (rows / shown_count as u16).min(MAX_STRIP_HEIGHT);

    let name_width = dice_text(spread.count(last)).len().max(MIN_NAME_WIDTH) + 1;
    let figure_width =
        GAP + text::max_width(spread.figures(last, Measure::Sum)).max(MIN_FIGURE_WIDTH);
    let first_figure = usize::from(panel.width < MIN_WIDTH_FOR_MEANS);
    let figures_text = |figures: [&str; 2]| -> String {
        let cell = |figure| format!("{figure:>figure_width$}");
        figures[first_figure..].iter().map(cell).collect()
    };
    let headings = figures_text(["mean", "sd"]);
    canvas.draw_column_heading(panel, headings.trim_start());
    // The last strip is the live roll, and gets the rows that are left over.
    let rows_before_last = strip_height * (shown_count as u16 - 1);
    let last_height = (rows - rows_before_last).min(MAX_LAST_STRIP_HEIGHT);
    let height = rows_before_last + last_height;
    let list_area = with_rows(inside_margin(inner), inner.y + rows - height, height);
    let widths = [
        Length(name_width as u16),
        Fill(1),
        Length(headings.len() as u16),
    ];
    let [names_area, plot_area, figures_area] = Layout::horizontal(widths).areas(list_area);

    for (position, &strip) in strips.iter().enumerate() {
        let height = if strip == last {
            last_height
        } else {
            strip_height
        };
        let area = with_rows(
            plot_area,
            plot_area.y + strip_height * position as u16,
            height,
        );
        draw_bars(canvas, spread, strip, area);
        let foot = row_at(area, usize::from(height) - 1);
        let beside = |area: Rect| with_columns(foot, area.x, area.width);
        let style = text::style_if(strip == last, Style::new().bold());
        canvas.draw_text(beside(names_area), dice_text(spread.count(strip)), style);
        let [mean, deviation] = spread.figures(strip, measure);
        canvas.draw_text(
            beside(figures_area),
            figures_text([&mean, &deviation]),
            style,
        );
    }
    if canvas.theme.has_colour {
        canvas.draw_footnote(panel, "in colour: the mean ± 1 sd");
    }
    let columns = f64::from(plot_area.width.max(1));
    let ticks = spread.ticks(measure, |label_width| (label_width + GAP) as f64 / columns);
    let tick = |(share, label)| (plot_area.x + f64::floor(share * columns) as u16, label);
    canvas.draw_horizontal_axis(
        plot_area,
        axis_area(plot_area, inner),
        ticks.into_iter().map(tick),
    );
}

/// Draws a strip, in colour within one standard deviation of its mean.
fn draw_bars(canvas: &mut Canvas<'_>, spread: &Spread, strip: usize, area: Rect) {
    let (measure, theme) = (canvas.app.main.measure, canvas.theme);
    let width = f64::from(area.width);
    // A strip that is narrower than a column keeps that column in colour.
    let Range { start, end } = spread.within_deviation(strip, measure);
    let margin = (1.0 / width - (end - start)).max(0.0) / 2.0;
    let near_mean = start - margin..end + margin;
    let heights = spread.heights(strip, measure, area.width.into());
    for (column, share) in area.columns().zip(heights) {
        let rows_high = share * (f64::from(area.height) - HEADROOM);
        let middle = (f64::from(column.x - area.x) + 0.5) / width;
        let is_near = near_mean.contains(&middle);
        if rows_high >= MIN_ROWS_OF_BAR {
            let style = theme.muted_unless(is_near, theme.bar(strip + 1 == spread.len()));
            canvas.draw_vertical_bar(column, rows_high, style);
        }
    }
}
