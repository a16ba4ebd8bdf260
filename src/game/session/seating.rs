//! Who sits in a game's two seats, and which of them is looking.

use super::{Checkpoint, Game};
use crate::battle::{Misfit, Scene, View};
use crate::bot::BotKind;
use crate::content::{Difficulty, Team};
use crate::game::cast::{Cast, Contender};
use crate::game::seat::{Controller, Seat};

impl Game {
    /// This game with the enemy that a difficulty chooses. A save keeps that.
    pub fn at(mut self, difficulty: Difficulty) -> Self {
        self.record.difficulty = difficulty;
        self.with_bot(Team::Enemy, difficulty.into())
    }

    /// This game with one side played by another bot, until it is saved and resumed. Both start as tacticians.
    pub fn with_bot(self, side: Team, kind: BotKind) -> Self {
        self.with_contender(side, Contender::Bot(kind))
    }

    /// The same for any contender.
    pub fn with_contender(mut self, side: Team, contender: Contender) -> Self {
        let seat = &mut self.seats[side as usize];
        (seat.contender, seat.mind) = (contender, None);
        self
    }

    /// This game with another controller in one seat. A person gets the log of all that their side has seen so far.
    pub fn with_controller(mut self, side: Team, controller: Controller) -> Result<Self, Misfit> {
        let mut seats = self.seats.map(|seat| Seat::new(seat.controller, seat.contender));
        seats[side as usize].controller = controller;
        self.record.two_players = seats.iter().all(Seat::is_watched);
        Ok(Self { retreats: self.retreats, cast: self.cast, ..Self::replayed(self.record, seats)? })
    }

    /// This game with those in their seats whom a cast names. Of that, a save keeps only whether two people play.
    pub fn cast_as(mut self, cast: &Cast) -> Self {
        if cast.is_for_two && !self.is_for_two() {
            self = self.clone().with_controller(Team::Enemy, Controller::Person).unwrap_or(self);
        }
        self.cast = cast.clone();
        let named = Team::ALL.into_iter().zip(cast.contenders.clone());
        named
            .filter_map(|(side, contender)| Some((side, contender?)))
            .fold(self, |game, (side, one)| game.with_contender(side, one))
    }

    /// Whether a cast has named a contender for a side.
    pub const fn is_cast(&self, side: Team) -> bool {
        self.cast.contenders[side as usize].is_some()
    }

    /// Whether two people play it. Then it has no rewind.
    pub const fn is_for_two(&self) -> bool {
        self.record.two_players
    }

    /// The side whose person is looking.
    pub const fn viewer(&self) -> Team {
        self.viewer
    }

    /// Lets the person whose move it is do the looking. Gives what they knew as their last turn ended, and all that they
    /// have seen since.
    pub fn hand_over(&mut self) -> Option<(View, Vec<Scene>)> {
        let side = self.to_move().filter(|&side| self.is_watched(side))?;
        let Checkpoint { mut battle, steps, .. } = self.turn_starts.first()?.clone();
        self.viewer = side;
        let before = battle.view(side);
        let seen = self.record.steps[steps..].iter().filter_map(|events| battle.witness(events, Some(side)).ok());
        Some((before, seen.flatten().collect()))
    }

    /// Who plays a side.
    pub const fn controller(&self, side: Team) -> Controller {
        self.seats[side as usize].controller
    }
}
