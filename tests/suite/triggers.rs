//! A map's triggers, orders and heroes: what fires when, what stays hidden, and what an author is told.

use hexmarch::battle::Command::EndTurn;
use hexmarch::battle::{Battle, Command, Ending, Event, Progress, Refusal, Team};
use hexmarch::bot::{Bot, BotKind};
use hexmarch::content::Objective;
use hexmarch::files::Source;
use hexmarch::game::{Game, Save};
use hexmarch::hex::Direction::Right;

use crate::arenas::load;
use crate::field::{FAR_FOE, FOE, HOME, NEXT, attack, field, field_map, field_text, hp, play, spot, wait, walk};
use crate::helpers::{assets, at};

const ELIN: &str = r#"team: Player, at: (0, 0), name: "Elin""#;
const TOBIN: &str = r#"team: Enemy, at: (1, 0), name: "Tobin""#;
const STAY: Command = wait(HOME, Right);

fn staged(units: &[&str], triggers: &str) -> Battle {
    field(units, &format!("triggers: [{triggers}]"))
}

fn said(events: &[Event]) -> Vec<&str> {
    events
        .iter()
        .filter_map(|event| if let Event::Said { text, .. } = event { Some(text.as_str()) } else { None })
        .collect()
}

fn ending(battle: &Battle) -> Option<(Team, Ending)> {
    battle.board().outcome().map(|outcome| (outcome.winner, outcome.ending))
}

#[test]
fn each_moment_fires_once_and_in_its_turn() {
    let moments = [
        "Won",
        r#"Dies("Tobin")"#,
        r#"Wounded("Tobin")"#,
        r#"Talk("Elin", "Tobin")"#,
        "Visit((0, 0))",
        "Turn(2)",
        r#"Seen("Tobin")"#,
        "Start",
    ];
    let triggers =
        moments.map(|when| format!("(when: {when}, then: [Say(text: {:?})])", when.split('(').next().unwrap()));
    let mut battle =
        field_map(&[&format!("{ELIN}, hp: 20"), TOBIN], &format!("triggers: [{}]", triggers.join(","))).battle;
    assert_eq!(said(&battle.begin()), ["Start", "Seen"]);
    let mut turn = || said(&play(&mut battle, &[attack(HOME, NEXT), EndTurn, EndTurn])).join(" ");
    assert_eq!([turn(), turn()], ["Talk Visit Turn", "Wounded"]);
    let last = play(&mut battle, &[attack(HOME, NEXT)]);
    assert!(said(&last) == ["Dies", "Won"] && matches!(last.last(), Some(Event::Ended { .. })));
}

#[test]
fn a_visit_goes_by_its_filter_and_its_flags() {
    let triggers = r#"
        (when: Visit([(0, 0), (0, 1)]), by: "elin", if: [Flag("key")], repeat: true, then: [Say(text: "in")]),
        (when: Visit((around: (0, 2), radius: 1)), then: [Set("Key")])"#;
    let mut battle = staged(&[ELIN, "team: Player, at: (0, 1)", FAR_FOE], triggers);
    assert!(!battle.view(Team::Player).can_visit(HOME, None) && battle.view(Team::Player).can_visit(at(1, 2), None));
    assert_eq!(said(&play(&mut battle, &[STAY, wait(at(0, 1), Right)])), [""; 0]);
    assert!(battle.view(Team::Player).can_visit(HOME, None) && !battle.view(Team::Player).can_visit(at(1, 2), None));
    assert!(battle.view(Team::Enemy).invitations().is_empty());
    // Ending the turn finishes every unit where it stands.
    assert_eq!(said(&play(&mut battle, &[EndTurn; 5])), ["in", "in"]);
}

#[test]
fn a_gift_a_turncoat_and_new_orders() {
    let triggers = r#"(when: Talk("Elin", "Tobin"), then: [Join("Tobin"), Give((attack: 2, hp: 3, traits: [Pierce])), To(Team(Enemy), [Orders(Hold)])])"#;
    let mut battle = staged(&[ELIN, TOBIN, FAR_FOE], triggers);
    assert_eq!(battle.view(Team::Player).talks().collect::<Vec<_>>(), [(HOME, NEXT)]);
    play(&mut battle, &[STAY, walk(NEXT, at(2, 0)), EndTurn]);
    assert_eq!(
        battle.board().unit(HOME).map(|unit| (unit.hp, unit.stats.attack, unit.stats.traits.iter().count())),
        Some((13, 7, 1))
    );
    assert_eq!(battle.perform(walk(at(-9, 0), at(-8, 0))), Err(Refusal::Holding));

    let mut battle = staged(&[ELIN, TOBIN], r#"(when: Talk("Elin", "Tobin"), then: [Join("Tobin")])"#);
    play(&mut battle, &[STAY]);
    assert_eq!(ending(&battle), Some((Team::Player, Ending::Rout)));
}

#[test]
fn arrivals_take_the_nearest_cells_that_they_can_stand_on() {
    let arrival = r#"(class: "dummy", team: Enemy, at: (5, 0))"#;
    let rest = format!(
        "{} triggers: [(when: Turn(2), then: [Spawn([{arrival}, {arrival}])])]",
        spot(5, 0, r#"terrain: "sea""#)
    );
    let mut battle = field(&[ELIN, "team: Enemy, at: (5, -1)"], &rest);
    play(&mut battle, &[EndTurn, EndTurn]);
    assert_eq!(
        battle.board().units_of(Team::Enemy).map(|(cell, _)| cell).collect::<Vec<_>>(),
        [at(5, -1), at(6, -1), at(4, 0)]
    );
}

#[test]
fn a_unit_that_arrives_in_the_middle_of_its_sides_move_waits() {
    let mut battle =
        staged(&[ELIN, FAR_FOE], r#"(when: Visit((0, 0)), then: [Spawn([(class: "dummy", team: Player)])])"#);
    play(&mut battle, &[STAY]);
    assert_eq!(
        battle.board().units_of(Team::Player).map(|(_, unit)| unit.progress).collect::<Vec<_>>(),
        [Progress::Spent; 2]
    );
}

#[test]
fn a_rout_waits_for_enemies_that_are_due() {
    let outcome = |wave: &str, limit: &str| {
        let triggers = format!(
            r#"({wave}, then: [Spawn([(class: "dummy", team: Enemy, at: (1, 0), hp: 1)])]), (when: Won, then: [Set("x")])"#
        );
        let mut battle = field(&[ELIN, &format!("{FOE}, hp: 1")], &format!("{limit} triggers: [{triggers}]"));
        play(&mut battle, &[attack(HOME, NEXT)]);
        battle
    };
    let won = Some((Team::Player, Ending::Rout));
    assert_eq!(ending(&outcome("when: Turn(3)", "turn_limit: 2,")), won);
    assert_eq!(ending(&outcome("when: Visit((5, 5))", "")), won);
    assert_eq!(ending(&outcome(r#"when: Turn(3), if: [Flag("x")]"#, "")), won);
    let mut battle = outcome("when: Turn(3)", "");
    play(&mut battle, &[EndTurn; 4]);
    assert_eq!(ending(&battle), None);
    play(&mut battle, &[attack(HOME, NEXT)]);
    assert_eq!(ending(&battle), won);
}

#[test]
fn a_gate_opens_for_both_sides_and_a_wall_puts_a_unit_aside() {
    let line = r#"shapes: [Line(start: (0, 0), direction: Right, length: 7), Line(start: (2, 0), direction: Right, length: 1, terrain: "wall", height: 1)]"#;
    let triggers = r#"(when: Visit((0, 0)), then: [Paint(at: (2, 0), terrain: "plain"), Unfence(between: ((2, 0), (3, 0)))]),
        (when: Turn(3), then: [Paint(at: (0, 0), terrain: "wall"), Fence(between: ((1, 0), (2, 0)))])"#;
    let mut battle = field(
        &[ELIN, "team: Enemy, at: (6, 0)"],
        &format!("{line}, fog: true, edges: [(between: ((2, 0), (3, 0)), kind: Fence)], triggers: [{triggers}]"),
    );
    let (before, revision) = (battle.clone(), battle.board().revision());
    play(&mut battle, &[STAY, EndTurn, EndTurn]);
    assert_eq!(battle.view(Team::Player).route(HOME, at(3, 0)).map(|path| path.cost), Ok(4), "the height stays");
    assert!(battle.view(Team::Enemy).route(at(6, 0), at(3, 0)).is_ok() && battle.board().revision() != revision);
    assert_eq!(before.board().terrain(at(2, 0)).unwrap().name, "wall");
    play(&mut battle, &[EndTurn, EndTurn]);
    assert_eq!((hp(&battle, NEXT), battle.board().check(walk(NEXT, at(2, 0)))), (Some(10), Err(Refusal::Fenced)));
}

#[test]
fn the_story_and_a_hero_decide_before_a_rout() {
    let fall = |elin: &str, triggers: &str| {
        let mut battle = staged(&[&format!("{ELIN}, hp: 1, {elin}"), "team: Player, at: (0, 5)", TOBIN], triggers);
        let events = play(&mut battle, &[attack(HOME, NEXT)]);
        (ending(&battle), events.contains(&Event::Concluded { text: "So ends it.".into() }))
    };
    assert_eq!(fall("", ""), (None, false));
    assert_eq!(fall("must_live: true", ""), (Some((Team::Enemy, Ending::Fallen)), false));
    assert_eq!(
        fall("", r#"(when: Dies("Elin"), by: "Tobin", then: [Lose("So ends it.")])"#),
        (Some((Team::Enemy, Ending::Story)), true)
    );
    assert_eq!(
        fall("attack: 20", r#"(when: Dies("Tobin"), then: [Lose("So ends it.")])"#),
        (Some((Team::Enemy, Ending::Story)), true)
    );
    assert_eq!(
        fall("must_live: true", r#"(when: Dies("Elin"), then: [Win("So ends it.")])"#),
        (Some((Team::Player, Ending::Story)), true)
    );
}

#[test]
fn the_objective_can_change() {
    let mut battle = staged(&[ELIN, FAR_FOE], "(when: Turn(2), then: [Objective(Seize((0, 0)))])");
    play(&mut battle, &[STAY, EndTurn, EndTurn]);
    assert_eq!(battle.view(Team::Player).setup().objective, Objective::Seize(HOME));
    play(&mut battle, &[STAY]);
    assert_eq!(ending(&battle), Some((Team::Player, Ending::Objective)));
}

#[test]
fn triggers_that_never_stop_are_stopped_with_a_message() {
    for copies in [1, 3] {
        let endless = r#"(when: Wounded("Tobin"), repeat: true, then: [Heal(10), Hurt(6)]),"#.repeat(copies);
        let mut battle = staged(&[&format!("{ELIN}, attack: 7"), TOBIN], &endless);
        let events = play(&mut battle, &[attack(HOME, NEXT)]);
        assert_eq!(events.iter().filter(|&event| *event == Event::Overran).count(), 1);
        assert_eq!(events.last(), Some(&Event::Finished { at: HOME }));
    }
}

#[test]
fn undo_stops_at_a_trigger_even_one_that_shows_nothing() {
    let mut game =
        Game::new(field_map(&[ELIN, FAR_FOE], r#"triggers: [(when: Visit((1, 0)), then: [Set("rung")])]"#), 0);
    game.command(walk(HOME, NEXT)).unwrap();
    assert!(game.can_undo());
    game.command(wait(NEXT, Right)).unwrap();
    assert_eq!(game.undo(), Err(Refusal::UndoLocked));
    game.rewind().unwrap();
    assert!(game.view().can_visit(NEXT, None));
}

#[test]
fn the_siege_plays_on_the_same_from_a_save_of_any_turn() {
    let mut game = Game::new(assets().map("siege").unwrap(), 3);
    let (mut turn, mut twin) = (0, game.clone());
    while game.to_move().is_some() {
        if std::mem::replace(&mut turn, game.view().turn()) != turn {
            twin = Save::read(&Source::new("save", &Save::text(None, Some(&game)))).unwrap().game.unwrap();
        }
        assert_eq!(game.bot_command(), twin.bot_command());
    }
    let events = || game.log().iter().map(|report| &report.event);
    assert!(
        events().any(|event| matches!(event, Event::Spawned { .. }))
            && events().any(|event| matches!(event, Event::Said { .. }))
    );
}

#[test]
fn bots_keep_hold_and_protect() {
    for kind in [BotKind::Greedy, BotKind::Tactician] {
        let units = [
            "team: Player, at: (-6, 0), hp: 99, move: 0",
            r"team: Enemy, at: (-5, 0), orders: Hold, facing: Right",
            r#"team: Enemy, at: (9, 0), orders: Protect("Grimm")"#,
            r#"team: Enemy, at: (4, -3), orders: Hold, name: "Grimm""#,
        ];
        let (mut battle, mut bot) = (field(&units, ""), Bot::new(kind, 0));
        while battle.board().turn() < 6 {
            let side = battle.board().to_move();
            battle.perform(if side == Team::Enemy { bot.choose(&battle.view(side)) } else { EndTurn }).unwrap();
        }
        let cells: Vec<_> = battle.board().units_of(Team::Enemy).map(|(cell, _)| cell).collect();
        let (guard, grimm) = (cells[cells.len() - 2], cells[cells.len() - 1]);
        assert!(grimm == at(4, -3) && guard.distance(grimm) <= 2, "{cells:?}");
        assert!(hp(&battle, at(-6, 0)) < Some(99), "one that holds still strikes");
    }
}

#[test]
fn a_class_gives_only_what_differs_from_the_one_that_it_is_like() {
    let map = load(
        r#"Map(grid: "[  ]", classes: [(name: "lord", like: "swordsman", letter: "E", hp: 14), (name: "king", like: "lord", attack: 9)])"#,
    );
    let tables = &map.battle.board().setup().tables;
    let [swordsman, king] = ["swordsman", "king"].map(|name| tables.class_stats()[tables.class_named(name).unwrap()]);
    assert_eq!((king.max_hp, king.attack, king.hit, king.traits), (14, 9, swordsman.hit, swordsman.traits));
}

/// The first fault or warning about a map, with the text that it points at.
fn complaint(units: &[&str], rest: &str) -> Option<(String, String)> {
    let text = field_text(units, rest);
    let found = assets().lint_map(&Source::new("map", &text)).unwrap_or_else(|faults| faults);
    let first = found.list.first()?;
    let position = first.position.as_ref().unwrap();
    let pointed = text.lines().nth(position.line - 1).unwrap().chars().skip(position.column - 1).collect();
    Some((format!("{} / {}", first.message, first.help.clone().unwrap_or_default()), pointed))
}

#[test]
fn each_mistake_is_placed_and_explained() {
    let mistakes = [
        (r#"(when: Dies("Elim"), then: [])"#, r#""Elim""#, "did you mean `Elin`?"),
        (r#"(when: Talk("Elin", "Tobi"), then: [])"#, r#""Tobi""#, "did you mean `Tobin`?"),
        ("(when: Vist((0, 0)), then: [])", "Vist", "did you mean `Visit`?"),
        ("(when: Visit((40, 0)), then: [])", "(40, 0)", "there is no cell at (40, 0)"),
        ("(when: Turn(0), then: [])", "0)", "1 to 9999"),
        (r#"(when: Start, then: [Sya(text: "")])"#, "Sya", "did you mean `Say`?"),
        (r#"(when: Start, then: [Say(txt: "")])"#, "txt", "did you mean `text`?"),
        (
            r#"(when: Start, then: [Spawn([(class: "radier", team: Enemy, at: (2, 2))])])"#,
            r#""radier""#,
            "did you mean `raider`?",
        ),
        (r#"(when: Start, then: [Spawn([(class: "raider", team: Enemy)])])"#, "(class", "lacks the field `at`"),
        (r#"(when: Start, then: [Paint(at: (0, 0), terrain: "plane")])"#, r#""plane""#, "`plain`"),
        (r#"(when: Start, then: [To(Team(Player), [Status("poisn")])])"#, r#""poisn""#, "did you mean `poison`?"),
        ("(when: Start, then: [Give((attack: 1))])", "Give", "nobody to act on"),
        ("(when: Visit((0, 0)), then: [Give((traits: [Peirce]))])", "Peirce", "did you mean `Pierce`?"),
        ("(when: Start, then: [Fence(between: ((0, 0), (2, 0)))])", "((0, 0), (2", "not adjacent"),
        (
            r#"(when: Start, then: [Set("gate")]), (when: Won, if: [Not(Flag("gaet"))], then: [])"#,
            r#""gaet""#,
            "did you mean `gate`?",
        ),
        (r#"(when: Start, then: [Objective(Defeat("Elin"))])"#, r#""Elin""#, "unknown enemy name"),
        (r#"(when: Visit((0, 0)), by: "Tobin", then: [])"#, r#""Tobin""#, "only the player's units visit"),
        ("(when: Visit((0, 0)), then: [Give(attack: 1)])", "Give", "Give((attack: ...))"),
        ("(when: Turn(3), then: [Objective(Survive(2))])", "[Objective", "turn 2 is over"),
        ("(when: Hits, then: [])", "Hits", "for a trait or a status"),
    ];
    for (triggers, place, words) in mistakes {
        let (message, pointed) = complaint(&[ELIN, TOBIN], &format!("triggers: [{triggers}]")).expect(triggers);
        assert!(message.contains(words) && pointed.starts_with(place), "{triggers}: {message} at {pointed}");
    }
    let (message, pointed) = complaint(&[ELIN, r#"team: Enemy, at: (3, 0), orders: Protect("Elni")"#], "").unwrap();
    assert!(message.contains("did you mean `Elin`?") && pointed.starts_with(r#""Elni""#), "{message} at {pointed}");
    let many = format!("triggers: [{}]", "(when: Start, then: []),".repeat(257));
    assert!(complaint(&[ELIN, TOBIN], &many).unwrap().0.contains("256"));
}

#[test]
fn check_follows_the_triggers_to_the_objective() {
    let warning = |triggers: &str| {
        let line = r#"shapes: [Line(start: (0, 0), direction: Right, length: 9), Line(start: (3, 0), direction: Right, length: 2, terrain: "wall")]"#;
        let rest = format!("{line}, objective: Seize((8, 0)), triggers: [{triggers}]");
        complaint(&[ELIN, "team: Enemy, at: (7, 0)"], &rest).map(|(message, _)| message)
    };
    let gate = |when: &str| format!(r#"(when: {when}, then: [Paint(at: [(3, 0), (4, 0)], terrain: "plain")]),"#);
    assert!(warning("").unwrap().contains("cannot be reached"));
    assert!(warning(&gate("Visit((6, 0))")).unwrap().contains("cannot be reached"), "the lever is behind the gate");
    assert_eq!([warning(&gate("Visit((1, 0))")), warning(&gate("Turn(4)"))], [None, None]);
    assert_eq!(warning(&(gate("Visit((1, 0))") + r"(when: Visit((6, 0)), then: [])")), None);
    assert_eq!(warning(r#"(when: Turn(2), then: [Spawn([(class: "dummy", team: Player, at: (5, 0))])])"#), None);
    assert_eq!(warning(r#"(when: Visit((1, 0)), then: [Win("")])"#), None);
}

#[cfg(feature = "terminal")]
#[test]
fn sim_counts_the_units_that_arrive() {
    let ran = crate::helpers::hexmarch(&["sim", "siege", "--games", "2", "--enemy", "random"]);
    let fielded =
        |class: &str| ran.out.lines().find(|line| line.contains(class)).and_then(|line| line.split(" of ").nth(1));
    assert_eq!([fielded("Enemy  raider"), fielded("Enemy  scout")], [Some("2"), Some("1")], "{}", ran.out);
}

#[test]
fn defeat_waits_for_its_enemy_to_have_come_and_fallen() {
    let boss = r#"Spawn([(class: "dummy", team: Enemy, at: (1, 0), name: "Boss", hp: 1)])"#;
    let triggers = format!(
        r#"(when: Start, then: [Objective(Defeat("Boss"))]), (when: Dies("Tobin"), then: [{boss}]),
        (when: Turn(5), if: [Not(Flag("off"))], then: [{boss}]), (when: Turn(3), then: [Set("off")])"#
    );
    let mut battle = staged(&[ELIN, &format!("{TOBIN}, hp: 1"), FAR_FOE], &triggers);
    let mut turn =
        || (play(&mut battle, &[attack(HOME, NEXT)]), ending(&battle), play(&mut battle, &[EndTurn, EndTurn])).1;
    assert_eq!([turn(), turn()], [None, None], "a second of that name is due");
    assert_eq!(ending(&battle), Some((Team::Player, Ending::Objective)), "and has been called off");
}

#[test]
fn a_side_with_no_units_yet_is_not_beaten_unless_none_can_come() {
    let arrival = |team: &str| format!(r#"then: [Spawn([(class: "dummy", team: {team}, at: (1, 0))])]"#);
    let mut battle = staged(&[FAR_FOE], &format!("(when: Turn(2), {})", arrival("Player")));
    play(&mut battle, &[EndTurn, EndTurn]);
    assert_eq!((ending(&battle), hp(&battle, NEXT)), (None, Some(10)));

    let called_off =
        format!(r#"(when: Start, then: [Set("off")]), (when: Turn(2), if: [Not(Flag("off"))], {})"#, arrival("Enemy"));
    let mut battle = staged(&[ELIN], &called_off);
    play(&mut battle, &[EndTurn, EndTurn]);
    assert_eq!(ending(&battle), Some((Team::Player, Ending::Rout)));
}

#[test]
fn an_escape_counts_only_while_that_is_the_objective() {
    let rest =
        "objective: Escape((0, 5)), triggers: [(when: Turn(2), then: [Objective(Rout), To(Team(Player), [Hurt(99)])])]";
    let mut battle = field(&[ELIN, "team: Player, at: (0, 5)", FAR_FOE], rest);
    play(&mut battle, &[EndTurn, EndTurn]);
    assert_eq!(ending(&battle), Some((Team::Enemy, Ending::Rout)));
}

#[test]
fn a_winning_blow_is_still_followed_by_its_visit() {
    let mut battle = staged(&[ELIN, &format!("{FOE}, hp: 1")], r#"(when: Visit((0, 0)), then: [Lose("A trap.")])"#);
    play(&mut battle, &[attack(HOME, NEXT)]);
    assert_eq!(ending(&battle), Some((Team::Enemy, Ending::Story)));
}

#[test]
fn a_kill_is_the_doing_of_whoever_dealt_the_last_harm() {
    let entries = r#"abilities: [(name: "Twice", then: [Strike, Hurt(20)])], traits: [(name: "Thorns", triggers: [(when: IsHit, then: [Hurt(20)])])],
        triggers: [(when: Dies("Tobin"), by: "Elin", then: [Say(text: "hers")])]"#;
    let start = field(&[&format!(r#"{ELIN}, abilities: ["Twice"], traits: [Thorns]"#), TOBIN, FAR_FOE], entries);
    let ability = start.board().setup().tables.ability_named("Twice").unwrap();
    for commands in
        [&[Command::Use { from: HOME, ability, target: NEXT, facing: Right }][..], &[EndTurn, attack(NEXT, HOME)]]
    {
        let mut battle = start.clone();
        assert_eq!(said(&play(&mut battle, commands)), ["hers"]);
        assert_eq!(battle.careers().next().unwrap().kills, 1);
    }
}

#[test]
fn a_visit_is_offered_only_to_those_who_can_make_it() {
    let flier = r#"class: "Flying dummy", team: Player, at: (0, 1)"#;
    let view =
        staged(&[ELIN, flier, FAR_FOE], "(when: Visit((3, 0)), if: [Against(Flying)], then: [])").view(Team::Player);
    assert_eq!([HOME, at(0, 1)].map(|guest| view.can_visit(at(3, 0), Some(guest))), [false, true]);
}

#[test]
fn a_storm_of_events_over_an_army_shares_its_views() {
    let army: Vec<String> =
        (-5..=5).flat_map(|q| (1..=5).map(move |r| format!("team: Enemy, at: ({q}, {r})"))).collect();
    let units: Vec<&str> = army.iter().map(String::as_str).chain([ELIN]).collect();
    let storm = "triggers: [(when: Visit((0, 0)), then: [To(Team(Enemy), [To(Team(Enemy), [Turn(Round)])])])]";
    let scenes = Game::new(field_map(&units, storm), 0).command(STAY).unwrap();
    let views = scenes.chunk_by(|one, next| std::sync::Arc::ptr_eq(&one.view, &next.view)).count();
    assert!(scenes.len() > 55 * 55 && views < 400, "{views} views of {} scenes", scenes.len());
}
