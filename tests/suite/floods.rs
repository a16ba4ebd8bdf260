//! The flood skips steps on smooth ground. Whatever a price looks at, its answers must equal a search that skips none.

use std::cell::Cell;
use std::collections::BTreeMap;

use hexmarch::battle::Dice;
use hexmarch::hex::{Direction, Edge, Hex, Hexagon, Rectangle};
use hexmarch::space::{Builder, Field, Space, Step};
use pathfinding::prelude::{astar_bag, dijkstra_all};
use proptest::prelude::*;

use crate::arenas::cell;
use crate::helpers::{at, seeded};

/// Terrains, tokens and things on edges are all costs, with 0 for never.
type Yard = Space<u8, (), u8>;
type YardStep<'a> = Step<'a, u8, (), u8>;

/// Mostly flat ground, with a few holes, mounds, tokens and things on edges.
fn yard(dice: &mut Dice) -> Yard {
    let (odd, dearest) = (*dice.pick(&[0, 2, 8]).unwrap(), *dice.pick(&[1, 3, 250]).unwrap());
    let roll = |dice: &mut Dice| u8::try_from(dice.between(1, dearest)).unwrap() * u8::from(dice.percent() >= 12);
    let cells: Vec<Hex> = Hexagon::around(Hex::ORIGIN, 7).filter(|_| dice.percent() >= odd).collect();
    let field = |_| Field::open(roll(dice)).at_height(u8::from(dice.percent() < odd));
    let mut yard = Space::new(Builder::new().paint(cells.clone(), field).build().unwrap());
    for here in cells {
        if dice.percent() < 4 {
            yard.place_token(here, roll(dice)).unwrap();
        }
        if dice.percent() < odd {
            let edge = Edge::between(here, here + *dice.pick(&Direction::ALL).unwrap()).unwrap();
            yard.place_on_edge(edge, roll(dice)).ok();
        }
    }
    yard
}

/// A token or a bridge can make a cell cheaper as well as dearer, and so can a drop.
fn by_cell(step: YardStep<'_>) -> Option<u8> {
    let cost = step.crossing().first().or(step.token()).copied().unwrap_or(step.entering().terrain());
    (cost > 0).then(|| cost.saturating_add_signed(2 * step.climb()))
}

/// The first two ask about one cell. The rest ask about both, each in another way, and some only now and then.
const PRICES: [fn(YardStep<'_>) -> Option<u8>; 8] = [
    by_cell,
    |step| by_cell(step.reversed()),
    |step| by_cell(step).filter(|_| step.direction() != Direction::Right),
    |step| by_cell(step).filter(|_| step.reversed().direction() != Direction::Right),
    |step| by_cell(step).filter(|_| step.leaving().terrain() != step.entering().terrain() + 1),
    |step| by_cell(step).filter(|_| step.to().r < 2 || step.from().r != step.to().r),
    |step| by_cell(step).filter(|_| step.token().is_none() || step.from().r > step.to().r),
    |step| by_cell(step).filter(|_| step.reversed().token().is_none() || step.to().q % 2 == 0),
];

fn exits(yard: &Yard, from: Hex, price: fn(YardStep<'_>) -> Option<u8>) -> Vec<(Hex, u32)> {
    let exit = |way| Some((from + way, price(yard.step(from, way)?)?.max(1).into()));
    Direction::ALL.into_iter().filter_map(exit).collect()
}

fn any_cell(yard: &Yard, dice: &mut Dice) -> Hex {
    yard.ground().cells().nth(dice.below(yard.ground().cell_count())).unwrap().0
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn reach_and_cost_maps_are_exact_for_any_price(seed: u64, budget in prop_oneof![0..9_u32, 0..1500_u32]) {
        let dice = &mut Dice::new(seed, 0);
        let yard = yard(dice);
        let [start, other] = [(); 2].map(|()| any_cell(&yard, dice));
        for price in PRICES {
            let costs = |start| -> BTreeMap<Hex, u32> {
                let found = dijkstra_all(&start, |&from| exits(&yard, from, price));
                found.into_iter().map(|(cell, (_, cost))| (cell, cost)).chain([(start, 0)]).collect()
            };
            let (near, far) = (costs(start), costs(other));
            let stop = |&(cell, cost): &(Hex, u32)| cost <= budget && (cell == start || yard.token_at(cell).is_none());
            let mut reach: Vec<_> = yard.reach(start, budget, price).iter().collect();
            prop_assert!(reach.is_sorted_by_key(|&(_, cost)| cost));
            reach.sort_unstable();
            prop_assert_eq!(reach, near.clone().into_iter().filter(stop).collect::<Vec<_>>());
            let from_both = yard.cost_map([start, other, start, at(8, 0)], price);
            for cell in Hexagon::around(Hex::ORIGIN, 8) {
                prop_assert_eq!(from_both.cost(cell), near.get(&cell).into_iter().chain(far.get(&cell)).min().copied());
            }
        }
    }

    #[test]
    fn paths_are_cheapest_and_all_counted_for_any_price(seed: u64) {
        let dice = &mut Dice::new(seed, 0);
        let yard = yard(dice);
        let [from, to] = [(); 2].map(|()| any_cell(&yard, dice));
        for price in PRICES {
            let expected = astar_bag(&from, |&cell| exits(&yard, cell, price), |_| 0, |&cell| cell == to)
                .filter(|_| from == to || yard.token_at(to).is_none())
                .map(|(paths, cost)| (paths.collect::<Vec<_>>(), cost));
            let (one, all) = (yard.path(from, to, None, price), yard.paths(from, to, None, price));
            prop_assert_eq!(all.as_ref().map(|all| (all.count(), all.cost())), expected.as_ref().map(|(paths, cost)| (paths.len() as u64, *cost)));
            prop_assert_eq!(one.is_some(), expected.is_some());
            if let (Some(one), Some(all), Some((paths, cost))) = (one, all, expected) {
                prop_assert!(paths.contains(&all.straightest().cells));
                prop_assert!(one.cost == cost && paths.contains(&one.cells));
                prop_assert_eq!(yard.path(from, to, Some(cost), price).map(|path| path.cost), Some(cost));
                prop_assert!(cost == 0 || yard.path(from, to, Some(cost - 1), price).is_none());
            }
        }
    }
}

fn plain(columns: u32, rows: u32) -> Space {
    Space::new(
        Builder::new().paint(Rectangle { corner: Hex::ORIGIN, columns, rows }, |_| Field::open(0)).build().unwrap(),
    )
}

#[test]
fn a_price_by_one_cell_is_asked_for_three_steps_a_cell_on_any_map() {
    for (space, backward) in [(plain(30, 30), false), (plain(30, 30), true), (plain(600, 600), false)] {
        let asked = Cell::new(0);
        let reach = space.reach(cell(15, 15), 5, |step| {
            asked.set(asked.get() + 1);
            Some(1 + if backward { step.reversed() } else { step }.entering().terrain())
        });
        assert_eq!((reach.len(), asked.get()), (91, 3 * 61 + 3));
    }
}

#[test]
fn a_large_map_is_flooded_from_its_rim_and_not_from_beyond() {
    for (columns, rows) in [(300, 300), (1000, 40), (1, 1000)] {
        let (space, right, bottom) = (plain(columns, rows), columns.cast_signed() - 1, rows.cast_signed() - 1);
        for start in [cell(0, 0), cell(right, 0), cell(0, bottom), cell(right, bottom)] {
            for budget in [0, 1, 20] {
                let cells = Hexagon::around(start, budget).filter(|&cell| space.ground().contains(cell));
                assert_eq!(space.reach(start, budget, |_| Some(1)).len(), cells.count());
            }
        }
        assert!(space.reach(cell(right + 1, 0), 3, |_| Some(1)).is_empty());
    }
    let ends: Space = Space::new(Builder::new().paint(vec![at(0, 0), at(2, 0)], |_| Field::open(0)).build().unwrap());
    assert!(ends.reach(at(1, 0), 3, |_| Some(1)).is_empty());
}

#[test]
fn a_step_knows_its_climb_both_ways() {
    let heights = |here: Hex| Field::open(0).at_height(if here == Hex::ORIGIN { 2 } else { 9 });
    let space: Space = Space::new(Builder::new().paint(vec![at(0, 0), at(1, 0)], heights).build().unwrap());
    let step = space.step(Hex::ORIGIN, Direction::Right).unwrap();
    assert_eq!((step.climb(), step.reversed().climb()), (7, -7));
    assert!(space.step(Hex::ORIGIN, Direction::Left).is_none() && space.step(at(2, 0), Direction::Left).is_none());
}

#[test]
fn a_cell_reached_twice_in_the_last_stride_is_listed_once() {
    let space = plain(9, 9);
    let (start, corner) = (at(2, 4), at(4, 3));
    for dear in [at(3, 3), at(3, 4)] {
        let price = |step: Step<'_>| match step.to() {
            to if to == corner => Some(if step.from() == dear { 2 } else { 1 }),
            to => (to.distance(start) == 1).then_some(1),
        };
        let reach = space.reach(start, 3, price);
        assert_eq!((reach.len(), reach.cost(corner)), (8, Some(2)));
    }
}
