//! The program: reads the arguments, shows the screen or prints, and sets the exit status.

mod arguments;
mod input;
mod knob_flags;
mod man_page;
mod outcome_flags;
mod print;
mod progress;
mod refusal_text;
mod reopen;
mod screen;
mod search;
mod sweep;

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;

use arguments::Arguments;
use clap::CommandFactory;
use input::Input;

use crate::gallery::GALLERY;
use crate::text::printable;

const REFUSED_STATUS: u8 = 2;

enum Failure {
    /// The input is wrong, ambiguous or too large. This is the whole message.
    Refused(String),
    /// What could not be done, and why.
    Io(String, io::Error),
}

impl Failure {
    fn refused(cause: impl Display) -> Self {
        Self::Refused(format!("error: {}", printable(&cause.to_string())))
    }

    fn writing(error: io::Error) -> Self {
        Self::Io("write the output".to_owned(), error)
    }

    /// Clap's message, without the paragraphs that repeat the usage.
    fn bad_arguments(error: &clap::Error) -> Self {
        let message = error.render().to_string();
        let paragraphs: Vec<_> = message
            .split("\n\n")
            .filter(|text| !text.starts_with("Usage:") && !text.starts_with("For more"))
            .collect();
        Self::Refused(paragraphs.join("\n"))
    }

    /// Tells the user, and returns the exit status.
    fn report(self) -> ExitCode {
        match self {
            // The reader has all that it wants, as in `oddsmith 3d6 | head`.
            Self::Io(_, error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
            Self::Io(action, error) => {
                write_to_stderr(&format!("error: cannot {}: {error}", printable(&action)));
                ExitCode::FAILURE
            }
            Self::Refused(message) => {
                write_to_stderr(&message);
                ExitCode::from(REFUSED_STATUS)
            }
        }
    }
}

/// Runs the `oddsmith` program. It is public only for `main`, and is no part of the library's API.
pub fn run() -> color_eyre::Result<ExitCode> {
    // A theme without colours, because the default one ignores NO_COLOR.
    color_eyre::config::HookBuilder::default()
        .theme(color_eyre::config::Theme::new())
        .display_env_section(false)
        .install()?;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    let result = dispatch(&mut out).and_then(|status| {
        out.flush().map_err(Failure::writing)?;
        Ok(status)
    });
    Ok(result.unwrap_or_else(Failure::report))
}

/// Writes a message in printable characters. A failure is ignored: there is nowhere to report it.
fn write_to_stderr(message: &str) {
    progress::clear();
    let _ = message
        .lines()
        .try_for_each(|line| writeln!(io::stderr(), "{}", printable(line)));
}

/// Does what the command line asks: prints help or the gallery, opens the screen, or prints rolls.
fn dispatch(out: &mut dyn Write) -> Result<ExitCode, Failure> {
    let arguments = match Arguments::read(std::env::args_os()) {
        Ok(arguments) => arguments,
        Err(error) if error.use_stderr() => return Err(Failure::bad_arguments(&error)),
        Err(help_or_version) => {
            help_or_version.print().map_err(Failure::writing)?;
            return Ok(ExitCode::SUCCESS);
        }
    };
    if let Some(shell) = arguments.completions {
        // Into memory first: the generator panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Arguments::command(), "oddsmith", &mut script);
        out.write_all(&script).map_err(Failure::writing)?;
    } else if arguments.man {
        man_page::write(out).map_err(Failure::writing)?;
    } else if arguments.example == Some(None) {
        list_gallery(out).map_err(Failure::writing)?;
    } else if let Some(example) = arguments.example().filter(|_| arguments.source) {
        out.write_all(example.text.as_bytes())
            .map_err(Failure::writing)?;
    } else {
        let input = Input::from_arguments(&arguments)?;
        if input.partial.is_none() {
            outcome_flags::check_before_computing(&arguments, input.sheet.rolls())?;
        }
        if shows_screen(&arguments) {
            return screen::show(&arguments, &input, out);
        }
        input.write_mistake_in_lesson();
        print::print(&arguments, &input, out)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn list_gallery(out: &mut dyn Write) -> io::Result<()> {
    let width = GALLERY
        .iter()
        .map(|sheet| sheet.name.len())
        .fold(0, usize::max);
    for sheet in GALLERY {
        writeln!(out, "{:width$}  {}", sheet.name, sheet.description())?;
    }
    Ok(())
}

fn shows_screen(arguments: &Arguments) -> bool {
    !arguments.asks_for_print()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
