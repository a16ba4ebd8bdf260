//! Abilities and statuses, all of them written as data: in the rules, the bots, undo and saves.

use hexmarch::battle::Command::EndTurn;
use hexmarch::battle::{Act, Battle, Command, Deed, Event, Harm, Progress, Refusal, Team};
use hexmarch::bot::{Bot, BotKind};
use hexmarch::files::Source;
use hexmarch::game::{Game, Save};
use hexmarch::hex::Direction::Right;
use hexmarch::hex::Hex;

use crate::field::{FAR_FOE, FOE, HERO, HOME, NEXT, attack, field, field_map, hp, play, spot, using, wait, walk};
use crate::helpers::at;

const ADEPT: &str = r#"team: Player, at: (0, 0), abilities: ["Shove", "Swap", "Dart"]"#;

fn after(name: &str, target: Hex, units: &[&str], rest: &str) -> Battle {
    let mut battle = field(units, rest);
    battle.perform(using(&battle, name, HOME, target)).unwrap();
    battle
}

/// The hit points on the cells from (1, 0) to (4, 0), with 0 for an empty one.
fn row(battle: &Battle) -> [u16; 4] {
    [1, 2, 3, 4].map(|q| hp(battle, at(q, 0)).unwrap_or(0))
}

#[test]
fn a_push_goes_two_cells_or_ends_in_a_crash() {
    let shoved = |others: &[&str], rest: &str| row(&after("Shove", NEXT, &[&[ADEPT, FOE], others].concat(), rest));
    assert_eq!(shoved(&[], ""), [0, 0, 10, 0]);
    assert_eq!(shoved(&[], &spot(3, 0, r#"terrain: "wall""#)), [0, 8, 0, 0]);
    assert_eq!(shoved(&[], &spot(2, 0, "height: 3")), [8, 0, 0, 0]);
    assert_eq!(shoved(&[], "edges: [(between: ((1, 0), (2, 0)), kind: Fence)]"), [8, 0, 0, 0]);
    assert_eq!(shoved(&["team: Player, at: (3, 0)"], ""), [0, 8, 8, 0]);
    assert_eq!(shoved(&[], "ornaments: [(at: (2, 0), kind: Spikes(damage: 3))]"), [0, 0, 7, 0]);
    assert_eq!(shoved(&[], "edges: [(between: ((2, 0), (3, 0)), kind: Trap(damage: 4))]"), [0, 6, 0, 0]);
}

#[test]
fn a_kill_by_a_push_is_the_pushers() {
    let battle = after("Shove", NEXT, &[ADEPT, &format!("{FOE}, hp: 2")], &spot(2, 0, r#"terrain: "sea""#));
    assert_eq!(battle.careers().map(|career| career.kills).collect::<Vec<_>>(), [1]);
    assert_eq!(battle.board().outcome().map(|outcome| outcome.winner), Some(Team::Player));
}

#[test]
fn an_ability_rests_for_its_cooldown() {
    let slow = r#"abilities: [(name: "Dart", range: 3, cooldown: 2, then: [Hurt(1)])]"#;
    let mut battle = after("Dart", at(3, 0), &[ADEPT, "team: Enemy, at: (3, 0), hp: 30"], slow);
    let mut next_turn =
        || (play(&mut battle, &[EndTurn, EndTurn]), battle.board().check(using(&battle, "Dart", HOME, at(3, 0)))).1;
    let resting = Err(Refusal::NotReady { ability: "Dart".into(), turn: 4 });
    assert_eq!([next_turn(), next_turn(), next_turn()], [resting.clone(), resting, Ok(())]);
}

#[test]
fn a_swap_leaves_the_ally_its_turn_and_needs_ground_for_both() {
    let mut battle = after("Swap", NEXT, &[ADEPT, "team: Player, at: (1, 0), hp: 7", FAR_FOE], "");
    let state = [HOME, NEXT].map(|at| battle.board().unit(at).map(|unit| (unit.hp, unit.progress)));
    assert_eq!(state, [Some((7, Progress::Ready)), Some((10, Progress::Spent))]);
    play(&mut battle, &[walk(HOME, at(-4, 0))]);

    let flier = r#"class: "Flying dummy", team: Player, at: (1, 0), hp: 7"#;
    assert_eq!(row(&after("Swap", NEXT, &[ADEPT, flier, FAR_FOE], &spot(1, 0, r#"terrain: "sea""#)))[0], 7);
    let battle = field(&[ADEPT, FOE], "");
    assert_eq!(battle.board().check(using(&battle, "Swap", HOME, NEXT)), Err(Refusal::NoTarget(NEXT)));
}

#[test]
fn poison_takes_two_at_the_start_of_two_turns_of_either_side() {
    for (mut battle, victim) in [(after("Dart", NEXT, &[ADEPT, FOE], ""), NEXT), {
        let mut battle = field(&[HERO, &format!(r#"{FOE}, abilities: ["Dart"]"#)], "");
        play(&mut battle, &[EndTurn]);
        battle.perform(using(&battle, "Dart", NEXT, HOME)).unwrap();
        (battle, HOME)
    }] {
        let mut losses = vec![hp(&battle, victim)];
        for _ in 0..5 {
            play(&mut battle, &[EndTurn]);
            losses.push(hp(&battle, victim));
        }
        assert_eq!(losses, [8, 6, 6, 4, 4, 4].map(Some));
        assert!(battle.board().unit(victim).unwrap().statuses().is_empty());
    }
}

#[test]
fn the_threat_counts_poison_old_and_new() {
    let threat = |foe: &str, rest: &str| {
        let view = field(&[&format!(r#"{HERO}, name: "Aya""#), foe], rest).view(Team::Player);
        let threat =
            view.preview(Act { from: HOME, to: HOME, deed: Deed::Wait, facing: Right }).unwrap().threat().unwrap();
        (threat.damage, threat.is_exact())
    };
    let poisoned = r#"triggers: [(when: Start, then: [To(Named("Aya"), [Status("poison")])])]"#;
    assert_eq!(threat(&format!("{FOE}, traits: [Venom]"), ""), (4 + 2, true));
    assert_eq!([threat(FAR_FOE, poisoned), threat(FOE, poisoned)], [(2, true), (4 + 2, true)]);
    assert_eq!(threat(r#"team: Enemy, at: (7, 0), abilities: ["Dart"]"#, ""), (2 + 2, true));
}

#[test]
fn a_map_can_add_entries_of_its_own() {
    let entries = r#"
        statuses: [(name: "rooted", turns: 1, gift: (move: -9, defence: -1))],
        traits: [(name: "Frenzy", triggers: [(when: Kills, then: [Ready])])],
        abilities: [(name: "Net", range: (2, 3), then: [Pull(2), Status("rooted"), Strike])]"#;
    let mut battle =
        after("Net", at(3, 0), &[&format!(r#"{HERO}, abilities: ["Net"]"#), "team: Enemy, at: (3, 0)"], entries);
    assert_eq!((row(&battle), hp(&battle, HOME)), ([5, 0, 0, 0], Some(6)));
    play(&mut battle, &[EndTurn]);
    assert_eq!(battle.board().reach(NEXT).iter().count(), 1);
    play(&mut battle, &[EndTurn]);
    assert_eq!(battle.board().unit(NEXT).map(|unit| (unit.stats.move_points, unit.stats.defence)), Some((4, 1)));

    let weak = [format!("{FOE}, hp: 1"), "team: Enemy, at: (0, 1), hp: 1".into()];
    let mut battle = field(&[&format!("{HERO}, traits: [Frenzy]"), &weak[0], &weak[1], FAR_FOE], entries);
    play(&mut battle, &[attack(HOME, NEXT), attack(HOME, at(0, 1))]);
    assert_eq!(battle.perform(wait(HOME, Right)), Err(Refusal::Spent), "a unit has its turn again only once");
}

#[test]
fn bots_use_what_pays_best() {
    let spikes = "ornaments: [(at: (2, 0), kind: Spikes(damage: 9))]";
    for kind in [BotKind::Greedy, BotKind::Tactician] {
        let choice = |foe: &str, rest: &str| {
            let battle = field(&[&format!("{ADEPT}, move: 0"), foe, FAR_FOE], rest);
            let Command::Use { ability, .. } = Bot::new(kind, 0).choose(&battle.view(Team::Player)) else {
                return None;
            };
            Some(battle.board().setup().tables.abilities()[ability].name.clone())
        };
        assert_eq!(choice(&format!("{FOE}, hp: 9"), spikes).as_deref(), Some("Shove"));
        assert_eq!(choice(&format!("{FOE}, defence: 9"), "").as_deref(), Some("Dart"));
        assert_eq!(choice(&format!("{FOE}, hp: 4"), ""), None);
    }
}

#[test]
fn bots_swap_a_dying_ally_out_of_a_doorway() {
    for kind in [BotKind::Greedy, BotKind::Tactician] {
        let choice = |ally_hp: u16| {
            let units = [
                r#"team: Player, at: (0, 0), abilities: ["Swap"]"#,
                &format!("team: Player, at: (1, 0), hp: {ally_hp}"),
                "team: Enemy, at: (4, 0)",
            ];
            let mut battle = field(&units, "shapes: [Line(start: (0, 0), direction: Right, length: 5)]");
            play(&mut battle, &[wait(NEXT, Right)]);
            Bot::new(kind, 0).choose(&battle.view(Team::Player))
        };
        assert!(matches!(choice(3), Command::Use { target: NEXT, .. }), "{kind}");
        assert!(!matches!(choice(10), Command::Use { .. }), "{kind}");
    }
}

#[test]
fn the_list_of_commands_is_all_that_the_check_allows() {
    let battle = field(
        &[&format!("{ADEPT}, move: 2, heal: 2"), FOE, "team: Player, at: (0, 1), hp: 3", "team: Enemy, at: (3, 0)"],
        "",
    );
    let (board, listed) = (battle.board(), battle.board().commands());
    let deeds = |target| {
        [Deed::Attack(target), Deed::Heal(target)]
            .into_iter()
            .chain((0..4).map(move |ability| Deed::Use { ability, target }))
    };
    let of_a_pair =
        |from, to| deeds(to).map(move |deed| deed.command(from, Right)).chain((from != to).then_some(walk(from, to)));
    let cells = || board.ground().cells().map(|(cell, _)| cell);
    let of_units =
        board.units().flat_map(|(from, _)| cells().flat_map(move |to| of_a_pair(from, to)).chain([wait(from, Right)]));
    let allowed: Vec<Command> = of_units.chain([EndTurn]).filter(|&command| board.check(command).is_ok()).collect();
    assert!(allowed.len() == listed.len() && allowed.iter().all(|command| listed.contains(command)));
    assert_eq!(listed.iter().filter(|command| matches!(command, Command::Use { .. })).count(), 4);
}

#[test]
fn each_is_undone_and_saved_whole() {
    for (name, target) in [("Shove", NEXT), ("Swap", at(0, 1)), ("Dart", NEXT)] {
        let map = field_map(&[ADEPT, FOE, "team: Player, at: (0, 1), hp: 5"], "");
        let (command, mut game) = (using(&map.battle, name, HOME, target), Game::new(map, 0));
        let before = game.view();
        game.command(command).unwrap();
        let mut resumed = Save::read(&Source::new("save", &Save::text(None, Some(&game)))).unwrap().game.unwrap();
        assert!(game.view() != before && (resumed.view(), resumed.log()) == (game.view(), game.log()));
        resumed.undo().unwrap();
        assert_eq!(resumed.view(), before);
    }
}

#[test]
fn a_push_into_a_hidden_enemy_shows_it_and_cannot_be_undone() {
    let map = field_map(&[&format!("{ADEPT}, sight: 1"), FOE, "team: Enemy, at: (3, 0)"], "fog: true");
    let (command, mut game) = (using(&map.battle, "Shove", HOME, NEXT), Game::new(map, 0));
    let seen: Vec<Event> = game.command(command).unwrap().into_iter().map(|scene| scene.report.event).collect();
    assert!(
        seen.contains(&Event::Spotted { at: at(3, 0) })
            && seen.contains(&Event::Hurt { at: at(3, 0), damage: 2, cause: Harm::Crash })
    );
    assert!(!game.can_undo());
}
