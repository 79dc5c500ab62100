//! Changing the rolls, and taking in what the worker makes of them.

use super::{App, Editor, Overlay, Panel};
use crate::error::Error;
use crate::eval::Step;
use crate::notation::input::MOST_ROLLS;
use crate::notation::parts::{Dial, Part, Spelling};
use crate::notation::problem::Ambiguity;
use crate::report::glyphs;
use crate::sheet::Roll;
use crate::tui::Ending;
use crate::tui::jobs::{Compute, Job, Lineup, Scene};
use crate::tui::keymap::Action;

const COMMON_DICE: [i64; 8] = [2, 4, 6, 8, 10, 12, 20, 100];

/// Requests are numbered, so that late answers to old ones can be told apart.
#[derive(Default)]
pub(super) struct Requests {
    newest: u64,
    sent: u64,
    answered: u64,
    /// Answers up to this one are not wanted even as a passing view.
    abandoned: u64,
    /// An editor that was closed before its roll was answered, to come back if the roll is refused.
    pub(super) submitted: Option<Box<Editor>>,
    /// Whether the newest request came from the arrows.
    is_turn: bool,
    pub(super) export: u64,
    pub(super) is_exporting: bool,
    pub(super) sweep: u64,
}

pub(super) fn first_dice(roll: &Roll) -> usize {
    roll.parts()
        .iter()
        .position(|part| part.is_dice() && part.count().is_some())
        .unwrap_or(0)
}

impl App {
    pub(in crate::tui) fn is_waiting(&self) -> bool {
        self.requests.answered < self.requests.newest
    }

    pub(in crate::tui) fn chosen_part(&self) -> Option<&Part> {
        self.wanted.live().parts().get(self.part)
    }

    pub(super) fn recompute(&mut self) {
        self.requests.newest += 1;
        (self.requests.submitted, self.requests.is_turn) = (None, false);
    }

    /// Asks for other rolls altogether.
    pub(super) fn want(&mut self, lineup: Lineup) {
        self.part = first_dice(lineup.live());
        self.wanted = lineup;
        self.recompute();
    }

    pub(super) fn compute_job(&mut self) -> Option<Job> {
        let request = self.requests.newest;
        (std::mem::replace(&mut self.requests.sent, request) != request).then(|| {
            let (wants_normal, wants_one_die_fewer) =
                (self.shows_normal, matches!(self.panel, Panel::Working));
            Job::Compute(Box::new(Compute {
                request,
                lineup: self.wanted.clone(),
                shown: self.scene.clone(),
                is_turn: self.requests.is_turn,
                wants_normal,
                wants_one_die_fewer,
            }))
        })
    }

    /// Gives up what is on its way, and wants what is shown.
    pub(super) fn return_to_scene(&mut self) {
        let Some(lineup) = self.scene.as_ref().map(Scene::lineup) else {
            return;
        };
        if lineup.live().parts().len() != self.wanted.live().parts().len() {
            self.part = first_dice(lineup.live());
        }
        (self.wanted, self.requests.abandoned, self.progress) =
            (lineup, self.requests.newest, None);
        self.recompute();
    }

    pub(super) fn show(&mut self, request: u64, scene: Scene) {
        if request <= self.requests.abandoned {
            return;
        }
        let before = self.scene.replace(scene.clone());
        let is_new_roll = before
            .as_ref()
            .is_none_or(|before| before.live().roll.text() != scene.live().roll.text());
        self.requests.answered = request;
        if !self.is_waiting() {
            (self.progress, self.requests.submitted) = (None, None);
        }
        if is_new_roll {
            self.clear_throws();
            self.selection.forget_rolled();
        }
        // Words on a passing view would outlast it.
        if is_new_roll && !self.is_waiting() && self.status.text.is_empty() {
            self.say(self.news_of(&scene, before.is_none()));
        }
        if let Some(Err(error)) = &scene.studies {
            self.complain(format!("Only the rolls themselves are shown: {error}"));
        }
    }

    fn news_of(&self, scene: &Scene, is_first: bool) -> String {
        let roll = &scene.live().roll;
        let dice = self
            .chosen_part()
            .and_then(Part::count)
            .filter(|_| self.requests.is_turn);
        let before = |change: i64| {
            let part = roll.parts().get(self.part).filter(|part| part.is_dice())?;
            let before = roll.with(part.count()?, dice?.value - change).ok()?;
            Some(before.text()[before.parts().get(self.part)?.span()].to_owned())
        };
        let step = scene.step.and_then(|step| match step {
            Step::Convolved => Some(format!("Added a die to {} by convolution", before(1)?)),
            Step::Deconvolved => Some(format!(
                "Removed a die from {} by deconvolution",
                before(-1)?
            )),
        });
        match (step, roll.notes().first()) {
            (Some(step), _) => step,
            (_, Some(note)) => format!("Note: {note}"),
            _ if is_first => {
                "The arrow keys change the dice. Press e to type any roll, such as 4d6kh3"
                    .to_owned()
            }
            _ if self.requests.is_turn && scene.step.is_none() && scene.like_dice().is_some() => {
                format!("Jumped to {roll} by the recurrence")
            }
            _ => String::new(),
        }
    }

    pub(super) fn refuse(&mut self, request: u64, roll: usize, error: Error) {
        if request != self.requests.newest {
            return;
        }
        if self.scene.is_none() {
            self.ending = Some(Ending::Refused(self.wanted.rolls[roll].clone(), error));
            return;
        }
        let (refused, submitted) = (
            self.wanted.rolls[roll].to_string(),
            self.requests.submitted.take(),
        );
        self.return_to_scene();
        if let (None, Some(editor)) = (&self.overlay, submitted) {
            self.overlay = Some(Overlay::Editor(editor));
        }
        match &mut self.overlay {
            Some(Overlay::Editor(editor)) => editor.problem = Some(error),
            _ => self.complain(format!("Not {}: {error}", glyphs::cut(&refused, 20))),
        }
    }

    /// Those that were on the screen before any unfinished edit.
    pub(super) fn rolls_to_reopen(&self) -> Vec<Roll> {
        match &self.overlay {
            Some(Overlay::Editor(editor)) => editor.before.rolls.clone(),
            _ => self.wanted.rolls.clone(),
        }
    }

    pub(super) fn choose_part(&mut self, direction: isize) {
        let parts = self.wanted.live().parts().len();
        if parts < 2 {
            return self.say("This roll has no other part; press e to add one, such as + 3");
        }
        self.part = (self.part + parts).wrapping_add_signed(direction) % parts;
    }

    pub(super) fn turn(&mut self, action: Action) {
        let turned = self
            .dial_for(action)
            .and_then(|(dial, value)| self.turned(dial, value));
        match turned {
            Ok(roll) => self.adopt(roll),
            Err(reason) => self.complain(reason),
        }
    }

    /// Makes a roll with the same parts the live one.
    pub(super) fn adopt(&mut self, roll: Roll) {
        self.wanted.rolls[self.wanted.live] = roll;
        self.recompute();
        self.requests.is_turn = true;
    }

    fn dial_for(&self, action: Action) -> Result<(&Dial, i64), String> {
        let part = self
            .chosen_part()
            .ok_or("This roll has no number to change")?;
        let faces = || {
            part.faces()
                .ok_or("These faces have no single number to change; press e to edit them")
        };
        Ok(match action {
            Action::Dice(change) => {
                let dial = part
                    .count()
                    .ok_or("The number of these dice is computed; Tab chooses another part")?;
                (dial, dial.value + change)
            }
            Action::Faces(change) => (faces()?, faces()?.value + change),
            Action::CommonDie(direction) if part.is_dice() => {
                let (dial, offset) = (faces()?, faces()?.least() - 1);
                let beyond = COMMON_DICE
                    .into_iter()
                    .filter(|&sides| (sides + offset - dial.value).signum() == direction);
                let end = if direction > 0 {
                    "d100 is the largest common die"
                } else {
                    "d2 is the smallest common die"
                };
                (
                    dial,
                    beyond.min_by_key(|&sides| sides * direction).ok_or(end)? + offset,
                )
            }
            _ => return Err("This part is a number, not dice; Tab chooses another".to_owned()),
        })
    }

    fn turned(&self, dial: &Dial, value: i64) -> Result<Roll, String> {
        if value < dial.value && dial.value <= dial.least() {
            return Err(if dial.spelling == Spelling::DiceCount {
                "one die is the fewest"
            } else {
                "one face is the fewest"
            }
            .to_owned());
        }
        self.wanted
            .live()
            .with(dial, value.max(dial.least()))
            .map_err(|error| match error.cause() {
                Some(Ambiguity::NothingExplodes) => "Not changed: no face would explode".to_owned(),
                _ => format!("Not changed: {error}"),
            })
    }

    pub(super) fn rearrange(&mut self, action: Action) {
        let Lineup {
            mut rolls,
            mut live,
        } = self.wanted.clone();
        match (action, rolls.len()) {
            (Action::Pin, MOST_ROLLS..) => {
                return self.complain(format!("The limit is {MOST_ROLLS} rolls at once"));
            }
            (Action::Pin, _) => {
                self.say(format!(
                    "Pinned {}. Now change the live roll with the arrows, or with e",
                    rolls[live]
                ));
                self.wanted.rolls.push(rolls[live].clone());
                return self.recompute();
            }
            (_, 1) => {
                return self.complain("There is only one roll; p pins a copy to compare with");
            }
            (Action::Remove, _) => {
                let removed = rolls.remove(live);
                self.say(format!("Removed {removed}; e and then ↑ recalls it"));
                self.remember(removed.editable_text());
                live = live.min(rolls.len() - 1);
            }
            (_, count) => live = (live + 1) % count,
        }
        self.want(Lineup { rolls, live });
    }
}
