//! Where saves, replays and settings are kept.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::{Game, Resumed, Save};
use crate::files::{Diagnostics, Source, write_atomically};

/// One of the places for a game in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    /// The run.
    Run,
    /// The scenario or tutorial that was started from the title menu.
    Scenario,
    /// The battle that `hexmarch play` left unfinished.
    Play,
}

impl Slot {
    /// Every slot.
    pub const ALL: [Self; 3] = [Self::Run, Self::Scenario, Self::Play];

    const fn stem(self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Scenario => "scenario",
            Self::Play => "play",
        }
    }
}

/// Why something was not stored.
#[derive(Debug, thiserror::Error)]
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

/// The player's files. A slot is locked while it is played, so two copies of the game never overwrite each other.
#[derive(Debug)]
pub struct Store {
    data: PathBuf,
    config: PathBuf,
    /// The system drops a lock when its process ends, however it ends.
    locks: BTreeMap<Slot, File>,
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
        self.data.join(format!("{}.ron", slot.stem()))
    }

    /// The file of the settings.
    pub fn settings_path(&self) -> PathBuf {
        self.config.join("settings.ron")
    }

    fn failed(&self, source: io::Error) -> StoreError {
        StoreError::Io { folder: self.data.clone(), source }
    }

    fn lock(&mut self, slot: Slot) -> Result<(), StoreError> {
        if !self.locks.contains_key(&slot) {
            let open =
                || File::options().create(true).append(true).open(self.data.join(format!(".{}.lock", slot.stem())));
            let file = fs::create_dir_all(&self.data).and_then(|()| open()).map_err(|error| self.failed(error))?;
            file.try_lock().map_err(|error| match error {
                TryLockError::WouldBlock => StoreError::InUse,
                TryLockError::Error(error) => self.failed(error),
            })?;
            self.locks.insert(slot, file);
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
        let kept = free_path(&self.data, |number| format!("{}.kept-{number}.ron", slot.stem()));
        fs::rename(self.path(slot), &kept).map_err(|error| self.failed(error))?;
        Ok(Some(kept))
    }

    /// Replaces a slot's file with the text of a [`Save`].
    pub fn save(&mut self, slot: Slot, text: &str) -> Result<(), StoreError> {
        self.own(slot)?;
        write_atomically(&self.path(slot), text).map_err(|error| self.failed(error))
    }

    /// Empties a slot whose game has ended.
    pub fn clear(&mut self, slot: Slot) -> Result<(), StoreError> {
        self.own(slot)?;
        if self.holds(slot) { fs::remove_file(self.path(slot)).map_err(|error| self.failed(error)) } else { Ok(()) }
    }

    /// Keeps a finished battle as a replay.
    pub fn keep_replay(&self, game: &Game) -> Result<PathBuf, StoreError> {
        let record = game.record();
        let words = record.map.name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let name: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(40).collect();
        let number_of = |path: &PathBuf| path.file_stem()?.to_str()?.split('-').next()?.parse::<u32>().ok();
        let last = self.replays().iter().filter_map(number_of).max().map_or(0, u64::from);
        let path = free_path(&self.data.join("replays"), |number| format!("{:04}-{name}.ron", last + number));
        write_atomically(&path, &record.replay_text()).map_err(|error| self.failed(error))?;
        Ok(path)
    }

    /// The replays, newest first.
    pub fn replays(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.data.join("replays")).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> =
            entries.map(|entry| entry.path()).filter(|path| path.extension().is_some_and(|end| end == "ron")).collect();
        paths.sort_by(|a, b| b.cmp(a));
        paths
    }
}

fn free_path(folder: &Path, name: impl Fn(u64) -> String) -> PathBuf {
    (1..u64::MAX).map(|number| folder.join(name(number))).find(|path| !path.exists()).unwrap_or_default()
}
