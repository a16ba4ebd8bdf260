//! The board at each size, what can be read on it, and marching with few keys.

use hexmarch::battle::{Dice, Event, Team};
use hexmarch::files::Map;
use hexmarch::hex::Hex;
use hexmarch::tui::{CellSize, GlyphSet, Options, Output, Overrides, Script, Start};
use serde_json::Value;

use crate::arenas::{Arena, load};
use crate::field::{FAR_FOE, FOE, HERO, HOME, NEXT, field, field_map, hp, play, using, walk};
use crate::helpers::{assets, at, motley, shows};

const SIZES: [CellSize; 3] = [CellSize::Small, CellSize::Large, CellSize::Hexagons];

const YARD: &str = r##"Map(
    terrains: [
        (name: "reeds", key: "ww", cost: (foot: 2, armor: 2, cavalry: "-", flying: 1)),
        (name: "well", key: "oo", art: [" (  ) ", " |__| "], cost: (foot: "-", armor: "-", cavalry: "-", flying: 1)),
    ],
    grid: r#"
        [&&][  ][  ][h1][##][##][  ]
          [A1][  ][  ][r1][  ][oo][  ]
        [  ][K1][  ][  ][ww][b1][  ]
          [p1][  ][  ][~~][~~][  ][e1]
    "#,
    legend: {
        "A1": (unit: (class: "swordsman", team: Player, name: "Aya", max_hp: 11, hp: 7)),
        "K1": (height: 1, unit: (class: "knight", team: Player, name: "Osric", facing: UpRight)),
        "r1": (unit: (class: "raider", team: Enemy, facing: UpRight)),
        "b1": (unit: (class: "archer", team: Enemy)),
        "e1": (unit: (class: "scout", team: Enemy, facing: DownLeft)),
        "h1": (height: 2), "p1": (ornament: Potion(heal: 4)),
    },
    edges: [
        (between: ((1, 2), (2, 2)), kind: Fence), (between: ((1, 2), (1, 3)), kind: Fence),
        (between: ((1, 0), (1, 1)), kind: Trap(damage: 3, by: Player)), (between: ((1, 0), (2, 0)), kind: Trap(damage: 3)),
    ],
    triggers: [(when: Start, then: [To(Named("Osric"), [Status("poison")])])],
    fog: true,
)"##;

fn open(map: Map, cells: CellSize, glyphs: GlyphSet, size: (u16, u16), output: Output) -> Script {
    let overrides = Overrides { cells: Some(cells), glyphs: Some(glyphs), ..Overrides::default() };
    Script::new(Start::Play(Box::new(map), None), Options { overrides, size, ..Script::options(assets()) }, output)
        .unwrap()
}

fn small(map: Map) -> Script {
    Script::on_map(map, assets()).unwrap().strict(true)
}

#[test]
fn each_size_shows_a_battle() {
    for (cells, glyphs) in
        SIZES.map(|cells| (cells, GlyphSet::Ascii)).into_iter().chain([(CellSize::Large, GlyphSet::Unicode)])
    {
        let mut script = open(load(YARD), cells, glyphs, (104, 24), Output::Text);
        insta::assert_snapshot!(format!("{cells}_{glyphs}"), script.play("snap enter goto:2,1").unwrap());
    }
}

#[test]
fn the_larger_brackets_are_taken_when_the_map_fits_and_a_key_goes_through_the_sizes() {
    let mut script = open(load(YARD), CellSize::Auto, GlyphSet::Ascii, (80, 24), Output::Text);
    for (keys, text) in
        [("", "{S>}"), ("resize:90x24", "{Aya   >"), (".", "_.--''--._"), (".", "{S>}"), (".", "{Aya   >")]
    {
        shows(&mut script, keys, text);
    }
}

/// The columns and rows of the cell that the cursor is drawn on, found from its braces.
fn drawn_cursor(screen: &str, cells: CellSize, map_width: usize) -> Vec<(usize, usize)> {
    let braces = screen.lines().enumerate().flat_map(|(y, line)| {
        line.chars().take(map_width).enumerate().filter(|(_, c)| "{}".contains(*c)).map(move |(x, _)| (x, y))
    });
    let ((left, top), (right, bottom)) = (braces.clone().min().unwrap(), braces.max().unwrap());
    let rim = usize::from(cells == CellSize::Hexagons);
    let body = (top..=bottom).flat_map(|y| (left - rim..=right + rim).map(move |x| (x, y)));
    let tips = [top - 1, bottom + 1].into_iter().flat_map(|y| (left + 2..=right - 2).map(move |x| (x, y)));
    body.chain(tips.filter(|_| rim == 1)).collect()
}

#[test]
fn a_click_anywhere_in_a_drawn_cell_picks_that_cell_at_any_size_and_rotation() {
    for (seed, (cells, rotation)) in
        (0..).zip(SIZES.into_iter().flat_map(|cells| (0..6).map(move |turns| (cells, turns))))
    {
        let (map, mut dice) = (motley(seed, false), Dice::new(seed, 3));
        let board = map.battle.board().clone();
        let empty: Vec<Hex> = board.ground().cells().map(|(at, _)| at).filter(|&at| board.unit(at).is_none()).collect();
        let (width, height) = (70 + 10 * u16::try_from(dice.below(4)).unwrap(), 24);
        let mut script = open(map, cells, GlyphSet::Ascii, (width, height), Output::Text);
        script.play(&"r ".repeat(rotation)).unwrap();
        for _ in 0..3 {
            let cell = *dice.pick(&empty).unwrap();
            let screen = script.play(&format!("goto:{},{}", cell.q, cell.r)).unwrap();
            for (x, y) in drawn_cursor(&screen, cells, usize::from(width) - 26) {
                shows(&mut script, &format!("click:{x},{y}"), &format!("{cell} "));
            }
        }
    }
}

#[test]
fn a_cell_in_reach_shows_the_figure_that_the_warning_gives_and_who_would_deal_it() {
    let road = "shapes: [Line(start: (0, 0), direction: Right, length: 13)]";
    let mut script = small(field_map(&[HERO, "team: Enemy, at: (8, 0)", "team: Enemy, at: (12, 0)"], road));
    shows(&mut script, "enter", "{D>}(  )(  )(-4)(-4)[  ]");
    shows(&mut script, "goto:3,0", "!<d![  ][  ][  ][<d]");
    shows(&mut script, "", "1 foe can deal 4 damage");
    let mut script = small(field_map(&[&format!("{HERO}, max_hp: 10, hp: 4"), "team: Enemy, at: (8, 0)"], road));
    shows(&mut script, "enter", "(  )(  )(!!)(!!)");
}

#[test]
fn a_target_whose_back_is_in_reach_is_marked_and_offered_first() {
    let units = [HERO, "team: Enemy, at: (0, -2), facing: DownRight", "team: Enemy, at: (2, 0), facing: Right"];
    let mut script = small(field_map(&units, ""));
    shows(&mut script, "enter", "%d>%");
    shows(&mut script, "tab", "Blind side");
}

#[test]
fn a_trap_is_known_to_the_side_that_laid_it_and_spares_it() {
    let edges = "edges: [(between: ((1, 0), (2, 0)), kind: Trap(damage: 3, by: Player))]";
    let mut battle = field(&[&format!(r#"{HERO}, abilities: ["Shove"]"#), FOE, FAR_FOE], edges);
    assert_eq!(Team::ALL.map(|side| battle.view(side).traps().count()), [1, 0]);
    let shove = using(&battle, "Shove", HOME, NEXT);
    let foreseen = battle.view(Team::Player).imagine(0).perform(shove).unwrap();
    assert!(foreseen.iter().any(|event| matches!(event, Event::Sprung { .. })));
    assert_eq!(play(&mut battle, &[shove]), foreseen);
    assert_eq!((hp(&battle, NEXT), battle.view(Team::Player).traps().count()), (Some(7), 0));
    let mut battle = field(&[HERO, FAR_FOE], edges);
    play(&mut battle, &[walk(HOME, at(3, 0))]);
    assert_eq!(hp(&battle, at(3, 0)), Some(10));
}

/// The turn, and the cell and the progress of each of the player's units.
fn squad(script: &mut Script, keys: &str) -> (u64, Vec<(Value, String)>) {
    let state: Value = serde_json::from_str(&script.play(keys).unwrap()).unwrap();
    let own = state["units"].as_array().unwrap().iter().filter(|unit| unit["team"] == "Player");
    (state["turn"].as_u64().unwrap(), own.map(|unit| (unit["at"].clone(), unit["progress"].to_string())).collect())
}

#[test]
fn six_units_march_in_thirteen_keys_one_by_one_and_in_two_together() {
    for keys in ["f f ".repeat(6) + "e", "p e".into()] {
        let map = Arena { columns: 40, ..Arena::SMALL }.map(3);
        let mut script = open(map, CellSize::Small, GlyphSet::Ascii, (80, 24), Output::Json).strict(true);
        let ((_, before), (turn, after)) = (squad(&mut script, ""), squad(&mut script, &keys));
        let east = |units: &[(Value, String)]| -> i64 {
            units.iter().map(|(at, _)| 2 * at[0].as_i64().unwrap() + at[1].as_i64().unwrap()).sum()
        };
        assert!(turn == 2 && east(&after) - east(&before) >= 6 * 2 * 2, "{keys}: {before:?} {after:?}");
    }
}

#[test]
fn an_advance_keeps_out_of_danger_and_stops_at_what_it_uncovers() {
    let (road, units) = (
        "shapes: [Rectangle(corner: (0, 0), columns: 14, rows: 1)]",
        ["team: Player, at: (1, 0)", HERO, "team: Enemy, at: (9, 0)"],
    );
    let after = |rest: &str, keys: &str| {
        squad(
            &mut open(
                field_map(&units, &format!("{road}, {rest}")),
                CellSize::Small,
                GlyphSet::Ascii,
                (80, 24),
                Output::Json,
            ),
            keys,
        )
        .1
    };
    let stands = |q: i32, progress: &str| (serde_json::json!([q, 0]), format!("{progress:?}"));
    assert_eq!(after("", "p"), [stands(2, "Spent"), stands(3, "Spent")]);
    assert_eq!(after("fog: true", "goto:13,0 p"), [stands(0, "Ready"), stands(5, "Moved")]);
}

#[test]
fn the_cursor_goes_on_to_the_next_ready_unit() {
    let units =
        [HERO, r#"team: Player, at: (0, 2), name: "Bram""#, r#"team: Player, at: (0, 4), name: "Cass""#, FAR_FOE];
    let mut script = small(field_map(&units, ""));
    shows(&mut script, "tab enter f", "+ Cass, dummy");
    shows(&mut script, "enter f", "+ Your dummy");
}

#[test]
fn every_units_hit_points_are_in_view_at_80_by_24_and_a_death_outlasts_the_moves_after_it() {
    let crowd = (0..7).map(|r| format!("team: Enemy, at: (9, {}), hp: {}", -r, 21 + r));
    let units: Vec<String> = [format!("{HERO}, hp: 1"), "team: Player, at: (-9, 0), hp: 20".into(), FOE.into()]
        .into_iter()
        .chain(crowd)
        .collect();
    let screen = small(field_map(&units.iter().map(String::as_str).collect::<Vec<_>>(), "")).play("e enter").unwrap();
    assert!((20..28).all(|hp| screen.contains(&format!("{hp} ")) || screen.contains(&format!("{hp}\n"))), "{screen}");
    assert!(screen.contains("Your dummy falls."), "{screen}");
}

#[test]
fn the_panel_and_the_help_explain_a_unit_as_it_is() {
    let mut script =
        small(field_map(&[&format!(r#"{HERO}, attack: 8, traits: [Riposte], abilities: ["Swap"]"#), FAR_FOE], ""));
    shows(&mut script, "", "Swap: Changes places");
    shows(&mut script, "? right right right", "HP 10  Atk 8");
}

#[test]
fn the_great_moments_are_shown_and_any_key_skips_them() {
    let boss = r#"team: Enemy, at: (1, 0), name: "Grimm", facing: Right, hp: 7"#;
    let mut script = small(field_map(&[HERO, boss, FAR_FOE], r#"objective: Defeat("Grimm")"#));
    for (keys, text) in
        [("enter tab enter enter tick:400", "BLIND!"), ("tick:800", "Grimm falls"), ("tick:1000", "V I C T O R Y")]
    {
        shows(&mut script, keys, text);
    }
    shows(&mut script, "@ tick:0", "Play again");
    let arrival = r#"objective: Defeat("Grimm"), triggers: [(when: Turn(2), then: [Spawn([(class: "warlord", team: Enemy, name: "Grimm", at: (9, 0))])])]"#;
    let mut script = small(field_map(&[HERO, &format!("{FAR_FOE}, orders: Hold")], arrival));
    let frames = script.play(&format!("e enter {}", "tick:200 snap ".repeat(15))).unwrap();
    assert!(frames.contains("G R I M M") && frames.contains("warlord, 20 HP"), "{frames}");
}
