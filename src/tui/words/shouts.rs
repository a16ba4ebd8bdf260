//! The words that float over the map while something happens. Only narrow characters can be written there.

use super::battle::{self, unit_name};
use crate::battle::{Board, Event, Harm, Outcome, Unit, Who};
use crate::content::Team;
use crate::hex::Hex;
use crate::tui::look::Tone;
use crate::tui::widgets::text::clean;

fn narrow(name: &str) -> Option<String> {
    (name.is_ascii() && name.len() <= 16).then(|| clean(name))
}

fn spaced(word: &str) -> String {
    word.to_uppercase().chars().map(String::from).collect::<Vec<_>>().join(" ")
}

pub fn blow(damage: u16, blind: bool) -> String {
    match damage {
        0 => "miss".into(),
        _ => format!(" -{damage} {}", if blind { "BLIND! " } else { "" }),
    }
}

pub fn death(fallen: Option<&Who>) -> String {
    let name = fallen.and_then(|who| narrow(who.name.as_deref().unwrap_or(&who.class)));
    name.map_or(" falls ".into(), |name| format!(" {name} falls "))
}

pub fn turn(turn: u32, is_ours: bool) -> String {
    if is_ours { format!("Turn {turn}") } else { "Enemy turn".into() }
}

pub fn verdict(outcome: Outcome, side: Team) -> String {
    spaced(battle::verdict(outcome, side))
}

/// The name of a unit that the battle is about, and what it is.
pub fn entrance(board: &Board, boss: &Unit) -> (String, String) {
    let name = unit_name(board, boss);
    (narrow(&name).map_or(name, |name| spaced(&name)), format!("{}, {} HP", clean(&board.class(boss).name), boss.hp))
}

/// The cell that an event's word floats by, the cell that it must not hide, and the word.
pub fn over_a_cell(event: &Event) -> Option<(Hex, Option<Hex>, String, Tone)> {
    let named = |name: &str| narrow(name).unwrap_or_else(|| "*".into());
    let (at, avoid, word, tone) = match *event {
        Event::Hurt { at, damage, cause: Harm::Crash } => (at, None, format!("-{damage} CRASH!"), Tone::Story),
        Event::Hurt { at, damage, .. } => (at, None, format!("-{damage}"), Tone::Story),
        Event::Healed { at, amount, .. } => (at, None, format!("+{amount}"), Tone::Good),
        Event::Used { at, ref ability, target, .. } => (at, Some(target), named(ability), Tone::Story),
        Event::Afflicted { at, ref status, .. } => (at, None, named(status), Tone::Story),
        Event::Unleashed { ref ability, target, .. } => (target, None, named(ability), Tone::Story),
        Event::Swapped { at, with } => (at, Some(with), "swap".into(), Tone::Story),
        Event::Readied { at, .. } => (at, None, "again".into(), Tone::Good),
        Event::Spawned { at, .. } => (at, None, "arrives".into(), Tone::Story),
        Event::Joined { at } => (at, None, "changes sides".into(), Tone::Story),
        Event::Fenced { between: (at, other), up } => {
            (at, Some(other), if up { "closed" } else { "open" }.into(), Tone::Story)
        }
        Event::Halted { at, .. } => (at, None, "stopped".into(), Tone::Bad),
        Event::Spotted { at } => (at, None, "spotted".into(), Tone::Story),
        Event::Alerted { at } => (at, None, "!".into(), Tone::Story),
        Event::Escaped { at } => (at, None, "safe".into(), Tone::Good),
        _ => return None,
    };
    Some((at, avoid, format!(" {word} "), tone))
}
