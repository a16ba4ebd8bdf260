//! One side's place at a battle: who plays it, and what they have seen.

use crate::battle::{Report, Scene, Scouted, View};
use crate::bot::{Bot, BotKind};

/// Who gives a side's commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Controller {
    /// A person, who is shown what happens and may undo. The seat's bot moves for them only when it is asked to.
    Person,
    /// The seat's bot. It needs only a view, so no log or scenes are made for it.
    Bot,
}

#[derive(Clone, Debug)]
pub(super) struct Seat {
    pub controller: Controller,
    pub bot_kind: BotKind,
    /// The bot with what it has worked out so far. With none, a fresh one is made, which chooses the same.
    pub bot: Option<Bot>,
    pub log: Vec<Report>,
    scouted: Scouted,
}

impl Seat {
    pub fn new(controller: Controller, bot_kind: BotKind) -> Self {
        Self { controller, bot_kind, bot: None, log: Vec::new(), scouted: Scouted::default() }
    }

    /// Whether someone is there to be shown what happens.
    pub const fn is_watched(&self) -> bool {
        match self.controller {
            Controller::Person => true,
            Controller::Bot => false,
        }
    }

    /// Logs what this side saw of a command, and says whether it learnt anything that an undo would let it keep.
    pub fn take_in(&mut self, scenes: &[Scene]) -> bool {
        self.log.extend(scenes.iter().map(|scene| scene.report.clone()));
        scenes.iter().filter(|scene| self.scouted.learns_from(scene)).count() > 0
    }

    /// Starts the scouting of a turn from what the side now sees.
    pub fn look_around(&mut self, view: &View) {
        self.scouted = Scouted::new(view);
    }
}
