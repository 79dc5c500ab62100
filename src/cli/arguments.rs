//! The flags. Scripts depend on their names, so those must not change.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Parser, ValueEnum};

use super::knob_flags::{SweepRequest, parse_name, parse_outside_knob, parse_setting, parse_sweep};
use crate::distribution::textbook;
use crate::gallery::{GALLERY, GallerySheet};
use crate::report::records::FieldChoice;
use crate::report::{ChartLabels, Format, View, parse_whole_number};
use crate::sheet::{OutsideKnob, Setting};

// The headings of the help.
const CHOOSING: &str = "Choosing rolls";
const PRINTING: &str = "Printing";
const APPEARANCE: &str = "Appearance";

/// Commands, with what each does.
pub(super) const EXAMPLES: [(&str, &str); 14] = [
    (
        "oddsmith",
        "the live screen: arrows change the dice, ? shows help",
    ),
    (
        "oddsmith 4d6kh3",
        "the screen, on the best three of four dice",
    ),
    ("oddsmith 2d6 + 3 vs d12 + 3", "two rolls side by side"),
    (
        "oddsmith builds.odds",
        "a sheet: a game's rolls, with knobs under the arrows",
    ),
    (
        "oddsmith --example move",
        "a sheet of the gallery; --example lists them",
    ),
    (
        "oddsmith 'output 1@2d20 + 5'",
        "an AnyDice program, also from a file or a paste",
    ),
    (
        "oddsmith builds.odds --sweep ac",
        "which roll is highest at each value of a knob",
    ),
    (
        "oddsmith --example wanted --fit",
        "the dice and thresholds that give the odds you want",
    ),
    ("oddsmith 3d6 --sum 15..", "the chance of 15 or more"),
    (
        "oddsmith 'd20 + 5 >= 15' --sum 1",
        "the chance that a comparison is true",
    ),
    ("oddsmith 3d6 --sum 10 --list", "the rolls that make 10"),
    (
        "oddsmith --for n=1..20 '(n)d10cs>=8' --sum 3..",
        "three successes, for each number of dice",
    ),
    (
        "oddsmith 20d12kh10 --sum 70 --format json | jq -r '.rolls[0].chance.ways'",
        "an exact count, for a script",
    ),
    (
        "oddsmith 'knob ac = 15; match d20 { 20: 4d6+3, (ac-5)..: 2d6+3, else: 0 }'",
        "damage with misses and criticals; arrows turn the armour",
    ),
];
/// In the help, a wider command has its meaning on the next line.
const COMMAND_WIDTH: usize = 36;
pub(super) const ADVICE: &str = "\
A shell needs quotes round a roll with > < ! * ; # or brackets in it.
Exit status: 0; 2 for input that is wrong, ambiguous or too large; 1 if reading or writing fails.";

/// Exact dice probabilities, live in the terminal.
///
/// Opens a screen on which the arrow keys change the dice. It prints instead when its output is
/// not a terminal, or with --format, --sum, --summary, --sweep, --fit, --method or --sample.
#[derive(Debug, Parser)]
#[command(name = "oddsmith", version, after_help = examples_and_advice(), max_term_width = 100)]
pub(super) struct Arguments {
    /// A roll in dice notation, several joined by `vs`, an AnyDice program, or a file [default: 3d6]
    #[arg(conflicts_with_all = ["dice", "faces", "min", "file", "example"])]
    roll: Vec<String>,

    /// How many dice [default: 3]
    #[arg(
        short = 'n',
        long,
        value_name = "N",
        value_parser = at_least_one,
        help_heading = CHOOSING
    )]
    dice: Option<i64>,
    /// How many faces each die has [default: 6]
    #[arg(short, long, value_name = "N", value_parser = at_least_one, help_heading = CHOOSING)]
    faces: Option<i64>,
    /// The number on the lowest face [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_whole_number, help_heading = CHOOSING)]
    min: Option<i64>,
    /// Read a sheet, which has one roll a line, or an AnyDice program; - is standard input
    #[arg(
        long,
        value_name = "PATH",
        conflicts_with_all = ["dice", "faces", "min"],
        help_heading = CHOOSING
    )]
    pub(super) file: Option<PathBuf>,

    /// Open a lesson or a sheet of the gallery; without a name, list them
    #[arg(long, value_name = "NAME", value_parser = example_names(), ignore_case = true, conflicts_with_all = ["dice", "faces", "min", "file"], help_heading = CHOOSING)]
    pub(super) example: Option<Option<String>>,
    /// Print the text of the --example, to start a sheet or a lesson from
    #[arg(long, requires = "example", conflicts_with_all = ["outside_knobs", "settings", "format", "sum", "summary", "sweep", "fit", "method", "sample"], help_heading = CHOOSING)]
    pub(super) source: bool,
    /// One roll for each value of a name: n=1..8 or f=4,6,8. Several give every combination
    #[arg(
        long = "for",
        value_name = "NAME=VALUES",
        value_parser = parse_outside_knob,
        help_heading = CHOOSING
    )]
    pub(super) outside_knobs: Vec<OutsideKnob>,
    /// Turn a knob of the sheet: ac=18. Unlike --for, it leaves the labels as they are
    #[arg(
        long = "set",
        value_name = "KNOB=VALUE",
        value_parser = parse_setting,
        help_heading = CHOOSING
    )]
    pub(super) settings: Vec<Setting>,

    /// Print in this format [default: table]
    #[arg(long, ignore_case = true, help_heading = PRINTING)]
    pub(super) format: Option<Format>,
    /// Print one chance: 10, 10..15, 15.. or ..8; a name or a range of names; or fields, as in 'hits: 2.., crits: 0'
    #[arg(long, value_name = "OUTCOME", help_heading = PRINTING)]
    pub(super) sum: Option<String>,
    /// Print one row a roll: its mean, spread, median and range
    #[arg(long, conflicts_with_all = ["list", "sample"], help_heading = PRINTING)]
    pub(super) summary: bool,
    /// Print each roll's mean, or its --sum, at each value of a knob: ac, or ac=10..22. Give it twice for a grid
    #[arg(
        long,
        value_name = "KNOB[=VALUES]",
        value_parser = parse_sweep,
        conflicts_with_all = ["summary", "list", "sample", "method"],
        help_heading = PRINTING
    )]
    pub(super) sweep: Vec<SweepRequest>,
    /// Star the lowest roll of a --sweep in place of the highest
    #[arg(long, requires = "sweep", help_heading = PRINTING)]
    pub(super) lowest: bool,
    /// Print the settings that come closest to the sheet's `want`s: of every knob with an `in`, or of --fit=low,high
    #[arg(
        long,
        value_name = "KNOBS",
        num_args = 0..=1,
        require_equals = true,
        value_delimiter = ',',
        value_parser = parse_name,
        conflicts_with_all = ["sum", "summary", "sweep", "list", "sample", "method"],
        help_heading = PRINTING
    )]
    pub(super) fit: Option<Vec<String>>,
    /// Print the throws that make the --sum, one a line, with their ways if faces have weights
    #[arg(
        long,
        requires = "sum",
        conflicts_with = "format",
        help_heading = PRINTING
    )]
    pub(super) list: bool,
    /// Count a sum of like dice by a textbook method [default: auto]
    #[arg(long, ignore_case = true, help_heading = PRINTING)]
    pub(super) method: Option<MethodFlag>,
    /// Print N random results, one a line
    #[arg(
        long,
        value_name = "N",
        value_parser = unsigned,
        conflicts_with_all = ["format", "sum", "view"],
        help_heading = PRINTING
    )]
    pub(super) sample: Option<u64>,
    /// Make --sample repeatable: a seed gives the same results in every release (ChaCha20)
    #[arg(
        long,
        value_name = "N",
        value_parser = unsigned,
        requires = "sample",
        help_heading = PRINTING
    )]
    pub(super) seed: Option<u64>,

    /// The chance that charts and bars show [default: exactly]
    #[arg(long, ignore_case = true, help_heading = APPEARANCE)]
    pub(super) view: Option<View>,
    /// The one or two fields of records that charts, tables and sweeps show: hits, or hits,crits
    #[arg(long = "field", value_name = "NAMES", value_parser = FieldChoice::parse, help_heading = APPEARANCE)]
    pub(super) fields: Option<FieldChoice>,

    /// The title of an SVG [default: the sheet's opening comment]
    #[arg(long, value_name = "TEXT", help_heading = APPEARANCE)]
    title: Option<String>,
    /// The name of an SVG's horizontal axis
    #[arg(long, value_name = "TEXT", help_heading = APPEARANCE)]
    x_label: Option<String>,
    /// The name of an SVG's vertical axis
    #[arg(long, value_name = "TEXT", help_heading = APPEARANCE)]
    y_label: Option<String>,
    /// Draw with plain characters only
    #[arg(long, help_heading = APPEARANCE)]
    pub(super) ascii: bool,
    /// Leave the mouse to the terminal, for selecting text
    #[arg(long, help_heading = APPEARANCE)]
    pub(super) no_mouse: bool,

    /// Print a completion script for a shell
    #[arg(long, value_name = "SHELL", ignore_case = true, exclusive = true)]
    pub(super) completions: Option<clap_complete::Shell>,
    /// Print the manual page
    #[arg(long, exclusive = true)]
    pub(super) man: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum MethodFlag {
    Auto,
    Recursion,
    TwoArrays,
    Odometer,
}

impl MethodFlag {
    pub(super) fn textbook(self) -> Option<textbook::Method> {
        match self {
            Self::Auto => None,
            Self::Recursion => Some(textbook::Method::Recursion),
            Self::TwoArrays => Some(textbook::Method::TwoArrays),
            Self::Odometer => Some(textbook::Method::Odometer),
        }
    }
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name().into())
    }
}

impl ValueEnum for View {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Exactly => "exactly",
            Self::AtLeast => "at-least",
            Self::AtMost => "at-most",
        }))
    }
}

fn examples_and_advice() -> String {
    let mut text = "Examples:\n".to_owned();
    for (command, meaning) in EXAMPLES {
        text += &if command.len() <= COMMAND_WIDTH {
            format!("  {command:COMMAND_WIDTH$}  {meaning}\n")
        } else {
            format!("  {command}\n  {:COMMAND_WIDTH$}  {meaning}\n", "")
        };
    }
    format!("{text}\n{ADVICE}")
}

fn example_names() -> PossibleValuesParser {
    PossibleValuesParser::new(
        GALLERY
            .iter()
            .map(|sheet| PossibleValue::new(sheet.name).help(sheet.description())),
    )
}

fn at_least_one(text: &str) -> Result<i64, String> {
    match parse_whole_number(text)? {
        number @ 1.. => Ok(number),
        _ => Err("it must be at least 1".to_owned()),
    }
}

fn unsigned(text: &str) -> Result<u64, String> {
    text.trim()
        .parse()
        .map_err(|_| format!("it must be a whole number from 0 to {}", u64::MAX))
}

impl Arguments {
    pub(super) fn chart_labels(&self) -> ChartLabels {
        ChartLabels {
            title: self.title.clone(),
            x_label: self.x_label.clone(),
            y_label: self.y_label.clone(),
        }
    }

    /// Parses the command line. No setting of clap lets `-1d4` be a roll while flags may follow it,
    /// so a word that starts like a negative term gets a space before it, which our parsers skip.
    pub(super) fn read(words: impl Iterator<Item = OsString>) -> Result<Self, clap::Error> {
        let mut escaped: Vec<OsString> = Vec::new();
        for word in words {
            let is_file_name = escaped.last().is_some_and(|previous| previous == "--file");
            // The knobs of `--fit` are optional, so clap takes them only after an `=`.
            if let Some(flag) = escaped.last_mut().filter(|previous| *previous == "--fit")
                && word.to_str().is_some_and(is_list_of_knobs)
            {
                flag.extend([OsString::from("="), word]);
                continue;
            }
            escaped.push(match word.to_str() {
                Some(text) if is_negative_term(text) && !is_file_name => format!(" {text}").into(),
                _ => word,
            });
        }
        Self::try_parse_from(escaped)
    }

    /// The roll that the words, or else the flags, ask for.
    pub(super) fn roll(&self) -> String {
        if !self.roll.is_empty() {
            let words: Vec<_> = self.roll.iter().map(|word| word.trim()).collect();
            return words.join(" ");
        }
        let dice = self.dice.unwrap_or(3);
        let faces = self.faces.unwrap_or(6);
        match self.min {
            None | Some(1) => format!("{dice}d{faces}"),
            Some(lowest) => format!("{dice}d{{{lowest}..{}}}", lowest + faces - 1),
        }
    }

    /// The entry of the gallery that `--example` names.
    pub(super) fn example(&self) -> Option<&'static GallerySheet> {
        GallerySheet::named(self.example.as_ref()?.as_deref()?)
    }

    /// The roll's only word, which may be the name of a file.
    pub(super) fn sole_word(&self) -> Option<&str> {
        match &self.roll[..] {
            [word] => Some(word.trim_start()),
            _ => None,
        }
    }

    pub(super) fn asks_for_print(&self) -> bool {
        self.format.is_some()
            || self.sum.is_some()
            || self.summary
            || !self.sweep.is_empty()
            || self.fit.is_some()
            || self.method.is_some()
            || self.sample.is_some()
    }
}

/// Whether a word is like `low` or `low,high`, and names no file.
fn is_list_of_knobs(word: &str) -> bool {
    let is_name = |name: &str| !name.contains('.') && parse_name(name).is_ok();
    word.split(',').all(is_name) && !Path::new(word).exists()
}

/// Whether a word is like `-3`, `-d4` or `-max(d4, 2)`, and not like a flag.
fn is_negative_term(word: &str) -> bool {
    let Some(term) = word.strip_prefix('-') else {
        return false;
    };
    match term.chars().next() {
        None | Some('-') => false,
        // No short flag is a die letter.
        Some('d' | 'D' | 'w' | 'W' | 'k' | 'K') => true,
        Some(letter) if letter.is_ascii_alphabetic() => term.contains(['(', ' ']),
        Some(_) => true,
    }
}
