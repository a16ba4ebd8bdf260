//! The bot that takes the best blow in front of it and looks no further.

use super::compass::Compass;
use super::options::{Candidate, odds, patients, pending, stands, targets, watchful_facing};
use super::strategy::Strategy;
use super::{orders, tricks};
use crate::battle::{Command, Deed, Forecast, Stance, Unit, View};
use crate::content::Team;
use crate::hex::Hex;

/// How many units are compared for the best blow.
const UNITS_COMPARED: usize = 12;
/// What a kill is worth beyond its damage.
const KILL: f32 = 10.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Greedy(Compass);

impl Strategy for Greedy {
    fn choose(&mut self, view: &View) -> Option<Command> {
        orders::obey(view).or_else(|| choose(view, &mut self.0))
    }
}

fn choose(view: &View, compass: &mut Compass) -> Option<Command> {
    let units = pending(view, UNITS_COMPARED);
    let mut best = None;
    for &(at, unit) in &units {
        best_act(view, at, unit, &mut best);
        for trick in tricks::uses(view, at, unit) {
            trick.improve(&mut best);
        }
    }
    let &(at, unit) = units.first()?;
    Some(best.unwrap_or_else(|| advance(view, at, unit, compass)).command())
}

/// The damage dealt less the damage taken in reply, on average.
fn worth(forecast: &Forecast, target: &Unit) -> f32 {
    let (blow, hits) = (&forecast.blow, odds(forecast.blow.chance));
    let kills = if blow.damage >= target.hp { hits } else { 0.0 };
    let splash: f32 = forecast.splash.iter().map(|&(_, damage)| f32::from(damage)).sum();
    let reply = forecast.counter.as_ref().map_or(0.0, |counter| odds(counter.chance) * f32::from(counter.damage));
    hits * (f32::from(blow.damage.min(target.hp)) + splash) + kills * KILL - (1.0 - kills) * reply / 2.0
}

fn best_act(view: &View, at: Hex, unit: &Unit, best: &mut Option<Candidate>) {
    let (targets, patients) = (targets(view, at, unit).collect::<Vec<_>>(), patients(view, at, unit));
    let goal = view.setup().objective.cell().filter(|_| unit.team == Team::Player);
    if targets.is_empty() && patients.is_empty() && goal.is_none() {
        return;
    }
    for to in stands(view, at, unit) {
        let plan = |deed, facing, score: f32| Candidate {
            from: at,
            to,
            deed,
            facing,
            score: score - f32::from(view.spikes(to)),
        };
        for &target in targets.iter().filter(|target| view.in_range(unit, to, target.at)) {
            let score = worth(&view.exchange(Stance::new(unit, to), target), target.unit);
            plan(Deed::Attack(target.at), to.toward(target.at), score).improve(best);
        }
        for &patient in &patients {
            if let Ok(amount) = view.healing(at, to, patient) {
                plan(Deed::Heal(patient), watchful_facing(view, to).unwrap_or(unit.facing), amount.into())
                    .improve(best);
            }
        }
        if goal == Some(to) {
            plan(Deed::Wait, unit.facing, 10.0 * KILL).improve(best);
        }
    }
}

fn advance(view: &View, at: Hex, unit: &Unit, compass: &mut Compass) -> Candidate {
    let nobody_known = view.units_of(unit.team.other()).next().is_none();
    let goal = view.setup().objective.cell().filter(|_| unit.team == Team::Player && nobody_known);
    let bearing = compass
        .toward_cells(view, at, unit, goal.into_iter().collect())
        .or_else(|| compass.toward_enemy(view, at, unit));
    // An archer gains nothing by coming nearer than it can shoot.
    let near_enough = if nobody_known { 0 } else { u32::from(unit.stats.range.0) };
    let closest = |bearing: &super::compass::Bearing| {
        let distance = |&cell: &Hex| bearing.distance(cell).abs_diff(near_enough) + u32::from(view.spikes(cell));
        stands(view, at, unit).into_iter().min_by_key(distance)
    };
    let to = bearing.as_ref().and_then(closest).unwrap_or(at);
    let facing =
        watchful_facing(view, to).or_else(|| bearing.map(|bearing| bearing.heading(to))).unwrap_or(unit.facing);
    Candidate { from: at, to, deed: Deed::Wait, facing, score: 0.0 }
}
