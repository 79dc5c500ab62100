//! Setting the terminal up for the screen, and restoring it on exit, suspension and panic.

use std::io::{self, BufWriter, Stdout, Write};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;

/// The output buffer is large enough that a frame is written at once.
const OUTPUT_BUFFER_BYTES: usize = 1 << 18;

/// Whether the terminal needs restoring. The panic hook reads this, on any thread.
static IS_SET_UP: AtomicBool = AtomicBool::new(false);

pub(super) struct Terminal {
    /// Never dropped. If the terminal has closed, ratatui's `Drop` tries to print that, and panics.
    inner: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    has_mouse: bool,
}

impl Terminal {
    pub(super) fn open(has_mouse: bool) -> io::Result<Self> {
        restore_before_reporting_panics();
        let output = BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, io::stdout());
        let inner = ratatui::Terminal::new(CrosstermBackend::new(output))?;
        let mut terminal = Self {
            inner: ManuallyDrop::new(inner),
            has_mouse,
        };
        terminal.set_up()?;
        Ok(terminal)
    }

    /// Changes the terminal's settings for the screen, and makes the next frame redraw every cell.
    pub(super) fn set_up(&mut self) -> io::Result<()> {
        // A shell resets the terminal when this process stops, but crossterm does not notice.
        restore();
        terminal::enable_raw_mode()?;
        IS_SET_UP.store(true, SeqCst);
        let backend = self.inner.backend_mut();
        queue!(backend, EnterAlternateScreen, Clear(ClearType::All))?;
        // On Windows crossterm cannot read a bracketed paste; `key_bursts` stands in for that.
        if !cfg!(windows) {
            queue!(backend, EnableBracketedPaste)?;
        }
        if self.has_mouse {
            queue!(backend, EnableMouseCapture)?;
        }
        self.inner.swap_buffers();
        Ok(())
    }

    /// Draws one frame, unless the terminal has been restored.
    pub(super) fn draw(&mut self, render: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        if !IS_SET_UP.load(SeqCst) {
            return Ok(());
        }
        queue!(self.inner.backend_mut(), BeginSynchronizedUpdate)?;
        self.inner.draw(render)?;
        execute!(self.inner.backend_mut(), EndSynchronizedUpdate)
    }

    /// Asks the terminal to put `text` on the clipboard.
    pub(super) fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(
            self.inner.backend_mut(),
            CopyToClipboard::to_clipboard_from(text)
        )
    }

    /// Restores the terminal and stops the process. Call [`Self::set_up`] when SIGCONT arrives.
    /// Returns false, and does nothing, if there is no shell that could continue the process.
    #[cfg(unix)]
    pub(super) fn suspend(&mut self) -> io::Result<bool> {
        use rustix::process::{Signal, getpgrp, getsid, kill_process_group};

        // A shell with job control gives each command a group of its own. Without one, as under
        // `ssh -t` or `xterm -e`, the process is in the group that leads the session.
        let own_group = getpgrp();
        if getsid(None) == Ok(own_group) {
            return Ok(false);
        }
        restore();
        let is_in_foreground = rustix::termios::tcgetpgrp(io::stdout()) == Ok(own_group);
        if is_in_foreground {
            // Like Ctrl-Z, stop the whole group: a shell waits while any of its processes runs.
            kill_process_group(own_group, Signal::STOP)?;
        } else {
            signal_hook::low_level::raise(signal_hook::consts::SIGSTOP)?;
        }
        Ok(true)
    }

    #[cfg(not(unix))]
    pub(super) fn suspend(&mut self) -> io::Result<bool> {
        Ok(false)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Installs a panic hook that restores the terminal. Without it the panic's message would be
/// written to the alternate screen, and vanish with it.
fn restore_before_reporting_panics() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
    }));
}

/// Undoes [`Terminal::set_up`].
fn restore() {
    let was_set_up = IS_SET_UP.swap(false, SeqCst);
    if !was_set_up {
        return;
    }
    undo_modes(&mut io::stdout());
    let _ = terminal::disable_raw_mode();
}

/// Turns off each mode, even if another fails. The terminal may have closed, and on Windows it is
/// an error to undo a mouse capture that was never on.
fn undo_modes(output: &mut impl Write) {
    let _ = queue!(output, EndSynchronizedUpdate);
    let _ = queue!(output, DisableMouseCapture);
    let _ = queue!(output, DisableBracketedPaste);
    let _ = queue!(output, LeaveAlternateScreen);
    let _ = queue!(output, cursor::Show);
    let _ = output.flush();
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::{Terminal, undo_modes};

    #[test]
    fn a_step_of_the_restore_that_fails_does_not_skip_the_others() {
        struct WithoutMouse(Vec<u8>);
        impl std::io::Write for WithoutMouse {
            fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
                if String::from_utf8_lossy(bytes).contains("?1000l") {
                    return Err(std::io::Error::other("no mouse"));
                }
                self.0.write(bytes)
            }

            fn flush(&mut self) -> std::io::Result<()> {
                Ok(())
            }
        }
        let mut output = WithoutMouse(Vec::new());
        undo_modes(&mut output);
        assert_eq!(output.0, b"\x1b[?2026l\x1b[?2004l\x1b[?1049l\x1b[?25h");
    }

    /// Both the filter that selects the test below, and the variable that marks its child process.
    const CHILD: &str = "a_panic_on_another_thread";

    fn draw_and_panic_on_another_thread() -> ! {
        let mut terminal = Terminal::open(true).unwrap();
        terminal
            .draw(|frame| frame.render_widget("drawn", frame.area()))
            .unwrap();
        std::thread::spawn(|| panic!("the report"))
            .join()
            .unwrap_err();
        std::process::exit(0);
    }

    fn child_command() -> CommandBuilder {
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args([CHILD, "--nocapture"]);
        command.env(CHILD, "1");
        command.env("RUST_BACKTRACE", "0");
        command
    }

    /// The program cannot be made to panic, so this test runs itself on a pseudo-terminal.
    #[test]
    fn a_panic_on_another_thread_restores_the_terminal_before_it_is_reported() {
        if std::env::var_os(CHILD).is_some() {
            draw_and_panic_on_another_thread();
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let original_flags = pty.master.get_termios().unwrap().local_flags;
        let mut child = pty.slave.spawn_command(child_command()).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        let mut reader = pty.master.try_clone_reader().unwrap();
        reader.read_to_end(&mut output).unwrap();
        child.wait().unwrap();

        let mut emulator = vt100::Parser::default();
        emulator.process(&output);
        let screen = emulator.screen();
        assert!(String::from_utf8_lossy(&output).contains("drawn"));
        assert!(screen.contents().contains("the report"));
        assert!(!screen.alternate_screen());
        assert!(!screen.hide_cursor());
        assert_eq!(
            pty.master.get_termios().unwrap().local_flags,
            original_flags
        );
    }
}
