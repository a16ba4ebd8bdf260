//! Today's format of a save: a head, then lines that are only ever added, so that saving costs the same at any turn.
//!
//! ```text
//! Save(version:2,run:None,battle:(seed:7,rewound:false,map:(...),tables:(...)))
//! Step(0,[TurnBegan(turn:1,side:Player)])
//! Step(1,[Moved(path:[(2,2),(3,2)])])
//! Undo(1)
//! ```

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{FORMAT_VERSION, Save};
use crate::battle::Event;
use crate::content::{Difficulty, Scenario, Tables};
use crate::data::numbers::is_default;
use crate::files::{Diagnostic, Diagnostics, Source, from_ron_line, ron_line};
use crate::game::Record;
use crate::run::Run;

/// The first line.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", deny_unknown_fields)]
struct Head<R> {
    version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    origin: Option<String>,
    run: Option<R>,
    battle: Option<BattleStart>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BattleStart {
    seed: u64,
    rewound: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    difficulty: Difficulty,
    #[serde(default, skip_serializing_if = "is_default")]
    two_players: bool,
    map: Arc<Scenario>,
    tables: Arc<Tables>,
}

/// A line after the first.
#[derive(Serialize, Deserialize)]
pub(in crate::game) enum Entry<'a> {
    /// The events of one command, with its number so that a lost or doubled line is noticed.
    Step(usize, Cow<'a, [Event]>),
    /// Only so many steps stand.
    Undo(usize),
    /// Only so many steps stand, and the rewind is used.
    Rewind(usize),
}

impl Entry<'_> {
    /// Its line. That is all ASCII, so it is still text wherever it is torn.
    pub fn line(&self) -> String {
        let mut line = String::new();
        for c in ron_line(self).chars() {
            if c.is_ascii() { line.push(c) } else { line.extend(c.escape_unicode()) }
        }
        line + "\n"
    }

    /// Makes its change to `record`, and says whether it fitted.
    fn apply(self, record: &mut Record) -> bool {
        match self {
            Self::Step(number, events) if number == record.steps.len() => record.steps.push(events.into_owned()),
            Self::Undo(kept) if kept < record.steps.len() => record.steps.truncate(kept),
            Self::Rewind(kept) if kept <= record.steps.len() && !record.rewound => {
                record.steps.truncate(kept);
                record.rewound = true;
            }
            _ => return false,
        }
        true
    }
}

/// The lines of a record's steps, from the one numbered `first` on.
pub(in crate::game) fn steps(record: &Record, first: usize) -> impl Iterator<Item = String> {
    record.steps.iter().enumerate().skip(first).map(|(number, events)| Entry::Step(number, events.into()).line())
}

/// The text of a whole save.
pub(in crate::game) fn whole(run: Option<&Run>, record: Option<&Record>, origin: Option<&str>) -> String {
    let battle = record.map(|record| BattleStart {
        seed: record.seed,
        rewound: record.rewound,
        difficulty: record.difficulty,
        two_players: record.two_players,
        map: Arc::clone(&record.map),
        tables: Arc::clone(&record.tables),
    });
    let head = Head { version: FORMAT_VERSION, origin: origin.map(str::to_owned), run, battle };
    let mut text = format!("Save{}\n", ron_line(&head));
    text.extend(record.into_iter().flat_map(|record| steps(record, 0)));
    text
}

pub(super) fn read(source: &Source) -> Result<Save, Diagnostics> {
    let mut lines = source.text().split_inclusive('\n');
    let head: Head<Run> = Source::new(source.name(), lines.next().unwrap_or_default()).parse()?;
    let mut battle = head.battle.map(|BattleStart { seed, rewound, difficulty, two_players, map, tables }| Record {
        seed,
        rewound,
        difficulty,
        two_players,
        map,
        tables,
        steps: Vec::new(),
    });
    for (number, line) in (2_usize..).zip(lines).filter(|(_, line)| !line.trim().is_empty()) {
        let fits = match (from_ron_line::<Entry<'_>>(line), &mut battle) {
            (Some(entry), Some(record)) => entry.apply(record),
            // A last line with no end was being written when the game stopped, so it was never shown.
            (None, Some(_)) => !line.ends_with('\n'),
            (_, None) => false,
        };
        if !fits {
            return Err(Diagnostic::about(source.name(), format!("line {number} is not the battle's next step")).into());
        }
    }
    Ok(Save { run: head.run, battle, origin: head.origin })
}
