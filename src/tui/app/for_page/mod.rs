//! What a page needs of the screen besides its cells: the parts that are real buttons and text
//! boxes there, and a readout for screen readers.

mod buttons;
mod readout;
mod text_box;

pub use buttons::Buttons;
pub use readout::Readout;
pub use text_box::TextBox;

/// How a [`Rect`](ratatui::layout::Rect) of cells is written in JSON.
#[derive(serde::Serialize)]
#[serde(remote = "ratatui::layout::Rect")]
struct Area {
    x: u16,
    y: u16,
    width: u16,
    height: u16,
}
