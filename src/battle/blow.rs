//! One blow, as a list of named terms. Its damage and its chance are their sums.

use smallvec::SmallVec;

use super::{Board, Stroke, Unit};
use crate::content::{EntrySet, Facts, Knack, MoveType, RUN_UP, Side};
use crate::hex::{Cone, Direction, Hex};
use crate::space::{Exposure, Field};

/// What a blind blow adds.
pub const BLIND_BONUS: u16 = 3;
/// What cover takes off the hit chance.
pub const COVER_PENALTY: u8 = 20;

/// A unit where it stands, or where it might.
#[derive(Clone, Copy, Debug)]
pub struct Stance<'a> {
    /// The unit.
    pub unit: &'a Unit,
    /// Its cell.
    pub at: Hex,
    /// Where it looks.
    pub facing: Direction,
    /// Where it began its move.
    pub start: Hex,
    /// Its hit points.
    pub hp: u16,
}

impl<'a> Stance<'a> {
    /// `unit` on `at`, with the facing, the start and the hit points that it has now.
    pub const fn new(unit: &'a Unit, at: Hex) -> Self {
        Self { unit, at, facing: unit.facing, start: unit.start, hp: unit.hp }
    }

    pub(super) fn has_ahead(self, cell: Hex) -> bool {
        Cone::clamped(self.facing, 1, 0).spans(cell - self.at)
    }

    pub(super) fn ran_up(self) -> bool {
        self.start.distance(self.at) >= RUN_UP
    }
}

/// What a term of a blow comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Factor {
    /// The striker's attack and its hit chance.
    Weapon,
    /// The blind side.
    Blind,
    /// Higher ground.
    Height,
    /// The trait with this place in the table: the striker's, an ally's or the target's.
    Trait(u8),
    /// The target's defence.
    Defence,
    /// The terrain with this place in the table, on which the target stands.
    Terrain(u8),
    /// Something solid beside the line.
    Cover,
}

/// What one factor adds to a blow. Either number may be less than 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    /// What it comes from.
    pub factor: Factor,
    /// The damage.
    pub damage: i16,
    /// The hit chance, in percent.
    pub hit: i16,
}

/// One blow, and the terms that make it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blow {
    /// What it takes if it hits: the sum of its terms, but at least 1.
    pub damage: u16,
    /// Its chance to hit, in percent: the sum of its terms, or 100 if it is blind.
    pub chance: u8,
    /// Whether it comes from the blind side.
    pub blind: bool,
    /// Its terms, in the order that a forecast gives them.
    pub terms: SmallVec<[Term; 6]>,
}

/// The circumstances of a blow. Where a fact is left open, the blow is the hardest that it could be.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    pub facts: Facts<'static>,
    /// The traits of the allies next to the striker.
    pub backers: EntrySet,
}

impl Footing {
    /// What the two stances settle, for a blow that is not blind and has no backers.
    #[inline]
    pub fn between(striker: Stance<'_>, target: Stance<'_>, stroke: Stroke) -> Self {
        let facts = Facts {
            attack: stroke == Stroke::Attack,
            counter: stroke == Stroke::Counter,
            ahead: Some(target.has_ahead(striker.at)),
            run_up: Some(striker.ran_up()),
            wounded: Some(target.unit.is_wounded_at(target.hp)),
            against: Some(target.unit.stats.move_type),
            ..Facts::NONE
        };
        Self { facts, backers: EntrySet::default() }
    }
}

impl Board {
    /// Whether a cell is in a stance's cone as it is drawn: within its angle and its sight, and not behind a wall.
    #[inline]
    pub fn watches(&self, watcher: Stance<'_>, cell: Hex) -> bool {
        watcher.unit.stats.cone(watcher.facing).spans(cell - watcher.at) && self.is_within_sight(watcher, cell)
    }

    /// The facings with which a stance would watch a cell, one bit each.
    #[inline]
    pub(crate) fn watching_sides(&self, watcher: Stance<'_>, cell: Hex) -> u8 {
        let spans = |facing: &Direction| watcher.unit.stats.cone(*facing).spans(cell - watcher.at);
        let sides = Direction::ALL.into_iter().filter(spans).fold(0, |sides, facing| sides | 1 << facing as u8);
        if self.is_within_sight(watcher, cell) { sides } else { 0 }
    }

    /// Whether a stance would see a cell if it looked that way.
    #[inline]
    pub(super) fn is_within_sight(&self, watcher: Stance<'_>, cell: Hex) -> bool {
        watcher.at.distance(cell) <= watcher.unit.stats.sight.into()
            && self.ground().line(watcher.at, cell) != Exposure::Blocked
    }

    /// Whether an attacker that began its move on `start` and strikes from `from` is on the target's blind side.
    #[inline]
    pub fn is_blind(&self, target: Stance<'_>, start: Hex, from: Hex) -> bool {
        !self.watches(target, from) && !self.watches(target, start)
    }

    /// One blow between any two stances, in range or not.
    pub fn blow(&self, striker: Stance<'_>, target: Stance<'_>, stroke: Stroke) -> Blow {
        let mut footing = Footing::between(striker, target, stroke);
        let blind = stroke == Stroke::Attack && self.is_blind(target, striker.start, striker.at);
        footing.facts.blind = Some(blind);
        for ally in striker.at.neighbors().into_iter().filter_map(|at| self.unit(at)) {
            if ally.backs_allies() && ally.team == striker.unit.team && !std::ptr::eq(ally, striker.unit) {
                footing.backers = footing.backers.union(ally.stats.traits);
            }
        }
        let mut terms = SmallVec::new();
        let (damage, chance) = self.weigh(striker, target, footing, |term| terms.push(term));
        Blow { damage, chance, blind, terms }
    }

    /// The damage and the chance of a blow. `note` is given each term that is not nothing.
    #[inline]
    pub(super) fn weigh(
        &self,
        striker: Stance<'_>,
        target: Stance<'_>,
        footing: Footing,
        mut note: impl FnMut(Term),
    ) -> (u16, u8) {
        let (mut all_damage, mut all_hit) = (0_i16, 0_i16);
        let mut add = |factor: Factor, damage: i16, hit: i16| {
            if damage != 0 || hit != 0 || factor == Factor::Weapon {
                (all_damage, all_hit) = (all_damage.saturating_add(damage), all_hit.saturating_add(hit));
                note(Term { factor, damage, hit });
            }
        };
        let (own, other, blind) = (&striker.unit.stats, &target.unit.stats, footing.facts.blind != Some(false));
        let [above, below] = [striker.at, target.at].map(|at| self.ground().field(at));
        add(Factor::Weapon, own.attack.into(), own.hit.into());
        add(Factor::Blind, i16::from(blind) * BLIND_BONUS.cast_signed(), 0);
        add(Factor::Height, (above.map(Field::height) > below.map(Field::height)).into(), 0);
        self.add_traits(own.traits, Side::Dealt, &footing.facts, &mut add);
        self.add_traits(footing.backers, Side::Allies, &footing.facts, &mut add);
        add(Factor::Defence, if own.has(Knack::Pierce) { 0 } else { -i16::from(other.defence) }, 0);
        // Terrain shelters only those who stand on it.
        if let Some(field) = below.filter(|_| other.move_type != MoveType::Flying) {
            let shelter = self.terrain_of(field);
            add(Factor::Terrain(field.terrain()), -i16::from(shelter.defence), -i16::from(shelter.avoid));
        }
        self.add_traits(other.traits, Side::Taken, &footing.facts, &mut add);
        if striker.at.distance(target.at) > 1 && self.ground().line(striker.at, target.at) == Exposure::Cover {
            add(Factor::Cover, 0, -i16::from(COVER_PENALTY));
        }
        let chance = if blind { 100 } else { all_hit.clamp(0, 100).try_into().unwrap_or(0) };
        (all_damage.max(1).unsigned_abs(), chance)
    }

    /// Adds a term for each of some traits, from its modifiers on one side of a blow.
    #[inline]
    pub(super) fn add_traits(
        &self,
        traits: EntrySet,
        side: Side,
        facts: &Facts<'_>,
        add: &mut impl FnMut(Factor, i16, i16),
    ) {
        let tables = &self.setup.tables;
        for place in traits.intersection(tables.with_terms(side)).iter() {
            let (mut damage, mut hit) = (0, 0);
            for modifier in tables.traits()[place].terms.iter().filter(|modifier| modifier.on == side) {
                let share = |amount: i16| match facts.judge(&modifier.conditions) {
                    Some(holds) => i16::from(holds) * amount,
                    None => amount.max(0),
                };
                (damage, hit) = (damage + share(modifier.damage), hit + share(modifier.hit));
            }
            add(Factor::Trait(place.try_into().unwrap_or(u8::MAX)), damage, hit);
        }
    }
}
