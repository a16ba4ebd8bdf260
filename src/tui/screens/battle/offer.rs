//! What is put on offer first: the deed, the cell to do it from, and the facing.

use std::cmp::Reverse;

use crate::battle::{Act, Deed, View};
use crate::bot::{best_strike_cells, watchful_facing};
use crate::content::Team;
use crate::hex::{Direction, Hex, Hexagon};

/// What confirming on the unit on `target` means.
pub(super) fn deed_at(view: &View, target: Hex) -> Deed {
    if view.unit(target).is_some_and(|other| other.team == view.side()) {
        Deed::Heal(target)
    } else {
        Deed::Attack(target)
    }
}

/// Toward the enemy that is struck, else the nearest known threat, else as it stands.
pub(super) fn offered_facing(view: &View, unit: Hex, to: Hex, deed: Deed) -> Direction {
    if let Deed::Attack(target) = deed {
        return to.toward(target);
    }
    watchful_facing(view, to).or(view.unit(unit).map(|unit| unit.facing)).unwrap_or(Direction::Right)
}

pub(super) fn offered_act(view: &View, from: Hex, to: Hex, deed: Deed) -> Act {
    Act { from, to, deed, facing: offered_facing(view, from, to, deed) }
}

/// The chance that an act wins the battle or takes the unit off the map to safety.
fn chance_of_success(view: &View, act: Act) -> f32 {
    view.preview(act)
        .map_or(0.0, |preview| preview.chance(|course| course.winner() == Some(view.side()) || course.escapes()))
}

/// The cells from which the unit on `unit` can strike or heal `target`: the likeliest to win first, then the best.
pub(super) fn strike_cells(view: &View, unit: Hex, target: Hex) -> Vec<Hex> {
    let chance = |cell: Hex| chance_of_success(view, offered_act(view, unit, cell, deed_at(view, target)));
    let mut cells: Vec<(Hex, f32)> =
        best_strike_cells(view, unit, target).into_iter().map(|cell| (cell, chance(cell))).collect();
    cells.sort_by(|a, b| b.1.total_cmp(&a.1));
    cells.into_iter().map(|(cell, _)| cell).collect()
}

/// What the unit on `unit` can do where it stands, and the place of the deed to offer. Enemies come first, weakest
/// first, and waiting last. The deed on offer is the likeliest to win, and else the first.
pub(super) fn deeds_on_offer(view: &View, unit: Hex) -> (Vec<Deed>, usize) {
    let range = view.unit(unit).map_or(0, |unit| unit.stats.range.1.into());
    let mut targets: Vec<Hex> = Hexagon::around(unit, range).filter(|&at| view.can_act_on(unit, unit, at)).collect();
    targets.sort_by_key(|&at| view.unit(at).map(|other| (other.team == Team::Player, other.hp)));
    let deeds: Vec<Deed> = targets.into_iter().map(|target| deed_at(view, target)).chain([Deed::Wait]).collect();
    let rank = |(place, &deed): (usize, &Deed)| {
        let chance = chance_of_success(view, offered_act(view, unit, unit, deed));
        // Where waiting is enough, it is sure, and nothing is gained by a blow.
        (deed == Deed::Wait && chance > 0.0, chance.to_bits(), Reverse(place))
    };
    let offered = deeds.iter().enumerate().map(rank).max().map_or(0, |(.., Reverse(place))| place);
    (deeds, offered)
}
