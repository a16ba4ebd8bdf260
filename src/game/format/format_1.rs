//! Reading format 1, which release 0.1 wrote: a save or a replay as one RON value.
//!
//! Its maps, tables and events are read as today's types, which accept all that it could hold. When one of them
//! stops doing so, its old shape belongs here, with a conversion.

use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Save;
use crate::battle::Event;
use crate::content::{Difficulty, Entries, Rules, Scenario, Tables};
use crate::files::{Assets, Diagnostics, Source};
use crate::game::Record;
use crate::run::{Chapter, Member, Plan, Run, Stage};

#[derive(Deserialize)]
#[serde(rename = "Save", deny_unknown_fields)]
struct OldSave {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    run: Option<OldRun>,
    battle: Option<OldRecord>,
}

#[derive(Deserialize)]
#[serde(rename = "Replay", deny_unknown_fields)]
struct OldReplay {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    battle: OldRecord,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OldRecord {
    seed: u64,
    rewound: bool,
    map: Arc<Scenario>,
    tables: Arc<Tables>,
    steps: Vec<Vec<Event>>,
}

#[derive(Deserialize)]
#[serde(rename = "Run", deny_unknown_fields)]
struct OldRun {
    seed: u64,
    stage: OldStage,
    members: Vec<Member>,
    story: Vec<Chapter>,
    rules: Rules,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum OldStage {
    Battle(Plan),
    Prize(String),
    Reward(Vec<String>),
    Choice(Vec<Plan>),
    Over { won: bool },
}

impl OldRun {
    /// It keeps its own campaign, rewards and classes. The battles that are still to come are set up in today's ways.
    fn migrate(self, traits: &Entries) -> Result<Run, Diagnostics> {
        let (Self { seed, stage, members, story, rules }, assets) = (self, Assets::built_in()?);
        let mut setups = assets.setups(&assets.source("setups.ron")?)?;
        setups.retain(|piece| piece.act.is_none());
        let (stage, next) = match stage {
            OldStage::Battle(plan) => (Stage::Battle(plan), Vec::new()),
            OldStage::Prize(name) => (Stage::Prize(name), Vec::new()),
            OldStage::Reward(names) => (Stage::Reward(names), Vec::new()),
            OldStage::Choice(plans) => (Stage::Route, plans),
            OldStage::Over { won } => (Stage::Over { won }, Vec::new()),
        };
        Ok(Run::restored(
            seed,
            stage,
            next,
            members,
            story,
            Rules { tables: rules.tables.merged(traits), setups, ..rules },
        ))
    }
}

/// The traits of release 0.1. They were rules in its code, so its files name them but do not carry them.
fn old_traits() -> Result<Entries, Diagnostics> {
    let traits = Source::new("the traits of format 1", include_str!("traits_1.ron")).parse()?;
    Ok(Entries { traits, ..Entries::default() })
}

impl OldRecord {
    fn migrate(self, traits: &Entries) -> Record {
        let Self { seed, rewound, map, tables, steps } = self;
        Record {
            seed,
            rewound,
            difficulty: Difficulty::Normal,
            two_players: false,
            map,
            tables: Arc::new(tables.merged(traits)),
            steps,
        }
    }
}

pub(super) fn read_save(source: &Source) -> Result<Save, Diagnostics> {
    let (OldSave { run, battle, .. }, traits) = (source.parse()?, old_traits()?);
    let run = run.map(|run| run.migrate(&traits)).transpose()?;
    Ok(Save { run, battle: battle.map(|old| old.migrate(&traits)), origin: None })
}

pub(super) fn read_replay(source: &Source) -> Result<Record, Diagnostics> {
    Ok(source.parse::<OldReplay>()?.battle.migrate(&old_traits()?))
}
