//! The lines above and below the map.

use super::battle::unit_name;
use crate::battle::{Unit, View};
use crate::content::{Ability, Aim, Team};
use crate::hex::Hex;
use crate::space::Path;
use crate::tui::Speed;

pub const YOUR_MOVE: &str = "Your move";
pub const ENEMYS_MOVE: &str = "Enemy's move";
pub const BOTS_MOVE: &str = "Bot's move";
pub const HUNT: &str = "The hunt is on: both sides are heard at any distance.";
pub const LULL: &str = "No enemy is on the field, but the battle is not over.";
pub const INTRUDER: &str = "An enemy is on <>. Fell it or drive it off in this turn, or the battle is lost.";
pub const REARGUARD: &str = "This is your last unit on the field. If it falls, the battle is lost.";
pub const UNSEEN_FOES: &str = "Unseen foes are near, and are not counted.";
/// Ends advice that has been cut short.
pub const MORE: &str = "... (see the log)";
pub const BRIEFING: &str = "Briefing";
pub const STORY: &str = "Story";
pub const WILL_VISIT: &str = "It will visit this place.";
pub const ON_THE_WAY: &str = "On the way";

pub fn turn(view: &View) -> String {
    let last_turn = view.setup().last_turn();
    format!("Turn {}{}", view.turn(), last_turn.map(|last| format!("/{last}")).unwrap_or_default())
}

/// How far a replay has come. With no speed, it is paused.
pub fn replay((played, all): (usize, usize), speed: Option<Speed>, side: Option<Team>) -> String {
    let pace = speed.map_or("paused", |speed| ["slow", "normal", "fast", "fastest"][speed as usize]);
    let eyes = side.map(|side| format!(" as {side}")).unwrap_or_default();
    format!("Replay{eyes} {played}/{all}, {pace}")
}

pub fn path(to: Hex, path: &Path, mover: &Unit) -> String {
    format!("Path to {to}: cost {} of {}.", path.cost, mover.stats.move_points)
}

pub fn wait_to(claim: &str) -> String {
    format!("Wait on this cell to {claim}.")
}

/// Whom a cell that can be visited is for.
pub fn visit(view: &View, cell: Hex) -> String {
    let (all, mut guests) =
        (view.units_of(view.side()), view.units_of(view.side()).filter(|&(at, _)| view.can_visit(cell, Some(at))));
    match guests.next() {
        Some((_, unit)) if guests.count() == 0 && all.count() > 1 => format!("{} can visit", unit_name(view, unit)),
        _ => "a place to visit".into(),
    }
}

pub fn talk(view: &View, speaker: &Unit, listener: &Unit) -> String {
    format!("{} will talk to {} from here.", unit_name(view, speaker), unit_name(view, listener))
}

/// What the ability that is being aimed does.
pub fn ability(ability: &Ability, has_targets: bool) -> String {
    match ability.about.trim() {
        _ if !has_targets => format!("{}: there is nobody to use it on. {}", ability.name, ability.about),
        "" if ability.target == Aim::Itself => format!("{}: choose the cell to use it from.", ability.name),
        "" => format!("{}: choose its target.", ability.name),
        about => format!("{}: {about}", ability.name),
    }
}

/// Names what is `shown`, and the sides on which the map goes on past the window.
pub fn caption(shown: &[Option<&str>], overflow: [bool; 4]) -> Option<String> {
    let shown: Vec<&str> = shown.iter().copied().flatten().collect();
    let sides = ["left", "right", "up", "down"].into_iter().zip(overflow);
    let more: Vec<&str> = sides.filter_map(|(side, more)| more.then_some(side)).collect();
    let sentence = |opening, parts: Vec<&str>| (!parts.is_empty()).then(|| format!("{opening} {}.", parts.join(", ")));
    [sentence("Showing", shown), sentence("More map:", more)].into_iter().flatten().reduce(|a, b| format!("{a} {b}"))
}
