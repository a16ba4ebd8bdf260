//! Who is asked to play a side, and that player at work on one battle.

use super::protocol::{Envoy, Forfeit, Program};
use crate::battle::{Battle, Command, Event, View};
use crate::bot::{Bot, BotKind};
use crate::content::Team;

/// What plays a side when no person does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Contender {
    /// A built-in bot.
    Bot(BotKind),
    /// An outside program.
    Program(Program),
}

/// Who plays a battle on the screen, where that is not a person against the difficulty's bot.
#[derive(Clone, Debug, Default)]
pub struct Cast {
    /// What plays for the player until they take over, and what plays the enemy.
    pub contenders: [Option<Contender>; 2],
    /// Whether a second person plays the enemy.
    pub is_for_two: bool,
}

/// A contender with what it has worked out, or been told, of one battle.
#[derive(Clone, Debug)]
pub(super) enum Mind {
    Bot(Bot),
    Program(Program, Box<Envoy>),
}

impl Mind {
    /// `start` is the battle before its first event.
    pub fn new(contender: &Contender, side: Team, seed: u64, start: &Battle) -> Self {
        match contender {
            &Contender::Bot(kind) => Self::Bot(Bot::new(kind, seed)),
            Contender::Program(program) => Self::Program(program.clone(), Envoy::new(start.clone(), side).into()),
        }
    }

    /// Whether it has been told of more steps than these, so that going back to them means starting it afresh.
    pub fn is_past(&self, steps: usize) -> bool {
        matches!(self, Self::Program(_, envoy) if envoy.followed() > steps)
    }

    /// Takes in whatever is new of all the battle's steps.
    pub fn follow(&mut self, steps: &[Vec<Event>]) {
        if let Self::Program(_, envoy) = self {
            envoy.follow(steps);
        }
    }

    pub fn choose(&mut self, view: &View) -> Result<Vec<Command>, Forfeit> {
        match self {
            Self::Bot(bot) => Ok(bot.choose_several(view)),
            Self::Program(program, envoy) => program.command(envoy).map(|command| vec![command]),
        }
    }

    /// Tells a program how the battle ended.
    pub fn finish(mut self, steps: &[Vec<Event>]) {
        self.follow(steps);
        if let Self::Program(program, mut envoy) = self {
            program.part_with(&mut envoy);
        }
    }
}

/// Carries out what the side to move has chosen, or ends the battle if it has forfeited.
pub(super) fn carry_out(battle: &mut Battle, choice: Result<Vec<Command>, Forfeit>) -> Vec<Event> {
    match choice {
        Ok(commands) => battle.perform_or_pass(&commands),
        Err(cause) => battle.forfeit(format!("The program that plays {} {cause}.", battle.board().to_move())),
    }
}
