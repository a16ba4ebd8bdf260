//! The map with its units, and whose turn it is. A battle has the true board; a view has a board of what it knows.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Unit;
use super::tariff::CostTable;
use crate::content::{Class, EdgeKind, Objective, Ornament, Status, Tables, Team, Terrain, Tip};
use crate::hex::{Direction, Hex};
use crate::space::{Exposure, Field, Ground, Space};

/// A side with more units than this is an army.
pub(crate) const SQUAD: usize = 40;

impl Objective {
    /// Whether `unit` is the one to defeat.
    pub fn targets(&self, unit: &Unit) -> bool {
        matches!(self, Self::Defeat(wanted) if unit.team == Team::Enemy && unit.is_named(wanted))
    }
}

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ending {
    /// The loser has no units.
    Rout,
    /// The player met the objective.
    Objective,
    /// The turn limit passed.
    OutOfTime,
    /// A unit that had to live died.
    Fallen,
    /// One of the map's triggers ended it.
    Story,
    /// What was left of the enemy gave up.
    Yield,
    /// The enemy took a cell that the player had to hold.
    Overrun,
    /// Some of the player's units had escaped, but the last on the map died.
    LeftBehind,
    /// The outside program that played the loser hung, died or flooded.
    Forfeit,
}

/// Who won, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// The side that won.
    pub winner: Team,
    /// How.
    pub ending: Ending,
}

/// The terms of a battle, which both sides know. Only the objective ever changes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::struct_excessive_bools, reason = "each is an independent fact about the map")]
pub struct Setup {
    /// The map's name.
    pub name: String,
    /// A few words for the player at the start.
    pub briefing: String,
    /// Advice for moments of play.
    pub tips: Vec<Tip>,
    /// The tables, the map's own entries included.
    pub tables: Tables,
    /// What the player must do.
    pub objective: Objective,
    /// More cells that the player can leave by while the objective is to escape, in reading order.
    pub exits: Vec<Hex>,
    /// The cells that the player must keep the enemy off, in reading order.
    pub hold: Vec<Hex>,
    /// Whether a beaten remnant of the enemy gives up.
    pub yields: bool,
    /// The player's last turn.
    pub turn_limit: Option<u32>,
    /// Whether enemies must be seen to be known.
    pub fog: bool,
    /// Whether a side has no units and nothing else could end the battle, so that it never ends.
    pub sandbox: bool,
    /// Whether the map has any triggers, so that it may not end as the known units suggest.
    pub has_triggers: bool,
    pub(super) has_spikes: bool,
    pub(super) costs: CostTable,
}

impl Setup {
    pub(crate) const fn has_spikes(&self) -> bool {
        self.has_spikes
    }

    fn open_exits(&self) -> &[Hex] {
        if matches!(self.objective, Objective::Escape(_)) { &self.exits } else { &[] }
    }

    /// The cell to seize, or the cells to escape by.
    pub fn goals(&self) -> impl Iterator<Item = Hex> + Clone {
        let first = self.objective.cell();
        first.into_iter().chain(self.open_exits().iter().copied().filter(move |&exit| Some(exit) != first))
    }

    /// Whether a cell is one of the [`goals`](Self::goals).
    pub fn is_goal(&self, cell: Hex) -> bool {
        self.objective.cell() == Some(cell) || self.open_exits().binary_search(&cell).is_ok()
    }

    /// Whether a cell is one that the player must hold.
    pub fn must_hold(&self, cell: Hex) -> bool {
        self.hold.binary_search(&cell).is_ok()
    }

    /// The turn with which the battle ends at the latest, if there is one.
    pub const fn last_turn(&self) -> Option<u32> {
        if let Objective::Survive(turns) = self.objective { Some(turns) } else { self.turn_limit }
    }
}

/// The map with its units, and whose turn it is. Reach, the check of a command and the forecast are all asked here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) setup: Arc<Setup>,
    /// Its edges hold only fences: traps and events are the battle's secrets.
    pub(super) space: Space<Unit, Ornament, EdgeKind>,
    pub(super) turn: u32,
    pub(super) to_move: Team,
    pub(super) outcome: Option<Outcome>,
    pub(super) last_blow: Option<u32>,
    pub(super) escaped: u32,
    pub(super) revision: u64,
    /// Whether it is only a part of a battle, so that running out of units ends nothing.
    pub(super) is_partial: bool,
}

impl Board {
    /// The terms of the battle.
    #[inline]
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) const fn shared_setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    /// This board as a part of a battle, which does not end because a side has no unit left on it.
    pub(crate) fn endless(self) -> Self {
        Self { is_partial: true, ..self }
    }

    /// The cells, units, ornaments and fences.
    #[inline]
    pub const fn space(&self) -> &Space<Unit, Ornament, EdgeKind> {
        &self.space
    }

    /// The cells.
    #[inline]
    pub fn ground(&self) -> &Ground {
        self.space.ground()
    }

    /// A number that changes with the cells and the fences, for whatever is cached from them.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    /// The turn, from 1. Each side moves once in it.
    pub const fn turn(&self) -> u32 {
        self.turn
    }

    /// The side whose move it is.
    pub const fn to_move(&self) -> Team {
        self.to_move
    }

    /// How the battle ended, once it has.
    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// How many of the player's units have left by the way out.
    pub const fn escaped(&self) -> u32 {
        self.escaped
    }

    /// The whole turns that have passed without a blow.
    pub fn quiet_turns(&self) -> u32 {
        self.turn.saturating_sub(self.last_blow.unwrap_or(0)).saturating_sub(1)
    }

    /// Whether a blow has been struck in this turn.
    pub(crate) fn is_blow_fresh(&self) -> bool {
        self.last_blow == Some(self.turn)
    }

    /// Whether a fight to the death has gone quiet, so that every unit hunts and is heard at any distance.
    pub fn hunt_is_on(&self) -> bool {
        let to_the_death = matches!(self.setup.objective, Objective::Rout | Objective::Defeat(_));
        to_the_death && self.last_blow.is_some() && self.quiet_turns() >= 2
    }

    /// The cells to hold that an enemy stands on. The battle is lost if one is still there when its turn begins.
    pub fn intruders(&self) -> impl Iterator<Item = Hex> {
        self.setup.hold.iter().copied().filter(|&at| self.unit(at).is_some_and(|unit| unit.team == Team::Enemy))
    }

    /// The unit on a cell.
    #[inline]
    pub fn unit(&self, at: Hex) -> Option<&Unit> {
        self.space.token_at(at)
    }

    /// Every unit with its cell.
    #[inline]
    pub fn units(&self) -> impl Iterator<Item = (Hex, &Unit)> + Clone {
        self.space.tokens().map(|(_, at, unit)| (at, unit))
    }

    /// The units within `radius` of a cell, in the order of [`units`](Self::units).
    #[inline]
    pub fn units_near(&self, center: Hex, radius: u32) -> impl Iterator<Item = (Hex, &Unit)> + Clone {
        self.space.tokens_near(center, radius).map(|(_, at, unit)| (at, unit))
    }

    /// The units of one side.
    #[inline]
    pub fn units_of(&self, team: Team) -> impl Iterator<Item = (Hex, &Unit)> + Clone {
        self.units().filter(move |(_, unit)| unit.team == team)
    }

    /// Whether a side has too many units to take a new view for each of their commands.
    pub(crate) fn is_army(&self, team: Team) -> bool {
        self.units_of(team).nth(SQUAD).is_some()
    }

    /// A unit's class.
    pub fn class(&self, unit: &Unit) -> &Class {
        &self.setup.tables.classes()[unit.class]
    }

    /// A unit's statuses, each with how many more of its turns will begin before it wears off.
    pub fn statuses(&self, unit: &Unit) -> impl Iterator<Item = (&Status, u32)> {
        let begun = self.turns_begun(unit.team);
        unit.statuses()
            .iter()
            .map(move |&(status, until)| (&self.setup.tables.statuses()[status], until.saturating_sub(begun)))
    }

    /// How many turns a side has begun.
    pub(super) fn turns_begun(&self, team: Team) -> u32 {
        self.turn.saturating_sub((team == Team::Enemy && self.to_move == Team::Player).into())
    }

    /// The terrain of one of this board's fields.
    #[inline]
    pub fn terrain_of(&self, field: Field) -> &Terrain {
        &self.setup.tables.terrains()[usize::from(field.terrain())]
    }

    /// The terrain of a cell.
    #[inline]
    pub fn terrain(&self, at: Hex) -> Option<&Terrain> {
        self.ground().field(at).map(|field| self.terrain_of(field))
    }

    /// Whether a fence stands on one side of a cell.
    pub fn fenced(&self, at: Hex, direction: Direction) -> bool {
        self.space.step(at, direction).is_some_and(|step| !step.crossing().is_empty())
    }

    /// The damage for entering a cell.
    pub fn spikes(&self, at: Hex) -> u16 {
        if !self.setup.has_spikes {
            return 0;
        }
        let damage = |ornament: &Ornament| if let Ornament::Spikes { damage } = *ornament { damage } else { 0 };
        self.space.ornaments_at(at).map(|(_, ornament)| damage(ornament)).fold(0, u16::saturating_add)
    }

    /// Whether terrain hides a unit on `target` from `viewer`.
    pub fn conceals(&self, viewer: Hex, target: Hex) -> bool {
        self.setup.fog && viewer.distance(target) > 1 && self.terrain(target).is_some_and(|terrain| terrain.conceals)
    }

    /// Whether `unit`, standing on `at` and looking in `facing`, would see a unit on `target`.
    pub fn reveals(&self, unit: &Unit, at: Hex, facing: Direction, target: Hex) -> bool {
        unit.stats.cone(facing).contains(target - at)
            && !self.conceals(at, target)
            && self.ground().line(at, target) != Exposure::Blocked
    }

    /// Whether `unit`, standing on `at`, sees or hears a unit on `target`.
    pub fn senses(&self, unit: &Unit, at: Hex, target: Hex) -> bool {
        at.distance(target) <= unit.stats.hearing.into() || self.reveals(unit, at, unit.facing, target)
    }

    /// Whether any unit of `team` would see a unit on `target`.
    pub fn team_reveals(&self, team: Team, target: Hex) -> bool {
        self.units_of(team).any(|(at, unit)| self.reveals(unit, at, unit.facing, target))
    }
}
