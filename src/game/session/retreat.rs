//! Going back in a game: the undos, and the one rewind.

use super::{Checkpoint, Game};
use crate::battle::Refusal;
use crate::content::Team;

impl Game {
    fn restore(&mut self, checkpoint: Checkpoint) {
        self.battle = checkpoint.battle;
        self.record.steps.truncate(checkpoint.steps);
        self.retreats.push(checkpoint.steps);
        for (seat, reports) in self.seats.iter_mut().zip(checkpoint.reports) {
            seat.log.truncate(reports);
            seat.mind.take_if(|mind| mind.is_past(checkpoint.steps));
        }
    }

    fn is_at_turn_start(&self) -> bool {
        self.turn_starts.last().is_none_or(|start| start.steps == self.record.steps.len())
    }

    /// Whether the last command can be taken back.
    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    /// Takes back the last command, unless it cast dice, fired a trigger or taught its side something.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        let refusal = if self.is_at_turn_start() { Refusal::NothingToUndo } else { Refusal::UndoLocked };
        self.undos.pop().map(|checkpoint| self.restore(checkpoint)).ok_or(refusal)
    }

    /// The turn whose start a rewind would return to: this one, or the last if nothing has been done in this one.
    pub fn rewind_turn(&self) -> Result<u32, Refusal> {
        if self.is_for_two() {
            return Err(Refusal::TwoPlayers);
        } else if self.record.rewound {
            return Err(Refusal::NoRewind);
        }
        let start = self.turn_starts.iter().rfind(|start| start.steps < self.record.steps.len());
        start.map(|start| start.battle.board().turn()).ok_or(Refusal::NothingToUndo)
    }

    /// Uses the battle's one rewind. The dice come back too, so the same acts give the same results.
    pub fn rewind(&mut self) -> Result<(), Refusal> {
        self.rewind_turn()?;
        self.turn_starts.retain(|start| start.steps < self.record.steps.len());
        self.restore(self.turn_starts.last().cloned().ok_or(Refusal::NothingToUndo)?);
        self.record.rewound = true;
        self.undos.clear();
        self.look_around(Team::Player);
        Ok(())
    }
}
