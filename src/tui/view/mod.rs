//! Draws the state. Each panel has a file; this one shares out the room.

mod chart;
mod details;
mod footer;
mod header;
mod help;
mod line_editor;
mod summary;
mod sweep;
mod table;
mod verdict;
mod ways;
mod working;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::style::{Modifier, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::app::{App, Geometry, Overlay, Panel};
use super::jobs::Scene;
use super::theme::Theme;
use crate::report::glyphs;

const SMALLEST: (u16, u16) = (24, 8);
const NARROWEST_CHART: u16 = 28;
const LOWEST_PANEL: u16 = 7;

/// What every panel draws with.
struct Canvas<'a> {
    app: &'a App,
    theme: Theme,
    buffer: &'a mut Buffer,
    geometry: Geometry,
    cursor: Option<Position>,
}

pub(super) fn draw(app: &App, frame: &mut Frame<'_>) -> Geometry {
    let (area, theme) = (
        frame.area(),
        Theme {
            has_colour: app.options.has_colour,
        },
    );
    let mut canvas = Canvas {
        app,
        theme,
        buffer: frame.buffer_mut(),
        geometry: Geometry::default(),
        cursor: None,
    };
    if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
        let notice = format!(
            "Too small: oddsmith needs {}×{}. q quits.",
            SMALLEST.0, SMALLEST.1
        );
        canvas.lines(area, wrapped(&notice, area.width, Style::new()));
    } else {
        canvas.screen(area);
    }
    let Canvas {
        geometry, cursor, ..
    } = canvas;
    if app.options.is_ascii {
        for cell in frame
            .buffer_mut()
            .content
            .iter_mut()
            .filter(|cell| !cell.symbol().is_ascii())
        {
            cell.set_symbol(&cell.symbol().chars().map(glyphs::plain).collect::<String>());
        }
    }
    cursor
        .into_iter()
        .for_each(|cursor| frame.set_cursor_position(cursor));
    geometry
}

impl Canvas<'_> {
    fn screen(&mut self, area: Rect) {
        let app = self.app;
        let [area, footer] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        match &app.overlay {
            Some(Overlay::Help(help)) => help::draw(self, help, area),
            _ => self.rolls(area),
        }
        footer::keys(self, indented(footer));
    }

    fn rolls(&mut self, area: Rect) {
        let app = self.app;
        let width = area.width - 2;
        let (mut head, mut details) = (
            header::lines(self, width, area.height),
            details::lines(self, width),
        );
        let status = footer::status(self, width);
        // The chart is what the screen is for, so the text gives way first.
        let spare = usize::from(area.height.saturating_sub(LOWEST_PANEL)).max(3);
        details.truncate(spare.saturating_sub(head.len() + status.len()).max(1));
        head.truncate(spare.saturating_sub(details.len() + status.len()).max(1));
        let height = |lines: &[Line<'_>]| Constraint::Length(lines.len() as u16);
        let [head_area, body, details_area, status_area] = Layout::vertical([
            height(&head),
            Constraint::Fill(1),
            height(&details),
            height(&status),
        ])
        .areas(area);
        self.lines(indented(head_area), head);
        self.lines(indented(details_area), details);
        self.lines(indented(status_area), status);
        match (&app.sweep, &app.scene) {
            (Some(sweep), _) => sweep::draw(self, sweep, body),
            (None, Some(scene)) => self.panels(scene, body),
            (None, None) => drop(self.panel(body, "")),
        }
        if app.progress.is_some() {
            self.buffer.set_style(
                body.union(details_area),
                self.theme.muted().add_modifier(Modifier::DIM),
            );
        }
        line_editor::draw(self, indented(head_area), indented(details_area));
    }

    fn panels(&mut self, scene: &Scene, area: Rect) {
        if scene.answers.iter().all(|answer| answer.is_true_or_false()) {
            return verdict::draw(self, scene, area);
        }
        let roomy = area
            .width
            .saturating_sub(NARROWEST_CHART)
            .min(area.width / 2 + 6);
        let side_width = match &self.app.panel {
            Panel::Table => {
                let (tight, airy) = table::widths(scene, roomy.max(table::USUAL_WIDTH));
                // The table gives up its air if that saves the chart from binning.
                let beside_every_sum = f64::from(area.width) - chart::width_without_bins(scene);
                if (f64::from(tight)..f64::from(airy)).contains(&beside_every_sum) {
                    beside_every_sum as u16
                } else {
                    airy
                }
            }
            Panel::Ways(_) | Panel::Working => table::USUAL_WIDTH.max(area.width / 3),
        };
        let [chart, side] = if area.width >= side_width + NARROWEST_CHART {
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(side_width)]).areas(area)
        } else if area.height >= 2 * LOWEST_PANEL + 2 {
            Layout::vertical([Constraint::Fill(1); 2]).areas(area)
        } else if matches!(self.app.panel, Panel::Table) {
            [area, Rect::ZERO]
        } else {
            [Rect::ZERO, area]
        };
        self.geometry.rows = usize::from(area.height);
        if !chart.is_empty() {
            chart::draw(self, scene, chart);
        }
        match &self.app.panel {
            _ if side.is_empty() => {}
            Panel::Table => table::draw(self, scene, side),
            Panel::Ways(listing) => ways::draw(self, scene, listing, side),
            Panel::Working => working::draw(self, scene, side),
        }
    }

    /// Draws a frame, and returns the room within it.
    fn panel<'a>(&mut self, area: Rect, title: impl Into<Line<'a>>) -> Rect {
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.theme.muted());
        let inner = block.inner(area);
        block.render(area, self.buffer);
        self.on_border(area, area.top(), title.into());
        inner
    }

    fn on_border(&mut self, panel: Rect, y: u16, mut text: Line<'_>) {
        if text.width() > 0 {
            text.spans.insert(0, " ".into());
            text.spans.push(" ".into());
            let place = Rect::new(
                panel.x + 1,
                y,
                panel
                    .width
                    .saturating_sub(2)
                    .min(text.width().min(9999) as u16),
                1,
            );
            self.buffer.set_style(place, Style::reset());
            self.lines(place, [text]);
        }
    }

    /// As many as fit, one a row.
    fn lines<'a>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'a>>) {
        for (line, row) in lines
            .into_iter()
            .zip(area.intersection(self.buffer.area).rows())
        {
            self.buffer.set_line(row.x, row.y, &line, row.width);
        }
    }

    /// A sentence in place of a panel's contents.
    fn notice(&mut self, area: Rect, text: &str) {
        let area = indented(area);
        self.lines(area, wrapped(text, area.width, self.theme.muted()));
    }

    /// The mark of a roll among several: a bar for the live one.
    fn legend_mark(&self, scene: &Scene, roll: usize) -> Span<'static> {
        Span::styled(
            if roll == scene.live {
                "█"
            } else {
                Theme::mark(roll)
            },
            self.theme.series(roll),
        )
    }
}

fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    textwrap::wrap(text, usize::from(width).max(1))
        .into_iter()
        .map(|line| Line::styled(line.into_owned(), style))
        .collect()
}

/// Wrapped to at most so many lines, with an ellipsis if there is more.
fn wrapped_within(text: &str, width: u16, most: usize, style: Style) -> Vec<Line<'static>> {
    let mut lines = wrapped(text, width, style);
    if lines.len() > most {
        let rest: Vec<_> = lines
            .drain(most - 1..)
            .take(2)
            .map(|line| line.to_string())
            .collect();
        lines.push(Line::styled(
            glyphs::cut(&rest.join(" "), width.into()),
            style,
        ));
    }
    lines
}

fn indented(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

fn title(text: impl Into<String>) -> Line<'static> {
    text.into().bold().into()
}

fn row_at(area: Rect, index: usize) -> Rect {
    Rect {
        y: area.y + index as u16,
        height: 1,
        ..area
    }
    .intersection(area)
}
