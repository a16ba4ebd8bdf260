//! A map's triggers in play: which have fired, and the flags. No view holds any of it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Board, Unit};
use crate::content::{Effect, Facts, Moment, Team, Trigger, UnitSpec};
use crate::data::folded;
use crate::hex::Hex;

/// The two things that a side knows of a trigger before it fires.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Invitation {
    /// Something happens when a unit finishes its turn on one of these cells.
    Visit {
        /// The cells, in reading order.
        cells: Arc<[Hex]>,
        /// The cells of the units that it is for, if it is not for all.
        guests: Option<Vec<Hex>>,
    },
    /// The unit on one cell can talk to the unit on another, by finishing its turn next to it.
    Talk {
        /// The cell of the unit that talks.
        from: Hex,
        /// The cell of the unit that it talks to.
        to: Hex,
    },
}

/// Whether a trigger's filter lets it fire for a subject.
pub(super) fn admits(trigger: &Trigger, subject: Option<&Unit>, facts: Facts<'_>) -> bool {
    let facts = Facts {
        wounded: Some(subject.is_some_and(|unit| unit.is_wounded_at(unit.hp))),
        against: subject.map(|unit| unit.stats.move_type),
        ..facts
    };
    trigger.by.as_ref().is_none_or(|by| subject.is_some_and(|unit| unit.is_named(by)))
        && facts.judge(&trigger.conditions) == Some(true)
}

/// A trigger whose cells are all written as coordinates.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Cue {
    pub trigger: Trigger,
    /// The cells of a visit, in reading order.
    pub cells: Arc<[Hex]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Plot {
    pub cues: Arc<[Cue]>,
    pub fired: Vec<bool>,
    /// In lower case.
    pub flags: BTreeSet<String>,
}

impl Plot {
    pub fn new(triggers: Vec<Trigger>, flags: &[String]) -> Self {
        let cue = |trigger: Trigger| {
            let cells: BTreeSet<Hex> =
                if let Moment::Visit(area) = &trigger.when { area.cells().collect() } else { BTreeSet::new() };
            Cue { trigger, cells: cells.into_iter().collect() }
        };
        Self {
            fired: vec![false; triggers.len()],
            cues: triggers.into_iter().map(cue).collect(),
            flags: flags.iter().map(|flag| folded(flag)).collect(),
        }
    }

    pub fn flag(&mut self, name: &str, set: bool) {
        if set {
            self.flags.insert(folded(name))
        } else {
            self.flags.remove(&folded(name))
        };
    }

    pub fn is_spent(&self, place: usize) -> bool {
        self.fired[place] && !self.cues[place].trigger.repeat
    }

    /// The triggers that could fire again, if the flags allowed.
    pub fn unspent(&self) -> impl Iterator<Item = &Cue> + Clone {
        self.cues.iter().enumerate().filter(|&(place, _)| !self.is_spent(place)).map(|(_, cue)| cue)
    }

    /// Whether a trigger's filter lets it fire for a subject, with the flags as they are.
    fn allows(&self, trigger: &Trigger, subject: Option<&Unit>) -> bool {
        admits(trigger, subject, Facts { flags: Some(&self.flags), ..Facts::NONE })
    }

    /// The units of a side that will come on a later turn, unless the battle ends or a flag changes first.
    pub fn due<'a>(&'a self, team: Team, board: &'a Board) -> impl Iterator<Item = &'a UnitSpec> {
        let last_turn = board.setup.last_turn().unwrap_or(u32::MAX);
        let is_coming = move |cue: &&Cue| match cue.trigger.when {
            Moment::Turn(turn) => board.turn < turn && turn <= last_turn,
            Moment::AnyTurn => board.turn < last_turn,
            _ => false,
        };
        self.unspent()
            .filter(is_coming)
            .filter(|cue| self.allows(&cue.trigger, None))
            .flat_map(|cue| cue.trigger.arrivals())
            .filter(move |unit| unit.team == team)
    }

    /// Whether a trigger could still bring an enemy, or give the player another way to win.
    pub fn has_more_in_store(&self, board: &Board) -> bool {
        let is_ahead = |cue: &&Cue| {
            !matches!(cue.trigger.when, Moment::Start | Moment::Won)
                && !matches!(cue.trigger.when, Moment::Turn(turn) if turn <= board.turn)
        };
        let counts = |effect: &Effect| match effect {
            Effect::Spawn(units) => units.iter().any(|unit| unit.team == Team::Enemy),
            other => matches!(other, Effect::Win(_) | Effect::Objective(_) | Effect::Join(_)),
        };
        self.unspent().filter(is_ahead).flat_map(|cue| cue.trigger.effects()).any(counts)
    }

    /// What `side` is invited to do. `known` is its own board, so that no hidden unit is named.
    pub fn invitations(&self, known: &Board, side: Team) -> Vec<Invitation> {
        let mut all = Vec::new();
        for Cue { trigger, cells } in
            self.unspent().filter(|cue| matches!(cue.trigger.when, Moment::Visit(_) | Moment::Talk(..)))
        {
            let mut takers = known.units_of(side).filter(|(_, unit)| self.allows(trigger, Some(unit))).peekable();
            match &trigger.when {
                Moment::Visit(_) if side == Team::Player && takers.peek().is_some() => {
                    let is_for_all = takers.clone().count() == known.units_of(side).count();
                    let guests = (!is_for_all).then(|| takers.map(|(at, _)| at).collect());
                    all.push(Invitation::Visit { cells: Arc::clone(cells), guests });
                }
                Moment::Talk(speaker, listener) => {
                    // Of an army of namesakes, each is sent to the nearest.
                    let listeners: Vec<Hex> =
                        known.units().filter(|(_, unit)| unit.is_named(listener)).map(|(at, _)| at).collect();
                    for (from, _) in takers.filter(|(_, unit)| unit.is_named(speaker)) {
                        let nearest = listeners.iter().filter(|&&to| to != from).min_by_key(|to| to.distance(from));
                        all.extend(nearest.map(|&to| Invitation::Talk { from, to }));
                    }
                }
                _ => {}
            }
        }
        all
    }
}
