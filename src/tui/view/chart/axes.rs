//! The two axes, with their ticks and labels.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Canvas, Plot};
use crate::report::chart::round_step;
use crate::report::numbers;

impl Plot {
    pub(super) fn vertical_axis(&self, canvas: &mut Canvas<'_>, label_width: u16) {
        let (area, width) = (self.area, usize::from(label_width));
        let rows = (1..=usize::from(area.height)).rev().map(|row| {
            match self.scale.ticks.iter().find(|(tick, _)| *tick == row) {
                Some((_, label)) => format!("{label:>width$}┤"),
                None => format!("{:width$}│", ""),
            }
        });
        let rows = rows.chain([format!("{:width$}└{}", "", "─".repeat(area.width.into()))]);
        let (place, muted) = (
            Rect::new(
                area.x - label_width - 1,
                area.y,
                area.width + label_width + 1,
                area.height + 1,
            ),
            canvas.theme.muted(),
        );
        canvas.lines(place, rows.map(|row| Line::styled(row, muted)));
    }

    pub(super) fn horizontal_axis(&self, canvas: &mut Canvas<'_>, inner: Rect) {
        let (bins, sums, muted) = (&self.bins, self.bins.all_sums(), canvas.theme.muted());
        let longest = numbers::widest(sums) as f64;
        let bars_apart = if bins.sums_per_bar == 1 && bins.len <= 12 && self.slot_width() > longest
        {
            1.0
        } else {
            (longest + 2.0) / self.slot_width()
        };
        let sums_apart = bars_apart * bins.sums_per_bar as f64;
        let mut ticks: Vec<_> = match bins.step {
            // Where every bar is one sum, a tick must name a sum that has a bar.
            2.. if bins.sums_per_bar == 1 => (0..bins.len)
                .step_by(round_step(bars_apart) as usize)
                .map(|bar| bins.sums(bar).low)
                .collect(),
            _ => bins
                .multiples_of(round_step(sums_apart * bins.step as f64))
                .collect(),
        };
        if ticks.is_empty() {
            ticks.push(sums.low);
        }
        let mut free_from = inner.x;
        for value in ticks {
            let x = bins
                .bar_of(value)
                .filter(|_| bins.sums_per_bar == 1)
                .map_or_else(|| self.column(bins.position(value)), |bar| self.middle(bar));
            let label = value.to_string();
            let start = x
                .saturating_sub((label.len() as u16 - 1) / 2)
                .min(inner.right().saturating_sub(label.len() as u16));
            if start >= free_from && x < inner.right() {
                canvas.buffer.set_string(x, self.area.bottom(), "┬", muted);
                canvas
                    .buffer
                    .set_string(start, self.area.bottom() + 1, &label, muted);
                free_from = start + label.len() as u16 + 1;
            }
        }
    }
}
