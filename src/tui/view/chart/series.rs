//! What stands between the axes: the live roll's bars, and the curves laid over them.

use std::collections::HashSet;

use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use super::{Canvas, Curve, Plot};
use crate::tui::app::Spot;
use crate::tui::jobs::Scene;

const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
/// Lower than this, in rows, a curve would only hide the bars of the tails.
const LOWEST_CURVE: f64 = 0.3;

impl Plot {
    pub(super) fn bars(&self, canvas: &mut Canvas<'_>, scene: &Scene) {
        let (app, area, live) = (canvas.app, self.area, scene.live().distribution.table());
        let (selected, range) = (
            self.bins.bar_of(app.selection.sum(scene)),
            app.selection.range(scene),
        );
        // Among several rolls, the highlight's colour belongs to one of them.
        let highlight = if scene.answers.len() > 1 {
            Style::reset()
        } else {
            canvas.theme.highlight()
        };
        for (bar, &height) in self.bars.iter().enumerate() {
            let (sums, slot) = (self.bins.sums(bar), self.slot(bar));
            let is_in_range = range.is_some_and(|range| range.bounds().overlaps(sums));
            let style = if is_in_range || selected == Some(bar) {
                highlight
            } else {
                canvas.theme.series(scene.live)
            };
            let eighths = if height.is_finite() {
                ((self.scale.rows(height) * 8.0).round() as usize).max(1)
            } else {
                0
            };
            for (row, y) in (area.top()..area.bottom())
                .rev()
                .enumerate()
                .take(eighths.div_ceil(8))
            {
                for x in self.filled(bar) {
                    canvas.buffer[(x, y)]
                        .set_symbol(EIGHTHS[(eighths - row * 8).min(8)])
                        .set_style(style);
                }
            }
            if is_in_range {
                canvas.buffer.set_string(
                    slot.start,
                    area.bottom(),
                    "━".repeat(slot.len()),
                    highlight,
                );
            }
            let possible = live.indices(sums);
            let sum = if possible.is_empty() {
                sums.low
            } else {
                live.value(possible.start.midpoint(possible.end - 1))
            };
            canvas.geometry.spots.push((
                Rect::new(slot.start, area.y, slot.len() as u16, area.height + 2),
                Spot::Bar(sum),
            ));
        }
        selected.into_iter().for_each(|bar| {
            canvas
                .buffer
                .set_string(self.middle(bar), area.bottom(), "▲", highlight)
        });
    }

    pub(super) fn curves(&self, canvas: &mut Canvas<'_>) {
        self.curves
            .iter()
            .filter(|curve| curve.is_joined)
            .for_each(|curve| self.line(canvas, curve));
        let mut taken = HashSet::new();
        for Curve {
            heights,
            mark,
            style,
            is_joined,
        } in &self.curves
        {
            let Some(mark) = mark else { continue };
            let is_possible =
                |bar: usize| heights.get(bar).is_some_and(|height| height.is_finite());
            // On a crowded line, every third mark is enough to tell it by.
            let is_crowded = |bar: usize| {
                *is_joined
                    && self.slot_width() < 1.5
                    && is_possible(bar + 1)
                    && is_possible(bar.wrapping_sub(1))
            };
            for bar in (0..heights.len())
                .filter(|&bar| is_possible(bar) && (bar % 3 == 0 || !is_crowded(bar)))
            {
                let mut places = [self.middle(bar)]
                    .into_iter()
                    .chain(self.slot(bar).rev())
                    .map(|x| (x, self.row_of(heights[bar])));
                places
                    .find(|&place| taken.insert(place))
                    .into_iter()
                    .for_each(|place| overlay(canvas, place, mark, *style, style.fg));
            }
        }
    }

    fn row_of(&self, height: f64) -> u16 {
        self.area.bottom() - (self.scale.rows(height).ceil() as u16).clamp(1, self.area.height)
    }

    /// Steps from bar to bar. It breaks at an impossible sum, which it would give a chance.
    fn line(&self, canvas: &mut Canvas<'_>, curve: &Curve) {
        let is_drawn = |height: f64| {
            height.is_finite() && (curve.mark.is_some() || self.scale.rows(height) >= LOWEST_CURVE)
        };
        for (bar, pair) in curve
            .heights
            .windows(2)
            .enumerate()
            .filter(|(_, pair)| pair.iter().all(|&height| is_drawn(height)))
        {
            let ((left, from), (right, to)) = (
                (self.middle(bar), self.row_of(pair[0])),
                (self.middle(bar + 1), self.row_of(pair[1])),
            );
            // In the gap, or else on the side of the lower bar, so that a bell's line is symmetric.
            let (last, first) = (self.filled(bar).end - 1, self.filled(bar + 1).start);
            let turn = last.midpoint(if to < from { first } else { first + 1 });
            let end = if curve.mark.is_some() {
                right
            } else {
                first.midpoint(self.filled(bar + 1).end)
            };
            let level = (left + u16::from(bar > 0 && is_drawn(curve.heights[bar - 1]))..=end)
                .map(|x| ((x, if x < turn { from } else { to }), "─"));
            let upright = (from.min(to)..from.max(to)).map(|y| ((turn, y), "│"));
            let corners = if to < from {
                ["╯", "╭"]
            } else {
                ["╮", "╰"]
            };
            let corners = [(turn, from), (turn, to)]
                .into_iter()
                .zip(corners)
                .filter(|_| from != to);
            for (place, symbol) in level.chain(upright).chain(corners) {
                // A low bar would vanish under the line, and its sum look impossible.
                if place.1 + 1 < self.area.bottom()
                    || !EIGHTHS[1..5].contains(&canvas.buffer[place].symbol())
                {
                    overlay(canvas, place, symbol, curve.style, None);
                }
            }
        }
    }
}

/// On a bar, the symbol is cut out of it, so that the bar stays whole. A thin line would be lost
/// there in any colour but the background's, so only a mark has a colour `on_bar`.
fn overlay(
    canvas: &mut Canvas<'_>,
    place: (u16, u16),
    symbol: &str,
    style: Style,
    on_bar: Option<Color>,
) {
    let cell = &mut canvas.buffer[place];
    let is_on_bar = (EIGHTHS[5..].contains(&cell.symbol())
        || cell.modifier.contains(Modifier::REVERSED))
        && !canvas.app.options.is_ascii;
    let cut_out = Style::new()
        .bg(on_bar.unwrap_or(Color::Reset))
        .add_modifier(Modifier::REVERSED);
    cell.set_symbol(symbol).set_style(if is_on_bar {
        cut_out
    } else {
        Style::reset().patch(style)
    });
}
