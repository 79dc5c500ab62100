//! Saving the document as a sheet, and passing on the host's readings of its file.

use std::path::Path;

use super::{App, Effect, Overlay, PromptKind, Question};
use crate::sheet_file::{FileText, ReadError};
use crate::tui::jobs::{IfExists, Job, SaveResult};

pub(super) const SHEET_EXTENSION: &str = "odds";

impl App {
    /// Saves the sheet to its file, or asks for a name if it has none.
    pub(super) fn save_sheet(&mut self) {
        if self.document.is_saving() {
            self.document.repeat_pending_save();
        } else if let Err(reason) = self.check_not_saving() {
            self.show_error(reason);
        } else {
            self.save_to_own_file(false);
        }
    }

    /// Saves the sheet to its file. With `is_forced`, this overwrites another program's changes.
    pub(super) fn save_to_own_file(&mut self, is_forced: bool) {
        self.restart_lesson();
        match self.document.start_save(is_forced) {
            Some(job) => self.request_job(Job::SaveSheet(Box::new(job))),
            None => self.overlay = Some(Overlay::prompt(PromptKind::SaveSheet, String::new())),
        }
    }

    /// Saves the sheet to a file that becomes its own. A `name` without an extension gets `.odds`.
    pub(super) fn save_sheet_as(&mut self, name: &str, if_exists: IfExists) -> Result<(), String> {
        if name.is_empty() {
            return Err("Type a name for the file, such as game.odds".to_owned());
        }
        let name = match Path::new(name).extension() {
            Some(_) => name.to_owned(),
            None => format!("{name}.{SHEET_EXTENSION}"),
        };
        let location = (self.options.locate)(&name);
        if self.document.path() == Some(&location.path) {
            self.save_sheet();
            return Ok(());
        }
        self.restart_lesson();
        if self.document.draft().is_none() {
            let update = self.document.make_self_contained();
            self.apply(update.map_err(|error| format!("Not saved: {error}"))?);
            self.close_sweep_and_search();
            self.sync_open_pane();
        }
        let job = self.document.start_save_as(name, location, if_exists);
        self.request_job(Job::SaveSheet(Box::new(job)));
        Ok(())
    }

    /// Reports a finished save of the sheet, or asks what to do if the file was not written.
    pub(super) fn receive_sheet_saved(&mut self, result: SaveResult) {
        let has_succeeded = matches!(result, SaveResult::Saved);
        let (name, is_repeated) = self.document.finish_save(has_succeeded);
        match result {
            SaveResult::Saved => {
                let remark = self.document.draft().map_or("", |_| ", with its error");
                self.show_message(format!("Saved {name}{remark}"));
                if is_repeated {
                    self.save_sheet();
                }
                self.continue_leaving();
            }
            SaveResult::FileExists => self.ask(Question::Overwrite(PromptKind::SaveSheet, name)),
            SaveResult::ChangedOnDisk => self.ask(Question::ChangedOnDisk),
            SaveResult::Failed(error) => {
                self.report_failed_save(PromptKind::SaveSheet, name, &error)
            }
        }
        self.follow_file();
    }

    /// Asks the host to read the document's file now, and whenever it changes.
    pub(super) fn follow_file(&mut self) {
        let path = self.document.path().map(Path::to_owned);
        self.effects.push(Effect::Follow(path));
    }

    /// Takes a reading of the file that [`Effect::Follow`] asked for, and loads it if it has
    /// changed and no edits would be lost.
    pub fn receive_file(&mut self, reading: Result<FileText, ReadError>) {
        if let Some(contents) = self.document.compare_with_file(reading) {
            // The pane must have the old text, so that it can undo the loading.
            self.sync_pane();
            self.edit(|document| document.load(contents));
            self.sync_open_pane();
        }
    }
}
