//! Who the enemy is, and where both sides stand.

use rustc_hash::FxHashSet;

use super::Plan;
use super::canvas::{Canvas, x_of};
use crate::battle::{BattleStep, Board, Dice};
use crate::content::{
    Difficulty, Effect, Gift, Goal, Group, Knack, Moment, MoveType, OrdersSpec, Patch, Place, Rules, Stat, Team,
    Trigger, UnitSpec, Whom,
};
use crate::hex::{Direction, Hex, Offset};
use crate::space::CostMap;

/// What a leader has over its followers.
const LEADER_HP: i16 = 4;
/// What the units that wait behind the others are called, so that they wake together.
const RESERVE: &str = "reserve";
/// The dearest step that the slowest unit of a run can take.
const DEAREST_STEP: u8 = 3;

pub(super) fn put(canvas: &mut Canvas, at: Hex, unit: UnitSpec) {
    if let Some(entry) = canvas.cells.get_mut(&at) {
        entry.unit = Some(Box::new(unit));
    }
}

/// Camps the squad round the start of the road.
pub(super) fn camp(canvas: &mut Canvas, squad: &[UnitSpec]) {
    let start = canvas.road_at(0);
    let mut cells: Vec<Hex> = canvas.cells.keys().copied().filter(|&at| canvas.is_plain(at) && x_of(at) <= 2).collect();
    cells.sort_by_key(|&at| (at.distance(start) + at.distance(canvas.road_at(1)), at));
    for (at, unit) in cells.into_iter().zip(squad) {
        put(canvas, at, unit.clone());
    }
}

/// Where the squad need not beat them all, there are more enemies than the `usual` number, and some come later. This
/// gives how many come later, and how many more there are.
pub(super) const fn latecomers(goal: Goal, usual: usize) -> (usize, usize) {
    match goal {
        Goal::Survive => (usual.div_ceil(2) + 1, usual.div_ceil(2)),
        Goal::Escape => (usual / 2 + 1, usual.div_ceil(3)),
        Goal::Rout | Goal::Seize | Goal::Defeat => (0, 0),
    }
}

/// The enemies, leader first.
pub(super) fn muster(plan: &Plan, group: &Group, leader: Option<&String>, rules: &Rules) -> Option<Vec<UnitSpec>> {
    let (tables, campaign) = (&rules.tables, &rules.campaign);
    let depth = campaign.curve.get(plan.depth.checked_sub(1)?)?;
    let boss = (plan.depth == campaign.curve.len()).then_some(&campaign.boss);
    let count = depth.enemies + usize::from(plan.hard) + latecomers(plan.goal, depth.enemies).1;
    let unit = |(place, name): (usize, &String)| {
        tables.class_named(name)?;
        let mut unit = UnitSpec::new(name, Team::Enemy);
        tables.give(&depth.strength, &mut unit);
        match plan.difficulty {
            Difficulty::Easy => tables.give(&campaign.easy, &mut unit),
            Difficulty::Normal => {}
            Difficulty::Hard => tables.give(&campaign.hard, &mut unit),
        }
        if place == 0 && leader.is_some() {
            unit.name = leader.cloned();
            tables.give(
                &Gift { stats: Patch::default().with(Stat::Hp, if boss.is_some() { 0 } else { LEADER_HP }) },
                &mut unit,
            );
        }
        Some(unit)
    };
    boss.into_iter().chain(group.classes.iter().cycle()).take(count).enumerate().map(unit).collect()
}

/// The cells that every move type can get to from the squad's camp.
pub(super) fn common_ground(board: &Board) -> Option<CostMap> {
    let (start, mut walker) = board.units().next().map(|(at, unit)| (at, unit.clone()))?;
    walker.stats.knacks.set(Knack::Pathfinder, false);
    let movers = MoveType::ALL.map(|move_type| {
        walker.stats.move_type = move_type;
        board.mover(&walker)
    });
    let for_all = |step: BattleStep<'_>| {
        movers
            .iter()
            .try_fold(1, |most, mover| Some(mover.over_ground(step).filter(|&cost| cost <= DEAREST_STEP)?.max(most)))
    };
    Some(board.space().cost_map([start], for_all))
}

/// Places the enemy on common ground, where the squad's first turn cannot get at it. The leader defends `post`, with a
/// bodyguard if it has a name. The rest come in a vanguard that hunts and a reserve that waits. Fails if they do not all fit.
pub(super) fn deploy(
    canvas: &mut Canvas,
    board: &Board,
    enemies: Vec<UnitSpec>,
    post: Option<Hex>,
    plan: &Plan,
    dice: &mut Dice,
) -> Option<()> {
    let common = common_ground(board)?;
    let threatened: FxHashSet<Hex> = board.units().flat_map(|(at, _)| board.threat(at)).collect();
    let free = |at: Hex| {
        common.cost(at).is_some() && !threatened.contains(&at) && board.space().ornaments_at(at).next().is_none()
    };
    let mut cells: Vec<Hex> =
        canvas.cells.keys().copied().filter(|&at| x_of(at) >= 7 && free(at) && Some(at) != post).collect();
    dice.shuffle(&mut cells);

    let (count, mut enemies) = (enemies.len(), enemies.into_iter());
    if let Some(post) = post {
        let leader = UnitSpec { orders: OrdersSpec::Defend(Place::At(post)), ..enemies.next()? };
        common.cost(post).filter(|_| !threatened.contains(&post))?;
        if let Some(name) = leader.name.clone().filter(|_| count > 2) {
            let nearest = (0..cells.len()).min_by_key(|&index| cells[index].distance(post + Direction::Left))?;
            put(canvas, cells.remove(nearest), UnitSpec { orders: OrdersSpec::Protect(name), ..enemies.next()? });
        }
        put(canvas, post, leader);
    }
    let reserve = if plan.goal == Goal::Survive { 0 } else { (enemies.len() + 1) / 3 };
    let flank = canvas.road_at(9) + Offset::new(0, dice.between(-3, 3));
    for (place, enemy) in (0..).zip(enemies) {
        let rally = match place {
            _ if place < reserve => canvas.road_at(11),
            _ if place % 2 == 0 => flank,
            _ => canvas.road_at(8),
        };
        // The nearest of a few random cells keeps a band together without drawing it up in ranks.
        let nearest = (0..cells.len().div_ceil(3)).min_by_key(|&index| cells[index].distance(rally))?;
        let (orders, group) =
            if place < reserve { (OrdersSpec::Guard, Some(RESERVE.into())) } else { (OrdersSpec::Hunt, None) };
        put(canvas, cells.remove(nearest), UnitSpec { orders, group, ..enemy });
    }
    Some(())
}

/// Two waves, each of which comes together on common ground at the rim, as near as it can to its place.
pub(super) fn waves(
    canvas: &Canvas,
    board: &Board,
    units: &[UnitSpec],
    arrivals: [(u32, Hex); 2],
) -> Option<Vec<Trigger>> {
    let common = common_ground(board)?;
    let is_on_rim =
        |at: &Hex| common.cost(*at).is_some() && at.neighbors().iter().any(|next| !canvas.cells.contains_key(next));
    let wave = |(units, (turn, place)): (&[UnitSpec], (u32, Hex))| {
        let at = canvas.cells.keys().copied().filter(is_on_rim).min_by_key(|at| at.distance(place))?;
        let facing = Some(at.toward(canvas.road_at(4)));
        let units = units.iter().map(|unit| UnitSpec { at: Some(Place::At(at)), facing, ..unit.clone() }).collect();
        Some(in_turn(turn, Effect::Spawn(units)))
    };
    units.chunks(units.len().div_ceil(2).max(1)).zip(arrivals).map(wave).collect()
}

fn in_turn(turn: u32, effect: Effect) -> Trigger {
    Trigger { when: Moment::Turn(turn), by: None, conditions: Vec::new(), repeat: false, then: vec![effect] }
}

/// Brings the reserve up, so that a squad that waits is not left to pick it off at leisure.
pub(super) fn reveille(turn: u32) -> Trigger {
    in_turn(turn, Effect::To(Whom::Team(Team::Enemy), vec![Effect::Orders(OrdersSpec::Hunt)]))
}
