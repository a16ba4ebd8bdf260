//! What a game of someone else's asks of the space: changes, saves, ids, shapes and ways.

use std::collections::BTreeSet;

use hexmarch::battle::Dice;
use hexmarch::hex::{Cone, Direction, Edge, Hex, Hexagon, Offset, Rectangle, Ring, Shape, Shifted};
use hexmarch::space::{BuildError, Builder, Field, Path, Space, Step};

use crate::helpers::at;

type World = Space<u8, char, bool>;

const DISC: Hexagon = Hexagon { center: Hex::ORIGIN, side: 8 };

fn any_field(dice: &mut Dice, highest: usize) -> Field {
    let level = if dice.below(8) == 0 { Field::wall(1) } else { Field::open(dice.percent() % 3 + 1) };
    level.at_height(dice.below(8 * highest + 1).saturating_sub(7 * highest).try_into().unwrap())
}

fn any_cell(dice: &mut Dice) -> Hex {
    DISC.cells().nth(dice.below(169)).unwrap()
}

fn world(dice: &mut Dice, highest: usize) -> World {
    let mut space = World::new(Builder::new().paint(DISC, |_| any_field(dice, highest)).build().unwrap());
    for token in 0..30 {
        let (cell, way) = (any_cell(dice), Direction::ALL[dice.below(6)]);
        space.place_token(any_cell(dice), token).ok();
        space.place_ornament(cell, 'o').unwrap();
        space.place_on_edge(Edge::between(cell, cell + way).unwrap(), token % 4 == 0).ok().filter(|()| token < 9);
    }
    space
}

/// Even tokens can be passed, and so can an edge whose things are all `false`.
fn walk(step: Step<'_, u8, char, bool>) -> Option<u8> {
    let is_open = !step.entering().is_wall()
        && step.token().is_none_or(|token| token % 2 == 0)
        && !step.crossing().contains(&true);
    is_open.then(|| step.entering().terrain() + step.climb().max(0).unsigned_abs())
}

fn paid(space: &World, path: &Path) -> u32 {
    path.cells
        .windows(2)
        .map(|pair| u32::from(walk(space.step(pair[0], pair[0].direction_to(pair[1]).unwrap()).unwrap()).unwrap()))
        .sum()
}

#[test]
fn a_changed_space_answers_as_one_that_was_built_or_loaded_that_way_and_keeps_its_ids() {
    for seed in 0..40 {
        let mut dice = Dice::new(seed, 0);
        let mut space = world(&mut dice, usize::from(seed % 2 == 0));
        let (gone, ..) = space.tokens().next().unwrap();
        space.remove_token(gone);
        let before: Vec<_> = space.tokens().map(|(id, at, &token)| (id, at, token)).collect();
        for _ in 0..60 {
            space.set_field(any_cell(&mut dice), any_field(&mut dice, 3)).unwrap();
        }
        let loaded: World = serde_json::from_str(&serde_json::to_string(&space).unwrap()).unwrap();
        assert!(loaded == space && loaded.token(gone).is_none());
        assert!(before.iter().all(|(id, at, token)| loaded.token(*id) == Some((*at, token))));
        assert_eq!(space.ground().wall_blocks(), loaded.ground().wall_blocks());
        for cell in DISC.cells().step_by(7) {
            let answers = |it: &World| -> (BTreeSet<_>, Vec<_>) {
                (
                    it.reach(cell, 12, walk).iter().collect(),
                    it.ground().sight(cell, Cone::all_round(9).unwrap()).iter().collect(),
                )
            };
            assert_eq!(answers(&space), answers(&loaded), "seed {seed}");
        }
    }
}

#[test]
fn a_file_cannot_make_a_space_that_breaks_its_rules() {
    let mut space: Space<u8> =
        Space::new(Builder::new().paint([at(0, 0), at(1, 0)], |_| Field::open(0)).build().unwrap());
    space.place_token(at(0, 0), 5).and(space.place_token(at(1, 0), 6)).unwrap();
    let text = serde_json::to_string(&space).unwrap();
    for (old, new, cause) in [
        ("[1,0],6", "[0,0],6", "already held"),
        ("[1,0],6", "[9,0],6", "no cell"),
        ("\"slot\":1", "\"slot\":7", "order"),
        ("],2,{", "],2000000000,{", "limit"),
    ] {
        assert!(
            serde_json::from_str::<Space<u8>>(&text.replace(old, new)).unwrap_err().to_string().contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn a_stale_id_never_names_another_token() {
    let mut space: Space<&str> = Space::new(Builder::new().paint(DISC, |_| Field::open(0)).build().unwrap());
    let mut others = [space.clone(), space.without_tokens(0), Space::new(space.ground().clone())];
    let stale = space.place_token(Hex::ORIGIN, "first").unwrap();
    space.remove_token(stale);
    for other in others.iter_mut().chain([&mut space]) {
        other.place_token(Hex::ORIGIN, "second").unwrap();
        assert!(
            other.token(stale).is_none() && other.token_mut(stale).is_none() && other.remove_token(stale).is_none()
        );
        assert!(other.move_token(stale, at(1, 0)).is_err() && other.token_at(Hex::ORIGIN) == Some(&"second"));
    }
}

#[test]
fn every_way_that_is_given_is_a_cheapest_one() {
    for seed in 0..60 {
        let mut dice = Dice::new(seed, 1);
        let (space, start, target) = (world(&mut dice, 2), any_cell(&mut dice), any_cell(&mut dice));
        let (reach, all, near) =
            (space.reach(start, 99, walk), space.cost_map([start], walk), space.cost_map_within([start], 9, walk));
        for cell in DISC.cells() {
            assert_eq!(
                reach.path_to(cell).map(|path| (path.cells[0], paid(&space, &path))),
                reach.cost(cell).map(|cost| (start, cost))
            );
            let mut cells: Vec<Hex> = std::iter::successors(Some(cell), |&cell| all.next_step(cell)).collect();
            cells.reverse();
            assert_eq!((cells[0] == start).then(|| paid(&space, &Path { cells, cost: 0 })), all.cost(cell));
        }
        let mut listed: Vec<_> = near.iter().collect();
        assert!(listed.is_sorted_by_key(|&(_, cost)| cost));
        listed.sort_unstable();
        assert!(
            listed
                .into_iter()
                .eq(DISC.cells().filter_map(|cell| Some((cell, all.cost(cell).filter(|&cost| cost <= 9)?))))
        );
        let cheapest = target.neighbors().into_iter().filter_map(|cell| reach.cost(cell)).min();
        let found = space.path_next_to(start, target, None, walk);
        assert_eq!(
            found.map(|path| (paid(&space, &path), path.cells.last().unwrap().distance(target))),
            cheapest.map(|cost| (cost, 1))
        );
        assert_eq!(
            space.path_next_to(start, target, Some(6), walk).map(|path| path.cost),
            cheapest.filter(|&cost| cost <= 6)
        );

        let halts: Vec<Hex> = (0..25).map(|_| any_cell(&mut dice)).collect();
        let slow =
            space.reach(start, 14, |step| walk(step).filter(|_| step.from() == start || !halts.contains(&step.from())));
        assert_eq!(
            space.reach_halting(start, 14, halts.clone(), walk).iter().collect::<BTreeSet<_>>(),
            slow.iter().collect()
        );
        for radius in 0..12 {
            assert!(
                space.tokens_near(target, radius).eq(space.tokens().filter(|(_, at, _)| at.distance(target) <= radius))
            );
        }
    }
}

#[test]
fn rings_lines_offsets_and_operators() {
    let center = at(3, -7);
    for radius in 0..5 {
        let ring = Ring { center, radius };
        assert!(
            ring.cells()
                .collect::<BTreeSet<_>>()
                .into_iter()
                .eq(Hexagon::around(center, radius).filter(|it| it.distance(center) == radius))
        );
        assert_eq!(
            (ring.area(), ring.bounds()),
            (ring.cells().count() as u64, ring.cells().collect::<Vec<_>>().bounds())
        );
    }
    for end in Hexagon::around(center, 12) {
        let line: Vec<Hex> = center.line_to(end).collect();
        assert!((0..).zip(&line).all(|(steps, cell)| cell.distance(center) == steps) && line.last() == Some(&end));
        assert!(line.windows(2).all(|pair| pair[0].distance(pair[1]) == 1) && end.line_to(center).rev().eq(line));
        for shifted in [Shifted::OddRows, Shifted::EvenRows] {
            assert_eq!(Hex::from_offset(end.to_offset(shifted).0, end.r, shifted), end);
        }
    }
    assert!(Rectangle { corner: Hex::ORIGIN, columns: 3, rows: 4 }.cells().eq((0..12).map(|n| Hex::from_offset(
        n % 3,
        n / 3,
        Shifted::OddRows
    ))));
    let mut cell = center;
    cell += Direction::Right * 3 - Offset::new(0, 1);
    cell -= -Direction::DownRight;
    assert_eq!(cell - Offset::new(1, 1), at(5, -8));
}

#[test]
fn any_iterator_of_cells_is_a_shape() {
    let paint = |cells: &mut dyn Iterator<Item = Hex>| {
        Builder::new().paint(cells, |_| Field::open(0)).build().map(|ground| ground.cell_count())
    };
    assert_eq!(paint(&mut Hex::ORIGIN.line_to(at(5, 2)).chain([at(9, 9)])), Ok(9));
    assert_eq!(paint(&mut std::iter::repeat(Hex::ORIGIN)), Err(BuildError::TooManyPainted));
}
