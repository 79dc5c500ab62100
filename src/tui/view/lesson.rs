//! The step of a lesson, at the top of the screen.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, inside_margin, with_columns, with_rows};
use super::text;
use crate::tui::lesson::{Piece, Step, label_of};

/// The bar at the left of the text, with a space.
const BAR: &str = "┃ ";
const BAR_WIDTH: u16 = 2;

/// Draws the current step, or else the lesson's mistake. Returns the area that is left below it.
pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect) -> Rect {
    let app = canvas.app;
    let full_area = inside_margin(area);
    let text_area = with_columns(
        full_area,
        full_area.x + BAR_WIDTH,
        full_area.width - BAR_WIDTH,
    );
    let (lines, height) = match app.document.rolls().lesson.as_deref() {
        Some(Err(mistake)) => {
            let lines = text::wrap(&mistake.to_string(), text_area.width, canvas.theme.error());
            let height = lines.len();
            (lines, height)
        }
        Some(Ok(lesson)) if app.lesson_step().is_some() => {
            let (progress, has_strayed) = (&app.main.lesson, app.has_strayed());
            let lines_of = |index: usize, presses| {
                let place = format!("{}/{} ", index + 1, lesson.steps.len());
                let line = step_line(canvas, &lesson.steps[index], place, presses, has_strayed);
                text::break_line(line, text_area.width.into())
            };
            // The longest step decides, so that the chart keeps its size from one step to the next.
            let heights = (0..lesson.steps.len()).map(|index| lines_of(index, 1).len());
            let lines = lines_of(progress.step.min(lesson.steps.len() - 1), progress.presses);
            let height = heights.fold(lines.len(), usize::max);
            (lines, height)
        }
        Some(Ok(_)) | None => return area,
    };
    let height = height.min(usize::from(area.height) / 2) as u16;
    canvas.draw_in_each_row(
        with_rows(full_area, area.y, height.min(lines.len() as u16)),
        BAR,
        canvas.theme.highlight(),
    );
    canvas.draw_lines(with_rows(text_area, area.y, height), lines);
    with_rows(area, area.y + height, area.height - height)
}

/// The step after its `place` in the lesson, and how many presses it still waits for.
fn step_line(
    canvas: &Canvas<'_>,
    step: &Step,
    place: String,
    presses: u32,
    has_strayed: bool,
) -> Line<'static> {
    let muted = canvas.theme.muted();
    let mut line = Line::from(Span::styled(place, muted));
    // The words may not be true of a screen that has strayed.
    let words_style = canvas.theme.muted_unless(!has_strayed, Style::new());
    line.extend(step.pieces.iter().map(|piece| match piece {
        Piece::Words(words) => Span::styled(words.clone(), words_style),
        Piece::Key(code) => Span::styled(
            format!("[{}]", label_of(*code)),
            canvas.theme.highlight().bold(),
        ),
    }));
    if let Some(awaited) = step.awaited.filter(|it| (1..it.presses).contains(&presses)) {
        line.push_span(Span::styled(
            format!(" ({} more)", awaited.presses - presses),
            muted,
        ));
    }
    line
}
