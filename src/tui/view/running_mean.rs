//! The small plot of the mean of the throws, within the band in which it mostly stays.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{Canvas, with_columns, with_rows};
use super::text;
use super::trace::Trace;
use crate::report::study::RunningMean;

/// Draws the plot in a panel of at least five rows.
pub(in crate::tui) fn draw(canvas: &mut Canvas<'_>, plot: &RunningMean<'_>, panel: Rect) {
    let inner = canvas.draw_border(panel, text::title(plot.title()));
    canvas.draw_footnote(panel, &format!("± 2 sd/√N: {}", plot.band_text()));
    let labels = plot.labels();
    let margin = (text::max_width(&labels) as u16 + 1).min(inner.width);
    // With an odd number of rows, the middle label stands at the height that it names.
    let rows = (inner.height - 2) | 1;
    let area = with_rows(
        with_columns(inner, inner.x + margin, inner.width - margin),
        inner.y,
        rows,
    );
    if area.is_empty() {
        return;
    }
    let muted = canvas.theme.muted();
    canvas.draw_text(with_rows(inner, area.y + rows / 2, 1), &labels[1], muted);
    let last_column = f64::from(area.width - 1);
    let tick =
        |(across, label): (f64, String)| (area.x + (across * last_column).round() as u16, label);
    canvas.draw_horizontal_axis(
        area,
        with_rows(inner, area.bottom(), 1),
        plot.ticks().map(tick),
    );

    let rows = f64::from(rows);
    let mut band = Trace::new(area);
    let dot_columns = band.dot_columns();
    // Every other dot, so that the band differs from the line without colour.
    for dot_column in (0..dot_columns).step_by(2) {
        for height in plot.band(dot_column as f64 / dot_columns as f64) {
            if height >= 0.0 {
                band.add(dot_column, height * rows, height * rows);
            }
        }
    }
    let mut line = Trace::new(area);
    let in_dots = |(across, height): (f64, f64)| {
        let edge = 1 + (across * (dot_columns - 1) as f64) as usize;
        (edge, height.clamp(0.0, 0.999) * rows)
    };
    line.add_polyline(&Vec::from_iter(plot.points().map(in_dots)));
    for (trace, style) in [(band, muted), (line, canvas.theme.highlight())] {
        for (position, dots) in trace.cells() {
            // A cell has one colour, so the line hides the band where they share one.
            let cell = canvas.buffer[position].set_char(dots.to_char());
            cell.set_style(Style::reset().patch(style));
        }
    }
}
