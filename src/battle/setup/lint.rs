//! What is allowed in a map but is probably not meant.

use super::hopes::Hopes;
use crate::battle::prospects::Prospects;
use crate::battle::{Board, Orders, Unit};
use crate::content::{Objective, Scenario, Tables, Team};
use crate::data::{Fault, Faults, Segment};
use crate::hex::{Direction, Hex};

impl Scenario {
    /// The warnings about a map that builds, or the faults of one that does not.
    pub fn lint(&self, tables: &Tables) -> Result<Vec<Fault>, Vec<Fault>> {
        let built = self.assemble(tables)?;
        let board = built.battle.board();
        let mut warnings = Faults::default();
        for &index in &built.unused_keys {
            let message = format!("the grid never uses the legend key `{}`", self.legend[index].0);
            warnings.add(&[Segment::Field("legend"), Segment::KeyOf(index)], |place| Fault::new(place, message));
        }
        let hopes = Hopes::of(&built.battle);
        let prospects: Option<Vec<_>> = hopes.boards.iter().map(Prospects::of_player).collect();
        let objective = &board.setup().objective;
        for ((at, unit), place) in board.units().zip(&built.unit_places) {
            let class = &board.class(unit).name;
            if hopes.boards.iter().all(|board| is_boxed_in(board, at, unit)) {
                warnings.add(place, |place| {
                    Fault::new(place, format!("the {class} at {at} is boxed in: it cannot take a step"))
                });
            }
            if let Orders::Patrol { route, .. } = &unit.orders
                && let Some(stop) = route.iter().find(|&&stop| {
                    board.terrain(stop).is_some_and(|terrain| terrain.cost.of(unit.stats.move_type).is_none())
                })
            {
                warnings.add(place, |place| {
                    Fault::new(place, format!("the {class} at {at} cannot enter {stop}, which is on its patrol"))
                });
            }
            let must_fall = unit.team == Team::Enemy && (*objective == Objective::Rout || objective.targets(unit));
            let is_out_of_reach = || prospects.as_ref().is_some_and(|all| all.iter().all(|ours| !ours.can_strike(at)));
            if must_fall && !board.setup().sandbox && !hopes.could_settle(unit) && is_out_of_reach() {
                let message = format!(
                    "the objective cannot be reached: no unit of the player can ever strike the {class} at {at}"
                );
                warnings.add(place, |place| Fault::new(place, message));
            }
        }
        let troubles: Option<Vec<String>> = hopes.boards.iter().map(objective_trouble).collect();
        if let Some(message) = troubles.and_then(|mut all| all.pop()).filter(|_| !hopes.has_another_ending) {
            warnings.add(&[Segment::Field("objective")], |place| Fault::new(place, message));
        }
        hopes.lint_triggers(&mut warnings);
        Ok(warnings.found)
    }
}

fn is_boxed_in(board: &Board, at: Hex, unit: &Unit) -> bool {
    let price = board.affordable(unit);
    unit.stats.move_points > 0
        && Direction::ALL.iter().all(|&way| board.space().step(at, way).and_then(&price).is_none())
}

fn objective_trouble(board: &Board) -> Option<String> {
    let setup = board.setup();
    if setup.sandbox && setup.objective != Objective::Rout {
        return Some("the objective has no effect: with a side missing, the map is a sandbox that never ends".into());
    }
    let goal = setup.objective.cell()?;
    let mut turns = Vec::new();
    for (unit, cells) in board.player_groups() {
        let price = board.affordable(unit);
        let to_goal = board.space().cost_map(setup.goals(), |step| price(step.reversed()));
        let per_turn = u32::from(unit.stats.move_points.max(1));
        turns.extend(cells.into_iter().map(|at| (at, to_goal.cost(at).map(|cost| cost.div_ceil(per_turn)))));
    }
    let needed = |&(_, turns): &(Hex, Option<u32>)| turns.unwrap_or(u32::MAX);
    let (at, turns) = match setup.objective {
        Objective::Escape(_) => turns.into_iter().max_by_key(needed)?,
        _ => turns.into_iter().min_by_key(needed)?,
    };
    match (turns, setup.turn_limit) {
        (None, _) => Some(format!("the objective cannot be reached: no way leads from the unit at {at} to {goal}")),
        (Some(turns), Some(limit)) if turns > limit => {
            Some(format!("the objective cannot be reached in {limit} turns: the unit at {at} needs at least {turns}"))
        }
        _ => None,
    }
}
