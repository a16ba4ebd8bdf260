//! The two sides, and the four ways of moving.

use crate::data::named_enum;

named_enum! {
    /// One of the two sides.
    pub enum Team {
        /// Moves first, and has the objective.
        Player,
        /// Wins by stopping the player.
        Enemy,
    }
}

impl Team {
    /// The opposing side.
    pub const fn other(self) -> Self {
        match self {
            Self::Player => Self::Enemy,
            Self::Enemy => Self::Player,
        }
    }
}

named_enum! {
    /// Which column of the terrain table a unit pays by.
    pub enum MoveType {
        /// Walks.
        Foot,
        /// Walks in heavy armour.
        Armor,
        /// Rides.
        Cavalry,
        /// Ignores height and fences.
        Flying,
    }
}
