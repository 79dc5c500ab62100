//! The program: reads the arguments, chooses the screen or print, and turns failures into exit codes.

mod arguments;
mod print;
mod rolls;
mod sweep;

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;

use arguments::Arguments;
use clap::CommandFactory;
use rolls::Rolls;

use crate::notation::text::printable;
use crate::sheet::Roll;
use crate::tui::{self, Ending};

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
}

/// Runs the `oddsmith` program. This is how its `main` reaches it, and no part of the library's API.
pub fn run() -> color_eyre::Result<ExitCode> {
    // Blank, because its own theme takes no notice of NO_COLOR.
    color_eyre::config::HookBuilder::default()
        .theme(color_eyre::config::Theme::new())
        .display_env_section(false)
        .install()?;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    let finished = dispatch(&mut out)
        .and_then(|status| out.flush().map(|()| status).map_err(Failure::writing));
    Ok(match finished {
        Ok(status) => status,
        Err(Failure::Io(_, error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(Failure::Io(action, error)) => {
            tell(&format!("error: cannot {}: {error}", printable(&action)));
            ExitCode::FAILURE
        }
        Err(Failure::Refused(message)) => {
            tell(&message);
            ExitCode::from(2)
        }
    })
}

/// Writes to standard error. If that fails too, there is nowhere left to say so.
fn tell(message: &str) {
    let _ = message
        .lines()
        .try_for_each(|line| writeln!(io::stderr(), "{}", printable(line)));
}

fn dispatch(out: &mut dyn Write) -> Result<ExitCode, Failure> {
    let arguments = match Arguments::read(std::env::args_os()) {
        Ok(arguments) => arguments,
        // The first paragraph names the cause; the others repeat the usage.
        Err(error) if error.use_stderr() => {
            let message = error.render().to_string();
            let paragraphs = message.split("\n\n").filter(|paragraph| {
                !paragraph.starts_with("Usage:") && !paragraph.starts_with("For more")
            });
            return Err(Failure::Refused(paragraphs.collect::<Vec<_>>().join("\n")));
        }
        Err(help) => {
            return help
                .print()
                .map(|()| ExitCode::SUCCESS)
                .map_err(Failure::writing);
        }
    };
    if let Some(shell) = arguments.completions {
        // Into memory first: the generator panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Arguments::command(), "oddsmith", &mut script);
        out.write_all(&script).map_err(Failure::writing)?;
    } else if arguments.man {
        clap_mangen::Man::new(Arguments::command())
            .render(out)
            .map_err(Failure::writing)?;
    } else if arguments.asks_for_print()
        || !io::stdout().is_terminal()
        || std::env::var_os("TERM").is_some_and(|term| term == "dumb")
    {
        print::print(&arguments, &Rolls::asked_by(&arguments)?, out)?;
    } else {
        return screen(&arguments, &Rolls::asked_by(&arguments)?, out);
    }
    Ok(ExitCode::SUCCESS)
}

fn screen(arguments: &Arguments, rolls: &Rolls, out: &mut dyn Write) -> Result<ExitCode, Failure> {
    let options = tui::Options {
        view: arguments.view.unwrap_or_default(),
        is_ascii: arguments.ascii,
        has_colour: std::env::var_os("NO_COLOR").is_none_or(|setting| setting.is_empty()),
        has_mouse: !arguments.no_mouse,
    };
    // On the screen an unlabelled roll shows its own numbers, even as the arrows change them.
    let shown = rolls.entries.iter().map(|entry| {
        if entry.roll.label().is_some() {
            entry.named()
        } else {
            entry.roll.clone()
        }
    });
    match tui::run(shown.collect(), options)
        .map_err(|error| Failure::Io("use the terminal".to_owned(), error))?
    {
        Ending::Quit(rolls) => {
            let input = Roll::joined(&rolls);
            let end_of_flags = if input.starts_with('-') { "-- " } else { "" };
            writeln!(
                out,
                "oddsmith {end_of_flags}{}",
                shlex::try_quote(&input).unwrap_or_default()
            )
            .map_err(Failure::writing)?;
            Ok(ExitCode::SUCCESS)
        }
        Ending::Refused(roll, error) => Err(rolls.refusal(&roll, &error)),
        Ending::Signal(number) => Ok(ExitCode::from(128 + number)),
        Ending::Panic => Ok(ExitCode::from(101)),
    }
}
