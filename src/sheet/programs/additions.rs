//! Lines that the screen adds to a program.

use crate::anydice::{self, Likeness, Program};
use crate::sheet::{Roll, Sheet};

/// `typed` as a line of a program: a roll becomes an output, and statements stay as they are.
pub(crate) fn as_statement_of_program(typed: &str) -> String {
    let is_statement = Program::parse(typed).is_ok() || anydice::likeness(typed) != Likeness::None;
    if is_statement {
        typed.to_owned()
    } else {
        format!("output {}", typed.trim_start())
    }
}

/// The `named` clause that gives an output `name`, as nearly as AnyDice can say it.
pub(super) fn named(name: &str) -> String {
    let mut name = name.replace('"', "'");
    // A variable in square brackets would be filled in.
    if name
        .split(['[', ']'])
        .skip(1)
        .any(anydice::is_variable_name)
    {
        name = name.replace('[', "(").replace(']', ")");
    }
    format!(" named \"{name}\"")
}

impl Roll {
    /// The roll as an `output` if AnyDice gives that the same odds, and otherwise as a comment.
    pub(crate) fn line_in_program(&self) -> String {
        let output = format!("output {}", self.text());
        let is_same = |sheet: Sheet| match sheet.rolls() {
            [only] => !only.is_anydice() && only.text() == self.text(),
            _ => false,
        };
        // The empty comment keeps the notation from reading it.
        if Sheet::parse(&format!("\\\\ {output}")).is_ok_and(is_same) {
            output + &self.label().map(named).unwrap_or_default()
        } else {
            let text = self.editable_text().replace('\\', "/");
            format!("\\ pinned, but not AnyDice: {text} \\")
        }
    }
}
