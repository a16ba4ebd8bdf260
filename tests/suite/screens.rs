//! Automated play through the driver of `script`.

use hexmarch::battle::Dice;
use hexmarch::files::{Assets, Map};
use hexmarch::tui::{Action, Colors, GlyphSet, Output, Script, Start, Theme};
use insta::assert_snapshot;
use proptest::prelude::*;
use unicode_width::UnicodeWidthStr;

use crate::arenas::{Arena, load};
use crate::helpers::{assets, motley, seeded};

fn play(map: Map, keys: &str) -> String {
    Script::on_map(map, assets()).unwrap().play(keys).unwrap()
}

/// Only the lines of the screens that hold the map or a message, less the panels.
fn map_part(map: Map, keys: &str) -> String {
    let screens = play(map, keys);
    let lines = screens.lines().map(|line| line.chars().take(54).collect::<String>().trim_end().to_owned());
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

fn from_title(keys: &str) -> String {
    Script::new(Start::Title, Script::options(assets()), Output::Text).unwrap().play(keys).unwrap()
}

fn crossroads(class: &str) -> Map {
    load(&format!(
        r##"Map(grid: r#"
            [  ][  ][&&][^^][  ][  ]
              [  ][~~][&&][^^][/\][  ]
            [  ][~~][||][U1][  ][  ][  ]
              [  ][  ][##][::][++][  ]
        "#, legend: {{"U1": (unit: (class: "{class}", team: Player))}})"##
    ))
}

fn corridor(second: &str) -> Map {
    load(&format!(
        r#"Map(grid: "[  ][  ][  ][  ][  ][  ]", units: [(class: "cavalry", team: Player, at: (0, 0)), (class: "foot", team: {second}, at: (2, 0))])"#
    ))
}

#[test]
fn first_screen() {
    assert_snapshot!(play(assets().map("ford").unwrap(), ""));
}

#[test]
fn each_move_type_has_its_own_reach() {
    assert_snapshot!(
        ["foot", "armor", "cavalry", "flying"].map(|class| map_part(crossroads(class), "enter")).join("\n\n")
    );
}

#[test]
fn an_ally_is_passed_but_not_stopped_on() {
    assert_snapshot!(map_part(corridor("Player"), "enter right right enter snap right snap enter enter"));
}

#[test]
fn an_enemy_is_in_the_way() {
    assert_snapshot!(map_part(corridor("Enemy"), "enter goto:3,0 enter"));
}

#[test]
fn foot_is_short_of_points_for_a_forest() {
    let map = load(r#"Map(grid: "[  ][  ][&&]", units: [(class: "foot", team: Player, at: (0, 0))])"#);
    assert_snapshot!(map_part(map, "enter right right enter"));
}

#[test]
fn a_glide_is_eased_column_by_column() {
    let frames = play(corridor("Player"), &format!("enter goto:3,0 enter {}", "tick:50 snap ".repeat(8)));
    assert_snapshot!(
        frames.lines().filter(|line| line.contains("][")).map(|line| &line[14..40]).collect::<Vec<_>>().join("\n")
    );
}

#[test]
fn cancel_steps_back_to_the_start() {
    let start = play(crossroads("foot"), "");
    assert_eq!(play(crossroads("foot"), "enter right esc"), start);
    assert_eq!(play(crossroads("foot"), "enter right enter esc esc"), start);
    assert_eq!(play(crossroads("foot"), "enter right enter y z"), start);
    assert_snapshot!(map_part(crossroads("foot"), "enter right enter snap esc"));
}

#[test]
fn a_spent_unit_looks_spent_until_the_next_turn() {
    assert_snapshot!(map_part(corridor("Player"), "enter right enter y enter right snap e snap enter"));
}

#[test]
fn a_large_map_scrolls_and_has_an_overview() {
    assert_snapshot!(play(Arena { columns: 60, rows: 40, ..Arena::LARGE }.map(1), "L L J snap m"));
}

#[test]
fn colours() {
    let options = hexmarch::tui::Options { size: (48, 14), ..Script::options(assets()) };
    let mut script = Script::new(Start::Play(Box::new(corridor("Enemy")), None), options, Output::Ansi).unwrap();
    assert_snapshot!(
        script.play("enter right").unwrap().lines().find(|line| line.contains('{')).unwrap().replace('\x1b', "\nESC")
    );
}

#[test]
fn height_fences_walls_cones_and_a_turned_view_read_in_monochrome() {
    let map = load(
        r###"Map(grid: r##"
            [  ][  ][h1][h2][  ][  ]
              [F1][  ][  ][##][##][  ]
            [  ][  ][  ][  ][##][  ]
        "##, legend: {"F1": (unit: (class: "foot", team: Player)), "h1": (height: 1), "h2": (terrain: "forest", height: 2)},
        edges: [(between: ((1, 1), (2, 1)), kind: Fence), (between: ((1, 1), (1, 2)), kind: Fence)])"###,
    );
    assert_snapshot!(map_part(map, "c snap c c i i i snap i r right"));
}

#[test]
fn the_cursor_holds_its_column_jumps_holes_and_follows_the_turned_screen() {
    let map = || {
        load(
            "Map(shapes: [Rectangle(corner: (0, 0), columns: 3, rows: 5), Hexagon(center: (6, 0), side: 1), Hexagon(center: (0, 9), side: 1)])",
        )
    };
    for (keys, cell) in [
        ("right down down down down", "(-1, 4)"),
        ("l l l", "(6, 0)"),
        ("J", "(0, 9)"),
        ("r down", "(1, 0)"),
        ("r r r left", "(1, 0)"),
    ] {
        assert!(play(map(), keys).contains(&format!("Plain {cell}")), "{keys}");
    }
}

#[test]
fn the_mouse_selects_and_moves() {
    let screen = play(corridor("Player"), "");
    let (y, x) = screen.lines().enumerate().find_map(|(y, line)| Some((y, line.find("{C 10")?))).unwrap();
    assert_eq!(
        play(corridor("Player"), &format!("click:{x},{y} click:{},{y}", x + 31)),
        play(corridor("Player"), "enter goto:3,0 enter")
    );
}

fn skirmish() -> Map {
    load(
        r##"Map(name: "Skirmish", grid: r#"
            [  ][  ][  ][  ][  ][  ][  ]
              [S1][  ][  ][  ][r1][  ][  ]
            [  ][  ][&&][  ][  ][  ][  ]
              [  ][  ][  ][T1][  ][  ][p1]
        "#, legend: {
            "S1": (unit: (class: "swordsman", team: Player, name: "Aya")), "T1": (unit: (class: "scout", team: Player, name: "Tam")),
            "r1": (unit: (class: "raider", team: Enemy)), "p1": (unit: (class: "pikeman", team: Enemy, hp: 6)),
        })"##,
    )
}

#[test]
fn a_whole_battle() {
    assert_snapshot!(play(
        skirmish(),
        "d snap d enter tab enter snap enter tick:2000 tab enter goto:4,1 enter snap enter e snap w"
    ));
}

#[test]
fn choosing_a_facing_says_what_the_enemy_could_do() {
    let said = |keys: &str| map_part(skirmish(), &format!("tab enter enter {keys}")).replace('\n', "");
    assert!(said("").contains("It could die: 2 foes can deal 13 damage (1 blind)."), "{}", said(""));
    assert!(
        said("left left left").contains("It could die: 2 foes can deal 13 damage (1 blind)."),
        "{}",
        said("left left left")
    );
}

#[test]
fn a_blow_is_animated() {
    assert_snapshot!(map_part(skirmish(), "enter goto:3,1 enter enter tick:100 snap tick:100 snap tick:600"));
}

#[test]
fn a_large_terminal_shows_the_roster_the_log_and_the_forecast_together() {
    assert_snapshot!(play(skirmish(), "resize:130x36 enter tab enter enter tab enter goto:4,1"));
}

#[test]
fn json_gives_the_events_since_the_last_line() {
    let mut script =
        Script::new(Start::Play(Box::new(corridor("Player")), None), Script::options(assets()), Output::Json).unwrap();
    assert_snapshot!(script.play("snap enter right enter face:Left").unwrap());
}

#[test]
fn menus_and_help() {
    assert_snapshot!(from_title(
        "snap down down enter snap esc s snap esc ? snap right snap right snap right snap right snap right"
    ));
}

#[test]
fn a_key_can_be_rebound_and_the_key_line_follows() {
    let down = "down ".repeat(Action::EndTurn as usize);
    let screen = play(corridor("Player"), &format!("s up enter {down} enter x esc esc snap x enter"));
    assert!(screen.contains("x end turn") && screen.contains("Turn 2"), "{screen}");
}

#[test]
fn an_authors_terrain_class_and_text_work_everywhere_and_break_no_border() {
    let text = r#"Map(name: "竜の谷👩‍🚀\u{1b}[2J", briefing: "長い長い長い長い長い長い長い長い長い長い長い長い長い長い長い話é",
        terrains: [(name: "沼", key: "沼", cost: (foot: 3, armor: 1, cavalry: 1, flying: 1))],
        classes: [(name: "りゅうのきしだんちょう", letter: "D", move_type: Foot, move: 3, hp: 9, attack: 4)],
        grid: "[  ][沼][  ]", units: [(class: "りゅうのきしだんちょう", team: Player, at: (0, 0), name: "あ🐉e\u{301}あああああああああああ")])"#;
    let screens = play(load(text), "snap enter right snap o snap esc e");
    assert!(
        screens
            .lines()
            .all(|line| line.width() <= 80 && (!line.ends_with(['|', '+']) || [80, 61, 75].contains(&line.width()))),
        "{screens}"
    );
    assert_snapshot!(screens);
}

#[test]
fn ascii_glyphs_put_nothing_else_on_screen() {
    assert!(play(motley(3, true), "snap d c enter tab enter snap enter tick:200 snap m snap m o snap esc ? right right snap right snap right right").is_ascii());
}

#[test]
fn too_small_a_window_says_what_it_needs() {
    assert!(play(corridor("Player"), "resize:40x10").contains("needs 48x14"));
}

#[test]
fn every_built_in_map_opens_from_the_title() {
    for place in 0..Assets::map_names().count() - 1 {
        assert!(from_title(&format!("down down enter {} enter", "down ".repeat(place))).contains("Turn 1"));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_keys_at_any_size_never_panic(seed: u64, fog: bool, start in 0..4) {
        let (mut dice, mut options) = (Dice::new(seed, 0), Script::options(assets()));
        options.overrides.glyphs = dice.pick(&GlyphSet::ALL).copied();
        options.overrides.colors = dice.pick(&Colors::ALL).copied();
        options.overrides.theme = dice.pick(&Theme::names(&assets())).cloned();
        let mut game = hexmarch::game::Game::new(motley(seed, fog), seed);
        (0..40).for_each(|_| drop(game.bot_command()));
        let start = match start {
            0 => Start::Title,
            1 => Start::Replay(Box::new(hexmarch::game::Replay::new(game.record().clone()).unwrap())),
            _ => Start::Play(Box::new(motley(seed, fog)), None),
        };
        let keys: Vec<String> = Action::ALL.iter().filter(|action| !matches!(action, Action::Quit | Action::Settings)).map(|action| action.default_keys()[0].to_string()).collect();
        let mut script = Script::new(start, options, Output::Text).unwrap();
        for _ in 0..400 {
            let word = match dice.below(20) {
                0 => format!("resize:{}x{}", dice.between(1, 130), dice.between(1, 40)),
                1 => format!("click:{},{}", dice.below(80), dice.below(24)),
                2 => format!("goto:{},{}", dice.between(-3, 8), dice.below(7)),
                3 => "face:Left".into(),
                4..10 => "enter".into(),
                10 => "tab".into(),
                _ => dice.pick(&keys).unwrap().clone(),
            };
            let screen = script.play(&format!("{word} tick:{}", dice.below(900))).unwrap();
            prop_assert!(screen.ends_with('\n'));
        }
    }
}
