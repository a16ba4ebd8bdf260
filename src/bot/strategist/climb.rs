//! Improving a plan by changing it at random, and keeping what is no worse.

use super::judge::at_a_glance;
use super::plan::{Plan, Step, best_blow};
use super::stage::Stage;
use crate::battle::{Board, Deed, Dice, Progress};
use crate::bot::options::{patients, stands, targets};
use crate::bot::tricks::could_matter;
use crate::bot::worth::weight;
use crate::hex::Hex;
use crate::space::TokenId;

/// How many plans one climb hands on, and how far apart their scores must be to count as different plans.
const KEPT: usize = 8;
const ALIKE: f32 = 0.01;

/// The best few of the plans that so many tries lead to from the `first`, best first.
pub(super) fn climb(stage: &Stage, first: Plan, tries: u32, dice: &mut Dice) -> Vec<Plan> {
    let (mut height, mut current) = (at_a_glance(stage, &first), first);
    let mut best = vec![(height, current.clone())];
    for left in (0..tries).rev() {
        let Some(plan) = varied(stage, &current, dice).filter(|plan| !plan.is_same(&current)) else { continue };
        let score = at_a_glance(stage, &plan);
        if best.iter().all(|(other, _)| (other - score).abs() > ALIKE) {
            best.insert(best.partition_point(|&(other, _)| other > score), (score, plan.clone()));
            best.truncate(KEPT);
        }
        // Early on it takes a step down, in the hope of a higher hill.
        if score + weight(left) / weight(tries) >= height {
            (height, current) = (score, plan);
        }
    }
    best.into_iter().map(|(_, plan)| plan).collect()
}

/// A plan in which one unit does something else or goes at another time, and perhaps another follows that up.
fn varied(stage: &Stage, old: &Plan, dice: &mut Dice) -> Option<Plan> {
    let mut steps: Vec<Step> = old.0.iter().map(|played| played.step).collect();
    let pinned = usize::from(stage.start.board().space().token(stage.actors[0])?.1.progress == Progress::Moved);
    let mut place = pinned + dice.below(steps.len().checked_sub(pinned).filter(|&free| free > 0)?);
    let step = steps.remove(place);
    let (reorders, keeps_its_step) = match dice.below(10) {
        0 => (true, true),
        1..=3 => (true, false),
        _ => (false, false),
    };
    let since = place;
    if reorders {
        place = pinned + dice.below(steps.len() + 1 - pinned).min(dice.below(steps.len() + 1 - pinned));
    }
    let mut plan = Plan(old.0[..place.min(since)].to_vec());
    let (earlier, later) = steps.split_at_mut(place);
    for &step in &earlier[plan.0.len()..] {
        plan.push_or_mend(stage, step);
    }
    let new = if keeps_its_step { step } else { any_step(plan.end(stage).board(), step, dice)? };
    plan.push(stage, new).then_some(())?;
    let follower = (new.deed != Deed::Wait && dice.below(2) == 0).then(|| dice.below(later.len()));
    for (index, &step) in later.iter().enumerate() {
        let board = plan.end(stage).board();
        let is_hostile =
            |target: &TokenId| board.space().token(*target).is_some_and(|(_, unit)| unit.team != stage.side());
        let follows =
            follower.is_some_and(|follower| follower == index || (step.target.is_some() && step.target == new.target));
        let blow = follows.then(|| best_blow(stage, board, step.unit, new.target.filter(is_hostile))).flatten();
        plan.push_or_mend(stage, blow.unwrap_or(step));
    }
    plan.finish(stage);
    Some(plan)
}

/// Any turn for the unit of a step. Deeds are as likely as all the cells to wait on, and near cells likelier than far.
fn any_step(board: &Board, old: Step, dice: &mut Dice) -> Option<Step> {
    let (at, unit) = board.space().token(old.unit)?;
    let stands = stands(board, at, unit, |_| 0);
    let cells = || stands.iter().map(|stand| stand.cell);
    let mut deeds = Vec::new();
    let kind = dice.below(10);
    if kind < 3 && board.ready_abilities(unit).next().is_some() {
        let matters = |&(to, deed): &(_, Deed)| could_matter(board, unit, to, deed);
        deeds.extend(cells().flat_map(|to| board.ability_deeds(at, to).map(move |deed| (to, deed))).filter(matters));
        // One that only readies the unit is best tried where the unit is going anyway.
        if let Some(&(_, deed)) =
            deeds.iter().find(|&&(to, deed)| to == old.to && deed.target() == Some(to)).filter(|_| dice.below(2) == 0)
        {
            return Some(Step::new(board, old.unit, old.to, deed));
        }
    }
    if kind < 6 && deeds.is_empty() {
        let plain = targets(board, at, unit)
            .map(|foe| Deed::Attack(foe.at))
            .chain(patients(board, at, unit).into_iter().map(Deed::Heal));
        let is_near =
            |to: Hex, deed: Deed| deed.target().is_some_and(|target| to.distance(target) <= unit.stats.range.1.into());
        deeds.extend(plain.flat_map(|deed| {
            cells().filter(move |&to| is_near(to, deed) && board.allows(at, to, deed).is_ok()).map(move |to| (to, deed))
        }));
    }
    let (to, deed) = if let Some(&chosen) = dice.pick(&deeds) {
        chosen
    } else {
        let [one, other] = [dice.pick(&stands)?.cell, dice.pick(&stands)?.cell];
        (if one.distance(old.to) < other.distance(old.to) && one != old.to { one } else { other }, Deed::Wait)
    };
    Some(Step::new(board, old.unit, to, deed))
}
