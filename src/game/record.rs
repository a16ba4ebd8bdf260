//! The formats of saves and replays. Both carry their own map and tables, and store outcomes rather than keys, so
//! they open whatever the rules have become.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Game;
use crate::battle::{Battle, Event, Misfit, Scenario, Tables};
use crate::files::{Diagnostic, Diagnostics, Source, ron_line};
use crate::run::{Run, Stage};

/// The version of the save and replay formats that this release writes.
pub const FORMAT_VERSION: u32 = 1;

/// A battle as its start and its events.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// The seed of the dice and the bots.
    pub seed: u64,
    /// Whether the one rewind has been used.
    pub rewound: bool,
    /// The map.
    pub map: Arc<Scenario>,
    /// The tables that the map was played with.
    pub tables: Arc<Tables>,
    /// The events of each command, after those that open the battle.
    pub steps: Vec<Vec<Event>>,
}

/// What a save file holds: a run, a battle, or a run with its battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save<R = Run, B = Record> {
    version: u32,
    run: Option<R>,
    battle: Option<B>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Replay", deny_unknown_fields)]
struct ReplayFile<B> {
    version: u32,
    battle: B,
}

/// A save that has been read and checked.
#[derive(Clone, Debug)]
pub struct Resumed {
    /// The run, if it is one.
    pub run: Option<Run>,
    /// The battle being fought, if any.
    pub game: Option<Game>,
}

fn damaged(source: &Source, kind: &str) -> Diagnostic {
    Diagnostic::about(source.name(), format!("this {kind} is damaged; the file has been left untouched"))
}

/// Reads a file that begins `Kind(version: N,`. The version is looked at first, as a newer one may hold anything.
fn read_versioned<T: DeserializeOwned>(source: &Source, kind: &str) -> Result<T, Diagnostics> {
    let after_key = source.opening().split_once("version").map_or("", |(_, rest)| rest);
    let digits =
        after_key.trim_start_matches([':', ' ']).split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    match digits.parse::<u64>() {
        Ok(version) if version > FORMAT_VERSION.into() => {
            let message = format!(
                "this {kind} is from a newer version of hexmarch (format {version}); the file has been left untouched"
            );
            Err(Diagnostic::about(source.name(), message).help("upgrade hexmarch to open it").into())
        }
        Ok(1) => source.parse().map_err(|mut faults| {
            faults.list.splice(0..0, [damaged(source, kind)]);
            faults.list.truncate(2);
            Diagnostics { cut_short: false, ..faults }
        }),
        _ => Err(Diagnostic::about(
            source.name(),
            format!("this is not a {kind}, or it is damaged; the file has been left untouched"),
        )
        .into()),
    }
}

impl Save {
    /// The text of a save.
    pub fn text(run: Option<&Run>, game: Option<&Game>) -> String {
        format!("Save{}\n", ron_line(&Save { version: FORMAT_VERSION, run, battle: game.map(Game::record) }))
    }

    /// Reads a save, and checks all of it.
    pub fn read(source: &Source) -> Result<Resumed, Diagnostics> {
        let Self { run, battle, .. } = read_versioned(source, "save")?;
        let game = battle.map(Game::resume).transpose().map_err(|_| damaged(source, "save"))?;
        let in_battle = run.as_ref().is_none_or(|run| matches!(run.stage(), Stage::Battle(_)));
        if in_battle != game.is_some() || run.as_ref().is_some_and(|run| !run.is_sound()) {
            return Err(damaged(source, "save").into());
        }
        Ok(Resumed { run, game })
    }
}

impl Record {
    /// The battle before any of its events.
    pub(super) fn start(&self) -> Result<Battle, Misfit> {
        let tables = Tables::default().extended(self.tables.terrains(), self.tables.classes());
        tables.and_then(|tables| self.map.build(&tables)).map(|battle| battle.seeded(self.seed)).map_err(|_| Misfit)
    }

    /// The text of its replay.
    pub fn replay_text(&self) -> String {
        format!("Replay{}\n", ron_line(&ReplayFile { version: FORMAT_VERSION, battle: self }))
    }
}

impl super::Replay {
    /// Reads a replay, and checks that every event of it fits.
    pub fn read(source: &Source) -> Result<Self, Diagnostics> {
        let file: ReplayFile<Record> = read_versioned(source, "replay")?;
        Self::new(file.battle).map_err(|_| damaged(source, "replay").into())
    }
}
