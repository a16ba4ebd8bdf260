//! What a unit can do, as all the bots see it.

use crate::battle::{Command, Deed, Progress, Stance, Unit, View};
use crate::hex::{Direction, Hex};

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
    match own.clone().find(|(_, unit)| unit.progress == Progress::Moved) {
        Some(moved) => vec![moved],
        None => own.filter(|(_, unit)| unit.progress == Progress::Ready).take(most).collect(),
    }
}

/// The reach of the unit on `at`: cheapest first, then in reading order, so that no tie is left to the flood.
pub(super) fn reach_in_order(view: &View, at: Hex) -> Vec<Hex> {
    let mut cells: Vec<_> = view.reach(at).iter().collect();
    cells.sort_unstable_by_key(|&(cell, cost)| (cost, cell));
    cells.into_iter().map(|(cell, _)| cell).collect()
}

/// The cells from which a unit can still act this turn.
pub(super) fn stands(view: &View, at: Hex, unit: &Unit) -> Vec<Hex> {
    if unit.progress == Progress::Ready { reach_in_order(view, at) } else { vec![at] }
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

/// A chance in percent as a fraction.
pub(super) fn odds(chance: u8) -> f32 {
    f32::from(chance) / 100.0
}

/// A count or a distance as a weight.
pub(super) fn weight(number: u32) -> f32 {
    u16::try_from(number).unwrap_or(u16::MAX).into()
}
