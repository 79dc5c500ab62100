//! The binary on a pseudo-terminal. Every step waits for what the screen shows; none sleeps.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};
use rustix::process::{Pid, Signal, kill_process};

use crate::BINARY;

/// Only a failing test waits this long.
const GIVE_UP_AFTER: Duration = Duration::from_secs(60);
const UP: &str = "\x1b[A";

struct Session {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    raw: Vec<u8>,
    first_modes: String,
}

impl Session {
    /// Runs a line of shell, in which `$0` is the binary.
    fn of(script: &str) -> Self {
        let pair = portable_pty::native_pty_system()
            .openpty(PtySize::default())
            .unwrap();
        let mut command = CommandBuilder::new("bash");
        command.args(["-c", script, BINARY]);
        command.env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR");
        let first_modes = format!("{:?}", pair.master.get_termios().unwrap().local_flags);
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut chunk = [0; 1 << 14];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                if sender.send(chunk[..length].to_vec()).is_err() {
                    break;
                }
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self {
            master: pair.master,
            child,
            keyboard,
            output,
            emulator: vt100::Parser::default(),
            raw: Vec::new(),
            first_modes,
        }
    }

    fn open(arguments: &str) -> Self {
        let mut session = Self::of(&format!("exec \"$0\" {arguments}"));
        session.wait_for("q quit");
        session
    }

    fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn wait_until(&mut self, what: &str, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        while !is_done(self) {
            let chunk = self
                .output
                .recv_timeout(GIVE_UP_AFTER)
                .unwrap_or_else(|_| panic!("no {what} in\n{}", self.emulator.screen().contents()));
            self.emulator.process(&chunk);
            self.raw.extend(chunk);
        }
        self
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |session| {
            session.emulator.screen().contents().contains(text)
        })
    }

    fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(
            Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap(),
            signal,
        )
        .unwrap();
        self
    }

    #[track_caller]
    fn is_restored(&mut self) -> &mut Self {
        let screen = self.emulator.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(
            format!("{:?}", self.master.get_termios().unwrap().local_flags),
            self.first_modes
        );
        self
    }

    #[track_caller]
    fn ends_with(&mut self, status: u32) -> &mut Self {
        while let Ok(chunk) = self.output.recv_timeout(GIVE_UP_AFTER) {
            self.emulator.process(&chunk);
        }
        assert_eq!(
            self.child.wait().unwrap().exit_code(),
            status,
            "{}",
            self.emulator.screen().contents()
        );
        self.is_restored()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
        }
    }
}

#[test]
fn quitting_leaves_the_command_that_reopens_the_rolls() {
    Session::open("")
        .send(UP)
        .wait_for("Added a die to 3d6")
        .send("q")
        .ends_with(0)
        .wait_for("oddsmith 4d6");
    Session::open("-- '-d6 vs Axe: d12+3 >= 9'")
        .send("e\x03")
        .ends_with(0)
        .wait_for("oddsmith -- '-d6 vs Axe: d12 + 3 >= 9'");
}

#[test]
fn signals_and_errors_restore_the_terminal() {
    Session::open("").signal(Signal::TERM).ends_with(143);
    Session::of("exec \"$0\" 1000000d6")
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
fn it_ends_when_its_terminal_goes_away_even_without_a_signal() {
    let pair = portable_pty::native_pty_system()
        .openpty(PtySize::default())
        .unwrap();
    let mut command = CommandBuilder::new("bash");
    command.args(["-c", "trap '' HUP; \"$0\"; exit 0", BINARY]);
    command.env("TERM", "xterm");
    let mut shell = pair.slave.spawn_command(command).unwrap();
    pair.master
        .try_clone_reader()
        .unwrap()
        .read_exact(&mut [0; 1000])
        .unwrap();
    drop(pair);
    let (sender, ended) = mpsc::channel();
    std::thread::spawn(move || sender.send(shell.wait().unwrap().success()));
    assert_eq!(ended.recv_timeout(GIVE_UP_AFTER), Ok(true));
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
        .wait_for("beats it")
        .send("c")
        .wait_for("Sword: 2d6   the total");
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
    session.wait_for("Too small").send("q").ends_with(0);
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
