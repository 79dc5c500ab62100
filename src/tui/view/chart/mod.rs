//! The bar chart. The live roll is bars; pinned rolls, the normal curve and random results lie over them.

mod axes;
mod series;

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::{Canvas, title};
use crate::distribution::bounds::Bounds;
use crate::report::View;
use crate::report::chart::{Bins, MOST_SERIES, Scale};
use crate::tui::jobs::Scene;
use crate::tui::theme::Theme;

const THROWS_MARK: &str = "○";
const USUAL_LABEL_WIDTH: u16 = 3;
const WIDEST_BAR: f64 = 15.0;

/// A height for each bar, drawn as marks, a line, or both.
struct Curve {
    heights: Vec<f64>,
    mark: Option<&'static str>,
    is_joined: bool,
    style: Style,
}

/// The width at which each sum just gets a bar.
pub(super) fn width_without_bins(scene: &Scene) -> f64 {
    scene.live().distribution.table().lattice().len() + f64::from(USUAL_LABEL_WIDTH) + 3.0
}

struct Plot {
    bins: Bins,
    scale: Scale,
    bars: Vec<f64>,
    curves: Vec<Curve>,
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
            Rect::new(
                inner.x + label_width + 1,
                inner.y,
                inner.width - label_width - 1,
                inner.height - 2,
            ),
        );
        match plot
            .scale
            .ticks
            .iter()
            .map(|(_, label)| label.len() as u16)
            .max()
        {
            Some(needed) if needed > label_width => label_width = needed,
            _ => break plot,
        }
    };
    plot.vertical_axis(canvas, label_width);
    plot.horizontal_axis(canvas, inner);
    plot.bars(canvas, scene);
    plot.curves(canvas);
    plot.captions(canvas, scene, area);
}

impl Plot {
    fn fit(canvas: &Canvas<'_>, scene: &Scene, area: Rect) -> Self {
        let (app, theme, page, live) = (
            canvas.app,
            canvas.theme,
            scene.page(MOST_SERIES),
            &scene.live().distribution,
        );
        let selected = app.selection.sum(scene);
        let is_on_the_page = scene.answers[page.clone()].iter().any(|answer| {
            !answer
                .distribution
                .table()
                .indices(Bounds::point(selected))
                .is_empty()
        });
        let bins = Bins::fit(
            &scene.answers[page.clone()],
            area.width.into(),
            app.is_zoomed,
            is_on_the_page.then_some(selected),
        );
        let bars = bins.heights(live, live, app.view);

        let pinned = |roll: usize| {
            let odds = &scene.answers[roll].distribution;
            Curve {
                heights: bins.heights(odds, odds, app.view),
                mark: Some(Theme::mark(roll)),
                is_joined: true,
                style: theme.series(roll),
            }
        };
        let mut curves: Vec<_> = page
            .filter(|&roll| roll != scene.live)
            .map(pinned)
            .collect();
        let throws = app
            .throws
            .iter()
            .map(|throws| bins.heights(&throws.tally, live, app.view));
        curves.extend(throws.map(|heights| Curve {
            heights,
            mark: Some(THROWS_MARK),
            is_joined: false,
            style: Style::new(),
        }));
        let exact: Vec<_> = bars
            .iter()
            .chain(curves.iter().flat_map(|curve| &curve.heights))
            .copied()
            .collect();
        let normal = scene
            .studies()
            .and_then(|studies| studies.normal.as_ref())
            .filter(|_| app.shows_normal)
            .map(|normal| {
                let sums_per_bar = if app.view == View::Exactly {
                    (bins.sums_per_bar as f64).log10()
                } else {
                    0.0
                };
                (0..bins.len)
                    .map(|bar| normal.log10_within(bins.counted(bar, app.view)) - sums_per_bar)
                    .collect::<Vec<_>>()
            });
        // The curve may raise the top of the scale, but its tails may not stretch the bottom.
        let peak = normal.iter().flatten().copied().reduce(f64::max);
        let scale = Scale::fit(
            exact.iter().copied().chain(peak),
            area.height.into(),
            app.is_logarithmic,
        );
        curves.extend(normal.map(|heights| Curve {
            heights,
            mark: None,
            is_joined: true,
            style: Style::new().bold(),
        }));
        Self {
            bins,
            scale,
            bars,
            curves,
            area,
        }
    }

    /// Columns for each bar with its gap. All get the same if that fills most of the room.
    fn slot_width(&self) -> f64 {
        let exact = f64::from(self.area.width) / self.bins.len as f64;
        if exact >= 2.0 || exact.floor() / exact > 0.85 {
            exact.floor()
        } else {
            exact
        }
    }

    /// The column at so many bars from the left.
    fn column(&self, bars: f64) -> u16 {
        let margin = ((f64::from(self.area.width) - self.slot_width() * self.bins.len as f64)
            / 2.0)
            .floor()
            .max(0.0);
        self.area.x + ((margin + bars * self.slot_width() + 1e-6) as u16).min(self.area.width)
    }

    fn slot(&self, bar: usize) -> Range<u16> {
        self.column(bar as f64)..self.column(bar as f64 + 1.0)
    }

    fn filled(&self, bar: usize) -> Range<u16> {
        let (slot, width) = (self.slot(bar), self.slot_width());
        let gap = if width < 2.0 {
            0
        } else {
            (width / 6.0).round().max(1.0).max(width - WIDEST_BAR) as u16
        };
        slot.start + gap.div_ceil(2)..slot.end - gap / 2
    }

    fn middle(&self, bar: usize) -> u16 {
        let filled = self.filled(bar);
        filled.start.midpoint(filled.end - 1)
    }

    fn captions(&self, canvas: &mut Canvas<'_>, scene: &Scene, panel: Rect) {
        let (app, theme) = (canvas.app, canvas.theme);
        let mut heading = title(app.view.title());
        let remarks = [
            (app.is_logarithmic, "log".to_owned()),
            (
                self.bins.sums_per_bar > 1,
                format!("{} sums a bar", self.bins.sums_per_bar),
            ),
        ];
        heading.spans.extend(
            remarks
                .into_iter()
                .filter(|(applies, _)| *applies)
                .map(|(_, remark)| Span::styled(format!(" · {remark}"), theme.muted())),
        );
        canvas.on_border(panel, panel.top(), heading);

        let has_normal = self.curves.iter().any(|curve| curve.mark.is_none());
        let legend = [
            has_normal.then(|| "line: normal".to_owned()),
            app.throws.as_ref().map(|_| format!("{THROWS_MARK} rolled")),
            (self.bins.is_zoomed && scene.live().distribution.table().len() > 1)
                .then(|| "z shows the tails".to_owned()),
        ];
        let legend = legend.into_iter().flatten().collect::<Vec<_>>().join("  ");
        canvas.on_border(
            panel,
            panel.bottom() - 1,
            Span::styled(legend, theme.muted()).into(),
        );
    }
}
