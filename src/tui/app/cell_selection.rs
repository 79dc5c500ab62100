//! The cell of a heat map that is selected, or a region of it.

use std::collections::HashMap;

use super::{Geometry, Update};
use crate::distribution::Outcome;
use crate::distribution::bounds::Bounds;
use crate::report::records::{ACROSS, FieldBounds, FieldChoice, Joint, UP};
use crate::report::{AnyAnswer, Target, View};
use crate::tui::jobs::HeatMapScene;
use crate::tui::keymap::actions::SelectionAction;

#[derive(Default)]
pub(in crate::tui) struct CellSelection {
    /// The values that the user chose, by the names of their fields. They are kept even while the
    /// roll cannot produce them.
    requested: HashMap<String, Outcome>,
    /// Ranges that were typed, with their text. They take the place of the cell.
    region: Option<(Target, String)>,
}

impl CellSelection {
    /// The selected value of each field: the first possible one from the requested value up (or the
    /// greatest), and by default that of the likeliest cell.
    pub(in crate::tui) fn values(&self, scene: &HeatMapScene) -> [i64; 2] {
        let joint = &scene.map.joint;
        [ACROSS, UP].map(|axis| {
            let names = joint.margins[axis].as_names();
            let requested = match (self.requested.get(joint.field_name(axis)), names) {
                (Some(Outcome::Number(number)), None) => Some(*number),
                (Some(Outcome::Name(name)), Some(names)) => {
                    names.index_of(name).map(|index| index as i64)
                }
                _ => None,
            };
            requested.map_or(scene.map.likeliest[axis], |value| {
                at_or_above(joint, axis, value)
            })
        })
    }

    /// The selected target, and its region of the map. In a cumulative view the region reaches from
    /// the cell to the edges.
    pub(in crate::tui) fn target_and_region(
        &self,
        scene: &HeatMapScene,
        view: View,
    ) -> (Target, FieldBounds) {
        let joint = &scene.map.joint;
        if let Some((target, _)) = &self.region
            && let Some(region) = region_of(target, joint)
        {
            return (target.clone(), region);
        }
        let values = self.values(scene);
        let field = |axis: usize| {
            let target = match joint.margins[axis].outcome(values[axis]) {
                Outcome::Name(name) => Target::of_names(&[name.to_string()]),
                Outcome::Number(_) | Outcome::Record(_) => view.sums(values[axis]).into(),
            };
            (joint.field_name(axis).to_owned(), target)
        };
        let target = Target {
            fields: vec![field(ACROSS), field(UP)],
            ..Target::default()
        };
        let region = region_of(&target, joint).expect("it has the fields of the map");
        (target, region)
    }

    /// The selected values, unless they are the default.
    pub(super) fn chosen_values(&self, scene: &HeatMapScene) -> Option<[i64; 2]> {
        (!self.requested.is_empty()).then(|| self.values(scene))
    }

    pub(super) fn typed_region(&self) -> Option<&str> {
        self.region.as_ref().map(|(_, text)| text.as_str())
    }

    pub(super) fn select(&mut self, fields: impl IntoIterator<Item = (String, Outcome)>) {
        self.requested.extend(fields);
        self.region = None;
    }

    fn select_values(&mut self, joint: &Joint, values: [i64; 2]) {
        self.select([ACROSS, UP].map(|axis| {
            let outcome = joint.margins[axis].outcome(values[axis]);
            (joint.field_name(axis).to_owned(), outcome)
        }));
    }

    /// Clears the typed ranges. Returns whether there were any.
    pub(super) fn clear_region(&mut self) -> bool {
        self.region.take().is_some()
    }

    /// Selects the nearest possible cell at or above `values`.
    pub(super) fn select_nearest(&mut self, scene: &HeatMapScene, values: [i64; 2]) {
        let joint = &scene.map.joint;
        let possible = [ACROSS, UP].map(|axis| at_or_above(joint, axis, values[axis]));
        self.select_values(joint, possible);
    }

    /// Moves or resets the selection, as a key asks.
    pub(super) fn act(
        &mut self,
        action: SelectionAction,
        scene: &HeatMapScene,
        geometry: &Geometry,
    ) -> Update {
        let mut move_across = |cells| self.move_along(scene, ACROSS, cells, geometry);
        match action {
            SelectionAction::Column(direction) => move_across(direction.sign() as i64),
            SelectionAction::First => move_across(i64::MIN),
            SelectionAction::Last => move_across(i64::MAX),
            SelectionAction::Row(direction) => self.move_down(scene, direction.sign(), geometry),
            SelectionAction::ResetToDefault => {
                *self = Self::default();
                return Update::message("The selection follows the likeliest cell");
            }
            SelectionAction::ToggleRange => {
                return Update::error(
                    "On a map, v selects all the cells from this one on, and g any ranges",
                );
            }
        }
        Update::default()
    }

    /// Moves down the screen by `rows`, or up if that is negative.
    pub(super) fn move_down(&mut self, scene: &HeatMapScene, rows: isize, geometry: &Geometry) {
        let cells = if scene.map.rises() { -rows } else { rows };
        self.move_along(scene, UP, cells as i64, geometry);
    }

    /// Moves by `cells` of the last frame towards higher values, and skips impossible values.
    fn move_along(&mut self, scene: &HeatMapScene, axis: usize, cells: i64, geometry: &Geometry) {
        let joint = &scene.map.joint;
        let mut values = self.values(scene);
        let distance = cells.saturating_mul(geometry.cell_steps[axis].max(1));
        let wanted = values[axis].saturating_add(distance);
        let wanted = wanted.clamp(Bounds::ANY.low, Bounds::ANY.high);
        values[axis] = if cells < 0 {
            at_or_below(joint, axis, wanted)
        } else {
            at_or_above(joint, axis, wanted)
        };
        self.select_values(joint, values);
    }

    /// Selects what `text` asks for: values or ranges of one or two fields, or just fields to show.
    /// Returns the fields to show, if it names any that are not on the map or gives no values.
    pub(super) fn go_to(
        &mut self,
        text: &str,
        scene: &HeatMapScene,
    ) -> Result<Option<FieldChoice>, String> {
        if let Ok(choice) = FieldChoice::parse(text)
            && scene.answer.chosen_fields(&choice).is_some()
        {
            return Ok(Some(choice));
        }

        let answers = [AnyAnswer::Records(scene.answer.clone())];
        let target = Target::parse(text, &answers, &FieldChoice::default())?;
        let mut names = Vec::from_iter(target.fields.iter().map(|(name, _)| name.clone()));
        if names.len() > 2 {
            return Err(
                "A map has two fields; --sum prints the chance of any number of them".to_owned(),
            );
        }
        let other_fields = region_of(&target, &scene.map.joint).is_none().then(|| {
            names.push(scene.map.joint.field_name(UP).to_owned());
            FieldChoice(names[..2].to_vec())
        });

        let outcome = |(name, values): &(String, Target)| {
            let number = values.sums.and_then(|sums| sums.from.or(sums.to));
            let typed_name = || values.names.first().cloned().map(Outcome::Name);
            let outcome = number.map(Outcome::Number).or_else(typed_name)?;
            Some((name.clone(), outcome))
        };
        self.select(target.fields.iter().filter_map(outcome));
        self.region = Some((target, text.to_owned()));
        Ok(other_fields)
    }
}

/// The least possible value of a field that is at least `value`, or else its greatest.
fn at_or_above(joint: &Joint, axis: usize, value: i64) -> i64 {
    let table = joint.table(axis);
    table.value(table.count_below(value).min(table.len() - 1))
}

/// The greatest possible value of a field that is at most `value`, or else its least.
fn at_or_below(joint: &Joint, axis: usize, value: i64) -> i64 {
    let table = joint.table(axis);
    table.value(table.count_below(value + 1).saturating_sub(1))
}

/// The part of the map that `target` covers. `None` if it names a field that is not on the map.
fn region_of(target: &Target, joint: &Joint) -> Option<FieldBounds> {
    let mut region = [Bounds::ANY; 2];
    for (name, values) in &target.fields {
        let mut axes = [ACROSS, UP].into_iter();
        let axis = axes.find(|&axis| joint.field_name(axis) == name)?;
        region[axis] = values.values_in(&joint.margins[axis])?;
    }
    Some(region)
}
