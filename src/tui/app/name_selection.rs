//! The name that is selected among the bars of names.

use super::App;
use super::main_mode::NAMES_HAVE_NO_ORDER;
use crate::tui::jobs::{NameScene, SceneChart};
use crate::tui::keymap::actions::SelectionAction;

#[derive(Default)]
pub(in crate::tui) struct NameSelection {
    /// The name that the user chose. It is kept even while the rolls do not have it.
    requested: Option<String>,
    /// Whether a random sample chose it. It then lasts only as long as its roll.
    is_sampled: bool,
}

impl NameSelection {
    /// An index into the scene's list. By default the likeliest name of the first roll shown.
    pub(in crate::tui) fn index(&self, scene: &NameScene) -> usize {
        let first = if scene.is_stacked {
            &scene.answers[0]
        } else {
            scene.live()
        };
        let requested = self
            .requested
            .as_ref()
            .and_then(|name| scene.list.index_of(name));
        let index = requested.or_else(|| scene.list.index_of(first.likeliest()));
        index.expect("the list has the names of the rolls that are shown")
    }

    pub(in crate::tui) fn name<'a>(&self, scene: &'a NameScene) -> &'a str {
        &scene.list.names()[self.index(scene)]
    }

    pub(super) fn requested(&self) -> Option<&str> {
        self.requested.as_deref()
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

    /// It stops at the ends.
    pub(super) fn move_by(&mut self, scene: &NameScene, rows: isize) {
        let names = scene.list.names();
        self.select(
            &names[self
                .index(scene)
                .saturating_add_signed(rows)
                .min(names.len() - 1)],
        );
    }
}

impl App {
    pub(super) fn act_on_names(&mut self, scene: &NameScene, action: SelectionAction) {
        let selection = &mut self.main.name_selection;
        match action {
            SelectionAction::Row(direction) | SelectionAction::Column(direction) => {
                selection.move_by(scene, direction.sign())
            }
            SelectionAction::Page(direction) => {
                self.scroll_panel(self.geometry.rows_in_page(direction))
            }
            SelectionAction::First => selection.move_by(scene, isize::MIN),
            SelectionAction::Last => selection.move_by(scene, isize::MAX),
            SelectionAction::FollowMedian => {
                *selection = NameSelection::default();
                self.show_message("The selection follows the likeliest name");
            }
            SelectionAction::ToggleRange => self.show_error(NAMES_HAVE_NO_ORDER),
        }
    }

    /// A click may be on the frame of an earlier scene.
    pub(super) fn select_name_at(&mut self, index: usize) {
        if let Some(SceneChart::Names(scene)) = self.chart()
            && let Some(name) = scene.list.names().get(index).cloned()
        {
            self.main.name_selection.select(&name);
        }
    }
}
