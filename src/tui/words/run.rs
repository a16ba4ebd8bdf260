//! What is said between the battles of a run.

use super::battle::{gift, objective, range, traits};
use super::grammar::counted;
use super::spoils::effect;
use crate::battle::View;
use crate::content::{Spoil, Squad, Stats, Team};
use crate::run::{Member, Run, Stage, Stop};
use crate::tui::look::Tone;
use crate::tui::widgets::text::clean;

pub const SQUAD_COLUMNS: &str = " Lv  HP Atk Def Rng Move Cone  Gear and traits";
pub const GEAR: &str = "Each member can carry one piece of gear.";
pub const NO_GEAR: &str = "The squad has no gear yet.";
pub const DEPLOYING: &str = "Place the squad";
pub const NOT_A_POST: &str = "the squad can begin only on the cells marked ( )";
pub const CANNOT_STAND: &str = "one of them could not stand on that terrain";
pub const CANNOT_STAY: &str = "put the cursor on a member of the squad who can be left behind";
pub const NOT_A_MEMBER: &str = "put the cursor on a member of the squad to move it, or begin the battle";

pub fn heading(run: &Run) -> String {
    let campaign = &run.rules().campaign;
    let sort = run.offers().first().map(|offer| offer.reward.effect.sort()).filter(|_| !campaign.levels.is_empty());
    match (run.stage(), sort) {
        (Stage::Muster, _) => {
            format!("Choose a squad. Seed {}, {}.", run.seed(), run.difficulty().name().to_lowercase())
        }
        (Stage::Prize(_), _) if run.is_authored() => format!("Chapter {} is won. Claim its prize.", run.story().len()),
        (Stage::Route, _) if run.is_authored() => {
            let choose = if run.ways().len() > 1 { " Choose your way." } else { "" };
            format!("{}, chapter {}.{choose}", banner(run), run.depth())
        }
        (Stage::Prize(_), _) => {
            format!("Battle {} of {} is won. Claim its prize.", run.story().len(), campaign.curve.len())
        }
        (Stage::Reward(_), Some(Spoil::Gear)) => "Choose a piece of gear, and who carries it.".into(),
        (Stage::Reward(_), Some(Spoil::Relic)) => "Choose a relic. It is the whole squad's.".into(),
        (Stage::Reward(_), Some(Spoil::Recruit)) => "Choose a recruit.".into(),
        (Stage::Reward(_), _) => "Choose a reward.".into(),
        (Stage::Level(place, _), _) => run
            .members()
            .get(*place)
            .map(|it| format!("{} reaches level {}.", it.name, it.level + 1))
            .unwrap_or_default(),
        (Stage::Encounter(_), _) => run.encounter().map(|encounter| encounter.name.clone()).unwrap_or_default(),
        _ => match campaign.act_at(run.depth()) {
            Some((act, number, battle)) => {
                let last = run.depth() + act.battles - battle;
                let boss = run.route().iter().flatten().find_map(|way| match &way.stop {
                    Stop::Battle(plan) if plan.depth == last => plan.leader.as_ref(),
                    _ => None,
                });
                let waits = boss.map(|boss| format!(" {boss} waits at its end.")).unwrap_or_default();
                format!("Act {number} of {}: {}.{waits}", campaign.acts.len(), act.name)
            }
            None => format!("Choose battle {} of {}.", run.depth(), campaign.curve.len()),
        },
    }
}

/// Where the battle in hand stands in its run.
pub fn place(run: &Run) -> String {
    if run.is_authored() {
        format!("Chapter {}", run.depth())
    } else {
        format!("Battle {}/{}", run.depth(), run.rules().campaign.curve.len())
    }
}

/// The name of a chapter that can be gone on to, and what is told of it.
pub fn chapter(stop: &Stop, run: &Run) -> Option<(String, String)> {
    let Stop::Battle(plan) = stop else { return None };
    let (map, campaign) = (run.chapter(plan)?, &run.rules().campaign);
    let name = if map.name.trim().is_empty() { campaign.chapters.get(plan.chapter?)? } else { &map.name };
    let opening = Some(&campaign.about).filter(|_| run.story().is_empty());
    let told = [&plan.text].into_iter().chain(opening).find(|text| !text.trim().is_empty()).unwrap_or(&map.briefing);
    let prize = run.in_prospect(plan).prize.map(|prize| format!(" Prize: {prize}.")).unwrap_or_default();
    Some((clean(name), format!("{told}{prize}")))
}

/// Who stays behind for want of room.
pub fn reserves(reserves: &[&Member]) -> Option<String> {
    let names: Vec<String> = reserves.iter().map(|member| clean(&member.name)).collect();
    (!names.is_empty()).then(|| format!("In reserve: {}.", names.join(", ")))
}

pub fn squad(squad: &Squad) -> String {
    Some(gift(&squad.gift))
        .filter(|all| !all.is_empty())
        .map_or_else(|| squad.about.clone(), |all| format!("{} All have {all}.", squad.about))
}

pub fn banner(run: &Run) -> String {
    if run.banner().is_empty() { "The squad".into() } else { clean(run.banner()) }
}

pub fn numbers(member: &Member, stats: &Stats) -> String {
    let Stats { max_hp, attack, defence, move_points, .. } = stats;
    format!(
        "{:>3}{max_hp:>4}{attack:>4}{defence:>4}{:>4}{move_points:>5}{:>5}",
        member.level + 1,
        range(stats),
        u16::from(stats.angle) * 60
    )
}

pub fn belongings(run: &Run, member: &Member, stats: &Stats) -> String {
    let gear = member.gear.as_ref().map(|gear| format!("[{}] ", clean(gear))).unwrap_or_default();
    gear + &traits(&run.rules().tables, stats)
}

pub fn relics(run: &Run) -> Option<String> {
    (!run.relics().is_empty()).then(|| format!("Relics: {}.", run.relics().join(", ")))
}

/// Who fell in the last battle, and who has come in their place.
pub fn losses(run: &Run) -> Option<String> {
    let (battle, members) = (run.story().len(), run.members().iter());
    let fallen: Vec<&str> =
        members.filter(|member| member.fell == Some(battle)).map(|member| member.name.as_str()).collect();
    let replaced =
        if run.rules().campaign.replacements { " A green recruit takes the place and the gear of each." } else { "" };
    (!fallen.is_empty()).then(|| format!("{} fell.{replaced}", fallen.join(", ")))
}

/// A stop's label on the route.
pub fn stop(stop: &Stop, run: &Run) -> String {
    match stop {
        Stop::Battle(plan) => {
            let name = plan.piece(run.rules()).map_or(plan.goal.name(), |piece| &piece.name);
            format!("{}{}", clean(name), if plan.hard { "!" } else { "" })
        }
        Stop::Encounter(place) => run
            .rules()
            .campaign
            .encounters
            .get(*place)
            .filter(|it| it.camp)
            .map_or("Event".into(), |camp| clean(&camp.name)),
    }
}

/// The title of a stop, and what is known of it.
pub fn prospect(at: &Stop, preview: Option<&View>, run: &Run) -> (String, Vec<(String, Tone)>) {
    let (Stop::Battle(plan), Some(view)) = (at, preview) else {
        let camp = if let Stop::Encounter(place) = at {
            run.rules().campaign.encounters.get(*place).filter(|it| it.camp)
        } else {
            None
        };
        let text = camp.map_or("Something waits by the road. It will offer a trade.", |camp| &camp.text);
        return (stop(at, run), vec![(text.into(), Tone::Plain)]);
    };
    let setup = view.setup();
    let foes = if setup.fog {
        "Fog hides the enemy".into()
    } else {
        counted(view.units_of(Team::Enemy).count(), "foe") + " in sight"
    };
    let limit = setup.turn_limit.map(|turns| format!(" in {turns} turns, or the run ends")).unwrap_or_default();
    let mut texts = vec![(format!("{}{limit}.", objective(view)), Tone::Plain), (format!("{foes}."), Tone::Plain)];
    texts.extend(plan.hard.then(|| ("An elite band: it has one more.".into(), Tone::Bad)));
    texts
        .extend((run.renown() > 0).then(|| (format!("Your veterans' renown draws {} more.", run.renown()), Tone::Bad)));
    if let Some(prize) = run.in_prospect(plan).prize.and_then(|name| run.reward_named(&name)) {
        texts.extend([
            (String::new(), Tone::Plain),
            (format!("Prize: {}", prize.name), Tone::Good),
            (effect(prize, run), Tone::Quiet),
        ]);
    }
    (clean(&setup.name), texts)
}
