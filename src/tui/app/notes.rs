//! Showing the notes on rolls in the status lines.

use std::collections::HashSet;
use std::sync::Arc;

use super::Status;
use crate::report::glyphs;
use crate::sheet::Roll;
use crate::tui::jobs::{RollSet, Scene};

/// How much of another roll's name is quoted.
const NAME_WIDTH: usize = 20;

/// The notes to show when typing has changed the rolls from `before` to `after`.
pub(super) fn after_typing(before: &RollSet, after: &RollSet) -> Option<Status> {
    notes(after.live(), after.rolls.iter(), before.rolls.iter())
}

/// The notes to show when `scene` replaces `shown`. An arrow brings no new notes to other rolls.
pub(super) fn for_scene(
    shown: Option<&Scene>,
    scene: &Scene,
    is_adjustment: bool,
) -> Option<Status> {
    let rolls = &scene.roll_set;
    let shown_rolls = shown.map(|shown| &shown.roll_set);
    let same_rolls = shown_rolls.filter(|shown| Arc::ptr_eq(&shown.rolls, &rolls.rolls));
    let is_only_redrawn = same_rolls.is_some_and(|shown| shown.live_index == rolls.live_index);
    // The message on a convolution stays.
    if is_only_redrawn || (is_adjustment && scene.step_note.is_some()) {
        return None;
    }
    let has_new_rolls = !is_adjustment && same_rolls.is_none();
    let rolls = rolls_of(Some(scene).filter(|_| has_new_rolls));
    let before = rolls_of(shown.filter(|_| has_new_rolls));
    notes(scene.live().roll(), rolls, before)
}

fn rolls_of(scene: Option<&Scene>) -> impl Iterator<Item = &Roll> {
    let answers = scene.into_iter().flat_map(|scene| scene.answers.iter());
    answers.map(|answer| answer.roll())
}

/// The live roll's notes, or else those of the first of `rolls` with a note that `before` lacks.
fn notes<'a>(
    live: &Roll,
    mut rolls: impl Iterator<Item = &'a Roll>,
    before: impl Iterator<Item = &'a Roll>,
) -> Option<Status> {
    let text = if live.notes().is_empty() {
        let known: HashSet<_> = before.flat_map(Roll::notes).collect();
        let roll = rolls.find(|roll| roll.notes().iter().any(|note| !known.contains(note)))?;
        let name = glyphs::truncate(roll.name(), NAME_WIDTH);
        format!("Note on {name}: {}", roll.notes().join(". "))
    } else {
        format!("Note: {}", live.notes().join(". "))
    };
    Some(Status::note(text))
}
