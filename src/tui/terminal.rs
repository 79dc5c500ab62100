//! Taking the terminal over, and giving it back whatever happens.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;

/// Shared with the panic hook, which may run on any thread.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) struct Terminal {
    /// Never dropped: its own clean-up panics if it cannot complain about a terminal that has gone.
    inner: std::mem::ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    has_mouse: bool,
}

impl Terminal {
    pub(super) fn take(has_mouse: bool) -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        let inner = ratatui::Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(
            1 << 18,
            io::stdout(),
        )))?;
        let mut terminal = Self {
            inner: std::mem::ManuallyDrop::new(inner),
            has_mouse,
        };
        terminal.retake()?;
        Ok(terminal)
    }

    /// Sets every mode, and makes the next frame a whole one.
    pub(super) fn retake(&mut self) -> io::Result<()> {
        // A shell resets the modes of a stopped job, but crossterm would believe them still set.
        give_back();
        terminal::enable_raw_mode()?;
        IS_TAKEN.store(true, SeqCst);
        let backend = self.inner.backend_mut();
        queue!(
            backend,
            EnterAlternateScreen,
            EnableBracketedPaste,
            terminal::Clear(terminal::ClearType::All)
        )?;
        if self.has_mouse {
            queue!(backend, EnableMouseCapture)?;
        }
        self.inner.swap_buffers();
        Ok(())
    }

    pub(super) fn draw(&mut self, render: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        if !IS_TAKEN.load(SeqCst) {
            return Ok(());
        }
        queue!(self.inner.backend_mut(), BeginSynchronizedUpdate)?;
        self.inner.draw(render)?;
        execute!(self.inner.backend_mut(), EndSynchronizedUpdate)
    }

    pub(super) fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(
            self.inner.backend_mut(),
            CopyToClipboard::to_clipboard_from(text)
        )
    }

    /// Stops until the shell continues the job, which arrives as a signal.
    pub(super) fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            give_back();
            // The whole job, as Ctrl-Z would: a shell goes on waiting while any of its processes runs.
            match rustix::termios::tcgetpgrp(io::stdout()) {
                Ok(job) if job == rustix::process::getpgrp() => {
                    rustix::process::kill_process_group(job, rustix::process::Signal::STOP)?
                }
                _ => signal_hook::low_level::raise(signal_hook::consts::SIGSTOP)?,
            }
        }
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

/// Undoes every mode. Errors are ignored, since the terminal may be gone.
fn give_back() {
    if IS_TAKEN.swap(false, SeqCst) {
        let mut out = io::stdout();
        let _ = queue!(
            out,
            EndSynchronizedUpdate,
            DisableMouseCapture,
            DisableBracketedPaste,
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = out.flush();
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize};

    /// The program has no way to panic on request, so this test runs itself on a pseudo-terminal.
    #[test]
    fn a_panic_on_another_thread_gives_the_terminal_back_before_it_is_reported() {
        const NAME: &str = "a_panic_on_another_thread";
        if std::env::var_os(NAME).is_some() {
            let mut terminal = super::Terminal::take(true).unwrap();
            terminal
                .draw(|frame| frame.render_widget("drawn", frame.area()))
                .unwrap();
            std::thread::spawn(|| panic!("the report"))
                .join()
                .unwrap_err();
            std::process::exit(0);
        }
        let pair = portable_pty::native_pty_system()
            .openpty(PtySize::default())
            .unwrap();
        let modes = pair.master.get_termios().unwrap().local_flags;
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args([NAME, "--nocapture"]);
        command.env(NAME, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let (mut output, mut emulator) = (Vec::new(), vt100::Parser::default());
        pair.master
            .try_clone_reader()
            .unwrap()
            .read_to_end(&mut output)
            .unwrap();
        child.wait().unwrap();
        emulator.process(&output);
        let screen = emulator.screen();
        assert!(
            String::from_utf8_lossy(&output).contains("drawn")
                && screen.contents().contains("the report")
        );
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(pair.master.get_termios().unwrap().local_flags, modes);
    }
}
