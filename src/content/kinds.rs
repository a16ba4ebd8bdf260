//! The two sides, the four ways of moving, and the three difficulties.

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

named_enum! {
    /// How well the enemy plays, and in a run how strong it is.
    #[derive(Default)]
    pub enum Difficulty {
        /// It takes the best blow in front of it.
        Easy,
        /// It baits, stabs and guards its back.
        #[default]
        Normal,
        /// It searches its whole turn.
        Hard,
    }
}
