//! A stacked bar, and the legend that all such bars of a panel share.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::distribution::bounds::Bounds;
use crate::report::ShortNames;
use crate::report::chart::COLOUR_COUNT;
use crate::report::names::{Legend, NameAnswer, NameList, segment_widths};
use crate::report::want::WANT_MARK;
use crate::sheet::Closeness;
use crate::tui::theme::Theme;
use crate::tui::view::canvas::{middle_row, with_columns};
use crate::tui::view::{Canvas, text};

const SWATCH_WIDTH: usize = 2;
const ENTRY_GAP: &str = "  ";
const MAX_LEGEND_ROWS: usize = 2;
/// Names are shortened down to this, to fit the legend into its rows.
const MIN_LABEL_WIDTH: usize = 6;

/// The colours and the legend of a panel's stacked bars.
pub(in crate::tui::view) struct StackStyle {
    legend: Legend,
    /// The indices of the selected names' entries in the legend.
    selected: Vec<usize>,
    theme: Theme,
}

impl StackStyle {
    /// The style for the names in `list`. The one at the index `including` has a colour of its own.
    pub(in crate::tui::view) fn new(
        canvas: &Canvas<'_>,
        list: &NameList,
        including: Option<usize>,
    ) -> Self {
        Self {
            legend: Legend::new(list, COLOUR_COUNT, including),
            selected: Vec::new(),
            theme: canvas.theme,
        }
    }

    /// Underlines these `names` in the legend.
    pub(super) fn with_selected(mut self, names: &[String]) -> Self {
        self.selected = names
            .iter()
            .filter_map(|name| self.legend.entry_of(name))
            .collect();
        self
    }

    /// The legend, with its names shortened until it fits in `MAX_LEGEND_ROWS`, if it can.
    pub(in crate::tui::view) fn legend_lines(&self, width: u16) -> Vec<Line<'static>> {
        let width = usize::from(width);
        let labels = ShortNames::from_texts(self.legend.labels.clone());
        let mut label_width = width.saturating_sub(SWATCH_WIDTH + 1).max(MIN_LABEL_WIDTH);
        loop {
            let lines = self.wrap_entries(&labels.fitted(label_width), width);
            if lines.len() <= MAX_LEGEND_ROWS || label_width == MIN_LABEL_WIDTH {
                return lines;
            }
            label_width = (label_width * 3 / 4).max(MIN_LABEL_WIDTH);
        }
    }

    /// Wraps the legend's entries to `width`. No entry is split between two lines.
    fn wrap_entries(&self, labels: &[String], width: usize) -> Vec<Line<'static>> {
        let mut lines: Vec<Line<'static>> = Vec::new();
        for (entry, label) in labels.iter().enumerate() {
            let fill = self.theme.name_segment(&self.legend, entry);
            let style = text::style_if(
                self.selected.contains(&entry),
                Style::new().bold().underlined(),
            );
            let spans = [
                Span::styled(fill.shade.repeat(SWATCH_WIDTH), fill.style),
                " ".into(),
                Span::styled(label.clone(), style),
            ];
            let needed = ENTRY_GAP.len() + SWATCH_WIDTH + 1 + label.width();
            match lines.last_mut() {
                Some(line) if line.width() + needed <= width => {
                    line.push_span(ENTRY_GAP);
                    line.extend(spans);
                }
                _ => lines.push(Line::from_iter(spans)),
            }
        }
        lines
    }

    /// Marks where the segments of `answer`'s bar would meet if it had its wanted odds, in the top row
    /// of the bar's `strip`. An edge is known if all the chances on one side of it are wanted.
    pub(super) fn draw_wanted_edges(
        &self,
        canvas: &mut Canvas<'_>,
        answer: &NameAnswer,
        closeness: &Closeness,
        strip: Rect,
    ) {
        let wanted = |label: &String| {
            self.legend.entry_of(label)?;
            let Some(index) = answer.index_of(label) else {
                return Some(0.0);
            };
            closeness.wanted_chance(Bounds::point(index as i64), &answer.distribution)
        };
        let shares = Vec::from_iter(self.legend.labels.iter().map(wanted));
        let sum = |shares: &[Option<f64>]| shares.iter().copied().sum::<Option<f64>>();
        for edge in 1..shares.len() {
            let (before, after) = shares.split_at(edge);
            // In a strip of one row, a mark would hide a figure.
            if let Some(share) = sum(before).or(sum(after).map(|after| 1.0 - after))
                && strip.height > 1
            {
                canvas.draw_mark_on_bar(strip, (share * f64::from(strip.width)).round(), WANT_MARK);
            }
        }
    }

    /// Fills `area` with `answer`'s stacked bar. Segments show their name and chance, if they fit.
    pub(in crate::tui::view) fn draw_bar(
        &self,
        canvas: &mut Canvas<'_>,
        answer: &NameAnswer,
        area: Rect,
    ) {
        let segments = self.legend.segments(answer);
        let mut x = area.x;
        let widths = segment_widths(&segments, area.width.into());
        for (segment, width) in segments.iter().zip(widths) {
            let fill = self.theme.name_segment(&self.legend, segment.entry);
            let segment_area = with_columns(area, x, width as u16);
            x += segment_area.width;
            canvas.draw_in_each_row(segment_area, &fill.shade.repeat(width), fill.style);

            // Without colour, some of the fill must show on each side of the text.
            let padding = if self.theme.has_colour { "" } else { " " };
            let captions = self.legend.captions(segment).into_iter();
            let mut captions = captions.map(|caption| format!("{padding}{caption}{padding}"));
            if let Some(caption) = captions.find(|text| text.width() + padding.len() < width) {
                canvas.draw_centred(middle_row(segment_area), &caption, fill.style);
            }
        }
    }
}
