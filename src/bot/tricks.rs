//! What an ability is worth. No bot knows what one does: each is tried in a preview, and judged by what it leaves.

use super::options::{Candidate, LIFE, PRIZED, REPLY_TAKEN, is_prized, stands, watchful_facing, weight};
use crate::battle::{Act, Approaches, Board, Course, Deed, Event, Orders, Progress, Stance, Unit, View};
use crate::content::{Effect, Stat, Status};
use crate::hex::Hex;

/// How many uses of one unit's abilities are tried.
const MOST_TRIED: usize = 48;
/// What a second turn is worth, in hit points.
const SECOND_TURN: f32 = 3.0;
/// Less than this is only an error of rounding.
const LEAST_GAIN: f32 = 0.01;
/// Harm that comes later counts for less, as the battle may end first.
const DISCOUNT: f32 = 0.7;

/// The uses of a unit's abilities that gain something, each scored in hit points.
pub(super) fn uses(view: &View, at: Hex, unit: &Unit) -> Vec<Candidate> {
    if view.ready_abilities(unit).next().is_none() {
        return Vec::new();
    }
    let before = standing(view, view);
    let mut all: Vec<_> = stands(view, at, unit)
        .into_iter()
        .flat_map(|to| view.ability_deeds(at, to).map(move |deed| (to, deed)))
        .collect();
    // Of the cells that an ability could be thrown at, those with an enemy on them come first.
    let gap = |target: Hex| view.units_of(unit.team.other()).map(|(cell, _)| cell.distance(target)).min();
    all.sort_by_cached_key(|(_, deed)| deed.target().and_then(gap));
    let judge = |(to, deed)| {
        let facing = watchful_facing(view, to).unwrap_or(unit.facing);
        let score = expected(view, Act { from: at, to, deed, facing })? - before;
        (score > LEAST_GAIN).then_some(Candidate { from: at, to, deed, facing, score })
    };
    all.into_iter().take(MOST_TRIED).filter_map(judge).collect()
}

/// The cells from which the unit on `at` can use an ability on one target in this turn, best first.
pub fn best_use_cells(view: &View, at: Hex, deed: Deed) -> Vec<Hex> {
    let cells = view.stands(at).into_iter().filter(|&to| view.allows(at, to, deed).is_ok());
    let score = |to: Hex| Some((to, expected(view, Act { from: at, to, deed, facing: view.unit(at)?.facing })?));
    let mut scored: Vec<(Hex, f32)> = cells.filter_map(score).collect();
    scored.sort_by(|a, b| b.1.total_cmp(&a.1));
    scored.into_iter().map(|(to, _)| to).collect()
}

fn expected(view: &View, act: Act) -> Option<f32> {
    Some(
        view.preview(act)
            .ok()?
            .courses()
            .map(|course| course.chance * (worth(view, course) + relief(view, act, course)))
            .sum(),
    )
}

fn worth(view: &View, course: &Course) -> f32 {
    let holds = |cell: Hex| view.unit(cell).is_some_and(|unit| unit.team == view.side() && unit.orders == Orders::Hold);
    let extra = |event: &Event| match *event {
        Event::Readied { .. } => SECOND_TURN,
        Event::Shifted { at, .. } if holds(at) => -LIFE * LIFE,
        Event::Swapped { at, with } if holds(at) || holds(with) => -LIFE * LIFE,
        _ => 0.0,
    };
    standing(view, course.board()) + course.beats.iter().map(|beat| extra(&beat.event)).sum::<f32>()
}

/// What a unit that has finished gains by changing places with the one that acts, less what that one risks.
fn relief(view: &View, act: Act, course: &Course) -> f32 {
    let swap = course
        .beats
        .iter()
        .find_map(|beat| if let Event::Swapped { with, .. } = beat.event { Some(with) } else { None });
    let is_finished_ally =
        |&cell: &Hex| view.unit(cell).is_some_and(|unit| unit.team == view.side() && unit.progress == Progress::Spent);
    let Some(other) = swap.filter(is_finished_ally) else { return 0.0 };
    let before = peril(view, act.from, act.to) + peril(view, other, other);
    REPLY_TAKEN * (before - peril(course.board(), other, other) - peril(course.board(), act.to, act.to))
}

/// What the enemy's reply could cost the unit on `at` if it stood on `cell`.
fn peril(board: &Board, at: Hex, cell: Hex) -> f32 {
    board.unit(at).map_or(0.0, |unit| {
        let most = Approaches::to_reach_of(board, at, unit).ceiling(Stance::new(unit, cell)).most(unit.facing);
        f32::from(most.min(unit.hp)) + if most >= unit.hp { life(board, unit) } else { 0.0 }
    })
}

fn life(board: &Board, unit: &Unit) -> f32 {
    if is_prized(board, unit) { PRIZED * LIFE } else { LIFE }
}

/// How far the side of a view is ahead on a board.
fn standing(view: &View, board: &Board) -> f32 {
    let value = |(_, unit): (Hex, &Unit)| {
        let to_come: f32 = board.statuses(unit).map(|(status, turns)| turnly_worth(status) * weight(turns)).sum();
        let value = life(view, unit) + (f32::from(unit.hp) + DISCOUNT * to_come).max(0.0);
        if unit.team == view.side() { value } else { -value }
    };
    board.units().map(value).sum()
}

/// What a status is worth to its bearer in each turn.
fn turnly_worth(status: &Status) -> f32 {
    let change = |(stat, change): (Stat, i16)| f32::from(change) * if stat == Stat::Hit { 0.03 } else { 0.5 };
    let effect = |effect: &Effect| match *effect {
        Effect::Hurt(damage) => -f32::from(damage),
        Effect::Heal(amount) => f32::from(amount) / 2.0,
        _ => 0.0,
    };
    status
        .gift
        .stats
        .numbers()
        .map(change)
        .chain(status.triggers.iter().flat_map(|trigger| &trigger.then).map(effect))
        .sum()
}
