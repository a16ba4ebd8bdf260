//! What a side can ask for, and the one check that players and bots both pass.

use super::{Board, Progress, Unit};
use crate::hex::{Direction, Hex};

/// What a side asks for. Units are named by their cells, as an id could betray a hidden one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Command {
    /// The unit on `from` goes to `to`. It can still act afterwards.
    Move { from: Hex, to: Hex },
    /// The unit on `from` strikes `target`, and finishes looking in `facing`.
    Attack { from: Hex, target: Hex, facing: Direction },
    /// The unit on `from` heals `target`, and finishes looking in `facing`.
    Heal { from: Hex, target: Hex, facing: Direction },
    /// The unit on `at` finishes, looking in `facing`.
    Wait { at: Hex, facing: Direction },
    /// The other side moves.
    EndTurn,
}

/// Why a command was not carried out. It tells nothing that the side does not know.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message explains it")]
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
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("no undo: dice were rolled or something was uncovered")]
    UndoLocked,
    #[error("this battle's one rewind is used")]
    NoRewind,
}

impl Board {
    /// The unit on `at`, if the side to move can still give it a command.
    pub fn active(&self, at: Hex) -> Result<&Unit, Refusal> {
        match self.unit(at) {
            _ if self.outcome.is_some() => Err(Refusal::Over),
            None => Err(Refusal::NoUnit(at)),
            Some(unit) if unit.team != self.to_move => Err(Refusal::NotYours),
            Some(unit) if unit.progress == Progress::Spent => Err(Refusal::Spent),
            Some(unit) => Ok(unit),
        }
    }

    /// Whether the side to move may give `command`.
    pub fn check(&self, command: Command) -> Result<(), Refusal> {
        self.admit(command).map(drop)
    }

    /// The check, with the cells of a move's route so that they need not be found again.
    pub(super) fn admit(&self, command: Command) -> Result<Vec<Hex>, Refusal> {
        match command {
            Command::Move { from, to } => match self.active(from)?.progress {
                Progress::Ready => return Ok(self.route(from, to)?.cells),
                _ => return Err(Refusal::AlreadyMoved),
            },
            Command::Attack { from, target, .. } => drop(self.active(from).and(self.forecast(from, from, target))?),
            Command::Heal { from, target, .. } => drop(self.active(from).and(self.healing(from, from, target))?),
            Command::Wait { at, .. } => drop(self.active(at)?),
            Command::EndTurn if self.outcome.is_some() => return Err(Refusal::Over),
            Command::EndTurn => {}
        }
        Ok(Vec::new())
    }
}
