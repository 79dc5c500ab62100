//! Tests that run the built program.

mod anydice;
mod docs;
mod fitting;
mod gallery;
mod heavy_tails;
mod kinds;
mod many_rolls;
mod messages;
mod printing;
mod released;
#[cfg(target_os = "linux")]
mod rescue;
#[cfg(target_os = "linux")]
mod session;
mod sheets;
#[cfg(target_os = "linux")]
mod sheets_on_terminal;
mod svg;
#[cfg(target_os = "linux")]
mod terminal;

use std::io::Write;
use std::process::{Command, Stdio};

const BINARY: &str = env!("CARGO_BIN_EXE_oddsmith");

/// The exit status, standard output and standard error of a run that has ended.
struct Run {
    status: i32,
    out: String,
    err: String,
}

/// The program with its streams piped, and with `arguments` split as a shell would split them.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command
        .args(shlex::split(arguments).unwrap())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command.env_remove("COLUMNS").env_remove("CLICOLOR_FORCE");
    command
}

/// Runs a command to its end, with this as its standard input.
fn finish(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    // The write fails if the program refuses the input before it has read it all.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

/// The output of a run that succeeds.
#[track_caller]
fn printed(arguments: &str) -> String {
    let run = finish(&mut command(arguments), b"");
    assert_eq!(run.status, 0, "{arguments}: {}", run.err);
    run.out
}

/// The message of a run that is refused: it must exit with status 2 and print nothing else.
#[track_caller]
fn refused(arguments: &str, input: &[u8]) -> String {
    let run = finish(&mut command(arguments), input);
    assert_eq!(run.status, 2, "{arguments}: {}", run.err);
    assert_eq!(run.out, "", "{arguments}: {}", run.err);
    run.err
}

/// The parsed output of a run with `--format json`.
fn json(arguments: &str) -> serde_json::Value {
    serde_json::from_str(&printed(&format!("--format json {arguments}"))).unwrap()
}
