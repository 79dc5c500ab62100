//! Opening the screen, and what the program does when it closes.

use std::io::Write;
use std::process::ExitCode;

use super::arguments::Arguments;
use super::input::Input;
use super::{Failure, reopen, write_to_stderr};
use crate::terminal::{self, Exit};
use crate::tui::{self, Ending};

/// A shell adds the number of the signal to this.
const SIGNAL_STATUS: u8 = 128;
/// Rust's own exit status for a panic.
const PANIC_STATUS: u8 = 101;

/// Runs the screen until it closes. If the user quit, prints the command that opens it again.
pub(super) fn show(
    arguments: &Arguments,
    input: &Input,
    out: &mut dyn Write,
) -> Result<ExitCode, Failure> {
    let options = tui::Options {
        view: arguments.view.unwrap_or_default(),
        chart_labels: arguments.chart_labels(),
        fields: arguments.fields.clone().unwrap_or_default(),
        is_ascii: arguments.ascii,
        has_colour: std::env::var_os("NO_COLOR").is_none_or(|setting| setting.is_empty()),
        ..tui::Options::new(terminal::locate_typed_name)
    };
    let (exit, notices) = terminal::run(
        input.sheet.clone(),
        input.partial.clone(),
        input.origin.clone(),
        options,
        !arguments.no_mouse,
    );
    for notice in notices {
        write_to_stderr(&format!("note: {notice}"));
    }
    match exit.map_err(|error| Failure::Io("use the terminal".to_owned(), error))? {
        Exit::Ended(ending) => match *ending {
            Ending::Quit(shown) => {
                writeln!(out, "{}", reopen::command(&shown)).map_err(Failure::writing)?;
                Ok(ExitCode::SUCCESS)
            }
            Ending::Refused(roll, error) => Err(input.refusal(&roll, error)),
        },
        Exit::Signal(number) => Ok(ExitCode::from(SIGNAL_STATUS + number)),
        Exit::Panic => Ok(ExitCode::from(PANIC_STATUS)),
    }
}
