//! What a sweep is about: the numbers or the names of the live roll's peers, or one of their
//! fields.

use std::sync::Arc;

use super::SweepSource;
use crate::report::records::{FieldChoice, ShownFields};
use crate::report::{Answer, AnyGroup};
use crate::sheet::{Kind, Roll};
use crate::tui::app::export::NOT_READY;
use crate::tui::jobs::Scene;

#[derive(Clone)]
pub(super) struct Subject {
    /// The field that is swept, if the rolls give records.
    pub(super) field: Option<String>,
    /// Whether the outcomes are names, and not numbers.
    pub(super) has_names: bool,
    /// Whether the swept field is true or false in all the rolls that are compared.
    pub(super) is_field_true_or_false: bool,
    /// The rolls that can be compared with the live one, ascending.
    pub(super) roll_indices: Arc<[usize]>,
    /// The live roll's numbers as they were last computed, around which the targets start.
    pub(super) numbers: Option<Arc<Answer>>,
}

impl Subject {
    /// The subject for the live roll. For records that is `field`, or else the first one shown.
    pub(super) fn of(source: &SweepSource<'_>, field: Option<&str>) -> Result<Self, &'static str> {
        let scene = source.scene.ok_or(NOT_READY)?;
        let rolls = &source.document.rolls().rolls;
        let has_numbers = |roll: &Roll| matches!(roll.kind(), Kind::Number | Kind::TrueOrFalse);
        if rolls.iter().all(has_numbers) {
            return Ok(Self {
                field: None,
                has_names: false,
                is_field_true_or_false: false,
                roll_indices: (0..rolls.len()).collect(),
                numbers: scene.live().as_numbers().cloned(),
            });
        }

        // Only the answers tell what fields the rolls have.
        if !Arc::ptr_eq(rolls, &scene.roll_set.rolls) {
            return Err(NOT_READY);
        }
        let live_index = source.document.rolls().live_index;
        let live = &scene.answers[live_index];
        let choice = live
            .as_records()
            .map_or_else(FieldChoice::default, |records| {
                let (ShownFields::One(first) | ShownFields::Two([first, _])) =
                    records.shown_fields(&source.main.fields);
                let wanted = field.and_then(|name| records.field_index(name));
                records.choice_of(&[wanted.unwrap_or(first)])
            });
        let shown = live.narrowed(&choice);
        let peers = AnyGroup::around(live_index, &scene.answers, &scene.names, &choice);
        let is_true_or_false =
            |&index: &usize| scene.answers[index].narrowed(&choice).is_true_or_false();
        Ok(Self {
            is_field_true_or_false: shown.field().is_some()
                && peers.roll_indices().iter().all(is_true_or_false),
            field: shown.field().map(str::to_owned),
            has_names: shown.as_names().is_some(),
            roll_indices: peers.roll_indices().into(),
            numbers: shown.as_numbers().cloned(),
        })
    }

    /// The live roll's field that follows `field`. `None` unless it has several.
    pub(super) fn field_after<'a>(
        field: Option<&str>,
        scene: Option<&'a Scene>,
    ) -> Option<&'a str> {
        let records = scene?.records_with_fields()?;
        let after = |index| (index + 1) % records.margins.len();
        Some(records.field_name(records.field_index(field?).map_or(0, after)))
    }
}
