//! The hex space beside hexx, pathfinding and bracket-pathfinding, on the same maps and questions.
//!
//! Each peer gets what its best user would give it: one dense, padded array of ready-made step costs, with enemies
//! already marked. We price each step as the game does, from terrain, height, fences and units.
//!
//! `cargo bench --bench peers -- hills` times movement on the same maps with rolling hills added.

// Every index and cost here is small and not negative.
#![allow(
    clippy::cast_possible_truncation,
    clippy::cast_possible_wrap,
    clippy::cast_sign_loss,
    clippy::cast_precision_loss
)]

mod common;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::hint::black_box;
use std::time::Duration;

use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, SmallVec, a_star_search};
use common::{cell, grid_map, load, time};
use hexmarch::battle::{BattleStep, Board, Dice, Mover};
use hexmarch::content::Team;
use hexmarch::hex::{Cone, Direction, Hex};
use pathfinding::prelude::{astar, dijkstra_all, dijkstra_reach};

/// Each contender's time is the best of this many rounds, which take turns so that noise falls on all alike.
const ROUNDS: usize = 9;
/// Wider than any budget or range here.
const PAD: i32 = 22;

/// Each terrain, with its key at heights 0, 1 and 2.
const TERRAINS: [(&str, [&str; 3]); 5] = [
    ("plain", ["  ", "p1", "p2"]),
    ("forest", ["&&", "f1", "f2"]),
    ("mountain", ["^^", "m1", "m2"]),
    ("sea", ["~~", "s1", "s2"]),
    ("wall", ["##", "w1", "w2"]),
];

/// The peers' copy of a map, in axial rows. On flat maps they pay nothing for heights.
struct Grid<const HILLS: bool> {
    /// 0 where the cell cannot be entered.
    costs: Vec<u8>,
    heights: Vec<u8>,
    opaque: Vec<bool>,
    held: Vec<bool>,
    width: i32,
    left: i32,
}

impl<const HILLS: bool> Grid<HILLS> {
    fn new(board: &Board, side: i32) -> Self {
        let (width, left) = (side + side / 2 + 2 * PAD, side / 2 + PAD);
        let len = (width * (side + 2 * PAD)) as usize;
        let mut grid = Self {
            costs: vec![0; len],
            heights: vec![0; len],
            opaque: vec![false; len],
            held: vec![false; len],
            width,
            left,
        };
        for (at, field) in board.ground().cells() {
            let (index, unit) = (grid.index(at), board.unit(at));
            let cost =
                board.terrain_of(field).cost.foot.0.filter(|_| unit.is_none_or(|unit| unit.team == Team::Player));
            (grid.costs[index], grid.opaque[index], grid.held[index]) =
                (cost.unwrap_or(0), field.is_wall(), unit.is_some());
            grid.heights[index] = field.height();
        }
        grid
    }

    const fn index(&self, at: Hex) -> usize {
        ((at.r + PAD) * self.width + at.q + self.left) as usize
    }

    const fn hex(&self, index: usize) -> Hex {
        Hex::new(index as i32 % self.width - self.left, index as i32 / self.width - PAD)
    }

    /// 0 if the step cannot be taken. No hill here is too steep to climb.
    fn cost(&self, from: usize, to: usize) -> u32 {
        let climb = if HILLS { self.heights[to].saturating_sub(self.heights[from]) } else { 0 };
        u32::from(self.costs[to] + climb * u8::from(self.costs[to] != 0))
    }

    fn exits(&self, index: u32) -> impl Iterator<Item = (u32, u32)> + use<'_, HILLS> {
        let steps = [1, -1, self.width, -self.width, self.width - 1, 1 - self.width].into_iter();
        steps
            .map(move |step| index.wrapping_add_signed(step))
            .map(move |to| (to, self.cost(index as usize, to as usize)))
            .filter(|&(_, cost)| cost != 0)
    }

    fn hexx_cost(&self, from: hexx::Hex, to: hexx::Hex) -> Option<u32> {
        Some(self.cost(self.index(Hex::new(from.x, from.y)), self.index(Hex::new(to.x, to.y))))
            .filter(|&cost| cost != 0)
    }
}

impl<const HILLS: bool> BaseMap for Grid<HILLS> {
    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        self.exits(index as u32).map(|(to, cost)| (to as usize, cost as f32)).collect()
    }

    fn get_pathing_distance(&self, a: usize, b: usize) -> f32 {
        self.hex(a).distance(self.hex(b)) as f32
    }
}

/// A small square round a start, on which bracket's `DijkstraMap` is at its fastest.
struct Patch<'a, const HILLS: bool> {
    grid: &'a Grid<HILLS>,
    corner: usize,
    side: usize,
}

impl<const HILLS: bool> Patch<'_, HILLS> {
    const fn in_grid(&self, local: usize) -> usize {
        self.corner + local / self.side * self.grid.width as usize + local % self.side
    }
}

impl<const HILLS: bool> BaseMap for Patch<'_, HILLS> {
    fn get_available_exits(&self, local: usize) -> SmallVec<[(usize, f32); 10]> {
        let (index, mut exits) = (self.in_grid(local) as i32, SmallVec::new());
        for step in Direction::ALL.map(Direction::offset) {
            let cost = self.grid.cost(index as usize, (index + step.q + step.r * self.grid.width) as usize);
            if cost != 0 {
                exits.push(((local as i32 + step.q + step.r * self.side as i32) as usize, cost as f32));
            }
        }
        exits
    }
}

fn bracket_reach<const HILLS: bool>(grid: &Grid<HILLS>, at: Hex, budget: u32) -> (Patch<'_, HILLS>, DijkstraMap) {
    let radius = budget as usize + 1;
    let patch = Patch { grid, corner: grid.index(at) - radius * (grid.width as usize + 1), side: 2 * radius + 1 };
    let map = DijkstraMap::new(patch.side, patch.side, &[radius * (patch.side + 1)], &patch, budget as f32 + 0.5);
    (patch, map)
}

fn pathfinding_reach<const HILLS: bool>(grid: &Grid<HILLS>, at: Hex, budget: u32) -> Vec<(u32, u32)> {
    let reached = dijkstra_reach(&(grid.index(at) as u32), |&index| grid.exits(index))
        .take_while(|item| item.total_cost <= budget);
    reached
        .filter(|item| item.total_cost == 0 || !grid.held[item.node as usize])
        .map(|item| (item.node, item.total_cost))
        .collect()
}

const fn to_hexx(at: Hex) -> hexx::Hex {
    hexx::Hex::new(at.q, at.r)
}

/// A contender's name, and its way to answer the question with a given number.
type Contender<'a> = (&'static str, Box<dyn Fn(usize) + 'a>);

fn contender<'a, R>(name: &'static str, answer: impl Fn(usize) -> R + 'a) -> Contender<'a> {
    (name, Box::new(move |question| drop(black_box(answer(black_box(question))))))
}

/// Times every contender on the same questions, and prints our lead over the fastest of the others.
fn race(case: &str, questions: usize, contenders: &[Contender<'_>]) {
    let mut best = vec![Duration::MAX; contenders.len()];
    for _ in 0..ROUNDS {
        for ((_, answer), best) in contenders.iter().zip(&mut best) {
            *best = time(|| (0..questions).for_each(answer)).min(*best);
        }
    }
    let mut line = format!("{case:<24}");
    for ((name, _), total) in contenders.iter().zip(&best) {
        write!(line, "{name} {:>8.2?}  ", *total / questions as u32).ok();
    }
    println!("{line}{:.1}x", best[1..].iter().min().unwrap_or(&best[0]).as_secs_f64() / best[0].as_secs_f64());
}

struct Course<'a, const HILLS: bool> {
    name: String,
    board: &'a Board,
    mover: Mover<'a>,
    grid: Grid<HILLS>,
    /// Free cells of the map's main region, in random order.
    starts: Vec<Hex>,
}

impl<const HILLS: bool> Course<'_, HILLS> {
    fn price(&self) -> impl Fn(BattleStep<'_>) -> Option<u8> {
        let mover = self.mover;
        move |step| mover.price(step)
    }

    /// hexx prices cells, not steps, so it has no reach on hills.
    fn reach(&self, budget: u32) {
        let Self { board, grid, starts, .. } = self;
        let ours = |at| board.space().reach(at, budget, self.price());
        let hexx = |at| {
            hexx::algorithms::field_of_movement(to_hexx(at), budget, |cell| {
                grid.hexx_cost(cell, cell).map(|cost| cost - 1)
            })
        };
        for &at in &starts[..50] {
            let expected: BTreeMap<Hex, u32> = ours(at).iter().collect();
            let stop = |cell: &Hex| *cell == at || !grid.held[grid.index(*cell)];
            let found =
                pathfinding_reach(grid, at, budget).into_iter().map(|(index, cost)| (grid.hex(index as usize), cost));
            assert_eq!(expected, found.collect(), "pathfinding disagrees");
            let (patch, map) = bracket_reach(grid, at, budget);
            let found = map
                .map
                .iter()
                .enumerate()
                .filter(|(_, cost)| **cost < f32::MAX)
                .map(|(local, &cost)| (grid.hex(patch.in_grid(local)), cost as u32));
            assert_eq!(expected, found.filter(|(cell, _)| stop(cell)).chain([(at, 0)]).collect(), "bracket disagrees");
            let found: std::collections::BTreeSet<Hex> =
                hexx(at).into_iter().map(|cell| Hex::new(cell.x, cell.y)).filter(stop).collect();
            assert!(HILLS || found.iter().eq(expected.keys()), "hexx disagrees");
        }
        let start = |question| starts[question % starts.len()];
        let mut contenders = vec![
            contender("hexmarch", |question| ours(start(question))),
            contender("pathfinding", |question| pathfinding_reach(grid, start(question), budget)),
            contender("bracket", |question| bracket_reach(grid, start(question), budget).1),
        ];
        contenders.extend((!HILLS).then(|| contender("hexx", |question| hexx(start(question)))));
        race(&format!("reach {budget} {}", self.name), 200_000 / (budget * budget) as usize, &contenders);
    }

    /// hexx has no function that gives costs.
    fn cost_map(&self, questions: usize) {
        let Self { board, grid, starts, .. } = self;
        let ours = |at| board.space().cost_map([at], self.price());
        let pathfinding = |at| dijkstra_all(&(grid.index(at) as u32), |&index| grid.exits(index));
        let bracket = |at| {
            DijkstraMap::new(
                grid.width as usize,
                grid.costs.len() / grid.width as usize,
                &[grid.index(at)],
                grid,
                f32::MAX,
            )
        };
        let (expected, by_pathfinding, by_bracket) = (ours(starts[0]), pathfinding(starts[0]), bracket(starts[0]));
        for (at, _) in board.ground().cells().filter(|&(at, _)| at != starts[0]) {
            assert_eq!(
                expected.cost(at),
                by_pathfinding.get(&(grid.index(at) as u32)).map(|&(_, cost)| cost),
                "pathfinding disagrees"
            );
            assert_eq!(
                expected.cost(at),
                Some(by_bracket.map[grid.index(at)]).filter(|&cost| cost < f32::MAX).map(|cost| cost as u32),
                "bracket disagrees"
            );
        }
        race(
            &format!("field {}", self.name),
            questions,
            &[
                contender("hexmarch", |question| ours(starts[question])),
                contender("pathfinding", |question| pathfinding(starts[question])),
                contender("bracket", |question| bracket(starts[question])),
            ],
        );
    }

    fn path(&self, side: u32, questions: usize) {
        let Self { board, grid, starts, .. } = self;
        let far = |&from: &Hex| Some((from, *starts.iter().find(|to| to.distance(from) >= side)?));
        let ends: Vec<(Hex, Hex)> = starts.iter().filter_map(far).take(questions).collect();
        let ours = |(from, to)| board.space().path(from, to, None, self.price());
        let hexx =
            |(from, to)| hexx::algorithms::a_star(to_hexx(from), to_hexx(to), |from, to| grid.hexx_cost(from, to));
        let pathfinding = |(from, to): (Hex, Hex)| {
            let goal = grid.index(to) as u32;
            astar(
                &(grid.index(from) as u32),
                |&index| grid.exits(index),
                |&index| grid.hex(index as usize).distance(to),
                |&index| index == goal,
            )
        };
        let bracket = |(from, to)| a_star_search(grid.index(from), grid.index(to), grid);
        let mut bracket_agrees = true;
        for &pair in &ends {
            let expected = ours(pair).map(|path| path.cost);
            assert_eq!(expected, pathfinding(pair).map(|(_, cost)| cost), "pathfinding disagrees");
            assert_eq!(
                expected,
                hexx(pair).and_then(|cells| cells.windows(2).map(|step| grid.hexx_cost(step[0], step[1])).sum()),
                "hexx disagrees"
            );
            let cost = |steps: Vec<usize>| steps.windows(2).map(|step| grid.cost(step[0], step[1])).sum();
            bracket_agrees = bracket_agrees && expected == Some(cost(bracket(pair).steps));
        }
        let mut contenders = vec![
            contender("hexmarch", |question| ours(ends[question])),
            contender("hexx", |question| hexx(ends[question])),
            contender("pathfinding", |question| pathfinding(ends[question])),
        ];
        // Its search gives up on long paths and does not always find a cheapest one. It runs where it is right.
        contenders.extend(bracket_agrees.then(|| contender("bracket", |question| bracket(ends[question]))));
        race(&format!("path {}", self.name), ends.len(), &contenders);
    }

    /// Both answers are sets that can be asked about a cell or listed. They differ, as hexx's walls fill their hexes.
    fn sight(&self, range: u32) {
        let (Self { board, grid, starts, .. }, cone) = (self, Cone::all_round(range).expect("the range is short"));
        let opaque = |cell: hexx::Hex| grid.opaque[grid.index(Hex::new(cell.x, cell.y))];
        race(
            &format!("sight {range} {}", self.name),
            starts.len().min(1500),
            &[
                contender("hexmarch", |question| board.ground().sight(starts[question], cone)),
                contender("hexx", |question| hexx::algorithms::range_fov(to_hexx(starts[question]), range, opaque)),
            ],
        );
    }
}

/// The text of a map. With hills, about two cells in five have a neighbour at another height.
fn map_text(side: i32, hills: bool, dice: &mut Dice) -> String {
    let (mut units, mut count, mut legend) = (String::new(), 0, String::new());
    let key = |x, y| {
        let terrain = match dice.percent() {
            0..18 => 1,
            18..24 => 2,
            24..29 => 3,
            29..37 => 4,
            37 => {
                count += 1;
                write!(units, "(class: \"foot\", team: {}, at: {}),", Team::ALL[count % 2], cell(x, y)).ok();
                0
            }
            _ => 0,
        };
        let height = 1.5 + 1.4 * (f64::from(x) / 5.0).sin() * (f64::from(y) / 4.0).cos();
        TERRAINS[terrain].1[if hills { height as usize } else { 0 }]
    };
    let text = grid_map(side, side, key, "units: [UNITS], legend: {LEGEND}");
    for ((terrain, keys), height) in TERRAINS.into_iter().flat_map(|terrain| [(terrain, 1), (terrain, 2)]) {
        write!(legend, "{:?}: (terrain: {terrain:?}, height: {height}),", keys[height]).ok();
    }
    text.replace("UNITS", &units).replace("LEGEND", &legend)
}

fn main() {
    if std::env::args().any(|argument| argument == "hills") { race_all::<true>() } else { race_all::<false>() }
}

fn race_all<const HILLS: bool>() {
    for (side, cost_maps, paths) in [(50, 200, 200), (500, 2, 8)] {
        let mut dice = Dice::new(side as u64, 0);
        let map = load(&map_text(side, HILLS, &mut dice));
        let board = map.battle.board();
        let (at, unit) = board.units_of(Team::Player).next().expect("the map has units");
        let mover = board.mover(unit);
        let mut starts: Vec<Hex> =
            board.space().reach(at, u32::MAX, |step| mover.price(step)).iter().skip(1).map(|(at, _)| at).collect();
        // Sorted first, so that the questions do not depend on the order in which we list a reach.
        starts.sort_unstable();
        dice.shuffle(&mut starts);
        let grid = Grid::<HILLS>::new(board, side);
        let course = Course { name: format!("{side}x{side}"), board, mover, grid, starts };
        for budget in [3, 8, 20] {
            course.reach(budget);
        }
        course.cost_map(cost_maps);
        course.path(side as u32, paths);
        for range in [6, 12].into_iter().filter(|_| !HILLS) {
            course.sight(range);
        }
    }
}
