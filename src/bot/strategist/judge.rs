//! What a plan is worth: at a glance, or once the enemy's reply has been played.

use super::plan::Plan;
use super::stage::Stage;
use crate::battle::{Board, Command, Trial, Unit};
use crate::bot::danger::Danger;
use crate::bot::options::pending;
use crate::bot::orders;
use crate::bot::planner::Planner;
use crate::bot::volley::volley;
use crate::bot::worth::{SAFE, WIN, standing, weight};
use crate::content::{Objective, Team};
use crate::hex::Hex;

/// No reply is longer than this.
const MOST_ACTS: usize = 24;
/// How many uses of each unit's abilities the reply tries.
const USES_IN_REPLY: usize = 2;
/// The share that counts of the reply as it is guessed, when that is all there is.
const GUESSED: f32 = 0.6;
/// The shares that count of the reply as it is played out, and of the guess beside it, as the enemy may play otherwise.
const PLAYED: f32 = 0.9;
const OTHERWISE: f32 = 0.3;
/// The shares that count of our turn after the reply, and of the enemy's after that.
const OUR_NEXT: f32 = 0.6;
const THEIR_NEXT: f32 = 0.2;
/// The share of an escape for a unit that has the way out in reach.
const ALMOST_OUT: f32 = 0.3;
/// No side minds the reply less than this.
const LEAST_CAUTION: f32 = 0.1;

fn bonus(plan: &Plan) -> f32 {
    plan.0.iter().map(|played| played.bonus).sum()
}

/// What `attackers` could gain by their next move, as `side` values it.
fn outlook(board: &Board, stage: &Stage, attackers: Team, may_turn: bool) -> f32 {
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

pub(super) fn at_a_glance(stage: &Stage, plan: &Plan) -> f32 {
    let (end, side) = (plan.end(stage), stage.side());
    let is_overrun = side == Team::Player && end.board().intruders().next().is_some();
    let reply = outlook(end.board(), stage, side.other(), true) + if is_overrun { WIN / 5.0 } else { 0.0 };
    standing(end, side) + bonus(plan) - GUESSED * stage.ours.temper.caution.max(LEAST_CAUTION) * reply
}

pub(super) fn played_out(stage: &Stage, plan: &Plan) -> f32 {
    let (side, mut trial) = (stage.side(), stage.start.clone());
    for act in plan.faced(stage) {
        trial.play(act).ok();
    }
    let now = standing(&trial, side);
    let glance = outlook(trial.board(), stage, side.other(), false);
    reply(stage, &mut trial);
    let board = trial.board();
    let later = standing(&trial, side) + OUR_NEXT * outlook(board, stage, side, false)
        - THEIR_NEXT * outlook(board, stage, side.other(), true);
    // A side that has waited long enough minds the reply less, unless that ends the battle.
    let caution = if board.outcome().is_some() { 1.0 } else { stage.ours.temper.caution.max(LEAST_CAUTION) };
    now + bonus(plan) + caution * (PLAYED * (later - now) - OTHERWISE * glance)
}

/// Ends our turn, and plays the enemy's as the tactician would.
fn reply(stage: &Stage, trial: &mut Trial) {
    trial.perform(&[Command::EndTurn]).ok();
    for _ in 0..MOST_ACTS {
        let board = trial.board();
        let mut units = if board.outcome().is_none() { pending(board) } else { Vec::new() };
        units.sort_by_cached_key(|(at, _)| board.units_of(stage.side()).map(|(cell, _)| cell.distance(*at)).min());
        let plan = || Planner::new(board, &stage.theirs, &units, USES_IN_REPLY).choose(&units);
        let Some(act) = orders::obey(board, &units).or_else(plan) else { break };
        if trial.play(act).is_err() {
            break;
        }
    }
    trial.perform(&[Command::EndTurn]).ok();
}
