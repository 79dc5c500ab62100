//! The table. Only the rows in view are made.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Canvas, row_at, title};
use crate::count::{self, Big};
use crate::distribution::bounds::Bounds;
use crate::report::chart::MOST_SERIES;
use crate::report::rows::OutcomeRows;
use crate::report::{Answer, View, glyphs, numbers};
use crate::tui::app::Spot;
use crate::tui::jobs::Scene;

pub(super) const USUAL_WIDTH: u16 = 41;
/// The frame, the pointer's column, and a space at the right.
const TRIM: usize = 4;
const LONGEST_COUNT: usize = 24;
const SHORTENED_COUNT: usize = 10;
const LONGEST_HEADING: usize = 16;

enum Column {
    Ways,
    Chance { roll: usize, view: Option<View> },
}

fn sum_width(scene: &Scene) -> usize {
    let sums = scene
        .answers
        .iter()
        .filter_map(|answer| answer.distribution.table().bounds());
    sums.map(numbers::widest).fold(4, usize::max)
}

/// Wide enough for any row, so that the columns stand still while the table scrolls.
fn percent_width(scene: &Scene, roll: usize) -> usize {
    let odds = &scene.answers[roll].distribution;
    match count::log10_ratio(odds.total_ways(), &Big::ONE) {
        _ if odds.rest().is_some() => 9,
        ..4.0 => 7,
        digits => (6 + (digits as usize - 1).to_string().len()).max(7),
    }
}

/// The columns after the sum that fit in `room`, each with its width, the gap before it included.
fn columns(scene: &Scene, room: usize) -> Vec<(Column, usize)> {
    if scene.answers.len() > 1 {
        let least = (0..scene.answers.len())
            .map(|roll| percent_width(scene, roll))
            .max()
            .unwrap_or(0)
            + 1;
        let page = scene.page((room / least).min(MOST_SERIES));
        let fair = (room / page.len()).max(least);
        let width = |roll: usize| {
            (scene.answers[roll].label().width().min(LONGEST_HEADING) + 4).clamp(least, fair)
        };
        return page
            .map(|roll| (Column::Chance { roll, view: None }, width(roll)))
            .collect();
    }
    let chance = |view: View| {
        (
            Column::Chance {
                roll: 0,
                view: Some(view),
            },
            percent_width(scene, 0).max(view.title().len()) + 1,
        )
    };
    let mut columns: Vec<_> = View::ALL.into_iter().map(chance).collect();
    let left = room.saturating_sub(
        columns
            .iter()
            .map(|(_, width)| width + usize::from(room > 45))
            .sum::<usize>()
            + 1,
    );
    let digits = count::log10_ratio(scene.live().distribution.total_ways(), &Big::ONE) as usize + 1;
    let shortest = 4 + digits.to_string().len();
    let ways = if digits <= left.min(LONGEST_COUNT) {
        digits.max(4)
    } else {
        left.min(SHORTENED_COUNT + 1)
    };
    // The ways of an exploding roll only tell how far it was followed.
    if ways >= shortest.min(digits) && ways <= left && !scene.live().facts.explodes {
        columns.insert(0, (Column::Ways, ways + 1));
    }
    columns
}

/// The least and the most that the table would like, of at most `most` columns of the screen.
pub(super) fn widths(scene: &Scene, most: u16) -> (u16, u16) {
    let fixed = TRIM + sum_width(scene);
    let columns = columns(scene, usize::from(most).saturating_sub(fixed));
    let tight = (fixed + columns.iter().map(|(_, width)| width).sum::<usize>()) as u16;
    let airy = tight
        + if most > 60 || columns.len() < 4 {
            columns.len() as u16
        } else {
            0
        };
    (
        tight.min(most),
        if scene.answers.len() > 1 {
            airy.min(most)
        } else {
            airy.clamp(USUAL_WIDTH, most)
        },
    )
}

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &Scene, area: Rect) {
    let (app, theme, sum_width) = (canvas.app, canvas.theme, sum_width(scene));
    let room = usize::from(area.width).saturating_sub(TRIM + sum_width);
    let mut columns = columns(scene, room);
    let mut caption = if scene.answers.len() > 1 {
        title(app.view.title())
    } else {
        Line::default()
    };
    if scene.answers.len() > 1 && columns.len() < scene.answers.len() {
        caption.push_span(Span::styled(
            format!(" · {} of {} rolls", columns.len(), scene.answers.len()),
            theme.muted(),
        ));
    }
    let inner = canvas.panel(area, caption);
    let (count, spare) = (
        columns.len(),
        room.saturating_sub(columns.iter().map(|(_, width)| width).sum()),
    );
    columns
        .iter_mut()
        .rev()
        .enumerate()
        .for_each(|(index, (_, width))| {
            *width += spare / count + usize::from(index < spare % count)
        });

    let mut headings = Line::from(Span::styled(
        format!(" {:>sum_width$}", "Sum"),
        theme.muted(),
    ));
    headings.spans.extend(
        columns
            .iter()
            .flat_map(|(column, width)| heading(canvas, scene, column, *width)),
    );
    canvas.lines(inner, [headings]);

    let (selected, rows, range) = (
        app.selection.sum(scene),
        OutcomeRows::of(&scene.answers),
        app.selection.range(scene),
    );
    let has_rest = Answer::any_has_rest(&scene.answers);
    let height = usize::from(inner.height).saturating_sub(1);
    let mut window = rows.window(selected, app.selection.row.unwrap_or(height / 2), height);
    let shows_rest = has_rest
        && height > 1
        && window
            .last()
            .is_some_and(|&last| rows.after(last).next().is_none());
    if shows_rest && window.len() == height && window[0] != selected {
        window.remove(0);
    }
    canvas.geometry.rows = height;
    for (row, &sum) in window.iter().enumerate() {
        let (pointer, style) =
            match range.is_some_and(|range| range.bounds().contains(Bounds::point(sum))) {
                _ if sum == selected && scene.answers.len() > 1 => {
                    ("▶", Style::new().bold().reversed())
                }
                _ if sum == selected => ("▶", theme.selected_row()),
                true => ("┃", theme.highlight()),
                false => (" ", Style::new()),
            };
        let cells: String = columns
            .iter()
            .map(|(column, width)| format!("{:>width$}", cell(canvas, scene, column, sum, *width)))
            .collect();
        let place = row_at(inner, row + 1);
        canvas.lines(
            place,
            [Line::styled(
                format!("{pointer}{sum:>sum_width$}{cells} "),
                style,
            )],
        );
        canvas.geometry.spots.push((place, Spot::Row { sum, row }));
    }
    if shows_rest {
        let rest = format!(
            " {:>sum_width$}  {}, unresolved",
            "rest",
            numbers::UNRESOLVED
        );
        canvas.lines(
            row_at(inner, window.len() + 1),
            [Line::styled(rest, theme.muted())],
        );
    }
}

fn heading(
    canvas: &Canvas<'_>,
    scene: &Scene,
    column: &Column,
    width: usize,
) -> Vec<Span<'static>> {
    let muted = canvas.theme.muted();
    match *column {
        Column::Ways => vec![Span::styled(format!("{:>width$}", "Ways"), muted)],
        Column::Chance {
            view: Some(view), ..
        } => {
            vec![Span::styled(
                format!("{:>width$}", view.title()),
                if view == canvas.app.view {
                    Style::new().bold()
                } else {
                    muted
                },
            )]
        }
        Column::Chance { roll, view: None } => {
            let label = glyphs::cut_middle(scene.answers[roll].label(), width - 3);
            vec![
                " ".repeat(width - 2 - label.width()).into(),
                canvas.legend_mark(scene, roll),
                format!(" {label}").into(),
            ]
        }
    }
}

fn cell(canvas: &Canvas<'_>, scene: &Scene, column: &Column, sum: i64, width: usize) -> String {
    match *column {
        Column::Ways => numbers::shortened(
            &View::Exactly.chance(&scene.live().distribution, sum).ways,
            width - 1,
        ),
        Column::Chance { roll, view } => view
            .unwrap_or(canvas.app.view)
            .percent(&scene.answers[roll].distribution, sum),
    }
}
