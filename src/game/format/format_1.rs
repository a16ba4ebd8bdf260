//! Reading format 1, which release 0.1 wrote: a save or a replay as one RON value.
//!
//! Its runs, maps, tables and events are read as today's types, which accept all that it could hold. When one of them
//! stops doing so, its old shape belongs here, with a conversion.

use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Save;
use crate::battle::Event;
use crate::content::{Scenario, Tables};
use crate::files::{Diagnostics, Source};
use crate::game::Record;
use crate::run::Run;

#[derive(Deserialize)]
#[serde(rename = "Save", deny_unknown_fields)]
struct OldSave {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    run: Option<Run>,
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

impl From<OldRecord> for Record {
    fn from(OldRecord { seed, rewound, map, tables, steps }: OldRecord) -> Self {
        Self { seed, rewound, map, tables, steps }
    }
}

pub(super) fn read_save(source: &Source) -> Result<Save, Diagnostics> {
    let OldSave { run, battle, .. } = source.parse()?;
    Ok(Save { run, battle: battle.map(Record::from), origin: None })
}

pub(super) fn read_replay(source: &Source) -> Result<Record, Diagnostics> {
    source.parse().map(|old: OldReplay| old.battle.into())
}
