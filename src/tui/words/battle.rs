//! Events, objectives and traits, put into words.

use super::grammar::{capitalized, counted};
use crate::battle::{
    BLIND_BONUS, Beat, Blow, Board, COVER_PENALTY, Cure, DeadEnd, Ending, Event, Halt, Harm, Outcome, Report, Stroke,
    Threat, Unit, Who,
};
use crate::content::{Objective, Stats, Team, Trait};
use crate::hex::Direction;
use crate::tui::widgets::text::clean;

/// What a line of the log means for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Quiet,
    Plain,
    Good,
    Bad,
    Story,
}

/// A unit's name, or else its class.
pub fn unit_name(board: &Board, unit: &Unit) -> String {
    clean(unit.name.as_deref().unwrap_or(&board.class(unit).name))
}

fn who(who: Option<&Who>) -> String {
    who.map_or_else(String::new, |who| match (&who.name, who.team) {
        (Some(name), _) => clean(name),
        (None, Team::Player) => format!("your {}", clean(&who.class)),
        (None, Team::Enemy) => format!("enemy {}", clean(&who.class)),
    })
}

/// The log's line for a report, if it has one.
pub fn report(Report { event, subject, striker }: &Report) -> Option<(String, Tone)> {
    let (name, by) = (who(subject.as_ref()), who(striker.as_ref()));
    let ours = subject.as_ref().is_some_and(|who| who.team == Team::Player);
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
        Event::Hurt { damage, cause: Harm::Trap, .. } => (format!("{name} springs a trap, and loses {damage}."), harm),
        Event::Hurt { damage, cause: Harm::Spikes, .. } => {
            (format!("{name} treads on spikes, and loses {damage}."), harm)
        }
        Event::Healed { amount, cause, .. } => {
            let how = match cause {
                Cure::Healer => "is healed for",
                Cure::Potion => "drinks a potion, and gains",
                Cure::Rest => "recovers",
                Cure::Drain => "drains",
            };
            (format!("{name} {how} {amount}."), help)
        }
        Event::Died { .. } => (format!("{name} falls."), harm),
        Event::Escaped { .. } => (format!("{name} escapes."), Tone::Good),
        Event::Told { text, .. } => return Some((clean(text), Tone::Story)),
        Event::Spotted { at } => (format!("{name} is spotted at {at}."), Tone::Story),
        Event::Lost { .. } => (format!("{name} slips out of sight."), Tone::Quiet),
        Event::Alerted { .. } => (format!("{name} is alerted."), Tone::Plain),
        Event::Ended { outcome } => (format!("{}. {}", verdict(*outcome), ending(*outcome)), Tone::Story),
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

pub const fn verdict(outcome: Outcome) -> &'static str {
    if matches!(outcome.winner, Team::Player) { "Victory" } else { "Defeat" }
}

pub const fn ending(outcome: Outcome) -> &'static str {
    match (outcome.ending, outcome.winner) {
        (Ending::Rout, Team::Player) => "The enemy is routed.",
        (Ending::Rout, Team::Enemy) => "None of your units is left.",
        (Ending::Objective, _) => "The objective is met.",
        (Ending::OutOfTime, _) => "Time has run out.",
    }
}

pub fn objective(board: &Board) -> String {
    match &board.setup().objective {
        _ if board.setup().sandbox => "Sandbox".into(),
        Objective::Rout => "Rout the enemy".into(),
        Objective::Seize(cell) => format!("Seize <> at {cell}"),
        Objective::Survive(turns) => format!("Survive {}", counted(*turns as usize, "turn")),
        Objective::Escape(cell) => format!("Escape by <> at {cell}"),
        Objective::Defeat(name) => format!("Defeat {}", clean(name)),
    }
}

pub const fn direction(direction: Direction) -> &'static str {
    ["up-right", "right", "down-right", "down-left", "left", "up-left"][direction as usize]
}

pub fn range(stats: &Stats) -> String {
    let (near, far) = stats.range;
    if near == far { near.to_string() } else { format!("{near}-{far}") }
}

pub fn traits(stats: &Stats) -> String {
    let heal = (stats.heal > 0).then(|| format!("Heal {}", stats.heal));
    heal.into_iter().chain(stats.traits.iter().map(|one| one.to_string())).collect::<Vec<_>>().join(", ")
}

/// A unit's numbers on one line.
pub fn stats(stats: &Stats) -> String {
    let Stats { max_hp, attack, defence, hit, move_points, .. } = stats;
    let cone = u16::from(stats.angle) * 60;
    format!(
        "HP {max_hp}  Atk {attack}  Def {defence}  Hit {hit}%  Rng {}  Move {move_points}  Cone {cone}",
        range(stats)
    )
}

/// What a beat of a forecast is, if it needs a line of its own.
pub fn headline(beat: &Beat) -> Option<String> {
    let harm = |label: &str, damage: u16| format!("{label:<8}{damage:>2} dmg");
    Some(match beat.event {
        Event::Struck { stroke, damage, .. } => {
            let label = if stroke == Stroke::Counter { "Counter" } else { "Attack" };
            format!("{} {:>3}%", harm(label, damage), beat.blow?.chance)
        }
        Event::Hurt { damage, cause, .. } => harm(if cause == Harm::Trap { "Trap" } else { "Spikes" }, damage),
        Event::Healed { amount, cause, .. } => match cause {
            Cure::Healer | Cure::Rest => format!("Heal {amount}"),
            Cure::Potion => format!("Potion +{amount}"),
            Cure::Drain => format!("Drain +{amount}"),
        },
        _ => return None,
    })
}

/// What the enemy could do to a unit. The verdict leads, so that it is never cut off or split between lines.
pub fn threat(threat: Threat) -> String {
    let verdict = match (threat.is_fatal(), threat.only_after_a_miss) {
        (true, true) => "It could die after a miss: ",
        (true, false) => "It could die: ",
        (false, _) => "",
    };
    let (foes, damage) = (counted(threat.attackers, "foe"), threat.damage);
    match threat.blind {
        Some(blind) => format!("{verdict}{foes} can deal {damage} damage ({blind} blind)."),
        None => format!("{verdict}{foes} can deal at most {damage} damage."),
    }
}

/// Why a unit has stopped for new orders.
pub fn interruption(cause: &Report, had_a_plan: bool) -> String {
    let why = match &cause.event {
        Event::Halted { cause: Halt::Ambush, .. } => "Stopped short: a hidden foe is in the way.".into(),
        Event::Halted { cause: Halt::Control, .. } => "Stopped short: a hidden foe holds this cell.".into(),
        Event::Halted { cause: Halt::Trap, .. } => "Stopped short by a trap.".into(),
        Event::Spotted { .. } => format!("Stopped: {} came into view.", who(cause.subject.as_ref())),
        _ => "Stopped: the way was not as it looked.".to_owned(),
    };
    if had_a_plan { why + " Nothing is struck until you confirm." } else { why }
}

pub fn dead_end(board: &Board, DeadEnd { survivor, goal }: DeadEnd) -> String {
    let name = board.unit(survivor).map(|unit| unit_name(board, unit)).unwrap_or_default();
    let goal = goal.map(|goal| format!("reach {goal} or ")).unwrap_or_default();
    format!("This battle cannot be won: none of your units can ever {goal}strike the {name} at {survivor}.")
}

/// The terms of a blow, in lines of at most `width` columns.
pub fn reasons(blow: &Blow, width: usize) -> Vec<String> {
    let mut terms = vec![format!("{} atk", blow.attack)];
    let mut term = |applies: bool, text: String| terms.extend(applies.then_some(text));
    term(blow.blind, format!("+{BLIND_BONUS} blind"));
    term(blow.from_above, "+1 height".into());
    for one in blow.bonuses.iter() {
        term(true, format!("+{} {}", one.amount(), one.name().to_lowercase()));
    }
    term(blow.defence > 0, format!("-{} def", blow.defence));
    term(blow.terrain_defence > 0, format!("-{} terrain", blow.terrain_defence));
    term(blow.shielded, format!("-{} shield", Trait::Shield.amount()));
    term(blow.avoid > 0 && !blow.blind, format!("-{}% terrain", blow.avoid));
    term(blow.cover && !blow.blind, format!("-{COVER_PENALTY}% cover"));
    terms.dedup_by(|next, line| {
        let fits = line.len() + 1 + next.len() <= width;
        if fits {
            line.extend([" ", next]);
        }
        fits
    });
    terms
}

pub fn explain(one: Trait) -> String {
    let (amount, run_up) = (one.amount(), Trait::RUN_UP);
    match one {
        Trait::Control => "An enemy that steps next to it, inside its cone, must stop.".into(),
        Trait::Pierce => "Ignores its target's own defence.".into(),
        Trait::AntiAir => format!("+{amount} damage to flying units."),
        Trait::AntiHorse => format!("+{amount} damage to cavalry."),
        Trait::AntiArmor => format!("+{amount} damage to armor."),
        Trait::Line => "A hit also strikes the enemy behind its target.".into(),
        Trait::Blast => "A hit also strikes the enemies next to its target, for half.".into(),
        Trait::Backstab => format!("+{amount} more on a blind blow."),
        Trait::Charge => format!("+{amount} damage when it attacks {run_up} or more cells from where it began."),
        Trait::Finisher => format!("+{amount} damage when it attacks a unit at half health or less."),
        Trait::Skirmish => format!("Draws no counter when it attacks {run_up} or more cells from where it began."),
        Trait::FirstStrike => "Its counter comes before the attack.".into(),
        Trait::Riposte => format!("+{amount} damage on a counter."),
        Trait::Shield => format!("Takes {amount} less from straight ahead."),
        Trait::Steadfast => "Does not turn when it is struck.".into(),
        Trait::Drain => format!("Gains {amount} HP when its attack hits."),
        Trait::Regenerate => format!("Gains {amount} HP at the start of its turn."),
        Trait::Rally => format!("Allies next to it attack with +{amount} damage."),
        Trait::Pathfinder => "Every step that it can take costs 1.".into(),
        Trait::Slippery => "Is not stopped by Control.".into(),
    }
}
