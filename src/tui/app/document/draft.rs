//! A text with errors. The rolls are then those of an earlier text or, for a stored text, its good
//! ones. Nothing may edit the text of those rolls, since it is not the document's.

use std::ops::Range;

use super::{Document, adjusting};
use crate::error::Error;
use crate::report::diagnostic;
use crate::sheet::{PartialSheet, Setting};
use crate::tui::app::{SceneChange, Update};
use crate::tui::jobs::RollSet;

/// A text whose rolls are not on the screen, or not all of them.
pub(in crate::tui) struct Draft {
    pub(in crate::tui) text: String,
    /// Why rolls are missing. `None` if the user cancelled their computation.
    pub(in crate::tui) error: Option<Error>,
    /// The names of the statements that the chart lacks. Empty if the chart is of an earlier text.
    pub(in crate::tui) left_out: Vec<String>,
}

impl Draft {
    pub(super) fn new(text: String, error: Option<Error>) -> Self {
        Self {
            text,
            error,
            left_out: Vec::new(),
        }
    }

    /// The text that the error is about. Without a span, that is the start of its statement.
    pub(in crate::tui) fn fault_span(&self) -> Option<Range<usize>> {
        let error = self.error.as_ref()?;
        let start = error.offset()?;
        Some(start..error.span().map_or(start, |span| span.end))
    }
}

impl Document {
    pub(in crate::tui) fn draft(&self) -> Option<&Draft> {
        self.draft.as_ref()
    }

    pub(in crate::tui) fn draft_error(&self) -> Option<&Error> {
        self.draft()?.error.as_ref()
    }

    /// Whether the rolls are those of an earlier text.
    pub(in crate::tui) fn is_ahead_of_rolls(&self) -> bool {
        self.draft().is_some_and(|draft| draft.left_out.is_empty())
    }

    /// A sentence on what is wrong with the text. `None` without a draft.
    pub(in crate::tui) fn draft_problem(&self) -> Option<String> {
        let draft = self.draft()?;
        Some(match &draft.error {
            Some(error) => diagnostic::sentence(error, &draft.text),
            None => "The chart is that of an earlier text, since this one was cancelled".to_owned(),
        })
    }

    /// The text with its error's offer applied, if there is an offer that can be.
    pub(in crate::tui) fn mended_text(&self) -> Option<&str> {
        self.draft_error()?.mended_text()
    }

    /// Fails if there is a draft. Call this before editing the text of the rolls.
    pub(in crate::tui::app) fn check_no_draft(&self) -> Result<(), String> {
        match self.draft_problem() {
            Some(problem) => Err(format!(
                "Not changed; press e to mend the text first. {problem}"
            )),
            None => Ok(()),
        }
    }

    /// Fails if rolls are left out. A sweep parses the rolls' text again, so that must be whole.
    pub(in crate::tui::app) fn check_can_sweep(&self) -> Result<(), &'static str> {
        if self.skips_refused_rolls && self.draft.is_some() {
            return Err("A sweep needs all the rolls; press e to mend the text first");
        }
        Ok(())
    }

    /// Whether [`Self::drop_draft`] could undo the next edit, should that edit have an error.
    pub(in crate::tui::app) fn can_drop_next_draft(&self) -> bool {
        self.draft.is_none() && !self.skips_refused_rolls
    }

    /// Goes back to the text of the rolls. Returns whether there was a draft.
    pub(in crate::tui::app) fn drop_draft(&mut self) -> bool {
        let had_draft = self.draft.take().is_some();
        if had_draft && !self.has_changes() {
            self.text_before_changes = None;
        }
        had_draft
    }

    /// Shows the rolls of `partial` that have no error, and keeps its text as a draft if it has an
    /// error. If no roll is good, the rolls stay as they are.
    pub(in crate::tui::app) fn take_good_rolls(&mut self, partial: PartialSheet) -> Update {
        let (update, left_out) = match partial.good_rolls {
            Some(sheet) => {
                let mut update = self.start_edition(sheet);
                update.scene = Some(SceneChange::Loaded);
                (update, partial.left_out)
            }
            None => (Update::scene(SceneChange::Withdrawn), Vec::new()),
        };
        self.skips_refused_rolls = true;
        self.draft = partial.error.map(|error| Draft {
            text: partial.text,
            error: Some(error),
            left_out,
        });
        update
    }

    /// Whether to leave out a refused roll and draw the others, instead of going back to `shown`,
    /// the rolls on the screen.
    pub(in crate::tui::app) fn skips_refusals(&self, shown: Option<&RollSet>) -> bool {
        self.skips_refused_rolls && shown.is_none_or(|shown| shown.edition != self.rolls.edition)
    }

    /// Goes on without the roll at `index`, which was refused when it was computed.
    pub(in crate::tui::app) fn skip_refused_roll(&mut self, index: usize, error: Error) -> Update {
        let mut partial = self.partial_sheet();
        partial.leave_out_roll(index, error);
        self.take_good_rolls(partial)
    }

    /// Keeps the text as a draft whose rolls are not computed until it is edited.
    pub(in crate::tui::app) fn withdraw_rolls(&mut self) -> Update {
        self.draft = Some(Draft::new(self.text(), None));
        self.skips_refused_rolls = true;
        Update::scene(SceneChange::Withdrawn)
    }

    /// Records that the scene has caught up with the rolls.
    pub(in crate::tui::app) fn mark_rolls_drawn(&mut self) {
        self.skips_refused_rolls &= self.draft.is_some();
    }

    /// Goes back to the rolls that are `shown`. If the current rolls have a later text, that stays
    /// as a draft with `error`, and this returns true.
    pub(in crate::tui::app) fn revert_to(&mut self, shown: RollSet, error: Option<Error>) -> bool {
        let is_later = self.rolls.edition != shown.edition;
        if is_later {
            let new = || Draft::new(self.rolls.text(), error);
            self.draft.get_or_insert_with(new).left_out.clear();
        }
        if adjusting::choice_count(&shown) != adjusting::choice_count(&self.rolls) {
            self.chosen_index = adjusting::default_index(&shown);
        }
        self.rolls = shown;
        is_later
    }

    /// The text with its good rolls, its error and the names of the statements that are left out.
    fn partial_sheet(&self) -> PartialSheet {
        PartialSheet {
            text: self.text(),
            good_rolls: self.rolls.sheet.clone(),
            error: self.draft_error().cloned(),
            left_out: (self.draft()).map_or_else(Vec::new, |draft| draft.left_out.clone()),
        }
    }

    /// The chosen knob, if some rolls are left out and the live roll does not override the knob.
    pub(super) fn knob_of_partial_sheet(&self) -> Option<&Setting> {
        let is_partial = self.draft.is_some() && !self.is_ahead_of_rolls();
        let knob = self.chosen_knob().filter(|_| is_partial)?;
        let settings = self.rolls.live().name_in_parts().settings;
        let is_overridden = settings.iter().any(|setting| setting.name == knob.name);
        (!is_overridden).then_some(knob)
    }

    /// Sets a knob, and tries the rolls that were left out again, since they may work with `value`.
    pub(super) fn turn_knob_of_partial_sheet(&mut self, name: &str, value: i64) -> Update {
        let mut partial = self.partial_sheet();
        match partial.set_knob(name, value) {
            Ok(()) => self.take_good_rolls(partial),
            Err(error) => Update::error(format!("Not changed: {error}")),
        }
    }
}
