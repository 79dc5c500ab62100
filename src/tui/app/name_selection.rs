//! The name that is selected among the bars of names.

use super::Update;
use super::main_state::NAMES_HAVE_NO_ORDER;
use crate::tui::input::moved;
use crate::tui::jobs::NameScene;
use crate::tui::keymap::actions::SelectionAction;

#[derive(Default)]
pub(in crate::tui) struct NameSelection {
    /// The name that the user chose. It is kept even while the rolls do not have it.
    pub(super) requested: Option<String>,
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

    pub(in crate::tui) fn name<'a>(&self, scene: &'a NameScene) -> &'a str {
        &scene.list.names()[self.index(scene)]
    }

    /// Whether the user made the selection, and not the default or a throw.
    pub(super) fn is_chosen(&self) -> bool {
        self.requested.is_some() && !self.is_sampled
    }

    pub(super) fn select(&mut self, name: &str) {
        self.requested = Some(name.to_owned());
        self.is_sampled = false;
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
            SelectionAction::ToggleRange => return Update::error(NAMES_HAVE_NO_ORDER),
        }
        Update::default()
    }
}
