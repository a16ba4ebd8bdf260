//! What happened. Events carry every outcome, so applying one consults no rule. Saves and replays store them.

use serde::{Deserialize, Serialize};

use super::Outcome;
use crate::content::{Gift, Objective, OrdersSpec, Team, UnitSpec};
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
    /// A blow at a unit as it walks by. Nothing answers it.
    Reaction,
}

/// What cut a move short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Halt {
    /// A hidden enemy on the way.
    Ambush,
    /// A hidden enemy's control.
    Control,
    /// A trap.
    Trap,
}

/// What hurt a unit, other than a blow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Harm {
    /// A trap on an edge.
    Trap,
    /// Spikes on a cell.
    Spikes,
    /// Being driven into something, or having a unit driven into it.
    Crash,
    /// The ability, the trait or the status with this name.
    Named(String),
    /// One of the map's triggers.
    Story,
}

/// What healed a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cure {
    /// An ally.
    Healer,
    /// A potion, which is used up.
    Potion,
    /// Its terrain or its own trait, at the start of its turn.
    Rest,
    /// A blow, through a trait or a status.
    Drain,
    /// One of the map's triggers.
    Story,
}

/// One change to a battle. `at` is always the cell of the unit that it happens to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each variant explains its fields")]
#[non_exhaustive]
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
    /// A unit used an `ability` on `target`, and can use it again in the turn `ready`.
    Used { at: Hex, ability: String, target: Hex, ready: u32 },
    /// The `ability` that a unit has just used will land on `target` as the unit's next turn begins.
    Announced { at: Hex, ability: String, target: Hex },
    /// The `ability` that a unit had announced lands on `target`.
    Unleashed { at: Hex, ability: String, target: Hex },
    /// A unit is answerable for the harm that follows.
    Credited { at: Hex },
    /// A unit was driven `to` another cell, and looks the way that it did.
    Shifted { at: Hex, to: Hex },
    /// A unit changed places `with` another.
    Swapped { at: Hex, with: Hex },
    /// A unit has a `status` until the end of its move in the turn `until`.
    Afflicted { at: Hex, status: String, until: u32 },
    /// A unit lost a `status`.
    Cured { at: Hex, status: String },
    /// A unit went past another, `to` the cell behind that.
    Passed { at: Hex, to: Hex },
    /// A unit that had finished has its turn again, but no move if it `stays`.
    Readied { at: Hex, stays: bool },
    /// A `unit` arrived. If it is `spent`, it waits for its side's next turn.
    Spawned { at: Hex, unit: Box<UnitSpec>, spent: bool },
    /// A unit took a `gift`.
    Gifted { at: Hex, gift: Box<Gift> },
    /// A unit changed sides.
    Joined { at: Hex },
    /// A unit took new `orders`.
    Ordered { at: Hex, orders: OrdersSpec },
    /// Some `cells` have a new `terrain`, a new `height`, or both.
    Painted { cells: Vec<Hex>, terrain: Option<Box<str>>, height: Option<u8> },
    /// A fence `between` two cells went `up`, or came down.
    Fenced { between: (Hex, Hex), up: bool },
    /// The player read a page of dialogue.
    Said { who: Option<Box<str>>, text: String },
    /// A `flag` was `set`, or cleared.
    Flagged { flag: String, set: bool },
    /// The map's `trigger` with this place in its list fired.
    Fired { trigger: usize },
    /// The player has a new `objective`.
    Tasked { objective: Objective },
    /// Triggers were setting each other off without end, and were stopped.
    Overran,
    /// The map's own words for the ending that follows.
    Concluded { text: String },
    /// The battle ended.
    Ended { outcome: Outcome },
}

/// Who sees an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Audience {
    Nobody,
    Everyone,
    Only(Team),
    /// The side of the unit that it happens to.
    OwnSide,
    /// That side, and the other if it knows of the unit.
    Watchers,
    /// Only the other side, as a side is never told that it has been seen.
    OtherSide,
}

// No match here has a catch-all arm, so that a new event does not build until it is said who may see it.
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
            | Self::Patrolled { at, .. }
            | Self::Used { at, .. }
            | Self::Shifted { at, .. }
            | Self::Swapped { at, .. }
            | Self::Afflicted { at, .. }
            | Self::Cured { at, .. }
            | Self::Readied { at, .. }
            | Self::Announced { at, .. }
            | Self::Unleashed { at, .. }
            | Self::Passed { at, .. }
            | Self::Spawned { at, .. }
            | Self::Gifted { at, .. }
            | Self::Joined { at }
            | Self::Credited { at }
            | Self::Ordered { at, .. } => Some(*at),
            Self::TurnBegan { .. }
            | Self::Told { .. }
            | Self::Surveyed { .. }
            | Self::Painted { .. }
            | Self::Fenced { .. }
            | Self::Said { .. }
            | Self::Flagged { .. }
            | Self::Fired { .. }
            | Self::Tasked { .. }
            | Self::Overran
            | Self::Concluded { .. }
            | Self::Ended { .. } => None,
        }
    }

    pub(super) const fn audience(&self) -> Audience {
        match self {
            Self::Surveyed { .. }
            | Self::Credited { .. }
            | Self::Patrolled { .. }
            | Self::Flagged { .. }
            | Self::Fired { .. } => Audience::Nobody,
            Self::TurnBegan { .. }
            | Self::Joined { .. }
            | Self::Painted { .. }
            | Self::Fenced { .. }
            | Self::Tasked { .. }
            | Self::Overran
            | Self::Concluded { .. }
            | Self::Ended { .. } => Audience::Everyone,
            Self::Told { .. } | Self::Said { .. } => Audience::Only(Team::Player),
            Self::Ordered { .. } => Audience::OwnSide,
            Self::Spotted { .. } | Self::Lost { .. } => Audience::OtherSide,
            Self::Moved { .. }
            | Self::Halted { .. }
            | Self::Faced { .. }
            | Self::Finished { .. }
            | Self::Struck { .. }
            | Self::Hurt { .. }
            | Self::Healed { .. }
            | Self::Died { .. }
            | Self::Escaped { .. }
            | Self::Sprung { .. }
            | Self::Alerted { .. }
            | Self::Used { .. }
            | Self::Shifted { .. }
            | Self::Swapped { .. }
            | Self::Afflicted { .. }
            | Self::Cured { .. }
            | Self::Readied { .. }
            | Self::Announced { .. }
            | Self::Unleashed { .. }
            | Self::Passed { .. }
            | Self::Spawned { .. }
            | Self::Gifted { .. } => Audience::Watchers,
        }
    }

    /// Whether the command that brought it can no longer be undone. `seen` says whether the side that gave the command
    /// saw it. `Scouted` adds to this what the side's units have had a look at.
    pub const fn locks_undo(&self, seen: bool) -> bool {
        match self {
            Self::Fired { .. } | Self::Overran | Self::TurnBegan { .. } | Self::Ended { .. } => true,
            Self::Struck { roll, .. } => roll.is_some(),
            Self::Spotted { .. } | Self::Halted { .. } | Self::Sprung { .. } | Self::Told { .. } => seen,
            // A preview foresees these, or else a trigger has fired.
            Self::Moved { .. }
            | Self::Faced { .. }
            | Self::Finished { .. }
            | Self::Hurt { .. }
            | Self::Healed { .. }
            | Self::Died { .. }
            | Self::Escaped { .. }
            | Self::Lost { .. }
            | Self::Surveyed { .. }
            | Self::Alerted { .. }
            | Self::Patrolled { .. }
            | Self::Used { .. }
            | Self::Shifted { .. }
            | Self::Swapped { .. }
            | Self::Afflicted { .. }
            | Self::Cured { .. }
            | Self::Readied { .. }
            | Self::Announced { .. }
            | Self::Unleashed { .. }
            | Self::Passed { .. }
            | Self::Spawned { .. }
            | Self::Gifted { .. }
            | Self::Joined { .. }
            | Self::Ordered { .. }
            | Self::Painted { .. }
            | Self::Fenced { .. }
            | Self::Said { .. }
            | Self::Flagged { .. }
            | Self::Tasked { .. }
            | Self::Credited { .. }
            | Self::Concluded { .. } => false,
        }
    }
}
