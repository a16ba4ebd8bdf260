//! A battle as it is stored.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::battle::{Battle, Event, Misfit};
use crate::content::{Difficulty, Scenario, Tables};
use crate::data::numbers::is_default;

/// A battle as its start and its events.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// The seed of the dice and the bots.
    pub seed: u64,
    /// Whether the one rewind has been used.
    pub rewound: bool,
    /// Which bot plays the enemy.
    #[serde(default, skip_serializing_if = "is_default")]
    pub difficulty: Difficulty,
    /// Whether a second person plays it instead.
    #[serde(default, skip_serializing_if = "is_default")]
    pub two_players: bool,
    /// The map.
    pub map: Arc<Scenario>,
    /// The tables that the map was played with.
    pub tables: Arc<Tables>,
    /// The events of each command, after those that open the battle.
    pub steps: Vec<Vec<Event>>,
}

impl Record {
    /// The battle before any of its events.
    pub(super) fn start(&self) -> Result<Battle, Misfit> {
        self.map.restore(&self.tables).map(|battle| battle.seeded(self.seed)).ok_or(Misfit)
    }
}
