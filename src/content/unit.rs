//! A unit, as a map places it.

use serde::{Deserialize, Serialize};

use super::kinds::Team;
use super::stats::{Patch, Stat, with_listed_stats, with_stats};
use super::values::Place;
use crate::data::any_case;
use crate::data::numbers::{Bounded, is_default, maybe_within};
use crate::hex::Direction;

/// The most units in a map.
pub const MAX_UNITS: usize = 5_000;

/// What a unit is to do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
#[non_exhaustive]
pub enum OrdersSpec {
    /// Seek out the other side.
    #[default]
    Hunt,
    /// Keep to the cell and the facing that it starts with, until it is alerted.
    Guard,
    /// Walk to each of these cells in turn, until it is alerted.
    Patrol(Vec<Place>),
    /// Never leave its cell, but turn and strike.
    Hold,
    /// Stay by the unit with this name.
    Protect(String),
    /// Stay by this cell.
    Defend(Place),
}
any_case!(OrdersSpec);

with_stats! {
    /// A unit. A number that it leaves out comes from its class, and its traits and abilities are besides its class's.
    pub struct UnitSpec(name: "UnitSpec", hp: "max_hp", changes: false) {
        /// The name of its class.
        pub class: String,
        /// Its side.
        pub team: Team,
        /// Its cell. A unit in the legend has none, as the grid places it.
        #[serde(default, skip_serializing_if = "is_default")]
        pub at: Option<Place>,
        /// Its own name.
        #[serde(default, skip_serializing_if = "is_default")]
        pub name: Option<String>,
        /// Where it looks: by default `Right` for the player and `Left` for the enemy.
        #[serde(default, skip_serializing_if = "is_default")]
        pub facing: Option<Direction>,
        /// What it is to do.
        #[serde(default, skip_serializing_if = "is_default")]
        pub orders: OrdersSpec,
        /// The name of the guards and patrols that it wakes with.
        #[serde(default, skip_serializing_if = "is_default")]
        pub group: Option<String>,
        /// Whether the player loses the battle when it dies.
        #[serde(default, skip_serializing_if = "is_default")]
        pub must_live: bool,
        /// In a campaign, whether it stays behind after the chapter, although it has a name and is on the player's side.
        #[serde(default, skip_serializing_if = "is_default")]
        pub guest: bool,
        /// The hit points that it starts with. More than its most raises that too.
        #[serde(default, deserialize_with = "maybe_within::<1, 999, _, _>", skip_serializing_if = "is_default")]
        pub hp: Option<u16>,
    }
}

impl UnitSpec {
    /// A unit that takes everything from its class.
    pub fn new(class: impl Into<String>, team: Team) -> Self {
        let (at, name, facing, orders, group, must_live, guest, hp, stats) = Default::default();
        Self { class: class.into(), team, at, name, facing, orders, group, must_live, guest, hp, stats }
    }

    /// Its name, unless that is blank.
    pub fn own_name(&self) -> Option<&str> {
        self.name.as_deref().filter(|name| !name.trim().is_empty())
    }
}
