//! The binary on a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc;

use portable_pty::{CommandBuilder, PtySize};
use rustix::process::Signal;

use crate::BINARY;
use crate::session::{GIVE_UP_AFTER, Session, UP, rescued_sheets};

#[test]
fn quitting_leaves_the_command_that_reopens_the_rolls() {
    Session::open("")
        .send(UP)
        .wait_for("Added a die by")
        .send("q")
        .ends_with(0)
        .wait_for("oddsmith 4d6");
    Session::open("-- '-d6 vs Axe: d12+3 >= 9'")
        .send("e\x03")
        .ends_with(0)
        .wait_for("oddsmith -- '-d6 vs Axe: d12 + 3 >= 9'");
}

#[test]
fn throws_run_without_a_key_until_they_are_stopped() {
    let has_several =
        |session: &Session| session.emulator.screen().contents().contains(" throws, ");
    Session::open("")
        .send("R")
        .wait_until("second throw", has_several)
        .send("R")
        .wait_for("Stopped");
}

#[test]
fn slow_work_shows_its_progress_and_esc_cancels_the_first_roll() {
    Session::of("exec \"$0\" 'matches(170d100)'")
        .wait_for("Esc cancels")
        .send("\x1b")
        .wait_for("Cancelled. Press e")
        .send("q")
        .ends_with(0);
    let mut printing = Session::of("exec \"$0\" 'matches(170d100)' --summary");
    printing.wait_for("Computing").signal(Signal::TERM);
}

#[test]
fn signals_and_errors_restore_the_terminal() {
    Session::open("").signal(Signal::TERM).ends_with(143);
    Session::of("exec \"$0\" 1000000000000000d6")
        .ends_with(2)
        .wait_for("memory limit");
    // This one is refused only after the screen has opened.
    Session::of("exec \"$0\" '(d20000)d6kh3'")
        .wait_until("alternate screen", |session| {
            String::from_utf8_lossy(&session.raw).contains("\x1b[?1049h")
        })
        .ends_with(2)
        .wait_for("limit");
}

#[test]
fn ctrl_z_suspends_and_fg_repaints() {
    let mut session = Session::of("set -m; \"$0\" 5d8; echo at the shell; read; fg");
    session
        .wait_for("q quit")
        .send("\x1a")
        .wait_for("at the shell")
        .is_restored();
    session
        .send("\n")
        .wait_for("5 eight-sided dice")
        .wait_for("q quit")
        .send(UP)
        .wait_for("6 eight-sided")
        .send("q")
        .ends_with(0);
}

#[test]
fn ctrl_z_does_not_freeze_it_where_no_shell_could_continue_it() {
    for script in ["exec \"$0\"", "\"$0\"; exit"] {
        Session::of(script)
            .wait_for("q quit")
            .send("\x1a")
            .wait_for("no shell to suspend to")
            .send(UP)
            .wait_for("4 six-sided")
            .send("q")
            .ends_with(0);
    }
    Session::open("")
        .signal(Signal::TSTP)
        .wait_for("no shell to suspend to")
        .send("q")
        .ends_with(0);
}

#[test]
fn it_ends_and_keeps_the_rolls_when_its_terminal_goes_away_without_a_signal() {
    let pair = portable_pty::native_pty_system()
        .openpty(PtySize::default())
        .unwrap();
    let mut command = CommandBuilder::new("bash");
    command.args(["-c", "trap '' HUP; \"$0\"; exit 0", BINARY]);
    command.env("TERM", "xterm");
    let state = tempfile::tempdir().unwrap();
    command.env("XDG_STATE_HOME", state.path());
    let mut shell = pair.slave.spawn_command(command).unwrap();
    let mut reader = pair.master.try_clone_reader().unwrap();
    let mut keyboard = pair.master.take_writer().unwrap();
    reader.read_exact(&mut [0; 1000]).unwrap();
    keyboard.write_all(b"p").unwrap();
    let mut output = Vec::new();
    while !output.ends_with(b"Pinned") {
        let mut byte = [0];
        reader.read_exact(&mut byte).unwrap();
        output.extend(byte);
    }
    drop((reader, keyboard, pair));
    let (sender, ended) = mpsc::channel();
    std::thread::spawn(move || sender.send(shell.wait().unwrap().success()));
    assert_eq!(ended.recv_timeout(GIVE_UP_AFTER), Ok(true));
    let rescued = rescued_sheets(state.path());
    assert_eq!(std::fs::read_to_string(&rescued[0]).unwrap(), "3d6\n3d6\n");
}

#[test]
fn a_thousand_keys_and_a_long_paste_all_arrive() {
    let mut session = Session::open("");
    session.send(&UP.repeat(1000)).wait_for("mean 3510.5");
    session
        .send(&format!("\x1b[200~{}1\x1b[201~\r", "1+".repeat(1500)))
        .wait_for("mean 1501 ");
}

#[test]
fn it_follows_a_resize_and_reads_rolls_from_a_pipe() {
    let mut session = Session::of("printf 'Axe: d12\\nSword: 2d6' | \"$0\" --file -");
    session
        .wait_for("beats Axe")
        .send("c")
        .wait_for("Sword: 2d6   the total");
    shrink(&mut session);
    session.wait_for("Too small").send("q").ends_with(0);
}

#[test]
fn it_follows_a_resize_after_an_unknown_key() {
    let mut session = Session::open("");
    session.send(UP).wait_for("4 six-sided").send("\x1b[E");
    // Nothing shows that the key has been read. If it has not, the test is only less strict.
    std::thread::sleep(std::time::Duration::from_millis(100));
    shrink(&mut session);
    session.wait_for("Too small").send("q").ends_with(0);
}

fn shrink(session: &mut Session) {
    session
        .emulator
        .screen_mut()
        .set_size(5.try_into().unwrap(), 20.try_into().unwrap());
    session
        .master
        .resize(PtySize {
            rows: 5,
            cols: 20,
            ..PtySize::default()
        })
        .unwrap();
}

#[test]
fn the_clipboard_gets_the_table_and_a_dumb_terminal_gets_print() {
    // "**3d6*" in base 64.
    Session::open("").send("y").wait_until("OSC 52", |session| {
        String::from_utf8_lossy(&session.raw).contains("\x1b]52;c;KiozZDYq")
    });
    Session::of("TERM=dumb \"$0\" d2")
        .ends_with(0)
        .wait_for("2 equally likely rolls");
}
