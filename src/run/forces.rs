//! Who the enemy is, and where both sides stand.

use super::canvas::{Canvas, POST};
use super::plan::Plan;
use super::route::Bag;
use crate::battle::{BattleStep, Board, Dice};
use crate::content::{
    Band, Effect, Gift, Goal, Group, Knack, Moment, MoveType, OrdersSpec, Patch, Place, Rules, SetPiece, Spot, Stat,
    Tables, Team, Trigger, UnitSpec,
};
use crate::hex::Hex;

/// What a leader that is no boss has over its followers.
const LEADER_HP: i16 = 6;
/// The dearest step that counts as a way for everyone.
const DEAREST_STEP: u8 = 3;
/// How many more cells the squad can begin on than it has members.
const SPARE_POSTS: usize = 4;
/// No enemy begins nearer than this to any of them.
const GAP: u32 = 4;
/// A band stands on some of this many cells for each of its units, so that it keeps together and is not in ranks.
const ELBOW_ROOM: usize = 2;

/// The cells that the squad can begin on. The first are its members' own, with the longest weapons farthest from `front`.
pub(super) fn posts(canvas: &Canvas, squad: &[UnitSpec], front: Hex, tables: &Tables) -> Option<Vec<Hex>> {
    let mut cells: Vec<Hex> =
        canvas.cells.keys().copied().filter(|&at| canvas.is_plain(at) && canvas.is_vacant(at)).collect();
    cells.sort_by_key(|&at| (at.distance(canvas.camp), at.distance(front), at));
    cells.truncate(squad.len() + SPARE_POSTS);
    let mut ranks = cells.get(..squad.len())?.to_vec();
    ranks.sort_by_key(|at| at.distance(front));
    let mut order: Vec<usize> = (0..squad.len()).collect();
    order.sort_by_key(|&member| {
        tables.stats_of(&squad[member]).map(|stats| (stats.range.1, std::cmp::Reverse(stats.max_hp)))
    });
    order.into_iter().zip(ranks).for_each(|(member, at)| cells[member] = at);
    Some(cells)
}

/// The enemies, leader first.
pub(super) fn muster(
    plan: &Plan,
    piece: &SetPiece,
    group: &Group,
    rules: &Rules,
    dice: &mut Dice,
) -> Option<Vec<UnitSpec>> {
    let (tables, campaign) = (&rules.tables, &rules.campaign);
    let depth = campaign.curve.get(plan.depth.checked_sub(1)?)?;
    let count = ((depth.enemies * piece.numbers + 50) / 100 + usize::from(plan.hard))
        .saturating_add_signed(plan.more_foes.into());
    let is_last = plan.depth == campaign.curve.len() && campaign.acts.is_empty();
    let (first, mut bag) = (if is_last { &campaign.boss } else { group.classes.first()? }, Bag::of(&group.classes));
    bag.draw_if(dice, |&class| class == first);
    let unit = |class: &String| {
        let mut unit = UnitSpec::new(class, Team::Enemy);
        tables.give(&depth.strength, &mut unit);
        tables.give(&piece.strength, &mut unit);
        tables.give(&campaign.handicap(plan.difficulty), &mut unit);
        unit
    };
    let mut leader = piece.boss.clone().unwrap_or_else(|| unit(first));
    if piece.goal == Goal::Defeat && piece.boss.is_none() {
        leader.name = plan.leader.as_ref().or_else(|| dice.pick(&campaign.leaders)).cloned();
        tables.give(&Gift { stats: Patch::default().with(Stat::Hp, if is_last { 0 } else { LEADER_HP }) }, &mut leader);
    }
    let followers = std::iter::from_fn(|| bag.draw(dice)).map(unit);
    Some([leader].into_iter().chain(followers).take(count.max(2)).collect())
}

/// The cells that every move type can get to from the squad's camp, at the pace of its slowest, in reading order.
/// None if a member cannot move until another has.
pub(super) fn common_ground(board: &Board) -> Option<Vec<Hex>> {
    let (start, mut walker) = board.units().next().map(|(at, unit)| (at, unit.clone()))?;
    board.units().all(|(at, _)| board.reach(at).len() > 1).then_some(())?;
    let dearest = board.units().map(|(_, unit)| unit.stats.move_points).fold(DEAREST_STEP, u8::min);
    walker.stats.knacks.set(Knack::Pathfinder, false);
    let movers = MoveType::ALL.map(|move_type| {
        walker.stats.move_type = move_type;
        board.mover(&walker)
    });
    let for_all = |step: BattleStep<'_>| {
        movers
            .iter()
            .try_fold(1, |most, mover| Some(mover.over_ground(step).filter(|&cost| cost <= dearest)?.max(most)))
    };
    let costs = board.space().cost_map([start], for_all);
    Some(board.ground().cells().map(|(at, _)| at).filter(|&at| costs.cost(at).is_some()).collect())
}

/// Puts the enemy on a canvas.
pub(super) struct Host<'a> {
    canvas: &'a mut Canvas,
    dice: &'a mut Dice,
    /// The cells that are left for it.
    free: Vec<Hex>,
}

impl<'a> Host<'a> {
    pub fn new(canvas: &'a mut Canvas, dice: &'a mut Dice, common: &[Hex], posts: &[Hex]) -> Self {
        let is_free = |at: &Hex| canvas.is_vacant(*at) && posts.iter().all(|post| post.distance(*at) >= GAP);
        Self { free: common.iter().copied().filter(is_free).collect(), canvas, dice }
    }

    /// Up to `count` of the free cells nearest to one, which are then no longer free.
    fn take(&mut self, near: Hex, count: usize, among: usize) -> Option<Vec<Hex>> {
        self.free.sort_by_key(|&at| (at.distance(near), at));
        let among = among.min(self.free.len());
        self.dice.shuffle(&mut self.free[..among]);
        (count <= among).then(|| self.free.drain(..count).collect())
    }

    fn put(&mut self, at: Hex, unit: UnitSpec) {
        self.canvas.put(at, UnitSpec { facing: unit.facing.or(Some(at.toward(self.canvas.camp))), ..unit });
    }

    /// Places all but those that come later, and gives the triggers that bring those. Fails if they do not all fit.
    pub fn deploy(&mut self, piece: &SetPiece, enemies: Vec<UnitSpec>, post: Hex) -> Option<Vec<Trigger>> {
        let mut enemies = enemies.into_iter();
        if matches!(piece.goal, Goal::Seize | Goal::Defeat) {
            let leader = enemies.next()?;
            let at = match piece.leader {
                Some(spot) => *self.take(self.canvas.locate(spot), 1, 1)?.first()?,
                None => post,
            };
            let guards = if leader.name.is_some() { piece.guards.min(enemies.len() / 2) } else { 0 };
            for (cell, guard) in
                self.take(at + at.toward(self.canvas.camp), guards, guards)?.into_iter().zip(&mut enemies)
            {
                self.put(cell, UnitSpec { orders: OrdersSpec::Protect(leader.name.clone()?), ..guard });
            }
            let orders =
                if piece.boss.is_some() { leader.orders.clone() } else { OrdersSpec::Defend(Place::Key(POST.into())) };
            self.put(at, UnitSpec { orders, ..leader });
        }
        let (count, shares) = (enemies.len(), piece.bands.iter().map(|band| band.share).sum::<usize>());
        let (mut so_far, mut triggers) = (0, Vec::new());
        for band in &piece.bands {
            so_far += band.share;
            let size = (count * so_far).div_ceil(shares) - (count - enemies.len());
            let units: Vec<UnitSpec> = enemies.by_ref().take(size).collect();
            match band.turn {
                Some(turn) if size > 0 => triggers.push(self.wave(band, turn, units)?),
                _ => self.encamp(band, units)?,
            }
        }
        Some(triggers)
    }

    fn encamp(&mut self, band: &Band, units: Vec<UnitSpec>) -> Option<()> {
        for (at, unit) in
            self.take(self.canvas.locate(band.at), units.len(), ELBOW_ROOM * units.len())?.into_iter().zip(units)
        {
            let orders = if band.sleeps.is_some() { OrdersSpec::Guard } else { OrdersSpec::Hunt };
            let facing = band.away.then(|| at.toward(self.canvas.camp).opposite());
            self.put(at, UnitSpec { orders, facing, group: band.sleeps.clone(), ..unit });
        }
        Some(())
    }

    /// A wave comes together at the rim, as near as it can to its spot.
    fn wave(&self, band: &Band, turn: u32, units: Vec<UnitSpec>) -> Option<Trigger> {
        let (canvas, spot) = (&*self.canvas, self.canvas.locate(band.at));
        let is_on_rim =
            |at: &&Hex| canvas.is_plain(**at) && at.neighbors().iter().any(|next| !canvas.cells.contains_key(next));
        let at = *self.free.iter().chain(&canvas.road).filter(is_on_rim).min_by_key(|at| (at.distance(spot), **at))?;
        let facing = Some(at.toward(canvas.locate(Spot(50, 0))));
        let units = units.into_iter().map(|unit| UnitSpec { at: Some(Place::At(at)), facing, ..unit }).collect();
        Some(Trigger {
            when: Moment::Turn(turn),
            by: None,
            conditions: Vec::new(),
            repeat: false,
            then: vec![Effect::Spawn(units)],
        })
    }
}
