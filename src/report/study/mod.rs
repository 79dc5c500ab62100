//! The views for studying a roll's shape, as far as the screen and SVG share them.

mod convolution;
mod grid;
mod spread;
mod tally;

use std::sync::Arc;

pub(crate) use convolution::{Convolution, Source};
pub(crate) use grid::ThrowGrid;
pub(crate) use spread::{Measure, Spread};
pub(crate) use tally::{RunningMean, Tally};

use super::chart::Zoom;
use super::records::FieldBounds;
use super::{AnyAnswer, SumRange, Target, glyphs};
use crate::distribution::FaceList;

/// What the screen shows of its live roll, besides the bars.
pub(crate) struct Study {
    /// The live roll, or the field of it that is shown.
    pub(crate) answer: AnyAnswer,
    /// The index of the live roll in the report.
    pub(crate) roll_index: usize,
    pub(crate) is_logarithmic: bool,
    pub(crate) zoom: Zoom,
    pub(crate) shows_normal: bool,
    /// `None` until the user selects something, so that no bar is faded by default.
    pub(crate) selection: Option<Selection>,
    pub(crate) tally: Option<Tally>,
    pub(crate) picture: Option<PanelPicture>,
}

/// The outcomes that stand out.
pub(crate) struct Selection {
    pub(crate) target: Target,
    /// The part of a heat map that the target covers.
    pub(crate) region: Option<FieldBounds>,
}

impl Study {
    pub(crate) fn selected_target(&self) -> Option<&Target> {
        self.selection.as_ref().map(|selection| &selection.target)
    }
}

/// The contents of a panel.
pub(crate) enum PanelPicture {
    /// The grid, and the sums that are lit in it.
    Grid(ThrowGrid, SumRange),
    /// The throws that make a sum: a title, and the rows that are in view.
    Throws(String, Vec<String>),
    /// A convolution, with its window at this sum.
    Convolution(Arc<Convolution>, i64),
    Die(FaceList),
    Spread(Arc<Spread>, Measure),
}

/// A number of dice in words: `1 die`, `3 dice`.
pub(crate) fn dice_text(count: u64) -> String {
    let unit = if count == 1 { "die" } else { "dice" };
    format!("{count} {unit}")
}

/// The faces of a throw, as `1 + 3 + 6`. If that is wider than `max_width`, they stand without signs
/// between them, and then equal neighbours are counted: `49×1 2 50×6`.
pub(crate) fn throw_text(faces: &[i64], max_width: usize) -> String {
    let in_sum = |face: &i64| match face {
        ..0 => format!("({face})"),
        _ => face.to_string(),
    };
    let run_text = |run: &[i64]| match run.len() {
        1 => run[0].to_string(),
        count => format!("{count}×{}", run[0]),
    };
    let as_sum = || Vec::from_iter(faces.iter().map(in_sum)).join(" + ");
    let as_row = || Vec::from_iter(faces.iter().map(i64::to_string)).join(" ");
    let whole = (faces.len() <= max_width).then(|| [as_sum(), as_row()]);
    let fitting = whole.into_iter().flatten().find(|it| it.len() <= max_width);
    fitting.unwrap_or_else(|| {
        let runs = faces.chunk_by(|a, b| a == b).map(run_text);
        glyphs::truncate(&Vec::from_iter(runs).join(" "), max_width)
    })
}
