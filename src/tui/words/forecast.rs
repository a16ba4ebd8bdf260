//! What a forecast says: its beats, the terms of a blow, and the threat that follows.

use super::battle::{direction, unit_name};
use super::grammar::{capitalized, counted};
use crate::battle::{Beat, Blow, Board, Cure, Event, Factor, Harm, Stroke, Term, Threat, Unit};
use crate::hex::Direction;
use crate::tui::widgets::text::{clean, columns, shortened};

pub const IF_IT_MISSES: &str = "Only if it misses:";
pub const IF_YOU_MISS: &str = "Only if you miss:";
pub const BLIND_SIDE: &str = "Blind side: a sure hit, and no counter.";
pub const NO_COUNTER: &str = "No counter.";
pub const STRIKES_FIRST: &str = "It strikes first.";
pub const SEEN_COMING: &str = "It saw you coming.";
pub const CANNOT_HIT: &str = "It cannot hit.";

/// What a beat that changes hit points is, if it needs a line of its own.
pub fn headline(beat: &Beat) -> Option<String> {
    let harm = |label: &str, damage: u16| {
        format!("{label}{:1$}{damage:>2} dmg", "", 8_usize.saturating_sub(columns(label)).max(1))
    };
    Some(match &beat.event {
        Event::Struck { stroke, damage, .. } => {
            let label = match stroke {
                Stroke::Counter => "Counter",
                Stroke::Reaction => "Caught",
                Stroke::Attack | Stroke::Splash => "Attack",
            };
            format!("{} {:>3}%", harm(label, *damage), beat.blow.as_ref()?.chance)
        }
        Event::Hurt { damage, cause, .. } => match cause {
            Harm::Trap => harm("Trap", *damage),
            Harm::Spikes => harm("Spikes", *damage),
            Harm::Crash => harm("Crash", *damage),
            Harm::Named(name) => harm(&shortened(&capitalized(&clean(name)), 14), *damage),
            Harm::Story => harm("Harm", *damage),
        },
        Event::Healed { amount, cause, .. } => match cause {
            Cure::Healer | Cure::Rest | Cure::Story => format!("Heal {amount}"),
            Cure::Potion => format!("Potion +{amount}"),
            Cure::Drain => format!("Drain +{amount}"),
        },
        _ => return None,
    })
}

/// What a beat does besides changing hit points, if anything. `board` is as it stands before the act.
pub fn consequence(board: &Board, beat: &Beat) -> Option<String> {
    let name = || Some(capitalized(&unit_name(board, board.unit(beat.subject?)?)));
    Some(match &beat.event {
        Event::Shifted { to, .. } if board.unit(beat.subject?)?.intent().is_some() => {
            format!("{} is driven to {to}, and loses its aim.", name()?)
        }
        Event::Shifted { to, .. } => format!("{} is driven to {to}.", name()?),
        Event::Passed { to, .. } => format!("{} goes to {to}.", name()?),
        Event::Announced { .. } => "It lands as your next turn begins.".into(),
        Event::Swapped { with, .. } => format!("{} swaps to {with}.", name()?),
        Event::Afflicted { status, .. } => {
            let tables = &board.setup().tables;
            let turns = tables.statuses()[tables.status_named(status)?].turns;
            format!("{}: {} for {}.", name()?, clean(status), counted(turns as usize, "turn"))
        }
        Event::Cured { status, .. } => format!("{} loses {}.", name()?, clean(status)),
        Event::Readied { .. } => format!("{} acts again.", name()?),
        Event::Painted { cells, terrain: Some(terrain), .. } => {
            format!("{} turns to {}.", cells.first()?, clean(terrain))
        }
        Event::Painted { cells, height, .. } => format!("{} goes to height {}.", cells.first()?, (*height)?),
        _ => return None,
    })
}

pub fn turning(board: &Board, unit: &Unit, on_screen: Direction) -> String {
    format!("{} turns {}.", capitalized(&unit_name(board, unit)), direction(on_screen))
}

/// What the enemy could do to a unit. The verdict leads, so that it is never cut off or split between lines.
pub fn threat(threat: Threat) -> String {
    let verdict = match (threat.is_fatal(), threat.only_after_a_miss) {
        (true, true) => "It could die after a miss: ",
        (true, false) => "It could die: ",
        (false, _) => "",
    };
    let (foes, damage) = (counted(threat.attackers, "foe"), threat.damage);
    let who = if threat.upkeep > 0 { format!("{foes} and its status") } else { foes };
    match threat.blind {
        _ if damage == threat.upkeep => capitalized(&format!("{verdict}it loses {damage} as its next turn begins.")),
        Some(blind) => format!("{verdict}{who} can deal {damage} damage ({blind} blind)."),
        None if threat.attackers == 0 => format!("{verdict}no limit is known to what an ability or a trait could do."),
        None => format!("{verdict}{who} can deal at most {damage} damage."),
    }
}

/// The terms of a blow, in lines of at most `width` columns.
pub fn reasons(board: &Board, blow: &Blow, width: usize) -> Vec<String> {
    let name = |term: &Term| match term.factor {
        Factor::Weapon => "atk".to_owned(),
        Factor::Blind => "blind".into(),
        Factor::Height => "height".into(),
        Factor::Trait(place) => clean(&board.setup().tables.traits()[usize::from(place)].name).to_lowercase(),
        Factor::Defence => "def".into(),
        Factor::Terrain(_) => "terrain".into(),
        Factor::Cover => "cover".into(),
    };
    let (weapon, others): (Vec<&Term>, Vec<&Term>) = blow.terms.iter().partition(|term| term.factor == Factor::Weapon);
    let damage = others.iter().filter(|term| term.damage != 0).map(|term| format!("{:+} {}", term.damage, name(term)));
    let chance =
        others.iter().filter(|term| term.hit != 0 && !blow.blind).map(|term| format!("{:+}% {}", term.hit, name(term)));
    let mut terms: Vec<String> =
        weapon.iter().map(|term| format!("{} {}", term.damage, name(term))).chain(damage).chain(chance).collect();
    terms.dedup_by(|next, line| {
        let fits = line.len() + 1 + next.len() <= width;
        if fits {
            line.extend([" ", next]);
        }
        fits
    });
    terms
}
