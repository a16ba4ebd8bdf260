//! The log's line for each event.

use super::battle::{denial, ending, gift, goal, verdict};
use super::grammar::capitalized;
use crate::battle::{Cure, Ending, Event, Halt, Harm, Report, Stroke, Who};
use crate::content::{OrdersSpec, Team};
use crate::hex::Hex;
use crate::tui::look::Tone;
use crate::tui::widgets::text::clean;

fn who(who: Option<&Who>, side: Team) -> String {
    who.map_or_else(String::new, |who| match &who.name {
        Some(name) => clean(name),
        None => format!("{} {}", if who.team == side { "your" } else { "enemy" }, clean(&who.class)),
    })
}

fn repainting(cells: &[Hex], terrain: Option<&str>) -> Option<String> {
    let change = terrain.map_or_else(|| "changes height".into(), |terrain| format!("turns to {}", clean(terrain)));
    Some(format!("the ground {} {} {change}.", if cells.len() > 1 { "near" } else { "at" }, cells.first()?))
}

/// The line for a report in the log of `side`, if it has one.
pub fn report(Report { event, subject, striker, other }: &Report, side: Team) -> Option<(String, Tone)> {
    let [name, by, with] = [subject, striker, other].map(|unit| who(unit.as_ref(), side));
    let ours = subject.as_ref().is_some_and(|who| who.team == side);
    let (harm, help) = if ours { (Tone::Bad, Tone::Good) } else { (Tone::Good, Tone::Plain) };
    let (text, tone) = match event {
        Event::TurnBegan { turn, side: Team::Player } if *turn > 1 => (format!("Turn {turn}."), Tone::Quiet),
        Event::Moved { path } => (format!("{name} moves to {}.", path.last()?), Tone::Quiet),
        Event::Halted { cause: Halt::Ambush, .. } => (format!("{name} runs into a hidden foe!"), harm),
        Event::Halted { cause: Halt::Control, .. } => (format!("{name} is stopped by a hidden foe!"), harm),
        Event::Struck { stroke: Stroke::Counter, damage: 0, .. } => {
            (format!("{by} counters, and misses."), Tone::Plain)
        }
        Event::Struck { damage: 0, .. } => (format!("{by} misses {name}."), Tone::Plain),
        Event::Struck { blind: true, damage, .. } => (format!("{by} blindsides {name} for {damage}!"), harm),
        Event::Struck { stroke: Stroke::Attack, damage, .. } => (format!("{by} hits {name} for {damage}."), harm),
        Event::Struck { stroke: Stroke::Counter, damage, .. } => (format!("{by} counters for {damage}."), harm),
        Event::Struck { stroke: Stroke::Splash, damage, .. } => (format!("{name} is caught too, for {damage}."), harm),
        Event::Struck { stroke: Stroke::Reaction, damage, .. } => {
            (format!("{by} catches {name} on the move for {damage}."), harm)
        }
        Event::Hurt { damage, cause: Harm::Trap, .. } => (format!("{name} springs a trap, and loses {damage}."), harm),
        Event::Hurt { damage, cause: Harm::Spikes, .. } => {
            (format!("{name} treads on spikes, and loses {damage}."), harm)
        }
        Event::Hurt { damage, cause: Harm::Crash, .. } => (format!("{name} loses {damage} in the crash."), harm),
        Event::Hurt { damage, cause: Harm::Named(cause), .. } => {
            (format!("{name} loses {damage} to {}.", clean(cause)), harm)
        }
        Event::Hurt { damage, .. } => (format!("{name} loses {damage}."), harm),
        Event::Healed { amount, cause, .. } => {
            let how = match cause {
                Cure::Healer | Cure::Story => "is healed for",
                Cure::Potion => "drinks a potion, and gains",
                Cure::Rest => "recovers",
                Cure::Drain => "drains",
            };
            (format!("{name} {how} {amount}."), help)
        }
        Event::Died { .. } => (format!("{name} falls."), harm),
        Event::Escaped { .. } => (format!("{name} escapes."), if ours { Tone::Good } else { Tone::Bad }),
        Event::Told { text, .. } | Event::Said { who: None, text } | Event::Concluded { text } => {
            return Some((clean(text), Tone::Story));
        }
        Event::Spotted { at } => (format!("{name} is spotted at {at}."), Tone::Story),
        Event::Lost { .. } => (format!("{name} slips out of sight."), Tone::Quiet),
        Event::Alerted { .. } if !ours || side == Team::Player => (format!("{name} is alerted."), Tone::Plain),
        Event::Used { ability, at, target, .. } => {
            let aim = match other {
                Some(_) => format!(" on {with}"),
                None if at == target => String::new(),
                None => format!(" on {target}"),
            };
            (format!("{name} uses {}{aim}.", clean(ability)), Tone::Plain)
        }
        Event::Announced { ability, .. } => {
            (format!("{} lands on the marked cells next turn!", clean(ability)), Tone::Story)
        }
        Event::Unleashed { ability, target, .. } => (format!("{} lands on {target}.", clean(ability)), Tone::Plain),
        Event::Passed { to, .. } => (format!("{name} goes through to {to}."), Tone::Quiet),
        Event::Shifted { to, .. } => (format!("{name} is driven to {to}."), Tone::Plain),
        Event::Swapped { .. } => (format!("{name} changes places with {with}."), Tone::Plain),
        Event::Afflicted { status, .. } => (format!("{name}: {}.", clean(status)), Tone::Plain),
        Event::Cured { status, .. } => (format!("{name}: {} has ended.", clean(status)), Tone::Quiet),
        Event::Readied { .. } => (format!("{name} can act again."), help),
        Event::Spawned { at, .. } => (format!("{name} arrives at {at}."), Tone::Story),
        Event::Gifted { gift: given, .. } => {
            (format!("{name} gains {}.", Some(gift(given)).filter(|list| !list.is_empty())?), help)
        }
        Event::Ordered { orders: OrdersSpec::Hold, .. } => (format!("{name} must hold its cell."), Tone::Story),
        Event::Joined { .. } if ours => (format!("{name} goes over to the enemy!"), Tone::Bad),
        Event::Joined { .. } => (format!("{name} joins you."), Tone::Good),
        Event::Painted { cells, terrain, .. } => (repainting(cells, terrain.as_deref())?, Tone::Story),
        Event::Fenced { between: (a, b), up } => {
            (format!("a fence {} between {a} and {b}.", if *up { "goes up" } else { "comes down" }), Tone::Story)
        }
        Event::Said { who: Some(who), text } => return Some((format!("{}: {}", clean(who), clean(text)), Tone::Story)),
        Event::Tasked { objective } if side == Team::Enemy => {
            (format!("New objective: {}.", denial(objective, true)), Tone::Story)
        }
        Event::Tasked { objective } => (format!("New objective: {}.", goal(objective)), Tone::Story),
        Event::Overran => {
            ("Triggers were setting each other off without end, and have been stopped.".into(), Tone::Bad)
        }
        Event::Ended { outcome } if matches!(outcome.ending, Ending::Story | Ending::Forfeit) => {
            (format!("{}.", verdict(*outcome, side)), Tone::Story)
        }
        Event::Ended { outcome } => (format!("{}. {}", verdict(*outcome, side), ending(*outcome, side)), Tone::Story),
        _ => return None,
    };
    // An author's own spelling of a name stays as it is.
    let named = [subject, striker]
        .into_iter()
        .flatten()
        .filter_map(|who| who.name.as_deref())
        .any(|name| text.starts_with(name));
    Some((if named { text } else { capitalized(&text) }, tone))
}

/// Why a unit has stopped for new orders.
pub fn interruption(cause: &Report, had_a_plan: bool, side: Team) -> String {
    let why = match &cause.event {
        Event::Halted { cause: Halt::Ambush, .. } => "Stopped short: a hidden foe is in the way.".into(),
        Event::Halted { cause: Halt::Control, .. } => "Stopped short: a hidden foe holds this cell.".into(),
        Event::Halted { cause: Halt::Trap, .. } => "Stopped short by a trap.".into(),
        Event::Spotted { .. } => format!("Stopped: {} came into view.", who(cause.subject.as_ref(), side)),
        _ => "Stopped: the way was not as it looked.".to_owned(),
    };
    if had_a_plan { why + " Nothing is struck until you confirm." } else { why }
}
