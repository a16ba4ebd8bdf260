//! What a position is worth, without playing on from it.

use super::plan::Plan;
use super::stage::Stage;
use crate::battle::{Board, Trial, Unit};
use crate::bot::danger::Danger;
use crate::bot::volley::volley;
use crate::bot::worth::{SAFE, WIN, standing, weight};
use crate::content::{Objective, Team};
use crate::hex::Hex;

/// The share that counts of the reply as it is guessed, when that is all there is.
const GUESSED: f32 = 0.6;
// The next three come from a logistic fit of who won 4,000 of the strategist's games against itself.
/// The share that counts of what the side to move could gain. What the other side could gain after that tells nothing more.
const OUR_NEXT: f32 = 0.7;
/// An ability that is ready.
const READY: f32 = 0.5;
/// Each cell by which a unit is too far off to strike, up to the second number of them.
const LATE: (f32, u32) = (0.3, 5);
/// The share of an escape for a unit that has the way out in reach.
const ALMOST_OUT: f32 = 0.3;

/// What `attackers` could gain by their next move, as `side` values it.
pub(super) fn outlook(board: &Board, stage: &Stage, attackers: Team, may_turn: bool) -> f32 {
    if board.outcome().is_some() {
        return 0.0;
    }
    let targets = board.units_of(attackers.other());
    let is_near = |&(at, unit): &(_, &Unit)| {
        let within = |cell: Hex| cell.distance(at) <= unit.stats.striking_distance();
        unit.intent().is_some() || targets.clone().any(|(cell, _)| within(cell)) || board.setup().goals().any(within)
    };
    let danger = Danger::new(board, &stage.ours.memo, board.units_of(attackers).filter(is_near), targets.clone());
    let arriving =
        danger.prowlers.iter().filter(|one| board.setup().goals().any(|goal| one.footprint.contains(goal))).count();
    let objective = match board.setup().objective {
        _ if attackers == Team::Enemy || arriving == 0 => 0.0,
        Objective::Escape(_) if arriving < board.units_of(attackers).count() => {
            ALMOST_OUT * SAFE * weight(arriving.try_into().unwrap_or(u32::MAX))
        }
        _ => WIN / 5.0,
    };
    let lookouts =
        targets.clone().filter(|(_, unit)| unit.keeps_watch() && board.statuses(unit).all(|(_, turns)| turns > 0));
    let shots: f32 = lookouts.map(|(at, unit)| danger.watch(unit, at).into_iter().fold(0.0, f32::max)).sum();
    volley(board, stage.side(), &danger, targets, may_turn) - shots + objective
}

/// What a plan is worth against a guess at the reply.
pub(super) fn at_a_glance(stage: &Stage, plan: &Plan) -> f32 {
    let (end, side) = (plan.end(stage), stage.side());
    let is_overrun = side == Team::Player && end.board().intruders().next().is_some();
    let reply = outlook(end.board(), stage, side.other(), true) + if is_overrun { WIN / 5.0 } else { 0.0 };
    standing(end, side) + plan.bonus() - GUESSED * stage.caution() * reply
}

/// What a trial is worth as our turn begins.
pub(super) fn at_dawn(stage: &Stage, trial: &Trial) -> f32 {
    let (board, side) = (trial.board(), stage.side());
    standing(trial, side) + OUR_NEXT * outlook(board, stage, side, false) + readiness(board, side)
        - readiness(board, side.other())
}

fn readiness(board: &Board, team: Team) -> f32 {
    let of_one = |(at, unit): (Hex, &Unit)| {
        let gap = board.units_of(team.other()).map(|(foe, _)| foe.distance(at)).min().unwrap_or(0);
        let late = gap.saturating_sub(unit.stats.striking_distance()).min(LATE.1);
        board.abilities_by_next_move(unit).map(|_| READY).sum::<f32>() - LATE.0 * weight(late)
    };
    board.units_of(team).map(of_one).sum()
}
