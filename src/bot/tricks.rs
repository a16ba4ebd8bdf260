//! What an ability is worth. No bot knows what one does: each is tried under the real rules, and judged by what it leaves.

use super::options::{Stand, toward_nearest};
use super::worth::{LIFE, standing};
use crate::battle::{Act, Board, Deed, Event, Orders, Progress, Trial, Unit};
use crate::content::{Aim, Effect, Team};
use crate::hex::Hex;

/// What keeping an ability for a better moment is worth.
const THRIFT: f32 = 0.3;

/// The uses of a unit's abilities from some stands, in their order. Of those that are alike, the first will do.
pub(super) fn uses(
    board: &Board,
    at: Hex,
    unit: &Unit,
    stands: impl Iterator<Item = Stand>,
) -> impl Iterator<Item = (Stand, Deed)> {
    let (mut kinds, has_any) = (Vec::new(), board.ready_abilities(unit).next().is_some());
    let all = stands
        .take_while(move |_| has_any)
        .flat_map(move |stand| board.ability_deeds(at, stand.cell).map(move |deed| (stand, deed)));
    all.filter(move |&(stand, deed)| {
        let kind = kind(board, unit, stand.cell, deed);
        let is_new = kind.is_some_and(|kind| !kinds.contains(&kind));
        kinds.extend(kind.filter(|_| is_new));
        is_new
    })
}

/// Whether a use from a cell has anyone to act on.
pub(crate) fn could_matter(board: &Board, unit: &Unit, from: Hex, deed: Deed) -> bool {
    kind(board, unit, from, deed).is_some()
}

/// What tells one use from another, unless it could do nothing: its target and its side of that, or else whom it catches.
fn kind(board: &Board, unit: &Unit, from: Hex, deed: Deed) -> Option<(usize, Hex, u32)> {
    let Deed::Use { ability: place, target } = deed else { return None };
    let ability = &board.setup().tables.abilities()[place];
    let near = || board.units_near(target, ability.spread()).filter(|&(_, other)| !std::ptr::eq(other, unit));
    match ability.target {
        Aim::Itself if ability.spread() == 0 => Some((place, Hex::ORIGIN, 0)),
        Aim::Itself | Aim::Cell => {
            let caught =
                near().filter(|(_, other)| other.team != unit.team || !ability.is_hostile()).map(|(cell, _)| cell);
            let (first, count) = caught.fold(None, |so_far: Option<(Hex, u32)>, cell| {
                Some(so_far.map_or((cell, 1), |(first, count)| (first, count + 1)))
            })?;
            Some((place, first, 8 * count + first.toward(from) as u32))
        }
        _ if ability.then.contains(&Effect::Again) && board.unit(target)?.progress != Progress::Spent => None,
        _ if ability.announced || ability.then.contains(&Effect::Again) => Some((place, target, 0)),
        _ => Some((place, target, target.toward(from) as u32)),
    }
}

/// A use that has been played.
pub(super) struct Tried {
    pub after: Trial,
    pub events: Vec<Event>,
    /// What it gains at once.
    pub gain: f32,
}

/// The units near enough to have a part in what the unit on `at` does with an ability.
pub(super) fn workbench(board: &Board, at: Hex, unit: &Unit) -> Trial {
    let abilities = board.ready_abilities(unit).map(|place| &board.setup().tables.abilities()[place]);
    let radius =
        u32::from(unit.stats.move_points) + abilities.map(|it| it.farthest() + it.spread()).max().unwrap_or(0) + 3;
    Trial::new(board.with_only(board.units_near(at, radius).map(|(cell, other)| (cell, other.clone()))).endless())
}

pub(super) fn try_out(before: &Trial, side: Team, from: Hex, to: Hex, deed: Deed) -> Option<Tried> {
    let board = before.board();
    let foes = board.units_of(side.other()).map(|(cell, _)| cell);
    let (facing, mut after) = (toward_nearest(to, foes).unwrap_or(board.unit(from)?.facing), before.clone());
    let events = after.play(Act { from, to, deed, facing }).ok()?;
    let holds = |cell: Hex| board.unit(cell).is_some_and(|unit| unit.team == side && unit.orders == Orders::Hold);
    let unseats = |event: &Event| match *event {
        Event::Shifted { at, .. } | Event::Passed { at, .. } => holds(at),
        Event::Swapped { at, with } => holds(at) || holds(with),
        _ => false,
    };
    let gain = standing(&after, side)
        - standing(before, side)
        - THRIFT
        - if events.iter().any(unseats) { LIFE * LIFE } else { 0.0 };
    Some(Tried { after, events, gain })
}
