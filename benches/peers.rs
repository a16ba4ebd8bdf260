//! The hex space beside hexx, pathfinding and bracket-pathfinding, on the same maps and questions.
//!
//! Each peer gets what its best user would give it: one dense, padded array of ready-made step costs, with enemies
//! already marked. We price each step as the game does, from terrain, height, fences and units.
//!
//! Every contender lists its answer as cells. Movement is timed on level ground, on hills, and among zones of control.
//! Words after `--` choose some of `level`, `hills` and `zones`.

// Every index and cost here is small and not negative.
#![allow(
    clippy::cast_possible_truncation,
    clippy::cast_possible_wrap,
    clippy::cast_sign_loss,
    clippy::cast_precision_loss
)]

mod common;

use std::cell::RefCell;
use std::fmt::Write;
use std::hint::black_box;
use std::time::Duration;

use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, SmallVec, a_star_search};
use common::{cell, grid_map, load, time};
use hexmarch::battle::{BattleStep, Board, Dice, Unit};
use hexmarch::content::{Knack, Team};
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

/// The kinds of map.
const LEVEL: u8 = 0;
const HILLS: u8 = 1;
const ZONES: u8 = 2;
/// A search that anyone could write in an afternoon. It is printed, but is no peer.
const BASELINE: &str = "(by hand)";

/// The peers' copy of a map, in axial rows. They pay for heights and for zones only on maps that have them.
struct Grid<const KIND: u8> {
    /// 0 where the cell cannot be entered.
    costs: Vec<u8>,
    heights: Vec<u8>,
    opaque: Vec<bool>,
    held: Vec<bool>,
    /// The cells in an enemy's zone of control.
    halts: Vec<bool>,
    width: i32,
    left: i32,
}

impl<const KIND: u8> Grid<KIND> {
    fn new(board: &Board, side: i32) -> Self {
        let (width, left) = (side + side / 2 + 2 * PAD, side / 2 + PAD);
        let len = (width * (side + 2 * PAD)) as usize;
        let mut grid = Self {
            costs: vec![0; len],
            heights: vec![0; len],
            opaque: vec![false; len],
            held: vec![false; len],
            halts: vec![false; len],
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
        for (at, enemy) in board.units_of(Team::Enemy).filter(|(_, unit)| unit.stats.has(Knack::Control)) {
            for way in Direction::ALL.into_iter().filter(|way| enemy.cone().spans(way.offset())) {
                let index = grid.index(at + way);
                grid.halts[index] = true;
            }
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
        let climb = if KIND == HILLS { self.heights[to].saturating_sub(self.heights[from]) } else { 0 };
        if KIND == ZONES && self.halts[from] {
            return 0;
        }
        u32::from(self.costs[to] + climb * u8::from(self.costs[to] != 0))
    }

    fn exits(&self, index: u32) -> impl Iterator<Item = (u32, u32)> + use<'_, KIND> {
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

impl<const KIND: u8> BaseMap for Grid<KIND> {
    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        self.exits(index as u32).map(|(to, cost)| (to as usize, cost as f32)).collect()
    }

    fn get_pathing_distance(&self, a: usize, b: usize) -> f32 {
        self.hex(a).distance(self.hex(b)) as f32
    }
}

/// A small square round a start, on which bracket's `DijkstraMap` is at its fastest.
struct Patch<'a, const KIND: u8> {
    grid: &'a Grid<KIND>,
    corner: usize,
    side: usize,
}

impl<const KIND: u8> Patch<'_, KIND> {
    const fn in_grid(&self, local: usize) -> usize {
        self.corner + local / self.side * self.grid.width as usize + local % self.side
    }
}

impl<const KIND: u8> BaseMap for Patch<'_, KIND> {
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

impl<const KIND: u8> Grid<KIND> {
    fn is_a_stop(&self, index: usize, cost: u32) -> bool {
        cost == 0 || !self.held[index]
    }

    /// The costs of a box of cells, `columns` wide from the cell at `corner`, as a list.
    fn listed(&self, costs: &[f32], corner: usize, columns: usize, wanted: impl Fn(usize, u32) -> bool) -> Listing {
        let (mut cells, origin) = (Vec::with_capacity(costs.len() / 2), self.hex(corner));
        for (r, row) in costs.chunks(columns).enumerate() {
            for (q, &cost) in row.iter().enumerate() {
                if cost < f32::MAX && wanted(corner + r * self.width as usize + q, cost as u32) {
                    cells.push((Hex::new(origin.q + q as i32, origin.r + r as i32), cost as u32));
                }
            }
        }
        cells
    }
}

type Listing = Vec<(Hex, u32)>;

fn bracket_reach<const KIND: u8>(grid: &Grid<KIND>, at: Hex, budget: u32) -> Listing {
    let radius = budget as usize + 1;
    let patch = Patch { grid, corner: grid.index(at) - radius * (grid.width as usize + 1), side: 2 * radius + 1 };
    let start = radius * (patch.side + 1);
    let mut costs = DijkstraMap::new(patch.side, patch.side, &[start], &patch, budget as f32 + 0.5).map;
    costs[start] = 0.0;
    grid.listed(&costs, patch.corner, patch.side, |index, cost| grid.is_a_stop(index, cost))
}

fn pathfinding_reach<const KIND: u8>(grid: &Grid<KIND>, at: Hex, budget: u32) -> Listing {
    let reached = dijkstra_reach(&(grid.index(at) as u32), |&index| grid.exits(index))
        .take_while(|item| item.total_cost <= budget);
    reached
        .filter(|item| grid.is_a_stop(item.node as usize, item.total_cost))
        .map(|item| (grid.hex(item.node as usize), item.total_cost))
        .collect()
}

/// Dijkstra's search with a ring of buckets, which keeps its arrays from one question to the next.
#[derive(Default)]
struct ByHand {
    costs: Vec<u32>,
    buckets: [Vec<u32>; 8],
    settled: Vec<u32>,
}

impl ByHand {
    fn flood<const KIND: u8>(&mut self, grid: &Grid<KIND>, at: Hex, budget: u32, passes_tokens: bool) -> Listing {
        let Self { costs, buckets, settled } = self;
        costs.resize(grid.costs.len(), u32::MAX);
        costs[grid.index(at)] = 0;
        buckets[0].push(grid.index(at) as u32);
        let (mut cost, mut waiting) = (0, 1);
        while waiting > 0 {
            while let Some(index) = buckets[cost as usize % 8].pop() {
                waiting -= 1;
                if costs[index as usize] < cost {
                    continue;
                }
                settled.push(index);
                for (to, step) in grid.exits(index) {
                    if cost + step <= budget && cost + step < costs[to as usize] {
                        costs[to as usize] = cost + step;
                        buckets[(cost + step) as usize % 8].push(to);
                        waiting += 1;
                    }
                }
            }
            cost += 1;
        }
        let mut cells = Vec::with_capacity(settled.len());
        for index in settled.drain(..).map(|index| index as usize) {
            let cost = std::mem::replace(&mut costs[index], u32::MAX);
            cells.extend((passes_tokens || grid.is_a_stop(index, cost)).then(|| (grid.hex(index), cost)));
        }
        cells
    }
}

fn sorted(mut cells: Listing) -> Listing {
    cells.sort_unstable();
    cells
}

const fn from_hexx(at: hexx::Hex) -> Hex {
    Hex::new(at.x, at.y)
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
    let peers = contenders.iter().zip(&best).skip(1).filter(|((name, _), _)| *name != BASELINE).map(|(_, total)| total);
    println!("{line}{:.1}x", peers.min().unwrap_or(&best[0]).as_secs_f64() / best[0].as_secs_f64());
}

struct Course<'a, const KIND: u8> {
    name: String,
    board: &'a Board,
    unit: &'a Unit,
    grid: Grid<KIND>,
    /// Free cells of the map's main region, in random order.
    starts: Vec<Hex>,
}

impl<const KIND: u8> Course<'_, KIND> {
    fn price(&self) -> impl Fn(BattleStep<'_>) -> Option<u8> {
        let mover = self.board.mover(self.unit);
        move |step| mover.price(step)
    }

    /// hexx prices cells, not steps, so it has a reach only on level ground.
    fn reach(&self, budget: u32) {
        let (Self { board, grid, starts, .. }, by_hand) = (self, RefCell::<ByHand>::default());
        let mut unit = self.unit.clone();
        unit.stats.move_points = budget as u8;
        // Among zones this is the game's own question, which must first find the enemies that hold them.
        let ours = |at| -> Listing {
            if KIND == ZONES { board.reach_of(&unit, at) } else { board.space().reach(at, budget, self.price()) }
                .iter()
                .collect()
        };
        let hexx = |at| -> Vec<Hex> {
            let price = |cell| grid.hexx_cost(cell, cell).map(|cost| cost - 1);
            let cells = hexx::algorithms::field_of_movement(to_hexx(at), budget, price).into_iter().map(from_hexx);
            cells.filter(|&cell| cell == at || !grid.held[grid.index(cell)]).collect()
        };
        let by_hand = |at| by_hand.borrow_mut().flood(grid, at, budget, false);
        for &at in &starts[..50] {
            let expected = sorted(ours(at));
            assert_eq!(expected, sorted(pathfinding_reach(grid, at, budget)), "pathfinding disagrees");
            assert_eq!(expected, sorted(bracket_reach(grid, at, budget)), "bracket disagrees");
            assert_eq!(expected, sorted(by_hand(at)), "the baseline disagrees");
            let found = sorted(hexx(at).into_iter().map(|cell| (cell, 0)).collect());
            assert!(KIND != LEVEL || found.iter().map(|it| it.0).eq(expected.iter().map(|it| it.0)), "hexx disagrees");
        }
        let start = |question| starts[question % starts.len()];
        let mut contenders = vec![
            contender("hexmarch", |question| ours(start(question))),
            contender("pathfinding", |question| pathfinding_reach(grid, start(question), budget)),
            contender("bracket", |question| bracket_reach(grid, start(question), budget)),
        ];
        contenders.extend((KIND == LEVEL).then(|| contender("hexx", |question| hexx(start(question)))));
        contenders.push(contender(BASELINE, |question| by_hand(start(question))));
        race(&format!("reach {budget} {}", self.name), 60_000 / (budget * budget) as usize, &contenders);
    }

    /// hexx has no function that gives costs.
    fn cost_map(&self, questions: usize) {
        let (Self { board, grid, starts, .. }, by_hand) = (self, RefCell::<ByHand>::default());
        let ours = |at| board.space().cost_map([at], self.price()).iter().collect::<Listing>();
        let pathfinding = |at| -> Listing {
            let all = dijkstra_all(&(grid.index(at) as u32), |&index| grid.exits(index));
            all.into_iter().map(|(index, (_, cost))| (grid.hex(index as usize), cost)).chain([(at, 0)]).collect()
        };
        let bracket = |at| {
            let width = grid.width as usize;
            let mut costs = DijkstraMap::new(width, grid.costs.len() / width, &[grid.index(at)], grid, f32::MAX).map;
            costs[grid.index(at)] = 0.0;
            grid.listed(&costs, 0, width, |_, _| true)
        };
        let by_hand = |at| by_hand.borrow_mut().flood(grid, at, u32::MAX, true);
        for found in [pathfinding(starts[0]), bracket(starts[0]), by_hand(starts[0])] {
            assert!(sorted(ours(starts[0])) == sorted(found), "a contender disagrees");
        }
        race(
            &format!("field {}", self.name),
            questions,
            &[
                contender("hexmarch", |question| ours(starts[question])),
                contender("pathfinding", |question| pathfinding(starts[question])),
                contender("bracket", |question| bracket(starts[question])),
                contender(BASELINE, |question| by_hand(starts[question])),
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
            .map(|(steps, cost)| (steps.into_iter().map(|index| grid.hex(index as usize)).collect::<Vec<_>>(), cost))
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
        contenders.extend(bracket_agrees.then(|| {
            contender("bracket", |question| {
                bracket(ends[question]).steps.into_iter().map(|index| grid.hex(index)).collect::<Vec<_>>()
            })
        }));
        race(&format!("path {}", self.name), ends.len(), &contenders);
    }

    /// The answers differ, as hexx's walls fill their hexes.
    fn sight(&self, range: u32) {
        let (Self { board, grid, starts, .. }, cone) = (self, Cone::all_round(range).expect("the range is short"));
        let opaque = |cell: hexx::Hex| grid.opaque[grid.index(Hex::new(cell.x, cell.y))];
        race(
            &format!("sight {range} {}", self.name),
            starts.len().min(1500),
            &[
                contender("hexmarch", |question| {
                    board.ground().sight(starts[question], cone).iter().collect::<Vec<_>>()
                }),
                contender("hexx", |question| {
                    hexx::algorithms::range_fov(to_hexx(starts[question]), range, opaque)
                        .into_iter()
                        .collect::<Vec<_>>()
                }),
            ],
        );
    }
}

/// The text of a map. With hills, about two cells in five have a neighbour at another height. With zones, every
/// enemy has `Control`.
fn map_text(side: i32, kind: u8, dice: &mut Dice) -> String {
    let (mut units, mut count, mut legend) = (String::new(), 0, String::new());
    let key = |x, y| {
        let terrain = match dice.percent() {
            0..18 => 1,
            18..24 => 2,
            24..29 => 3,
            29..37 => 4,
            37 => {
                count += 1;
                let (team, traits) = (Team::ALL[count % 2], if kind == ZONES { "Control" } else { "" });
                write!(units, "(class: \"foot\", team: {team}, at: {}, traits: [{traits}]),", cell(x, y)).ok();
                0
            }
            _ => 0,
        };
        let height = 1.5 + 1.4 * (f64::from(x) / 5.0).sin() * (f64::from(y) / 4.0).cos();
        TERRAINS[terrain].1[if kind == HILLS { height as usize } else { 0 }]
    };
    let text = grid_map(side, side, key, "units: [UNITS], legend: {LEGEND}");
    for ((terrain, keys), height) in TERRAINS.into_iter().flat_map(|terrain| [(terrain, 1), (terrain, 2)]) {
        write!(legend, "{:?}: (terrain: {terrain:?}, height: {height}),", keys[height]).ok();
    }
    text.replace("UNITS", &units).replace("LEGEND", &legend)
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let kinds = [
        ("level", race_all::<LEVEL> as fn(&str), ""),
        ("hills", race_all::<HILLS>, " hills"),
        ("zones", race_all::<ZONES>, " zones"),
    ];
    for (_, race, suffix) in
        kinds.into_iter().filter(|(name, ..)| words.is_empty() || words.iter().any(|it| it == name))
    {
        race(suffix);
    }
}

fn race_all<const KIND: u8>(suffix: &str) {
    for (side, cost_maps, paths) in [(50, 100, 100), (500, 2, 6)] {
        let mut dice = Dice::new(side as u64, 0);
        let map = load(&map_text(side, KIND, &mut dice));
        let board = map.battle.board();
        let (at, unit) = board.units_of(Team::Player).next().expect("the map has units");
        let mover = board.mover(unit);
        let mut starts: Vec<Hex> =
            board.space().reach(at, u32::MAX, |step| mover.price(step)).iter().skip(1).map(|(at, _)| at).collect();
        // Sorted first, so that the questions do not depend on the order in which we list a reach.
        starts.sort_unstable();
        dice.shuffle(&mut starts);
        let grid = Grid::<KIND>::new(board, side);
        // A mover may leave a zone that it starts in, which the peers' one array cannot say.
        starts.retain(|&at| !grid.halts[grid.index(at)]);
        let course = Course { name: format!("{side}x{side}{suffix}"), board, unit, grid, starts };
        for budget in [3, 8, 20] {
            course.reach(budget);
        }
        // Control ends one move, so it has no bearing on a question that takes many.
        if KIND == ZONES {
            continue;
        }
        course.cost_map(cost_maps);
        course.path(side as u32, paths);
        for range in [6, 12].into_iter().filter(|_| KIND == LEVEL) {
            course.sight(range);
        }
    }
}
