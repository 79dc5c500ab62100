//! What the rolls of a sheet are called, and the sheet itself.

use super::roll::Body;
use super::{Roll, Sheet};
use crate::anydice;
use crate::notation::rules::{Setting, settings_text};
use crate::text::{printable, single_spaced};

/// The name of a roll, and the parts that it may share with other rolls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RollName {
    pub(crate) whole: String,
    /// The user's label, or else notation. It is the same for all the rolls that a `for` makes.
    pub(crate) stem: String,
    pub(crate) settings: Vec<Setting>,
}

impl Roll {
    /// The roll's name, with the stem and the settings that it is made of.
    pub(crate) fn name_in_parts(&self) -> RollName {
        // A program can name an output "", which would tell nobody which one it is.
        let whole = match self.name() {
            "" => self.text(),
            name => name,
        };
        let stem = if self.has_settings() {
            self.label_or_spelling(&[])
        } else {
            whole.to_owned()
        };
        RollName {
            whole: whole.to_owned(),
            stem,
            settings: self.settings().to_vec(),
        }
    }

    /// The label, or else the text as typed. Unlike the canonical text, neither holds the values of
    /// a `for`.
    fn label_or_spelling(&self, swept: &[&str]) -> String {
        match self.body() {
            Body::Notation(parsed, _) => parsed.label.clone().unwrap_or_else(|| {
                let body = &parsed.source[parsed.body_span.clone()];
                printable(&single_spaced(body))
            }),
            Body::Output(roll) => roll
                .output
                .name(swept)
                .filter(|name| !name.is_empty())
                .unwrap_or_else(|| self.text().to_owned()),
        }
    }
}

impl Sheet {
    /// For each roll, a name that stays the same while the `knobs` are swept.
    pub(crate) fn names_in_sweep(&self, knobs: &[&str]) -> Vec<RollName> {
        let name_of = |(index, roll): (usize, &Roll)| {
            let mut settings = match roll.body() {
                Body::Notation(..) => roll.settings().to_vec(),
                Body::Output(roll) => roll.settings_in_sweep(knobs),
            };
            // A roll's own `for` holds the knob where it is, and so stays in its name.
            settings.retain(|Setting { name, .. }| {
                !knobs.contains(&name.as_str()) || self.varied_value_index(name, index).is_none()
            });
            let stem = roll.label_or_spelling(knobs);
            let whole = match settings_text(&settings) {
                Some(settings) => format!("{stem} {settings}"),
                None => stem.clone(),
            };
            RollName {
                whole,
                stem,
                settings,
            }
        };
        self.rolls().iter().enumerate().map(name_of).collect()
    }

    /// The first line of the comment that the text opens with.
    pub(crate) fn opening_comment(&self) -> Option<String> {
        if self.is_program() {
            let pieces = anydice::opening_comment(self.text()).split(['\\', '\r', '\n']);
            let mut texts = pieces.map(|piece| piece.trim_matches([' ', '\t', '-', '=', '*']));
            return texts
                .find(|text| text.contains(char::is_alphanumeric))
                .map(printable);
        }
        let lines = self.text().split(['\r', '\n']);
        let lines = lines.map(|line| line.trim_start_matches('\u{feff}').trim());
        let comments = lines
            .filter(|line| !line.is_empty())
            .map_while(|line| line.strip_prefix('#'));
        // A line of dashes or hashes is decoration.
        let mut texts = comments.map(|comment| comment.trim_matches('#').trim());
        let text = texts.find(|text| text.contains(char::is_alphanumeric))?;
        Some(printable(text))
    }
}
