//! From a plan to a map that has passed the same checks as an author's.

use super::Plan;
use super::canvas::{COLUMNS, ROWS, cell};
use super::forces::{camp, deploy, latecomers, muster, reveille, waves};
use crate::battle::{Board, Dice};
use crate::content::{Area, DEFAULT_TERRAIN, Feature, Goal, Objective, Place, Rules, Scenario, UnitSpec};
use crate::data::Fault;
use crate::hex::Hex;

/// How many maps are drawn before giving up. Nearly always the first one passes.
const ATTEMPTS: u64 = 60;
/// The turns allowed for fighting, beyond those that the slowest unit needs to walk to the goal.
const SPARE_TURNS: u32 = 6;
const TURNS_TO_SURVIVE: u32 = 6;
/// The turn in which the reserve of a rout comes up.
const REVEILLE: u32 = 4;
/// How far from the left the fort to hold is: just outside the squad's camp, so that it must be manned.
const KEEP: i32 = 4;

/// The tables in force do not allow the generator's maps.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no battle can be generated with these tables: {0}")]
pub struct GenerateError(String);

/// The map of a plan, with `squad` on it.
pub fn generate(plan: &Plan, squad: &[UnitSpec], rules: &Rules) -> Result<Scenario, GenerateError> {
    let mut outcome = Err(String::new());
    for attempt in 0..ATTEMPTS {
        outcome = draw(plan, squad, rules, &mut Dice::new(plan.seed, 100 + attempt));
        if outcome.is_ok() {
            break;
        }
    }
    outcome.map_err(GenerateError)
}

fn draw(plan: &Plan, squad: &[UnitSpec], rules: &Rules, dice: &mut Dice) -> Result<Scenario, String> {
    let (tables, campaign) = (&rules.tables, &rules.campaign);
    let depth = campaign.curve.get(plan.depth.wrapping_sub(1)).ok_or("the run has no such depth")?;
    let groups: Vec<_> = campaign.groups.iter().filter(|group| group.from_depth <= plan.depth).collect();
    let group = *dice.pick(&groups).ok_or("no group of enemies fits")?;
    let leader = dice.pick(&campaign.leaders).filter(|_| plan.goal == Goal::Defeat);
    let fog = depth.features.contains(&Feature::Fog) && dice.below(2) == 0;

    let mut canvas = plan.landscape.paint(dice, &depth.features);
    let goal = canvas.road_at(match plan.goal {
        Goal::Survive => KEEP,
        Goal::Escape => COLUMNS - 1,
        Goal::Rout | Goal::Seize | Goal::Defeat => COLUMNS - 2,
    });
    let exits: Vec<Hex> = [-2, -1, 1, 2]
        .into_iter()
        .filter(|_| plan.goal == Goal::Escape)
        .map(|y| cell(COLUMNS - 1, goal.r + y))
        .collect();
    for &exit in &exits {
        canvas.force(exit, DEFAULT_TERRAIN);
    }
    if !matches!(plan.goal, Goal::Rout | Goal::Escape) {
        canvas.force(goal, "fort");
    }
    camp(&mut canvas, squad);
    let camped = canvas.scenario(tables, None).build(tables).map_err(first_fault)?;
    let mut enemies = muster(plan, group, leader, rules).ok_or("an enemy's class is missing")?;
    let later = enemies.split_off(enemies.len().saturating_sub(latecomers(plan.goal, depth.enemies).0).max(1));
    let (post, flank) = (matches!(plan.goal, Goal::Seize | Goal::Defeat).then_some(goal), [0, ROWS - 1][dice.below(2)]);
    let arrivals = match plan.goal {
        Goal::Survive => [(2, cell(KEEP + 3, flank)), (4, cell(KEEP + 1, ROWS - 1 - flank))],
        _ => [(2, cell(0, flank)), (4, canvas.road_at(0))],
    };
    let mut triggers = waves(&canvas, camped.board(), &later, arrivals)
        .filter(|_| {
            camped.board().units().count() == squad.len()
                && deploy(&mut canvas, camped.board(), enemies, post, plan, dice).is_some()
        })
        .ok_or("the two sides do not fit on the map")?;
    triggers.extend((plan.goal == Goal::Rout).then(|| reveille(REVEILLE)));

    let marked = matches!(plan.goal, Goal::Seize | Goal::Escape | Goal::Survive).then_some(goal);
    let (key, band) = (Place::Key("XX".into()), &group.name);
    let (objective, briefing) = match (plan.goal, leader) {
        (Goal::Seize, _) => {
            (Objective::Seize(key.clone()), format!("The {band} hold the fort. Take it before their relief arrives."))
        }
        (Goal::Escape, _) => (
            Objective::Escape(key.clone()),
            format!("The {band} bar the road, and more are on your heels. Bring everyone through to the far side."),
        ),
        (Goal::Survive, _) => (
            Objective::Survive(TURNS_TO_SURVIVE),
            format!(
                "The {band} have found you. Keep them off the fort until dawn. More come from the flanks in turns 2 and 4."
            ),
        ),
        (_, Some(name)) => {
            (Objective::Defeat(name.clone()), format!("{name} leads the {band}. Without a leader they will scatter."))
        }
        _ => (
            Objective::Rout,
            format!("The {band} stand in your way. Their reserve sleeps until turn {REVEILLE}, unless you wake it."),
        ),
    };
    let turn_limit = objective.with_cell(|_| Some(goal)).and_then(|it| it.cell());
    let turn_limit =
        turn_limit.map(|goal| turns_to_walk(camped.board(), goal).ok_or("the goal cannot be reached")).transpose()?;
    let turn_limit = turn_limit.map(|turns| turns + SPARE_TURNS);
    let scenario = Scenario {
        name: plan.landscape.place_name(dice),
        briefing,
        objective,
        exits: (!exits.is_empty()).then(|| Area::List(exits.into_iter().map(Place::At).collect())),
        hold: (plan.goal == Goal::Survive).then_some(Area::One(key)),
        yields: true,
        triggers,
        turn_limit,
        fog,
        ..canvas.scenario(tables, marked)
    };
    match scenario.lint(tables) {
        Ok(warnings) if warnings.is_empty() => Ok(scenario),
        Ok(faults) | Err(faults) => Err(first_fault(faults)),
    }
}

/// The whole turns that the slowest unit needs to reach `goal`, if each can.
fn turns_to_walk(board: &Board, goal: Hex) -> Option<u32> {
    board.units().try_fold(0, |slowest, (at, unit)| {
        let (mover, points) = (board.mover(unit), unit.stats.move_points);
        let path = board.space().path(at, goal, None, |step| mover.over_ground(step).filter(|&cost| cost <= points))?;
        Some(path.cost.div_ceil(points.max(1).into()).max(slowest))
    })
}

impl From<Vec<Fault>> for GenerateError {
    fn from(faults: Vec<Fault>) -> Self {
        Self(first_fault(faults))
    }
}

fn first_fault(faults: Vec<Fault>) -> String {
    faults.into_iter().next().map(|fault| fault.message).unwrap_or_default()
}
