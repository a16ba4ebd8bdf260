//! How far each cell is from where a unit is going.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::memo::Memo;
use crate::battle::{BattleStep, Board, Role, Setup, Unit};
use crate::content::{Knack, MoveType, Team};
use crate::hex::{Direction, Hex};
use crate::space::CostMap;

/// Added to the distance of a cell from which no way leads to the goal.
const NO_WAY: u32 = 10_000;
/// How many cells all the kept cost maps may cover together.
const KEPT_CELLS: usize = 8_000_000;
/// The move points that are worth spending to avoid a hit point's worth of spikes.
const SPIKE_DETOUR: u16 = 3;
/// The same to avoid an ally that stays where it is: if the unit can pass it, and if it cannot.
const ALLY_DETOUR: [u8; 2] = [2, 40];
/// Of more goals than this, a sample is searched for the nearest.
const MOST_COMPARED: usize = 64;

/// Some cells to go to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Goals {
    pub cells: Vec<Hex>,
    /// Whether enemies stand on them, so that it is enough to come next to one.
    pub are_foes: bool,
}

/// All that a cost map depends on, besides the ground and the goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Gait {
    team: Team,
    move_type: MoveType,
    move_points: u8,
    pathfinder: bool,
}

impl Gait {
    pub const fn of(unit: &Unit) -> Self {
        let stats = &unit.stats;
        Self {
            team: unit.team,
            move_type: stats.move_type,
            move_points: stats.move_points,
            pathfinder: stats.has(Knack::Pathfinder),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Question {
    revision: u64,
    gait: Gait,
    goals: Arc<Goals>,
    fixtures: Arc<FxHashSet<Hex>>,
}

/// Keeps recent cost maps, as most of a turn asks for the same few. It changes no answer.
#[derive(Clone, Debug, Default)]
pub(super) struct Compass {
    kept: Vec<(Question, Arc<CostMap>)>,
    /// What is kept of the menaces, and the terms of the battle that all of this is for.
    memo: Option<(Arc<Setup>, Arc<Memo>)>,
}

/// The distance from any cell to where one unit is going.
#[derive(Clone, Debug)]
pub(super) struct Bearing {
    /// With none, the way is a straight line.
    costs: Option<Arc<CostMap>>,
    nearest_goal: Hex,
}

impl Bearing {
    pub fn new(costs: Arc<CostMap>, goals: &Goals, at: Hex) -> Option<Self> {
        let sample = goals.cells.iter().step_by(goals.cells.len().div_ceil(MOST_COMPARED).max(1));
        Some(Self { costs: Some(costs), nearest_goal: *sample.min_by_key(|goal| goal.distance(at))? })
    }

    pub const fn straight(goal: Hex) -> Self {
        Self { costs: None, nearest_goal: goal }
    }

    /// Toward as far as the unit on `at` can get in this turn on its way to one cell.
    pub fn along_the_way(board: &Board, at: Hex, unit: &Unit, goal: Hex) -> Self {
        // Units are left out of the search, as one may stand on the goal or in a doorway for now.
        let (bare, mover, points) = (board.space().without_tokens(0), board.mover(unit), unit.stats.move_points);
        let price = |step: BattleStep<'_>| {
            let cost = mover.over_ground(step).filter(|&cost| cost <= points).or((step.to() == goal).then_some(1))?;
            Some(cost.saturating_add(spike_detour(board, step.to())))
        };
        let (way, reach) = (bare.path(at, goal, None, price).map(|way| way.cells).unwrap_or_default(), board.reach(at));
        let ahead = || way.iter().copied().skip(1).take(usize::from(points) + 1);
        let blocked = || ahead().find(|&cell| board.unit(cell).is_none());
        Self {
            costs: None,
            nearest_goal: ahead().filter(|&cell| reach.contains(cell)).last().or_else(blocked).unwrap_or(goal),
        }
    }

    pub fn distance(&self, cell: Hex) -> u32 {
        let straight = || cell.distance(self.nearest_goal);
        self.costs.as_ref().map_or_else(straight, |costs| costs.cost(cell).unwrap_or_else(|| NO_WAY + straight()))
    }

    pub fn leads_from(&self, cell: Hex) -> bool {
        self.distance(cell) < NO_WAY
    }

    /// The way on from a cell.
    pub fn heading(&self, cell: Hex) -> Direction {
        let straight = cell.toward(self.nearest_goal);
        Direction::ALL.into_iter().min_by_key(|&way| (self.distance(cell + way), way != straight)).unwrap_or(straight)
    }
}

fn spike_detour(board: &Board, cell: Hex) -> u8 {
    board.spikes(cell).saturating_mul(SPIKE_DETOUR).try_into().unwrap_or(u8::MAX)
}

/// The cells of a side's units that are not going anywhere.
pub(super) fn fixtures(board: &Board, side: Team) -> FxHashSet<Hex> {
    let stays = |unit: &Unit| unit.stats.move_points == 0 || matches!(unit.role(), Role::Sleeper | Role::Defender);
    board.units_of(side).filter(|(_, unit)| stays(unit)).map(|(at, _)| at).collect()
}

impl Compass {
    /// The memo for a board. All that is kept is dropped if the board is of another battle.
    pub fn memo(&mut self, board: &Board) -> Arc<Memo> {
        if self.memo.as_ref().is_some_and(|(setup, _)| !Arc::ptr_eq(setup, board.shared_setup())) {
            *self = Self::default();
        }
        Arc::clone(&self.memo.get_or_insert_with(|| (Arc::clone(board.shared_setup()), Arc::default())).1)
    }

    /// What it costs `unit` to get to the nearest goal from each cell, going round spikes and `fixtures` where that pays.
    pub fn costs(
        &mut self,
        board: &Board,
        unit: &Unit,
        goals: &Arc<Goals>,
        fixtures: &Arc<FxHashSet<Hex>>,
    ) -> Arc<CostMap> {
        let question = Question {
            revision: board.revision(),
            gait: Gait::of(unit),
            goals: Arc::clone(goals),
            fixtures: Arc::clone(fixtures),
        };
        if let Some((_, costs)) = self.kept.iter().rfind(|(asked, _)| *asked == question) {
            return Arc::clone(costs);
        }
        let (mover, points, is_plain) =
            (board.mover(unit), unit.stats.move_points, fixtures.is_empty() && !board.setup().has_spikes());
        let detour = |step: BattleStep<'_>, cost: u8| {
            let row = std::iter::successors(Some(step.to()), |&cell| Some(cell + (step.to() - step.from())));
            let in_the_way = row.take(points.into()).take_while(|cell| fixtures.contains(cell)).count();
            let is_barred = usize::from(cost) + in_the_way > points.into();
            if in_the_way > 0 { ALLY_DETOUR[usize::from(is_barred)] } else { spike_detour(board, step.to()) }
        };
        let price = |step: BattleStep<'_>| match step.reversed() {
            // A foe is struck from next to it, whatever it stands on.
            last if goals.are_foes
                && last.token().is_some_and(|other| other.team != unit.team)
                && goals.cells.binary_search(&last.to()).is_ok() =>
            {
                Some(1)
            }
            step => {
                let cost = mover.over_ground(step).filter(|&cost| cost <= points)?;
                Some(if is_plain { cost } else { cost.saturating_add(detour(step, cost)) })
            }
        };
        let costs = Arc::new(board.space().cost_map(goals.cells.iter().copied(), price));
        if self.kept.len() >= (KEPT_CELLS / board.ground().cell_count().max(1)).clamp(4, 32) {
            self.kept.remove(0);
        }
        self.kept.push((question, Arc::clone(&costs)));
        costs
    }
}
