//! What a side can ask for, and why it may be refused.

use smallvec::SmallVec;

use crate::hex::{Direction, Hex};

/// What a side asks for. Units are named by their cells, as an id could betray a hidden one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant explains its fields")]
#[non_exhaustive]
pub enum Command {
    /// The unit on `from` goes to `to`. It can still act afterwards.
    Move { from: Hex, to: Hex },
    /// The unit on `from` strikes `target`, and finishes looking in `facing`.
    Attack { from: Hex, target: Hex, facing: Direction },
    /// The unit on `from` heals `target`, and finishes looking in `facing`.
    Heal { from: Hex, target: Hex, facing: Direction },
    /// The unit on `from` uses the `ability` with this place in the table on `target`, and finishes looking in `facing`.
    Use { from: Hex, ability: usize, target: Hex, facing: Direction },
    /// The unit on `at` finishes, looking in `facing`.
    Wait { at: Hex, facing: Direction },
    /// The other side moves.
    EndTurn,
}

impl Command {
    /// The cell of the unit that it is for, unless it ends the turn.
    pub const fn unit(self) -> Option<Hex> {
        match self {
            Self::Move { from, .. } | Self::Attack { from, .. } | Self::Heal { from, .. } | Self::Use { from, .. } => {
                Some(from)
            }
            Self::Wait { at, .. } => Some(at),
            Self::EndTurn => None,
        }
    }

    /// This command with its unit finishing in another facing. A move and the end of a turn have none.
    pub const fn facing(mut self, way: Direction) -> Self {
        match &mut self {
            Self::Attack { facing, .. }
            | Self::Heal { facing, .. }
            | Self::Use { facing, .. }
            | Self::Wait { facing, .. } => *facing = way,
            Self::Move { .. } | Self::EndTurn => {}
        }
        self
    }
}

/// Why a command was not carried out. It tells nothing that the side does not know.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message explains it")]
#[non_exhaustive]
pub enum Refusal {
    #[error("the battle is over")]
    Over,
    #[error("there is no unit at {0}")]
    NoUnit(Hex),
    #[error("that unit belongs to the other side")]
    NotYours,
    #[error("that unit has finished for this turn")]
    Spent,
    #[error("that unit has moved already")]
    AlreadyMoved,
    #[error("there is no cell at {0}")]
    NoCell(Hex),
    #[error("another unit holds {0}")]
    Occupied(Hex),
    #[error("{class} cannot enter {terrain}")]
    CannotEnter { class: String, terrain: String },
    #[error("too far: it costs {cost} move points, and the unit has {points}")]
    TooFar { cost: u32, points: u32 },
    #[error("that is out of reach")]
    OutOfReach,
    #[error("an enemy is in the way")]
    EnemyInTheWay,
    #[error("an enemy's control ends the move before that")]
    Controlled,
    #[error("a fence is in the way")]
    Fenced,
    #[error("no way leads there: terrain, a fence or a steep step bars it")]
    NoWay,
    #[error("there is no target at {0}")]
    NoTarget(Hex),
    #[error("the target is out of range")]
    OutOfRange,
    #[error("the line to the target is blocked")]
    LineBlocked,
    #[error("that unit cannot heal")]
    NotAHealer,
    #[error("that ally is not hurt")]
    Unhurt,
    #[error("that unit holds its cell, and never moves")]
    Holding,
    #[error("that unit has no such ability")]
    NoSuchAbility,
    #[error("{ability} cannot be used again until turn {turn}")]
    NotReady { ability: String, turn: u32 },
    #[error("no unit can advance: each has finished, has an enemy to strike, or has no safe step forward")]
    NoSafeStep,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("no undo: dice were rolled or something was uncovered or set off")]
    UndoLocked,
    #[error("this battle's one rewind is used")]
    NoRewind,
    #[error("a battle between two people has no rewind")]
    TwoPlayers,
}

/// What a unit does once it stands where it means to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Deed {
    /// Nothing.
    Wait,
    /// Strikes the unit on a cell.
    Attack(Hex),
    /// Heals the unit on a cell.
    Heal(Hex),
    /// Uses an ability.
    Use {
        /// Its place in the table.
        ability: usize,
        /// The cell that it is used on.
        target: Hex,
    },
}

impl Deed {
    /// The command for a unit on `from` to do it, and then look in `facing`.
    pub const fn command(self, from: Hex, facing: Direction) -> Command {
        match self {
            Self::Wait => Command::Wait { at: from, facing },
            Self::Attack(target) => Command::Attack { from, target, facing },
            Self::Heal(target) => Command::Heal { from, target, facing },
            Self::Use { ability, target } => Command::Use { from, ability, target, facing },
        }
    }

    /// The cell that it is aimed at.
    pub const fn target(self) -> Option<Hex> {
        match self {
            Self::Wait => None,
            Self::Attack(target) | Self::Heal(target) | Self::Use { target, .. } => Some(target),
        }
    }
}

/// A whole turn for one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Act {
    /// The unit's cell.
    pub from: Hex,
    /// Where it goes, which is `from` if it stays.
    pub to: Hex,
    /// What it does there.
    pub deed: Deed,
    /// Where it then looks.
    pub facing: Direction,
}

impl Act {
    /// Its commands: the move, if there is one, and then the deed.
    pub fn commands(self) -> SmallVec<[Command; 2]> {
        let Self { from, to, deed, facing } = self;
        (from != to).then_some(Command::Move { from, to }).into_iter().chain([deed.command(to, facing)]).collect()
    }
}
