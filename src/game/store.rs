//! Where saves, replays and settings are kept.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::slot::{CAMPAIGNS_FOLDER, MAPS_FOLDER};
use super::{Game, Resumed, Save, Slot};
use crate::files::{Diagnostics, Source, disk, write_atomically};

const REPLAYS_FOLDER: &str = "replays";
/// Began the name of a draft in release 0.1. It is too common a name to clear outside the game's own folders.
const OLD_DRAFT_PREFIX: &str = ".draft-";

/// Why something was not stored.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// Another copy of the game has the slot.
    #[error("another copy of hexmarch is playing this save; close that one first")]
    InUse,
    /// The disk refused.
    #[error("cannot write to {folder}: {source}")]
    Io {
        /// The folder.
        folder: PathBuf,
        /// What the system said.
        source: io::Error,
    },
}

/// Closing the file is not enough to let go: a process that is being started holds a copy of it for a moment.
#[derive(Debug)]
struct Lock(File);

impl Drop for Lock {
    fn drop(&mut self) {
        self.0.unlock().ok();
    }
}

/// The player's files. A slot is locked while it is played, so two copies of the game never overwrite each other.
#[derive(Debug)]
pub struct Store {
    data: PathBuf,
    config: PathBuf,
    /// The system drops a lock when its process ends, however it ends.
    locks: BTreeMap<Slot, Lock>,
    /// Slots that were opened without their lock, with the file as it was then.
    unlocked: BTreeMap<Slot, Option<Vec<u8>>>,
}

impl Store {
    /// A store with saves and replays under `data` and settings under `config`. Nothing is created until it is needed.
    pub fn new(data: PathBuf, config: PathBuf) -> Self {
        Self { data, config, locks: BTreeMap::new(), unlocked: BTreeMap::new() }
    }

    /// The file of a slot.
    pub fn path(&self, slot: Slot) -> PathBuf {
        self.data.join(slot.file())
    }

    /// The file of the settings.
    pub fn settings_path(&self) -> PathBuf {
        self.config.join("settings.ron")
    }

    pub(super) fn failed(&self, source: io::Error) -> StoreError {
        StoreError::Io { folder: self.data.clone(), source }
    }

    fn lock(&mut self, slot: Slot) -> Result<(), StoreError> {
        if !self.locks.contains_key(&slot) {
            let path = self.path(slot);
            let (folder, stem) = (disk::folder_of(&path), path.file_stem().unwrap_or_default().display());
            let open = || File::options().create(true).append(true).open(folder.join(format!(".{stem}.lock")));
            let file = disk::make_folder(folder).and_then(|()| open()).map_err(|error| self.failed(error))?;
            file.try_lock().map_err(|error| match error {
                TryLockError::WouldBlock => StoreError::InUse,
                TryLockError::Error(error) => self.failed(error),
            })?;
            self.locks.insert(slot, Lock(file));
        }
        Ok(())
    }

    /// Takes a slot for this process. A folder that cannot be written to does not stop play; each save reports it.
    pub fn claim(&mut self, slot: Slot) -> Result<(), StoreError> {
        match self.lock(slot) {
            Err(StoreError::Io { .. }) => drop(self.unlocked.insert(slot, fs::read(self.path(slot)).ok())),
            locked => locked?,
        }
        Ok(())
    }

    /// Lets other copies have a slot.
    pub fn release(&mut self, slot: Slot) {
        self.locks.remove(&slot);
        self.unlocked.remove(&slot);
    }

    /// Locks a slot that is about to change. One that was played without its lock must not have changed meanwhile.
    fn own(&mut self, slot: Slot) -> Result<(), StoreError> {
        self.lock(slot)?;
        if self.unlocked.get(&slot).is_some_and(|then| *then != fs::read(self.path(slot)).ok()) {
            self.locks.remove(&slot);
            return Err(StoreError::InUse);
        }
        self.unlocked.remove(&slot);
        Ok(())
    }

    /// Whether a slot has a file, sound or not.
    pub fn holds(&self, slot: Slot) -> bool {
        self.path(slot).exists()
    }

    /// The slots of single maps that have a file, the last played first.
    pub fn map_slots(&self) -> Vec<Slot> {
        self.latest_first(self.slots_in(MAPS_FOLDER, Slot::Map).chain([Slot::Play]))
    }

    /// The same for campaigns.
    pub fn campaign_slots(&self) -> Vec<Slot> {
        self.latest_first(self.slots_in(CAMPAIGNS_FOLDER, Slot::Campaign))
    }

    /// The folder in which the player's own maps and campaigns are looked for.
    pub fn library(&self) -> PathBuf {
        self.data.join("maps")
    }

    /// What is in that folder, by name, but for hidden entries.
    pub fn library_entries(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.library()).into_iter().flatten().flatten();
        let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let mut paths: Vec<PathBuf> = shown.map(|entry| entry.path()).collect();
        paths.sort();
        paths
    }

    fn slots_in(&self, folder: &str, kind: fn(u64) -> Slot) -> impl Iterator<Item = Slot> {
        let entries = fs::read_dir(self.data.join(folder)).into_iter().flatten().flatten();
        entries.filter_map(move |entry| Slot::of_file(entry.file_name().to_str()?, kind))
    }

    fn latest_first(&self, slots: impl Iterator<Item = Slot>) -> Vec<Slot> {
        let mut slots: Vec<Slot> = slots.filter(|&slot| self.holds(slot)).collect();
        slots.sort_by_cached_key(|&slot| {
            (Reverse(fs::metadata(self.path(slot)).and_then(|file| file.modified()).ok()), slot)
        });
        slots
    }

    /// What a slot holds.
    pub fn load(&self, slot: Slot) -> Result<Resumed, Diagnostics> {
        Save::read(&Source::read(&self.path(slot))?)
    }

    /// Makes way for a new game: a file that cannot be read is renamed, never overwritten. Gives its new path.
    pub fn set_aside_if_unreadable(&mut self, slot: Slot) -> Result<Option<PathBuf>, StoreError> {
        if !self.holds(slot) || self.load(slot).is_ok() {
            return Ok(None);
        }
        self.own(slot)?;
        let path = self.path(slot);
        let mut names = (1..u64::MAX).map(|number| path.with_extension(format!("kept-{number}.ron")));
        let kept = names.find(|name| !name.exists()).unwrap_or_default();
        let renamed = fs::rename(&path, &kept).and_then(|()| disk::sync_folder(disk::folder_of(&path)));
        renamed.map_err(|error| self.failed(error))?;
        Ok(Some(kept))
    }

    /// Replaces a slot's file with the text of a [`Save`].
    pub fn save(&mut self, slot: Slot, text: &str) -> Result<(), StoreError> {
        self.own(slot)?;
        write_atomically(&self.path(slot), text).map_err(|error| self.failed(error))
    }

    /// Adds lines to a slot's file, which was left `length` bytes long.
    pub(super) fn append(&mut self, slot: Slot, length: usize, lines: &str) -> Result<(), StoreError> {
        self.own(slot)?;
        disk::append(&self.path(slot), length, lines).map_err(|error| self.failed(error))
    }

    /// Empties a slot whose game has ended.
    pub fn clear(&mut self, slot: Slot) -> Result<(), StoreError> {
        self.own(slot)?;
        let path = self.path(slot);
        match fs::remove_file(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => {
                removed.and_then(|()| disk::sync_folder(disk::folder_of(&path))).map_err(|error| self.failed(error))
            }
        }
    }

    /// Removes the half-written files that a kill has left. Those that another copy is writing stay.
    pub fn clear_drafts(&self) {
        let inner = [MAPS_FOLDER, CAMPAIGNS_FOLDER, REPLAYS_FOLDER].map(|folder| self.data.join(folder));
        for folder in inner.iter().chain([&self.data, &self.config]) {
            disk::clear_drafts(folder, disk::DRAFT_PREFIX);
            disk::clear_drafts(folder, OLD_DRAFT_PREFIX);
        }
        if let Ok(settings) = disk::past_links(&self.settings_path()) {
            disk::clear_drafts(disk::folder_of(&settings), disk::DRAFT_PREFIX);
        }
    }

    /// Keeps a finished battle as a replay, unless the newest replay is that battle already.
    pub fn keep_replay(&self, game: &Game) -> Result<PathBuf, StoreError> {
        let record = game.record();
        let words = record.map.name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let name: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(40).collect();
        self.keep_numbered(REPLAYS_FOLDER, &name, &record.replay_text())
    }

    /// The replays, newest first, and then any that were put there under other names.
    pub fn replays(&self) -> Vec<PathBuf> {
        self.numbered(REPLAYS_FOLDER)
    }

    /// The folder of the saves.
    pub(super) fn folder(&self) -> &Path {
        &self.data
    }

    /// Writes the next numbered file of a folder, unless the newest one has this text.
    pub(super) fn keep_numbered(&self, folder: &str, name: &str, text: &str) -> Result<PathBuf, StoreError> {
        let newest = self.numbered(folder).into_iter().next();
        let last = newest.as_deref().and_then(number_of).map_or(0, u64::from);
        // A kill between this and the save has the last command played again.
        if let Some(same) = newest.filter(|path| fs::read(path).is_ok_and(|old| old == text.as_bytes())) {
            return Ok(same);
        }
        disk::write_new(&self.data.join(folder), |number| format!("{:04}-{name}.ron", last + number), text)
            .map_err(|error| self.failed(error))
    }

    pub(super) fn numbered(&self, folder: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.data.join(folder)).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> =
            entries.map(|entry| entry.path()).filter(|path| path.extension().is_some_and(|end| end == "ron")).collect();
        paths.sort_by_cached_key(|path| (Reverse(number_of(path)), path.clone()));
        paths
    }
}

fn number_of(path: &Path) -> Option<u32> {
    path.file_stem()?.to_str()?.split('-').next()?.parse().ok()
}
