//! What is put on offer first: the deed, the cell to do it from, and the facing.

use std::cmp::{Ordering, Reverse};

use crate::battle::{Act, Deed, Unit, View};
use crate::bot::{Guide, best_strike_cells, best_use_cells, could_matter, watchful_facing, worth_of_striking};
use crate::content::Aim;
use crate::hex::{Direction, Hex, Hexagon};

/// The blow or the healing that the unit on `target` could be given.
pub(super) fn plain_deed(view: &View, target: Hex) -> Deed {
    if view.unit(target).is_some_and(|other| other.team == view.side()) {
        Deed::Heal(target)
    } else {
        Deed::Attack(target)
    }
}

/// The units that the unit on `unit` would talk to if it finished its turn on `cell`.
pub(super) fn listeners(view: &View, unit: Hex, cell: Hex) -> impl Iterator<Item = Hex> {
    view.talks().filter(move |&(from, to)| from == unit && to.distance(cell) == 1).map(|(_, to)| to)
}

/// What confirming on the unit on `target` offers, and the cells to do it from. A talk comes before an attack.
pub(super) fn aim(view: &View, unit: Hex, target: Hex) -> Option<(Deed, Vec<Hex>)> {
    let with_cells = |deed| Some((deed, cells_for(view, unit, target, deed))).filter(|(_, cells)| !cells.is_empty());
    with_cells(Deed::Wait).or_else(|| with_cells(plain_deed(view, target)))
}

/// The units that the unit on `unit` can strike, heal or talk to in this turn.
pub(super) fn targets(view: &View, unit: Hex) -> Vec<Hex> {
    let Some(stats) = view.unit(unit).map(|unit| unit.stats) else { return Vec::new() };
    let (reach, range) = (view.reach(unit), u32::from(stats.range.1));
    let acts_from =
        |from: Hex, at: Hex| view.can_act_on(unit, from, at) || listeners(view, unit, from).any(|other| other == at);
    let near = view.units().map(|(at, _)| at).filter(|at| at.distance(unit) <= stats.striking_distance());
    near.filter(|&at| Hexagon::around(at, range).any(|from| reach.contains(from) && acts_from(from, at))).collect()
}

/// The same, with intruders and talks first, then the enemies that are best to strike, and then the allies that are most hurt.
pub(super) fn best_targets(view: &View, unit: Hex) -> Vec<Hex> {
    let rank = |at: Hex| {
        let (is_a_talk, worth) = (view.talks().any(|pair| pair == (unit, at)), worth_of_striking(view, unit, at));
        let must_go = worth.is_some() && view.intruders().any(|cell| cell == at);
        (
            at,
            (
                must_go,
                is_a_talk,
                worth.is_some(),
                worth.unwrap_or_else(|| view.unit(at).map_or(0, Unit::wounds).into()),
            ),
        )
    };
    let mut ranked: Vec<_> = targets(view, unit).into_iter().map(rank).collect();
    ranked.sort_by(|a, b| b.1.partial_cmp(&a.1).unwrap_or(Ordering::Equal));
    ranked.into_iter().map(|(at, _)| at).collect()
}

/// Those of `cells` from which the unit on `unit` would strike the enemy on `target` blind.
pub(super) fn blind_stands(
    view: &View,
    unit: Hex,
    target: Hex,
    cells: impl Iterator<Item = Hex>,
) -> impl Iterator<Item = Hex> {
    cells.filter(move |&from| view.forecast(unit, from, target).is_ok_and(|forecast| forecast.blow.blind))
}

/// The safe cell within `pace` cells that takes the unit on `unit` farthest toward `goal`, or else toward the objective.
pub(super) fn step_forward(guide: &mut Guide, view: &View, unit: Hex, goal: Option<Hex>, pace: u32) -> Option<Hex> {
    let cells: Vec<Hex> =
        guide.cells_on_the_way(view, unit, goal).into_iter().filter(|cell| cell.distance(unit) <= pace).collect();
    let risky = view.unsafe_cells(unit, cells.iter().copied());
    cells.into_iter().find(|cell| !risky.contains(cell))
}

/// The cells that an ability of the unit on `unit` can be used on in this turn: those with a unit first, nearest first.
pub(super) fn ability_targets(view: &View, unit: Hex, wanted: usize) -> Vec<Hex> {
    let (Some(user), is_at_a_cell) = (view.unit(unit), view.setup().tables.abilities()[wanted].target == Aim::Cell)
    else {
        return Vec::new();
    };
    let is_wanted = |from: Hex, deed: Deed| {
        matches!(deed, Deed::Use { ability, .. } if ability == wanted)
            && (is_at_a_cell || could_matter(view, user, from, deed))
    };
    let deeds = view
        .stands(unit)
        .into_iter()
        .flat_map(|from| view.ability_deeds(unit, from).filter(move |&deed| is_wanted(from, deed)));
    let mut cells: Vec<Hex> = deeds.filter_map(Deed::target).collect();
    cells.sort_by_key(|&cell| (view.unit(cell).is_none(), cell.distance(unit), cell));
    cells.dedup();
    cells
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

/// The cells from which the unit on `unit` can do a deed to `target`: the likeliest to win first, then the best.
pub(super) fn cells_for(view: &View, unit: Hex, target: Hex, deed: Deed) -> Vec<Hex> {
    let cells: Vec<Hex> = match deed {
        Deed::Wait if view.talks().all(|pair| pair != (unit, target)) => Vec::new(),
        Deed::Wait => view.stands(unit).into_iter().filter(|cell| cell.distance(target) == 1).collect(),
        Deed::Use { .. } => best_use_cells(view, unit, deed),
        _ => best_strike_cells(view, unit, target),
    };
    let chance = |cell: Hex| chance_of_success(view, offered_act(view, unit, cell, deed));
    let mut cells: Vec<(Hex, f32)> = cells.into_iter().map(|cell| (cell, chance(cell))).collect();
    cells.sort_by(|a, b| b.1.total_cmp(&a.1));
    cells.into_iter().map(|(cell, _)| cell).collect()
}

/// What the unit on `unit` can do where it stands, and the place of the deed to offer. Enemies come first, weakest
/// first, and waiting last. The deed on offer is a talk, else the likeliest to win, and else the first.
pub(super) fn deeds_on_offer(view: &View, unit: Hex) -> (Vec<Deed>, usize) {
    let range = view.unit(unit).map_or(0, |unit| unit.stats.range.1.into());
    let mut targets: Vec<Hex> = Hexagon::around(unit, range).filter(|&at| view.can_act_on(unit, unit, at)).collect();
    targets.sort_by_key(|&at| view.unit(at).map(|other| (other.team == view.side(), other.hp)));
    let deeds: Vec<Deed> = targets.into_iter().map(|target| plain_deed(view, target)).chain([Deed::Wait]).collect();
    let rank = |(place, &deed): (usize, &Deed)| {
        let chance = chance_of_success(view, offered_act(view, unit, unit, deed));
        // Where waiting is enough, it is sure, and nothing is gained by a blow.
        (
            deed == Deed::Wait && (chance > 0.0 || listeners(view, unit, unit).next().is_some()),
            chance.to_bits(),
            Reverse(place),
        )
    };
    let offered = deeds.iter().enumerate().map(rank).max().map_or(0, |(.., Reverse(place))| place);
    (deeds, offered)
}
