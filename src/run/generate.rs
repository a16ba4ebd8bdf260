//! From a plan to a map that has passed the same checks as an author's.

use super::Plan;
use super::canvas::COLUMNS;
use super::forces::{camp, deploy, muster};
use crate::battle::{Board, Dice};
use crate::content::{Feature, Goal, Objective, Place, Rules, Scenario, UnitSpec};
use crate::data::Fault;
use crate::hex::Hex;

/// How many maps are drawn before giving up. Nearly always the first one passes.
const ATTEMPTS: u64 = 60;
/// The turns allowed for fighting, beyond those that the slowest unit needs to walk to the goal.
const SPARE_TURNS: u32 = 6;
const TURNS_TO_SURVIVE: u32 = 6;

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
    let goal = canvas.road_at(if plan.goal == Goal::Escape { COLUMNS - 1 } else { COLUMNS - 2 });
    let post = matches!(plan.goal, Goal::Seize | Goal::Defeat).then_some(goal);
    if let Some(fort) = post.or((plan.goal == Goal::Survive).then(|| canvas.road_at(2))) {
        canvas.force(fort, "fort");
    }
    camp(&mut canvas, squad);
    let camped = canvas.scenario(tables, None).build(tables).map_err(first_fault)?;
    let enemies = muster(plan, group, leader, rules).ok_or("an enemy's class is missing")?;
    if camped.board().units().count() < squad.len()
        || deploy(&mut canvas, camped.board(), enemies, post, plan, dice).is_none()
    {
        return Err("the two sides do not fit on the map".into());
    }

    let marked = matches!(plan.goal, Goal::Seize | Goal::Escape).then_some(goal);
    let (key, band) = (Place::Key("XX".into()), &group.name);
    let (objective, briefing) = match (plan.goal, leader) {
        (Goal::Seize, _) => {
            (Objective::Seize(key), format!("The {band} hold the fort. Take it before their relief arrives."))
        }
        (Goal::Escape, _) => {
            (Objective::Escape(key), format!("The {band} bar the road. Bring everyone through to the far side."))
        }
        (Goal::Survive, _) => {
            (Objective::Survive(TURNS_TO_SURVIVE), format!("The {band} have found your camp. Hold out until dawn."))
        }
        (_, Some(name)) => {
            (Objective::Defeat(name.clone()), format!("{name} leads the {band}. Without a leader they will scatter."))
        }
        _ => (Objective::Rout, format!("The {band} stand in your way.")),
    };
    let turn_limit =
        marked.map(|goal| turns_to_walk(camped.board(), goal).ok_or("the goal cannot be reached")).transpose()?;
    let turn_limit = turn_limit.map(|turns| turns + SPARE_TURNS);
    let scenario = Scenario {
        name: plan.landscape.place_name(dice),
        briefing,
        objective,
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
