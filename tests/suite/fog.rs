//! Two battles that differ only in what the player does not know must look the same to the player.

use hexmarch::battle::{Command, Dice, Event};
use hexmarch::bot::{Bot, BotKind};
use hexmarch::content::{EdgeKind, EdgeSpec, Place, Team, UnitSpec};
use hexmarch::files::Map;
use hexmarch::game::Game;
use hexmarch::hex::Direction;

use crate::arenas::{Arena, load};
use crate::helpers::{at, begun};

/// A fogged map, and the same with its unseen enemies shuffled and changed, one more of them, and a trap.
fn twins(seed: u64) -> [Map; 2] {
    let map = Arena { columns: 40, fog: true, ..Arena::SMALL }.map(seed);
    let (mut other, mut dice) = (map.scenario.clone(), Dice::new(seed, 3));
    let (ours, mut theirs): (Vec<_>, Vec<_>) = other.units.into_iter().partition(|unit| unit.team == Team::Player);
    for unit in &mut theirs {
        (unit.hp, unit.facing, unit.name) = (Some(3), Some(Direction::ALL[dice.below(6)]), Some("Secret".into()));
    }
    theirs.push(UnitSpec { at: Some(Place::At(at(39, 0))), ..UnitSpec::new("griffin", Team::Enemy) });
    dice.shuffle(&mut theirs);
    other.units = [theirs, ours].concat();
    other.edges.push(EdgeSpec::between(at(37, 0), at(38, 0), EdgeKind::Trap { damage: 1, by: None }));
    [Map::new(other, map.tables.clone()).unwrap(), map]
}

#[test]
fn views_scenes_and_bot_commands_are_the_same() {
    for (seed, kind) in (0..12).zip(BotKind::ALL.into_iter().cycle()) {
        let [first, second] = twins(seed).map(|map| {
            let (mut game, mut seen) = (Game::new(map, seed).with_bot(Team::Player, kind), Vec::new());
            while game.view().turn() < 3 {
                let choice = (game.to_move() == Some(Team::Player)).then(|| Bot::new(kind, seed).choose(&game.view()));
                let scenes = game.bot_command().unwrap();
                seen.extend((!scenes.is_empty()).then(|| (choice, scenes, game.view(), game.can_undo())));
            }
            seen
        });
        assert!(first.len() > 10 && first == second, "seed {seed}");
    }
}

#[test]
fn every_line_of_the_protocol_is_the_same() {
    for seed in 0..8 {
        let [first, second] = twins(seed).map(|map| {
            let (at, _) = map.battle.board().units_of(Team::Player).next().unwrap();
            let (from, far) = (format!("[{},{}]", at.q, at.r), "[39,0]");
            let turn = [
                format!(r#"{{"Threat":{{"from":{from}}}}}"#),
                format!(r#"{{"Forecast":{{"from":{from},"target":{far}}}}}"#),
                format!(r#"{{"Move":{{"from":{from},"to":{far}}}}}"#),
                format!(r#"{{"Wait":{{"at":{far}}}}}"#),
                "\"EndTurn\"\n".into(),
            ];
            let (input, mut out) = (turn.join("\n").repeat(2), Vec::new());
            let pipe = hexmarch::game::Pipe { side: Some(Team::Player), bot: BotKind::Tactician, seed };
            pipe.play(&map.battle, &mut input.as_bytes(), &mut out).unwrap();
            String::from_utf8(out).unwrap()
        });
        assert!(first.lines().count() == 12 && first.contains("\"threat\"") && first == second, "seed {seed}");
    }
}

#[cfg(feature = "terminal")]
#[test]
fn screens_overlays_and_animations_are_the_same() {
    use hexmarch::tui::{Output, Script, Start};
    let keys = "snap d c c snap enter right right snap enter left snap enter m snap m o snap esc e enter tick:100 snap tick:450 snap tick:100 snap esc g";
    for (seed, output) in (0..6).zip([Output::Text, Output::Ansi, Output::Json].into_iter().cycle()) {
        let play = |map| {
            Script::new(Start::Play(Box::new(map), None), Script::options(crate::helpers::assets()), output)
                .unwrap()
                .play(keys)
                .unwrap()
        };
        let [first, second] = twins(seed).map(play);
        assert_eq!(first, second);
    }
}

fn corridor(enemy: &str, rest: &str) -> Map {
    let units = format!(
        "(class: \"foot\", team: Player, at: (0, 0), facing: Left, move: 5, sight: 3), (class: \"foot\", team: Enemy, at: (10, 0), {enemy})"
    );
    load(&format!(
        "Map(shapes: [Line(start: (0, 0), direction: Right, length: 14)], units: [{units}], fog: true, {rest})"
    ))
}

#[test]
fn listening_where_another_unit_only_passed_cannot_be_undone() {
    let sightless = |q| format!("(class: \"foot\", team: Player, at: ({q}, 0), move: 9, sight: 0)");
    let shapes = "shapes: [Rectangle(corner: (0, 0), columns: 12, rows: 2)]";
    let mut game =
        Game::new(load(&format!("Map({shapes}, units: [{}, {}], fog: true)", sightless(1), sightless(0))), 0);
    game.command(Command::Move { from: at(1, 0), to: at(10, 0) }).unwrap();
    game.command(Command::Move { from: at(0, 0), to: at(5, 0) }).unwrap();
    assert!(!game.can_undo());
}

#[test]
fn being_seen_does_not_show() {
    let [watched, unwatched] = ["facing: Left, sight: 8", "facing: Right"].map(|enemy| {
        Game::new(corridor(enemy, ""), 0).command(Command::Move { from: at(0, 0), to: at(5, 0) }).unwrap()
    });
    assert_eq!(watched, unwatched);
}

#[test]
fn a_potion_drunk_unseen_stays_until_someone_looks() {
    let [mut drunk, untouched] = [at(7, 0), at(12, 0)].map(|to| {
        let mut battle =
            begun(corridor("hp: 1, move: 3, sight: 0", "ornaments: [(at: (8, 0), kind: Potion(heal: 4))]"));
        for command in [Command::EndTurn, Command::Move { from: at(10, 0), to }, Command::EndTurn] {
            battle.perform(command).unwrap();
        }
        battle
    });
    assert_eq!(drunk.board().space().ornaments().count(), 0);
    assert_eq!(drunk.view(Team::Player), untouched.view(Team::Player));
    assert!(
        drunk
            .perform(Command::Move { from: at(0, 0), to: at(5, 0) })
            .unwrap()
            .contains(&Event::Surveyed { side: Team::Player, cell: at(8, 0) })
    );
    assert_eq!(drunk.view(Team::Player).space().ornaments().count(), 0);
}

#[test]
fn an_enemy_that_walks_into_sight_shows_only_the_rest_of_its_way() {
    let mut battle = begun(corridor("move: 9", ""));
    battle
        .perform(Command::Wait { at: at(0, 0), facing: Direction::Right })
        .and_then(|_| battle.perform(Command::EndTurn))
        .unwrap();
    let events = battle.clone().perform(Command::Move { from: at(10, 0), to: at(2, 0) }).unwrap();
    let scenes = battle.witness(&events, Some(Team::Player)).unwrap();
    let seen: Vec<_> = scenes.iter().map(|scene| scene.report.event.clone()).collect();
    assert_eq!(seen, [Event::Spotted { at: at(3, 0) }, Event::Moved { path: vec![at(3, 0), at(2, 0)] }]);
    assert_eq!(scenes[1].view.unit(at(2, 0)).unwrap().start, at(2, 0));
}

/// A fogged battle with abilities, and the same with things that the player must never learn of: triggers that do not
/// fire, and enemies who arrive and stay where nobody can see, hear or reach them.
fn scripted_twins(seed: u64) -> [Map; 2] {
    let text = Arena { fog: true, ..Arena::SMALL }
        .text(seed)
        .replace("\"scout\",", "\"scout\", abilities: [\"Dart\", \"Swap\"],");
    let text = text.replace("\"knight\",", "\"knight\", abilities: [\"Shove\"],");
    let island = r"shapes: [Hexagon(center: (90, 5), side: 3)], turn_limit: 12, objective: Seize((90, 5))";
    let hermit = |at: &str, more: &str| {
        format!(r#"(class: "foot", team: Enemy, at: {at}, orders: Hold, sight: 0, hearing: 0, {more})"#)
    };
    let shared = format!(
        r#"(when: Start, then: [Spawn([{}])]), (when: Turn(3), then: [Say(text: "Dusk."), Spawn([(class: "raider", team: Enemy, at: (15, 6))])])"#,
        hermit("(90, 5)", "")
    );
    let secrets = format!(
        r#"(when: Turn(2), then: [Set("quiet"), Spawn([{}]), To(Named("Hermit"), [Status("poison"), Give((attack: 3))])]),
        (when: Turn(40), then: [Lose("Too late.")]), (when: Seen("Hermit"), then: [Say(text: "Boo!")]),
        (when: Dies("Hermit"), then: [Paint(at: (3, 3), terrain: "sea")]),
        (when: Visit((3, 3)), if: [Not(Flag("quiet")), Flag("quiet")], then: [Win("")])"#,
        hermit("(91, 5)", r#"name: "Hermit""#)
    );
    [shared.clone(), format!("{secrets}, {shared}")]
        .map(|triggers| load(&format!("{}, {island}, triggers: [{triggers}])", text.strip_suffix(')').unwrap())))
}

#[test]
fn whole_battles_show_nothing_of_unfired_triggers_or_hidden_reinforcements() {
    let mut contacts = 0;
    for (seed, kind) in (0..9).zip(BotKind::ALL.into_iter().cycle()) {
        let [first, second] = scripted_twins(seed).map(|map| {
            // The greedy bot plays the enemy, as what it does with one unit does not depend on its others.
            let (mut game, mut seen) =
                (Game::new(map, seed).with_bot(Team::Player, kind).with_bot(Team::Enemy, BotKind::Greedy), Vec::new());
            while game.to_move().is_some() {
                let scenes = game.bot_command().unwrap();
                seen.extend((!scenes.is_empty()).then(|| (scenes, game.view(), game.can_undo())));
            }
            seen
        });
        contacts += first
            .iter()
            .flat_map(|(scenes, ..)| scenes)
            .filter(|scene| matches!(scene.report.event, Event::Died { .. } | Event::Used { .. }))
            .count();
        let difference = first
            .iter()
            .zip(&second)
            .find(|(one, other)| one != other)
            .map(|(one, other)| [&one.0[0].report, &other.0[0].report]);
        assert_eq!((difference, first.len()), (None, second.len()), "seed {seed}");
    }
    assert!(contacts > 40, "{contacts}");
}

#[test]
fn an_arrival_in_sight_does_not_give_its_orders_away() {
    let [one, other] = ["[(9, 0)]", "[(2, 0), (7, 0)]"].map(|route| {
        let arrival = format!("(class: \"foot\", team: Enemy, at: (5, 0), orders: Patrol({route}))");
        let units = "units: [(class: \"foot\", team: Player, at: (0, 0))]";
        let line = "shapes: [Line(start: (0, 0), direction: Right, length: 14)]";
        let game =
            Game::new(load(&format!("Map({line}, {units}, triggers: [(when: Start, then: [Spawn([{arrival}])])])")), 0);
        (game.log().to_vec(), game.view())
    });
    assert!(one == other && one.1.units().count() == 2);
}
