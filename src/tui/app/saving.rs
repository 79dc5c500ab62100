//! Saving the rolls as a sheet.

use std::path::Path;

use super::document::OnDisk;
use super::{App, Effect, Overlay, PromptKind, Question};
use crate::sheet::Sheet;
use crate::sheet_file::FileText;
use crate::tui::OpenedFile;
use crate::tui::jobs::{IfExists, Job, SaveOutcome, SaveSheetJob, SaveTarget};

pub(super) const SHEET_EXTENSION: &str = "odds";

pub(super) struct PendingSave {
    /// As the user typed it.
    name: String,
    /// What the document's file will be.
    file: OpenedFile,
    /// Whether the user has asked for another save since.
    is_repeated: bool,
}

impl App {
    /// Saves the sheet to its file, or asks for a name if it has none.
    pub(super) fn save_sheet(&mut self) {
        if let Some(pending) = &mut self.document.pending_save {
            pending.is_repeated = true;
        } else if let Err(reason) = self.check_not_saving() {
            self.show_error(reason);
        } else if let Some(file) = &self.document.file {
            let expected = Some(file.contents.clone());
            self.save_to_own_file(expected);
        } else {
            self.overlay = Some(Overlay::prompt(PromptKind::SaveSheet, String::new()));
        }
    }

    /// `expected` is what the file must still hold, unless it is to be overwritten in any case.
    pub(super) fn save_to_own_file(&mut self, expected: Option<FileText>) {
        if let Some(file) = self.document.file.clone() {
            let name = file.location.name.display().to_string();
            self.start_saving(name, file, IfExists::Overwrite, expected);
        }
    }

    /// A name without an ending gets that of a sheet. The file will be the sheet's own from now on.
    pub(super) fn save_sheet_as(&mut self, name: &str, if_exists: IfExists) -> Result<(), String> {
        if name.is_empty() {
            return Err("Type a name for the file, such as game.odds".to_owned());
        }
        let name = match Path::new(name).extension() {
            Some(_) => name.to_owned(),
            None => format!("{name}.{SHEET_EXTENSION}"),
        };
        let contents = match &self.document.file {
            Some(own) => own.contents.clone(),
            None => FileText::new(String::new()),
        };
        let file = OpenedFile {
            location: (self.options.locate)(&name),
            contents,
            sheet: None,
        };
        if self.document.path() == Some(&file.location.path) {
            self.save_sheet();
            return Ok(());
        }
        if self.document.draft.is_none() {
            self.make_text_stand_alone()
                .map_err(|error| format!("Not saved: {error}"))?;
        }
        self.start_saving(name, file, if_exists, None);
        Ok(())
    }

    /// Makes the rolls those of a sheet that opens without `--for`.
    fn make_text_stand_alone(&mut self) -> crate::error::Result<()> {
        let sheet = match &self.requested.sheet {
            Some(sheet) => sheet.with_variations_written_in()?,
            None => Sheet::from_text(&self.text(), &[])?,
        };
        self.request_rolls(self.requested.with_sheet(sheet));
        self.close_sweep();
        self.update_open_pane();
        Ok(())
    }

    /// `file` gets the text, in the encoding that it has.
    fn start_saving(
        &mut self,
        name: String,
        mut file: OpenedFile,
        if_exists: IfExists,
        expected: Option<FileText>,
    ) {
        file.contents = file.contents.with_text(self.text());
        file.sheet = match &self.document.draft {
            Some(_) => self
                .document
                .file
                .as_ref()
                .and_then(|own| own.sheet.clone()),
            None => self.requested.sheet.clone(),
        };
        let job = SaveSheetJob {
            target: SaveTarget {
                path: file.location.path.clone(),
                if_exists,
                protected_path: None,
                expected_contents: expected
                    .map_or(Vec::new(), |old| vec![old, file.contents.clone()]),
            },
            contents: file.contents.clone(),
        };
        self.effects
            .push(Effect::Run(Job::SaveSheet(Box::new(job))));
        self.document.pending_save = Some(PendingSave {
            name,
            file,
            is_repeated: false,
        });
    }

    pub(super) fn receive_sheet_saved(&mut self, outcome: SaveOutcome) {
        let pending = self.document.pending_save.take();
        let PendingSave {
            name,
            file,
            is_repeated,
        } = pending.expect("a save was under way");
        match outcome {
            SaveOutcome::Saved => {
                let remark = if self.document.draft.is_some() {
                    ", with its error"
                } else {
                    ""
                };
                self.show_message(format!("Saved {name}{remark}"));
                // What was typed during the save is still to be saved.
                let is_current = file.contents.text == self.text();
                self.document.text_before_changes =
                    (!is_current).then(|| file.contents.text.clone());
                self.document.file = Some(file);
                self.document.on_disk = OnDisk::Same;
                if is_repeated {
                    self.save_sheet();
                }
                self.continue_leaving();
            }
            SaveOutcome::FileExists => self.ask(Question::Overwrite(PromptKind::SaveSheet, name)),
            SaveOutcome::ChangedOnDisk => self.ask(Question::ChangedOnDisk),
            SaveOutcome::Failed(error) => {
                self.report_failed_save(PromptKind::SaveSheet, name, &error)
            }
        }
        self.follow_file();
    }
}
