//! The story of a run that has ended.

use super::grammar::counted;
use crate::content::Difficulty;
use crate::game::Chronicle;
use crate::run::{Chapter, Member};
use crate::tui::widgets::text::{clean, fitted, shortened};

pub const fn title(chronicle: &Chronicle) -> &'static str {
    if chronicle.won { "The march is over, and the squad has won" } else { "The march ends here" }
}

pub fn seed(Chronicle { seed, difficulty, banner, is_authored, .. }: &Chronicle) -> String {
    if *is_authored {
        return format!("{}, on {}", clean(banner), difficulty.name().to_lowercase());
    }
    let flag = match difficulty {
        Difficulty::Normal => String::new(),
        other => format!(" --difficulty {}", other.name().to_lowercase()),
    };
    format!("To march it again: hexmarch run --seed {seed}{flag}")
}

/// One battle.
pub fn chapter(depth: usize, chapter: &Chapter) -> String {
    let (place, turns) = (clean(&chapter.place), counted(chapter.turns as usize, "turn"));
    let place =
        if chapter.setup.is_empty() { place } else { format!("{} {}", fitted(&place, 18), clean(&chapter.setup)) };
    format!("{depth:>2} {} {} in {turns}", fitted(&place, 33), if chapter.won { "won " } else { "lost" })
}

/// Who fell in one battle.
pub fn cost(chronicle: &Chronicle, depth: usize) -> String {
    let fallen: Vec<String> = chronicle
        .members
        .iter()
        .filter(|member| member.fell == Some(depth))
        .map(|member| clean(&member.name))
        .collect();
    if fallen.is_empty() { String::new() } else { shortened(&fallen.join(", "), 17) + " fell" }
}

/// What a member did, and what became of them.
pub fn deeds(member: &Member, chronicle: &Chronicle) -> String {
    let place_of = |depth: usize| {
        chronicle.story.get(depth.wrapping_sub(1)).map(|chapter| clean(&chapter.place)).unwrap_or_default()
    };
    let fate = member.fell.map_or("lived".into(), |depth| format!("fell at {}", place_of(depth)));
    format!("{}, {fate}. ", counted(member.kills as usize, "kill"))
}

/// A run as a line of the history.
pub fn entry(chronicle: &Chronicle) -> String {
    let end = if chronicle.won { "won".into() } else { format!("lost battle {}", chronicle.story.len()) };
    format!(
        "{} {:<7}{end:<15}seed {}",
        fitted(&clean(&chronicle.banner), 15),
        chronicle.difficulty.name().to_lowercase(),
        chronicle.seed
    )
}

pub fn tally(all: &[Chronicle]) -> String {
    format!("{} of {} won.", all.iter().filter(|one| one.won).count(), counted(all.len(), "run"))
}
