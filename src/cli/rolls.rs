//! From arguments or a file to the rolls that they ask for.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use super::Failure;
use super::arguments::Arguments;
use super::sweep;
use crate::error::Error;
use crate::notation::input::{self, MOST_ROLLS};
use crate::notation::problem::SyntaxProblem;
use crate::report::diagnostic::{self, Origin};
use crate::sheet::Roll;

const LARGEST_FILE: u64 = 1 << 20;

#[derive(Default)]
pub(super) struct Rolls {
    pub(super) entries: Vec<Entry>,
    /// The entries that `vs` joins.
    pub(super) rivals: Vec<Range<usize>>,
}

pub(super) struct Entry {
    pub(super) roll: Roll,
    /// The values that `--for` gave it, such as `n=3`; empty if none.
    values: String,
    origin: Option<Origin>,
}

impl Entry {
    /// The roll, with the values of `--for` after its label.
    pub(super) fn named(&self) -> Roll {
        let label = self.roll.label().unwrap_or(self.roll.text());
        if self.is_swept() {
            self.roll
                .clone()
                .labelled(Some(format!("{label} {}", self.values)))
        } else {
            self.roll.clone()
        }
    }

    pub(super) fn is_swept(&self) -> bool {
        !self.values.is_empty()
    }

    pub(super) fn refusal(&self, error: &Error) -> Failure {
        refusal(
            error,
            self.roll.source(),
            self.origin.as_ref(),
            &self.values,
        )
    }
}

fn refusal(error: &Error, source: &str, origin: Option<&Origin>, values: &str) -> Failure {
    let message = diagnostic::render(error, source, origin);
    Failure::Refused(if values.is_empty() {
        message
    } else {
        format!("{message}\nThis is with {values}.")
    })
}

impl Rolls {
    pub(super) fn asked_by(arguments: &Arguments) -> Result<Self, Failure> {
        let lines = match &arguments.file {
            Some(path) => lines_of(path)?,
            None => vec![(arguments.roll(), None)],
        };
        for (index, sweep) in arguments.sweeps.iter().enumerate() {
            let name = &sweep.name;
            if arguments.sweeps[..index]
                .iter()
                .any(|earlier| earlier.name == *name)
            {
                return Err(Failure::refused(format!("--for gives `{name}` twice")));
            }
            if !lines.iter().any(|(line, _)| input::mentions(line, name)) {
                return Err(Failure::refused(format!(
                    "no roll uses the `{name}` of --for; as a number of dice it needs brackets: '({name})d6'"
                )));
            }
        }
        let mut rolls = Self::default();
        for (line, origin) in &lines {
            sweep::combinations(&arguments.sweeps)
                .try_for_each(|constants| rolls.add(line, origin.as_ref(), &constants))?;
        }
        Ok(rolls)
    }

    /// For one of these rolls, or for one that the user made of it on the screen.
    pub(super) fn refusal(&self, roll: &Roll, error: &Error) -> Failure {
        let entry = self
            .entries
            .iter()
            .find(|entry| entry.roll.has_same_origin(roll));
        entry.map_or_else(
            || refusal(error, roll.source(), None, ""),
            |entry| entry.refusal(error),
        )
    }

    fn add(
        &mut self,
        line: &str,
        origin: Option<&Origin>,
        constants: &[(String, i64)],
    ) -> Result<(), Failure> {
        let values = constants
            .iter()
            .map(|(name, value)| format!("{name}={value}"))
            .collect::<Vec<_>>()
            .join(" ");
        let rolls = Roll::parse_all(line, constants)
            .map_err(|error| refusal(&error, line, origin, &values))?;
        let start = self.entries.len();
        self.entries.extend(rolls.into_iter().map(|roll| Entry {
            roll,
            values: values.clone(),
            origin: origin.cloned(),
        }));
        self.rivals.push(start..self.entries.len());
        if self.entries.len() > MOST_ROLLS {
            Err(refusal(
                &SyntaxProblem::TooManyRolls(MOST_ROLLS).into(),
                line,
                origin,
                "",
            ))
        } else {
            Ok(())
        }
    }
}

/// The lines that hold a roll, each with its place.
fn lines_of(path: &Path) -> Result<Vec<(String, Option<Origin>)>, Failure> {
    let is_standard_input = path.as_os_str() == "-";
    let file = if is_standard_input {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    };
    let mut bytes = Vec::new();
    let opened: io::Result<Box<dyn Read>> = if is_standard_input {
        Ok(Box::new(io::stdin()))
    } else {
        File::open(path).map(|file| Box::new(file) as _)
    };
    opened
        .and_then(|source| source.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .map_err(|error| Failure::Io(format!("read {file}"), error))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(Failure::refused(format!(
            "{file} is too large: the limit for a file is 1 MiB"
        )));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let mut lines = Vec::new();
    for (text, line) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
        if text.contains('\0') || (is_malformed && text.contains(char::REPLACEMENT_CHARACTER)) {
            return Err(Failure::refused(format!(
                "{file}:{line}: this line is not UTF-8 text; save the file as UTF-8"
            )));
        }
        if !input::is_blank_or_comment(text) {
            lines.push((
                text.to_owned(),
                Some(Origin {
                    file: file.clone(),
                    line,
                }),
            ));
        }
    }
    if lines.is_empty() {
        Err(Failure::refused(format!("{file} has no rolls in it")))
    } else {
        Ok(lines)
    }
}
