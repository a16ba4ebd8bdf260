//! Set positions with one right answer, and the ways in which a bot once looked foolish.

use hexmarch::battle::{Battle, Command, Ending, Team};
use hexmarch::bot::BotKind::{Greedy, Strategist, Tactician};
use hexmarch::bot::{Bot, BotKind};
use hexmarch::game::Matchup;

use crate::field::{field, hp, play};
use crate::helpers::{assets, at, begun, in_repo};

fn case(name: &str) -> Battle {
    begun(assets().map(in_repo(&format!("tests/cases/faults/{name}.ron"))).unwrap())
}

/// So many turns of a bot on one side, against a side that only ends its turns.
fn after_turns(mut battle: Battle, side: Team, kind: BotKind, turns: u32) -> Battle {
    let (mut bot, mut played) = (Bot::new(kind, 0), 0);
    while played < turns && battle.board().outcome().is_none() {
        let is_its_move = battle.board().to_move() == side;
        let command = if is_its_move { bot.choose(&battle.view(side)) } else { Command::EndTurn };
        played += u32::from(is_its_move && command == Command::EndTurn);
        play(&mut battle, &[command]);
    }
    battle
}

/// Checks that each bot wins a position in one turn, from either side. `OURS` and `THEIRS` stand for the teams.
#[track_caller]
fn is_won_at_once(kinds: &[BotKind], units: &[&str], rest: &str) {
    for (&kind, side) in kinds.iter().flat_map(|kind| Team::ALL.map(|side| (kind, side))) {
        let sided = |unit: &&str| unit.replace("OURS", side.name()).replace("THEIRS", side.other().name());
        let units: Vec<String> = units.iter().map(sided).collect();
        let battle = after_turns(field(&units.iter().map(String::as_str).collect::<Vec<_>>(), rest), side, kind, 1);
        assert_eq!(battle.board().outcome().map(|outcome| outcome.winner), Some(side), "{kind} as {side}");
    }
}

#[test]
fn one_baits_and_the_other_stabs() {
    // Both begin in its cone. Only the weak blow from the far side, and then the strong one blind, comes to 12.
    let units = [
        "team: OURS, at: (-1, 0), attack: 7, move: 0, facing: Right",
        "team: OURS, at: (-2, 1), attack: 4, facing: Right",
        "team: THEIRS, at: (0, 0), hp: 12, facing: Left",
    ];
    is_won_at_once(&[Tactician, Strategist], &units, "");
}

#[test]
fn an_enemy_that_no_blow_could_fell_is_pushed_onto_spikes() {
    let units = [r#"team: OURS, at: (-2, 0), abilities: ["Shove"]"#, "team: THEIRS, at: (0, 0), hp: 9, defence: 9"];
    is_won_at_once(&[Greedy, Tactician, Strategist], &units, "ornaments: [(at: (0, -2), kind: Spikes(damage: 9))]");
}

#[test]
fn the_strategist_pulls_an_enemy_into_the_reach_of_one_that_cannot_move() {
    let units = [
        r#"team: OURS, at: (0, 0), abilities: ["Hook"]"#,
        "team: OURS, at: (1, -1), attack: 20, move: 0",
        "team: THEIRS, at: (3, 0), hp: 20, facing: Left",
    ];
    is_won_at_once(&[Strategist], &units, "");
}

#[test]
fn a_race_to_the_objective_is_run_past_an_easy_kill() {
    let units = ["team: Player, at: (0, 0)", "team: Enemy, at: (-1, 0), hp: 1, move: 0", "team: Enemy, at: (-9, 0)"];
    for kind in [Tactician, Strategist] {
        let battle = after_turns(field(&units, "objective: Seize((8, 0)), turn_limit: 2"), Team::Player, kind, 2);
        assert_eq!(battle.board().outcome().map(|outcome| outcome.ending), Some(Ending::Objective), "{kind}");
    }
}

#[test]
fn the_enemy_stands_on_the_objective_that_it_would_lose() {
    let units = ["team: Player, at: (0, 0), move: 6", "team: Enemy, at: (5, 3)"];
    for kind in [Tactician, Strategist] {
        let battle = after_turns(field(&units, "objective: Seize((6, 0))"), Team::Enemy, kind, 1);
        assert_eq!(hp(&battle, at(6, 0)), Some(10), "{kind}");
    }
}

#[test]
fn a_hunter_goes_round_spikes_and_allies_or_over_what_it_must() {
    for kind in [Greedy, Tactician, Strategist] {
        for (name, turns) in [("bot-spikes", 8), ("bot-behind-ally", 14), ("bot-at-spike", 12)] {
            let battle = after_turns(case(name), Team::Enemy, kind, turns);
            let struck = battle.board().units_of(Team::Player).all(|(_, unit)| unit.wounds() > 0);
            assert!(struck, "{kind} on {name}");
        }
        assert_eq!(after_turns(case("bot-spikes"), Team::Enemy, kind, 1).board().units_of(Team::Enemy).count(), 1);
    }
}

#[test]
fn a_rider_goes_for_the_target_and_not_its_guards() {
    let battle = assets().map(in_repo("tests/cases/faults/bot-ignores-target.ron")).unwrap().battle;
    for player in [Tactician, Strategist] {
        let results = (0..10).map(|seed| Matchup { player, enemy: Tactician }.battle(&battle, seed));
        let wins: Vec<u32> = results.filter(|it| it.winner == Some(Team::Player)).map(|it| it.turns).collect();
        assert!(wins.len() == 10 && wins.iter().filter(|&&turns| turns == 3).count() >= 8, "{player}: {wins:?}");
    }
}

#[test]
fn each_role_keeps_to_its_word() {
    let units = [
        "team: Player, at: (0, 0), hp: 99, attack: 1",
        r#"team: Enemy, at: (9, 0), name: "Grimm", orders: Hold"#,
        r#"team: Enemy, at: (8, 0), hp: 11, orders: Protect("Grimm")"#,
        "team: Enemy, at: (-8, 0), hp: 12, orders: Defend((-8, 0))",
        "team: Enemy, at: (0, 5), hp: 13, range: (2, 3)",
    ];
    for kind in [Greedy, Tactician, Strategist] {
        let battle = after_turns(field(&units, ""), Team::Enemy, kind, 5);
        let cell = |hp: u16| battle.board().units().find(|(_, unit)| unit.hp == hp).unwrap().0;
        assert_eq!(cell(10), at(9, 0), "{kind}");
        assert!(cell(11).distance(at(9, 0)) <= 2 && cell(12).distance(at(-8, 0)) <= 2, "{kind}");
        assert!(cell(13).distance(at(0, 0)) > 1 && hp(&battle, at(0, 0)) <= Some(99 - 3 * 4), "{kind}");
    }
}

#[test]
fn when_one_of_the_enemy_opens_the_fight_the_slow_ones_follow_it_in() {
    let squad = ["(0, 0)", "(0, 1)", "(0, -1)"].map(|at| format!("team: Player, at: {at}, hp: 30"));
    let foes = [r#"team: Enemy, at: (6, 0), abilities: ["Dart"]"#, "team: Enemy, at: (6, 1), hp: 13, move: 3"];
    let units: Vec<&str> = squad.iter().map(String::as_str).chain(foes).collect();
    let mut battle = field(&units, "");
    while battle.board().units_of(Team::Player).all(|(_, unit)| unit.wounds() == 0) {
        battle = after_turns(battle, Team::Enemy, Tactician, 1);
    }
    let (follower, _) = battle.board().units().find(|(_, unit)| unit.stats.max_hp == 13).unwrap();
    assert!(battle.board().units_of(Team::Player).any(|(at, _)| at.distance(follower) <= 4), "{follower}");
}

#[test]
fn a_bodyguard_stands_between_its_ward_and_the_enemy() {
    let units = [
        "team: Player, at: (0, 0), hp: 99, attack: 8, move: 6",
        r#"team: Enemy, at: (7, 0), name: "Grimm", hp: 40, orders: Hold"#,
        r#"team: Enemy, at: (8, 0), hp: 11, orders: Protect("Grimm")"#,
    ];
    let battle = after_turns(field(&units, ""), Team::Enemy, Tactician, 1);
    let (guard, _) = battle.board().units().find(|(_, unit)| unit.hp == 11).unwrap();
    assert!(guard.distance(at(0, 0)) < 7, "{guard}");
}

#[test]
fn a_unit_that_is_sure_to_fall_still_faces_the_most_of_its_enemies() {
    let units = [
        "team: Enemy, at: (0, 0), hp: 1, move: 0, facing: Right",
        "team: Player, at: (2, 0), hp: 99, move: 0, range: (2, 2), attack: 9",
        "team: Player, at: (-3, 0), hp: 99, move: 0, range: (3, 3), attack: 9",
        "team: Player, at: (-3, 1), hp: 99, move: 0, range: (3, 3), attack: 9",
    ];
    let battle = after_turns(field(&units, ""), Team::Enemy, Tactician, 1);
    let doomed = battle.board().unit(at(0, 0)).unwrap();
    assert!(
        [at(-3, 0), at(-3, 1)].iter().all(|&foe| doomed.stats.cone(doomed.facing).spans(foe - at(0, 0))),
        "{}",
        doomed.facing
    );
}

#[test]
fn in_fog_the_strategist_keeps_its_side_together_and_its_leader_in_the_rear() {
    let units = [
        "team: Player, at: (-9, 0), move: 6, must_live: true",
        "team: Player, at: (-9, 1), move: 6",
        "team: Player, at: (-9, 2), move: 3",
        "team: Enemy, at: (10, 0), move: 0",
    ];
    let battle = after_turns(field(&units, "fog: true"), Team::Player, Strategist, 2);
    let gaps: Vec<u32> = battle.board().units_of(Team::Player).map(|(cell, _)| cell.distance(at(10, 0))).collect();
    assert!(gaps[0] > gaps[1].max(gaps[2]) && gaps[1] == gaps[2] && gaps[1] == 13, "{gaps:?}");
}
