//! Colours and marks. The background and ordinary text keep the terminal's own colours.
//!
//! A colour is an index into the 256 standard terminal colours.

use ratatui::style::{Color, Style};

use crate::report::names::Legend;

/// The colours nearest to Okabe and Ito's palette for colour-blind readers. Their middle brightness
/// is legible on dark and on light backgrounds.
const SERIES_COLOURS: [u8; 8] = [32, 172, 169, 36, 74, 166, 142, 98];
const SERIES_MARKS: [&str; 8] = ["■", "●", "◆", "×", "★", "✚", "□", "▼"];
/// From red to blue, for names that run from bad to good. Colour-blind readers can tell the ends apart.
const NAME_COLOURS: [u8; 8] = [167, 209, 215, 222, 151, 73, 110, 68];
/// Fills that tell the segments of a stacked bar apart without colour, in ASCII too. The last is
/// for names that have none of their own.
const SEGMENT_FILLS: [&str; 9] = ["█", "░", "▒", "━", "●", "×", "◆", "✚", "·"];
const GREY: u8 = 244;
const RED: u8 = 167;
const WHITE: u8 = 231;
const BLACK: u8 = 16;
/// Backgrounds from dark to bright, after the viridis scale, each with a legible foreground.
const HEAT_COLOURS: [(u8, u8); 10] = [
    (53, WHITE),
    (54, WHITE),
    (60, WHITE),
    (24, WHITE),
    (30, WHITE),
    (36, BLACK),
    (72, BLACK),
    (114, BLACK),
    (149, BLACK),
    (185, BLACK),
];
const HEAT_SHADES: [&str; 5] = [" ", "░", "▒", "▓", "█"];

#[derive(Clone, Copy)]
pub(super) struct Theme {
    /// Whether any colour is set. Under `NO_COLOR`, the terminal's host would write a colour as a
    /// reset, which also clears bold and the other attributes.
    pub(super) has_colour: bool,
}

/// How an area stands for something, such as the size of a chance.
pub(super) struct Fill {
    pub(super) style: Style,
    /// A character that takes the place of colour. It is a space if there is colour.
    pub(super) shade: &'static str,
}

impl Theme {
    fn foreground(self, colour: u8) -> Style {
        if self.has_colour {
            Style::new().fg(Color::Indexed(colour))
        } else {
            Style::new()
        }
    }

    pub(super) fn muted(self) -> Style {
        self.foreground(GREY)
    }

    /// `style` if `is_prominent`, and otherwise the muted style.
    pub(super) fn muted_unless(self, is_prominent: bool, style: Style) -> Style {
        if is_prominent { style } else { self.muted() }
    }

    /// The style of a bar of the only roll.
    pub(super) fn bar(self, is_selected: bool) -> Style {
        if is_selected {
            self.highlight()
        } else {
            self.series(0)
        }
    }

    pub(super) fn grid(self) -> Style {
        self.muted().dim()
    }

    /// A result that stays on the screen while the next is computed.
    pub(super) fn outdated(self) -> Style {
        self.muted().dim().bg(Color::Reset)
    }

    pub(super) fn error(self) -> Style {
        self.foreground(RED)
    }

    /// The name of a key, or the label of a line to type in.
    pub(super) fn key(self) -> Style {
        self.series(0).bold()
    }

    /// The colour of the roll at `roll_index`. The colours repeat.
    pub(super) fn series(self, roll_index: usize) -> Style {
        self.foreground(SERIES_COLOURS[roll_index % SERIES_COLOURS.len()])
    }

    pub(super) fn mark(roll_index: usize) -> &'static str {
        SERIES_MARKS[roll_index % SERIES_MARKS.len()]
    }

    /// The selected bar, and what belongs to it.
    pub(super) fn highlight(self) -> Style {
        self.series(1)
    }

    /// The chosen one of a roll's parts, a sweep's targets or the editor's offers.
    pub(super) fn chosen(self) -> Style {
        self.highlight().bold().underlined()
    }

    pub(super) fn selected_row(self) -> Style {
        self.highlight().bold().reversed()
    }

    /// The fill for an entry of a legend. The entry after the last colour is grey.
    pub(super) fn segment(self, entry: usize) -> Fill {
        self.fill(entry, SERIES_COLOURS.get(entry).copied())
    }

    /// The fill for an entry of a legend of names.
    pub(super) fn name_segment(self, legend: &Legend, entry: usize) -> Fill {
        let place = legend.place_on_scale(entry);
        self.fill(entry, place.map(|place| NAME_COLOURS[place]))
    }

    /// The fill of `colour`, or else of grey. Without colours, it is the character for `entry`.
    fn fill(self, entry: usize, colour: Option<u8>) -> Fill {
        if !self.has_colour {
            return Fill {
                style: Style::new(),
                shade: SEGMENT_FILLS[entry],
            };
        }
        let background = colour.unwrap_or(GREY);
        Fill {
            style: self.foreground(BLACK).bg(Color::Indexed(background)),
            shade: " ",
        }
    }

    /// The fill for a `fraction` of the highest chance. Above 1 it counts as 1.
    pub(super) fn heat(self, fraction: f64) -> Fill {
        if !self.has_colour {
            return Fill {
                style: Style::new(),
                shade: level_at(&HEAT_SHADES, fraction),
            };
        }
        let (background, foreground) = level_at(&HEAT_COLOURS, fraction);
        Fill {
            style: self.foreground(foreground).bg(Color::Indexed(background)),
            shade: " ",
        }
    }
}

/// The level that `fraction` falls in, if `levels` share the range from 0 to 1 equally.
fn level_at<T: Copy>(levels: &[T], fraction: f64) -> T {
    let index = (fraction * levels.len() as f64) as usize;
    levels[index.min(levels.len() - 1)]
}
