//! A bot's thinking, or the wait for a program, apart from its game, so that any thread can do it.

use super::cast::Mind;
use super::protocol::Forfeit;
use crate::battle::{Command, View};

/// Tells one position of a game from every other that it has been in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Moment {
    pub steps: usize,
    pub retreats: usize,
}

/// A mind with the view that it is to choose from.
#[derive(Debug)]
pub(crate) struct Deliberation {
    pub(super) mind: Mind,
    pub(super) view: View,
    pub(super) moment: Moment,
}

/// A mind's commands, to be handed back to its game.
#[derive(Debug)]
pub(crate) struct Decision {
    pub(super) mind: Mind,
    pub(super) choice: Result<Vec<Command>, Forfeit>,
    pub(super) moment: Moment,
}

impl Deliberation {
    /// Does the thinking, which may take long.
    pub fn decide(mut self) -> Decision {
        Decision { choice: self.mind.choose(&self.view), mind: self.mind, moment: self.moment }
    }
}
