//! The bot that plays any legal command.

use super::options::pending;
use super::strategy::Strategy;
use crate::battle::{Command, Dice, Progress, View};
use crate::hex::Direction;

#[derive(Clone, Debug)]
pub(super) struct Random {
    pub seed: u64,
}

impl Strategy for Random {
    fn choose(&mut self, view: &View) -> Option<Command> {
        // The stream is for this moment of the battle, so that the bot keeps no state.
        let acts: u64 = view.units_of(view.side()).map(|(_, unit)| Progress::Spent as u64 - unit.progress as u64).sum();
        let mut dice = Dice::new(self.seed, u64::from(view.turn()) << 32 | acts << 8 | (2 + view.side() as u64));
        let &(at, _) = dice.pick(&pending(view, usize::MAX))?;
        let facing = *dice.pick(&Direction::ALL)?;
        dice.pick(&view.commands_of(at)).map(|command| command.facing(facing))
    }
}
