//! The sheet that the arguments ask for: from a file, or from the words themselves.

use std::io;
use std::path::Path;

use same_file::Handle;

use super::arguments::Arguments;
use super::knob_flags::{SweepRequest, advice_on_typo};
use super::refusal_text;
use super::{Failure, shows_screen, write_to_stderr};
use crate::error::Error;
use crate::gallery::GallerySheet;
use crate::notation::problem::UnknownWord;
use crate::notation::statements::LineEnds;
use crate::sheet::{OutsideKnob, PartialSheet, Roll, Sheet, mentions};
use crate::sheet_file::{FileText, ReadError};
use crate::terminal;
use crate::tui::lesson::{Lesson, Mistake};
use crate::tui::{OpenedFile, Origin};

const STANDARD_INPUT: &str = "-";

pub(super) struct Input {
    /// The sheet, with the knobs of `--set` turned.
    pub(super) sheet: Sheet,
    /// A file that has an error, and opens on the screen all the same. `sheet` then only stands in
    /// for it.
    pub(super) partial: Option<PartialSheet>,
    /// The name of the text in an error message, or `None` if the text is from the arguments.
    name: Option<String>,
    pub(super) origin: Origin,
}

impl Input {
    /// Reads the sheet from `--example`, `--file` or the roll's words, and applies each `--set`.
    pub(super) fn from_arguments(arguments: &Arguments) -> Result<Self, Failure> {
        let mut input = match (arguments.example(), &arguments.file) {
            (Some(example), _) => Self::from_gallery(example, arguments)?,
            (None, Some(path)) => Self::from_file(path, arguments)?,
            (None, None) => Self::from_words(arguments)?,
        };
        for knob in &arguments.settings {
            let advice = advice_on_typo(&knob.name, &input.sheet);
            let describe = |error| format!("--set {}={}: {error}{advice}", knob.name, knob.value);
            match &mut input.partial {
                None => (input.sheet.set_knob(&knob.name, knob.value))
                    .map_err(|error| Failure::refused(describe(error)))?,
                // The knob's own line may be the one that has the error.
                Some(partial) => (partial.set_knob(&knob.name, knob.value))
                    .unwrap_or_else(|error| write_to_stderr(&format!("note: {}", describe(error)))),
            }
        }
        Ok(input)
    }

    /// Reads the words as a sheet. A sole word that is no roll, and names a file, is read as a file.
    fn from_words(arguments: &Arguments) -> Result<Self, Failure> {
        let outside_knobs = &outside_knobs(arguments)?;
        let text = arguments.roll();
        let parsed = Sheet::from_argument(&text, outside_knobs);
        if let (Err(_), Some(path)) = (&parsed, arguments.sole_word().map(Path::new)) {
            if path.exists() && !path.is_dir() && text != STANDARD_INPUT {
                return Self::from_file(path, arguments);
            }
            if path.extension().is_some_and(|ending| {
                ending.eq_ignore_ascii_case("odds") || ending.eq_ignore_ascii_case("txt")
            }) {
                return Err(Failure::refused(format!(
                    "there is no file {}; to start a sheet, run oddsmith and press Ctrl-S",
                    path.display()
                )));
            }
        }
        check_names(arguments, &text, LineEnds::AreSpaces, &parsed)?;
        Ok(Self {
            sheet: parsed.map_err(|error| refusal(&error, &text, None))?,
            partial: None,
            name: None,
            origin: Origin::Text,
        })
    }

    /// Reads a sheet from a file, or from standard input for `-`. An ordinary file with an error is
    /// kept as `partial` if the screen is to open on it.
    fn from_file(path: &Path, arguments: &Arguments) -> Result<Self, Failure> {
        let is_standard_input = path.as_os_str() == STANDARD_INPUT;
        if is_also_standard_output(path) {
            return Err(Failure::refused(
                "the output goes to the sheet's own file; send it to another name",
            ));
        }
        let (name, contents) = if is_standard_input {
            ("standard input".to_owned(), FileText::read(io::stdin()))
        } else {
            (path.display().to_string(), FileText::open(path))
        };
        let contents = contents.map_err(|error| match error {
            ReadError::Io(error) => Failure::Io(format!("read {name}"), error),
            ReadError::TooLarge => Failure::refused(format!("{name} is {error}")),
            ReadError::NotText { line } => Failure::refused(format!("{name}:{line}: {error}")),
        })?;
        let text = &contents.text;
        let outside_knobs = &outside_knobs(arguments)?;
        let parsed = Sheet::from_file(text, outside_knobs);
        check_names(arguments, text, LineEnds::EndStatements, &parsed)?;
        let is_stored = !is_standard_input && path.is_file();
        let (sheet, partial) = match parsed {
            Ok(sheet) => (sheet, None),
            Err(error) => (is_stored && shows_screen(arguments))
                .then(|| PartialSheet::read(text.clone(), outside_knobs))
                .and_then(|it| Some((it.good_rolls_or_stand_in(outside_knobs)?, Some(it))))
                .ok_or_else(|| refusal(&error, text, Some(&name)))?,
        };
        let file = is_stored.then(|| OpenedFile {
            location: terminal::locate(path.to_owned()),
            contents,
            sheet: Some(sheet.clone()),
        });
        Ok(Self {
            sheet,
            partial,
            name: Some(name),
            origin: file.map_or(Origin::Text, Origin::File),
        })
    }

    fn from_gallery(
        example: &'static GallerySheet,
        arguments: &Arguments,
    ) -> Result<Self, Failure> {
        let parsed = Sheet::from_file(example.text, &outside_knobs(arguments)?);
        check_names(arguments, example.text, LineEnds::EndStatements, &parsed)?;
        Ok(Self {
            sheet: parsed.map_err(|error| refusal(&error, example.text, Some(example.name)))?,
            partial: None,
            name: Some(example.name.to_owned()),
            origin: Origin::Gallery(example),
        })
    }

    /// Writes a note on the first mistake in the sheet's lesson, if it has one. The rolls do not
    /// depend on the steps, so they are printed all the same.
    pub(super) fn write_mistake_in_lesson(&self) {
        if let Some(Err(Mistake { line, problem })) = Lesson::of(&self.sheet) {
            let name = self.name.as_deref().unwrap_or("the lesson");
            write_to_stderr(&format!("note: {name}:{line}: {problem}"));
        }
    }

    /// The failure for an error in a roll, whose text may have changed on the screen.
    pub(super) fn refusal(&self, roll: &Roll, error: Error) -> Failure {
        let error = roll.locate_error(error);
        refusal(&error, roll.source(), self.name.as_deref())
    }
}

/// Whether the output goes to the file at `path`, as in `oddsmith game.odds >> game.odds`.
fn is_also_standard_output(path: &Path) -> bool {
    let input = if path.as_os_str() == STANDARD_INPUT {
        Handle::stdin()
    } else if path.is_file() {
        Handle::from_path(path)
    } else {
        return false;
    };
    // A terminal is rightly both.
    let is_ordinary = |input: &Handle| input.as_file().metadata().is_ok_and(|it| it.is_file());
    input.is_ok_and(|input| is_ordinary(&input) && Handle::stdout().is_ok_and(|out| out == input))
}

fn refusal(error: &Error, source: &str, file_name: Option<&str>) -> Failure {
    let mut text = refusal_text::render(error, source, file_name);
    // The message itself names no flag, because the screen and the page show it too.
    if let Some(UnknownWord::Name(name)) = error.cause() {
        text += &format!("\nA flag can also give it values: --for {name}=1..8");
    }
    Failure::Refused(text)
}

/// The outside knobs: those of `--for`, and that of `--sweep NAME=VALUES` at its first value, so
/// that the sheet need not declare it. Fails if a name is given twice.
fn outside_knobs(arguments: &Arguments) -> Result<Vec<OutsideKnob>, Failure> {
    let mut outside_knobs: Vec<OutsideKnob> = Vec::new();
    for outside_knob in &arguments.outside_knobs {
        let name = &outside_knob.name;
        if outside_knobs.iter().any(|earlier| earlier.name == *name) {
            return Err(Failure::refused(format!("--for gives `{name}` twice")));
        }
        outside_knobs.push(outside_knob.clone());
    }
    for (index, SweepRequest { knob, values }) in arguments.sweep.iter().enumerate() {
        if index > 1 {
            return Err(Failure::refused(
                "--sweep takes two knobs at most; --for makes a roll for each value of a third",
            ));
        }
        if arguments.sweep[..index]
            .iter()
            .any(|earlier| earlier.knob == *knob)
        {
            return Err(Failure::refused(format!("--sweep gives `{knob}` twice")));
        }
        let Some(values) = values else { continue };
        if outside_knobs.iter().any(|varied| varied.name == *knob) {
            let cause = format!("both --for and --sweep give values to `{knob}`");
            return Err(Failure::refused(cause));
        }
        outside_knobs.push(OutsideKnob {
            name: knob.clone(),
            values: values[..1].to_vec(),
        });
    }
    Ok(outside_knobs)
}

/// Fails unless the text uses each name of a `--for` or a `--sweep`. `parsed` is its sheet.
fn check_names(
    arguments: &Arguments,
    text: &str,
    line_ends: LineEnds,
    parsed: &Result<Sheet, Error>,
) -> Result<(), Failure> {
    let unknown_word = parsed.as_ref().err().and_then(Error::cause::<UnknownWord>);
    // These errors offer the mended text, such as `(n)d6` for `nd6`.
    if let Some(UnknownWord::WithoutBrackets(_) | UnknownWord::Misspelled { .. }) = unknown_word {
        return Ok(());
    }
    let varied = arguments
        .outside_knobs
        .iter()
        .map(|varied| (&varied.name, "--for"));
    let swept = arguments.sweep.iter().map(|sweep| (&sweep.knob, "--sweep"));
    for (name, flag) in varied.chain(swept) {
        if !mentions(text, line_ends, name) {
            let advice = match (parsed, unknown_word) {
                (Ok(sheet), _) => advice_on_typo(name, sheet),
                (_, Some(UnknownWord::Name(word))) if word.starts_with(&format!("{name}d")) => {
                    format!("; as a number of dice it needs brackets: '({name})d6'")
                }
                _ => String::new(),
            };
            return Err(Failure::refused(format!(
                "no roll uses the `{name}` of {flag}{advice}"
            )));
        }
    }
    Ok(())
}
