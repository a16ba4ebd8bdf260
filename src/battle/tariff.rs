//! What each way of moving pays for a step.

use std::num::NonZeroU8;

use super::Unit;
use crate::content::{EdgeKind, Knack, MoveType, Ornament, Tables, Team};
use crate::space::Step;

/// The most levels that a ground unit steps up or down.
const MAX_CLIMB: u8 = 2;
/// A step's slope is the levels that it climbs, or this for a cliff or a fence.
const BARRIER: u8 = MAX_CLIMB + 1;

/// A step on a battle's board.
pub type BattleStep<'a> = Step<'a, Unit, Ornament, EdgeKind>;

/// What one way of moving pays, by slope and terrain. One look-up prices a step, with no branch to mispredict.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Tariff([[Option<NonZeroU8>; 256]; BARRIER as usize + 1]);

/// A tariff for each move type, without and with `Pathfinder`.
#[derive(Clone, Debug, PartialEq, Eq)]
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

    #[inline]
    pub fn mover(&self, unit: &Unit) -> Mover<'_> {
        let way = 2 * unit.stats.move_type as usize + usize::from(unit.stats.has(Knack::Pathfinder));
        Mover { tariff: &self.0[way], team: unit.team }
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

    /// The cost of entering a terrain on the level.
    pub(super) fn on_the_level(self, terrain: u8) -> Option<u8> {
        self.tariff.0[0][usize::from(terrain)].map(NonZeroU8::get)
    }

    /// Whether two movers pay the same for every step over the ground.
    pub fn moves_like(self, other: Self) -> bool {
        std::ptr::eq(self.tariff, other.tariff)
    }
}
