//! What the screen says will or could happen, in positions where it is easy to get wrong.

use hexmarch::battle::{Act, Deed, Team};
use hexmarch::files::Map;
use hexmarch::hex::Direction;
use hexmarch::tui::Script;

use crate::arenas::load;
use crate::helpers::{assets, at, in_repo};

fn case(name: &str) -> Map {
    assets().map(in_repo(&format!("tests/cases/faults/{name}.ron"))).unwrap()
}

fn play(map: Map, keys: &str) -> String {
    Script::on_map(map, assets()).unwrap().strict(true).play(keys).unwrap()
}

/// Checks that the screen after some keys has each text, in that order.
#[track_caller]
fn shows(map: Map, keys: &str, texts: &[&str]) -> String {
    let screen = play(map, keys);
    texts
        .iter()
        .fold(screen.as_str(), |rest, text| rest.split_once(text).unwrap_or_else(|| panic!("{text}:\n{screen}")).1);
    screen
}

#[test]
fn the_threat_counts_every_order_and_the_turning_that_blows_cause() {
    shows(case("dies-unwarned"), "enter enter goto:0,0", &["It could die: 2 foes can deal 15 damage (2 blind)."]);
    let text = std::fs::read_to_string(in_repo("tests/cases/faults/turned-twice.ron")).unwrap();
    let plain = ["swordsman", "wyvern"].map(|class| format!("(name: {class:?}, like: {class:?}, abilities: [])"));
    let map = load(&text.replace("units:", &format!("classes: [{}], units:", plain.join(", "))));
    shows(map, "enter enter", &["It could die: 2 foes can deal 13 damage (2 blind)."]);
    shows(case("turned-twice"), "enter enter", &["It could die: 2 foes can deal"]);
}

#[test]
fn the_threat_is_shown_however_the_act_is_chosen() {
    let threat = ["can deal", "damage"];
    for keys in ["enter", "enter goto:0,1", "enter goto:0,3", "enter goto:0,3 enter", "enter goto:0,1 enter"] {
        shows(case("dies-unwarned"), keys, &threat);
    }
}

#[test]
fn the_threat_counts_a_way_that_is_opened_by_a_kill() {
    let corridor = |hp: u16| {
        load(&format!(
            r#"Map(grid: "[  ][  ][  ][  ][  ]", units: [(class: "foot", team: Player, at: (0, 0), hp: 4),
                (class: "foot", team: Player, at: (1, 0), hp: {hp}), (class: "mage", team: Enemy, at: (3, 0), move: 0),
                (class: "swordsman", team: Enemy, at: (4, 0))])"#
        ))
    };
    shows(corridor(4), "enter", &["It could die: 2 foes can deal 6 damage"]);
    shows(corridor(5), "enter", &["1 foe can deal 2 damage"]);
}

#[test]
fn cells_are_marked_as_they_would_be_once_the_unit_has_left_its_own() {
    shows(case("vacated-cell"), "enter", &["(-5)(-5)(-5)(-5){B>}*<s*[  ]"]);
}

#[test]
fn a_forecast_covers_the_way_there_and_all_that_a_blow_sets_off() {
    shows(case("spikes-on-the-way"), "enter goto:5,0 enter", &["Spikes   3 dmg", "Attack", "Counter", "6 -> dies"]);
    shows(case("spikes-on-the-way"), "enter goto:3,0", &["Spikes   3 dmg", "6 -> 3"]);
    shows(case("drain"), "enter goto:2,2 enter goto:1,2", &["Attack", "Drain +2", "Counter", "3 -> 1"]);
    let screen =
        shows(case("first-strike"), "enter goto:4,2 enter", &["Counter", "swordsman   3 -> dies", "It strikes first."]);
    assert!(!screen.contains("Attack"), "{screen}");
}

#[test]
fn a_forecast_says_what_a_miss_would_bring() {
    let units = r#"(class: "foot", team: Player, at: (0, 0), hp: 3), (class: "foot", team: Enemy, at: (1, 0), hp: 4)"#;
    let map = load(&format!(r#"Map(grid: "[  ][  ]", units: [{units}])"#));
    shows(map, "enter enter", &["4 -> dies", "Only if you miss:", "Counter", "3 -> dies"]);
}

#[test]
fn the_cost_of_a_cell_is_what_the_unit_pays() {
    let woods =
        |class| load(&format!(r#"Map(grid: "[  ][&&]", units: [(class: "{class}", team: Player, at: (0, 0))])"#));
    shows(woods("swordsman"), "enter right", &["Cost 2"]);
    shows(woods("scout"), "enter right", &["Cost 1"]);
}

#[test]
fn an_attack_that_begins_behind_a_wall_is_blind() {
    shows(case("behind-a-wall"), "c c enter goto:3,1 enter goto:4,1", &["Blind side"]);
}

#[test]
fn enter_never_passes_over_a_win() {
    shows(case("win-on-offer"), "goto:1,2 enter goto:2,2 enter", &["enter win"]);
    shows(case("win-on-offer"), "goto:1,2 enter goto:2,2 enter enter", &["Victory"]);
    let between = |objective: &str| {
        load(&format!(
            r#"Map(grid: "[  ][  ][  ]", objective: {objective}, units: [(class: "swordsman", team: Player, at: (1, 0)),
                (class: "foot", team: Enemy, at: (0, 0), hp: 1), (class: "foot", team: Enemy, at: (2, 0), hp: 4, name: "Boss")])"#
        ))
    };
    for objective in [r#"Defeat("Boss")"#, "Escape((1, 0))"] {
        shows(between(objective), "enter enter enter", &["Victory"]);
    }
}

#[test]
fn a_battle_that_can_no_longer_be_won_says_so() {
    assert!(!play(case("cannot-be-won"), "").contains("cannot be won"));
    shows(case("cannot-be-won"), "e enter e enter", &["This battle cannot be won", "archer at (7, 2)"]);
    let mut bridged = case("cannot-be-won").scenario;
    bridged.shapes.remove(1);
    let screen = shows(Map::new(bridged, assets().tables().clone()).unwrap(), "e enter e enter", &["falls"]);
    assert!(!screen.contains("cannot be won"), "{screen}");
}

/// A scout that sees nothing, a known foe at the end of a corridor, and a hidden one on the way.
fn ambush() -> Map {
    load(
        r#"Map(shapes: [Line(start: (0, 0), direction: Right, length: 9)], fog: true, units: [
            (class: "swordsman", team: Player, at: (0, 0), sight: 0, hearing: 0),
            (class: "griffin", team: Player, at: (8, 0), facing: Left, sight: 3, hearing: 0),
            (class: "foot", team: Enemy, at: (3, 0), hit: 100), (class: "foot", team: Enemy, at: (5, 0)),
        ])"#,
    )
}

#[test]
fn a_move_that_stops_short_says_why_and_only_a_confirmation_then_strikes() {
    let stopped = "enter goto:5,0 enter enter";
    shows(ambush(), stopped, &["Stopped short: a hidden foe is in the way."]);
    for keys in ["l", "h l", "u n", "right", "tick:1 enter"] {
        let screen = shows(ambush(), &format!("{stopped} {keys}"), &["enter attack"]);
        assert!(!screen.contains(" hits "), "{keys}:\n{screen}");
    }
    shows(ambush(), &format!("{stopped} l enter"), &["hits enemy foot for 4"]);
}

#[test]
fn the_threat_says_when_unseen_foes_are_near() {
    let heard_at = |q: i32| {
        load(&format!(
            r#"Map(shapes: [Line(start: (0, 0), direction: Right, length: 20)], fog: true, units: [
                (class: "foot", team: Player, at: (0, 0), sight: 0, hearing: 30), (class: "foot", team: Enemy, at: ({q}, 0))])"#
        ))
    };
    shows(heard_at(3), "enter", &["Unseen foes are near"]);
    assert!(!play(heard_at(19), "enter").contains("Unseen"));
}

#[test]
fn long_texts_are_paged() {
    let pages = play(case("long-text"), "snap enter snap enter enter goto:2,0 enter snap enter");
    for text in ["Briefing, page 1 of 2", "Line01", "Briefing, page 2 of 2", "THE-END", "On the way"] {
        assert!(pages.contains(text), "{text}:\n{pages}");
    }
    shows(case("long-text"), "esc", &["... (see the log)", "enter select"]);
}

#[test]
fn fences_can_be_read_in_plain_text() {
    let rows = |keys| {
        play(case("fences"), keys)
            .lines()
            .filter(|line| line.contains("]["))
            .map(|line| line[..54].trim_end().to_owned() + "\n")
            .collect::<String>()
    };
    let shown = crate::helpers::hexmarch(&["show", in_repo("tests/cases/faults/fences.ron").to_str().unwrap()]).out;
    insta::assert_snapshot!([shown, rows(""), rows("enter"), rows("i i i")].join("\n"));
}

#[test]
fn a_foe_whose_trait_acts_at_its_dawn_or_when_struck_threatens_only_those_near_it() {
    let traits = r#"traits: [
        (name: "Gaze", triggers: [(when: TurnStart, then: [To(Onlookers(4), [Hurt(3)])])]),
        (name: "Thorns", triggers: [(when: IsHit, then: [Hurt(2)])]),
    ]"#;
    for (name, near) in [("Gaze", 3), ("Thorns", 0)] {
        let foe = format!("team: Enemy, at: (4, 0), move: 0, traits: [{name}]");
        let others = ["(8, 0)", "(8, 1)", "(8, -1)"].map(|at| format!("team: Enemy, at: {at}, move: 0"));
        let units: Vec<&str> =
            ["team: Player, at: (-1, 0)", &foe].into_iter().chain(others.iter().map(String::as_str)).collect();
        let view = crate::field::field(&units, traits).view(Team::Player);
        let threat = |to| {
            let act = Act { from: at(-1, 0), to, deed: Deed::Wait, facing: Direction::Right };
            view.preview(act).unwrap().threat().unwrap().damage
        };
        assert_eq!((threat(at(-1, 0)), threat(at(1, 0))), (0, near), "{name}");
        let marked = view.unsafe_cells(at(-1, 0), [at(-1, 0), at(1, 0)]);
        assert_eq!(marked, Vec::from_iter((near > 0).then_some(at(1, 0))), "{name}");
    }
}

#[test]
fn tab_offers_first_the_enemy_on_a_cell_that_must_be_held() {
    let units = ["team: Player, at: (0, 0)", "team: Enemy, at: (2, 0), hp: 30", "team: Enemy, at: (0, 2), hp: 1"];
    shows(crate::field::field_map(&units, "objective: Survive(3), hold: (2, 0)"), "enter tab", &["30 -> 26"]);
}

#[test]
fn with_no_safe_cell_ahead_a_march_offers_one_of_light_harm() {
    let units = ["team: Player, at: (0, 0), hp: 30, move: 1", "team: Enemy, at: (6, 0), attack: 2"];
    shows(crate::field::field_map(&units, ""), "f", &["Path to (1, 0)"]);
}
