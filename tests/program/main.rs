//! The real binary.

mod docs;
mod messages;
mod printing;
mod released;
#[cfg(target_os = "linux")]
mod terminal;

use std::io::Write;
use std::process::{Command, Stdio};

const BINARY: &str = env!("CARGO_BIN_EXE_oddsmith");

struct Run {
    status: i32,
    out: String,
    err: String,
}

/// With arguments as a shell would split them.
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

fn finish(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    // It may refuse the input before it has read it all.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run {
        status: output.status.code().unwrap(),
        out,
        err,
    }
}

/// The output of a run that succeeds.
#[track_caller]
fn printed(arguments: &str) -> String {
    let run = finish(&mut command(arguments), b"");
    assert_eq!(run.status, 0, "{arguments}: {}", run.err);
    run.out
}

/// The message of a run that is refused cleanly.
#[track_caller]
fn refused(arguments: &str, input: &[u8]) -> String {
    let run = finish(&mut command(arguments), input);
    assert_eq!(
        (run.status, run.out.as_str()),
        (2, ""),
        "{arguments}: {}",
        run.err
    );
    run.err
}

fn json(arguments: &str) -> serde_json::Value {
    serde_json::from_str(&printed(&format!("--format json {arguments}"))).unwrap()
}
