//! Going through the steps of a lesson.
//!
//! A step speaks of the screen that the earlier steps have led to. Other keys keep working, so the
//! student can stray from that. The step's own keys first go back, and so its words stay true.

use super::document::Checkpoint;
use super::{App, Help, HelpPage, Overlay, SavedView};
use crate::gallery::GALLERY;
use crate::tui::jobs::Scene;
use crate::tui::keymap::Mode;
use crate::tui::lesson::Step;
use crate::tui::{KeyCode, KeyPress};

#[derive(Default)]
pub(in crate::tui) struct LessonProgress {
    /// The index of the step that is shown. It is past the last one when the lesson is over.
    pub(in crate::tui) step: usize,
    /// How often the step's key has been pressed.
    pub(in crate::tui) presses: u32,
    /// The screen that the lesson has led to. `None` until some other input follows.
    place: Option<Box<Place>>,
    /// The screen of the first step, once that has been left.
    start: Option<Box<Place>>,
}

#[derive(Clone)]
struct Place {
    checkpoint: Checkpoint,
    view: SavedView,
    scene: Scene,
}

impl App {
    /// The step that is shown, if the sheet is a lesson. The last one stays after its key, since it
    /// may ask about what that key shows. `Enter` then closes the lesson.
    pub(in crate::tui) fn lesson_step(&self) -> Option<&Step> {
        let steps = self.lesson_steps();
        let stays = |last: &&Step| {
            self.main.lesson.step == steps.len()
                && last.awaited.is_some_and(|it| it.code != KeyCode::Enter)
        };
        (steps.get(self.main.lesson.step)).or(steps.last().filter(stays))
    }

    fn lesson_steps(&self) -> &[Step] {
        match self.document.rolls().lesson.as_deref() {
            Some(Ok(lesson)) => &lesson.steps,
            Some(Err(_)) | None => &[],
        }
    }

    /// The key that the step waits for. Keys that are typed into a text or the help do not count.
    pub(in crate::tui) fn awaited_key(&self) -> Option<KeyCode> {
        let is_in_view = matches!(self.mode(), Mode::Main | Mode::Sweep);
        let step = self.lesson_steps().get(self.main.lesson.step)?;
        Some(step.awaited.filter(|_| is_in_view)?.code)
    }

    /// Whether the screen is no longer the one that the step speaks of.
    pub(in crate::tui) fn has_strayed(&self) -> bool {
        self.place_in_lesson().is_some_and(|place| {
            let now = self.bookmark();
            now.view != place.view || now.text != place.checkpoint.rolls.text()
        })
    }

    /// The place to go back to. There is none once that would undo typing, pinning or a reload.
    fn place_in_lesson(&self) -> Option<&Place> {
        let place = self.main.lesson.place.as_deref();
        place.filter(|place| self.is_only_turned_since(place))
    }

    fn is_only_turned_since(&self, place: &Place) -> bool {
        let (then, now) = (&place.checkpoint.rolls, self.document.rolls());
        now.edition == then.edition
            && now.rolls.len() == then.rolls.len()
            && self.document.draft().is_none()
    }

    /// Goes back to the first step of a lesson that has been played. Its keys have changed the dice
    /// in its text, and a copy that is saved must start where its first step does.
    pub fn restart_lesson(&mut self) {
        let start = self.main.lesson.start.take();
        if let Some(start) = start.filter(|start| self.is_only_turned_since(start)) {
            self.go_back_to(*start);
        }
    }

    fn go_back_to(&mut self, place: Place) {
        let start = self.main.lesson.start.take();
        self.document.restore(place.checkpoint);
        self.go_back_to_scene(place.scene);
        self.go_back_to_view(place.view);
        self.main.lesson.start = start;
    }

    /// Remembers the screen before an input that may lead away from the lesson.
    pub(super) fn mark_place_in_lesson(&mut self) {
        if self.place_in_lesson().is_none() {
            let scene = self.awaited_key().and(self.scene.as_ref());
            self.main.lesson.place = scene.map(|scene| {
                Box::new(Place {
                    checkpoint: self.document.checkpoint(),
                    view: self.bookmark().view,
                    scene: scene.clone(),
                })
            });
        }
    }

    /// Undoes what the step did not ask for. Returns whether there was anything.
    fn go_back_to_lesson(&mut self) -> bool {
        let has_strayed = self.has_strayed();
        if let Some(place) = self.main.lesson.place.take().filter(|_| has_strayed) {
            self.go_back_to(*place);
        }
        has_strayed
    }

    /// Counts `key` if the step waits for it, and returns the key that the screen is to act on.
    /// Enter goes back to the lesson, or else stands for the step's key, and never opens the text.
    pub(super) fn follow_lesson(&mut self, key: KeyPress) -> Option<KeyPress> {
        let is_at_end = self.mode() == Mode::Main
            && self.lesson_step().is_some()
            && self.awaited_key().is_none();
        if is_at_end && key.code == KeyCode::Enter {
            self.main.lesson.step = self.lesson_steps().len() + 1;
            self.offer_next_example();
            return None;
        }
        let is_command = key.typed_character().is_none() && matches!(key.code, KeyCode::Char(_));
        let step = (self.lesson_step()).filter(|_| self.awaited_key().is_some() && !is_command);
        let is_named = step.is_some_and(|step| step.names(key.code));
        let awaited = step.and_then(|step| step.awaited);
        let Some(awaited) = awaited.filter(|_| is_named || key.code == KeyCode::Enter) else {
            return Some(key);
        };
        let progress = &mut self.main.lesson;
        if (progress.step, progress.presses) == (0, 0) && progress.start.is_none() {
            progress.start = progress.place.clone();
        }
        if self.go_back_to_lesson() && key.code == KeyCode::Enter {
            return None;
        }
        if is_named && key.code != awaited.code {
            return Some(key);
        }
        let progress = &mut self.main.lesson;
        progress.presses = progress.presses.saturating_add(1);
        if progress.presses >= awaited.presses {
            (progress.step, progress.presses) = (progress.step + 1, 0);
        }
        if awaited.code != KeyCode::Enter {
            return Some(awaited.code.into());
        }
        if self.lesson_step().is_none() {
            self.offer_next_example();
        }
        None
    }

    /// Opens the gallery on the entry after the one that is shown, if that is from the gallery.
    fn offer_next_example(&mut self) {
        let shown = self.document.example();
        if let Some(index) = GALLERY.iter().position(|it| Some(it) == shown) {
            let row = (index + 1) % GALLERY.len();
            self.overlay = Some(Overlay::Help(Help {
                page: HelpPage::Gallery,
                row,
            }));
        }
    }
}
