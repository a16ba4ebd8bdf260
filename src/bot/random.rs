//! The bot that plays any legal command.

use super::army::company;
use super::options::pending;
use super::strategy::Strategy;
use crate::battle::{Command, Dice, Progress, View};
use crate::hex::{Direction, Hex};

#[derive(Clone, Debug)]
pub(super) struct Random {
    pub seed: u64,
}

impl Random {
    /// The stream for this moment of the battle, so that the bot keeps no state.
    fn dice(&self, view: &View) -> Dice {
        let acts: u64 = view.units_of(view.side()).map(|(_, unit)| Progress::Spent as u64 - unit.progress as u64).sum();
        Dice::new(self.seed, u64::from(view.turn()) << 32 | acts << 8 | (2 + view.side() as u64))
    }
}

fn any_command(view: &View, at: Hex, dice: &mut Dice) -> Option<Command> {
    let facing = *dice.pick(&Direction::ALL)?;
    dice.pick(&view.commands_of(at)).map(|command| command.facing(facing))
}

impl Strategy for Random {
    fn choose(&mut self, view: &View) -> Option<Command> {
        let mut dice = self.dice(view);
        let &(at, _) = dice.pick(&pending(view))?;
        any_command(view, at, &mut dice)
    }

    fn choose_several(&mut self, view: &View) -> Vec<Command> {
        let (mut dice, units) = (self.dice(view), view.units_of(view.side()));
        match company(view) {
            Some(size) => units.filter_map(|(at, _)| any_command(view, at, &mut dice)).take(size).collect(),
            None => self.choose(view).into_iter().collect(),
        }
    }
}
