//! The bot that weighs each plan against the enemy's reply. Scores are in hit points.

use super::compass::{Bearing, Compass};
use super::options::{
    Candidate, LIFE, PRIZED, REPLY_TAKEN, is_prized, odds, patients, pending, stands, targets, watchful_facing, weight,
};
use super::strategy::Strategy;
use super::threats::{Peril, Threats, suspects};
use super::{orders, tricks};
use crate::battle::{Command, Deed, Forecast, Progress, Stance, Stroke, Unit, View};
use crate::content::{Objective, Ornament, Team};
use crate::hex::{Direction, Hex};

/// How many ready units are looked at, and how many of those nearest the enemy are planned for.
const UNITS_LOOKED_AT: usize = 64;
const UNITS_PLANNED: usize = 8;

/// One move point nearer the goal.
const PULL: f32 = 0.4;
/// The weights of the counter to our blow, and of our counter against the damage in the enemy's reply.
const COUNTER_TAKEN: f32 = 0.5;
const COUNTER_DEALT: f32 = 1.3;
/// The share of a life for a kill that is set up, and for a death that is risked.
const KILL_SET_UP: f32 = 0.5;
const DEATH_RISKED: f32 = 0.9;
/// Death is risked once the worst reply takes the first share of a unit's hit points, and certain at the second.
const DEADLY: (f32, f32) = (0.7, 1.5);
/// How much each other target draws an enemy away.
const DISTRACTION: f32 = 1.5;
/// Each wound that a target has already, so that blows gather on one.
const FOCUS: f32 = 0.2;
const WIN: f32 = 1000.0;

/// An attack that one of our units could make now.
struct Opening {
    unit_at: Hex,
    from: Hex,
    target: Hex,
    forecast: Forecast,
}

struct Planner<'a> {
    view: &'a View,
    suspects: Vec<(Hex, f32)>,
    openings: Vec<Opening>,

    /// How much the enemy's reply counts, from 1 down to 0.
    caution: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tactician(Compass);

impl Strategy for Tactician {
    fn choose(&mut self, view: &View) -> Option<Command> {
        orders::obey(view).or_else(|| choose(view, &mut self.0))
    }
}

fn choose(view: &View, compass: &mut Compass) -> Option<Command> {
    let foes = view.units_of(view.side().other());
    let mut units = pending(view, UNITS_LOOKED_AT);
    units.sort_by_cached_key(|(at, _)| foes.clone().map(|(cell, _)| cell.distance(*at)).min());
    units.truncate(UNITS_PLANNED);
    let &(first_at, first) = units.first()?;
    let planner = Planner::new(view, &units);

    // Blows come first, best first, so that each move is planned knowing how they fell.
    let (mut best_blow, mut first_plan) = (None, None);
    for &(at, unit) in &units {
        if planner.openings.iter().any(|opening| opening.unit_at == at) || view.ready_abilities(unit).next().is_some() {
            let (plan, gain) = planner.plan(at, unit, compass)?;
            first_plan = first_plan.or((at == first_at).then_some(plan));
            if matches!(plan.deed, Deed::Attack(_) | Deed::Use { .. }) || plan.score > WIN / 2.0 {
                Candidate { score: gain, ..plan }.improve(&mut best_blow);
            }
        }
    }
    best_blow.or(first_plan).or_else(|| Some(planner.plan(first_at, first, compass)?.0)).map(Candidate::command)
}

/// The cells from which the unit on `at` can strike or heal `target` this turn, best first.
pub fn best_strike_cells(view: &View, at: Hex, target: Hex) -> Vec<Hex> {
    let Some(unit) = view.unit(at) else { return Vec::new() };
    let planner = Planner { view, suspects: suspects(view, at), openings: Vec::new(), caution: 0.3 };
    let threats = Threats::new(view, at, unit, &planner.suspects);
    let score = |from: Hex| {
        let forecast = view.forecast(at, from, target).ok().zip(view.unit(target));
        let gain = forecast.map(|(forecast, foe)| planner.trade(unit, foe, &forecast));
        let gain = gain.or_else(|| view.healing(at, from, target).ok().map(f32::from))?;
        let (_, safety) = planner.safest_facing(unit, from, unit.hp.into(), &threats.on(from), None);
        Some((from, gain + safety - f32::from(view.spikes(from))))
    };
    let mut scored: Vec<(Hex, f32)> = stands(view, at, unit).into_iter().filter_map(score).collect();
    scored.sort_by(|a, b| b.1.total_cmp(&a.1));
    scored.into_iter().map(|(from, _)| from).collect()
}

fn kill_chance(forecast: &Forecast, foe: &Unit) -> f32 {
    if forecast.blow.damage >= foe.hp { odds(forecast.blow.chance) } else { 0.0 }
}

/// The chance that the counter is struck and hits, and its damage.
fn counter_risk(forecast: &Forecast, foe: &Unit) -> (f32, u16) {
    let survives = if forecast.counter_first { 1.0 } else { 1.0 - kill_chance(forecast, foe) };
    forecast.counter.as_ref().map_or((0.0, 0), |counter| (survives * odds(counter.chance), counter.damage))
}

impl<'a> Planner<'a> {
    fn new(view: &'a View, units: &[(Hex, &'a Unit)]) -> Self {
        let mut openings = Vec::new();
        // A unit that has moved still counts on the blows of those that have not.
        let helpers = view.units_of(view.side()).filter(|(_, unit)| unit.progress == Progress::Ready);
        let helpers = helpers.filter(|(at, _)| units[0].1.progress == Progress::Moved && at.distance(units[0].0) <= 10);
        for (at, unit) in units.iter().copied().chain(helpers).take(UNITS_PLANNED) {
            let targets: Vec<_> = targets(view, at, unit).collect();
            for from in if targets.is_empty() { Vec::new() } else { stands(view, at, unit) } {
                for &target in targets.iter().filter(|target| view.in_range(unit, from, target.at)) {
                    let forecast = view.exchange(Stance::new(unit, from), target);
                    openings.push(Opening { unit_at: at, from, target: target.at, forecast });
                }
            }
        }
        Self { view, suspects: suspects(view, units[0].0), openings, caution: caution(view) }
    }

    /// A unit's best plan, and how much better that is than its best without an attack.
    fn plan(&self, at: Hex, unit: &Unit, compass: &mut Compass) -> Option<(Candidate, f32)> {
        let (view, hp) = (self.view, f32::from(unit.hp));
        let (bearing, pull) = self.errand(at, unit, compass);
        let (patients, mut quiet, mut best) = (patients(view, at, unit), None, None);
        let (threats, uses) = (Threats::new(view, at, unit, &self.suspects), tricks::uses(view, at, unit));
        for to in stands(view, at, unit) {
            let peril = threats.on(to);
            let gained = bearing.as_ref().map_or(0.0, |way| weight(way.distance(at)) - weight(way.distance(to)));
            let ground = pull * gained.clamp(-20.0, 20.0) + self.worth_of_cell(unit, at, to);
            let plan = |deed, (facing, safety): (Direction, f32), gain: f32| Candidate {
                from: at,
                to,
                deed,
                facing,
                score: ground + safety + gain,
            };
            let (safest, safety) = self.safest_facing(unit, to, hp, &peril, None);
            let searching = bearing.as_ref().filter(|_| to == at && watchful_facing(view, to).is_none());
            let facing = searching.map_or(safest, |way| way.heading(to));
            plan(Deed::Wait, (facing, safety), 0.0).improve(&mut quiet);
            for &patient in &patients {
                if let Ok(amount) = view.healing(at, to, patient) {
                    plan(Deed::Heal(patient), (facing, safety), amount.into()).improve(&mut quiet);
                }
            }
            for trick in uses.iter().filter(|trick| trick.to == to) {
                plan(trick.deed, (facing, safety), trick.score).improve(&mut best);
            }
            for opening in self.openings.iter().filter(|opening| opening.unit_at == at && opening.from == to) {
                let (foe, forecast) = (view.unit(opening.target)?, &opening.forecast);
                let (countered, damage) = counter_risk(forecast, foe);
                let felled = Some((opening.target, kill_chance(forecast, foe)));
                let stance = self.safest_facing(unit, to, hp - countered * f32::from(damage), &peril, felled);
                let gain = self.trade(unit, foe, forecast) + self.follow_up(opening, foe);
                plan(Deed::Attack(opening.target), stance, gain).improve(&mut best);
            }
        }
        let quiet = quiet?;
        quiet.improve(&mut best);
        best.map(|best| (best, best.score - quiet.score))
    }

    /// Where a unit is going, and what each move point toward there is worth.
    fn errand(&self, at: Hex, unit: &Unit, compass: &mut Compass) -> (Option<Bearing>, f32) {
        let (view, setup) = (self.view, self.view.setup());
        let to_goal = compass.toward_cells(view, at, unit, setup.objective.cell().into_iter().collect());
        let to_goal = to_goal.filter(|way| way.leads_from(at));
        match (unit.team, &setup.objective, to_goal) {
            (Team::Player, Objective::Survive(_), _) => (None, 0.0),
            (Team::Player, objective, Some(way)) => {
                let needed = way.distance(at).div_ceil(unit.stats.move_points.max(1).into());
                let late = setup.turn_limit.is_some_and(|limit| view.turn() + needed + 2 >= limit);
                let fleeing = matches!(objective, Objective::Escape(_));
                (
                    Some(way),
                    PULL * if late {
                        6.0
                    } else if fleeing {
                        2.0
                    } else {
                        1.0
                    },
                )
            }
            _ => (compass.toward_enemy(view, at, unit), PULL),
        }
    }

    fn worth_of_cell(&self, unit: &Unit, at: Hex, to: Hex) -> f32 {
        let view = self.view;
        let objective = match (&view.setup().objective, unit.team) {
            (&Objective::Seize(goal), Team::Player) if goal == to => WIN,
            (&Objective::Escape(goal), Team::Player) if goal == to => WIN / 10.0,
            (&Objective::Seize(goal), Team::Enemy) if goal == to => LIFE,
            _ => 0.0,
        };
        let spikes = if to == at { 0 } else { view.spikes(to) };
        let mut cure = view.terrain(to).map_or(0, |terrain| u16::from(terrain.heal));
        if unit.wounds() > 0 && to != at {
            let heal = |ornament: &Ornament| if let Ornament::Potion { heal } = *ornament { heal } else { 0 };
            cure = view.space().ornaments_at(to).map(|(_, ornament)| heal(ornament)).fold(cure, u16::saturating_add);
        }
        objective + 0.7 * f32::from(cure.min(unit.wounds())) - if spikes >= unit.hp { WIN } else { spikes.into() }
    }

    /// What it is worth to remove a unit, beyond its hit points.
    fn worth_of_life(&self, unit: &Unit) -> f32 {
        // A unit of ours with a name has a story, and in a run it would stay dead.
        let cherished = unit.team == self.view.side() && unit.name.is_some();
        let prized = if is_prized(self.view, unit) {
            PRIZED
        } else if cherished {
            2.5
        } else {
            1.0
        };
        prized * LIFE * (0.5 + f32::from(unit.stats.attack.max(unit.stats.heal)) / 10.0)
    }

    /// The exchange itself: damage and kills, less the counter.
    fn trade(&self, unit: &Unit, foe: &Unit, forecast: &Forecast) -> f32 {
        let toll = |victim: &Unit, damage: u16| {
            f32::from(damage.min(victim.hp)) + if damage >= victim.hp { self.worth_of_life(victim) } else { 0.0 }
        };
        let splash: f32 =
            forecast.splash.iter().filter_map(|&(at, damage)| Some(toll(self.view.unit(at)?, damage))).sum();
        let (countered, damage) = counter_risk(forecast, foe);
        let restraint = COUNTER_TAKEN * self.caution.max(0.3);
        odds(forecast.blow.chance) * (toll(foe, forecast.blow.damage) + splash)
            - restraint * countered * toll(unit, damage)
    }

    /// What a blow sets up for the others: a kill within their reach, counting the back that it turns toward them.
    fn follow_up(&self, opening: &Opening, foe: &Unit) -> f32 {
        let left = f32::from(foe.hp) - odds(opening.forecast.blow.chance) * f32::from(opening.forecast.blow.damage);
        if opening.forecast.blow.damage >= foe.hp {
            return 0.0;
        }
        let facing = if foe.turns_when_struck() { opening.target.toward(opening.from) } else { foe.facing };
        let turned = Stance { facing, ..Stance::new(foe, opening.target) };
        let mut damage = 0.0;
        for by_one_unit in
            self.openings.chunk_by(|a, b| a.unit_at == b.unit_at).filter(|all| all[0].unit_at != opening.unit_at)
        {
            let mut best = 0.0_f32;
            for other in by_one_unit.iter().filter(|other| other.target == opening.target && other.from != opening.from)
            {
                let Some(helper) = self.view.unit(other.unit_at) else { continue };
                let blow = self.view.blow(Stance::new(helper, other.from), turned, Stroke::Attack);
                best = best.max(odds(blow.chance) * f32::from(blow.damage));
            }
            damage += best;
        }
        let kill = if damage >= 0.9 * left { KILL_SET_UP * self.worth_of_life(foe) } else { 0.0 };
        kill + FOCUS * f32::from(foe.wounds()).min(8.0)
    }

    /// The facing that makes the enemy's reply cheapest, and minus that cost. `felled` may be dead by then.
    fn safest_facing(
        &self,
        unit: &Unit,
        at: Hex,
        hp: f32,
        Peril { menaces, ceiling, unwatched }: &Peril,
        felled: Option<(Hex, f32)>,
    ) -> (Direction, f32) {
        let nearest = menaces.iter().map(|menace| menace.from).min_by_key(|from| from.distance(at));
        let Some(plain) = nearest.map(|from| at.toward(from)).or_else(|| watchful_facing(self.view, at)) else {
            return (unit.facing, 0.0);
        };
        let life = self.worth_of_life(unit);
        let cost = |facing: Direction| {
            let mut likely = 0.0;
            for menace in menaces {
                let alive = felled.filter(|(target, _)| *target == menace.from).map_or(1.0, |(_, chance)| 1.0 - chance);
                let (damage, reply) = (menace.damage[facing as usize], menace.reply[facing as usize]);
                likely +=
                    alive * (damage - COUNTER_DEALT * reply) / (1.0 + DISTRACTION * f32::from(menace.distractions));
            }
            let mut worst = f32::from(ceiling.most(facing));
            if let Some((target, chance)) = felled.filter(|&(_, chance)| chance > 0.0) {
                worst -= chance * (worst - f32::from(ceiling.most_without(facing, &[target], false)));
            }
            let dies = ((worst / hp.max(1.0) - DEADLY.0) / (DEADLY.1 - DEADLY.0)).clamp(0.0, 1.0);
            unwatched[facing as usize] + REPLY_TAKEN * likely.min(hp) + DEATH_RISKED * dies * life
        };
        let facings = [0, 1, -1, 2, -2, 3].map(|turn| plain.rotated(turn)).map(|facing| (facing, cost(facing)));
        let (facing, cost) = facings.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((plain, 0.0));
        (facing, -self.caution * cost)
    }
}

/// Falls as a stand-off drags on or time runs out, so that two careful sides still come to blows.
fn caution(view: &View) -> f32 {
    let setup = view.setup();
    if let Objective::Survive(_) = setup.objective {
        return if view.side() == Team::Player { 1.0 } else { 0.3 };
    }
    // Turns spent marching to the first meeting are not a stand-off.
    let marched = |(at, unit): (Hex, &Unit)| at.distance(view.home()) / u32::from(unit.stats.move_points.max(1));
    let before_first_blow = view.quiet_turns() + 1 == view.turn();
    let march = if before_first_blow { view.units_of(view.side()).map(marched).max().unwrap_or(0) } else { 0 };
    let idle = weight(view.quiet_turns().saturating_sub(march));
    let turns_left =
        setup.turn_limit.filter(|_| view.side() == Team::Player).map(|limit| limit.saturating_sub(view.turn()));
    (1.0 - 0.35 * idle).min(turns_left.map_or(1.0, |left| 0.25 * weight(left))).clamp(0.0, 1.0)
}
