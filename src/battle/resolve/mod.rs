//! Turning a checked command into events. All the rules that touch hidden state are here.

mod march;
mod rehearsal;
mod strike;
mod turn;

pub(super) use rehearsal::Rehearsal;
use rehearsal::Rig;

use super::{Battle, Command, Cure, Ending, Event, Outcome, Refusal, Unit};
use crate::content::{Objective, Team};
use crate::hex::{Direction, Hex};

impl Battle {
    /// Starts the first turn, with each side spotting what it can. Call it once, before any command.
    pub fn begin(&mut self) -> Vec<Event> {
        let mut resolver = Resolver { battle: self, events: Vec::new(), rig: None };
        resolver.take_first_look();
        resolver.begin_turn(1, Team::Player);
        resolver.events
    }

    /// Checks a command of the side to move against what that side knows, and carries it out.
    pub fn perform(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let route = if self.board.setup.fog {
            self.view(self.board.to_move).admit(command)
        } else {
            self.board.admit(command)
        }?;
        let mut resolver = Resolver { battle: self, events: Vec::new(), rig: None };
        resolver.carry_out(command, &route);
        Ok(resolver.events)
    }
}

/// Applies each event as it is decided, so that the next is decided on the state that it leaves.
struct Resolver<'a> {
    battle: &'a mut Battle,
    events: Vec<Event>,
    /// Takes the place of the dice and lifts the fog, in a rehearsal.
    rig: Option<&'a mut Rig>,
}

impl Resolver<'_> {
    /// Resolves a command that has passed the check, which gave the `route` if it is a move.
    fn carry_out(&mut self, command: Command, route: &[Hex]) {
        match command {
            Command::Move { .. } => self.march(route),
            Command::Attack { from, target, facing } => {
                self.attack(from, target);
                self.finish(from, facing);
            }
            Command::Heal { from, target, facing } => {
                let amount = self.battle.board.healing(from, from, target).unwrap_or(0);
                self.heal(target, amount, Cure::Healer);
                self.finish(from, facing);
            }
            Command::Wait { at, facing } => self.finish(at, facing),
            Command::EndTurn => self.end_turn(),
        }
    }

    fn is_foggy(&self) -> bool {
        self.battle.board.setup.fog && self.rig.is_none()
    }

    /// Whether the unit on `at` cannot die.
    fn is_spared(&self, at: Hex) -> bool {
        let spared = self.rig.as_ref().and_then(|rig| rig.spared);
        spared.is_some() && spared == self.battle.board.space.holder(at)
    }

    fn emit(&mut self, event: Event) {
        let applied = self.battle.apply(&event);
        debug_assert!(applied.is_ok(), "resolved an event that does not fit: {event:?}");
        self.events.push(event);
    }

    fn unit(&self, at: Hex) -> Option<&Unit> {
        self.battle.board.unit(at)
    }

    fn is_over(&self) -> bool {
        self.battle.board.outcome.is_some()
    }

    fn end(&mut self, winner: Team, ending: Ending) {
        if !self.is_over() && !self.battle.board.setup.sandbox {
            self.emit(Event::Ended { outcome: Outcome { winner, ending } });
        }
    }

    fn reveal(&mut self, at: Hex) {
        if self.unit(at).is_some_and(|unit| !unit.known) {
            self.emit(Event::Spotted { at });
        }
    }

    fn heal(&mut self, at: Hex, most: u16, cause: Cure) {
        if let Some(amount) = self.unit(at).map(|unit| unit.wounds().min(most)).filter(|&amount| amount > 0) {
            self.emit(Event::Healed { at, amount, cause });
        }
    }

    /// What `unit` would learn on `at`, looking in `facing`.
    fn sightings(&self, unit: &Unit, at: Hex, facing: Direction) -> Vec<Event> {
        let board = &self.battle.board;
        if !self.is_foggy() {
            return Vec::new();
        }
        let sees = |cell: &Hex| board.reveals(unit, at, facing, *cell);
        let hidden = board.units_of(unit.team.other()).filter(|(_, enemy)| !enemy.known);
        let mut spotted: Vec<Hex> = hidden.map(|(cell, _)| cell).filter(sees).collect();
        spotted.sort_unstable();
        let surveyed = self.battle.memories[unit.team as usize].doubts().filter(sees);
        let surveyed = surveyed.map(|cell| Event::Surveyed { side: unit.team, cell });
        spotted.into_iter().map(|at| Event::Spotted { at }).chain(surveyed).collect()
    }

    fn look(&mut self, at: Hex) {
        for event in self.unit(at).map(|unit| self.sightings(unit, at, unit.facing)).unwrap_or_default() {
            self.emit(event);
        }
    }

    fn face(&mut self, at: Hex, facing: Direction) {
        if self.unit(at).is_some_and(|unit| unit.facing != facing) {
            self.emit(Event::Faced { at, facing });
            self.look(at);
        }
    }

    /// Removes the unit on `at` if it has no hit points, and says whether it has gone.
    fn bury(&mut self, at: Hex) -> bool {
        let Some(unit) = self.unit(at).filter(|unit| unit.hp == 0 && !self.is_spared(at)) else {
            return self.unit(at).is_none();
        };
        let (team, objective) = (unit.team, &self.battle.board.setup.objective);
        let was_last_target = objective.targets(unit)
            && self.battle.board.units().filter(|(_, other)| objective.targets(other)).count() == 1;
        self.emit(Event::Died { at });
        if was_last_target {
            self.end(Team::Player, Ending::Objective);
        }
        self.end_if_gone(team);
        true
    }

    fn end_if_gone(&mut self, team: Team) {
        if self.battle.board.units_of(team).next().is_some() {
            return;
        }
        if team == Team::Player && self.battle.board.escaped > 0 {
            self.end(Team::Player, Ending::Objective);
        } else {
            self.end(team.other(), Ending::Rout);
        }
    }

    fn finish(&mut self, at: Hex, facing: Direction) {
        if self.is_over() || self.unit(at).is_none() {
            return;
        }
        self.face(at, facing);
        self.emit(Event::Finished { at });
        self.claim_objective(at);
    }

    fn claim_objective(&mut self, at: Hex) {
        let setup = &self.battle.board.setup;
        if setup.sandbox || self.unit(at).is_none_or(|unit| unit.team != Team::Player) {
            return;
        }
        match setup.objective {
            Objective::Seize(cell) if cell == at => self.end(Team::Player, Ending::Objective),
            Objective::Escape(cell) if cell == at => {
                self.emit(Event::Escaped { at });
                self.end_if_gone(Team::Player);
            }
            _ => {}
        }
    }
}
