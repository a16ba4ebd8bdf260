//! What a step costs a unit, and so where it can go and what it threatens.

use std::num::NonZeroU8;

use smallvec::SmallVec;

use super::{Board, Refusal, Unit};
use crate::content::{EdgeKind, MoveType, Ornament, Tables, Team, Trait};
use crate::hex::{Direction, Hex, Hexagon};
use crate::space::{Path, Reach, Step};

/// The most levels that a ground unit steps up or down.
const MAX_CLIMB: u8 = 2;
/// A step's slope is the levels that it climbs, or this for a cliff or a fence.
const BARRIER: u8 = MAX_CLIMB + 1;
/// How far past a unit's points a refusal looks for the real cost.
const EXPLAIN_BUDGET: u32 = 30;

/// A step on a battle's board.
pub type BattleStep<'a> = Step<'a, Unit, Ornament, EdgeKind>;

/// What one way of moving pays, by slope and terrain. One look-up prices a step, with no branch to mispredict.
#[derive(Debug, PartialEq, Eq)]
struct Tariff([[Option<NonZeroU8>; 256]; BARRIER as usize + 1]);

/// A tariff for each move type, without and with `Pathfinder`.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct CostTable(Vec<Tariff>);

impl CostTable {
    pub fn new(tables: &Tables) -> Self {
        let tariff = |move_type: MoveType, pathfinder: bool| {
            let mut costs = [[None; 256]; BARRIER as usize + 1];
            for (slope, costs) in (0..).zip(&mut costs) {
                let toll = match slope {
                    _ if move_type == MoveType::Flying => 0,
                    BARRIER => continue,
                    _ if pathfinder => 0,
                    levels => levels,
                };
                for (cost, terrain) in costs.iter_mut().zip(tables.terrains()) {
                    let level = terrain.cost.of(move_type).map(|cost| if pathfinder { 1 } else { cost });
                    *cost = level.and_then(|cost| NonZeroU8::new(cost.checked_add(toll)?));
                }
            }
            Tariff(costs)
        };
        Self(
            MoveType::ALL
                .into_iter()
                .flat_map(|move_type| [tariff(move_type, false), tariff(move_type, true)])
                .collect(),
        )
    }
}

/// Prices steps for one unit, by terrain, height, fences and enemies.
#[derive(Clone, Copy, Debug)]
pub struct Mover<'a> {
    tariff: &'a Tariff,
    team: Team,
}

impl Mover<'_> {
    /// The cost of a step if no unit were in the way.
    #[inline]
    pub fn over_ground(self, step: BattleStep<'_>) -> Option<u8> {
        let barred = step.climb().unsigned_abs() > MAX_CLIMB || !step.crossing().is_empty();
        let slope = if barred { BARRIER } else { step.climb().max(0).unsigned_abs() };
        self.tariff.0[usize::from(slope)][usize::from(step.entering().terrain())].map(NonZeroU8::get)
    }

    /// The cost of a step. Allies can be passed, and enemies cannot.
    #[inline]
    pub fn price(self, step: BattleStep<'_>) -> Option<u8> {
        if step.token().is_some_and(|other| other.team != self.team) { None } else { self.over_ground(step) }
    }

    /// Whether two movers pay the same for every step over the ground.
    pub fn moves_like(self, other: Self) -> bool {
        std::ptr::eq(self.tariff, other.tariff)
    }
}

impl Board {
    /// How `unit` moves, leaving out control.
    #[inline]
    pub fn mover(&self, unit: &Unit) -> Mover<'_> {
        let way = 2 * unit.stats.move_type as usize + usize::from(unit.stats.traits.has(Trait::Pathfinder));
        Mover { tariff: &self.setup.costs.0[way], team: unit.team }
    }

    /// The cells in which `holder`, on `at`, ends the move of `unit`.
    pub(super) fn controlled(holder: &Unit, at: Hex, unit: &Unit) -> impl Iterator<Item = Hex> + use<> {
        let holds = holder.team != unit.team && holder.holds_ground() && !unit.stats.traits.has(Trait::Slippery);
        let cone = holder.cone();
        Direction::ALL.into_iter().filter(move |way| holds && cone.spans(way.offset())).map(move |way| at + way)
    }

    /// The full price of a step for the unit that starts on `from`, control included.
    fn pricer(&self, from: Hex, unit: &Unit) -> impl Fn(BattleStep<'_>) -> Option<u8> {
        let within = u32::from(unit.stats.move_points);
        let near = self.units().filter(|(at, other)| other.holds_ground() && at.distance(from) <= within);
        let stops: SmallVec<[Hex; 12]> =
            near.flat_map(|(at, holder)| Self::controlled(holder, at, unit)).filter(|&cell| cell != from).collect();
        let mover = self.mover(unit);
        move |step| mover.price(step).filter(|_| stops.is_empty() || !stops.contains(&step.from()))
    }

    /// Where the unit on `at` can stop with a whole turn's move points. Empty if there is no unit.
    pub fn reach(&self, at: Hex) -> Reach {
        self.unit(at).map(|unit| self.reach_of(unit, at)).unwrap_or_default()
    }

    /// Where `unit` could stop if it set out from `at`.
    pub(super) fn reach_of(&self, unit: &Unit, at: Hex) -> Reach {
        self.space.reach(at, unit.stats.move_points.into(), self.pricer(at, unit))
    }

    /// What `unit` pays to enter a cell on the level, if it can enter at all.
    pub fn entry_cost(&self, unit: &Unit, cell: Hex) -> Option<u8> {
        self.mover(unit).tariff.0[0][usize::from(self.ground().field(cell)?.terrain())].map(NonZeroU8::get)
    }

    /// Whether the spikes on some cells could together kill a unit.
    pub(super) fn spikes_could_kill(&self, unit: &Unit, cells: impl Iterator<Item = Hex>) -> bool {
        self.setup.has_spikes && cells.map(|cell| self.spikes(cell)).fold(0, u16::saturating_add) >= unit.hp
    }

    /// This board with other units in place of its own.
    pub(super) fn with_only(&self, units: impl Iterator<Item = (Hex, Unit)>) -> Self {
        let mut space = self.space.without_tokens(8);
        for (at, unit) in units {
            space.place_token(at, unit).ok();
        }
        Self { setup: std::sync::Arc::clone(&self.setup), space, ..*self }
    }

    /// The way that the unit on `from` takes to `to`: the straightest of the cheapest, going round spikes if it
    /// has the points.
    pub fn route(&self, from: Hex, to: Hex) -> Result<Path, Refusal> {
        let unit = self.unit(from).ok_or(Refusal::NoUnit(from))?;
        let (price, budget) = (self.pricer(from, unit), Some(unit.stats.move_points.into()));
        let unhurt = |step: BattleStep<'_>| price(step).filter(|_| step.to() == to || self.spikes(step.to()) == 0);
        let safe = self.setup.has_spikes.then(|| self.space.paths(from, to, budget, unhurt)).flatten();
        let paths = safe.or_else(|| self.space.paths(from, to, budget, &price));
        paths.map(|paths| paths.straightest()).ok_or_else(|| self.why_no_route(unit, from, to))
    }

    fn why_no_route(&self, unit: &Unit, from: Hex, to: Hex) -> Refusal {
        let Some(terrain) = self.terrain(to) else { return Refusal::NoCell(to) };
        if self.unit(to).is_some() {
            return Refusal::Occupied(to);
        }
        if terrain.cost.of(unit.stats.move_type).is_none() {
            return Refusal::CannotEnter { class: self.class(unit).name.clone(), terrain: terrain.name.clone() };
        }
        let (mover, points) = (self.mover(unit), u32::from(unit.stats.move_points));
        let cost = |price: &dyn Fn(BattleStep<'_>) -> Option<u8>| {
            self.space.path(from, to, Some(points + EXPLAIN_BUDGET), price).map(|path| path.cost)
        };
        match (cost(&|step| mover.price(step)), cost(&|step| mover.over_ground(step))) {
            (Some(cost), _) if cost <= points => Refusal::Controlled,
            (_, Some(cost)) if cost <= points => Refusal::EnemyInTheWay,
            _ if from.direction_to(to).is_some_and(|way| self.fenced(from, way)) => Refusal::Fenced,
            (Some(cost), _) => Refusal::TooFar { cost, points },
            (None, Some(_)) => Refusal::EnemyInTheWay,
            (None, None) if from.distance(to) > points => Refusal::OutOfReach,
            (None, None) => Refusal::NoWay,
        }
    }

    /// The cells that the unit on `at` could strike in one turn if nothing else moved, in reading order.
    pub fn threat(&self, at: Hex) -> Vec<Hex> {
        let Some(unit) = self.unit(at) else { return Vec::new() };
        let mut struck = rustc_hash::FxHashSet::default();
        for (from, _) in self.reach(at).iter() {
            for target in Hexagon::around(from, unit.stats.range.1.into()) {
                if !struck.contains(&target) && self.in_range(unit, from, target) {
                    struck.insert(target);
                }
            }
        }
        let mut cells: Vec<Hex> = struck.into_iter().collect();
        cells.sort_unstable();
        cells
    }
}
