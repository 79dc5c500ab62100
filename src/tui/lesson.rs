//! A lesson: a sheet with steps. A step is a comment that starts with `#>`, and names a key in square
//! brackets. Teachers store these files, so what is read here must stay readable.

use super::KeyCode::{
    self, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up,
};
use super::keymap;
use crate::report::glyphs;
use crate::sheet::Sheet;
use crate::text::{line_spans, printable, single_spaced};

const STEP_MARK: &str = "#>";
const MAX_STEPS: usize = 100;
/// A longer step would crowd the chart out.
const MAX_STEP_CHARACTERS: usize = 300;
const MAX_PRESSES: u32 = 100;
/// How much of a wrong key a message quotes.
const MAX_QUOTED_WIDTH: usize = 20;
/// The keys that are no character, with their labels on the screen and their other names.
const NAMED_KEYS: [(KeyCode, &str, &str); 12] = [
    (Up, "↑", "Up"),
    (Down, "↓", "Down"),
    (Left, "←", "Left"),
    (Right, "→", "Right"),
    (Enter, "Enter", "Return"),
    (Esc, "Esc", "Escape"),
    (Tab, "Tab", "Tab"),
    (Char(' '), "Space", "Space"),
    (Home, "Home", "Home"),
    (End, "End", "End"),
    (PageUp, "PgUp", "PageUp"),
    (PageDown, "PgDn", "PageDown"),
];

#[derive(Debug, PartialEq)]
pub(crate) struct Lesson {
    /// There is at least one.
    pub(super) steps: Vec<Step>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Step {
    pub(super) pieces: Vec<Piece>,
    /// The last key that the step names. Only the last step may have none.
    pub(super) awaited: Option<AwaitedKey>,
}

#[derive(Debug, PartialEq)]
pub(super) enum Piece {
    Words(String),
    Key(KeyCode),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct AwaitedKey {
    pub(super) code: KeyCode,
    /// How often it must be pressed: the number that follows it in the text, or else once.
    pub(super) presses: u32,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("The lesson has a mistake on line {line}: {problem}")]
pub(crate) struct Mistake {
    pub(crate) line: usize,
    pub(crate) problem: Problem,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Problem {
    #[error("[{0}] is no key of the screen; ? lists them, and [Up] or [↑] names an arrow")]
    UnknownKey(String),
    #[error("this [ is never closed")]
    Unclosed,
    #[error("the number after a key says how often to press it, from 1 to {MAX_PRESSES} times")]
    Presses,
    #[error("a step can have at most {MAX_STEP_CHARACTERS} characters")]
    TooLong,
    #[error("a lesson can have at most {MAX_STEPS} steps")]
    TooManySteps,
}

impl Lesson {
    /// The lesson of `sheet`, or its first mistake. `None` if the sheet has no steps.
    pub(crate) fn of(sheet: &Sheet) -> Option<Result<Self, Mistake>> {
        let text = sheet.text();
        if sheet.is_program() || !text.contains(STEP_MARK) {
            return None;
        }
        let step_on = |line: &str| {
            let step = line
                .trim_start_matches('\u{feff}')
                .trim()
                .strip_prefix(STEP_MARK)?;
            Some(printable(single_spaced(step).trim())).filter(|step| !step.is_empty())
        };
        let lines = line_spans(text).zip(1..);
        let written =
            Vec::from_iter(lines.filter_map(|(span, line)| Some((line, step_on(&text[span])?))));
        let read = |(index, (line, text)): (usize, &(usize, String))| {
            let step = match Step::read(text) {
                _ if index >= MAX_STEPS => Err(Problem::TooManySteps),
                Ok(step) if step.awaited.is_none() && index + 1 < written.len() => {
                    Ok(step.waiting_for_enter())
                }
                step => step,
            };
            step.map_err(|problem| Mistake {
                line: *line,
                problem,
            })
        };
        let steps: Result<_, _> = written.iter().enumerate().map(read).collect();
        (!written.is_empty()).then(|| steps.map(|steps| Self { steps }))
    }
}

impl Step {
    fn read(text: &str) -> Result<Self, Problem> {
        if text.chars().count() > MAX_STEP_CHARACTERS {
            return Err(Problem::TooLong);
        }
        let (mut pieces, mut last_key, mut rest) = (Vec::new(), None, text);
        while let Some((words, after_bracket)) = rest.split_once('[') {
            let name;
            (name, rest) = after_bracket.split_once(']').ok_or(Problem::Unclosed)?;
            let unknown = || Problem::UnknownKey(glyphs::truncate(name, MAX_QUOTED_WIDTH));
            let code = key_named(name.trim()).ok_or_else(unknown)?;
            pieces.extend([Piece::Words(words.to_owned()), Piece::Key(code)]);
            last_key = Some(code);
        }
        pieces.push(Piece::Words(rest.to_owned()));
        let digits = rest
            .trim_start()
            .split(|it: char| !it.is_ascii_digit())
            .next();
        let presses = match digits.filter(|digits| last_key.is_some() && !digits.is_empty()) {
            Some(digits) => digits
                .parse()
                .ok()
                .filter(|it| (1..=MAX_PRESSES).contains(it)),
            None => Some(1),
        };
        let presses = presses.ok_or(Problem::Presses)?;
        let awaited = last_key.map(|code| AwaitedKey { code, presses });
        Ok(Self { pieces, awaited })
    }

    /// This step with `[Enter]` after its words, for one that only asks or tells something.
    fn waiting_for_enter(mut self) -> Self {
        self.pieces
            .extend([Piece::Words(" ".to_owned()), Piece::Key(Enter)]);
        self.awaited = Some(AwaitedKey {
            code: Enter,
            presses: 1,
        });
        self
    }

    pub(super) fn names(&self, code: KeyCode) -> bool {
        self.pieces.contains(&Piece::Key(code))
    }

    /// The step as one text.
    pub(super) fn text(&self) -> String {
        String::from_iter(self.pieces.iter().map(|piece| match piece {
            Piece::Words(words) => words.clone(),
            Piece::Key(code) => label_of(*code),
        }))
    }
}

/// The key called `name`, if it does something in the main mode. A character keeps its letter case.
fn key_named(name: &str) -> Option<KeyCode> {
    let is_meant = |label: &str| label.eq_ignore_ascii_case(name);
    let named = NAMED_KEYS
        .iter()
        .find(|(_, label, other)| is_meant(label) || is_meant(other));
    // A word processor turns a hyphen into a dash.
    let character = || name.replace(['−', '–'], "-").parse().ok().map(Char);
    let code = named.map(|&(code, ..)| code).or_else(character)?;
    keymap::MAIN.action(code.into()).map(|_| code)
}

/// How the screen writes a key that a step can name.
pub(super) fn label_of(code: KeyCode) -> String {
    match (NAMED_KEYS.iter().find(|(named, ..)| *named == code), code) {
        (Some((_, label, _)), _) => (*label).to_owned(),
        (None, Char(character)) => character.to_string(),
        (None, _) => unreachable!("a step names only these keys"),
    }
}
