//! Which way to go: toward the enemy, the objective, or wherever has not been searched.

use std::sync::Arc;

use super::options::ward;
use crate::battle::{BattleStep, LEASH, Unit, View};
use crate::content::{Knack, MoveType};
use crate::hex::{Direction, Hex, Hexagon};
use crate::space::CostMap;

/// Added to the distance of a cell from which no way leads to the goal.
const NO_WAY: u32 = 10_000;
/// How many cells all the kept cost maps may cover together.
const KEPT_CELLS: usize = 8_000_000;
/// A district counts as unsearched after the first of these many turns; if none is, after the second.
const STALE_TURNS: [u32; 2] = [30, 3];

/// All that a cost map depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Question {
    revision: u64,
    goals: Vec<Hex>,
    goals_are_foes: bool,
    move_type: MoveType,
    move_points: u8,
    pathfinder: bool,
}

/// Keeps recent cost maps, as most of a turn asks for the same few. It changes no answer.
#[derive(Clone, Debug, Default)]
pub(super) struct Compass {
    kept: Vec<(Question, Arc<CostMap>)>,
}

/// The distance from any cell to where one unit is going.
pub(super) struct Bearing {
    costs: Arc<CostMap>,
    nearest_goal: Hex,
}

impl Bearing {
    pub fn distance(&self, cell: Hex) -> u32 {
        self.costs.cost(cell).unwrap_or_else(|| NO_WAY + cell.distance(self.nearest_goal))
    }

    pub fn leads_from(&self, cell: Hex) -> bool {
        self.costs.cost(cell).is_some()
    }

    /// The way on from a cell.
    pub fn heading(&self, cell: Hex) -> Direction {
        let straight = cell.toward(self.nearest_goal);
        Direction::ALL.into_iter().min_by_key(|&way| (self.distance(cell + way), way != straight)).unwrap_or(straight)
    }
}

impl Compass {
    pub fn toward_cells(&mut self, view: &View, at: Hex, unit: &Unit, goals: Vec<Hex>) -> Option<Bearing> {
        self.bearing(view, at, unit, goals, false)
    }

    fn bearing(&mut self, view: &View, at: Hex, unit: &Unit, goals: Vec<Hex>, goals_are_foes: bool) -> Option<Bearing> {
        let nearest_goal = *goals.iter().min_by_key(|goal| goal.distance(at))?;
        let (stats, mover) = (unit.stats, view.mover(unit));
        let (move_type, move_points, pathfinder) = (stats.move_type, stats.move_points, stats.has(Knack::Pathfinder));
        let question =
            Question { revision: view.revision(), goals, goals_are_foes, move_type, move_points, pathfinder };
        if let Some((_, costs)) = self.kept.iter().rfind(|(asked, _)| *asked == question) {
            return Some(Bearing { costs: Arc::clone(costs), nearest_goal });
        }
        let price = |step: BattleStep<'_>| match step.reversed() {
            // A foe is struck from next to it, whatever it stands on.
            last if goals_are_foes && last.token().is_some_and(|other| other.team != unit.team) => Some(1),
            step => mover.over_ground(step).filter(|&cost| cost <= move_points),
        };
        let costs = Arc::new(view.space().cost_map(question.goals.iter().copied(), price));
        if self.kept.len() >= (KEPT_CELLS / view.ground().cell_count().max(1)).clamp(4, 24) {
            self.kept.remove(0);
        }
        self.kept.push((question, Arc::clone(&costs)));
        Some(Bearing { costs, nearest_goal })
    }

    /// Toward the best lead that a way leads to: known enemies, then heard ones, marks, and unsearched ground.
    /// A protector that has been left behind goes to its ward first.
    pub fn toward_enemy(&mut self, view: &View, at: Hex, unit: &Unit) -> Option<Bearing> {
        if let Some(ward) = ward(view, at, unit).filter(|ward| ward.distance(at) > LEASH) {
            return self.bearing(view, at, unit, ward.neighbors().into(), false);
        }
        let mut first = None;
        for lead in 0..if view.setup().fog { 6 } else { 1 } {
            let goals = match lead {
                0 => view.units_of(view.side().other()).map(|(cell, _)| cell).collect(),
                1 => view.heard().iter().flat_map(|cell| cell.neighbors()).collect(),
                2 => view.marks().iter().flat_map(|mark| mark.at.neighbors()).collect(),
                3 => far_side(view),
                _ => unsearched(view, STALE_TURNS[lead - 4]),
            };
            match self.bearing(view, at, unit, goals, lead == 0) {
                Some(bearing) if bearing.leads_from(at) => return Some(bearing),
                // An enemy that no way leads to can still be shot at, or waited for.
                Some(bearing) if lead == 0 => return Some(bearing),
                bearing => first = first.or(bearing),
            }
        }
        first
    }
}

/// The cells across the map from home, where an enemy is likeliest to start, until they have been visited.
fn far_side(view: &View) -> Vec<Hex> {
    let (bounds, home) = (view.ground().bounds(), view.home());
    let row = i32::try_from(bounds.top + bounds.bottom - i64::from(home.r)).unwrap_or(home.r);
    let cells = || Hexagon::around(Hex::from_column(bounds.left + bounds.right - home.column(), row), 2);
    if cells().any(|cell| view.last_visit(cell).is_some()) { Vec::new() } else { cells().collect() }
}

/// A sample of the cells that the side has not been near for `turns`.
fn unsearched(view: &View, turns: u32) -> Vec<Hex> {
    let stride = (view.ground().cell_count() / 600).max(3) | 1;
    let stale = |cell: &Hex| view.last_visit(*cell).is_none_or(|turn| turn + turns < view.turn());
    view.ground().cells().map(|(cell, _)| cell).step_by(stride).filter(stale).collect()
}
