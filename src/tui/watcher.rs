//! Tells the event loop when another program may have changed the sheet's file.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::event::Event;

/// An editor saves in several steps, such as emptying the file and then filling it.
const SETTLING_TIME: Duration = Duration::from_millis(25);

/// Watches until the result is dropped. Folders are watched, since an editor may replace the file:
/// its own, and if it is a link also that of its target.
pub(super) fn watch(path: &Path, events: Sender<Event>) -> notify::Result<RecommendedWatcher> {
    let paths: Vec<PathBuf> = [std::path::absolute(path), path.canonicalize()]
        .into_iter()
        .flatten()
        .collect();
    let names: Vec<_> = paths
        .iter()
        .filter_map(|path| Some(path.file_name()?.to_owned()))
        .collect();
    let (sender, touches) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let Ok(event) = event else { return };
        let is_ours = |path: &PathBuf| names.iter().any(|name| path.file_name() == Some(name));
        // Our own reading is an access too.
        let is_change = !matches!(event.kind, EventKind::Access(_));
        if event.need_rescan() || (is_change && event.paths.iter().any(is_ours)) {
            let _ = sender.send(());
        }
    })?;
    for folder in paths.iter().filter_map(|path| path.parent()) {
        watcher.watch(folder, RecursiveMode::NonRecursive)?;
    }
    thread::Builder::new()
        .name("watcher".to_owned())
        .spawn(move || {
            while touches.recv().is_ok() {
                thread::sleep(SETTLING_TIME);
                touches.try_iter().for_each(drop);
                let _ = events.send(Event::FileTouched);
            }
        })?;
    Ok(watcher)
}
