//! The resolver, and the small steps that every rule is built from: emitting, seeing, turning and dying.

use std::collections::VecDeque;

use super::cause::{Claim, Happening};
use super::rig::Rig;
use crate::battle::{Battle, Board, Ending, Event, Outcome, Unit};
use crate::content::{Effect, Team};
use crate::data::same_name;
use crate::hex::{Direction, Hex};
use crate::space::TokenId;

/// How many triggers may set each other off in a row. An effect inside a `To` counts as one more.
pub const MAX_CHAIN: u32 = 32;
/// How many effects one command may bring. A `Paint` counts as 1,000 and each arriving unit as 10.
pub const MAX_EFFECTS: u32 = 100_000;
/// A rehearsal is played many times for one key, so it gives up on a storm of triggers sooner.
const MOST_REHEARSED: u32 = 20_000;

fn in_reading_order<'a>(tokens: impl Iterator<Item = (TokenId, Hex, &'a Unit)>) -> Vec<TokenId> {
    let mut found: Vec<(Hex, TokenId)> = tokens.map(|(id, at, _)| (at, id)).collect();
    found.sort_unstable();
    found.into_iter().map(|(_, id)| id).collect()
}

/// Applies each event as it is decided, so that the next is decided on the state that it leaves.
pub(super) struct Resolver<'a> {
    pub battle: &'a mut Battle,
    pub events: Vec<Event>,
    /// Takes the place of the dice and lifts the fog, in a rehearsal.
    pub rig: Option<&'a mut Rig>,
    /// What waits to set triggers off, each with the depth at which it happened.
    pub queue: VecDeque<(Happening, u32)>,
    /// How many triggers in a row have led to the present effect.
    pub depth: u32,
    /// The weight of the effects so far.
    pub effort: u32,
    pub has_overrun: bool,
    pub claims: Vec<Claim>,
    /// Whether a side may have run out of units, or the player of enemies to defeat.
    pub ranks_thinned: bool,
    /// The unit that is doing its deed, and the effect that is to give it its turn again after that.
    pub actor: Option<TokenId>,
    pub encore: Option<Effect>,
    /// The unit whose step is being answered.
    pub walker: Option<TokenId>,
    /// Whether a turn is beginning, so that no unit has acted in it.
    pub is_dawn: bool,
}

impl<'a> Resolver<'a> {
    pub fn new(battle: &'a mut Battle, rig: Option<&'a mut Rig>) -> Self {
        Self {
            battle,
            events: Vec::with_capacity(4),
            effort: if rig.is_some() { MAX_EFFECTS - MOST_REHEARSED } else { 0 },
            rig,
            queue: VecDeque::new(),
            depth: 0,
            has_overrun: false,
            claims: Vec::new(),
            ranks_thinned: false,
            actor: None,
            encore: None,
            walker: None,
            is_dawn: false,
        }
    }

    pub const fn board(&self) -> &Board {
        &self.battle.board
    }

    pub fn unit(&self, at: Hex) -> Option<&Unit> {
        self.board().unit(at)
    }

    pub fn id(&self, at: Hex) -> Option<TokenId> {
        self.board().space.holder(at)
    }

    /// A unit and its cell, unless it has gone or is about to die.
    pub fn living(&self, id: Option<TokenId>) -> Option<(Hex, &Unit)> {
        self.board().space.token(id?).filter(|&(at, unit)| unit.hp > 0 || self.is_spared(at))
    }

    /// In reading order, since the true order of units could tell the other side of hidden ones.
    pub fn ids_where(&self, wanted: impl Fn(Hex, &Unit) -> bool) -> Vec<TokenId> {
        in_reading_order(self.board().space.tokens().filter(|&(_, at, unit)| wanted(at, unit)))
    }

    /// The same, within `radius` of a cell.
    pub fn ids_near(&self, center: Hex, radius: u32, wanted: impl Fn(Hex, &Unit) -> bool) -> Vec<TokenId> {
        in_reading_order(self.board().space.tokens_near(center, radius).filter(|&(_, at, unit)| wanted(at, unit)))
    }

    pub fn cell_of(&self, id: TokenId) -> Option<Hex> {
        self.living(Some(id)).map(|(at, _)| at)
    }

    pub const fn is_over(&self) -> bool {
        self.board().outcome.is_some()
    }

    pub fn is_foggy(&self) -> bool {
        self.board().setup.fog && self.rig.is_none()
    }

    /// Whether the unit on `at` cannot die.
    pub fn is_spared(&self, at: Hex) -> bool {
        self.rig.as_ref().and_then(|rig| rig.spared).is_some_and(|spared| Some(spared) == self.id(at))
    }

    pub fn emit(&mut self, event: Event) {
        if self.rig.is_some() && event.subject().is_some_and(|at| self.is_spared(at)) {
            self.rig.iter_mut().for_each(|rig| rig.tally.count(&event));
        }
        if self.battle.plot.is_some() {
            self.listen_for_plot(&event);
        }
        let applied = self.battle.apply(&event);
        debug_assert!(applied.is_ok(), "resolved an event that does not fit: {event:?}");
        self.events.push(event);
    }

    /// Queues what an event, which is about to be applied, means to a map's triggers.
    fn listen_for_plot(&mut self, event: &Event) {
        let Some((id, (at, unit))) =
            event.subject().and_then(|at| self.id(at)).and_then(|id| Some((id, self.board().space.token(id)?)))
        else {
            return;
        };
        let happening = match (event, &unit.name) {
            (Event::Finished { .. }, _) => Happening::Finished(id),
            (Event::Spotted { .. }, Some(_)) => Happening::Seen(id),
            (Event::Died { .. }, Some(name)) => {
                Happening::Died { name: name.clone(), at, killer: self.battle.ledger.killer_of(id) }
            }
            (Event::Struck { damage, .. } | Event::Hurt { damage, .. }, Some(_))
                if !unit.is_wounded_at(unit.hp) && unit.is_wounded_at(unit.hp.saturating_sub(*damage)) =>
            {
                Happening::Wounded(id)
            }
            _ => return,
        };
        self.note(happening);
    }

    pub fn note(&mut self, happening: Happening) {
        self.queue.push_back((happening, self.depth));
    }

    pub fn claim(&mut self, winner: Team, ending: Ending, text: Option<String>) {
        self.claims.push(Claim { outcome: Outcome { winner, ending }, text });
    }

    pub fn reveal(&mut self, at: Hex) {
        if self.unit(at).is_some_and(|unit| !unit.known) {
            self.emit(Event::Spotted { at });
        }
    }

    /// Reveals two units that have to do with each other, unless they are of one side and both are hidden.
    pub fn reveal_pair(&mut self, one: Hex, other: Hex) {
        if self.unit(one).zip(self.unit(other)).is_some_and(|(a, b)| a.team != b.team || a.known || b.known) {
            self.reveal(one);
            self.reveal(other);
        }
    }

    /// What `unit` would learn on `at`, looking in `facing`.
    pub fn sightings(&self, unit: &Unit, at: Hex, facing: Direction) -> Vec<Event> {
        let board = self.board();
        if !self.is_foggy() {
            return Vec::new();
        }
        let sees = |cell: &Hex| board.reveals(unit, at, facing, *cell);
        let near = board.units_near(at, unit.stats.sight.into());
        let hidden = near.filter(|(_, other)| other.team != unit.team && !other.known);
        let mut spotted: Vec<Hex> = hidden.map(|(cell, _)| cell).filter(sees).collect();
        spotted.sort_unstable();
        let surveyed = self.battle.memories[unit.team as usize].doubts().filter(sees);
        let surveyed = surveyed.map(|cell| Event::Surveyed { side: unit.team, cell });
        spotted.into_iter().map(|at| Event::Spotted { at }).chain(surveyed).collect()
    }

    pub fn look(&mut self, at: Hex) {
        for event in self.unit(at).map(|unit| self.sightings(unit, at, unit.facing)).unwrap_or_default() {
            self.emit(event);
        }
    }

    /// A unit that has come to a cell without walking sees from there, and may be seen.
    pub fn see_and_be_seen(&mut self, at: Hex) {
        if self.unit(at).is_some_and(|unit| !unit.known && self.battle.is_seen_by(unit.team.other(), at)) {
            self.reveal(at);
        }
        self.look(at);
    }

    /// Reveals every hidden unit that the other side has in sight.
    pub fn spot_all(&mut self) {
        for id in self.ids_where(|at, unit| !unit.known && self.battle.is_seen_by(unit.team.other(), at)) {
            self.cell_of(id).into_iter().for_each(|at| self.reveal(at));
        }
    }

    pub fn face(&mut self, at: Hex, facing: Direction) {
        if self.unit(at).is_some_and(|unit| unit.facing != facing) {
            self.emit(Event::Faced { at, facing });
            self.look(at);
        }
    }

    /// Wakes a unit, and with it its whole group. One that is felled raises no alarm.
    pub fn alert(&mut self, at: Hex) {
        let sleeps = |unit: &Unit| unit.orders.are_dormant() && unit.hp > 0;
        let Some((team, group)) = self.unit(at).filter(|unit| sleeps(unit)).map(|unit| (unit.team, unit.group.clone()))
        else {
            return;
        };
        self.emit(Event::Alerted { at });
        let Some(group) = group else { return };
        let belongs =
            |unit: &Unit| unit.team == team && unit.group.as_deref().is_some_and(|own| same_name(own, &group));
        for id in self.ids_where(|_, unit| sleeps(unit) && belongs(unit)) {
            self.cell_of(id).into_iter().for_each(|at| self.emit(Event::Alerted { at }));
        }
    }

    /// Removes a unit if it has no hit points.
    pub fn bury(&mut self, id: TokenId) {
        let Some((at, unit)) = self.board().space.token(id).filter(|&(at, unit)| unit.hp == 0 && !self.is_spared(at))
        else {
            return;
        };
        let was_needed = unit.must_live && unit.team == Team::Player;
        let killer = self.battle.ledger.killer_of(id);
        if let Some(killer) =
            killer.filter(|_| self.living(killer).is_some_and(|(_, unit)| unit.stats.knacks.has_triggers))
        {
            self.note(Happening::Killed { killer, at });
        }
        self.emit(Event::Died { at });
        self.ranks_thinned = true;
        if was_needed {
            self.claim(Team::Enemy, Ending::Fallen, None);
        }
    }
}
