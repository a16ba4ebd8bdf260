//! What a unit can do, as all the bots see it.

use crate::battle::{Board, Command, Deed, LEASH, Orders, Progress, Stance, Unit, View};
use crate::hex::{Direction, Hex};

/// What a life is worth beyond its hit points, and how many times that for one on which the battle hangs.
pub(super) const LIFE: f32 = 8.0;
pub(super) const PRIZED: f32 = 4.0;
/// The share that counts of the damage in the enemy's reply.
pub(super) const REPLY_TAKEN: f32 = 0.6;

/// A whole turn for one unit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub from: Hex,
    pub to: Hex,
    pub deed: Deed,
    pub facing: Direction,
    pub score: f32,
}

impl Candidate {
    /// Its first command. After a move the bot thinks again, as the move may have uncovered something.
    pub fn command(self) -> Command {
        let Self { from, to, facing, .. } = self;
        if from == to { self.deed.command(from, facing) } else { Command::Move { from, to } }
    }

    /// Keeps the better of two plans, and the earlier of equals.
    pub fn improve(self, best: &mut Option<Self>) {
        if best.is_none_or(|best| self.score > best.score) {
            *best = Some(self);
        }
    }
}

/// The units to think about now: one that has moved and must act, or else up to `most` of those that are ready.
pub(super) fn pending(view: &View, most: usize) -> Vec<(Hex, &Unit)> {
    let own = view.units_of(view.side());
    if let Some(moved) = own.clone().find(|(_, unit)| unit.progress == Progress::Moved) {
        vec![moved]
    } else {
        // A protector waits to see where its ward goes, unless all that are left wait for each other.
        let ready = own.filter(|(_, unit)| unit.progress == Progress::Ready);
        let will_move = |cell: Hex| view.active(cell).is_ok();
        let free: Vec<_> =
            ready.clone().filter(|&(at, unit)| !ward(view, at, unit).is_some_and(will_move)).take(most).collect();
        if free.is_empty() { ready.take(most).collect() } else { free }
    }
}

/// The cells from which a unit may act. One that protects another keeps near it, or comes as near as it can.
pub(super) fn stands(view: &View, at: Hex, unit: &Unit) -> Vec<Hex> {
    let mut cells = view.stands(at);
    if let Some(ward) = ward(view, at, unit) {
        let leash = cells.iter().map(|cell| cell.distance(ward)).min().unwrap_or(0).max(LEASH);
        cells.retain(|cell| cell.distance(ward) <= leash);
    }
    cells
}

/// The cell that this unit defends, or that of the unit that it protects.
pub(super) fn ward(view: &View, at: Hex, unit: &Unit) -> Option<Hex> {
    let name = match &unit.orders {
        Orders::Protect(name) => name,
        &Orders::Defend(post) => return Some(post),
        _ => return None,
    };
    let namesakes = view.units().filter(|&(cell, other)| cell != at && other.is_named(name));
    namesakes.map(|(cell, _)| cell).min_by_key(|cell| cell.distance(at))
}

/// The known enemies that a unit might be able to strike this turn.
pub(super) fn targets<'a>(view: &'a View, at: Hex, unit: &Unit) -> impl Iterator<Item = Stance<'a>> + Clone + use<'a> {
    let within = unit.stats.striking_distance();
    let near = view.units_of(view.side().other()).filter(move |(cell, _)| cell.distance(at) <= within);
    near.map(|(cell, foe)| Stance::new(foe, cell))
}

/// The wounded allies that a unit might be able to heal this turn.
pub(super) fn patients(view: &View, at: Hex, unit: &Unit) -> Vec<Hex> {
    let near = |cell: Hex| unit.stats.heal > 0 && cell != at && cell.distance(at) <= unit.stats.striking_distance();
    view.units_of(view.side()).filter(|&(cell, ally)| near(cell) && ally.wounds() > 0).map(|(cell, _)| cell).collect()
}

/// The way from `at` to the nearest enemy that is known, or else heard, or else marked.
pub fn watchful_facing(view: &View, at: Hex) -> Option<Direction> {
    let nearest =
        |cells: &mut dyn Iterator<Item = Hex>| cells.filter(|&cell| cell != at).min_by_key(|cell| cell.distance(at));
    nearest(&mut view.units_of(view.side().other()).map(|(cell, _)| cell))
        .or_else(|| nearest(&mut view.heard().iter().copied()))
        .or_else(|| nearest(&mut view.marks().iter().map(|mark| mark.at)))
        .map(|cell| at.toward(cell))
}

/// Whether the battle hangs on a unit's life.
pub(super) fn is_prized(board: &Board, unit: &Unit) -> bool {
    unit.must_live || board.setup().objective.targets(unit)
}

/// A chance in percent as a fraction.
pub(super) fn odds(chance: u8) -> f32 {
    f32::from(chance) / 100.0
}

/// A count or a distance as a weight.
pub(super) fn weight(number: u32) -> f32 {
    u16::try_from(number).unwrap_or(u16::MAX).into()
}
