//! The generator and the run.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use hexmarch::battle::{Act, Battle, Command, Deed, Dice};
use hexmarch::bot::BotKind;
use hexmarch::content::{Boon, Fortune, Goal, Objective, Rules, Scenario, Team};
use hexmarch::files::{Assets, Map, Source, map_text};
use hexmarch::game::{Game, Matchup, Save};
use hexmarch::hex::Direction;
use hexmarch::run::{Choice, Landscape, Plan, Run, RunError, Stage, Stop};
use rayon::prelude::*;

use crate::field::{FAR_FOE, HOME, NEXT, attack, field, field_text, hp, play};
use crate::helpers::{assets, at, files_in, in_repo};

fn rules() -> Arc<Rules> {
    Arc::new(assets().run_rules().unwrap())
}

#[test]
fn many_seeds_at_every_depth_give_sound_and_distinct_maps() {
    let rules = rules();
    let check = |(seed, depth)| {
        let run = Run::rehearsed(seed, depth, Arc::clone(&rules));
        let Stage::Battle(plan) = run.stage() else { panic!("seed {seed} has no battle {depth}") };
        let scenario = run.scenario(plan).unwrap();
        assert_eq!(scenario.lint(&rules.tables), Ok(Vec::new()), "seed {seed}, depth {depth}");
        let battle = scenario.build(&rules.tables).unwrap();
        let (board, setup) = (battle.board(), battle.board().setup());
        assert!(board.ground().bounds().text_columns() <= 54 && board.ground().bounds().rows() <= 15);
        let squad = board.units_of(Team::Player).filter(|(_, unit)| !unit.must_live);
        assert_eq!(squad.clone().count(), run.squad().count());
        for (from, unit) in squad {
            assert!(board.reach(from).len() > 1, "seed {seed}, depth {depth}: boxed in at {from}");
            assert!(
                board.units_of(Team::Enemy).all(|(cell, _)| cell.distance(from) >= 4),
                "seed {seed}, depth {depth}"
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
        (board.ground().cells().collect::<Vec<_>>(), plan.landscape, plan.goal, plan.setup.clone())
    };
    let plans: Vec<(u64, usize)> = (0..800).flat_map(|seed| (1..=10).map(move |depth| (seed, depth))).collect();
    let maps: Vec<_> = plans.into_par_iter().map(check).collect();
    assert_eq!(maps.iter().map(|(terrain, ..)| terrain).collect::<HashSet<_>>().len(), 8000);
    assert_eq!(maps.iter().map(|map| map.1).collect::<BTreeSet<_>>(), Landscape::ALL.into());
    assert_eq!(maps.iter().map(|map| map.2).collect::<BTreeSet<_>>(), Goal::ALL.into());
    assert_eq!(maps.iter().map(|map| &map.3).collect::<BTreeSet<_>>().len(), rules.setups.len());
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

/// A battle that is won at once, with some effects.
fn won_with(effects: &str) -> Battle {
    let mut battle = field(
        &["team: Player, at: (0, 0)"],
        &format!(r#"triggers: [(when: Visit((0, 0)), then: [{effects} Win("")])]"#),
    );
    play(&mut battle, &[Command::EndTurn]);
    battle
}

/// Each state of a run that wins every battle, and chooses as a bot does.
fn states(seed: u64, rules: &Arc<Rules>) -> impl Iterator<Item = Run> + use<> {
    let (mut dice, won) = (Dice::new(seed, 1), won_with(""));
    std::iter::successors(Some(Run::mustering(seed, Arc::clone(rules))), move |run| {
        let mut next = run.clone();
        match run.stage() {
            Stage::Over { .. } => return None,
            Stage::Battle(_) => next.conclude(&won),
            _ => next.choose_plainly(None, &mut dice),
        }
        Some(next)
    })
}

fn first(wanted: impl Fn(&Run) -> bool) -> Run {
    let rules = rules();
    (0..50).flat_map(|seed| states(seed, &rules)).find(wanted).unwrap()
}

#[test]
fn a_route_branches_leads_everywhere_and_names_no_place_or_leader_twice() {
    let rules = rules();
    for seed in 0..200 {
        let run = Run::mustering(seed, Arc::clone(&rules));
        let plans = run
            .route()
            .iter()
            .flatten()
            .filter_map(|way| if let Stop::Battle(plan) = &way.stop { Some(plan) } else { None });
        let names: Vec<&String> =
            plans.clone().flat_map(|plan| plan.leader.iter().chain([&plan.place]).chain(&plan.prize)).collect();
        let twice = names
            .iter()
            .filter(|name| run.reward_named(name).is_none() && names.iter().filter(|other| other == name).count() > 1);
        assert_eq!(twice.count(), 0, "{names:?}");
        let bosses: Vec<_> = plans.filter_map(|plan| Some((plan.depth, plan.piece(&rules)?.act?))).collect();
        assert_eq!(bosses, [(3, 1), (6, 2), (10, 3)]);
        for pair in run.route().windows(2) {
            assert_eq!(pair[0].iter().flat_map(|way| &way.next).collect::<BTreeSet<_>>().len(), pair[1].len());
            assert!(pair[0].iter().all(|way| !way.next.is_empty()));
        }
        assert!(run.route().iter().filter(|step| step.len() > 1).count() >= 10);
    }
}

#[test]
fn every_stage_of_a_run_is_saved_whole() {
    let (rules, mut stages) = (rules(), HashSet::new());
    for run in states(3, &rules).filter(|run| !matches!(run.stage(), Stage::Battle(_))) {
        stages.insert(std::mem::discriminant(run.stage()));
        assert_eq!(Save::read(&Source::new("save", &Save::text(Some(&run), None))).unwrap().run, Some(run));
    }
    assert_eq!(stages.len(), 8);
}

#[test]
fn a_choice_that_is_not_on_offer_changes_nothing() {
    let wrong = [
        Choice::Squad(9),
        Choice::Way(9),
        Choice::Post(9, HOME),
        Choice::Take(9, 0),
        Choice::Answer(9),
        Choice::Equip("Crown".into(), None),
    ];
    for mut run in states(4, &rules()) {
        let before = run.clone();
        assert!(wrong.iter().all(|choice| run.choose(choice) == Err(RunError)) && run == before);
    }
}

#[test]
fn placing_the_squad_moves_it_and_nothing_else_and_shows_no_enemy_in_fog() {
    let mut run = first(|run| matches!(run.stage(), Stage::Deploy(plan) if plan.setup == "Raid"));
    let seen = |run: &Run| {
        let Stage::Deploy(plan) = run.stage() else { panic!("it is not placing") };
        let (battle, view) =
            (run.scenario(plan).unwrap().build(&run.rules().tables).unwrap(), Game::foreseen(run, plan).unwrap());
        assert!(view.units_of(Team::Enemy).count() + view.heard().len() == 0);
        let cell_of = |name: &str| battle.board().units().find(|(_, unit)| unit.is_named(name)).unwrap().0;
        let enemies: Vec<_> = battle.board().units_of(Team::Enemy).map(|(at, unit)| (at, unit.clone())).collect();
        (run.squad().map(|member| cell_of(&member.name)).collect::<Vec<_>>(), enemies, run.posts(plan).unwrap())
    };
    let (mut cells, enemies, posts) = seen(&run);
    run.choose(&Choice::Post(0, cells[1])).and(run.choose(&Choice::Post(2, *posts.last().unwrap()))).unwrap();
    cells.swap(0, 1);
    cells[2] = *posts.last().unwrap();
    let after = seen(&run);
    assert_eq!((after.0, after.1), (cells, enemies.clone()));
    assert_eq!(run.choose(&Choice::Post(0, enemies[0].0)), Err(RunError));
}

#[test]
fn gear_is_handed_on_and_goes_to_the_green_recruit_who_replaces_its_bearer() {
    let mut run =
        first(|run| *run.stage() == Stage::Route && run.gear().iter().any(|(gear, _)| gear.name == "Plate mail"));
    let defence = |run: &Run, place: usize| run.stats_of(&run.members()[place]).unwrap().defence;
    run.choose(&Choice::Equip("Plate mail".into(), None)).unwrap();
    let bare = [0, 1].map(|place| defence(&run, place));
    for (holder, gains) in [(0, [2, 0]), (1, [0, 2])] {
        run.choose(&Choice::Equip("Plate mail".into(), Some(holder))).unwrap();
        assert_eq!([0, 1].map(|place| defence(&run, place) - bare[place]), gains);
    }
    let (size, class) = (
        run.squad().count(),
        run.rules().campaign.squads.iter().find(|it| it.name == run.banner()).unwrap().classes[1].clone(),
    );
    run.lose(1);
    let recruit = run.members().last().unwrap();
    assert_eq!(
        (run.squad().count(), recruit.level, &recruit.class, recruit.gear.as_deref()),
        (size, 0, &class, Some("Plate mail"))
    );
}

#[test]
fn a_level_is_one_members_choice_and_any_reward_can_be_declined() {
    let mut run = first(|run| matches!(run.stage(), Stage::Level(..)));
    let (&Stage::Level(place, _), before) = (run.stage(), run.members().to_vec()) else { unreachable!() };
    assert!(
        run.offers().len() == 3
            && run.offers().iter().all(|offer| matches!(offer.takers[..], [(taker, _)] if taker == place))
    );
    assert!(before[place].experience >= run.rules().campaign.levels[0]);
    run.choose(&Choice::Decline).unwrap();
    assert_eq!(run.members()[place], before[place]);
}

#[test]
fn a_relic_is_every_members_and_a_cache_is_gear() {
    let mut run = first(|run| run.offers().first().is_some_and(|offer| offer.reward.name == "Marching drum"));
    let moves = |run: &Run| run.squad().map(|member| run.stats_of(member).unwrap().move_points).collect::<Vec<_>>();
    let before = moves(&run);
    run.choose(&Choice::Take(0, 0)).unwrap();
    assert_eq!(moves(&run), before.iter().map(|points| points + 1).collect::<Vec<_>>());

    let mut run = Run::new(1, rules());
    run.conclude(&won_with(r#"Set("loot 1"),"#));
    run.choose(&Choice::Decline).unwrap();
    assert!(run.offers().len() == 2 && run.offers().iter().all(|offer| matches!(offer.reward.effect, Boon::Gear(_))));
}

#[test]
fn what_an_encounter_brings_for_one_battle_lasts_for_one() {
    let at_camp = first(|run| run.encounter().is_some_and(|encounter| encounter.camp));
    let fight = |wanted: fn(&Fortune) -> bool| {
        let mut run = at_camp.clone();
        let answer = run.encounter().unwrap().answers.iter().position(|answer| answer.then.iter().any(wanted)).unwrap();
        run.choose(&Choice::Answer(answer)).and(run.choose(&Choice::Way(0))).and(run.choose(&Choice::Fight)).unwrap();
        let Stage::Battle(plan) = run.stage() else { panic!("no battle") };
        let battle = run.scenario(plan).unwrap().build(&run.rules().tables).unwrap();
        let health = |run: &Run| run.stats_of(&run.members()[0]).unwrap().max_hp;
        let during = health(&run);
        run.conclude(&won_with(""));
        (battle.board().units_of(Team::Enemy).count(), during - health(&run))
    };
    let (rested, stealthy) = (fight(|it| matches!(it, Fortune::Next(_))), fight(|it| matches!(it, Fortune::Foes(_))));
    assert_eq!((rested.0 - stealthy.0, rested.1, stealthy.1), (1, 4, 0));
}

#[test]
fn a_blind_kill_with_the_cloak_and_the_banner_opens_the_next_back() {
    let begun = |foes: &[&str]| {
        let text = field_text(&[&["team: Player, at: (0, 0), traits: [Momentum, Dread]"], foes].concat(), "");
        let scenario: Scenario = Source::new("field", &text).parse().unwrap();
        crate::helpers::begun(Map::new(scenario, rules().tables.clone()).unwrap())
    };
    let mut battle =
        begun(&["team: Enemy, at: (1, 0), facing: Right, hp: 7", "team: Enemy, at: (0, 1), facing: UpLeft", FAR_FOE]);
    let wait = Act { from: HOME, to: HOME, deed: Deed::Wait, facing: Direction::Right };
    assert!(battle.view(Team::Player).preview(wait).unwrap().threat().unwrap().is_exact());
    play(&mut battle, &[attack(HOME, NEXT), attack(HOME, at(0, 1))]);
    assert_eq!([hp(&battle, at(0, 1)), hp(&battle, HOME)], [Some(10 - 4 - 3), Some(10)]);
    let mut battle = begun(&["team: Enemy, at: (1, 0), hp: 4", "team: Enemy, at: (0, 1)"]);
    play(&mut battle, &[attack(HOME, NEXT)]);
    assert!(battle.perform(attack(HOME, at(0, 1))).is_err(), "a kill from the front gives nothing");
}

#[test]
fn a_printed_battle_loads_with_the_usual_tables_whatever_its_relics_and_its_boss() {
    let rules = rules();
    for run in (0..40).flat_map(|seed| [3, 6, 10].map(|depth| Run::rehearsed(seed, depth, Arc::clone(&rules)))) {
        let Stage::Battle(plan) = run.stage() else { panic!("no battle") };
        assets().parse_map("generated", &map_text(&run.scenario(plan).unwrap())).unwrap();
    }
}

#[test]
fn a_run_stored_in_format_1_goes_on_to_its_end_with_its_squad() {
    for path in files_in("tests/stored/format-1/saves") {
        let Some(old) = Save::read(&Source::read(&path).unwrap()).unwrap().run else { continue };
        let mut run = old.clone();
        while !run.is_over() {
            if let Stage::Battle(plan) = run.stage() {
                Game::planned(&run, plan).unwrap();
                run.conclude(&won_with(""));
            } else {
                run.choose_plainly(None, &mut Dice::new(0, 0));
            }
        }
        assert!(old.is_over() || (run.story().len() == 8 && *run.stage() == Stage::Over { won: true }), "{path:?}");
        assert!(
            old.members()
                .iter()
                .zip(run.members())
                .all(|(old, new)| old.name == new.name && new.rewards.starts_with(&old.rewards))
        );
    }
}

#[test]
fn any_of_the_tables_of_release_0_1_give_a_run() {
    let old = in_repo("tests/stored/format-1/assets");
    for (names, battles) in [
        (&["campaign.ron", "rewards.ron"][..], 8),
        (&["campaign.ron"], 8),
        (&["rewards.ron"], 10),
        (&["classes.ron", "terrain.ron"], 10),
    ] {
        let folder = tempfile::tempdir().unwrap();
        assert!(names.iter().all(|name| std::fs::copy(old.join(name), folder.path().join(name)).is_ok()));
        let rules = Arc::new(Assets::load(Some(folder.path())).unwrap().run_rules().unwrap());
        let planned = |run: &Run| {
            if let Stage::Battle(plan) = run.stage() { Some(Game::planned(run, plan).unwrap()) } else { None }
        };
        assert_eq!(states(1, &rules).filter_map(|run| planned(&run)).count(), battles, "{names:?}");
    }
}

#[test]
fn a_faulty_set_piece_is_named_with_its_cause() {
    let text = std::fs::read_to_string(in_repo("assets/setups.ron")).unwrap();
    assets().check_table("setups.ron", &Source::new("setups.ron", &text)).unwrap();
    for (old, new, cause) in [
        ("turns: 6,", "", "`Survive` needs its `turns`"),
        (r#"Visit("v2")"#, r#"Visit("v3")"#, "v3"),
        ("strength: (hp: -5)", r#"strength: (traits: ["Drowsy"])"#, "Drowsy"),
    ] {
        let faults =
            assets().check_table("setups.ron", &Source::new("setups.ron", &text.replace(old, new))).unwrap_err();
        assert!(faults.to_string().contains(cause), "{faults}");
    }
}

#[test]
fn a_battle_is_never_fought_for_a_prize_that_the_squad_has_already() {
    let mut prizes = 0;
    for (seed, depth) in (0..60).flat_map(|seed| (4..10).map(move |depth| (seed, depth))) {
        let run = Run::rehearsed(seed, depth, rules());
        let Stage::Battle(Plan { prize: Some(prize), .. }) = run.stage() else { continue };
        assert!(!run.relics().contains(prize) && run.gear().iter().all(|(gear, _)| gear.name != *prize), "{seed}");
        prizes += 1;
    }
    assert!(prizes > 200);
}
