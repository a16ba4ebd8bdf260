//! Reading maps and tables: faults, warnings and limits.

use hexmarch::files::{Assets, Diagnostics, Source, TEMPLATE, map_text};
use proptest::prelude::*;

use crate::helpers::{assets, at, motley, motley_text, seeded};

fn faults(text: &str) -> Diagnostics {
    assets().parse_map("map.ron", text).unwrap_err()
}

#[test]
fn faults_of_form_and_of_meaning_come_together_in_order() {
    insta::assert_snapshot!(faults(
        r##"Map(
    nmae: "Faults",
    grid: r#"
        [  ][林][F1][zz]
          [~~][h1][h1][  ]
    "#,
    legend: {
        "F1": (unit: (class: "fot", team: Player)),
        "h1": (terrain: "plian", hieght: 1),
    },
    units: [
        (class: "foot", team: Playr, at: (0, 0)),
        (class: "foot", team: Enemy, at: (0, 1), move: 100),
        (class: "foot", team: Enemy, at: "h1"),
        (class: "foot", at: (3, 1)),
        (class: "foot", team: Enemy, at: (3, 1), orders: Patrol([(0, 0), (7, 7)])),
    ],
    edges: [(between: ((0, 0), (1, 0)), kind: Trap(damage: "2"))],
    objective: Seize(1, 0),
    fog: true,
    fog: false,
)"##
    ));
}

#[test]
fn comments_and_brackets_in_text_do_not_move_a_fault() {
    let text = "Map /* ( /* ] */ */ (name: \"a\\\", (\", // , )\n briefing: r##\"\"#]\"##, grid: \"[  ]\\n  [zz]\",\n units: [/* x: */ (team: Enemy, at: Some((0, 0)), class /* : */ : \"fot\" // )\n)])";
    let places: Vec<_> =
        faults(text).list.iter().filter_map(|fault| fault.position.as_ref()).map(|at| (at.line, at.column)).collect();
    assert_eq!(places, [(2, 40), (3, 67)]);
}

#[test]
fn faults_in_tables_are_placed() {
    insta::assert_snapshot!(
        Assets::terrains(&Source::new(
            "terrain.ron",
            r#"[
    (name: "plain", key: "  ", cost: (foot: 0, armor: 1, cavalry: 1, flying: 1)),
    (name: "bog", key: "%%", cost: (foot: 1, armor: 1, cavalry: 1)),
    (name: "ice", key: "==", cost: (foot: 1, armor: 1, cavalry: 1, flying: 1)),
    (name: "snow", key: "==", color: "white", cost: (foot: 1, armor: 1, cavalry: 1, flying: 1)),
    (name: "ICE", key: "=", cost: (foot: 1, armor: 1, cavalry: 1, flying: 1)),
]"#
        ))
        .unwrap_err()
    );
}

#[test]
fn check_warns_of_what_is_probably_not_meant() {
    let text = r##"Map(
    grid: r#"
        [F1][  ][~~][e1][~~][XX]
    "#,
    legend: {
        "F1": (unit: (class: "foot", team: Player)),
        "e1": (unit: (class: "foot", team: Enemy)),
        "XX": (),
        "zz": (height: 2),
    },
    objective: Seize("XX"),
)"##;
    insta::assert_snapshot!(assets().lint_map(&Source::new("map.ron", text)).unwrap());
    assert_eq!(assets().lint_map(&Source::new("new.ron", TEMPLATE)).unwrap().to_string(), "");
}

#[test]
fn each_limit_is_named() {
    let unit = r#"(class: "foot", team: Player, at: (0, 0)),"#;
    let million = "Rectangle(corner: (0, 0), columns: 1000, rows: 1000),";
    for (text, limit) in [
        ("Map(shapes: [Hexagon(center: (0, 0), side: 2000000000)])".to_owned(), "1,000 rows"),
        ("Map(shapes: [Line(start: (0, 0), direction: Right, length: 99999999999999)])".into(), "1,000 rows"),
        (
            "Map(shapes: [Hexagon(center: (0, 0), side: 1), Hexagon(center: (1000000, 0), side: 1)])".into(),
            "1,000 cells",
        ),
        ("Map(shapes: [Hexagon(center: (1000000, 0), side: 2)])".into(), "1,000,000"),
        ("Map(shapes: [Hexagon(center: (-9223372036854775808, 0), side: 2)])".into(), "1,000,000"),
        (format!("Map(shapes: [{}])", million.repeat(21)), "20 million"),
        (format!("Map(grid: \"{}\")", "[  ]".repeat(1001)), "1,000 cells"),
        (format!("Map(grid: \"{}\")", "[  ]\n  [  ]\n".repeat(501)), "1,000 rows"),
        (format!("Map(grid: \"[  ]\", units: [{}])", unit.repeat(5001)), "5,000"),
        (format!("Map(units: {})", "[".repeat(100_000)), "nested"),
        (format!("Map(objective: Seize({}))", "(".repeat(100_000)), "nested"),
    ] {
        let said = faults(&text).to_string();
        assert!(said.contains(limit), "{limit}: {said}");
    }
    assert!(Source::decode("big".into(), &vec![b' '; (32 << 20) + 1]).unwrap_err().to_string().contains("32 MB"));
}

#[test]
fn only_the_first_twenty_of_thousands_of_faults_are_shown() {
    for unit in ["(class: \"fot\", team: Player, at: (0, 0)),\n", "(class: \"foot\", team: Playr, at: (0, 0)),\n"] {
        let found = faults(&format!("Map(grid: \"[  ]\", units: [\n{}])", unit.repeat(4000)));
        let lines: Vec<usize> = found.list.iter().map(|fault| fault.position.as_ref().unwrap().line).collect();
        assert_eq!((lines, found.cut_short), ((2..22).collect(), true));
    }
}

#[test]
fn control_characters_never_reach_a_message() {
    let text = "Map(name: \"\x1b[2J\", grid: \"[\x1b\x07]\", units: [(class: \"\u{9b}31m\u{202e}\", team: Player, at: \"\\u{1b}c\")])";
    let said = assets().parse_map("\x1b]0;title\x07.ron", text).unwrap_err().to_string();
    assert!(
        said.contains("unknown class") && !said.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'),
        "{said:?}"
    );
}

#[test]
fn keys_can_be_wide_combining_or_emoji() {
    let text = "Map(grid: \"[🌲][e\u{301}x][👨‍👩‍👧][❤️]\", legend: {\"🌲\": (height: 1), \"e\u{301}x\": (height: 2), \"👨‍👩‍👧\": (height: 3), \"❤️\": (height: 4)})";
    let map = assets().parse_map("map.ron", text).unwrap();
    assert_eq!(
        map.battle.board().ground().cells().map(|(at, field)| (at.q, field.height())).collect::<Vec<_>>(),
        [(0, 1), (1, 2), (2, 3), (3, 4)]
    );
}

#[test]
fn a_lone_dot_is_an_empty_row_and_shapes_paint_over_the_grid() {
    let text = "Map(grid: \"[h1]\n.\n[  ]\", legend: {\"h1\": (height: 1, unit: (class: \"foot\", team: Player))}, shapes: [Hexagon(center: \"h1\", side: 1, terrain: \"fort\")])";
    let battle = assets().parse_map("map.ron", text).unwrap().battle;
    let cells: Vec<_> = battle
        .board()
        .ground()
        .cells()
        .map(|(at, field)| (at, battle.board().terrain_of(field).name.as_str(), field.height()))
        .collect();
    assert_eq!(cells, [(at(0, 0), "fort", 0), (at(-1, 2), "plain", 0)]);
    assert!(battle.board().unit(at(0, 0)).is_some());
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_map_written_out_and_read_back_is_the_same_map(seed: u64, fog: bool, name in "(?s).{0,12}") {
        let mut map = motley(seed, fog);
        map.scenario.name = name;
        map.scenario.terrains = map.tables.terrains()[..3].to_vec();
        map.scenario.classes = map.tables.classes()[3..12].to_vec();
        prop_assert_eq!(assets().parse_map("written", &map_text(&map.scenario)).unwrap().scenario, map.scenario);
    }

    #[test]
    fn a_mangled_map_loads_or_gets_a_placed_fault(seed: u64, edits in prop::collection::vec((any::<usize>(), 0..4_usize, "[\\[\\](){},:\"#\\\\/*r 0-9é林\t\n-]{0,3}"), 1..4)) {
        let mut text: Vec<char> = motley_text(seed, true).chars().collect();
        for (place, length, new) in edits {
            let start = place % (text.len() - length);
            text.splice(start..start + length, new.chars());
        }
        if let Err(faults) = assets().parse_map("map.ron", &String::from_iter(text)) {
            prop_assert!(faults.to_string().contains("map.ron"));
        }
    }
}

/// Each fault's line and column, message and help.
fn told(text: &str) -> Vec<String> {
    let tell = |fault: &hexmarch::files::Diagnostic| {
        let at = fault.position.as_ref().map(|at| format!("{}:{} ", at.line, at.column)).unwrap_or_default();
        format!("{at}{}; {}", fault.message, fault.help.as_deref().unwrap_or_default())
    };
    faults(text).list.iter().map(tell).collect()
}

#[test]
fn letter_case_matters_in_no_word_of_a_map_or_a_table() {
    let map = r#"(shapes: [Hexagon(center: (0, 0), side: 3), Line(start: (0, 0), direction: UpRight, length: 2)],
        units: [(class: "foot", team: Player, at: (0, 0), orders: Patrol([(1, 0)]), traits: [FirstStrike]),
            (class: "foot", team: Enemy, at: (0, 1), orders: Guard)],
        edges: [(between: ((0, 0), (1, 0)), kind: Fence), (between: ((0, 0), (0, 1)), kind: Trap(damage: 1))],
        ornaments: [(at: (1, 1), kind: Potion(heal: 1))], objective: Seize((2, 0)))"#;
    let read = |text: &str| assets().parse_map("map.ron", text).unwrap().scenario;
    assert_eq!(read(&map.to_lowercase()), read(map));
    assert_eq!(
        told(&map.to_lowercase().replace("fence", "fense")),
        ["4:51 unknown word `fense`; did you mean `Fence`?"]
    );
    let rewards =
        |word| assets().rewards(&Source::new("", &format!(r#"[(name: "x", effect: {word}((hp: 1)))]"#))).unwrap();
    assert_eq!(rewards("GIFT"), rewards("Gift"));
}

#[test]
fn a_colour_has_three_digits_or_six() {
    let color = |text: &str| hexmarch::content::Rgb::try_from(text.to_owned()).ok().map(|color| color.0);
    assert_eq!(["#fff", "#1aF", "#11aaff"].map(color), [[255; 3], [17, 170, 255], [17, 170, 255]].map(Some));
    assert_eq!(["#ff", "#ffff", "#+ff", "#é1", "fff"].map(color), [None; 5]);
}

#[test]
fn direction_marks_never_reach_a_message_or_a_drawn_key() {
    for mark in "\u{61c}\u{200e}\u{200f}\u{202a}\u{202e}\u{2066}\u{2069}\u{206e}".chars() {
        let unit = format!(r#"units: [(class: "a{mark}b", team: Player, at: (0, 0))]"#);
        let terrain =
            format!(r#"terrains: [(name: "a", key: "ab{mark}", cost: (foot: 1, armor: 1, cavalry: 1, flying: 1))]"#);
        for part in [unit, terrain] {
            assert!(!faults(&format!(r#"Map(grid: "[  ]", {part})"#)).to_string().contains(mark), "{mark:?}");
        }
    }
}

#[test]
fn a_hash_before_the_first_value_is_named() {
    for (top, line) in
        [("# my map", 1), ("#!/bin/hexmarch", 1), ("// mine\n#", 2), ("#![enable(implicit_some)]\n# a", 2)]
    {
        let wanted = format!("{line}:1 `#` does not start a comment; comments start with `//`");
        assert_eq!(told(&format!("{top}\nMap(grid: \"[  ]\")")), [wanted]);
    }
    assert_eq!(told("// nothing\n/* at all */ // yet"), ["the file is empty; "]);
}

#[test]
fn a_value_copied_from_the_screen_is_refused_with_its_spelling() {
    for (copied, spelling) in [
        ("hit: 90%", "`90`"),
        ("range: 1-2", "`(1, 2)`"),
        ("facing: up-right", "`UpRight`"),
        ("facing: Down-Left", "`DownLeft`"),
        ("hit: \"90%\"", "quotes: 90"),
        ("facing: \"up-left\"", "quotes: UpLeft"),
    ] {
        let said =
            told(&format!("Map(grid: \"[  ]\", units: [(class: \"foot\", team: Player, at: (0, 0),\n{copied})])"));
        assert!(said.len() == 1 && said[0].starts_with("2:") && said[0].ends_with(spelling), "{said:?}");
    }
}

#[test]
fn rare_but_sound_ron_brings_no_false_fault_beside_a_true_one() {
    for (top, part) in [
        ("", r#"r#units: [(class: "foot", r#team: r#Player, at: (0, 0), facing: r#up-left)]"#),
        ("#![enable(implicit_some)]", "turn_limit: 3"),
        ("#![enable(unwrap_variant_newtypes)]", "objective: Seize(0, 0)"),
        ("#![enable(unwrap_variant_newtypes)]", r#"legend: {"a1": (unit: Some(class: "foot", team: Player))}"#),
    ] {
        let map = |fog| format!("{top}\nMap(grid: \"[  ]\", {part},\n{fog}: true)");
        assets().parse_map("map.ron", &map("fog")).unwrap();
        assert_eq!(told(&map("fgo")), ["3:1 unknown field `fgo`; did you mean `fog`?"]);
    }
}

#[test]
fn a_fault_is_placed_after_a_backslash_at_the_end_of_a_line() {
    for (grid, place) in [("[  ]\\\n     [  ][zz]", "2:11 "), ("[  ][\\\n\n  zz]", "3:3 ")] {
        let said = told(&format!("Map(grid: \"{grid}\")"));
        assert!(said[0].starts_with(place), "{said:?}");
    }
}
