//! The key `z`, which chooses how much of the rolls the chart shows.

use super::Update;
use crate::report::chart::Zoom;
use crate::tui::jobs::{Arrangement, Scene};

impl Zoom {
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
