//! The bot that plays any legal command.

use super::options::{patients, pending, stands, targets};
use crate::battle::{Command, Dice, View};
use crate::hex::Direction;

pub(super) fn choose(view: &View, dice: &mut Dice) -> Option<Command> {
    let &(from, unit) = dice.pick(&pending(view, usize::MAX))?;
    let facing = *dice.pick(&Direction::ALL)?;
    let acts = targets(view, from, unit)
        .map(|target| Command::Attack { from, target: target.at, facing })
        .chain(patients(view, from, unit).into_iter().map(|target| Command::Heal { from, target, facing }))
        .filter(|&command| view.check(command).is_ok());
    let moves = stands(view, from, unit).into_iter().filter(|&to| to != from).map(|to| Command::Move { from, to });
    let commands: Vec<Command> = acts.chain(moves).chain([Command::Wait { at: from, facing }]).collect();
    dice.pick(&commands).copied()
}
