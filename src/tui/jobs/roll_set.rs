//! The rolls on the screen, and the rolls that changing a knob or a literal makes of them.

use std::sync::Arc;

use crate::distribution::FaceList;
use crate::error::Result;
use crate::notation::parts::{Literal, WrittenFaces};
use crate::sheet::{OutsideKnob, Roll, Setting, Sheet, is_program_text};
use crate::text::{printable, with_line_added};
use crate::tui::lesson::{Lesson, Mistake};

/// The rolls on the screen. One is live: it has the bars and the table, and the keys act on it.
#[derive(Clone, Debug)]
pub(in crate::tui) struct RollSet {
    /// The rolls are shared, so that choosing another live roll takes constant time.
    pub(in crate::tui) rolls: Arc<Vec<Roll>>,
    pub(in crate::tui) live_index: usize,
    /// The sheet that makes the rolls. Without one, each roll stands on its own.
    pub(in crate::tui) sheet: Option<Sheet>,
    /// The sheet's knobs, with the values that they have for the live roll.
    pub(in crate::tui) knobs: Vec<Setting>,
    /// The sheet's lesson, if it has steps.
    pub(in crate::tui) lesson: Option<Arc<Result<Lesson, Mistake>>>,
    /// Counts the texts that were typed or loaded. Changing a knob or a literal leaves it as it is.
    pub(in crate::tui) edition: u64,
}

/// A number that the arrow keys can change.
#[derive(Clone, Debug)]
pub(in crate::tui) enum Adjustable {
    Knob(Setting),
    /// A literal of the live roll.
    Literal(Literal),
}

impl Adjustable {
    pub(in crate::tui) fn value(&self) -> i64 {
        match self {
            Self::Knob(knob) => knob.value,
            Self::Literal(literal) => literal.value,
        }
    }
}

impl RollSet {
    /// The rolls of `sheet`, with the first one live. A line of independent rolls keeps no sheet.
    pub(in crate::tui) fn new(sheet: Sheet) -> Self {
        Self {
            rolls: Arc::new(sheet.rolls().to_vec()),
            live_index: 0,
            knobs: sheet.turnable_knobs(0),
            lesson: Lesson::of(&sheet).map(Arc::new),
            sheet: (!sheet.is_plain_line()).then_some(sheet),
            edition: 0,
        }
    }

    pub(in crate::tui) fn live(&self) -> &Roll {
        &self.rolls[self.live_index]
    }

    pub(in crate::tui) fn is_program(&self) -> bool {
        self.sheet.as_ref().is_some_and(Sheet::is_program)
    }

    /// The rolls, for editing. Call this only if there is no sheet, which would not follow.
    pub(in crate::tui) fn rolls_mut(&mut self) -> &mut Vec<Roll> {
        Arc::make_mut(&mut self.rolls)
    }

    /// The rolls of another sheet, in the same edition. The live roll keeps its place if it can.
    pub(in crate::tui) fn with_sheet(&self, sheet: Sheet) -> Self {
        let roll_set = Self {
            edition: self.edition,
            ..Self::new(sheet)
        };
        roll_set.with_live(self.live_index)
    }

    /// Makes the roll at `index` live, or the last roll if `index` is past the end.
    pub(in crate::tui) fn with_live(mut self, index: usize) -> Self {
        self.live_index = index.min(self.rolls.len() - 1);
        if let Some(sheet) = &self.sheet {
            self.knobs = sheet.turnable_knobs(self.live_index);
        }
        self
    }

    /// The rolls with `adjustable` set to `value`.
    pub(in crate::tui) fn turned(&self, adjustable: &Adjustable, value: i64) -> Result<Self> {
        let live_index = self.live_index;
        match (&self.sheet, adjustable) {
            (Some(sheet), Adjustable::Knob(knob)) => {
                Ok(self.with_sheet(sheet.with_knob(&knob.name, live_index, value)?))
            }
            (Some(sheet), Adjustable::Literal(literal)) => {
                Ok(self.with_sheet(sheet.with_literal(live_index, literal, value)?))
            }
            (None, Adjustable::Literal(literal)) => {
                Ok(self.with_live_replaced(self.live().with_literal(literal, value)?))
            }
            (None, Adjustable::Knob(_)) => unreachable!("only a sheet has knobs"),
        }
    }

    /// The rolls with `faces` in place of the `written` ones of the live roll.
    pub(in crate::tui) fn with_faces(
        &self,
        written: &WrittenFaces,
        faces: &FaceList,
    ) -> Result<Self> {
        Ok(match &self.sheet {
            Some(sheet) => self.with_sheet(sheet.with_faces(self.live_index, written, faces)?),
            None => self.with_live_replaced(self.live().with_faces(written, faces)?),
        })
    }

    fn with_live_replaced(&self, roll: Roll) -> Self {
        let mut changed = self.clone();
        changed.rolls_mut()[self.live_index] = roll;
        changed
    }

    /// The text of the sheet, or else a line for each roll.
    pub(in crate::tui) fn text(&self) -> String {
        match &self.sheet {
            Some(sheet) => sheet.text().to_owned(),
            None => String::from_iter(self.rolls.iter().map(|roll| roll.editable_text() + "\n")),
        }
    }

    /// The text of a sheet with `typed` in place of the live roll. If the rolls come from a sheet,
    /// which then has one line, `typed` replaces all of it.
    pub(in crate::tui) fn text_with_live_replaced(&self, typed: &str) -> String {
        let mut text = typed.to_owned();
        if self.sheet.is_none() && self.rolls.len() > 1 {
            let line_for = if is_program_text(typed) {
                Roll::line_in_program
            } else {
                Roll::editable_text
            };
            for index in (0..self.rolls.len()).filter(|&index| index != self.live_index) {
                text = with_line_added(&text, &line_for(&self.rolls[index]));
            }
        }
        text
    }

    /// The text that the one-line editor opens with.
    pub(in crate::tui) fn line(&self) -> String {
        match &self.sheet {
            Some(sheet) => printable(sheet.text().trim()),
            None => self.live().editable_text(),
        }
    }

    pub(in crate::tui) fn outside_knobs(&self) -> &[OutsideKnob] {
        self.sheet.as_ref().map_or(&[], Sheet::outside_knobs)
    }
}
