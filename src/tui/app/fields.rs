//! Choosing the fields of records that the chart shows.

use super::{MainState, SceneChange, Update};
use crate::report::records::{FieldChoice, ShownFields};
use crate::tui::jobs::Scene;

pub(super) const NEEDS_FIELDS: &str =
    "That is for records of several fields, such as (hits: d6, crits: d2)";

impl MainState {
    pub(super) fn choose_fields(&mut self, choice: FieldChoice) -> Update {
        self.fields = choice;
        Update::scene(SceneChange::Changed)
    }

    /// Shows each field alone in turn, and then the map again.
    pub(super) fn show_next_field(&mut self, scene: Option<&Scene>) -> Update {
        self.change_fields(scene, |shown, count| match shown {
            ShownFields::Two(_) => vec![0],
            ShownFields::One(field) if field + 1 < count => vec![field + 1],
            ShownFields::One(_) => vec![0, 1],
        })
    }

    /// Shows a map of each pair of fields in turn. With only two fields, the axes change places.
    pub(super) fn show_next_pair(&mut self, scene: Option<&Scene>) -> Update {
        self.change_fields(scene, |shown, count| match shown {
            ShownFields::Two([across, up]) if count == 2 => vec![up, across],
            ShownFields::Two([across, up]) if across < up && up + 1 < count => vec![across, up + 1],
            ShownFields::Two([across, _]) if across + 2 < count => vec![across + 1, across + 2],
            ShownFields::Two(_) | ShownFields::One(_) => vec![0, 1],
        })
    }

    /// Shows the fields that `next` returns for the shown fields and the number of fields.
    fn change_fields(
        &mut self,
        scene: Option<&Scene>,
        next: impl Fn(ShownFields, usize) -> Vec<usize>,
    ) -> Update {
        let Some(answer) = scene.and_then(Scene::records_with_fields) else {
            return Update::error(NEEDS_FIELDS);
        };
        let fields = next(answer.shown_fields(&self.fields), answer.margins.len());
        self.choose_fields(answer.choice_of(&fields))
    }
}
