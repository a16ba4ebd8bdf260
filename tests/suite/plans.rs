//! A bot's plan of several commands, and what breaks it off.

use hexmarch::battle::{Battle, Command, Event, Progress, Team};
use hexmarch::bot::{Bot, BotKind};
use hexmarch::hex::Direction::Right;

use crate::field::{FAR_FOE, FOE, HERO, HOME, NEXT, attack, field, wait, walk};
use crate::helpers::{at, begun, motley};

const SECOND: &str = "team: Player, at: (0, 5)";

/// Whether the unit `SECOND` gets its turn when that is planned after some commands.
fn goes_on(battle: &mut Battle, commands: &[Command]) -> (bool, Vec<Event>) {
    let events = battle.perform_or_pass(&[commands, &[wait(at(0, 5), Right)]].concat());
    (battle.board().unit(at(0, 5)).unwrap().progress == Progress::Spent, events)
}

#[test]
fn a_plan_goes_on_past_a_hit_but_not_past_a_miss() {
    let mut seen = [false; 2];
    for seed in 0..12 {
        let mut battle = field(&[&format!("{HERO}, hit: 50"), SECOND, FOE], "").seeded(seed);
        let (went_on, _) = goes_on(&mut battle, &[attack(HOME, NEXT)]);
        assert_eq!(went_on, battle.board().unit(NEXT).unwrap().wounds() > 0, "seed {seed}");
        seen[usize::from(went_on)] = true;
    }
    assert_eq!(seen, [true; 2]);
}

#[test]
fn a_plan_stops_at_a_refused_command() {
    let mut battle = field(&[HERO, SECOND, FAR_FOE], "");
    assert!(!goes_on(&mut battle, &[walk(HOME, NEXT), attack(NEXT, at(2, 0))]).0);
    assert_eq!(battle.board().to_move(), Team::Player);
}

#[test]
fn a_plan_stops_when_its_side_spots_an_enemy_but_not_when_it_is_spotted_unawares() {
    for (sight, foe, to, is_seen) in [(4, "(7, 0)", at(3, 0), true), (1, "(0, -4)", at(3, -4), false)] {
        let watcher = format!("team: Enemy, at: {foe}, sight: 3, facing: Right");
        let units = [&format!("{HERO}, sight: {sight}"), &format!("{SECOND}, sight: 1"), &watcher];
        let (went_on, events) = goes_on(&mut field(&units.map(String::as_str), "fog: true"), &[walk(HOME, to)]);
        assert!(events.iter().any(|event| matches!(event, Event::Spotted { .. })), "{foe}");
        assert_eq!(went_on, !is_seen, "{foe}");
    }
}

#[test]
fn the_strategist_gives_a_whole_turn_that_needs_no_memory() {
    let mut longest = 0;
    for seed in 0..6 {
        let (mut battle, mut bot) = (begun(motley(seed, seed % 2 == 0)), Bot::new(BotKind::Strategist, seed));
        while battle.board().outcome().is_none() && battle.board().turn() < 8 {
            let view = battle.view(battle.board().to_move());
            let plan = bot.choose_several(&view);
            assert_eq!(plan, Bot::new(BotKind::Strategist, seed).choose_several(&view), "seed {seed}");
            assert_eq!(view.check(plan[0]), Ok(()), "seed {seed}");
            longest = longest.max(plan.len());
            battle.perform_or_pass(&plan);
        }
    }
    assert!(longest > 4, "{longest}");
}
