//! What rewards and encounters bring, in the words of the rules.

use super::battle::{changes, gift};
use super::grammar::counted;
use crate::content::{Answer, Boon, EntrySet, Fortune, Reward, Spoil, Tables};
use crate::run::Run;

fn abilities(tables: &Tables, set: EntrySet) -> impl Iterator<Item = String> {
    set.iter().map(|place| &tables.abilities()[place]).map(|one| format!("{}: {}", one.name, one.about))
}

/// What a reward does for its owner.
pub fn effect(reward: &Reward, run: &Run) -> String {
    let (tables, about) = (&run.rules().tables, [reward.about.clone()]);
    let parts: Vec<String> = match &reward.effect {
        Boon::Recruit(class) | Boon::Promote(class) => {
            let set = tables.class_named(class).map(|class| tables.class_stats()[class].abilities).unwrap_or_default();
            about.into_iter().chain(abilities(tables, set)).collect()
        }
        Boon::Gift(given) | Boon::Gear(given) | Boon::Relic(given) => {
            let whose = matches!(reward.effect, Boon::Relic(_)).then(|| "For each member:".to_owned());
            let traits = tables.traits_in(&given.stats).iter().map(|place| tables.traits()[place].about.clone());
            let learnt = given.stats.abilities.iter().flatten().filter_map(|name| tables.ability_named(name)).collect();
            let range = given.stats.range.map(|range| format!("Strikes at distance {}.", range.1));
            let numbers = changes(given).map(|change| change + ".");
            whose
                .into_iter()
                .chain(traits)
                .chain(abilities(tables, learnt))
                .chain(range)
                .chain(numbers)
                .chain(about)
                .collect()
        }
    };
    parts.join(" ")
}

pub fn carried(gear: &Reward, holder: Option<usize>, run: &Run) -> String {
    format!(
        "{} ({})",
        gear.name,
        holder.and_then(|place| run.members().get(place)).map_or("baggage", |member| &member.name)
    )
}

fn fortune(fortune: &Fortune, run: &Run) -> String {
    match *fortune {
        Fortune::Offer(Spoil::Recruit, _) if run.squad().count() >= run.rules().campaign.squad_limit => {
            "The squad has no room for a recruit.".into()
        }
        Fortune::Offer(sort, count) => {
            let one = ["a piece of gear", "a relic", "a recruit", "a skill"][sort as usize];
            if count == 1 { format!("Gain {one}.") } else { format!("Gain {one}, from a choice of {count}.") }
        }
        Fortune::Experience(points) => format!("Each member gains {points} experience."),
        Fortune::Next(ref given) => format!("All have {} in the next battle.", gift(given)),
        Fortune::Always(ref given) => format!("All have {} for good.", gift(given)),
        Fortune::Foes(more) => format!(
            "The next battle has {} {}.",
            counted(more.unsigned_abs().into(), "foe"),
            if more > 0 { "more" } else { "fewer" }
        ),
        Fortune::LoseGear => run
            .spare_gear()
            .map_or("It needs gear, and you have none.".into(), |gear| format!("Lose the {}.", gear.name)),
    }
}

/// What an answer to an encounter brings.
pub fn outcome(answer: &Answer, run: &Run) -> String {
    if answer.then.is_empty() {
        "Nothing changes.".into()
    } else {
        answer.then.iter().map(|it| fortune(it, run)).collect::<Vec<_>>().join(" ")
    }
}
