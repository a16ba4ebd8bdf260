//! What is said between the battles of a run.

use super::battle::{changes, objective};
use super::grammar::counted;
use crate::battle::View;
use crate::content::{Boon, Difficulty, Reward, Team};
use crate::run::{Chapter, Member, Plan, Run, Stage};
use crate::tui::widgets::text::{clean, fitted, shortened};

pub const SQUAD: &str = "The squad, with the reward";
pub const SQUAD_COLUMNS: &str = "HP Atk Def  Rng Move Cone  Traits";

pub fn heading(run: &Run) -> String {
    let length = run.rules().campaign.curve.len();
    match run.stage() {
        Stage::Prize(_) => format!("Battle {} of {length} is won. Claim its prize.", run.story().len()),
        Stage::Reward(_) => format!("Battle {} of {length} is won. Choose a reward.", run.story().len()),
        Stage::Choice(_) if run.depth() == length => "The last battle awaits.".into(),
        Stage::Choice(_) | Stage::Battle(_) => format!("Choose battle {} of {length}.", run.depth()),
        Stage::Over { won: true } => "The march is over, and the squad has won.".into(),
        Stage::Over { won: false } => "The march ends here.".into(),
    }
}

/// What a reward does, in the words of the rules.
/// Where the battle in hand stands in its run.
pub fn place(run: &Run) -> String {
    format!("Battle {}/{}", run.depth(), run.rules().campaign.curve.len())
}

pub fn effect(reward: &Reward, run: &Run) -> String {
    let tables = &run.rules().tables;
    let what = match &reward.effect {
        Boon::Recruit(class) | Boon::Promote(class) => {
            tables.class_named(class).map(|class| tables.classes()[class].about.clone()).unwrap_or_default()
        }
        Boon::Gift(gift) => {
            let traits = tables.traits_in(&gift.stats).iter().map(|place| tables.traits()[place].about.clone());
            let abilities = gift.stats.abilities.iter().flatten().filter_map(|name| tables.ability_named(name));
            let abilities =
                abilities.map(|place| &tables.abilities()[place]).map(|one| format!("{}: {}", one.name, one.about));
            let range = gift.stats.range.map(|range| format!("Strikes at distance {}.", range.1));
            traits
                .chain(abilities)
                .chain(range)
                .chain(changes(gift).map(|change| change + "."))
                .collect::<Vec<_>>()
                .join(" ")
        }
    };
    format!("{what} {}", reward.about)
}

/// The objective and the enemy of a battle on offer.
pub fn prospect(plan: &Plan, view: &View) -> [String; 2] {
    let setup = view.setup();
    let foes =
        if setup.fog { "Fog hides the enemy".into() } else { counted(view.units_of(Team::Enemy).count(), "foe") };
    let limit = setup.turn_limit.map(|turns| format!(" in {turns} turns, or the run ends")).unwrap_or_default();
    [format!("{}{limit}.", objective(view)), format!("{foes}{}.", if plan.hard { ": a hard fight" } else { "" })]
}

pub fn prize(name: &str) -> String {
    format!("Prize: {name}")
}

pub fn fallen(names: &[String]) -> String {
    format!("  Fallen: {}", names.join(", "))
}

/// One battle of the squad's story.
pub fn chapter(depth: usize, chapter: &Chapter) -> String {
    let (place, turns) = (fitted(&clean(&chapter.place), 22), counted(chapter.turns as usize, "turn"));
    format!("{depth} {place} {} in {turns}", if chapter.won { "won " } else { "lost" })
}

/// Who fell in one battle.
pub fn cost(fallen: &[String]) -> String {
    if fallen.is_empty() { String::new() } else { shortened(&fallen.join(", "), 30) + " fell" }
}

/// What a member did, and what became of them.
pub fn deeds(member: &Member, run: &Run) -> String {
    let place_of =
        |depth: usize| run.story().get(depth.wrapping_sub(1)).map(|chapter| clean(&chapter.place)).unwrap_or_default();
    let fate = member.fell.map_or("lived".into(), |depth| format!("fell at {}", place_of(depth)));
    format!("{}, {fate}. ", counted(member.kills as usize, "kill"))
}

pub fn seed(run: &Run) -> String {
    let flag = match run.difficulty() {
        Difficulty::Normal => String::new(),
        other => format!(" --difficulty {}", other.name().to_lowercase()),
    };
    format!("Seed {0}. To march it again: hexmarch run --seed {0}{flag}", run.seed())
}
