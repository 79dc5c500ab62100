//! The name or the range of names that is selected among the bars of names.

use std::ops::RangeInclusive;

use super::Update;
use super::sum_selection::HOW_TO_STRETCH_A_RANGE;
use crate::tui::input::moved;
use crate::tui::jobs::NameScene;
use crate::tui::keymap::actions::SelectionAction;

#[derive(Default)]
pub(in crate::tui) struct NameSelection {
    /// The name that the user chose. It is kept even while the rolls do not have it.
    pub(super) requested: Option<String>,
    /// The other end of the selected range.
    pub(super) range_anchor: Option<String>,
    /// Whether a random sample chose the name, which then lasts only as long as its roll.
    is_sampled: bool,
}

impl NameSelection {
    /// The selected name's index in the scene's list. By default the first shown roll's likeliest.
    pub(in crate::tui) fn index(&self, scene: &NameScene) -> usize {
        let first = if scene.is_stacked {
            &scene.answers[0]
        } else {
            scene.live()
        };
        let index_of = |name: &str| scene.list.index_of(name);
        let requested = self.requested.as_deref().and_then(index_of);
        let index = requested.or_else(|| index_of(first.likeliest()));
        index.expect("the list has the names of the rolls that are shown")
    }

    /// The indices of the selected range, or of the one selected name.
    pub(in crate::tui) fn indices(&self, scene: &NameScene) -> RangeInclusive<usize> {
        let index = self.index(scene);
        let anchor = self
            .range_anchor
            .as_deref()
            .and_then(|name| scene.list.index_of(name));
        let anchor = anchor.unwrap_or(index);
        index.min(anchor)..=index.max(anchor)
    }

    pub(in crate::tui) fn names<'a>(&self, scene: &'a NameScene) -> &'a [String] {
        &scene.list.names()[self.indices(scene)]
    }

    /// Whether the user made the selection, and not the default or a throw.
    pub(super) fn is_chosen(&self) -> bool {
        self.requested.is_some() && !self.is_sampled
    }

    pub(super) fn select(&mut self, name: &str) {
        self.requested = Some(name.to_owned());
        self.is_sampled = false;
    }

    /// Selects one name, or the range from the first of the `names` to the last.
    pub(super) fn select_all(&mut self, names: &[String]) {
        if let [others @ .., last] = names {
            self.select(last);
            self.range_anchor = others.first().cloned();
        }
    }

    pub(super) fn select_sampled(&mut self, name: &str) {
        self.select(name);
        self.is_sampled = true;
    }

    pub(super) fn forget_sampled_name(&mut self) {
        if self.is_sampled {
            *self = Self::default();
        }
    }

    /// Moves down by `rows`, or up if that is negative, as far as there are names.
    pub(super) fn move_by(&mut self, scene: &NameScene, rows: isize) {
        let names = scene.list.names();
        self.select(&names[moved(self.index(scene), rows, names.len() - 1)]);
    }

    /// Moves or resets the selection, as a key asks.
    pub(super) fn act(&mut self, action: SelectionAction, scene: &NameScene) -> Update {
        match action {
            SelectionAction::Row(direction) | SelectionAction::Column(direction) => {
                self.move_by(scene, direction.sign())
            }
            SelectionAction::First => self.move_by(scene, isize::MIN),
            SelectionAction::Last => self.move_by(scene, isize::MAX),
            SelectionAction::ResetToDefault => {
                *self = Self::default();
                return Update::message("The selection follows the likeliest name");
            }
            SelectionAction::ToggleRange if self.range_anchor.is_some() => self.range_anchor = None,
            SelectionAction::ToggleRange => {
                self.move_by(scene, 0);
                self.range_anchor = self.requested.clone();
                return Update::message(HOW_TO_STRETCH_A_RANGE);
            }
        }
        Update::default()
    }
}
