//! A battle to try whole turns on, quickly: there is no fog, and every blow that can hit does.

use super::resolve::Rig;
use super::{Act, Battle, Board, Command, Event, Refusal};
use crate::content::Team;

/// What one side has lost to blows that could have missed, each weighed by the chance that it would have.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Doubt {
    pub damage: f32,
    pub lives: f32,
}

/// A board played on under the real rules. It has no dice, so it tells how much of what happened was luck.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    battle: Battle,
    doubts: [Doubt; 2],
}

impl Trial {
    /// A trial in which `board` is the whole truth.
    pub fn new(board: Board) -> Self {
        Self { battle: Battle::supposing(board), doubts: Default::default() }
    }

    pub const fn board(&self) -> &Board {
        &self.battle.board
    }

    pub const fn doubt(&self, team: Team) -> Doubt {
        self.doubts[team as usize]
    }

    pub fn perform(&mut self, commands: &[Command]) -> Result<Vec<Event>, Refusal> {
        let mut rig = Rig::default();
        let events = self.battle.play_rigged(commands, &mut rig)?;
        for die in rig.dice {
            let (doubt, misses) = (&mut self.doubts[die.target as usize], f32::from(100 - die.chance) / 100.0);
            doubt.damage += misses * f32::from(die.damage);
            doubt.lives += if die.lethal { misses } else { 0.0 };
        }
        Ok(events)
    }

    /// If the deed is refused, the move before it stands.
    pub fn play(&mut self, act: Act) -> Result<Vec<Event>, Refusal> {
        self.perform(&act.commands())
    }
}
