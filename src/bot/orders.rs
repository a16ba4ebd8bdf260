//! Sleepers and patrols, until they are alerted.

use super::compass::Bearing;
use super::options::{stands, targets};
use crate::battle::{Act, Board, Deed, Orders, Progress, Unit};
use crate::hex::Hex;

/// The turn of a unit that is still under orders.
pub(super) fn routine(board: &Board, at: Hex, unit: &Unit) -> Option<Act> {
    let to = match &unit.orders {
        orders if !orders.are_dormant() => return None,
        Orders::Patrol { route, next } if unit.progress == Progress::Ready => {
            route.get(*next).map_or(at, |&waypoint| {
                let way = Bearing::along_the_way(board, at, unit, waypoint);
                let stands = stands(board, at, unit, |cell| way.distance(cell)).into_iter().map(|stand| stand.cell);
                stands.min_by_key(|&cell| (way.distance(cell), cell == at && waypoint != at)).unwrap_or(at)
            })
        }
        _ => at,
    };
    let in_sight =
        |target: Hex| to == at && board.in_range(unit, at, target) && board.reveals(unit, at, unit.facing, target);
    let target = targets(board, at, unit).find(|target| in_sight(target.at));
    // A patrol goes on looking the way that it walked.
    let walking = || board.route(at, to).ok().and_then(|way| Some(way.cells.iter().nth_back(1)?.toward(to)));
    let idle = || (Deed::Wait, if to == at { unit.facing } else { walking().unwrap_or(unit.facing) });
    let (deed, facing) = target.map_or_else(idle, |target| (Deed::Attack(target.at), at.toward(target.at)));
    Some(Act { from: at, to, deed, facing })
}

/// The turn of the first of some units that is still under orders.
pub(super) fn obey(board: &Board, units: &[(Hex, &Unit)]) -> Option<Act> {
    units.iter().find_map(|&(at, unit)| routine(board, at, unit))
}
