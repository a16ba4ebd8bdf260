//! What is remembered of games that are over: the story of each run, and the scenarios that have been won.

use std::fs;

use serde::{Deserialize, Serialize};

use super::store::{Store, StoreError};
use crate::content::Difficulty;
use crate::data::numbers::is_default;
use crate::files::{Source, disk, ron_text};
use crate::run::{Chapter, Member, Run, Stage};

const RUNS_FOLDER: &str = "history";
const WINS_FOLDER: &str = "won";

/// A run that has ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chronicle {
    /// Its seed.
    pub seed: u64,
    /// How hard it was.
    pub difficulty: Difficulty,
    /// The name of the squad that it began with.
    pub banner: String,
    /// Whether it was an authored campaign, whose name is then the banner.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_authored: bool,
    /// Whether its last battle was won.
    pub won: bool,
    /// Its battles.
    pub story: Vec<Chapter>,
    /// Everyone who was in the squad.
    pub members: Vec<Member>,
}

impl Chronicle {
    /// The story of a run so far.
    pub fn of(run: &Run) -> Self {
        let (story, members, won) =
            (run.story().to_vec(), run.members().to_vec(), *run.stage() == Stage::Over { won: true });
        Self {
            seed: run.seed(),
            difficulty: run.difficulty(),
            banner: run.banner().to_owned(),
            is_authored: run.is_authored(),
            won,
            story,
            members,
        }
    }
}

impl Store {
    /// Adds a run to the history, unless it is the newest there already.
    pub fn keep_chronicle(&self, chronicle: &Chronicle) -> Result<(), StoreError> {
        self.keep_numbered(RUNS_FOLDER, &chronicle.seed.to_string(), &format!("Chronicle{}\n", ron_text(chronicle, 2)))
            .map(drop)
    }

    /// The runs that have ended, newest first. One that cannot be read is left out, and left alone.
    pub fn history(&self) -> Vec<Chronicle> {
        self.numbered(RUNS_FOLDER).iter().filter_map(|path| Source::read(path).ok()?.parse().ok()).collect()
    }

    /// Notes that a built-in map has been won at a difficulty. Each is a file, so two copies of the game never collide.
    pub fn note_win(&self, map: &str, difficulty: Difficulty) -> Result<(), StoreError> {
        let folder = self.folder().join(WINS_FOLDER);
        fs::create_dir_all(&folder)
            .and_then(|()| disk::write_atomically(&folder.join(win_file(map, difficulty)), ""))
            .map_err(|error| self.failed(error))
    }

    /// The hardest difficulty at which a built-in map has been won.
    pub fn best_win(&self, map: &str) -> Option<Difficulty> {
        Difficulty::ALL
            .into_iter()
            .rfind(|&difficulty| self.folder().join(WINS_FOLDER).join(win_file(map, difficulty)).exists())
    }
}

fn win_file(map: &str, difficulty: Difficulty) -> String {
    format!("{map}.{}", difficulty.name().to_lowercase())
}
