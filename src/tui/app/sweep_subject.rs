//! What a sweep is about: the numbers or the names of the live roll's peers, or one of their
//! fields.

use std::sync::Arc;

use super::App;
use super::export::NOT_READY;
use crate::report::records::{FieldChoice, ShownFields};
use crate::report::{Answer, AnyGroup};
use crate::sheet::{Kind, Roll};

#[derive(Clone)]
pub(in crate::tui) struct Subject {
    /// A sweep of records is about one of their fields at a time.
    pub(in crate::tui) field: Option<String>,
    /// Otherwise it has numbers.
    pub(in crate::tui) has_names: bool,
    /// The rolls that can be compared with the live one, ascending.
    pub(super) roll_indices: Arc<[usize]>,
    /// The live roll's numbers as they were last computed, around which the targets start.
    pub(super) numbers: Option<Arc<Answer>>,
}

impl App {
    /// Of records it takes this field, or else the first that the chart shows.
    pub(super) fn sweep_subject(&self, field: Option<&str>) -> Result<Subject, &'static str> {
        let scene = self.scene.as_ref().ok_or(NOT_READY)?;
        let rolls = &self.requested.rolls;
        let has_numbers = |roll: &Roll| matches!(roll.kind(), Kind::Number | Kind::TrueOrFalse);
        if rolls.iter().all(has_numbers) {
            return Ok(Subject {
                field: None,
                has_names: false,
                roll_indices: (0..rolls.len()).collect(),
                numbers: scene.live().as_numbers().cloned(),
            });
        }

        // Only the answers tell what fields the rolls have.
        if !Arc::ptr_eq(rolls, &scene.roll_set.rolls) {
            return Err(NOT_READY);
        }
        let live_index = self.requested.live_index;
        let live = &scene.answers[live_index];
        let choice = live
            .as_records()
            .map_or_else(FieldChoice::default, |records| {
                let (ShownFields::One(first) | ShownFields::Two([first, _])) =
                    records.shown_fields(&self.main.fields);
                let wanted = field.and_then(|name| records.field_index(name));
                records.choice_of(&[wanted.unwrap_or(first)])
            });
        let shown = live.narrowed(&choice);
        Ok(Subject {
            field: shown.field().map(str::to_owned),
            has_names: shown.as_names().is_some(),
            roll_indices: AnyGroup::around(live_index, &scene.answers, &scene.names, &choice)
                .roll_indices()
                .into(),
            numbers: shown.as_numbers().cloned(),
        })
    }
}
