//! What a unit can do, as all the bots see it.

use super::footprint::Footprint;
use super::worth::ambush;
use crate::battle::{Act, Board, Command, LEASH, Orders, Progress, Stance, Unit, View};
use crate::hex::{Direction, Hex};

/// With more cells in reach than this, only a sample of them is weighed.
const MOST_STANDS: usize = 160;
/// A ward is looked for this near before the whole map is.
const NEARBY: u32 = 12;

/// A whole turn for one unit, and what it is worth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub act: Act,
    pub score: f32,
}

impl Candidate {
    /// Keeps the better of two plans, and the earlier of equals.
    pub fn improve(self, best: &mut Option<Self>) {
        if best.is_none_or(|best| self.score > best.score) {
            *best = Some(self);
        }
    }
}

/// An act's first command. After a move the bot thinks again, as the move may have uncovered something.
pub(super) fn first_command(act: Act) -> Command {
    act.commands()[0]
}

/// The units to think about now: one that has moved and must act, or else all that are ready and alert.
pub(super) fn pending(board: &Board) -> Vec<(Hex, &Unit)> {
    let own = board.units_of(board.to_move());
    if let Some(moved) = own.clone().find(|(_, unit)| unit.progress == Progress::Moved) {
        return vec![moved];
    }
    // A bodyguard waits to see where its ward goes, unless all that are left wait for each other.
    let ready = own.filter(|(_, unit)| unit.progress == Progress::Ready);
    let waits = |at: Hex, unit: &Unit| {
        matches!(unit.orders, Orders::Protect(_))
            && tether(board, at, unit).is_some_and(|ward| board.active(ward).is_ok())
    };
    let free: Vec<_> = ready.clone().filter(|&(at, unit)| !waits(at, unit)).collect();
    if free.is_empty() { ready.collect() } else { free }
}

/// The cell that a unit defends, or that of the unit that it guards.
pub(super) fn tether(board: &Board, at: Hex, unit: &Unit) -> Option<Hex> {
    let name = match &unit.orders {
        Orders::Protect(name) if !name.is_empty() => name,
        &Orders::Defend(post) => return Some(post),
        _ => return None,
    };
    let nearest = |radius: u32| {
        let namesakes = board.units_near(at, radius).filter(|&(cell, other)| cell != at && other.is_named(name));
        namesakes.map(|(cell, _)| cell).min_by_key(|cell| cell.distance(at))
    };
    nearest(NEARBY).or_else(|| nearest(u32::MAX))
}

/// A cell that a unit could act from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stand {
    pub cell: Hex,
    /// What it can expect to lose on the way there, to spikes and lookouts.
    pub toll: f32,
}

/// The cells from which a unit may act, without those that it would die on the way to. One on a tether keeps to that if
/// it can. Where there are very many, those that are least by `rank` are kept.
pub(super) fn stands(board: &Board, at: Hex, unit: &Unit, rank: impl Fn(Hex) -> u32) -> Vec<Stand> {
    let mut cells = board.stands(at);
    if let Some(post) = tether(board, at, unit).filter(|post| cells.iter().any(|cell| cell.distance(*post) <= LEASH)) {
        cells.retain(|cell| cell.distance(post) <= LEASH);
    }
    if cells.len() > MOST_STANDS {
        cells = sample(board, at, unit, cells, rank);
    }
    let lookouts: Vec<Stance<'_>> = board.lookouts(unit, at).collect();
    let is_harmful = |cell: Hex| board.spikes(cell) > 0 || lookouts.iter().any(|&lookout| board.covers(lookout, cell));
    if cells.len() == 1 || (lookouts.is_empty() && !board.setup().has_spikes()) {
        return cells.into_iter().map(|cell| Stand { cell, toll: 0.0 }).collect();
    }
    let safe =
        Footprint::new(at, unit.stats.move_points, board.reach_avoiding(at, is_harmful).iter().map(|(cell, _)| cell));
    let stand = |cell: Hex| {
        let way = if safe.contains(cell) { Vec::new() } else { board.route(at, cell).ok()?.cells };
        let (most, toll) = harm_along(board, unit, way.get(1..).unwrap_or_default(), &lookouts);
        (most < unit.hp).then_some(Stand { cell, toll })
    };
    cells.into_iter().filter_map(stand).collect()
}

/// The most that a unit could lose by walking over some cells, and what it loses on average.
fn harm_along(board: &Board, unit: &Unit, way: &[Hex], lookouts: &[Stance<'_>]) -> (u16, f32) {
    let free = || way.iter().copied().filter(|&cell| board.unit(cell).is_none());
    let spikes = free().map(|cell| board.spikes(cell)).fold(0, u16::saturating_add);
    let blows = lookouts.iter().filter_map(|&lookout| {
        let cell = free().find(|&cell| board.covers(lookout, cell))?;
        Some(ambush(board, lookout, Stance::new(unit, cell)))
    });
    blows.fold((spikes, spikes.into()), |(most, mean), blow| (most.saturating_add(blow.0), mean + blow.1))
}

/// The unit's own cell, some from which it could get at each of the nearest units, and the best of the rest.
fn sample(board: &Board, at: Hex, unit: &Unit, mut cells: Vec<Hex>, rank: impl Fn(Hex) -> u32) -> Vec<Hex> {
    let (mut kept, mut others) = (vec![at], board.units_near(at, unit.stats.striking_distance()).collect::<Vec<_>>());
    others.sort_by_key(|(cell, other)| (other.team == unit.team, cell.distance(at)));
    for &(target, _) in others.iter().take(6) {
        let near: Vec<Hex> = cells.iter().copied().filter(|cell| unit.stats.reaches(cell.distance(target))).collect();
        kept.extend(near.iter().step_by(near.len().div_ceil(MOST_STANDS / 8).max(1)));
    }
    cells.select_nth_unstable_by_key(MOST_STANDS / 4, |&cell| (rank(cell), cell));
    kept.extend(&cells[..MOST_STANDS / 4]);
    kept.sort_unstable_by_key(|&cell| (cell.distance(at), cell));
    kept.dedup();
    kept
}

/// The known enemies that a unit might be able to strike this turn.
pub(super) fn targets<'a>(board: &'a Board, at: Hex, unit: &Unit) -> impl Iterator<Item = Stance<'a>> + use<'a> {
    let (near, team) = (board.units_near(at, unit.stats.striking_distance()), unit.team);
    near.filter(move |(_, other)| other.team != team).map(|(cell, foe)| Stance::new(foe, cell))
}

/// The wounded allies that a unit might be able to heal this turn.
pub(super) fn patients(board: &Board, at: Hex, unit: &Unit) -> Vec<Hex> {
    if unit.stats.heal == 0 {
        return Vec::new();
    }
    let near = board.units_near(at, unit.stats.striking_distance());
    near.filter(|&(cell, ally)| cell != at && ally.team == unit.team && ally.wounds() > 0)
        .map(|(cell, _)| cell)
        .collect()
}

/// The way from `at` to the nearest of some cells.
pub(super) fn toward_nearest(at: Hex, cells: impl Iterator<Item = Hex>) -> Option<Direction> {
    cells.filter(|&cell| cell != at).min_by_key(|cell| cell.distance(at)).map(|cell| at.toward(cell))
}

/// The way from `at` to the nearest enemy that is known, or else heard, or else marked.
pub fn watchful_facing(view: &View, at: Hex) -> Option<Direction> {
    toward_nearest(at, view.units_of(view.side().other()).map(|(cell, _)| cell))
        .or_else(|| toward_nearest(at, view.heard().iter().copied()))
        .or_else(|| toward_nearest(at, view.marks().iter().map(|mark| mark.at)))
}
