//! How a unit behaves when a bot plays it. The bots keep to it and the screen names it, so a player can plan against it.

use super::{Orders, Unit};

/// How far a bodyguard strays from its ward, and a defender from its post.
pub const LEASH: u32 = 2;

/// A unit's part in a fight, which follows from its orders and its weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub enum Role {
    /// Comes on with the others, and strikes at arm's length.
    Charger,
    /// Keeps its distance, and shoots.
    Shooter,
    /// Follows the others, and tends them.
    Mender,
    /// Never leaves its cell.
    Holder,
    /// Keeps within [`LEASH`] of its post.
    Defender,
    /// Keeps within [`LEASH`] of its ward.
    Bodyguard,
    /// Does nothing until it is alerted.
    Sleeper,
    /// Walks its round until it is alerted.
    Patrol,
}

impl Role {
    /// Every role.
    pub const ALL: [Self; 8] = [
        Self::Charger,
        Self::Shooter,
        Self::Mender,
        Self::Holder,
        Self::Defender,
        Self::Bodyguard,
        Self::Sleeper,
        Self::Patrol,
    ];
}

impl Unit {
    /// Its part in a fight.
    pub const fn role(&self) -> Role {
        match self.orders {
            Orders::Guard => Role::Sleeper,
            Orders::Patrol { .. } => Role::Patrol,
            Orders::Hold => Role::Holder,
            Orders::Protect(_) => Role::Bodyguard,
            Orders::Defend(_) => Role::Defender,
            Orders::Hunt if self.stats.heal > self.stats.attack => Role::Mender,
            Orders::Hunt if self.stats.range.1 > 1 => Role::Shooter,
            Orders::Hunt => Role::Charger,
        }
    }
}
