//! Who the enemy is, and where both sides stand.

use rustc_hash::FxHashSet;

use super::Plan;
use super::canvas::{Canvas, x_of};
use crate::battle::{BattleStep, Board, Dice};
use crate::content::{Gift, Goal, Group, Knack, MoveType, OrdersSpec, Patch, Rules, Stat, Team, UnitSpec};
use crate::hex::Hex;

/// What a leader has over its followers.
const LEADER_HP: i16 = 4;
const LEADER_SIGHT: i16 = 3;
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

/// The enemies, leader first.
pub(super) fn muster(plan: &Plan, group: &Group, leader: Option<&String>, rules: &Rules) -> Option<Vec<UnitSpec>> {
    let (tables, campaign) = (&rules.tables, &rules.campaign);
    let depth = campaign.curve.get(plan.depth.checked_sub(1)?)?;
    let boss = (plan.depth == campaign.curve.len()).then_some(&campaign.boss);
    // Where the squad need not beat them all, there are more of them.
    let count = depth.enemies + usize::from(plan.hard) + usize::from(matches!(plan.goal, Goal::Survive | Goal::Escape));
    let unit = |(place, name): (usize, &String)| {
        tables.class_named(name)?;
        let mut unit = UnitSpec::new(name, Team::Enemy);
        tables.give(&depth.strength, &mut unit);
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

/// Places the enemy where every move type can get at it, and where the squad's first turn cannot. The leader takes
/// `post`; the rest come in a vanguard that hunts and a reserve that waits. Fails if they do not all fit.
pub(super) fn deploy(
    canvas: &mut Canvas,
    board: &Board,
    enemies: Vec<UnitSpec>,
    post: Option<Hex>,
    plan: &Plan,
    dice: &mut Dice,
) -> Option<()> {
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
    let common = board.space().cost_map([start], for_all);
    let threatened: FxHashSet<Hex> = board.units().flat_map(|(at, _)| board.threat(at)).collect();
    let free = |at: Hex| {
        common.cost(at).is_some() && !threatened.contains(&at) && board.space().ornaments_at(at).next().is_none()
    };
    let mut cells: Vec<Hex> =
        canvas.cells.keys().copied().filter(|&at| x_of(at) >= 7 && free(at) && Some(at) != post).collect();
    dice.shuffle(&mut cells);

    let (count, mut enemies) = (enemies.len(), enemies.into_iter());
    if let Some(post) = post {
        // Short sight keeps it at its post until the squad is close, so that the squad must go to it.
        let leader = enemies.next()?;
        let leader =
            UnitSpec { orders: OrdersSpec::Guard, stats: leader.stats.with(Stat::Sight, LEADER_SIGHT), ..leader };
        common.cost(post).filter(|_| !threatened.contains(&post))?;
        put(canvas, post, leader);
    }
    let reserve = if plan.goal == Goal::Survive { 0 } else { count / 3 };
    let flank = canvas.road_at(9) + crate::hex::Offset::new(0, dice.between(-3, 3));
    for (place, enemy) in (0..).zip(enemies) {
        let in_reserve = place < reserve;
        let rally = if in_reserve {
            canvas.road_at(11)
        } else if place % 2 == 0 {
            flank
        } else {
            canvas.road_at(8)
        };
        // The nearest of a few random cells keeps a band together without drawing it up in ranks.
        let nearest = (0..cells.len().div_ceil(3)).min_by_key(|&index| cells[index].distance(rally))?;
        let orders = if in_reserve { OrdersSpec::Guard } else { OrdersSpec::Hunt };
        put(canvas, cells.remove(nearest), UnitSpec { orders, ..enemy });
    }
    Some(())
}
