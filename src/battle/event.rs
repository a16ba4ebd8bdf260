//! What happened. Events carry every outcome, so applying one consults no rule. Saves and replays store them.

use serde::{Deserialize, Serialize};

use super::Outcome;
use crate::content::Team;
use crate::hex::{Direction, Hex};

/// Which part of an exchange a blow is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stroke {
    /// The attack itself.
    Attack,
    /// The target's reply.
    Counter,
    /// The attack's spill onto another enemy.
    Splash,
}

/// What cut a move short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Halt {
    /// A hidden enemy on the way.
    Ambush,
    /// A hidden enemy's control.
    Control,
    /// A trap.
    Trap,
}

/// What hurt a unit, other than a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Harm {
    /// A trap on an edge.
    Trap,
    /// Spikes on a cell.
    Spikes,
}

/// What healed a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cure {
    /// An ally.
    Healer,
    /// A potion, which is used up.
    Potion,
    /// Its terrain or its own trait, at the start of its turn.
    Rest,
    /// Its own blow.
    Drain,
}

/// One change to a battle. `at` is always the cell of the unit that it happens to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Event {
    /// It is `side`'s move in `turn`, and every unit is ready.
    TurnBegan { turn: u32, side: Team },
    /// A unit walked `path`, both ends included, and looks the way of its last step.
    Moved { path: Vec<Hex> },
    /// A unit's move was cut short.
    Halted { at: Hex, cause: Halt },
    /// A unit turned.
    Faced { at: Hex, facing: Direction },
    /// A unit finished its turn.
    Finished { at: Hex },
    /// The unit on `from` struck at the unit on `at`. `roll` is the die, 0 to 99, if one was cast; `damage` is 0
    /// for a miss.
    Struck { from: Hex, at: Hex, stroke: Stroke, blind: bool, roll: Option<u8>, damage: u16 },
    /// A unit lost hit points to something other than a blow.
    Hurt { at: Hex, damage: u16, cause: Harm },
    /// A unit gained hit points.
    Healed { at: Hex, amount: u16, cause: Cure },
    /// A unit died.
    Died { at: Hex },
    /// A unit left the map by the way out.
    Escaped { at: Hex },
    /// A unit sprang the trap on the edge `between` two cells.
    Sprung { at: Hex, between: (Hex, Hex) },
    /// The player crossed the edge `between` two cells and read `text`.
    Told { between: (Hex, Hex), text: String },
    /// A unit became known to the other side.
    Spotted { at: Hex },
    /// The other side lost track of a unit, and marked where.
    Lost { at: Hex },
    /// `side` saw `cell`, and dropped what it remembered of it.
    Surveyed { side: Team, cell: Hex },
    /// A unit gave up its orders, and hunts.
    Alerted { at: Hex },
    /// A patrol turned toward the `next` cell of its route.
    Patrolled { at: Hex, next: usize },
    /// The battle ended.
    Ended { outcome: Outcome },
}

impl Event {
    /// The cell of the unit that it happens to, before it happens.
    pub fn subject(&self) -> Option<Hex> {
        match self {
            Self::Moved { path } => path.first().copied(),
            Self::Halted { at, .. }
            | Self::Faced { at, .. }
            | Self::Finished { at }
            | Self::Struck { at, .. }
            | Self::Hurt { at, .. }
            | Self::Healed { at, .. }
            | Self::Died { at }
            | Self::Escaped { at }
            | Self::Sprung { at, .. }
            | Self::Spotted { at }
            | Self::Lost { at }
            | Self::Alerted { at }
            | Self::Patrolled { at, .. } => Some(*at),
            Self::TurnBegan { .. } | Self::Told { .. } | Self::Surveyed { .. } | Self::Ended { .. } => None,
        }
    }
}
