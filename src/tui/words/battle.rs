//! Units, objectives, endings and gifts, put into words.

use super::grammar::{capitalized, counted};
use crate::battle::{Board, DeadEnd, Ending, Intent, Outcome, Progress, Unit, View};
use crate::content::{Gift, Objective, Stat, Stats, Status, Tables, Team};
use crate::hex::Direction;
use crate::tui::widgets::text::clean;

/// A unit's name, or else its class.
pub fn unit_name(board: &Board, unit: &Unit) -> String {
    clean(unit.name.as_deref().unwrap_or(&board.class(unit).name))
}

/// One of two people who play each other.
pub const fn person(side: Team) -> &'static str {
    match side {
        Team::Player => "First player",
        Team::Enemy => "Second player",
    }
}

pub fn verdict(outcome: Outcome, side: Team) -> &'static str {
    if outcome.winner == side { "Victory" } else { "Defeat" }
}

/// How a battle ended, as `side` would put it.
pub fn ending(outcome: Outcome, side: Team) -> &'static str {
    match (outcome.ending, outcome.winner == side) {
        (Ending::Rout, true) => "The enemy is routed.",
        (Ending::Rout, false) => "None of your units is left.",
        (Ending::Objective, true) => "The objective is met.",
        (Ending::Objective, false) => "The enemy has met its objective.",
        (Ending::OutOfTime, _) => "Time has run out.",
        (Ending::Fallen, _) => "A unit that had to live has fallen.",
        (Ending::Story, _) => "The battle is over.",
        (Ending::Yield, true) => "What is left of the enemy yields.",
        (Ending::Yield, false) => "What is left of your side yields.",
        (Ending::Overrun, true) => "The ground that had to be held is taken.",
        (Ending::Overrun, false) => "The enemy has taken the ground that you had to hold.",
        (Ending::LeftBehind, true) => "The last of the enemy fell before it could escape.",
        (Ending::LeftBehind, false) => "The last of your units fell before it could escape.",
        (Ending::Forfeit, _) => "The battle is forfeited.",
    }
}

pub fn objective(view: &View) -> String {
    let setup = view.setup();
    match (&setup.objective, setup.hold.is_empty()) {
        _ if setup.sandbox => "Sandbox".into(),
        (objective, is_open) if view.side() == Team::Enemy => denial(objective, is_open),
        (&Objective::Survive(turns), false) => format!("Hold <> for {}", counted(turns as usize, "turn")),
        (objective, false) => format!("{}, hold <>", goal(objective)),
        (Objective::Escape(_), true) if setup.goals().nth(1).is_some() => "Escape by any <>".into(),
        (objective, true) => goal(objective),
    }
}

/// An objective as the side that stands against it has it. Unless the field `is_open`, there is ground to take.
pub fn denial(objective: &Objective, is_open: bool) -> String {
    match objective {
        Objective::Survive(turns) if is_open => format!("Rout the enemy in {}", counted(*turns as usize, "turn")),
        Objective::Survive(turns) => format!("Take <> in {}", counted(*turns as usize, "turn")),
        Objective::Rout if is_open => goal(objective),
        Objective::Rout => "Take <>".into(),
        Objective::Seize(cell) => format!("Defend <> at {cell}"),
        Objective::Escape(_) => "Stop the escape by <>".into(),
        Objective::Defeat(name) => format!("Keep {} alive", clean(name)),
    }
}

pub fn goal(objective: &Objective) -> String {
    match objective {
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

/// The healing, the traits and the abilities in some stats.
pub fn traits(tables: &Tables, stats: &Stats) -> String {
    listed(tables, stats, |_| String::new())
}

fn listed(tables: &Tables, stats: &Stats, after_ability: impl Fn(usize) -> String) -> String {
    let heal = (stats.heal > 0).then(|| format!("Heal {}", stats.heal));
    let traits = stats.traits.iter().map(|place| clean(&tables.traits()[place].name));
    let abilities = stats.abilities.iter().map(|place| clean(&tables.abilities()[place].name) + &after_ability(place));
    heal.into_iter().chain(traits).chain(abilities).collect::<Vec<_>>().join(", ")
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

pub fn dead_end(board: &Board, DeadEnd { survivor, goal }: DeadEnd) -> String {
    let name = board.unit(survivor).map(|unit| unit_name(board, unit)).unwrap_or_default();
    let goal = goal.map(|goal| format!("reach {goal} or ")).unwrap_or_default();
    format!("This battle cannot be won: none of your units can ever {goal}strike the {name} at {survivor}.")
}

/// How much of its turn a unit has used, if any.
pub const fn posture(unit: &Unit) -> &'static str {
    match unit.progress {
        Progress::Spent => "spent",
        Progress::Moved => "moved",
        Progress::Ready => "",
    }
}

/// A unit's healing, traits and abilities as they are now: an ability that is resting has the turn that it waits for.
pub fn talents(board: &Board, unit: &Unit) -> String {
    let wait = |place: usize| {
        Some(unit.ready_from(place)).filter(|&turn| turn > board.turn()).map(|turn| format!(" (turn {turn})"))
    };
    listed(&board.setup().tables, &unit.stats, |place| wait(place).unwrap_or_default())
}

/// What each of a unit's abilities, statuses and traits does.
pub fn explanations(board: &Board, unit: &Unit) -> impl Iterator<Item = String> {
    let tables = &board.setup().tables;
    let abilities = unit.stats.abilities.iter().map(|place| &tables.abilities()[place]).map(|it| (&it.name, &it.about));
    let traits = unit.stats.traits.iter().map(|place| &tables.traits()[place]).map(|it| (&it.name, &it.about));
    let all = abilities.chain(board.statuses(unit).map(|(it, _)| (&it.name, &it.about))).chain(traits);
    all.filter(|(_, about)| !about.is_empty()).map(|(name, about)| format!("{}: {about}", capitalized(name)))
}

/// What must be known of a unit beyond its numbers: its statuses, what it has announced, and whether it must live.
pub fn conditions(board: &Board, unit: &Unit) -> String {
    let status = |(status, turns): (&Status, u32)| match turns {
        0 => format!("{} (ending)", capitalized(&clean(&status.name))),
        _ => format!("{} ({})", capitalized(&clean(&status.name)), counted(turns as usize, "turn")),
    };
    let must_live = (unit.must_live && unit.team == Team::Player).then(|| "Must live".to_owned());
    let aim = |Intent { ability, target }| {
        format!("{} lands on {target} next", clean(&board.setup().tables.abilities()[ability].name))
    };
    must_live
        .into_iter()
        .chain(unit.intent().map(aim))
        .chain(board.statuses(unit).map(status))
        .collect::<Vec<_>>()
        .join(", ")
}

/// The changes of a gift to a unit's numbers, each as a few words.
pub fn changes(gift: &Gift) -> impl Iterator<Item = String> {
    const ORDER: [Stat; 9] = [
        Stat::Angle,
        Stat::Hp,
        Stat::Attack,
        Stat::Defence,
        Stat::Hit,
        Stat::Move,
        Stat::Heal,
        Stat::Sight,
        Stat::Hearing,
    ];
    let mut numbers: Vec<_> = gift.stats.numbers().filter(|&(_, change)| change != 0).collect();
    numbers.sort_by_key(|(stat, _)| ORDER.iter().position(|other| other == stat));
    numbers.into_iter().map(|(stat, change)| match stat {
        Stat::Angle => format!("{:+} degrees of cone", change * 60),
        _ => format!("{change:+} {}", stat.word()),
    })
}

/// All that a gift gives, as a list.
pub fn gift(gift: &Gift) -> String {
    let names = gift.stats.traits.iter().flatten().map(|name| &name.0).chain(gift.stats.abilities.iter().flatten());
    let range = gift.stats.range.map(|range| format!("range {}", range.1));
    changes(gift).chain(range).chain(names.map(|name| clean(name))).collect::<Vec<_>>().join(", ")
}
