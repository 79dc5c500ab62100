//! How much of the rolls the chart shows, which `z` chooses.

use std::sync::Arc;

use super::Update;
use crate::report::Answer;
use crate::report::chart::{Extent, SumScale};
use crate::tui::jobs::{Arrangement, NumberScene, Scene};

pub(in crate::tui) enum Zoom {
    /// The bulk: each roll without its far tails. Bars far above the rest are cut off.
    Bulk,
    WholeRange,
    /// The axes are those of these earlier rolls. Keeping the rolls, and not the axes, lets the
    /// screen's size and the view change meanwhile. Strips and heat maps show their bulk.
    Held(Vec<Arc<Answer>>),
}

impl Zoom {
    pub(in crate::tui) fn leaves_out_tails(&self) -> bool {
        !matches!(self, Self::WholeRange)
    }

    pub(in crate::tui) fn held_rolls(&self) -> Option<&[Arc<Answer>]> {
        match self {
            Self::Held(answers) => Some(answers),
            Self::Bulk | Self::WholeRange => None,
        }
    }

    /// The horizontal scale of the scene's chart, in a plot of `columns` columns that also has room
    /// for any `other` extent.
    pub(in crate::tui) fn sum_scale(
        &self,
        scene: &NumberScene,
        other: Option<Extent>,
        columns: usize,
    ) -> SumScale {
        let extent = other
            .into_iter()
            .fold(Extent::of(scene.compared_answers()), Extent::union);
        let extent = extent.with_middle_of(scene.live());
        match self {
            Self::Bulk => SumScale::for_bulk(extent, columns),
            Self::WholeRange => SumScale::for_whole_range(extent, columns),
            Self::Held(answers) => {
                SumScale::with_room_to_grow(Extent::of(answers).with_sums_of(extent), columns)
            }
        }
    }

    /// Goes on to the next zoom that suits `scene`, and says what that shows.
    pub(super) fn advance(&mut self, scene: Option<&Scene>) -> Update {
        let chart = scene.and_then(Scene::numbers);
        let holdable = chart.filter(|scene| scene.arrangement != Arrangement::Strips);
        let (zoom, message) = match (&self, holdable) {
            (Self::Bulk, Some(_)) => (
                Self::WholeRange,
                "The chart shows the whole range, and every bar whole; z again holds the axes",
            ),
            (Self::Bulk | Self::Held(_), None) => (
                Self::WholeRange,
                "The chart shows the whole range, and every bar whole",
            ),
            (Self::WholeRange, Some(scene)) => (
                Self::Held(scene.compared_answers().to_vec()),
                "Both axes are held, with room to grow: now press the arrows",
            ),
            (Self::WholeRange, None) | (Self::Held(_), Some(_)) => (
                Self::Bulk,
                "The chart leaves out far tails, and cuts off a bar far above the rest",
            ),
        };
        *self = zoom;
        Update::message(message)
    }
}
