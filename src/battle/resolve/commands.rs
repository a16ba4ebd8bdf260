//! What each command comes to.

use std::sync::Arc;

use super::cause::{Cause, Origin};
use super::resolver::Resolver;
use crate::battle::{Battle, Command, Ending, Event, Intent, Outcome, Refusal};
use crate::content::{Effect, WeaponRange};
use crate::hex::{Direction, Hex};
use crate::space::TokenId;

impl Battle {
    /// Starts the first turn, with each side spotting what it can. Call it once, before any command.
    pub fn begin(&mut self) -> Vec<Event> {
        let mut resolver = Resolver::new(self, None);
        resolver.begin_battle();
        resolver.events
    }

    /// Checks a command of the side to move against what that side knows, and carries it out.
    pub fn perform(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let route = self.admit_nearby(command).or_else(|_| self.known_board(self.board.to_move).admit(command))?;
        Ok(self.resolve(command, &route))
    }

    /// Carries out the commands that a bot has planned, until something [upsets](Self::upsets_plans) them. An army has no
    /// time to think again, so it goes on, and passes over those that are refused. If none is carried out, the turn ends.
    pub fn perform_or_pass(&mut self, commands: &[Command]) -> Vec<Event> {
        let (side, mut events) = (self.board.to_move, Vec::new());
        let is_army = self.board.is_army(side);
        for &command in commands {
            let route = if self.board.to_move == side { self.admit_nearby(command) } else { break };
            let done = route.map(|route| self.resolve(command, &route)).unwrap_or_default();
            let goes_on = is_army || !(done.is_empty() || self.upsets_plans(&done));
            events.extend(done);
            if !goes_on {
                break;
            }
        }
        if events.is_empty() { self.perform(Command::EndTurn).unwrap_or_default() } else { events }
    }

    /// Whether the command that has just given these events went otherwise than a plan takes for granted: a blow missed,
    /// or something was uncovered or set off.
    pub fn upsets_plans(&self, events: &[Event]) -> bool {
        events.iter().any(|event| match *event {
            Event::Struck { roll, damage, .. } => roll.is_some() && damage == 0,
            Event::Spotted { at } => self.board.unit(at).is_some_and(|unit| unit.team != self.board.to_move),
            _ => event.locks_undo(true),
        })
    }

    /// Ends the battle against the side to move, with `text` to say why.
    pub(crate) fn forfeit(&mut self, text: String) -> Vec<Event> {
        let outcome = Outcome { winner: self.board.to_move.other(), ending: Ending::Forfeit };
        let mut events = vec![Event::Concluded { text }, Event::Ended { outcome }];
        events.retain(|event| self.apply(event).is_ok());
        events
    }

    fn resolve(&mut self, command: Command, route: &[Hex]) -> Vec<Event> {
        let mut resolver = Resolver::new(self, None);
        resolver.carry_out(command, route);
        resolver.events
    }

    /// Only the units nearby can allow a command, so an army is copied only to explain a refusal.
    fn admit_nearby(&self, command: Command) -> Result<Vec<Hex>, Refusal> {
        if !self.board.setup.fog {
            return self.board.admit(command);
        }
        let (side, at) = (self.board.to_move, command.unit().unwrap_or_default());
        let radius = self.board.unit(at).map_or(0, |unit| u32::from(unit.stats.move_points + WeaponRange::MAX));
        self.known_part(side, self.board.units_near(at, radius)).admit(command)
    }
}

impl Resolver<'_> {
    /// Resolves a command that has passed the check, which gave the `route` if it is a move.
    pub(super) fn carry_out(&mut self, command: Command, route: &[Hex]) {
        match command {
            Command::Move { .. } => self.march(route),
            Command::Attack { from, target, facing } => self.act(from, target, Origin::Deed, &[Effect::Strike], facing),
            Command::Heal { from, target, facing } => {
                let amount = self.board().healing(from, from, target).unwrap_or(0);
                self.act(from, target, Origin::Deed, &[Effect::Heal(amount)], facing);
            }
            Command::Use { from, ability, target, facing } => self.use_ability(from, ability, target, facing),
            Command::Wait { at, facing } => self.act(at, at, Origin::Deed, &[], facing),
            Command::EndTurn => self.end_turn(),
        }
        self.conclude();
    }

    fn use_ability(&mut self, at: Hex, place: usize, target: Hex, facing: Direction) {
        let setup = Arc::clone(&self.board().setup);
        let ability = &setup.tables.abilities()[place];
        if target != at {
            self.face(at, at.toward(target));
            self.reveal_pair(at, target);
        }
        let ready = self.board().turn.saturating_add(ability.cooldown + u32::from(ability.cooldown > 0));
        self.emit(Event::Used { at, ability: ability.name.clone(), target, ready });
        if ability.announced {
            self.reveal(at);
            self.emit(Event::Announced { at, ability: ability.name.clone(), target });
        }
        self.act(at, target, Origin::Ability(place), if ability.announced { &[] } else { &ability.then }, facing);
    }

    /// Lands what a unit has announced, on whoever is there now.
    pub(super) fn unleash(&mut self, id: TokenId) {
        let Some((at, Some(Intent { ability: place, target }))) =
            self.living(Some(id)).map(|(at, unit)| (at, unit.intent()))
        else {
            return;
        };
        let setup = Arc::clone(&self.board().setup);
        let ability = &setup.tables.abilities()[place];
        self.emit(Event::Unleashed { at, ability: ability.name.clone(), target });
        let cause =
            Cause { origin: Origin::Ability(place), source: Some(id), subject: self.id(target), place: Some(target) };
        self.settling(|this| this.enact_all(&ability.then, cause));
    }

    /// The unit on `at` brings some effects on a cell, and finishes its turn.
    fn act(&mut self, at: Hex, target: Hex, origin: Origin, effects: &[Effect], facing: Direction) {
        self.actor = self.id(at);
        self.enact_all(effects, Cause { origin, source: self.actor, subject: self.id(target), place: Some(target) });
        // Where there are triggers, even a winning blow is followed by the visit or the talk that it ends in.
        if self.battle.plot.is_some() {
            self.settle();
        } else {
            self.conclude();
        }
        let actor = self.actor.take();
        let Some((at, _)) = self.living(actor).filter(|_| !self.is_over()) else { return };
        self.face(at, facing);
        self.emit(Event::Finished { at });
        self.settle();
        if let Some((at, _)) = self.living(actor) {
            self.claim_objective(at);
        }
        if let Some(encore) = self.encore.take() {
            self.enact(&encore, Cause { origin, source: actor, subject: actor, place: None });
        }
    }
}
