//! Noticing that a file was saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::Message;
use crate::tui::Input;

/// A save is several writes. It is over when the file has been quiet this long, or at the latest after `LONGEST`.
const QUIET: Duration = Duration::from_millis(30);
const LONGEST: Duration = Duration::from_millis(120);

/// The file under its own name and, if it is a link, under its target's, each in a folder with no links.
fn names_of(file: &Path) -> impl Iterator<Item = PathBuf> {
    let in_folder = || Some(std::path::absolute(file).ok()?.parent()?.canonicalize().ok()?.join(file.file_name()?));
    in_folder().into_iter().chain(file.canonicalize().ok())
}

/// Sends a reload after each save of any of `files`, for as long as the watcher lives.
///
/// It watches their folders, since an editor that saves by renaming leaves a watch on the file itself behind.
pub(super) fn watch(files: &[PathBuf], to: Sender<Message>) -> notify::Result<RecommendedWatcher> {
    let files: Vec<PathBuf> = files.iter().flat_map(|file| names_of(file)).collect();
    let folders: Vec<PathBuf> = files.iter().filter_map(|file| file.parent().map(Path::to_owned)).collect();
    let (touched, changes) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(|path| files.contains(path))) {
            touched.send(()).ok();
        }
    })?;
    folders.iter().try_for_each(|folder| watcher.watch(folder, RecursiveMode::NonRecursive))?;
    std::thread::Builder::new().spawn(move || {
        while changes.recv().is_ok() {
            let began = Instant::now();
            while began.elapsed() < LONGEST && changes.recv_timeout(QUIET).is_ok() {}
            to.send(Message::Input(Input::Reload)).ok();
        }
    })?;
    Ok(watcher)
}
