//! The buffer of one frame, and the drawing operations that all panels share.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use unicode_width::UnicodeWidthStr;

use super::text;
use crate::sheet::Closeness;
use crate::tui::app::{App, Geometry};
use crate::tui::jobs::NumberScene;
use crate::tui::theme::Theme;

/// A cell that is filled from the bottom, by the number of eighths.
pub(crate) const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

pub(crate) struct Canvas<'a> {
    pub(crate) app: &'a App,
    pub(crate) theme: Theme,
    pub(crate) buffer: &'a mut Buffer,
    /// Sizes and click targets, which the panels fill in as they are drawn.
    pub(crate) geometry: Geometry,
    /// The cursor's position. `None` hides it.
    pub(crate) cursor: Option<Position>,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(app: &'a App, buffer: &'a mut Buffer) -> Self {
        Self {
            app,
            theme: app.theme(),
            buffer,
            geometry: Geometry::default(),
            cursor: None,
        }
    }

    /// Draws a border with a title, and returns the area inside it.
    pub(crate) fn draw_border<'t>(&mut self, area: Rect, title: impl Into<Line<'t>>) -> Rect {
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.theme.muted());
        let inner = block.inner(area);
        block.render(area, self.buffer);
        self.draw_title(area, title.into());
        inner
    }

    /// Writes on the top border of `panel`.
    pub(crate) fn draw_title(&mut self, panel: Rect, title: Line<'_>) {
        self.draw_on_border(panel, panel.top(), title);
    }

    /// Writes on the bottom border of `panel`.
    pub(crate) fn draw_footnote(&mut self, panel: Rect, note: &str) {
        let note = Span::styled(note, self.theme.muted());
        self.draw_on_border(panel, panel.bottom() - 1, note.into());
    }

    /// Writes at the right end of the top border of `panel`, above its last column of figures.
    pub(crate) fn draw_column_heading(&mut self, panel: Rect, heading: &str) {
        let width = (heading.width() + "╭  ╮".width()).min(panel.width.into()) as u16;
        let end = with_columns(panel, panel.right() - width, width);
        self.draw_title(end, Span::styled(heading, self.theme.muted()).into());
    }

    fn draw_on_border(&mut self, panel: Rect, y: u16, mut line: Line<'_>) {
        if line.width() == 0 {
            return;
        }
        line.spans.insert(0, " ".into());
        line.spans.push(" ".into());
        let width_between_corners = usize::from(panel.width.saturating_sub(2));
        let width = line.width().min(width_between_corners) as u16;
        let area = Rect::new(panel.x + 1, y, width, 1);
        self.buffer.set_style(area, Style::reset());
        self.draw_line(area, line);
    }

    /// Draws in the top row of `area`, cut to its width.
    pub(crate) fn draw_line(&mut self, area: Rect, line: Line<'_>) {
        self.draw_lines(area, [line]);
    }

    /// Draws `text` in the top row of `area`, cut to its width.
    pub(crate) fn draw_text(&mut self, area: Rect, text: impl AsRef<str>, style: Style) {
        self.draw_line(area, Line::styled(text.as_ref(), style));
    }

    /// Draws the same `text` in each row of `area`.
    pub(crate) fn draw_in_each_row(&mut self, area: Rect, text: &str, style: Style) {
        self.draw_lines(area, std::iter::repeat(Line::styled(text, style)));
    }

    /// Draws one line in each row of `area`. A line that does not fit ends in an ellipsis.
    pub(crate) fn draw_lines<'t>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'t>>) {
        let rows = area.intersection(self.buffer.area).rows();
        for (line, row) in lines.into_iter().zip(rows) {
            self.buffer.set_line(row.x, row.y, &line, row.width);
            // A figure that is cut short would read as another figure.
            let width = usize::from(row.width);
            if width > 0 && line.width() > width && line.to_string().trim_end().width() > width {
                self.buffer[(row.right() - 1, row.y)].set_symbol("…");
            }
        }
    }

    /// Centres `text` in the top row of `area`, and leaves the cells on both sides as they are.
    pub(crate) fn draw_centred(&mut self, area: Rect, text: &str, style: Style) {
        let indent = usize::from(area.width)
            .saturating_sub(text.width())
            .div_ceil(2) as u16;
        let rest = with_columns(area, area.x + indent, area.width - indent);
        self.draw_line(rest, Span::styled(text, style).into());
    }

    /// Draws a bar from the foot of `area`. A bar stands for a possible outcome, so it gets at
    /// least an eighth of a row.
    pub(crate) fn draw_vertical_bar(&mut self, area: Rect, rows_high: f64, style: Style) {
        let eighths = ((rows_high * 8.0).round() as usize).max(1);
        let style = Style::reset().patch(style);
        let rows_upwards = (area.top()..area.bottom()).rev();
        for (rows_below, y) in rows_upwards.take(eighths.div_ceil(8)).enumerate() {
            let symbol = EIGHTHS[(eighths - rows_below * 8).min(8)];
            for x in area.left()..area.right() {
                self.buffer[(x, y)].set_symbol(symbol).set_style(style);
            }
        }
    }

    /// Draws a sentence in place of a panel's contents.
    pub(crate) fn draw_notice(&mut self, area: Rect, notice: &str) {
        let area = inside_margin(area);
        self.draw_lines(area, text::wrap(notice, area.width, self.theme.muted()));
    }

    /// How close the peer at `peer_index` is to its `want`, if it has one.
    pub(crate) fn closeness_of_peer(&self, peer_index: usize) -> Option<&'a Closeness> {
        self.app.scene.as_ref()?.closeness_of_peer(peer_index)
    }

    /// Draws `mark` at `columns` from the left of a horizontal bar in the top row of `area`.
    pub(crate) fn draw_mark_on_bar(&mut self, area: Rect, columns: f64, mark: &str) {
        if area.is_empty() {
            return;
        }
        let cell = &mut self.buffer[(area.x + (columns as u16).min(area.width - 1), area.y)];
        // Inside a bar the mark is reversed, so that the cell keeps the bar's colour.
        if cell.symbol() == EIGHTHS[8] {
            cell.set_style(Style::new().reversed());
        } else {
            cell.set_style(Style::reset());
        }
        cell.set_symbol(mark);
    }

    /// Whether a footnote may advise pressing `z`. In the pane or a search, that key does not zoom.
    pub(crate) fn can_toggle_zoom(&self) -> bool {
        !self.app.is_pane_open() && self.app.search().is_none()
    }

    /// The selected bars' style: no colour among several rolls, as one has the highlight's colour.
    pub(crate) fn selection_style(&self, scene: &NumberScene) -> Style {
        if scene.has_several_rolls() {
            Style::reset()
        } else {
            self.theme.highlight()
        }
    }

    /// The symbol by which the chart shows a roll: a bar for the live one, or else its mark.
    pub(crate) fn legend_mark(&self, scene: &NumberScene, roll_index: usize) -> Span<'static> {
        let symbol = if roll_index == scene.peers.live_index {
            "█"
        } else {
            Theme::mark(roll_index)
        };
        Span::styled(symbol, self.theme.series(roll_index))
    }
}

/// `area` without its first and last columns.
pub(crate) fn inside_margin(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

/// The rows of `area`, in `width` columns from `x`.
pub(crate) fn with_columns(area: Rect, x: u16, width: u16) -> Rect {
    Rect { x, width, ..area }
}

/// The columns of `area`, in `height` rows from `y`.
pub(crate) fn with_rows(area: Rect, y: u16, height: u16) -> Rect {
    Rect { y, height, ..area }
}

/// One row of `area`, counted from its top. It is empty if `area` has no such row.
pub(crate) fn row_at(area: Rect, index: usize) -> Rect {
    let y = area.y + index as u16;
    Rect::new(area.x, y, area.width, 1).intersection(area)
}

/// The row of `area` in which the text of a thick bar or a high cell stands.
pub(crate) fn middle_row(area: Rect) -> Rect {
    row_at(area, usize::from(area.height.saturating_sub(1) / 2))
}
