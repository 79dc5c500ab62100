//! What a page shows as buttons, and the commands of those that stand for no key.

use std::path::Path;

use ratatui::layout::Rect;
use serde::Serialize;

use crate::notation::parts::{Literal, Part, Spelling};
use crate::report::ChartLabels;
use crate::report::glyphs;
use crate::tui::app::saving::SHEET_EXTENSION;
use crate::tui::app::{App, Help, HelpPage, Overlay, PromptKind, Status};
use crate::tui::jobs::IfExists;
use crate::tui::keymap::{self, FooterItem, Mode, Section};
use crate::tui::panels::DIE;

const MAX_NAME_WIDTH: usize = 16;
/// Only a generated sheet has more knobs. Tab reaches them all.
const MAX_STEPPERS: usize = 40;
const DOWN_AND_UP: [&str; 2] = ["ArrowDown", "ArrowUp"];
const LEFT_AND_RIGHT: [&str; 2] = ["ArrowLeft", "ArrowRight"];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Buttons {
    hints: Vec<FooterItem>,
    steppers: Vec<Stepper>,
    /// Whether the arrows change the roll now, and `e` edits it.
    can_adjust: bool,
    key_help: Option<KeyHelp>,
}

/// A number with a button on each side, which stand for keys.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Stepper {
    name: String,
    value: String,
    /// The argument for [`App::choose_part`].
    choice: usize,
    /// The keys that the two buttons press, as a browser names them.
    keys: [&'static str; 2],
}

/// The help's page of keys: each section's title, with the label and the text of its entries.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct KeyHelp {
    #[serde(with = "super::Area")]
    area: Rect,
    sections: Vec<(&'static str, Vec<(&'static str, &'static str)>)>,
    /// Whether the keys work while the help is open.
    stays_open: bool,
}

impl App {
    /// The buttons that go with the last frame.
    pub fn buttons(&self) -> Buttons {
        let section = |section: Section| {
            let entries = keymap::MAIN.help_entries(section, self);
            (section.title(), entries.collect())
        };
        Buttons {
            hints: keymap::footer(self),
            steppers: self.steppers().take(MAX_STEPPERS).collect(),
            can_adjust: self.mode() == Mode::Main || self.shows_first_keys(),
            key_help: self.geometry.key_help_area.map(|area| KeyHelp {
                area,
                sections: if self.shows_first_keys() {
                    vec![("", keymap::first_keys(self))]
                } else {
                    Section::ALL.map(section).into()
                },
                stays_open: self.shows_first_keys(),
            }),
        }
    }

    /// A stepper for each knob, and then for the numbers of the live roll.
    fn steppers(&self) -> impl Iterator<Item = Stepper> {
        let rolls = self.document.rolls();
        let knobs = rolls.knobs.iter().enumerate();
        let knobs = knobs.map(|(choice, knob)| Stepper {
            name: glyphs::truncate(&knob.name, MAX_NAME_WIDTH),
            value: knob.value_text(),
            choice,
            keys: DOWN_AND_UP,
        });
        let parts = rolls.live().parts().iter().zip(rolls.knobs.len()..);
        // A sheet with knobs is meant to be changed by them.
        let chosen = self.document.chosen_unless_default();
        let parts = parts.filter(move |&(_, it)| rolls.knobs.is_empty() || chosen == Some(it));
        let parts = parts.flat_map(|(part, choice)| {
            let stepper = |name: &str, literal: &Literal| Stepper {
                name: name.to_owned(),
                value: literal.value.to_string(),
                choice,
                keys: if name == "faces" {
                    LEFT_AND_RIGHT
                } else {
                    DOWN_AND_UP
                },
            };
            match part {
                Part::Dice { count, faces, .. } => [
                    count.as_ref().map(|count| stepper("dice", count)),
                    faces.as_ref().map(|faces| stepper("faces", faces)),
                ],
                Part::Number(number) => [
                    Some(stepper(name_of(number, rolls.live().text()), number)),
                    None,
                ],
            }
        });
        let shaping = self.steppers_to_shape();
        let has_free_keys = |it: &Stepper| shaping.is_none() || it.keys != LEFT_AND_RIGHT;
        let parts = Vec::from_iter(parts.flatten().filter(has_free_keys));
        let steppers = knobs.chain(parts).chain(shaping.into_iter().flatten());
        steppers.filter(|_| !self.has_no_rolls())
    }

    /// The steppers that choose a face and weigh it, while a die is being shaped.
    fn steppers_to_shape(&self) -> Option<[Stepper; 2]> {
        let die = self
            .document
            .die_to_shape()
            .ok()
            .filter(|_| self.shows_panel(&DIE))?;
        let face = self.main.chosen_face.among(&die.faces);
        let stepper = |name: &str, value: String, keys| Stepper {
            name: name.to_owned(),
            value,
            choice: die.choice,
            keys,
        };
        Some([
            stepper("face", face.to_string(), LEFT_AND_RIGHT),
            stepper("weight", die.faces.weight_of(face).to_string(), ["-", "+"]),
        ])
    }

    /// Chooses the knob or part that the arrows change, by its place in the order of Tab.
    pub fn choose_part(&mut self, choice: usize) {
        if self.mode() == Mode::Main || self.shows_first_keys() {
            self.document.choose_part_at(Some(choice));
        }
    }

    /// Opens the help on its page of sheets. A typed line with an error goes to the history.
    pub fn open_gallery(&mut self) {
        self.close_overlay_for_button();
        let gallery = Overlay::Help(Help::at_top_of(HelpPage::Gallery));
        if let Some(Overlay::Editor(editor)) = self.overlay.replace(gallery) {
            self.cancel_editor(*editor);
        }
    }

    /// Saves the sheet, the table or the chart, under the document's name with `extension`.
    pub fn download(&mut self, extension: &str, chart_labels: ChartLabels) {
        self.options.chart_labels = chart_labels;
        self.close_overlay_for_button();
        if self.overlay.is_some() {
            return self.show_error("Not saved: mend the roll first, or press Esc to drop it");
        }
        if extension == SHEET_EXTENSION && self.document.path().is_some() {
            return self.save_sheet();
        }
        if extension != SHEET_EXTENSION && self.has_no_rolls() {
            return self.show_error("Not saved: there is no roll yet; press e to edit the text");
        }
        let has_name = self.document.has_file_or_example();
        let name = has_name.then(|| self.document.name());
        let name = Path::new(name.as_deref().unwrap_or("rolls")).with_extension(extension);
        let name = name.to_string_lossy();
        let started = (self.check_not_saving().map_err(str::to_owned))
            .and_then(|()| self.save_as(PromptKind::Save, &name, IfExists::Overwrite));
        if let Err(reason) = started {
            self.show_error(reason);
        }
    }

    /// Accepts a roll that is being typed, and closes any other overlay. The editor stays open if
    /// the roll has an error.
    fn close_overlay_for_button(&mut self) {
        self.status = Status::default();
        if let Some(Overlay::Editor(editor)) = self.overlay.take() {
            self.overlay = self.submit_editor(editor);
        }
    }
}

/// A word for `number`, from what stands before it in the roll's canonical `text`.
fn name_of<'a>(number: &Literal, text: &'a str) -> &'a str {
    let before = text[..number.span.start].trim_end();
    let letters = &before[before.trim_end_matches(char::is_alphabetic).len()..];
    match number.spelling {
        Spelling::Bonus => "bonus",
        _ if before.ends_with(['<', '=', '>']) => "target",
        Spelling::InModifier if letters.starts_with('k') => "keep",
        Spelling::InModifier if !letters.is_empty() => letters,
        _ => "number",
    }
}
