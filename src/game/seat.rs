//! One side's place at a battle: who plays it, and what they have seen.

use super::cast::{Contender, Mind};
use crate::battle::{Report, Scene, Scouted, View};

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
    pub contender: Contender,
    /// With none, a fresh one is made. A fresh bot chooses the same, and a program is told the battle from its start.
    pub mind: Option<Mind>,
    pub log: Vec<Report>,
    scouted: Scouted,
}

impl Seat {
    pub fn new(controller: Controller, contender: Contender) -> Self {
        Self { controller, contender, mind: None, log: Vec::new(), scouted: Scouted::default() }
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
