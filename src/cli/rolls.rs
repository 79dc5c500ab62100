//! The rolls that the arguments ask for, each with what an error about it needs to say.

use std::ops::Range;

use super::Failure;
use super::arguments::Arguments;
use super::file::{self, Line};
use super::sweep::{self, Sweep};
use crate::error::Error;
use crate::notation::input::{self, MAX_ROLLS};
use crate::notation::problem::SyntaxProblem;
use crate::report::diagnostic::{self, FileLine};
use crate::sheet::Roll;

#[derive(Default)]
pub(super) struct Rolls {
    pub(super) entries: Vec<Entry>,
    /// Each range of entries that `vs` joins. An entry on its own is a range of one.
    pub(super) rivals: Vec<Range<usize>>,
}

pub(super) struct Entry {
    pub(super) roll: Roll,
    /// The values that `--for` gave it, such as `n=3 f=6`.
    sweep_values: Option<String>,
    origin: Option<FileLine>,
}

impl Entry {
    /// The roll, with the values of `--for` after its label.
    pub(super) fn named(&self) -> Roll {
        let Some(values) = &self.sweep_values else {
            return self.roll.clone();
        };
        let label = self.roll.label().unwrap_or(self.roll.text());
        self.roll
            .clone()
            .labelled(Some(format!("{label} {values}")))
    }

    pub(super) fn is_swept(&self) -> bool {
        self.sweep_values.is_some()
    }

    pub(super) fn refusal(&self, error: &Error) -> Failure {
        let values = self.sweep_values.as_deref();
        refusal(error, self.roll.source(), self.origin.as_ref(), values)
    }
}

impl Rolls {
    pub(super) fn from_arguments(arguments: &Arguments) -> Result<Self, Failure> {
        let lines = match &arguments.file {
            Some(path) => file::read_lines(path)?,
            None => vec![Line {
                text: arguments.roll(),
                origin: None,
            }],
        };
        check_sweep_names(&arguments.sweeps, &lines)?;
        let mut rolls = Self::default();
        for line in &lines {
            for constants in sweep::combinations(&arguments.sweeps) {
                rolls.add(line, &constants)?;
            }
        }
        Ok(rolls)
    }

    /// The failure for one of these rolls, or for one that the user made on the screen.
    pub(super) fn refusal(&self, roll: &Roll, error: &Error) -> Failure {
        let is_its_entry = |entry: &&Entry| entry.roll.has_same_origin(roll);
        match self.entries.iter().find(is_its_entry) {
            Some(entry) => entry.refusal(error),
            None => refusal(error, roll.source(), None, None),
        }
    }

    fn add(&mut self, line: &Line, constants: &[(String, i64)]) -> Result<(), Failure> {
        let origin = line.origin.as_ref();
        let sweep_values = constants
            .iter()
            .map(|(name, value)| format!("{name}={value}"))
            .reduce(|earlier, next| format!("{earlier} {next}"));
        let rolls = Roll::parse_all(&line.text, constants)
            .map_err(|error| refusal(&error, &line.text, origin, sweep_values.as_deref()))?;
        let start = self.entries.len();
        self.entries.extend(rolls.into_iter().map(|roll| Entry {
            roll,
            sweep_values: sweep_values.clone(),
            origin: origin.cloned(),
        }));
        self.rivals.push(start..self.entries.len());
        if self.entries.len() > MAX_ROLLS {
            let error = SyntaxProblem::TooManyRolls(MAX_ROLLS).into();
            return Err(refusal(&error, &line.text, origin, None));
        }
        Ok(())
    }
}

/// Each name of a `--for` must be given once, and be used by some line.
fn check_sweep_names(sweeps: &[Sweep], lines: &[Line]) -> Result<(), Failure> {
    for (index, Sweep { name, .. }) in sweeps.iter().enumerate() {
        if sweeps[..index].iter().any(|earlier| earlier.name == *name) {
            return Err(Failure::refused(format!("--for gives `{name}` twice")));
        }
        if !lines.iter().any(|line| input::mentions(&line.text, name)) {
            return Err(Failure::refused(format!(
                "no roll uses the `{name}` of --for; \
                 as a number of dice it needs brackets: '({name})d6'"
            )));
        }
    }
    Ok(())
}

fn refusal(
    error: &Error,
    source: &str,
    origin: Option<&FileLine>,
    sweep_values: Option<&str>,
) -> Failure {
    let message = diagnostic::render(error, source, origin);
    Failure::Refused(match sweep_values {
        Some(values) => format!("{message}\nThis is with {values}."),
        None => message,
    })
}
