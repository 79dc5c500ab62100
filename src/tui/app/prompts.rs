//! Asking for a sum to go to or a file to save, and the exports themselves.

use std::path::Path;

use super::{App, Effect, Overlay};
use crate::report::{Format, Report, Sums, View};
use crate::tui::jobs::{Destination, Export, Exported, Job, Lane};
use crate::tui::keymap::Action;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::tui) enum Purpose {
    GoTo,
    Save,
    /// The line holds the name of the file that exists.
    Overwrite,
}

pub(in crate::tui) struct Prompt {
    pub(in crate::tui) purpose: Purpose,
    pub(in crate::tui) line: tui_input::Input,
}

impl App {
    pub(super) fn prompt(&mut self, purpose: Purpose, text: String) {
        self.overlay = Some(Overlay::Prompt(Prompt {
            purpose,
            line: text.into(),
        }));
    }

    pub(super) fn act_in_prompt(&mut self, action: Action) {
        let Some(Overlay::Prompt(Prompt { purpose, line })) = self.overlay.take() else {
            return;
        };
        let text = line.value().trim();
        let done = match (purpose, action) {
            (Purpose::Overwrite, Action::Close) => {
                return self.prompt(Purpose::Save, text.to_owned());
            }
            (_, Action::Close) => Ok(()),
            (Purpose::GoTo, _) if text.is_empty() => Ok(()),
            (Purpose::GoTo, _) => text.parse().map(|sums| self.go_to(sums)),
            (Purpose::Save | Purpose::Overwrite, _) => {
                self.save(text, purpose == Purpose::Overwrite)
            }
        };
        if let Err(problem) = done {
            self.overlay = Some(Overlay::Prompt(Prompt { purpose, line }));
            self.complain(problem);
        }
    }

    /// A range with an open end is one sum in a cumulative view.
    fn go_to(&mut self, sums: Sums) {
        let Some(sum) = sums.to.or(sums.from) else {
            return;
        };
        let view = [View::AtLeast, View::AtMost]
            .into_iter()
            .find(|view| view.sums(sum) == sums);
        if let Some(sweep) = &mut self.sweep {
            sweep.view = view.unwrap_or(sweep.view);
            return sweep.choose(sweep.value, sum);
        }
        self.selection.choose(sum, None);
        if sums != View::Exactly.sums(sum) {
            (self.view, self.selection.anchor) = (
                view.unwrap_or(self.view),
                sums.from.filter(|_| view.is_none()),
            );
        }
    }

    pub(super) fn ask_for_file(&mut self) {
        if !self.is_busy_exporting() {
            self.prompt(Purpose::Save, String::new());
        }
    }

    fn is_busy_exporting(&mut self) -> bool {
        if self.requests.is_exporting {
            self.complain("A file is still being saved; Esc cancels that");
        }
        self.requests.is_exporting
    }

    fn save(&mut self, name: &str, may_overwrite: bool) -> Result<(), String> {
        let extension = Path::new(name).extension().unwrap_or_default();
        let format = Format::EXTENSIONS
            .into_iter()
            .find(|(known, _)| extension.eq_ignore_ascii_case(known));
        let (_, format) = format.ok_or("The name must end in .svg, .csv, .json, .md or .txt")?;
        self.export(Destination::File {
            name: name.to_owned(),
            format,
            may_overwrite,
        })?;
        self.say(format!("Saving {name}… Esc cancels"));
        Ok(())
    }

    pub(super) fn copy(&mut self) {
        if !self.is_busy_exporting()
            && let Err(problem) = self.export(Destination::Clipboard)
        {
            self.complain(problem);
        }
    }

    fn export(&mut self, destination: Destination) -> Result<(), String> {
        let report = self.report().ok_or("The result is still being computed")?;
        self.requests.export += 1;
        self.requests.is_exporting = matches!(destination, Destination::File { .. });
        self.effects.push(Effect::Run(Job::Export(Box::new(Export {
            request: self.requests.export,
            report,
            destination,
        }))));
        Ok(())
    }

    /// What is on the screen: the rolls, or the selected column of the sweep.
    fn report(&self) -> Option<Report> {
        let is_ascii = self.options.is_ascii;
        if let Some(sweep) = &self.sweep {
            let answers = sweep.finished_rows(self.geometry.rows)?;
            return Some(Report {
                answers,
                contests: Vec::new(),
                sums: Some(sweep.sums()),
                view: sweep.view,
                is_ascii,
            });
        }
        let scene = self
            .scene
            .as_ref()
            .filter(|scene| scene.studies.is_some() && !self.is_waiting())?;
        Some(Report {
            answers: scene.answers.clone(),
            contests: scene.contests().to_vec(),
            sums: None,
            view: self.view,
            is_ascii,
        })
    }

    /// Returns whether there was one to cancel.
    pub(super) fn cancel_export(&mut self) -> bool {
        let was_exporting = std::mem::take(&mut self.requests.is_exporting);
        if was_exporting {
            self.effects.push(Effect::Cancel(Lane::Export));
            self.say("Not saved: cancelled");
        }
        was_exporting
    }

    pub(super) fn finish_export(&mut self, request: u64, exported: Exported) {
        if request != self.requests.export {
            return;
        }
        let was_wanted = std::mem::take(&mut self.requests.is_exporting);
        match exported {
            Exported::Text(text) => {
                self.effects.push(Effect::Copy(text));
                self.say("Sent the table to the terminal's clipboard, as Markdown");
            }
            Exported::TooLongToCopy => self.complain(
                "This table is too long for a terminal's clipboard; o saves it to a file",
            ),
            Exported::Saved(name) => self.say(format!("Saved {name}")),
            _ if !was_wanted => {}
            Exported::Exists(name) if self.overlay.is_none() => {
                self.prompt(Purpose::Overwrite, name);
                self.say("");
            }
            Exported::Exists(name) => self.complain(format!("Not saved: {name} exists")),
            Exported::Failed(name, error) => {
                let cause = if error.kind() == std::io::ErrorKind::NotFound {
                    "there is no such folder".to_owned()
                } else {
                    error.to_string()
                };
                self.complain(format!("Not saved: {cause}"));
                if self.overlay.is_none() {
                    self.prompt(Purpose::Save, name);
                }
            }
        }
    }
}
