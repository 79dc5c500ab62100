//! The text and the view at one moment, from which the screen opens again.

mod link;
mod saved_view;

pub use link::LinkError;
use saved_view::SavedZoom;
pub(super) use saved_view::{SavedSweep, SavedView};

use crate::gallery::GallerySheet;
use crate::notation::rolls::MAX_ROLLS;
use crate::report::chart::Zoom;
use crate::report::glyphs;
use crate::report::study::Measure;
use crate::sheet::{PartialSheet, Sheet};
use crate::sheet_file::FileText;
use crate::text::{line_spans, printable, single_spaced};
use crate::tui::app::sum_selection::within_limits;
use crate::tui::app::{App, MainState, Overlay};
use crate::tui::jobs::{RollSet, Scene, SceneChart};
use crate::tui::{OpenedFile, Options, Origin};

const MAX_TITLE_WIDTH: usize = 50;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bookmark {
    /// The document's text, which has the values of its knobs in it.
    pub text: String,
    pub(in crate::tui) view: SavedView,
}

impl Bookmark {
    /// A bookmark of `text` in the default view. A single line opens as if it had been typed.
    pub fn of_text(text: String) -> Self {
        let view = SavedView {
            lines: line_spans(text.trim_end()).count() == 1,
            ..SavedView::default()
        };
        Self { text, view }
    }

    /// This bookmark with its text read as a file is, so that a refused roll is left out.
    pub fn as_sheet(mut self) -> Self {
        self.view.lines = false;
        self
    }

    /// A short name: that of the file or the gallery's sheet, or else how the text starts.
    pub fn title(&self) -> String {
        let lines = line_spans(&self.text).map(|line| self.text[line].trim());
        let mut lines = lines.filter(|line| !line.is_empty());
        let title = match self.view.file.as_ref().or(self.view.example.as_ref()) {
            Some(name) => name.clone(),
            None if self.view.lines => Vec::from_iter(lines).join(" vs "),
            None => lines.next().unwrap_or("Empty sheet").to_owned(),
        };
        let title = single_spaced(title.trim_start_matches('#').trim());
        glyphs::truncate(&printable(&title), MAX_TITLE_WIDTH)
    }

    /// Whether there is a text that is neither `opened_text` nor that of the gallery.
    pub fn is_changed_from(&self, opened_text: &str) -> bool {
        let is_example = self.example().is_some_and(|it| it.text == self.text);
        self.view.typing.is_some() || (self.text != opened_text && !is_example)
    }

    fn example(&self) -> Option<&'static GallerySheet> {
        GallerySheet::named(self.view.example.as_ref()?)
    }

    /// The rolls, if the text is lines that were typed on their own, and all of them still parse.
    fn typed_rolls(&self) -> Option<RollSet> {
        let text = Some(self.text.trim_end_matches('\n')).filter(|_| self.view.lines)?;
        if !text.contains('\n') {
            return Sheet::from_argument(text, &[]).ok().map(RollSet::new);
        }
        let alone = |line| {
            Sheet::from_argument(line, &[])
                .ok()
                .filter(Sheet::is_plain_line)
        };
        let mut lines = text.lines();
        let mut roll_set = RollSet::new(alone(lines.next()?)?);
        for line in lines {
            roll_set.rolls_mut().extend_from_slice(alone(line)?.rolls());
            if roll_set.rolls.len() > MAX_ROLLS {
                return None;
            }
        }
        Some(roll_set)
    }
}

impl App {
    /// A screen that shows what `bookmark` holds. A text with errors opens as a file with them does.
    pub fn from_bookmark(bookmark: Bookmark, options: Options, seed: u64) -> Self {
        let mut app = match (&bookmark.view.file, bookmark.typed_rolls()) {
            (None, Some(rolls)) => Self::with_rolls(rolls, Origin::Text, options, seed),
            (Some(name), _) => {
                let contents = FileText::new(bookmark.text.clone());
                Self::from_file(&harmless_name(name), contents, options, seed)
            }
            (None, None) => {
                let origin = bookmark.example().map_or(Origin::Text, Origin::Gallery);
                Self::from_stored_text(bookmark.text.clone(), origin, options, seed)
            }
        };
        let view = bookmark.view;
        if !app.has_no_rolls() {
            app.edit(|document| document.choose_roll(view.live as usize));
            let part = view.part.map(|part| part as usize);
            app.document.choose_part_at(part);
            view.restore(&mut app.main);
        }
        app.view_to_restore = Some(Box::new(view));
        app
    }

    /// A screen that shows a file which the host has read, with or without errors.
    pub fn from_file(name: &str, contents: FileText, options: Options, seed: u64) -> Self {
        let text = contents.text.clone();
        let file = OpenedFile {
            location: (options.locate)(name),
            contents,
            sheet: None,
        };
        Self::from_stored_text(text, Origin::File(file), options, seed)
    }

    fn from_stored_text(text: String, origin: Origin, options: Options, seed: u64) -> Self {
        let partial = PartialSheet::read(text, &[]);
        let sheet = partial.good_rolls_or_stand_in(&[]);
        let mut app = Self::new(sheet.expect("a stand-in parses"), origin, options, seed);
        app.open_with_errors(partial);
        app
    }

    pub fn bookmark(&self) -> Bookmark {
        let (document, main) = (&self.document, &self.main);
        let map = match self.chart() {
            Some(SceneChart::HeatMap(map)) => Some(map),
            _ => None,
        };
        let mut view = SavedView {
            lines: document.edits_one_line(),
            file: document.path().map(|path| path.display().to_string()),
            example: document.example().map(|it| it.name.to_owned()),
            typing: match &self.overlay {
                Some(Overlay::Editor(it)) if it.error.is_some() => Some(it.line.value().to_owned()),
                _ => None,
            },
            live: document.rolls().live_index as u32,
            part: document.chosen_unless_default().map(|index| index as u32),
            view: main.view,
            log: main.is_logarithmic,
            zoom: match main.zoom {
                Zoom::Bulk => SavedZoom::Bulk,
                Zoom::WholeRange => SavedZoom::Whole,
                Zoom::Held(_) => SavedZoom::Held,
            },
            normal: main.shows_normal,
            panel: main.panel.opened.map(|panel| panel.key.to_owned()),
            face: main.chosen_face.0,
            average: main.measure == Measure::Average,
            step: [main.lesson.step as u32, main.lesson.presses],
            split: main.split,
            strips: main.chose_strips,
            alone: main.is_alone,
            fields: main.fields.0.clone(),
            sum: main.selection.requested_outcome,
            anchor: main.selection.range_anchor,
            name: main.name_selection.requested.clone(),
            name_anchor: main.name_selection.range_anchor.clone(),
            cell: map.and_then(|map| main.cell_selection.chosen_values(map)),
            region: main.cell_selection.typed_region().map(str::to_owned),
            sweep: self.sweep().map(|sweep| sweep.saved()),
        };
        if let Some(waiting) = self.view_to_restore.as_deref().cloned() {
            (view.zoom, view.cell, view.region) = (waiting.zoom, waiting.cell, waiting.region);
            (view.sweep, view.typing) = (waiting.sweep, waiting.typing);
        }
        Bookmark {
            text: document.text(),
            view,
        }
    }

    /// Restores the parts of a bookmark's view that need a scene, once that is there.
    pub(in crate::tui::app) fn finish_restoring(&mut self) {
        if !self.is_waiting()
            && let Some(view) = self.view_to_restore.take()
        {
            self.restore_on_scene(*view);
        }
    }

    /// Shows an earlier `view` of the scene.
    pub(in crate::tui::app) fn go_back_to_view(&mut self, view: SavedView) {
        self.close_sweep_and_search();
        self.main = MainState::new(&self.options);
        view.restore(&mut self.main);
        self.restore_on_scene(view);
    }

    fn restore_on_scene(&mut self, view: SavedView) {
        if let (SavedZoom::Held, Some(scene)) =
            (view.zoom, self.scene.as_ref().and_then(Scene::numbers))
        {
            self.main.zoom = Zoom::Held(scene.compared_answers().to_vec());
        }
        if let Some(SceneChart::HeatMap(map)) = self.scene.as_ref().map(|scene| &scene.chart) {
            let selection = &mut self.main.cell_selection;
            if let Some(values) = view.cell {
                selection.select_nearest(map, values.map(within_limits));
            }
            // Ranges that do not apply select nothing.
            let _ = view.region.map(|region| selection.go_to(&region, map));
        }
        if let Some(sweep) = &view.sweep {
            self.change_sweep(|mode, source| mode.restore(sweep, &source));
        } else if let Some(line) = view.typing.filter(|_| self.document.edits_one_line()) {
            self.start_typing(printable(&line));
        }
    }
}

/// A file name from a link. The text is saved under it, so it must not be that of a script.
fn harmless_name(name: &str) -> String {
    let lower_case = name.to_lowercase();
    if lower_case.ends_with(".odds") || lower_case.ends_with(".txt") {
        name.to_owned()
    } else {
        format!("{name}.odds")
    }
}
