//! A bot's thinking, apart from its game, so that any thread can do it.

use crate::battle::{Command, View};
use crate::bot::Bot;

/// Tells one position of a game from every other that it has been in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Moment {
    pub steps: usize,
    pub retreats: usize,
}

/// A bot with the view that it is to choose from.
#[derive(Debug)]
pub(crate) struct Deliberation {
    pub(super) bot: Bot,
    pub(super) view: View,
    pub(super) moment: Moment,
}

/// A bot's commands, to be handed back to its game.
#[derive(Debug)]
pub(crate) struct Decision {
    pub(super) bot: Bot,
    pub(super) commands: Vec<Command>,
    pub(super) moment: Moment,
}

impl Deliberation {
    /// Does the thinking, which may take long.
    pub fn decide(mut self) -> Decision {
        Decision { commands: self.bot.choose_several(&self.view), bot: self.bot, moment: self.moment }
    }
}
