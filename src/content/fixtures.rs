//! What a map holds besides cells and units: ornaments, things on edges and its objective.

use serde::{Deserialize, Serialize};

use super::kinds::Team;
use crate::data::any_case;
use crate::data::numbers::within;
use crate::hex::Hex;

/// Something that lies on a cell and acts on a unit that enters it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
#[non_exhaustive]
pub enum Ornament {
    /// Drunk by the first wounded unit.
    Potion {
        /// The hit points restored.
        #[serde(deserialize_with = "within::<1, 999, _, _>")]
        heal: u16,
    },
    /// Hurts every unit.
    Spikes {
        /// The hit points taken.
        #[serde(deserialize_with = "within::<1, 999, _, _>")]
        damage: u16,
    },
}
any_case!(Ornament);

/// Something on the edge between two cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
#[non_exhaustive]
pub enum EdgeKind {
    /// Only flying units cross it.
    Fence,
    /// Hidden until it stops and hurts the first unit that tries to cross.
    Trap {
        /// The hit points taken.
        #[serde(deserialize_with = "within::<0, 999, _, _>")]
        damage: u16,
        /// The side that laid it, which knows of it and steps over it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        by: Option<Team>,
    },
    /// Shown once, when one of the player's units crosses.
    #[serde(rename = "Event")]
    Text {
        /// What the player reads.
        text: String,
    },
}
any_case!(EdgeKind);

impl EdgeKind {
    /// What it takes from a unit of `team` that crosses it, if it is a trap for that side.
    pub fn harm_to(&self, team: Team) -> Option<u16> {
        if let Self::Trap { damage, by } = *self { (by != Some(team)).then_some(damage) } else { None }
    }

    /// Whether it is a trap that `team` has laid.
    pub fn is_laid_by(&self, team: Team) -> bool {
        matches!(*self, Self::Trap { by, .. } if by == Some(team))
    }
}

/// What the player must do. Routing the enemy always wins.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", bound(serialize = "Cell: Serialize + std::fmt::Debug"))]
#[non_exhaustive]
pub enum Objective<Cell = Hex> {
    /// Defeat every enemy.
    #[default]
    Rout,
    /// Finish a unit's turn on the cell.
    Seize(Cell),
    /// Have a unit left after so many turns.
    Survive(#[serde(deserialize_with = "within::<1, 9999, _, _>")] u32),
    /// Bring every unit that is left to the cell, where it leaves the map.
    Escape(Cell),
    /// Defeat the enemy with this name.
    Defeat(String),
}
any_case!(Objective<Cell>);

impl<Cell> Objective<Cell> {
    /// The same objective with its cell written another way, unless that fails.
    pub fn with_cell<Other>(&self, convert: impl FnOnce(&Cell) -> Option<Other>) -> Option<Objective<Other>> {
        Some(match self {
            Self::Rout => Objective::Rout,
            Self::Seize(cell) => Objective::Seize(convert(cell)?),
            Self::Survive(turns) => Objective::Survive(*turns),
            Self::Escape(cell) => Objective::Escape(convert(cell)?),
            Self::Defeat(name) => Objective::Defeat(name.clone()),
        })
    }
}

impl Objective {
    /// The cell to reach, if there is one.
    pub const fn cell(&self) -> Option<Hex> {
        match self {
            Self::Seize(cell) | Self::Escape(cell) => Some(*cell),
            _ => None,
        }
    }
}
