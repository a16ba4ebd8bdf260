//! Keeping a slot up with the game being played, at a cost that does not grow with the battle.

use std::sync::Arc;

use super::format::journal::{self, Entry};
use super::{Game, Slot, Store, StoreError};
use crate::content::Scenario;
use crate::run::Run;

/// What the slot's file holds of a battle.
#[derive(Debug)]
struct Written {
    run: Option<Run>,
    /// Each game has a copy of its own, so this tells one game from the next.
    map: Arc<Scenario>,
    steps: usize,
    /// How many of the game's [`Game::retreats`] it has taken in.
    retreats: usize,
    rewound: bool,
    bytes: usize,
}

impl Written {
    fn new(run: Option<&Run>, game: &Game, bytes: usize) -> Self {
        let record = game.record();
        Self {
            run: run.cloned(),
            map: Arc::clone(&record.map),
            steps: record.steps.len(),
            retreats: game.retreats().len(),
            rewound: record.rewound,
            bytes,
        }
    }

    /// The lines that bring the file up to `game`, if it holds an earlier moment of that game.
    fn lines_to(&self, run: Option<&Run>, game: &Game) -> Option<String> {
        let record = game.record();
        if !Arc::ptr_eq(&self.map, &record.map) || self.run.as_ref() != run {
            return None;
        }
        let standing = game.retreats().get(self.retreats..)?.iter().copied().fold(self.steps, usize::min);
        let retreat = if record.rewound == self.rewound {
            (standing < self.steps).then_some(Entry::Undo(standing))
        } else {
            Some(Entry::Rewind(standing))
        };
        Some(retreat.iter().map(Entry::line).chain(journal::steps(record, standing)).collect())
    }
}

/// Saves one game in one slot, from when it is opened until it is left.
#[derive(Debug)]
pub struct Autosave {
    slot: Slot,
    origin: Option<String>,
    /// With none, the next save writes the file whole.
    written: Option<Written>,
}

impl Autosave {
    /// It writes nothing until it is asked to. `origin` names the map for menus.
    pub const fn new(slot: Slot, origin: Option<String>) -> Self {
        Self { slot, origin, written: None }
    }

    /// Where it saves.
    pub const fn slot(&self) -> Slot {
        self.slot
    }

    /// Makes the slot hold this run and battle, and returns once they are on the disk. While the battle is the one
    /// last saved, only what has happened since is written.
    pub fn save(&mut self, store: &mut Store, run: Option<&Run>, game: Option<&Game>) -> Result<(), StoreError> {
        let written = self.written.take();
        // Looking at a map leaves nothing to go on with.
        if matches!(self.slot, Slot::Map(_)) && game.is_some_and(|game| !game.is_touched()) {
            return if store.holds(self.slot) { store.clear(self.slot) } else { Ok(()) };
        }
        let appended = written.zip(game).and_then(|(written, game)| {
            let lines = written.lines_to(run, game)?;
            store.append(self.slot, written.bytes, &lines).ok().map(|()| written.bytes + lines.len())
        });
        // Writing it whole also mends a file that was torn, removed or changed.
        let bytes = if let Some(bytes) = appended {
            bytes
        } else {
            let text = journal::whole(run, game.map(Game::record), self.origin.as_deref());
            store.save(self.slot, &text)?;
            text.len()
        };
        self.written = game.map(|game| Written::new(run, game, bytes));
        Ok(())
    }

    /// Saves for the last time and lets go of the slot. A lone battle that cannot go on is not kept.
    pub fn close(mut self, store: &mut Store, run: Option<&Run>, game: Option<&Game>) -> Result<(), StoreError> {
        let ended = run.is_none() && game.is_none_or(|game| !game.can_go_on());
        let result = if ended { store.clear(self.slot) } else { self.save(store, run, game) };
        store.release(self.slot);
        result
    }
}
