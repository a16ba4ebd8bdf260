//! Noticing that a file was saved.

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::Message;
use super::trail::Trail;
use crate::tui::Input;

/// A save is several writes. It is over when the file has been quiet this long, or at the latest after `LONGEST`.
const QUIET: Duration = Duration::from_millis(30);
const LONGEST: Duration = Duration::from_millis(120);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Notice {
    Touched,
    Ended,
}

/// Watching goes on until this is dropped.
#[derive(Debug)]
pub(super) struct Watch(Sender<Notice>);

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.send(Notice::Ended).ok();
    }
}

/// Sends a reload after each save of any of `files`, and whenever one's path comes to lead somewhere else.
pub(super) fn watch(files: &[PathBuf], to: Sender<Message>) -> notify::Result<Watch> {
    let files: Vec<PathBuf> = files.iter().map(std::path::absolute).collect::<io::Result<_>>()?;
    let (notify, notices) = mpsc::channel();
    let (watch, mut watcher) = (Watch(notify.clone()), follow(&files, &notify)?);
    std::thread::Builder::new().spawn(move || {
        while await_save(&notices) {
            // A folder may have been remade or a link moved. Watching anew before the reload misses no save.
            if let Ok(fresh) = follow(&files, &notify) {
                drop(std::mem::replace(&mut watcher, fresh));
            }
            to.send(Message::Input(Input::Reload)).ok();
        }
    })?;
    Ok(watch)
}

/// False if the watch ends first.
fn await_save(notices: &Receiver<Notice>) -> bool {
    let mut notice = notices.recv().ok();
    let began = Instant::now();
    while notice == Some(Notice::Touched) && began.elapsed() < LONGEST {
        notice = notices.recv_timeout(QUIET).ok();
    }
    notice != Some(Notice::Ended)
}

/// Watches the files where they are now.
fn follow(files: &[PathBuf], notify: &Sender<Notice>) -> notify::Result<RecommendedWatcher> {
    let trails = || files.iter().map(|file| Trail::to(file)).collect::<Vec<_>>();
    let before = trails();
    let watcher = watch_trails(&before, notify.clone());
    // What moved while the watches were being set has sent no event.
    if trails() != before {
        notify.send(Notice::Touched).ok();
    }
    watcher
}

/// It watches folders, since an editor that saves by renaming leaves a watch on the file itself behind.
fn watch_trails(trails: &[Trail], notify: Sender<Notice>) -> notify::Result<RecommendedWatcher> {
    let steps: Vec<PathBuf> = trails.iter().flat_map(|trail| trail.steps.clone()).collect();
    let matters = move |event: Event| {
        event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(|path| steps.contains(path))
    };
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if event.is_ok_and(&matters) {
            notify.send(Notice::Touched).ok();
        }
    })?;
    for trail in trails {
        watcher.watch(&trail.folder, RecursiveMode::NonRecursive)?;
        for folder in &trail.lookouts {
            // Plain saves are still seen if one of these may not be read.
            watcher.watch(folder, RecursiveMode::NonRecursive).ok();
        }
    }
    Ok(watcher)
}
