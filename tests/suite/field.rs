//! Battles on open ground between units of one plain class, and short words for their commands and events.

use hexmarch::battle::{Battle, Command, Event, Stroke};
use hexmarch::files::Map;
use hexmarch::hex::{Direction, Hex};

use crate::arenas::load;
use crate::helpers::{at, begun};

pub const GROUND: &str = "Hexagon(center: (0, 0), side: 12)";
pub const HERO: &str = "team: Player, at: (0, 0)";
pub const FOE: &str = "team: Enemy, at: (1, 0)";
pub const FAR_FOE: &str = "team: Enemy, at: (-9, 0)";
pub const HOME: Hex = at(0, 0);
pub const NEXT: Hex = at(1, 0);

/// The class `dummy` has 10 HP, attack 5 and defence 1, and never misses. So one hits another for 4.
pub fn field_text(units: &[&str], rest: &str) -> String {
    let with_class =
        |unit: &&str| if unit.contains("class:") { format!("({unit})") } else { format!("(class: \"dummy\", {unit})") };
    let units: Vec<String> = units.iter().map(with_class).collect();
    let dummy =
        r#"(name: "dummy", move_type: Foot, move: 4, hp: 10, attack: 5, defence: 1, hit: 100, angle: 2, hearing: 1)"#;
    let others =
        ["Flying", "Cavalry", "Armor"].map(|way| format!(r#"(name: "{way} dummy", like: "dummy", move_type: {way})"#));
    let shapes = if rest.contains("shapes") { String::new() } else { format!("shapes: [{GROUND}],") };
    format!("Map(classes: [{dummy}, {}], {shapes} units: [{}],\n{rest})", others.join(","), units.join(","))
}

pub fn field_map(units: &[&str], rest: &str) -> Map {
    load(&field_text(units, rest))
}

pub fn field(units: &[&str], rest: &str) -> Battle {
    begun(field_map(units, rest))
}

pub fn painted(shapes: &str) -> String {
    format!("shapes: [{GROUND}, {shapes}],")
}

pub fn spot(q: i32, r: i32, what: &str) -> String {
    painted(&format!("Hexagon(center: ({q}, {r}), side: 1, {what})"))
}

pub const fn attack(from: Hex, target: Hex) -> Command {
    Command::Attack { from, target, facing: Direction::Right }
}

pub fn using(battle: &Battle, name: &str, from: Hex, target: Hex) -> Command {
    Command::Use {
        from,
        ability: battle.board().setup().tables.ability_named(name).unwrap(),
        target,
        facing: Direction::Right,
    }
}

pub const fn walk(from: Hex, to: Hex) -> Command {
    Command::Move { from, to }
}

pub const fn wait(at: Hex, facing: Direction) -> Command {
    Command::Wait { at, facing }
}

pub const fn blow(from: Hex, at: Hex, stroke: Stroke, damage: u16) -> Event {
    Event::Struck { from, at, stroke, blind: false, roll: None, damage }
}

/// The events of some commands.
#[track_caller]
pub fn play(battle: &mut Battle, commands: &[Command]) -> Vec<Event> {
    commands.iter().flat_map(|&command| battle.perform(command).unwrap()).collect()
}

pub fn hp(battle: &Battle, at: Hex) -> Option<u16> {
    battle.board().unit(at).map(|unit| unit.hp)
}
