//! The generator and the run.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use hexmarch::bot::BotKind;
use hexmarch::content::{Boon, Goal, Objective, Rules, Team};
use hexmarch::files::map_text;
use hexmarch::game::Matchup;
use hexmarch::run::{Landscape, Run, RunError, Stage};
use rayon::prelude::*;

use crate::helpers::assets;

fn rules() -> Arc<Rules> {
    Arc::new(assets().run_rules().unwrap())
}

#[test]
fn a_thousand_seeds_at_every_depth_give_sound_and_distinct_maps() {
    let rules = rules();
    let check = |(seed, depth)| {
        let run = Run::rehearsed(seed, depth, Arc::clone(&rules));
        let Stage::Battle(plan) = run.stage() else { panic!("seed {seed} has no battle {depth}") };
        let scenario = run.scenario(plan).unwrap();
        assert_eq!(scenario.lint(&rules.tables), Ok(Vec::new()), "seed {seed}, depth {depth}");
        let battle = scenario.build(&rules.tables).unwrap();
        let (board, setup) = (battle.board(), battle.board().setup());
        assert!(board.ground().bounds().text_columns() <= 54 && board.ground().bounds().rows() <= 15);
        assert_eq!(board.units_of(Team::Player).count(), run.squad().count());
        for (from, unit) in board.units_of(Team::Player) {
            assert!(board.reach(from).len() > 1, "seed {seed}, depth {depth}: boxed in at {from}");
            assert!(
                board.threat(from).iter().all(|&cell| board.unit(cell).is_none_or(|other| other.team == Team::Player))
            );
            let mover = board.mover(unit);
            let costs = board
                .space()
                .cost_map([from], |step| mover.over_ground(step).filter(|&cost| cost <= unit.stats.move_points));
            let points = setup.turn_limit.unwrap_or(100) * u32::from(unit.stats.move_points);
            for goal in board.units_of(Team::Enemy).map(|(cell, _)| cell).chain(setup.objective.cell()) {
                assert!(
                    costs.cost(goal).is_some_and(|cost| cost <= points),
                    "seed {seed}, depth {depth}: {from} to {goal}"
                );
            }
        }
        assert_eq!(matches!(setup.objective, Objective::Defeat(_)), plan.goal == Goal::Defeat);
        (board.ground().cells().map(|(_, field)| field).collect::<Vec<_>>(), plan.landscape, plan.goal)
    };
    let plans: Vec<(u64, usize)> = (0..1000).flat_map(|seed| (1..=8).map(move |depth| (seed, depth))).collect();
    let maps: Vec<_> = plans.into_par_iter().map(check).collect();
    assert_eq!(maps.iter().map(|(terrain, ..)| terrain).collect::<HashSet<_>>().len(), 8000);
    assert_eq!(maps.iter().map(|map| map.1).collect::<BTreeSet<_>>(), Landscape::ALL.into());
    assert_eq!(maps.iter().map(|map| map.2).collect::<BTreeSet<_>>(), Goal::ALL.into());
}

#[test]
fn a_generated_map_is_written_as_a_person_would_and_reads_back() {
    let run = Run::rehearsed(11, 6, rules());
    let Stage::Battle(plan) = run.stage() else { panic!("no battle") };
    let (scenario, text) = (run.scenario(plan).unwrap(), map_text(&run.scenario(plan).unwrap()));
    assert_eq!(assets().parse_map("generated", &text).unwrap().scenario, scenario);
    insta::assert_snapshot!(text);
}

#[test]
fn the_dead_stay_dead_and_the_story_is_kept() {
    let (rules, mut deaths) = (rules(), 0);
    for seed in 0..6 {
        let result = Matchup { player: BotKind::Tactician, enemy: BotKind::Tactician }.run(&rules, seed, None).unwrap();
        assert_eq!(result.battles.len(), result.run.story().len());
        assert!(result.run.members().iter().map(|member| member.kills).sum::<u32>() >= 3);
        for member in result.run.members() {
            deaths += usize::from(member.fell.is_some());
            for (depth, battle) in (1..).zip(&result.battles) {
                let fielded = battle
                    .map
                    .legend
                    .iter()
                    .filter_map(|(_, entry)| entry.unit.as_ref())
                    .any(|unit| unit.name.as_ref() == Some(&member.name));
                assert_eq!(
                    fielded,
                    (member.joined..=member.fell.unwrap_or(99)).contains(&depth),
                    "{} in battle {depth}",
                    member.name
                );
            }
        }
    }
    assert!(deaths > 0);
}

#[test]
fn a_victory_offers_three_rewards_then_two_battles() {
    let mut run = Run::new(4, rules());
    assert_eq!((run.take(0, 0), run.march(0)), (Err(RunError), Err(RunError)));
    let mut won = crate::helpers::begun(crate::arenas::load(
        r#"Map(grid: "[  ][  ]", units: [(class: "foot", team: Player, at: (0, 0))], triggers: [(when: Visit((0, 0)), then: [Win("")])])"#,
    ));
    won.perform(hexmarch::battle::Command::EndTurn).unwrap();
    run.conclude(&won);
    assert!(matches!(run.offers()[..], [ref first, _, _] if matches!(first.reward.effect, Boon::Recruit(_))));
    run.take(0, 0).unwrap();
    assert_eq!(run.squad().count(), 5);
    assert!(
        matches!(run.stage(), Stage::Choice(plans) if plans.len() == 2 && plans.iter().all(|plan| plan.prize.is_some()))
    );
    run.march(1).unwrap();
    run.conclude(&won);
    assert!(matches!(run.stage(), Stage::Prize(_)));
}
