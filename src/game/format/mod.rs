//! The formats of saves and replays. Both carry their own map and tables, and store outcomes rather than keys, so
//! they open whatever the rules have become.
//!
//! Each older format has a file here that reads it into today's types, and an arm in the two `read` functions below.
//! To change the format, raise [`FORMAT_VERSION`], give the old one such a file, and put samples of it in `tests/stored`.

mod format_1;
pub(super) mod journal;

use serde::{Deserialize, Serialize};

use super::{Game, Record, Replay};
use crate::files::{Diagnostic, Diagnostics, Source, ron_line};
use crate::run::{Run, Stage};

/// The version of the save and replay formats that this release writes.
pub const FORMAT_VERSION: u32 = 2;

/// What a save file holds: a run, a battle, or a run with its battle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    run: Option<Run>,
    battle: Option<Record>,
    origin: Option<String>,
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
    /// The path or the built-in name that its map was opened by, if that was kept.
    pub origin: Option<String>,
}

impl Resumed {
    /// Whether the player would lose anything if it were replaced.
    pub fn is_in_progress(&self) -> bool {
        match &self.run {
            Some(run) => !run.is_over(),
            None => self.game.as_ref().is_some_and(|game| game.is_touched() && game.can_go_on()),
        }
    }
}

/// The format of a file that begins `Kind(version: N,`. It is looked at first, as a newer one may hold anything.
fn version(source: &Source, kind: &str) -> Result<u32, Diagnostics> {
    let after_key = source.opening().split_once("version").map_or("", |(_, rest)| rest);
    let digits =
        after_key.trim_start_matches([':', ' ']).split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    let refusal = |cause: String| Diagnostic::about(source.name(), cause + "; the file has been left untouched");
    match digits.parse() {
        Ok(version @ 1..=FORMAT_VERSION) => Ok(version),
        Ok(0) | Err(_) => Err(refusal(format!("this is not a {kind}, or it is damaged")).into()),
        Ok(newer) => Err(refusal(format!("this {kind} is from a newer version of hexmarch (format {newer})"))
            .help("upgrade hexmarch to open it")
            .into()),
    }
}

/// Says that a file is damaged, and then the first of `causes`, if there is one.
fn damaged(source: &Source, kind: &str, causes: Diagnostics) -> Diagnostics {
    let verdict = Diagnostic::about(source.name(), format!("this {kind} is damaged; the file has been left untouched"));
    Diagnostics { list: [verdict].into_iter().chain(causes.list).take(2).collect(), cut_short: false }
}

impl Save {
    /// The text of a save.
    pub fn text(run: Option<&Run>, game: Option<&Game>) -> String {
        journal::whole(run, game.map(Game::record), None)
    }

    /// Reads a save of any format so far, and checks all of it.
    pub fn read(source: &Source) -> Result<Resumed, Diagnostics> {
        let save = match version(source, "save")? {
            1 => format_1::read_save(source),
            _ => journal::read(source),
        };
        let resumed = save.and_then(|save| save.resume().ok_or_else(Diagnostics::default));
        resumed.map_err(|causes| damaged(source, "save", causes))
    }

    fn resume(self) -> Option<Resumed> {
        let Self { run, battle, origin } = self;
        let game = battle.map(Game::resume).transpose().ok()?;
        let in_battle = run.as_ref().is_none_or(|run| matches!(run.stage(), Stage::Battle(_)));
        let sound = in_battle == game.is_some() && run.as_ref().is_none_or(Run::is_sound);
        sound.then_some(Resumed { run, game, origin })
    }
}

impl Record {
    /// The text of its replay.
    pub fn replay_text(&self) -> String {
        format!("Replay{}\n", ron_line(&ReplayFile { version: FORMAT_VERSION, battle: self }))
    }
}

impl Replay {
    /// Reads a replay of any format so far, and checks that every event of it fits.
    pub fn read(source: &Source) -> Result<Self, Diagnostics> {
        let record = match version(source, "replay")? {
            1 => format_1::read_replay(source),
            _ => source.parse().map(|file: ReplayFile<Record>| file.battle),
        };
        let replay = record.and_then(|record| Self::new(record).map_err(|_| Diagnostics::default()));
        replay.map_err(|causes| damaged(source, "replay", causes))
    }
}
