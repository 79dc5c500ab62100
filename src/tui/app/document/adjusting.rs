//! Changing a knob, or one number of the live roll, with the arrows.

use super::Document;
use crate::notation::parts::{Literal, Part, Spelling};
use crate::notation::problem::Ambiguity;
use crate::sheet::{Setting, SettingKind};
use crate::tui::Direction;
use crate::tui::app::{SceneChange, Update};
use crate::tui::jobs::{Adjustable, RollSet};
use crate::tui::keymap::actions::Adjustment;

/// The numbers of faces of the common dice, ascending.
const COMMON_DICE: [i64; 8] = [2, 4, 6, 8, 10, 12, 20, 100];

/// The index of the first knob, or else of the first dice with a literal count, or else 0.
pub(super) fn default_index(roll_set: &RollSet) -> usize {
    if !roll_set.knobs.is_empty() {
        return 0;
    }
    let is_adjustable_dice = |part: &Part| part.is_dice() && part.count().is_some();
    let parts = roll_set.live().parts();
    parts.iter().position(is_adjustable_dice).unwrap_or(0)
}

/// The number of knobs and parts that Tab cycles through.
pub(super) fn choice_count(roll_set: &RollSet) -> usize {
    roll_set.knobs.len() + roll_set.live().parts().len()
}

impl Document {
    pub(in crate::tui) fn chosen_knob(&self) -> Option<&Setting> {
        self.rolls.knobs.get(self.chosen_index)
    }

    /// The part of the live roll that the arrows change. `None` if they turn a knob, or nothing.
    pub(in crate::tui) fn chosen_part(&self) -> Option<&Part> {
        let index = self.chosen_index.checked_sub(self.rolls.knobs.len())?;
        self.rolls.live().parts().get(index)
    }

    /// The knob or the literal that `↑` and `↓` change.
    pub(in crate::tui::app) fn chosen_adjustable(&self) -> Option<Adjustable> {
        let knob = self.chosen_knob().cloned().map(Adjustable::Knob);
        knob.or_else(|| {
            self.chosen_part()?
                .count()
                .cloned()
                .map(Adjustable::Literal)
        })
    }

    /// Whether Tab has more than one knob or part to choose from.
    pub(in crate::tui) fn has_several_parts(&self) -> bool {
        choice_count(&self.rolls) > 1
    }

    pub(in crate::tui::app) fn choose_part(&mut self, direction: Direction) -> Update {
        if !self.has_several_parts() {
            return Update::message("This roll has no other part; press e to add one, such as + 3");
        }
        self.chosen_index = direction.cycle(self.chosen_index, choice_count(&self.rolls));
        Update::default()
    }

    /// Chooses the knob or part at `index` in the order of Tab, or the default if there is none.
    pub(in crate::tui::app) fn choose_part_at(&mut self, index: Option<usize>) {
        let index = index.filter(|&index| index < choice_count(&self.rolls));
        self.chosen_index = index.unwrap_or_else(|| default_index(&self.rolls));
    }

    /// The index of the chosen knob or part, unless that is the default.
    pub(in crate::tui::app) fn chosen_unless_default(&self) -> Option<usize> {
        Some(self.chosen_index).filter(|&index| index != default_index(&self.rolls))
    }

    /// Whether the arrows work. With a draft, only some knobs can be turned.
    pub(in crate::tui::app) fn can_adjust(&self) -> bool {
        self.draft.is_none() || self.knob_of_partial_sheet().is_some()
    }

    /// Changes the chosen knob or part, or says why it cannot be changed.
    pub(in crate::tui::app) fn adjust(&mut self, adjustment: Adjustment) -> Update {
        if let Some(knob) = self.knob_of_partial_sheet().cloned()
            && let Some(value) = adjusted_knob(&knob, adjustment)
        {
            return self.turn_knob_of_partial_sheet(&knob.name, value);
        }
        match self.adjusted_rolls(adjustment) {
            Ok(rolls) => self.set_turned_rolls(rolls),
            Err(reason) => Update::error(reason),
        }
    }

    /// Replaces the rolls with `rolls`, which have the same knobs and parts.
    pub(in crate::tui::app) fn set_turned_rolls(&mut self, rolls: RollSet) -> Update {
        self.rolls = rolls;
        Update::scene(SceneChange::Turned)
    }

    /// The rolls after `adjustment` of the chosen knob or part, or a message on why that fails.
    fn adjusted_rolls(&self, adjustment: Adjustment) -> Result<RollSet, String> {
        self.check_no_draft()?;
        let roll_set = &self.rolls;
        if let Some(knob) = self.chosen_knob() {
            let value = adjusted_knob(knob, adjustment)
                .ok_or("This is a knob, not dice; Tab chooses another part")?;
            return turned(roll_set, &Adjustable::Knob(knob.clone()), value);
        }
        let part = self
            .chosen_part()
            .ok_or("This roll has no number to change")?;
        let literal = match adjustment {
            Adjustment::Count(_) | Adjustment::Tenfold(_) => count_literal(part)?,
            Adjustment::NextCommonDie if !part.is_dice() => {
                return Err("This part is a number, not dice; Tab chooses another".to_owned());
            }
            Adjustment::Faces(_) | Adjustment::NextCommonDie => faces_literal(part)?,
        };
        let value = adjusted_value(literal.value, adjustment);
        set_literal(
            roll_set,
            literal,
            value.unwrap_or_else(|| next_common_top_face(literal)),
        )
    }
}

fn count_literal(part: &Part) -> Result<&Literal, &'static str> {
    part.count()
        .ok_or("The number of these dice is computed; Tab chooses another part")
}

fn faces_literal(part: &Part) -> Result<&Literal, &'static str> {
    part.faces()
        .ok_or("These faces have no single number to change; d weighs them, and e edits them")
}

/// The knob's value after `adjustment`. Every arrow flips a switch.
fn adjusted_knob(knob: &Setting, adjustment: Adjustment) -> Option<i64> {
    let value = adjusted_value(knob.value, adjustment)?;
    Some(match knob.kind {
        SettingKind::Switch => 1 - knob.value,
        SettingKind::Number | SettingKind::Name(_) => value,
    })
}

/// A knob's or a literal's `value` after `adjustment`. `None` for one that is only for dice.
fn adjusted_value(value: i64, adjustment: Adjustment) -> Option<i64> {
    match adjustment {
        Adjustment::Count(change) | Adjustment::Faces(change) => Some(value + change),
        Adjustment::Tenfold(Direction::Next) => Some(value * 10),
        Adjustment::Tenfold(Direction::Previous) => Some(value / 10),
        Adjustment::NextCommonDie => None,
    }
}

/// The top face of the next larger common die that has the same lowest face. After the largest
/// comes the smallest.
fn next_common_top_face(literal: &Literal) -> i64 {
    let top_faces = COMMON_DICE.map(|faces| literal.least() - 1 + faces);
    let larger = top_faces.into_iter().find(|&top| top > literal.value);
    larger.unwrap_or(top_faces[0])
}

/// The rolls with `literal` at `value`, or at its minimum. Fails if it cannot be lowered any more.
fn set_literal(roll_set: &RollSet, literal: &Literal, value: i64) -> Result<RollSet, String> {
    if value < literal.value && literal.value <= literal.least() {
        let unit = if literal.spelling == Spelling::DiceCount {
            "die"
        } else {
            "face"
        };
        return Err(format!("one {unit} is the fewest"));
    }
    let adjustable = Adjustable::Literal(literal.clone());
    turned(roll_set, &adjustable, value.max(literal.least()))
}

/// The rolls with `adjustable` set to `value`, or a message for the status line.
fn turned(roll_set: &RollSet, adjustable: &Adjustable, value: i64) -> Result<RollSet, String> {
    roll_set.turned(adjustable, value).map_err(|error| {
        if matches!(error.cause(), Some(Ambiguity::NothingExplodes)) {
            "Not changed: no face would explode".to_owned()
        } else {
            format!("Not changed: {error}")
        }
    })
}
