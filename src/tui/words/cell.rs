//! What is said of one cell.

use super::battle::direction;
use super::grammar::capitalized;
use super::status::visit;
use crate::battle::{Stance, Unit, View};
use crate::content::{Ornament, WeaponRange};
use crate::hex::{Direction, Hex};

/// All that matters about a cell, with its cost for `mover`. `meant` turns a direction on screen into one on the map.
pub fn cell(view: &View, at: Hex, mover: Option<&Unit>, meant: impl Fn(Direction) -> Direction) -> Option<String> {
    let field = view.ground().field(at)?;
    let terrain = view.terrain_of(field);
    let mut notes = Vec::new();
    let mut note = |applies: bool, text: String| notes.extend(applies.then_some(text));
    if let Some(unit) = mover.or(view.unit(at)) {
        note(true, view.entry_cost(unit, at).map_or("no entry".into(), |cost| format!("cost {cost}")));
    }
    note(field.height() > 0, format!("height {}", field.height()));
    note(terrain.defence > 0, format!("def +{}", terrain.defence));
    note(terrain.avoid > 0, format!("avoid {}%", terrain.avoid));
    note(terrain.heal > 0, format!("heals {}", terrain.heal));
    note(terrain.wall, "blocks sight".into());
    note(terrain.conceals && view.setup().fog, "conceals".into());
    note(view.setup().is_goal(at), "objective".into());
    note(view.setup().must_hold(at), "keep the enemy off it".into());
    for intent in view.units().filter_map(|(_, unit)| unit.intent()) {
        let name = &view.setup().tables.abilities()[intent.ability].name;
        note(view.doomed_cells(intent).any(|cell| cell == at), format!("{name} will land here"));
    }
    let mut lookouts =
        view.units_near(at, WeaponRange::MAX.into()).filter(|(_, unit)| unit.keeps_watch() && unit.team != view.side());
    note(lookouts.any(|(post, unit)| view.covers(Stance::new(unit, post), at)), "watched by an enemy".into());
    note(view.can_visit(at, None), visit(view, at));
    for (_, ornament) in view.space().ornaments_at(at).take(4) {
        note(
            true,
            match ornament {
                Ornament::Potion { heal } => format!("potion +{heal}"),
                Ornament::Spikes { damage } => format!("spikes -{damage}"),
            },
        );
    }
    let fences: Vec<_> =
        Direction::ALL.into_iter().filter(|&side| view.fenced(at, meant(side))).map(direction).collect();
    note(!fences.is_empty(), format!("fence {}", fences.join(" ")));
    note(view.heard().contains(&at), "something is heard".into());
    for mark in view.marks().iter().filter(|mark| mark.at == at) {
        note(true, format!("{} seen in turn {}", view.setup().tables.classes()[mark.class].name, mark.turn));
    }
    let text = if notes.is_empty() { "open ground".into() } else { notes.join(", ") };
    Some(capitalized(&text))
}
