//! Guards and patrols, until they are alerted.

use super::options::{Candidate, stands, targets};
use crate::battle::{Command, Deed, Orders, Progress, View};
use crate::hex::Hex;

/// The next command of the first unit that is still under orders.
pub(super) fn obey(view: &View) -> Option<Command> {
    let own = view.units_of(view.side());
    let acting = own.clone().find(|(_, unit)| unit.progress == Progress::Moved);
    let (at, unit) = acting
        .or_else(|| own.clone().find(|(_, unit)| unit.progress == Progress::Ready && unit.orders.are_dormant()))?;
    let to = match &unit.orders {
        orders if !orders.are_dormant() => return None,
        Orders::Patrol { route, next } if unit.progress == Progress::Ready => {
            let (mover, stands) = (view.mover(unit), stands(view, at, unit));
            // Units are left out of the search, as one may stand on the waypoint or in a doorway for now.
            let bare = view.space().without_tokens(0);
            let way =
                route.get(*next).and_then(|&waypoint| bare.path(at, waypoint, None, |step| mover.over_ground(step)));
            let furthest = |cells: Vec<Hex>| cells.into_iter().take(100).rfind(|cell| stands.contains(cell));
            way.and_then(|way| furthest(way.cells)).unwrap_or(at)
        }
        _ => at,
    };
    let in_sight = |target: Hex| view.in_range(unit, at, target) && view.reveals(unit, at, unit.facing, target);
    let target = targets(view, at, unit).find(|target| in_sight(target.at));
    let (deed, facing) =
        target.map_or((Deed::Wait, unit.facing), |target| (Deed::Attack(target.at), at.toward(target.at)));
    Some(Candidate { from: at, to, deed, facing, score: 0.0 }.command())
}
