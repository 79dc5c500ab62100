//! The prompt mode: asking for an outcome to go to, or for the name of a file to save.

use super::{App, Overlay, line};
use crate::report::{NO_OUTCOMES, SumRange, View};
use crate::tui::KeyPress;
use crate::tui::jobs::{IfExists, SceneChart};
use crate::tui::keymap::KEYMAP;
use crate::tui::keymap::actions::PromptAction;

#[derive(Clone, Copy)]
pub(in crate::tui) enum PromptKind {
    GoTo,
    /// The ending of the name says what is saved.
    Save,
    SaveSheet,
}

pub(in crate::tui) struct Prompt {
    pub(in crate::tui) kind: PromptKind,
    pub(in crate::tui) line: tui_input::Input,
}

impl Overlay {
    pub(super) fn prompt(kind: PromptKind, text: String) -> Self {
        Self::Prompt(Prompt {
            kind,
            line: text.into(),
        })
    }
}

impl App {
    pub(super) fn open_go_to_prompt(&mut self) {
        self.overlay = Some(Overlay::prompt(PromptKind::GoTo, String::new()));
    }

    pub(super) fn open_save_prompt(&mut self) {
        match self.check_not_saving() {
            Ok(()) => self.overlay = Some(Overlay::prompt(PromptKind::Save, String::new())),
            Err(reason) => self.show_error(reason),
        }
    }

    pub(super) fn handle_key_in_prompt(
        &mut self,
        mut prompt: Prompt,
        key: KeyPress,
    ) -> Option<Overlay> {
        match KEYMAP.prompt.action(key) {
            Some(PromptAction::Submit) => match self.submit_prompt(&prompt) {
                Ok(()) => return None,
                Err(reason) => self.show_error(reason),
            },
            Some(PromptAction::Cancel) => {
                self.after_save = None;
                return None;
            }
            None => {
                line::edit_for(key).and_then(|edit| prompt.line.handle(edit));
            }
        }
        Some(Overlay::Prompt(prompt))
    }

    fn submit_prompt(&mut self, prompt: &Prompt) -> Result<(), String> {
        let text = prompt.line.value().trim();
        match prompt.kind {
            PromptKind::GoTo if text.is_empty() => {}
            PromptKind::GoTo => self.go_to(text)?,
            PromptKind::Save | PromptKind::SaveSheet => {
                self.save_as(prompt.kind, text, IfExists::Refuse)?
            }
        }
        Ok(())
    }

    /// What the text must be depends on what is shown.
    fn go_to(&mut self, text: &str) -> Result<(), String> {
        match (self.chart().cloned(), &mut self.sweep) {
            (_, Some(sweep)) if sweep.subject.has_names => sweep.go_to_name(text)?,
            (Some(SceneChart::Names(scene)), None) => {
                self.main.name_selection.select(scene.list.find(text)?)
            }
            (Some(SceneChart::HeatMap(scene)), None) => self.go_to_fields(&scene, text)?,
            (Some(SceneChart::Empty(_)), None) => return Err(NO_OUTCOMES.to_owned()),
            (_, Some(_)) | (Some(SceneChart::Numbers(_)) | None, None) => {
                self.go_to_sums(text.parse()?)
            }
        }
        Ok(())
    }

    /// A range with an open end selects its other end, and switches to that cumulative view.
    fn go_to_sums(&mut self, sums: SumRange) {
        let outcome = sums.to.or(sums.from).expect("a parsed range has an end");
        let cumulative_view = [View::AtLeast, View::AtMost]
            .into_iter()
            .find(|view| view.sums(outcome) == sums);
        if let Some(sweep) = &mut self.sweep {
            let range = (cumulative_view.is_none() && sums.from != sums.to).then_some(sums);
            // Means have no view that a single sum could keep.
            let view = cumulative_view.or(sweep.sums().is_none().then_some(View::Exactly));
            return sweep.go_to(outcome, view, range);
        }
        self.main.selection.select(outcome);
        if let Some(view) = cumulative_view {
            self.main.view = view;
            self.main.selection.range_anchor = None;
        } else if sums.from != sums.to {
            self.main.selection.range_anchor = sums.from;
        }
    }
}
