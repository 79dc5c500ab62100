//! The sweep's grid: shaded chances, or bars for a roll that is true or false.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Canvas, row_at, title, verdict};
use crate::count;
use crate::report::{Answer, View, glyphs, numbers};
use crate::tui::app::{Spot, Sweep};

const LONGEST_ROW_NAME: usize = 18;
const LEAST_CELL_WIDTH: usize = 8;

pub(super) fn draw(canvas: &mut Canvas<'_>, sweep: &Sweep, area: Rect) {
    let theme = canvas.theme;
    let heading = if sweep.is_true_or_false() {
        "Chance that it is true".to_owned()
    } else {
        format!(
            "Chance of {} each target",
            sweep.view.title().to_lowercase()
        )
    };
    let inner = canvas.panel(area, title(heading));
    let height = usize::from(inner.height).saturating_sub(1);
    let values = sweep.values(height);

    let names: Vec<_> = values.clone().map(|value| row_name(sweep, value)).collect();
    let name_width = names.iter().map(|name| name.width()).max().unwrap_or(0);
    let means = sweep
        .rows
        .values()
        .flatten()
        .map(|answer| answer.mean.width() + 2);
    let mean_width = if sweep.is_true_or_false() {
        0
    } else {
        means.fold(8, usize::max)
    };
    let left = 1 + name_width + mean_width + 1;
    let room = usize::from(inner.width).saturating_sub(left + 1);
    let cell_width = LEAST_CELL_WIDTH.max(sweep.target.to_string().len() + 3);
    (canvas.geometry.rows, canvas.geometry.columns) = (height, room / cell_width);
    let targets = sweep.targets(room / cell_width);

    if !sweep.is_true_or_false() {
        let heading = |target: i64| {
            Span::styled(
                format!("{target:>0$} ", cell_width - 1),
                if target == sweep.target {
                    theme.dial()
                } else {
                    Style::new().bold()
                },
            )
        };
        let mean = Span::styled(format!("{:>1$} ", "mean", left - 1), theme.muted());
        canvas.lines(
            inner,
            [[mean]
                .into_iter()
                .chain(targets.clone().map(heading))
                .collect()],
        );
    }
    for (row, (value, name)) in values.zip(&names).enumerate().take(height) {
        let (place, is_selected) = (row_at(inner, row + 1), value == sweep.value);
        let (pointer, style) = if is_selected {
            ("▶", theme.highlight().bold())
        } else {
            (" ", Style::new())
        };
        let mut line = Line::from(Span::styled(
            format!("{pointer}{}{name}", " ".repeat(name_width - name.width())),
            style,
        ));
        match sweep.rows.get(&value) {
            None => line.push_span(Span::styled("  …", theme.muted())),
            Some(Err(error)) => line.push_span(Span::styled(
                format!("  {}", glyphs::cut(&error.to_string(), room + mean_width)),
                theme.muted(),
            )),
            Some(Ok(answer)) if sweep.is_true_or_false() => {
                let bar = if is_selected {
                    theme.highlight()
                } else {
                    theme.series(0)
                };
                line.spans
                    .extend([" ".into()].into_iter().chain(verdict::gauge(
                        canvas,
                        &answer.distribution.chance(1..),
                        room,
                        bar,
                    )));
            }
            Some(Ok(answer)) => {
                line.push_span(format!("{:>mean_width$} ", answer.mean));
                line.spans.extend(targets.clone().map(|target| {
                    cell(
                        canvas,
                        sweep,
                        answer,
                        target,
                        cell_width,
                        is_selected && target == sweep.target,
                    )
                }));
            }
        }
        canvas.lines(place, [line]);
        let cell_area = |column: usize| Rect {
            x: place.x + (left + column * cell_width) as u16,
            width: cell_width as u16,
            ..place
        };
        canvas.geometry.spots.extend(
            targets
                .clone()
                .enumerate()
                .map(|(column, target)| (cell_area(column), Spot::Cell { value, target })),
        );
        canvas.geometry.spots.push((
            place,
            Spot::Cell {
                value,
                target: sweep.target,
            },
        ));
    }
}

/// The whole roll if it is short, or else just the number.
fn row_name(sweep: &Sweep, value: i64) -> String {
    if sweep.roll.text().width() <= LONGEST_ROW_NAME {
        sweep.roll.text_with(&sweep.dial, value)
    } else {
        value.to_string()
    }
}

fn cell(
    canvas: &Canvas<'_>,
    sweep: &Sweep,
    answer: &Answer,
    target: i64,
    width: usize,
    is_selected: bool,
) -> Span<'static> {
    let chance = sweep.view.chance(&answer.distribution, target);
    let percent = format!("{:>1$}", numbers::short_percent(&chance), width - 2);
    // The chance of one exact sum is small, so there the shade is relative to the row's median.
    let whole = if sweep.view == View::Exactly {
        sweep.view.chance(&answer.distribution, answer.median).ways
    } else {
        chance.total
    };
    let (style, shade) = canvas.theme.heat(count::ratio_to_f64(&chance.ways, &whole));
    match is_selected {
        true => Span::styled(format!("[{percent}]"), Style::new().bold().reversed()),
        false if chance.ways.is_zero() => {
            Span::styled(format!(" {percent} "), canvas.theme.muted())
        }
        false => Span::styled(format!(" {percent}{shade}"), style),
    }
}
