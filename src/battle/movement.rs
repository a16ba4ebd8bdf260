//! Where a unit can go, by which way, and what it threatens.

use smallvec::SmallVec;

use super::{BattleStep, Board, Mover, Orders, Refusal, Stance, Unit};
use crate::content::{Aim, Effect, Knack, WeaponRange};
use crate::hex::{Direction, Hex, Hexagon};
use crate::space::{Exposure, Path, Reach};

/// How far past a unit's points a refusal looks for the real cost.
const EXPLAIN_BUDGET: u32 = 30;

impl Board {
    /// How `unit` moves, leaving out control.
    #[inline]
    pub fn mover(&self, unit: &Unit) -> Mover<'_> {
        self.setup.costs.mover(unit)
    }

    /// The cells in which `holder`, on `at`, ends the move of `unit`.
    pub(super) fn controlled(holder: &Unit, at: Hex, unit: &Unit) -> impl Iterator<Item = Hex> + use<> {
        let holds = holder.team != unit.team && holder.holds_ground() && !unit.stats.has(Knack::Slippery);
        let cone = holder.cone();
        Direction::ALL.into_iter().filter(move |way| holds && cone.spans(way.offset())).map(move |way| at + way)
    }

    /// The cells near `from` in which an enemy would end the move of `unit`.
    fn halts(&self, from: Hex, unit: &Unit) -> impl Iterator<Item = Hex> {
        let near = self.units_near(from, unit.stats.move_points.into()).filter(|(_, other)| other.holds_ground());
        near.flat_map(|(at, holder)| Self::controlled(holder, at, unit))
    }

    /// The full price of a step for the unit that starts on `from`, control included.
    fn pricer(&self, from: Hex, unit: &Unit) -> impl Fn(BattleStep<'_>) -> Option<u8> {
        let stops: SmallVec<[Hex; 12]> = self.halts(from, unit).filter(|&cell| cell != from).collect();
        let mover = self.mover(unit);
        move |step| mover.price(step).filter(|_| stops.is_empty() || !stops.contains(&step.from()))
    }

    /// Where the unit on `at` can stop with a whole turn's move points. Empty if there is no unit.
    pub fn reach(&self, at: Hex) -> Reach {
        self.unit(at).map(|unit| self.reach_of(unit, at)).unwrap_or_default()
    }

    /// Where `unit` could stop if it set out from `at`.
    pub fn reach_of(&self, unit: &Unit, at: Hex) -> Reach {
        let mover = self.mover(unit);
        self.space.reach_halting(at, unit.stats.move_points.into(), self.halts(at, unit), move |step| mover.price(step))
    }

    /// Where the unit on `at` can stop without entering a cell that it `shuns`.
    pub(crate) fn reach_avoiding(&self, at: Hex, shuns: impl Fn(Hex) -> bool) -> Reach {
        let Some(unit) = self.unit(at) else { return Reach::default() };
        let price = self.pricer(at, unit);
        self.space.reach(at, unit.stats.move_points.into(), |step| price(step).filter(|_| !shuns(step.to())))
    }

    /// What `unit` pays to enter a cell on the level, if it can enter at all.
    pub fn entry_cost(&self, unit: &Unit, cell: Hex) -> Option<u8> {
        self.mover(unit).on_the_level(self.ground().field(cell)?.terrain())
    }

    /// Whether the ground lets `unit` step one way from `at`, whatever that costs and whoever is there.
    pub(super) fn is_open_to(&self, unit: &Unit, at: Hex, way: Direction) -> bool {
        self.space.step(at, way).and_then(|step| self.mover(unit).over_ground(step)).is_some()
    }

    /// The cell that `unit` comes to by going from `from` straight through the next cell, if the ground lets it.
    pub(super) fn cell_behind(&self, unit: &Unit, from: Hex, through: Hex) -> Option<Hex> {
        let way = from.direction_to(through)?;
        (self.is_open_to(unit, from, way) && self.is_open_to(unit, through, way)).then_some(through + way)
    }

    /// The enemies that might answer the steps of a unit that sets out from `at`.
    pub fn lookouts(&self, mover: &Unit, at: Hex) -> impl Iterator<Item = Stance<'_>> + use<'_> {
        let (near, team) = (self.units_near(at, u32::from(mover.stats.move_points + WeaponRange::MAX)), mover.team);
        near.filter(move |(_, unit)| unit.keeps_watch() && unit.team != team).map(|(at, unit)| Stance::new(unit, at))
    }

    /// Whether a lookout would answer a step onto a cell.
    pub fn covers(&self, lookout: Stance<'_>, cell: Hex) -> bool {
        lookout.unit.stats.reaches(lookout.at.distance(cell))
            && self.reveals(lookout.unit, lookout.at, lookout.facing, cell)
    }

    /// Whether the spikes on some cells could together kill a unit.
    pub(super) fn spikes_could_kill(&self, unit: &Unit, cells: impl Iterator<Item = Hex>) -> bool {
        self.setup.has_spikes && cells.map(|cell| self.spikes(cell)).fold(0, u16::saturating_add) >= unit.hp
    }

    /// This board with other units in place of its own.
    pub(crate) fn with_only(&self, units: impl Iterator<Item = (Hex, Unit)>) -> Self {
        let mut space = self.space.without_tokens(8);
        for (at, unit) in units {
            space.place_token(at, unit).ok();
        }
        Self { setup: std::sync::Arc::clone(&self.setup), space, ..*self }
    }

    /// The way that the unit on `from` takes to `to`: the straightest of the cheapest, going round spikes
    /// and lookouts if it has the points.
    pub fn route(&self, from: Hex, to: Hex) -> Result<Path, Refusal> {
        let unit = self.unit(from).ok_or(Refusal::NoUnit(from))?;
        let (price, budget) = (self.pricer(from, unit), Some(unit.stats.move_points.into()));
        let lookouts: SmallVec<[Stance<'_>; 4]> = self.lookouts(unit, from).collect();
        let avoiding = |lookouts: &[Stance<'_>]| {
            let is_safe = |cell: Hex| self.spikes(cell) == 0 && !lookouts.iter().any(|&one| self.covers(one, cell));
            self.space.paths(from, to, budget, |step| price(step).filter(|_| step.to() == to || is_safe(step.to())))
        };
        let paths = (!lookouts.is_empty())
            .then(|| avoiding(&lookouts))
            .flatten()
            .or_else(|| self.setup.has_spikes.then(|| avoiding(&[]))?)
            .or_else(|| self.space.paths(from, to, budget, &price));
        paths.map(|paths| paths.straightest()).ok_or_else(|| self.why_no_route(unit, from, to))
    }

    fn why_no_route(&self, unit: &Unit, from: Hex, to: Hex) -> Refusal {
        let Some(terrain) = self.terrain(to) else { return Refusal::NoCell(to) };
        if unit.orders == Orders::Hold {
            return Refusal::Holding;
        }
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
        self.unit(at).map(|unit| self.cells_within(at, unit.stats.range)).unwrap_or_default()
    }

    /// The same, with those on which it could hurt an enemy at once with an ability, if that is ready by its next move.
    pub fn danger_zone(&self, at: Hex) -> Vec<Hex> {
        let (mut cells, abilities) = (self.threat(at), self.setup.tables.abilities());
        let ready =
            self.unit(at).into_iter().flat_map(|unit| self.abilities_by_next_move(unit)).map(|place| &abilities[place]);
        for ability in ready
            .filter(|it| it.target == Aim::Enemy && !it.announced && it.has(|effect| matches!(effect, Effect::Hurt(_))))
        {
            cells.extend(self.cells_within(at, (ability.range.0, ability.range.1)));
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The cells at some distances, along an unblocked line, from where the unit on `at` can stop.
    fn cells_within(&self, at: Hex, (near, far): (u8, u8)) -> Vec<Hex> {
        let mut struck = rustc_hash::FxHashSet::default();
        for (from, _) in self.reach(at).iter() {
            for target in Hexagon::around(from, far.into()).filter(|target| target.distance(from) >= near.into()) {
                if !struck.contains(&target) && self.ground().line(from, target) != Exposure::Blocked {
                    struck.insert(target);
                }
            }
        }
        let mut cells: Vec<Hex> = struck.into_iter().collect();
        cells.sort_unstable();
        cells
    }
}
