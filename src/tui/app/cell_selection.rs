//! The cell of a heat map that is selected, or a region of it.

use std::collections::HashMap;

use super::App;
use crate::distribution::Outcome;
use crate::distribution::bounds::Bounds;
use crate::report::records::{ACROSS, FieldChoice, Joint, Region, UP};
use crate::report::{AnyAnswer, Target, View};
use crate::tui::jobs::{MapScene, SceneChart};
use crate::tui::keymap::actions::SelectionAction;

#[derive(Default)]
pub(in crate::tui) struct CellSelection {
    /// The values that the user chose, by the names of their fields. They are kept even while the
    /// roll cannot produce them.
    requested: HashMap<String, Outcome>,
    /// Ranges that were typed. They take the place of the cell.
    region: Option<Target>,
}

impl CellSelection {
    /// The value of each field: the nearest possible to the requested one, or else the likeliest
    /// pair's.
    pub(in crate::tui) fn values(&self, scene: &MapScene) -> [i64; 2] {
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

    /// What the chance is asked of, and where that is on the map. In a cumulative view it reaches
    /// from the cell to the edges.
    pub(in crate::tui) fn target_and_region(
        &self,
        scene: &MapScene,
        view: View,
    ) -> (Target, Region) {
        let joint = &scene.map.joint;
        if let Some(target) = &self.region
            && let Some(region) = region_of(target, joint)
        {
            return (target.clone(), region);
        }
        let values = self.values(scene);
        let field = |axis: usize| {
            let target = match joint.margins[axis].outcome(values[axis]) {
                Outcome::Name(name) => Target::of_name(&name),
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

    pub(super) fn select(&mut self, fields: impl IntoIterator<Item = (String, Outcome)>) {
        self.requested.extend(fields);
        self.region = None;
    }

    fn select_values(&mut self, joint: &Joint, values: [i64; 2]) {
        self.select([ACROSS, UP].map(|axis| {
            (
                joint.field_name(axis).to_owned(),
                joint.margins[axis].outcome(values[axis]),
            )
        }));
    }

    pub(super) fn has_region(&self) -> bool {
        self.region.is_some()
    }

    pub(super) fn clear_region(&mut self) {
        self.region = None;
    }
}

/// The least possible value of a field from this one up, or else its greatest.
fn at_or_above(joint: &Joint, axis: usize, value: i64) -> i64 {
    let table = joint.table(axis);
    table.value(table.count_below(value).min(table.len() - 1))
}

/// The greatest from this one down, or else its least.
fn at_or_below(joint: &Joint, axis: usize, value: i64) -> i64 {
    let table = joint.table(axis);
    table.value(table.count_below(value + 1).saturating_sub(1))
}

/// `None` if the target is about a field that is not on the map.
fn region_of(target: &Target, joint: &Joint) -> Option<Region> {
    let mut region = [Bounds::ANY; 2];
    for (name, values) in &target.fields {
        let axis = [ACROSS, UP]
            .into_iter()
            .find(|&axis| joint.field_name(axis) == name)?;
        region[axis] = values.values_in(&joint.margins[axis])?;
    }
    Some(region)
}

impl App {
    pub(super) fn act_on_cells(&mut self, scene: &MapScene, action: SelectionAction) {
        match action {
            SelectionAction::Row(direction) => self.move_down_in_map(scene, direction.sign()),
            SelectionAction::Column(direction) => {
                self.move_in_map(scene, ACROSS, direction.sign() as i64)
            }
            SelectionAction::Page(direction) => {
                self.move_down_in_map(scene, self.geometry.rows_in_page(direction))
            }
            SelectionAction::First => self.move_in_map(scene, ACROSS, i64::MIN),
            SelectionAction::Last => self.move_in_map(scene, ACROSS, i64::MAX),
            SelectionAction::FollowMedian => {
                self.main.cell_selection = CellSelection::default();
                self.show_message("The selection follows the likeliest cell");
            }
            SelectionAction::ToggleRange => self
                .show_error("On a map, v selects all the cells from this one on, and g any ranges"),
        }
    }

    pub(super) fn move_down_in_map(&mut self, scene: &MapScene, rows: isize) {
        let cells = if scene.map.rises() { -rows } else { rows };
        self.move_in_map(scene, UP, cells as i64);
    }

    /// By so many cells of the last frame, towards higher values. It passes over impossible ones.
    fn move_in_map(&mut self, scene: &MapScene, axis: usize, cells: i64) {
        let joint = &scene.map.joint;
        let mut values = self.main.cell_selection.values(scene);
        let distance = cells.saturating_mul(self.geometry.cell_steps[axis].max(1));
        let wanted = values[axis]
            .saturating_add(distance)
            .clamp(Bounds::ANY.low, Bounds::ANY.high);
        values[axis] = if cells < 0 {
            at_or_below(joint, axis, wanted)
        } else {
            at_or_above(joint, axis, wanted)
        };
        self.main.cell_selection.select_values(joint, values);
    }

    /// A click may be on the frame of an earlier scene.
    pub(super) fn select_cell_at(&mut self, values: [i64; 2]) {
        if let Some(SceneChart::HeatMap(scene)) = self.chart().cloned() {
            let joint = &scene.map.joint;
            let possible = [ACROSS, UP].map(|axis| at_or_above(joint, axis, values[axis]));
            self.main.cell_selection.select_values(joint, possible);
        }
    }

    /// The text gives values or ranges to one or two fields, or just names the fields to show.
    pub(super) fn go_to_fields(&mut self, scene: &MapScene, text: &str) -> Result<(), String> {
        let answers = [AnyAnswer::Records(scene.answer.clone())];
        if let Ok(choice) = FieldChoice::parse(text)
            && scene.answer.chosen_fields(&choice).is_some()
        {
            self.choose_fields(choice);
            return Ok(());
        }

        let target = Target::parse(text, &answers, &FieldChoice::default())?;
        let mut names = Vec::from_iter(target.fields.iter().map(|(name, _)| name.clone()));
        if names.len() > 2 {
            return Err(
                "A map has two fields; --sum prints the chance of any number of them".to_owned(),
            );
        }
        if region_of(&target, &scene.map.joint).is_none() {
            names.push(scene.map.joint.field_name(UP).to_owned());
            self.choose_fields(FieldChoice(names[..2].to_vec()));
        }

        let outcome = |(name, values): &(String, Target)| {
            let number = values
                .sums
                .and_then(|sums| sums.from.or(sums.to))
                .map(Outcome::Number);
            Some((
                name.clone(),
                number.or(values.name.clone().map(Outcome::Name))?,
            ))
        };
        self.main
            .cell_selection
            .select(target.fields.iter().filter_map(outcome));
        self.main.cell_selection.region = Some(target);
        Ok(())
    }
}
