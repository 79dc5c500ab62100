//! Opening the screen, and what the program does when it closes.

use std::io::{self, Write};
use std::process::ExitCode;

use super::Failure;
use super::arguments::Arguments;
use super::rolls::{Entry, Rolls};
use crate::sheet::Roll;
use crate::tui::{self, Ending};

/// A shell adds the number of the signal to this.
const SIGNAL_STATUS: u8 = 128;
/// The same as Rust's own for a panic.
const PANIC_STATUS: u8 = 101;

pub(super) fn show(
    arguments: &Arguments,
    rolls: &Rolls,
    out: &mut dyn Write,
) -> Result<ExitCode, Failure> {
    let options = tui::Options {
        view: arguments.view.unwrap_or_default(),
        is_ascii: arguments.ascii,
        has_colour: std::env::var_os("NO_COLOR").is_none_or(|setting| setting.is_empty()),
        has_mouse: !arguments.no_mouse,
    };
    let shown = rolls.entries.iter().map(roll_to_show).collect();
    let ending = tui::run(shown, options)
        .map_err(|error| Failure::Io("use the terminal".to_owned(), error))?;
    match ending {
        Ending::Quit(last_rolls) => {
            write_command_to_reopen(&last_rolls, out).map_err(Failure::writing)?;
            Ok(ExitCode::SUCCESS)
        }
        Ending::Refused(roll, error) => Err(rolls.refusal(&roll, &error)),
        Ending::Signal(number) => Ok(ExitCode::from(SIGNAL_STATUS + number)),
        Ending::Panic => Ok(ExitCode::from(PANIC_STATUS)),
    }
}

/// An unlabelled roll stays so: a label made from its text would be wrong after an arrow key.
fn roll_to_show(entry: &Entry) -> Roll {
    match entry.roll.label() {
        Some(_) => entry.named(),
        None => entry.roll.clone(),
    }
}

fn write_command_to_reopen(rolls: &[Roll], out: &mut dyn Write) -> io::Result<()> {
    let input = Roll::joined(rolls);
    let end_of_flags = if input.starts_with('-') { "-- " } else { "" };
    let quoted = shlex::try_quote(&input).expect("labels are printable, so they hold no NUL");
    writeln!(out, "oddsmith {end_of_flags}{quoted}")
}
