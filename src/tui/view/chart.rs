//! The bar chart. The live roll is bars; pinned rolls, the normal curve and random results are marks.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};

use super::{Canvas, title};
use crate::distribution::bounds::Bounds;
use crate::report::View;
use crate::report::chart::{Bins, MOST_SERIES, Scale, round_step};
use crate::tui::app::Spot;
use crate::tui::jobs::Scene;
use crate::tui::theme::Theme;

const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
const NORMAL_MARK: &str = "•";
const THROWS_MARK: &str = "○";
const USUAL_LABEL_WIDTH: u16 = 3;
const WIDEST_BAR: f64 = 15.0;
/// Lower than this, in rows, the normal curve would only hide the bars of the tails.
const LOWEST_CURVE: f64 = 0.3;

struct Marks {
    heights: Vec<f64>,
    symbol: &'static str,
    style: Style,
}

struct Plot {
    bins: Bins,
    scale: Scale,
    bars: Vec<f64>,
    marks: Vec<Marks>,
    /// Where the bars stand, without the axes.
    area: Rect,
}

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &Scene, area: Rect) {
    let inner = canvas.panel(area, "");
    // The labels' width decides the bins, and the bins the labels.
    let mut label_width = USUAL_LABEL_WIDTH;
    let plot = loop {
        if inner.width < label_width + 3 || inner.height < 3 {
            return;
        }
        let plot = Plot::fit(
            canvas,
            scene,
            Rect::new(inner.x + label_width + 1, inner.y, inner.width - label_width - 1, inner.height - 2),
        );
        match plot.scale.ticks.iter().map(|(_, label)| label.len() as u16).max() {
            Some(needed) if needed > label_width => label_width = needed,
            _ => break plot,
        }
    };
    plot.vertical_axis(canvas, label_width);
    plot.horizontal_axis(canvas, inner);
    plot.bars(canvas, scene);
    plot.marks(canvas);
    plot.captions(canvas, scene, area);
}

impl Plot {
    fn fit(canvas: &Canvas<'_>, scene: &Scene, area: Rect) -> Self {
        let (app, theme, page, live) = (canvas.app, canvas.theme, scene.page(MOST_SERIES), &scene.live().distribution);
        let selected = app.selection.sum(scene);
        let is_on_the_page = scene.answers[page.clone()]
            .iter()
            .any(|answer| !answer.distribution.table().indices(Bounds::point(selected)).is_empty());
        let bins = Bins::fit(
            &scene.answers[page.clone()],
            area.width.into(),
            app.is_zoomed,
            is_on_the_page.then_some(selected),
        );
        let bars = bins.heights(live, live, app.view);

        let pinned = |roll: usize| {
            let odds = &scene.answers[roll].distribution;
            Marks { heights: bins.heights(odds, odds, app.view), symbol: Theme::mark(roll), style: theme.series(roll) }
        };
        let mut marks: Vec<_> = page.filter(|&roll| roll != scene.live).map(pinned).collect();
        let throws = app.throws.iter().map(|throws| bins.heights(&throws.tally, live, app.view));
        marks.extend(throws.map(|heights| Marks { heights, symbol: THROWS_MARK, style: theme.throws() }));
        let exact: Vec<_> = bars.iter().chain(marks.iter().flat_map(|marks| &marks.heights)).copied().collect();
        let normal =
            scene.studies().and_then(|studies| studies.normal.as_ref()).filter(|_| app.shows_normal).map(|normal| {
                let sums_per_bar = if app.view == View::Exactly { (bins.sums_per_bar as f64).log10() } else { 0.0 };
                (0..bins.len)
                    .map(|bar| normal.log10_within(bins.counted(bar, app.view)) - sums_per_bar)
                    .collect::<Vec<_>>()
            });
        // The curve may raise the top of the scale, but its tails may not stretch the bottom.
        let peak = normal.iter().flatten().copied().reduce(f64::max);
        let scale = Scale::fit(exact.iter().copied().chain(peak), area.height.into(), app.is_logarithmic);
        marks.splice(0..0, normal.map(|heights| Marks { heights, symbol: NORMAL_MARK, style: theme.normal_curve() }));
        Self { bins, scale, bars, marks, area }
    }

    /// Columns for each bar with its gap. All get the same if that fills most of the room.
    fn slot_width(&self) -> f64 {
        let exact = f64::from(self.area.width) / self.bins.len as f64;
        if exact >= 2.0 || exact.floor() / exact > 0.85 { exact.floor() } else { exact }
    }

    /// The column at so many bars from the left.
    fn column(&self, bars: f64) -> u16 {
        let margin = ((f64::from(self.area.width) - self.slot_width() * self.bins.len as f64) / 2.0).floor().max(0.0);
        self.area.x + ((margin + bars * self.slot_width() + 1e-6) as u16).min(self.area.width)
    }

    fn slot(&self, bar: usize) -> Range<u16> {
        self.column(bar as f64)..self.column(bar as f64 + 1.0)
    }

    fn filled(&self, bar: usize) -> Range<u16> {
        let (slot, width) = (self.slot(bar), self.slot_width());
        let gap = if width < 2.0 { 0 } else { (width / 6.0).round().max(1.0).max(width - WIDEST_BAR) as u16 };
        slot.start + gap.div_ceil(2)..slot.end - gap / 2
    }

    fn middle(&self, bar: usize) -> u16 {
        let filled = self.filled(bar);
        filled.start.midpoint(filled.end - 1)
    }

    fn vertical_axis(&self, canvas: &mut Canvas<'_>, label_width: u16) {
        let (area, width) = (self.area, usize::from(label_width));
        let rows = (1..=usize::from(area.height)).rev().map(|row| {
            match self.scale.ticks.iter().find(|(tick, _)| *tick == row) {
                Some((_, label)) => format!("{label:>width$}┤"),
                None => format!("{:width$}│", ""),
            }
        });
        let rows = rows.chain([format!("{:width$}└{}", "", "─".repeat(area.width.into()))]);
        let (place, muted) = (
            Rect::new(area.x - label_width - 1, area.y, area.width + label_width + 1, area.height + 1),
            canvas.theme.muted(),
        );
        canvas.lines(place, rows.map(|row| Line::styled(row, muted)));
    }

    fn horizontal_axis(&self, canvas: &mut Canvas<'_>, inner: Rect) {
        let (bins, sums, muted) = (&self.bins, self.bins.all_sums(), canvas.theme.muted());
        let longest = sums.low.to_string().len().max(sums.high.to_string().len()) as f64;
        let bars_apart = if bins.sums_per_bar == 1 && self.slot_width() > longest {
            1.0
        } else {
            (longest + 2.0) / self.slot_width()
        };
        let sums_apart = bars_apart * bins.sums_per_bar as f64;
        let mut ticks: Vec<_> = match bins.step {
            // Where every bar is one sum, a tick must name a sum that has a bar.
            2.. if bins.sums_per_bar == 1 => {
                (0..bins.len).step_by(round_step(bars_apart) as usize).map(|bar| bins.sums(bar).low).collect()
            }
            _ => bins.multiples_of(round_step(sums_apart * bins.step as f64)).collect(),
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
            let start =
                x.saturating_sub((label.len() as u16 - 1) / 2).min(inner.right().saturating_sub(label.len() as u16));
            if start >= free_from && x < inner.right() {
                canvas.buffer.set_string(x, self.area.bottom(), "┬", muted);
                canvas.buffer.set_string(start, self.area.bottom() + 1, &label, muted);
                free_from = start + label.len() as u16 + 1;
            }
        }
    }

    fn bars(&self, canvas: &mut Canvas<'_>, scene: &Scene) {
        let (app, area, live) = (canvas.app, self.area, scene.live().distribution.table());
        let (selected, range) = (self.bins.bar_of(app.selection.sum(scene)), app.selection.range(scene));
        // Among several rolls, the highlight's colour belongs to one of them.
        let highlight = if scene.answers.len() > 1 { Style::reset() } else { canvas.theme.highlight() };
        for (bar, &height) in self.bars.iter().enumerate() {
            let (sums, slot) = (self.bins.sums(bar), self.slot(bar));
            let is_in_range = range.is_some_and(|range| range.bounds().overlaps(sums));
            let style = if is_in_range || selected == Some(bar) { highlight } else { canvas.theme.series(scene.live) };
            let eighths =
                if height.is_finite() { ((self.scale.rows(height) * 8.0).round() as usize).max(1) } else { 0 };
            for (row, y) in (area.top()..area.bottom()).rev().enumerate().take(eighths.div_ceil(8)) {
                for x in self.filled(bar) {
                    canvas.buffer[(x, y)].set_symbol(EIGHTHS[(eighths - row * 8).min(8)]).set_style(style);
                }
            }
            if is_in_range {
                canvas.buffer.set_string(slot.start, area.bottom(), "━".repeat(slot.len()), highlight);
            }
            let possible = live.indices(sums);
            let sum =
                if possible.is_empty() { sums.low } else { live.value(possible.start.midpoint(possible.end - 1)) };
            canvas
                .geometry
                .spots
                .push((Rect::new(slot.start, area.y, slot.len() as u16, area.height + 2), Spot::Bar(sum)));
        }
        selected.into_iter().for_each(|bar| canvas.buffer.set_string(self.middle(bar), area.bottom(), "▲", highlight));
    }

    fn marks(&self, canvas: &mut Canvas<'_>) {
        let mut taken = std::collections::HashSet::new();
        // The later ones matter more, and choose their places first.
        for Marks { heights, symbol, style } in self.marks.iter().rev() {
            for (bar, &height) in heights.iter().enumerate().filter(|(_, height)| height.is_finite()) {
                let rows = self.scale.rows(height);
                let is_visible = rows >= LOWEST_CURVE || *symbol != NORMAL_MARK;
                let y = self.area.bottom() - (rows.ceil() as u16).clamp(1, self.area.height);
                let mut places = [self.middle(bar)].into_iter().chain(self.slot(bar).rev()).map(|x| (x, y));
                let Some(place) = places.find(|&place| is_visible && taken.insert(place)) else { continue };
                let cell = &mut canvas.buffer[place];
                // On a bar, the mark is cut out of it, so that the bar stays whole.
                let on_bar = Style::new().bg(style.fg.unwrap_or(Color::Reset)).add_modifier(Modifier::REVERSED);
                let is_on_bar = EIGHTHS[5..].contains(&cell.symbol()) && !canvas.app.options.is_ascii;
                cell.set_symbol(symbol).set_style(if is_on_bar { on_bar } else { Style::reset().patch(*style) });
            }
        }
    }

    fn captions(&self, canvas: &mut Canvas<'_>, scene: &Scene, panel: Rect) {
        let (app, theme) = (canvas.app, canvas.theme);
        let mut heading = title(app.view.title());
        let remarks = [
            (app.is_logarithmic, "log".to_owned()),
            (self.bins.sums_per_bar > 1, format!("{} sums a bar", self.bins.sums_per_bar)),
        ];
        heading.spans.extend(
            remarks
                .into_iter()
                .filter(|(applies, _)| *applies)
                .map(|(_, remark)| Span::styled(format!(" · {remark}"), theme.muted())),
        );
        canvas.on_border(panel, panel.top(), heading);

        let has_normal = self.marks.first().is_some_and(|marks| marks.symbol == NORMAL_MARK);
        let legend = [
            has_normal.then(|| format!("{NORMAL_MARK} normal")),
            app.throws.as_ref().map(|_| format!("{THROWS_MARK} rolled")),
            (self.bins.is_zoomed && scene.live().distribution.table().len() > 1)
                .then(|| "z shows the tails".to_owned()),
        ];
        let legend = legend.into_iter().flatten().collect::<Vec<_>>().join("  ");
        canvas.on_border(panel, panel.bottom() - 1, Span::styled(legend, theme.muted()).into());
    }
}
