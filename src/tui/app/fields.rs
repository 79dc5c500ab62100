//! Choosing the fields of records that the chart shows.

use std::sync::Arc;

use super::App;
use crate::report::records::{FieldChoice, RecordAnswer, ShownFields};

pub(super) const NEEDS_FIELDS: &str =
    "That is for records of several fields, such as (hits: d6, crits: d2)";

impl App {
    /// The live roll, if it gives records of several fields.
    pub(in crate::tui) fn records_with_fields(&self) -> Option<&Arc<RecordAnswer>> {
        let answer = self.scene.as_ref()?.live().as_records()?;
        (answer.margins.len() > 1).then_some(answer)
    }

    pub(super) fn choose_fields(&mut self, choice: FieldChoice) {
        self.main.fields = choice;
        self.request_scene();
    }

    /// Each field alone in turn, and then the map again.
    pub(super) fn show_next_field(&mut self) {
        self.change_fields(|shown, count| match shown {
            ShownFields::Two(_) => vec![0],
            ShownFields::One(field) if field + 1 < count => vec![field + 1],
            ShownFields::One(_) => vec![0, 1],
        });
    }

    /// A map of each pair of fields in turn. With only two fields, the axes change places.
    pub(super) fn show_next_pair(&mut self) {
        self.change_fields(|shown, count| match shown {
            ShownFields::Two([across, up]) if count == 2 => vec![up, across],
            ShownFields::Two([across, up]) if across < up && up + 1 < count => vec![across, up + 1],
            ShownFields::Two([across, _]) if across + 2 < count => vec![across + 1, across + 2],
            ShownFields::Two(_) | ShownFields::One(_) => vec![0, 1],
        });
    }

    /// `next` gets the fields that are shown, and the number of fields.
    fn change_fields(&mut self, next: impl Fn(ShownFields, usize) -> Vec<usize>) {
        let Some(answer) = self.records_with_fields() else {
            return self.show_error(NEEDS_FIELDS);
        };
        let fields = next(answer.shown_fields(&self.main.fields), answer.margins.len());
        self.choose_fields(answer.choice_of(&fields));
    }
}
