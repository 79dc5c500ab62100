//! Saving and copying what is on the screen.

use std::io;
use std::path::Path;

use super::saving::SHEET_EXTENSION;
use super::{App, Effect, Overlay, PromptKind, Question};
use crate::report::study::{PanelPicture, Study};
use crate::report::{Caption, Format, Report};
use crate::tui::jobs::{
    Arrangement, Destination, Export, ExportJob, ExportResult, IfExists, Job, JobKind, NumberScene,
    SaveResult, SaveTarget,
};

pub(super) const NOT_READY: &str = "The result is still being computed";

#[derive(Default)]
pub(super) struct ExportRequests {
    newest: u64,
    /// Whether the newest request is a save that has neither finished nor been cancelled.
    is_saving: bool,
}

impl App {
    pub(super) fn is_exporting(&self) -> bool {
        self.export_requests.is_saving
    }

    /// Fails while a file is being saved, since a second export would cancel that.
    pub(super) fn check_not_saving(&self) -> Result<(), &'static str> {
        if self.is_exporting() {
            return Err("A file is still being saved; Esc cancels that");
        }
        if self.document.is_saving() {
            return Err("The sheet is still being saved");
        }
        Ok(())
    }

    /// The report of the rolls. Fails while they are being computed.
    fn scene_export(&self) -> Result<Export, &'static str> {
        let scene = self.scene.as_ref().filter(|_| !self.is_waiting());
        let scene = scene.ok_or(NOT_READY)?;
        let sheet = scene.roll_set.sheet.as_ref();
        let contests = scene.numbers().map_or(&[][..], NumberScene::contests);
        let report = Report {
            answers: scene.answers.clone(),
            names: scene.names.clone(),
            contests: contests
                .iter()
                .map(|contest| contest.among_all(&scene.peers().roll_indices))
                .collect(),
            closeness: scene.closeness.clone(),
            joint_views: Default::default(),
            target: None,
            fields: self.main.fields.clone(),
            is_summary: false,
            wants_strips: scene
                .numbers()
                .is_some_and(|numbers| numbers.arrangement == Arrangement::Strips),
            view: self.main.view,
            caption: Caption::new(&self.options.chart_labels, sheet, &scene.names, &[]),
            is_ascii: self.options.is_ascii,
            study: Some(Study {
                answer: scene.shown.clone(),
                roll_index: scene.roll_set.live_index,
                is_logarithmic: self.main.is_logarithmic,
                zoom: self.main.zoom.clone(),
                shows_normal: self.main.shows_normal,
                selection: self.main.chosen_selection(scene),
                tally: self.tally().cloned(),
                picture: self.panel_picture(),
            }),
        };
        Ok(Export::Rolls(Box::new(report)))
    }

    /// What a picture has of the panel, if one is in view.
    fn panel_picture(&self) -> Option<PanelPicture> {
        let scene = self.scene.as_ref()?.numbers()?;
        let is_shown = self
            .main
            .panel
            .opened
            .is_some_and(|it| self.shows_panel(it));
        is_shown.then(|| self.main.panel.state.picture(self, scene))?
    }

    /// The report of the search or the sweep if one is open, and of the rolls otherwise. Fails while
    /// it is being computed.
    pub(super) fn current_export(&self) -> Result<Export, &'static str> {
        if let Some(search) = self.search() {
            let report = search.report(&self.options).filter(|_| search.is_finished);
            return report
                .map(|it| Export::Search(Box::new(it)))
                .ok_or(NOT_READY);
        }
        let Some(sweep) = self.sweep() else {
            return self.scene_export();
        };
        let report = sweep.report(&self.geometry, &self.options);
        report.map(Export::Sweep).ok_or(NOT_READY)
    }

    /// Starts copying `export` to the clipboard, or shows why that is not possible now.
    pub(super) fn copy(&mut self, export: Result<Export, &'static str>) {
        match self.check_not_saving().and(export) {
            Ok(export) => self.start_export(export, Destination::Clipboard),
            Err(reason) => self.show_error(reason),
        }
    }

    /// Starts saving to `name`: the sheet if `kind` or the extension asks for it, or else a report.
    pub(super) fn save_as(
        &mut self,
        kind: PromptKind,
        name: &str,
        if_exists: IfExists,
    ) -> Result<(), String> {
        let extension = Path::new(name).extension();
        if matches!(kind, PromptKind::SaveSheet)
            || extension.is_some_and(|ending| ending.eq_ignore_ascii_case(SHEET_EXTENSION))
        {
            self.save_sheet_as(name, if_exists)
        } else {
            self.export(name, if_exists)
        }
    }

    /// Starts saving [`Self::current_export`].
    fn export(&mut self, name: &str, if_exists: IfExists) -> Result<(), String> {
        let endings = self.extensions_in_words();
        let format = self.format_of(name);
        let format = format.ok_or(format!("The name must end in {endings}, or .odds"))?;
        let export = self.current_export()?;
        let destination = Destination::File {
            name: name.to_owned(),
            format,
            target: SaveTarget {
                protected_path: self.document.path().map(Path::to_owned),
                ..SaveTarget::new((self.options.locate)(name).path, if_exists)
            },
        };
        self.start_export(export, destination);
        self.show_message(format!("Saving {name}… Esc cancels"));
        Ok(())
    }

    fn format_of(&self, file_name: &str) -> Option<Format> {
        let extension = Path::new(file_name).extension()?;
        // The browser makes a PNG of the SVG.
        let is_png = self.is_page() && extension.eq_ignore_ascii_case("png");
        Format::for_extension(extension).or(is_png.then_some(Format::Svg))
    }

    /// The extensions of the tables and charts that can be saved.
    pub(in crate::tui) fn extensions_in_words(&self) -> String {
        [
            self.host_words().more_extensions,
            Format::EXTENSIONS_IN_WORDS,
        ]
        .concat()
    }

    fn start_export(&mut self, export: Export, destination: Destination) {
        self.export_requests.newest += 1;
        self.export_requests.is_saving = matches!(destination, Destination::File { .. });
        let job = ExportJob {
            request: self.export_requests.newest,
            export,
            destination,
        };
        self.request_job(Job::Export(Box::new(job)));
    }

    pub(super) fn cancel_export(&mut self) {
        self.leaving.after_save = None;
        self.export_requests.is_saving = false;
        self.effects.push(Effect::Cancel(JobKind::Export));
        self.show_message("Not saved: cancelled");
    }

    /// Copies, shows or reports what an export job has made, unless a newer one has been requested.
    pub(super) fn receive_export(&mut self, request: u64, result: ExportResult) {
        if request != self.export_requests.newest {
            return;
        }
        let was_saving = std::mem::take(&mut self.export_requests.is_saving);
        match result {
            ExportResult::ClipboardText(text) => {
                self.effects.push(Effect::Copy(text));
                self.show_message(self.host_words().copied);
            }
            ExportResult::Fraction { subject, fraction } => {
                self.receive_fraction(subject, fraction)
            }
            ExportResult::TooLongToCopy => self.show_error(self.host_words().too_long_to_copy),
            ExportResult::File { name, result } => match result {
                // Reported even if it was cancelled too late, since the file has changed.
                SaveResult::Saved => {
                    self.show_message(match self.left_out_of_export(&name) {
                        Some(what) => format!("Saved {name}, without {what}"),
                        None => format!("Saved {name}"),
                    });
                    self.continue_leaving();
                }
                _ if !was_saving => {}
                SaveResult::FileExists | SaveResult::ChangedOnDisk => {
                    self.ask(Question::Overwrite(PromptKind::Save, name))
                }
                SaveResult::Failed(error) => {
                    self.report_failed_save(PromptKind::Save, name, &error)
                }
            },
        }
    }

    /// Names something on the screen that the report saved as `file_name` lacks.
    fn left_out_of_export(&self, file_name: &str) -> Option<&'static str> {
        if self.sweep().is_some() || self.search().is_some() {
            None
        } else if self.document.draft().is_some() {
            Some("the rolls that have errors")
        } else if self.format_of(file_name) == Some(Format::Svg) {
            None
        } else if self.main.shows_normal {
            Some("the normal curve")
        } else if self.tally().is_some() {
            Some("the throws")
        } else {
            self.main.panel.opened.map(|_| "the panel that is open")
        }
    }

    /// Shows why a save failed, and reopens the prompt of this `kind` unless an overlay is open.
    pub(super) fn report_failed_save(
        &mut self,
        kind: PromptKind,
        file_name: String,
        error: &io::Error,
    ) {
        self.leaving.after_save = None;
        if error.kind() == io::ErrorKind::NotFound {
            self.show_error("Not saved: there is no such folder");
        } else {
            self.show_error(format!("Not saved: {error}"));
        }
        if self.overlay.is_none() {
            self.overlay = Some(Overlay::prompt(kind, file_name));
        }
    }
}
