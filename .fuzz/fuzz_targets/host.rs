//! A host of the screen for the fuzzer, which runs each job at once and under a small budget.

use std::cell::RefCell;
use std::io::{self, Write};

use oddsmith::Budget;
use oddsmith::tui::{
    App, Bookmark, Effect, FileLocation, Host, JobCache, JobContext, JobResult, Options,
    SaveResult, SaveTarget,
};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

#[derive(Default)]
struct Results(RefCell<Vec<JobResult>>);

impl JobContext for Results {
    fn budget(&self) -> Budget {
        Budget::default()
            .with_work_limit(300_000)
            .with_memory_limit(16 << 20)
    }

    fn is_stale(&self) -> bool {
        false
    }

    fn save_file(
        &self,
        _: SaveTarget,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> SaveResult {
        write(&mut io::sink()).map_or_else(SaveResult::Failed, |()| SaveResult::Saved)
    }

    fn send_result(&self, result: JobResult) {
        self.0.borrow_mut().push(result);
    }
}

/// The screen that a page shows for `bookmark`, once its jobs are done.
pub fn open(bookmark: Bookmark) -> App {
    let mut options = Options::new(|name| FileLocation {
        name: name.into(),
        path: name.into(),
    });
    options.host = Host::Page;
    let mut app = App::from_bookmark(bookmark, options, 0);
    finish_jobs(&mut app);
    app
}

/// Draws a frame and runs the jobs that are due, until there are none.
pub fn finish_jobs(app: &mut App) {
    loop {
        app.draw_to_buffer(&mut Buffer::empty(Rect::new(0, 0, 80, 24)));
        let results = Results::default();
        for effect in app.take_effects() {
            if let Effect::Run(job) = effect {
                job.run(&mut JobCache::default(), &results);
            }
        }
        let results = results.0.into_inner();
        if results.is_empty() {
            return;
        }
        for result in results {
            app.receive_result(result);
        }
    }
}
