//! The hex space against slow references, and its symmetries.

use std::collections::{BTreeMap, BTreeSet};

use hexmarch::battle::Dice;
use hexmarch::hex::{
    Bounds, Cone, Direction, Edge, Frame, Hex, Hexagon, Line, Offset, Rectangle, Rotation, Shape, Triangle,
};
use hexmarch::space::{BuildError, Builder, Exposure, Field, Ground, Hit, Object, PlaceError, Space, Step};
use proptest::prelude::*;

use crate::arenas::cell;
use crate::helpers::{at, seeded};

type Cells = BTreeMap<Hex, Field>;

/// A hexagon with holes, walls and hills. A terrain's number is its cost.
fn random_cells(seed: u64, side: u32) -> Cells {
    let mut dice = Dice::new(seed, 0);
    let (rough, dearest) = (dice.between(2, 30), *dice.pick(&[1, 3, 255]).unwrap());
    let mut field = |cell: Hex| {
        let (cost, height) = (u8::try_from(dice.between(1, dearest)).unwrap(), u8::try_from(dice.below(10)).unwrap());
        let kind = if dice.between(0, 99) < rough { dice.below(3) } else { 3 };
        [
            (cell == Hex::ORIGIN).then(|| Field::open(1)),
            Some(Field::wall(0)),
            Some(Field::open(cost).at_height(height)),
            Some(Field::open(cost)),
        ][kind]
    };
    Hexagon::around(Hex::ORIGIN, side - 1).filter_map(|cell| Some((cell, field(cell)?))).collect()
}

fn ground(cells: &Cells) -> Ground {
    Builder::new().paint(cells.keys().copied().collect::<Vec<_>>(), |cell| cells[&cell]).build().unwrap()
}

fn cost(from: Field, to: Field) -> Option<u8> {
    (!to.is_wall() && from.height().abs_diff(to.height()) < 5)
        .then(|| to.terrain().saturating_add(to.height().saturating_sub(from.height())))
}

fn price(step: Step<'_>) -> Option<u8> {
    cost(step.leaving(), step.entering())
}

fn exits(cells: &Cells, from: Hex) -> Vec<(Hex, u32)> {
    from.neighbors().into_iter().filter_map(|to| Some((to, cost(cells[&from], *cells.get(&to)?)?.into()))).collect()
}

/// A line in plane geometry, with adjacent centres 1 apart.
fn plane_line(cells: &Cells, from: Hex, to: Hex) -> Exposure {
    const TOUCH: f64 = 1e-9;
    let point = |cell: Hex| (f64::from(cell.q) + f64::from(cell.r) / 2.0, f64::from(cell.r) * 3_f64.sqrt() / 2.0);
    let (start, end) = (point(from), point(to));
    let length = (end.0 - start.0).hypot(end.1 - start.1);
    let level = cells[&from].height().max(cells[&to].height());
    let aside = |cell: Hex| {
        cells.get(&cell).filter(|field| field.is_wall() || field.height() > level)?;
        let (x, y, dx, dy) =
            (point(cell).0 - start.0, point(cell).1 - start.1, (end.0 - start.0) / length, (end.1 - start.1) / length);
        (TOUCH..length - TOUCH).contains(&(x * dx + y * dy)).then_some(x * dy - y * dx)
    };
    let near: Vec<(Hex, f64)> =
        cells.keys().filter_map(|&cell| Some((cell, aside(cell).filter(|gap| gap.abs() < 1.5)?))).collect();
    let blocks = |&(cell, gap): &(Hex, f64)| {
        gap.abs() < 0.5 / 3_f64.sqrt() - TOUCH
            || cell.neighbors().into_iter().filter_map(aside).any(|other| other * gap < -TOUCH)
    };
    if cells[&from].is_wall() || cells[&to].is_wall() || near.iter().any(blocks) {
        Exposure::Blocked
    } else if near.iter().any(|(_, gap)| gap.abs() <= 0.5 + TOUCH) {
        Exposure::Cover
    } else {
        Exposure::Clear
    }
}

fn in_plane_cone(offset: Offset, cone: Cone) -> bool {
    let bearing =
        |offset: Offset| (f64::from(offset.r) * 3_f64.sqrt()).atan2(f64::from(2 * offset.q + offset.r)).to_degrees();
    let apart = ((bearing(offset) - bearing(cone.facing().offset()) + 540.0) % 360.0 - 180.0).abs();
    offset == Offset::ZERO
        || (cone.angle() > 0
            && offset.length() <= cone.range().into()
            && apart <= f64::from(cone.angle()) * 30.0 + 1e-6)
}

fn any_cell(cells: &Cells, pick: usize) -> Hex {
    *cells.keys().nth(pick % cells.len()).unwrap()
}

fn cones(longest: u32) -> impl Strategy<Value = Cone> {
    (0..6_usize, 0..8_u32, 0..=longest)
        .prop_map(|(facing, angle, range)| Cone::new(Direction::ALL[facing], angle, range).unwrap())
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn reach_and_cost_maps_equal_dijkstra(seed: u64, pick: usize, budget in prop_oneof![0..12_u32, 0..2000_u32]) {
        let cells = random_cells(seed, 8);
        let (mut space, start, held): (Space, _, _) = (Space::new(ground(&cells)), any_cell(&cells, pick), any_cell(&cells, pick / 7));
        space.place_token(held, ()).unwrap();
        let found = pathfinding::prelude::dijkstra_all(&start, |&from| exits(&cells, from));
        let all: BTreeMap<Hex, u32> = found.into_iter().map(|(cell, (_, cost))| (cell, cost)).chain([(start, 0)]).collect();
        let within: BTreeMap<Hex, u32> = all.clone().into_iter().filter(|&(cell, cost)| cost <= budget && (cell != held || cell == start)).collect();
        prop_assert_eq!(space.reach(start, budget, price).iter().collect::<BTreeMap<_, _>>(), within);
        let costs = space.cost_map([start], price);
        prop_assert!(cells.keys().all(|cell| costs.cost(*cell) == all.get(cell).copied()));
    }

    #[test]
    fn listed_paths_are_distinct_legal_cheapest_and_as_many_as_counted(seed: u64, a: usize, b: usize) {
        let cells = random_cells(seed, 6);
        let (space, from, to): (Space, _, _) = (Space::new(ground(&cells)), any_cell(&cells, a), any_cell(&cells, b));
        let expected = pathfinding::prelude::astar_bag_collect(&from, |&cell| exits(&cells, cell), |_| 0, |&cell| cell == to);
        let (one, all) = (space.path(from, to, None, price), space.paths(from, to, None, price));
        prop_assert_eq!((one.is_some(), all.is_some()), (expected.is_some(), expected.is_some()));
        if let (Some((mut expected, cost)), Some(one), Some(all)) = (expected, one, all) {
            let mut listed: Vec<_> = all.iter().collect();
            listed.sort();
            expected.sort();
            prop_assert_eq!((all.count(), all.cost(), one.cost), (expected.len() as u64, cost, cost));
            prop_assert!(expected.contains(&one.cells));
            prop_assert_eq!(listed, expected);
            prop_assert!(space.path(from, to, Some(cost), price).is_some());
            prop_assert!(cost == 0 || space.paths(from, to, Some(cost - 1), price).is_none());
        }
    }

    #[test]
    fn lines_are_symmetric_and_match_plane_geometry(seed: u64, pick: usize) {
        let cells = random_cells(seed, 8);
        let (ground, from) = (ground(&cells), any_cell(&cells, pick));
        for &to in cells.keys() {
            prop_assert_eq!(ground.line(from, to), ground.line(to, from));
            prop_assert_eq!(ground.line(from, to), plane_line(&cells, from, to), "{} to {}", from, to);
        }
    }

    #[test]
    fn sight_matches_plane_geometry(seed: u64, pick: usize, cone in cones(18)) {
        let cells = random_cells(seed, 10);
        let from = any_cell(&cells, pick);
        let seen = |&to: &Hex| in_plane_cone(to - from, cone) && plane_line(&cells, from, to) != Exposure::Blocked;
        let (sight, expected) = (ground(&cells).sight(from, cone), cells.keys().copied().filter(seen).collect::<Vec<_>>());
        prop_assert!(cells.keys().all(|cell| sight.contains(*cell) == expected.contains(cell)));
        prop_assert_eq!((sight.len(), sight.iter().collect::<Vec<_>>()), (expected.len(), expected));
    }

    #[test]
    fn sight_and_reach_survive_moving_and_turning(seed: u64, pick: usize, cone in cones(9), turn in 0..6, q in -999_000..999_000, r in -999_000..999_000) {
        let cells = random_cells(seed, 7);
        let (from, carry) = (any_cell(&cells, pick), |cell: Hex| cell.rotated(turn) + Offset::new(q, r));
        let here: Space = Space::new(ground(&cells));
        let there: Space = Space::new(ground(&cells.iter().map(|(&cell, &field)| (carry(cell), field)).collect()));
        let seen: BTreeSet<_> = there.ground().sight(carry(from), cone.turned_to(cone.facing().rotated(turn))).iter().collect();
        prop_assert_eq!(seen, here.ground().sight(from, cone).iter().map(carry).collect());
        let reached: BTreeMap<_, _> = there.reach(carry(from), 9, price).iter().collect();
        prop_assert_eq!(reached, here.reach(from, 9, price).iter().map(|(cell, cost)| (carry(cell), cost)).collect());
    }

    #[test]
    fn a_wider_or_longer_cone_loses_no_cell(seed: u64, pick: usize, cone in cones(16), wider in 0..3_u32, longer in 0..=16_u32) {
        let cells = random_cells(seed, 12);
        let (ground, from) = (ground(&cells), any_cell(&cells, pick));
        let larger = ground.sight(from, Cone::new(cone.facing(), u32::from(cone.angle()) + wider, u32::from(cone.range()) + longer).unwrap());
        prop_assert!(ground.sight(from, cone).iter().all(|cell| larger.contains(cell)));
    }

    #[test]
    fn no_line_passes_between_two_adjacent_walls(q in -3..=3, r in -3..=3, radius in 1..5_u32, pick: usize) {
        let center = at(q, r);
        let field = |cell: Hex| if cell.distance(center) == radius { Field::wall(0) } else { Field::open(0) };
        let ground = Builder::new().paint(Hexagon { center, side: 14 }, field).build().unwrap();
        let inside: Vec<Hex> = Hexagon::around(center, radius - 1).collect();
        let from = inside[pick % inside.len()];
        prop_assert_eq!(ground.sight(from, Cone::all_round(20).unwrap()).iter().collect::<Vec<_>>(), inside);
        prop_assert!(ground.cells().all(|(to, _)| to.distance(center) < radius || ground.line(from, to) == Exposure::Blocked));
    }

    #[test]
    fn shapes_declare_their_true_bounds_and_area(size in 0..9_u32, other in 0..9_u32, way in 0..6_usize, turn in 0..2_usize) {
        fn agrees(shape: &impl Shape) -> bool {
            let cells: BTreeSet<Hex> = shape.cells().collect();
            shape.area() == cells.len() as u64 && shape.bounds() == cells.into_iter().map(Bounds::of).reduce(Bounds::union)
        }
        let (corner, direction) = (at(-3, 5), Direction::ALL[way]);
        let all = [
            agrees(&Line { start: corner, direction, length: size }),
            agrees(&Triangle { corner, direction, side: size, rotation: Rotation::ALL[turn] }),
            agrees(&Hexagon { center: corner, side: size }),
            agrees(&Rectangle { corner, columns: size, rows: other }),
        ];
        prop_assert_eq!(all, [true; 4]);
    }
}

#[test]
fn the_longest_sight_agrees_with_single_lines_to_its_rim() {
    let mut dice = Dice::new(5, 0);
    let field = |cell| if cell != Hex::ORIGIN && dice.below(90) == 0 { Field::wall(0) } else { Field::open(0) };
    let ground = Builder::new().paint(Hexagon { center: Hex::ORIGIN, side: 36 }, field).build().unwrap();
    let expected: Vec<Hex> =
        Hexagon::around(Hex::ORIGIN, 32).filter(|&to| ground.line(Hex::ORIGIN, to) != Exposure::Blocked).collect();
    assert!(expected.iter().any(|cell| cell.distance(Hex::ORIGIN) == 32));
    assert_eq!(ground.sight(Hex::ORIGIN, Cone::all_round(32).unwrap()).iter().collect::<Vec<_>>(), expected);
    assert!(Cone::all_round(33).is_err());
}

#[test]
fn a_maze_path_of_half_a_million_steps_is_listed() {
    let open = |here: Hex| here.r % 2 == 0 || here == cell(if here.r % 4 == 1 { 999 } else { 0 }, here.r);
    let field = |here| if open(here) { Field::open(1) } else { Field::wall(0) };
    let space: Space = Space::new(
        Builder::new().paint(Rectangle { corner: Hex::ORIGIN, columns: 1000, rows: 1000 }, field).build().unwrap(),
    );
    let paths = space.paths(Hex::ORIGIN, cell(0, 999), None, price).unwrap();
    assert!(paths.cost() > 499_000);
    assert_eq!(paths.iter().next().unwrap().len(), paths.cost() as usize + 1);
}

#[test]
fn countless_paths_are_listed_lazily() {
    let space: Space = Space::new(
        Builder::new()
            .paint(Rectangle { corner: Hex::ORIGIN, columns: 200, rows: 200 }, |_| Field::open(1))
            .build()
            .unwrap(),
    );
    let paths = space.paths(Hex::ORIGIN, cell(199, 199), None, price).unwrap();
    assert_eq!((paths.count(), paths.iter().take(10).collect::<BTreeSet<_>>().len()), (u64::MAX, 10));
}

#[test]
fn limits_are_checked_before_anything_is_painted() {
    let never = |_| panic!("painted");
    assert!(matches!(
        Builder::new().paint(Hexagon { center: Hex::ORIGIN, side: u32::MAX }, never).build(),
        Err(BuildError::TooLarge { .. })
    ));
    assert_eq!(Builder::new().paint(at(i32::MAX, i32::MIN), never).build(), Err(BuildError::TooFar));
    let million = Rectangle { corner: Hex::ORIGIN, columns: 1000, rows: 1000 };
    assert_eq!(
        (0..21).fold(Builder::new(), |builder, _| builder.paint(million, never)).build(),
        Err(BuildError::TooManyPainted)
    );
    assert_eq!(Builder::new().paint(Hexagon { center: Hex::ORIGIN, side: 0 }, never).build(), Err(BuildError::Empty));
}

fn yard() -> Space<char, char, char> {
    let builder = Builder::new().paint(Hexagon { center: Hex::ORIGIN, side: 6 }, |_| Field::open(0));
    Space::new(builder.paint(at(3, 0), |_| Field::wall(0)).build().unwrap())
}

#[test]
fn a_failed_placement_changes_nothing() {
    let mut space = yard();
    let (first, _) = (space.place_token(at(0, 0), 'a').unwrap(), space.place_token(at(1, 0), 'b').unwrap());
    let before = space.clone();
    assert_eq!(space.move_token(first, at(1, 0)), Err(PlaceError::Held(at(1, 0))));
    assert_eq!(space.move_token(first, at(9, 9)), Err(PlaceError::NoCell(at(9, 9))));
    assert_eq!(space.place_ornament(at(9, 9), 'o'), Err(PlaceError::NoCell(at(9, 9))));
    assert_eq!(space.place_on_edge(Edge::between(at(5, 0), at(6, 0)).unwrap(), 'e'), Err(PlaceError::NoCell(at(6, 0))));
    assert_eq!(space, before);
}

#[test]
fn objects_are_found_in_cones_shapes_lines_and_frames() {
    let mut space = yard();
    let hidden = Object::Token(space.place_token(at(4, 0), 'h').unwrap());
    let coin = Object::Ornament(space.place_ornament(at(2, 0), 'c').unwrap());
    let behind = space.place_token(at(-2, 0), 'b').unwrap();
    let cone = Cone::new(Direction::Right, 2, 5).unwrap();
    assert_eq!(space.objects_seen(Hex::ORIGIN, cone), [(at(2, 0), coin)]);
    assert_eq!(space.objects_along(Hex::ORIGIN, at(5, 0)), [(at(2, 0), coin), (at(4, 0), hidden)]);
    assert_eq!(space.objects_in(&Hexagon { center: at(4, 0), side: 2 }), [(at(4, 0), hidden)]);
    assert_eq!(space.hit_test(Hex::ORIGIN, at(5, 0)), Some((at(3, 0), Hit::Solid)));
    assert_eq!(space.hit_test(at(5, 0), Hex::ORIGIN).map(|(cell, _)| cell), Some(at(4, 0)));
    assert_eq!(space.hit_test(Hex::ORIGIN, at(0, 4)), None);
    let turned = space.viewer(Frame { origin: at(-2, 2), facing: Direction::UpLeft });
    assert_eq!(turned.hit_test(at(3, 0)), Some((at(2, 0), Hit::Token(behind))));
    assert_eq!(turned.objects_along(at(3, 0)), [(at(2, 0), Object::Token(behind))]);
}

#[test]
fn a_space_answers_on_many_threads_and_inside_its_own_questions() {
    let space = yard();
    let nested =
        || space.reach(Hex::ORIGIN, 2, |step| u8::try_from(space.reach(step.to(), 0, |_| None).len()).ok()).len();
    std::thread::scope(|scope| {
        assert_eq!([scope.spawn(nested), scope.spawn(nested)].map(|thread| thread.join().unwrap()), [19, 19]);
    });
}

#[test]
fn the_tokens_near_a_cell_are_the_same_in_a_crowd() {
    let field = Hexagon { center: Hex::ORIGIN, side: 20 };
    let mut space: Space<usize> = Space::new(Builder::new().paint(field, |_| Field::open(0)).build().unwrap());
    let mut cells: Vec<Hex> = space.ground().cells().map(|(at, _)| at).collect();
    Dice::new(1, 0).shuffle(&mut cells);
    for (number, &center) in cells.iter().enumerate().take(600) {
        space.place_token(center, number).unwrap();
        for radius in [0, 2, 5, u32::MAX] {
            assert!(
                space.tokens_near(center, radius).eq(space.tokens().filter(|(_, at, _)| at.distance(center) <= radius))
            );
        }
    }
}
