//! Heights and fences as they are drawn in a grid, and given by sides and shapes.

use std::collections::BTreeSet;

use hexmarch::battle::Dice;
use hexmarch::files::Map;
use hexmarch::hex::{Direction, Edge, Hex};

use crate::arenas::load;
use crate::helpers::{assets, at, hexmarch};

fn fences(map: &Map) -> Vec<Edge> {
    map.battle.board().space().edge_things().map(|(edge, _)| edge).collect()
}

fn sides(cell: Hex, sides: &[Direction]) -> Vec<Edge> {
    sides.iter().map(|&side| Edge::between(cell, cell + side).unwrap()).collect::<BTreeSet<_>>().into_iter().collect()
}

fn cell(map: &Map, cell: Hex) -> (&str, u8) {
    let board = map.battle.board();
    (&board.terrain(cell).unwrap().name, board.ground().field(cell).unwrap().height())
}

#[test]
fn a_digit_is_a_height_unless_the_legend_has_that_key_and_raise_keeps_the_terrain() {
    let map = load(
        r#"Map(grid: "[ 2][&1][#9][~3][&&][::]", legend: {"~3": (terrain: "fort")}, shapes: [Raise(Line(start: (4, 0), direction: Right, length: 9, height: 4))])"#,
    );
    let expected = [("plain", 2), ("forest", 1), ("wall", 9), ("fort", 0), ("forest", 4), ("town", 4)];
    assert_eq!((0..6).map(|q| cell(&map, at(q, 0))).collect::<Vec<_>>(), expected);
    assert_eq!(map.battle.board().ground().cell_count(), 6);
}

#[test]
fn fences_are_given_by_sides_round_a_shape_or_by_signs() {
    use Direction::{DownLeft, DownRight, Left, Right, UpLeft, UpRight};
    let edged = |edges: &str| {
        assets().parse_map("m", &format!("Map(shapes: [Hexagon(center: (0, 0), side: 4)], edges: [{edges}])"))
    };
    let of = |edges| fences(&edged(edges).unwrap());
    assert_eq!(of("(at: (0, 0), sides: [Right, upleft], kind: Fence)"), sides(Hex::ORIGIN, &[Right, UpLeft]));
    assert_eq!(of("(around: Hexagon(center: (0, 0), side: 2), kind: Fence)").len(), 18);
    let open_right = sides(Hex::ORIGIN, &[UpRight, DownRight, DownLeft, Left, UpLeft]);
    assert_eq!(of("(around: Cells(at: [(0, 0)]), gaps: [(1, 0)], kind: Fence)"), open_right);
    assert!(edged("(at: (0, 0), kind: Fence)").unwrap_err().to_string().contains("which edges it is on"));
    let drawn = load("Map(grid: r#\"\n[  ]L__/[  ]\n  [  ][  ]\"#)");
    assert_eq!(fences(&drawn), sides(at(1, 0), &[Left, DownLeft, DownRight]));
}

#[test]
fn what_show_prints_of_a_map_without_units_loads_as_the_same_cells() {
    let keys = ["&x", "a1", "aa", "林", "__", " .", "|J"].map(|key| key.replace('林', "森"));
    let own = keys
        .iter()
        .enumerate()
        .map(|(n, key)| format!(r#"(name: "t{n}", key: {key:?}, cost: (foot: 1, armor: 1, cavalry: 1, flying: 1))"#));
    let terrains = format!("terrains: [{}]", own.collect::<Vec<_>>().join(","));
    let names: Vec<String> =
        assets().tables().terrains().iter().map(|it| it.name.clone()).chain((0..7).map(|n| format!("t{n}"))).collect();
    let (folder, mut dice) = (tempfile::tempdir().unwrap(), Dice::new(5, 0));
    for _ in 0..10 {
        let cells: Vec<Hex> = (0..144)
            .map(|n| at(n % 12, n / 12))
            .filter(|it| *it == Hex::ORIGIN || (it.r != 5 && dice.below(9) > 0))
            .collect();
        let mut each = |part: &dyn Fn(Hex, &mut Dice) -> String| {
            cells.iter().map(|&it| part(it, &mut dice)).collect::<Vec<_>>().join(",")
        };
        let shapes = each(&|it, dice| {
            format!(
                "Cells(at: [{it}], terrain: {:?}, height: {})",
                dice.pick(&names).unwrap(),
                dice.below(20).saturating_sub(10)
            )
        });
        let edges = each(&|it, dice| format!("(at: {it}, sides: [{}], kind: Fence)", Direction::ALL[dice.below(6)]));
        let things = "ornaments: [(at: (0, 0), kind: Potion(heal: 1))], objective: Seize((0, 0))";
        let (path, text) =
            (folder.path().join("m.ron"), format!("Map({terrains}, shapes: [{shapes}], edges: [{edges}], {things})"));
        std::fs::write(&path, &text).unwrap();
        let printed = hexmarch(&["show", path.to_str().unwrap()]).out;
        let (first, again) = (load(&text), load(&format!("Map({terrains}, grid: r#\"\n{printed}\"#)")));
        assert!(first.battle.board().ground().cells().eq(again.battle.board().ground().cells()), "{printed}");
        assert_eq!(fences(&first), fences(&again));
    }
}
