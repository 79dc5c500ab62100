//! The cells of a frame, gathered into runs for the script to show.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::Color;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

/// Cells of one style: ASCII text, or else one other symbol that is repeated.
#[derive(Serialize)]
pub(super) struct Run {
    text: String,
    /// The cells that `text` takes once.
    width: usize,
    repeats: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    colour: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    background: Option<u8>,
    modifiers: u16,
}

pub(super) fn rows_of(buffer: &Buffer) -> Vec<Vec<Run>> {
    let rows = buffer.content.chunks(usize::from(buffer.area.width).max(1));
    rows.map(runs_of).collect()
}

fn runs_of(row: &[Cell]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let mut column = 0;
    while let Some(cell) = row.get(column) {
        let symbol = cell.symbol();
        // A wide symbol hides the cells after it.
        let width = symbol.width().max(1);
        column += width;
        let style = (index_of(cell.fg), index_of(cell.bg), cell.modifier.bits());
        let last = runs.last_mut();
        match last.filter(|run| (run.colour, run.background, run.modifiers) == style) {
            Some(run) if run.text.is_ascii() && symbol.is_ascii() => {
                run.text.push_str(symbol);
                run.width += width;
            }
            Some(run) if run.text == symbol => run.repeats += 1,
            _ => runs.push(Run {
                text: symbol.to_owned(),
                width,
                repeats: 1,
                colour: style.0,
                background: style.1,
                modifiers: style.2,
            }),
        }
    }
    runs
}

/// The theme has only indexed colours. `None` is the page's own.
fn index_of(colour: Color) -> Option<u8> {
    match colour {
        Color::Indexed(index) => Some(index),
        _ => None,
    }
}
