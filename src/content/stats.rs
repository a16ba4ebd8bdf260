//! The numbers of a unit.

use super::{MoveType, Traits};
use crate::hex::{Cone, Direction};

/// The numbers of a unit: its class's, with whatever the map changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stats {
    /// How it pays for terrain.
    pub move_type: MoveType,
    /// Move points a turn.
    pub move_points: u8,
    /// Hit points when unhurt.
    pub max_hp: u16,
    /// Damage before defence.
    pub attack: u8,
    /// Taken off each blow.
    pub defence: u8,
    /// Hit chance in percent, before terrain and cover.
    pub hit: u8,
    /// The nearest and farthest distance that its weapon reaches.
    pub range: (u8, u8),
    /// What it restores to an ally; 0 if it is no healer.
    pub heal: u8,
    /// The width of its cone, in sixths of a circle.
    pub angle: u8,
    /// The length of its cone.
    pub sight: u8,
    /// How far it hears.
    pub hearing: u8,
    /// Its special abilities.
    pub traits: Traits,
}

impl Stats {
    /// Whether its weapon reaches a cell `distance` away.
    #[inline]
    pub fn reaches(&self, distance: u32) -> bool {
        (self.range.0.into()..=self.range.1.into()).contains(&distance)
    }

    /// How far from its cell it could strike in one turn.
    #[inline]
    pub fn striking_distance(&self) -> u32 {
        u32::from(self.move_points) + u32::from(self.range.1)
    }

    /// Its cone when it looks in `facing`.
    #[inline]
    pub fn cone(&self, facing: Direction) -> Cone {
        Cone::clamped(facing, self.angle, self.sight)
    }
}
