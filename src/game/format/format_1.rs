//! Reading format 1, which release 0.1 wrote: a save or a replay as one RON value.
//!
//! Its runs, maps, tables and events are read as today's types, which accept all that it could hold. When one of them
//! stops doing so, its old shape belongs here, with a conversion.

use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Save;
use crate::battle::Event;
use crate::content::{Difficulty, Entries, Scenario, Tables};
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

/// The traits of release 0.1. They were rules in its code, so its files name them but do not carry them.
fn old_traits() -> Result<Entries, Diagnostics> {
    let traits = Source::new("the traits of format 1", include_str!("traits_1.ron")).parse()?;
    Ok(Entries { traits, ..Entries::default() })
}

impl OldRecord {
    fn migrate(self, traits: &Entries) -> Record {
        let Self { seed, rewound, map, tables, steps } = self;
        Record { seed, rewound, difficulty: Difficulty::Normal, map, tables: Arc::new(tables.merged(traits)), steps }
    }
}

pub(super) fn read_save(source: &Source) -> Result<Save, Diagnostics> {
    let (OldSave { run, battle, .. }, traits) = (source.parse()?, old_traits()?);
    let migrate = |run: Run| {
        let tables = run.rules().tables.merged(&traits);
        run.with_tables(tables)
    };
    Ok(Save { run: run.map(migrate), battle: battle.map(|old| old.migrate(&traits)), origin: None })
}

pub(super) fn read_replay(source: &Source) -> Result<Record, Diagnostics> {
    Ok(source.parse::<OldReplay>()?.battle.migrate(&old_traits()?))
}
