//! Colours and marks. The background and ordinary text stay the terminal's own.

use ratatui::style::{Color, Modifier, Style};

/// The nearest of the 256 standard colours to Okabe and Ito's set for colour-blind readers. They
/// are of middle brightness, so they read on dark and on light.
const SERIES: [u8; 8] = [32, 172, 169, 36, 74, 166, 142, 98];
const MARKS: [&str; 8] = ["■", "●", "◆", "×", "★", "✚", "□", "▼"];
const GREY: u8 = 244;
const RED: u8 = 167;
/// Dark to bright, after the viridis scale; each with the ink that reads on it.
const HEAT: [(u8, u8); 10] = [
    (53, 231),
    (54, 231),
    (60, 231),
    (24, 231),
    (30, 231),
    (36, 16),
    (72, 16),
    (114, 16),
    (149, 16),
    (185, 16),
];

#[derive(Clone, Copy)]
pub(super) struct Theme {
    /// Without it no colour is set at all: under NO_COLOR, crossterm would reset every style with it.
    pub(super) has_colour: bool,
}

impl Theme {
    fn ink(self, colour: u8) -> Style {
        if self.has_colour {
            Style::new().fg(Color::Indexed(colour))
        } else {
            Style::new()
        }
    }

    pub(super) fn muted(self) -> Style {
        self.ink(GREY)
    }

    pub(super) fn problem(self) -> Style {
        self.ink(RED)
    }

    pub(super) fn key(self) -> Style {
        self.series(0).add_modifier(Modifier::BOLD)
    }

    pub(super) fn series(self, index: usize) -> Style {
        self.ink(SERIES[index % SERIES.len()])
    }

    pub(super) fn mark(index: usize) -> &'static str {
        MARKS[index % MARKS.len()]
    }

    /// The selected bar, and what belongs to it.
    pub(super) fn highlight(self) -> Style {
        self.series(1)
    }

    /// The number that the arrows change.
    pub(super) fn dial(self) -> Style {
        self.highlight()
            .add_modifier(Modifier::BOLD | Modifier::UNDERLINED)
    }

    pub(super) fn selected_row(self) -> Style {
        self.highlight()
            .add_modifier(Modifier::BOLD | Modifier::REVERSED)
    }

    /// A cell of the sweep, for a share from 0 to 1: its style, and the shade that stands in for colour.
    pub(super) fn heat(self, share: f64) -> (Style, &'static str) {
        let (paper, ink) = HEAT[((share * HEAT.len() as f64) as usize).min(HEAT.len() - 1)];
        match self.has_colour {
            true => (self.ink(ink).bg(Color::Indexed(paper)), " "),
            false => (
                Style::new(),
                [" ", "░", "▒", "▓", "█"][((share * 5.0) as usize).min(4)],
            ),
        }
    }
}
