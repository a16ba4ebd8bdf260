//! One cheapest path, or all of them.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::layout::Index;
use super::search::{Costs, Search};
use super::{Space, Step};
use crate::hex::{Direction, Hex};

/// A way from one cell to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// Its cells, both ends included.
    pub cells: Vec<Hex>,
    /// The sum of its steps.
    pub cost: u32,
}

/// Every cheapest path between two cells, held as the cells that they use, so it is small however many there are.
#[derive(Clone, Debug)]
pub struct Paths {
    start: Hex,
    cost: u32,
    count: u64,
    /// For each cell of a cheapest path, a bit for each direction in which one goes on. The goal has none.
    onward: FxHashMap<Hex, u8>,
}

impl Paths {
    /// What each of them costs.
    pub const fn cost(&self) -> u32 {
        self.cost
    }

    /// How many there are, saturating at `u64::MAX`.
    pub const fn count(&self) -> u64 {
        self.count
    }

    /// Lists them one at a time, each in time linear in its length.
    pub fn iter(&self) -> PathIter<'_> {
        PathIter { paths: self, cells: Vec::new(), untried: Vec::new(), begun: false }
    }
}

impl<'a> IntoIterator for &'a Paths {
    type Item = Vec<Hex>;
    type IntoIter = PathIter<'a>;

    fn into_iter(self) -> PathIter<'a> {
        self.iter()
    }
}

/// The lazy list of [`Paths`].
#[derive(Clone, Debug)]
pub struct PathIter<'a> {
    paths: &'a Paths,
    cells: Vec<Hex>,
    /// For each of `cells`, the ways on from it that have not been taken yet.
    untried: Vec<u8>,
    begun: bool,
}

impl PathIter<'_> {
    /// Adds a cell, and says whether it is the goal.
    fn enter(&mut self, at: Hex) -> bool {
        let onward = self.paths.onward.get(&at).copied().unwrap_or(0);
        self.cells.push(at);
        self.untried.push(onward);
        onward == 0
    }
}

impl Iterator for PathIter<'_> {
    type Item = Vec<Hex>;

    fn next(&mut self) -> Option<Vec<Hex>> {
        let mut arrived = !std::mem::replace(&mut self.begun, true) && self.enter(self.paths.start);
        while !arrived {
            let (at, untried) = (*self.cells.last()?, self.untried.last_mut()?);
            if let Some(&direction) = Direction::ALL.get(untried.trailing_zeros() as usize) {
                *untried &= *untried - 1;
                arrived = self.enter(at + direction);
            } else {
                self.cells.pop();
                self.untried.pop();
            }
        }
        Some(self.cells.clone())
    }
}

/// A goal as it was settled.
#[derive(Clone, Copy)]
struct Found {
    goal: Index,
    cost: u32,
    number: u32,
}

/// How far a search for a goal goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Until {
    FirstPath,
    EveryPath,
}

impl<T, O, E> Space<T, O, E> {
    /// One cheapest path that costs at most `budget`. There is none to a cell that another token holds.
    ///
    /// ```
    /// # use hexmarch::hex::{Hex, Hexagon};
    /// # use hexmarch::space::{Builder, Field, Space};
    /// # let ground = Builder::new().paint(Hexagon { center: Hex::ORIGIN, side: 6 }, |_| Field::open(0)).build()?;
    /// # let space: Space = Space::new(ground);
    /// let path = space.path(Hex::ORIGIN, Hex::new(2, 0), None, |_| Some(3)).ok_or("no path")?;
    /// assert_eq!((path.cost, path.cells.len()), (6, 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn path(
        &self,
        from: Hex,
        to: Hex,
        budget: Option<u32>,
        price: impl Fn(Step<'_, T, O, E>) -> Option<u8>,
    ) -> Option<Path> {
        self.search_for(from, to, budget, price, Until::FirstPath, |search, Found { cost, number, .. }| {
            let mut cells = Vec::with_capacity(from.distance(to) as usize * 5 / 4 + 1);
            cells.extend(search.way_back(number).map(|cell| self.ground.layout.hex(cell)));
            cells.reverse();
            Path { cells, cost }
        })
    }

    /// Every cheapest path, to count or to list, if they cost at most `budget`.
    ///
    /// ```
    /// # use hexmarch::hex::{Hex, Hexagon};
    /// # use hexmarch::space::{Builder, Field, Space};
    /// # let ground = Builder::new().paint(Hexagon { center: Hex::ORIGIN, side: 6 }, |_| Field::open(0)).build()?;
    /// # let space: Space = Space::new(ground);
    /// let paths = space.paths(Hex::ORIGIN, Hex::new(2, -1), None, |_| Some(1)).ok_or("no path")?;
    /// assert_eq!(paths.count(), 2);
    /// let lowest = paths.iter().max_by_key(|cells| cells[1].r).ok_or("no path")?;
    /// assert_eq!(lowest, [Hex::ORIGIN, Hex::new(1, 0), Hex::new(2, -1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn paths(
        &self,
        from: Hex,
        to: Hex,
        budget: Option<u32>,
        price: impl Fn(Step<'_, T, O, E>) -> Option<u8>,
    ) -> Option<Paths> {
        self.search_for(from, to, budget, &price, Until::EveryPath, |Search { costs, .. }, Found { goal, cost, .. }| {
            // Walk back from the goal, dearest cell first, so each cell's count is whole before it is passed on.
            let mut counts = std::collections::BTreeMap::from([((cost, goal), (1_u64, 0_u8))]);
            let mut paths = Paths { start: from, cost, count: 0, onward: FxHashMap::default() };
            while let Some(((_, cell), (count, onward))) = counts.pop_last() {
                paths.onward.insert(self.ground.layout.hex(cell), onward);
                paths.count = count;
                for step in self.cheapest_steps_into(cell, costs, &price) {
                    let earlier = counts.entry((costs.get(step.from).unwrap_or(0), step.from)).or_default();
                    *earlier = (earlier.0.saturating_add(count), earlier.1 | 1 << step.direction as u8);
                }
            }
            paths
        })
    }

    /// Runs A* and hands `read` what it found.
    #[inline]
    fn search_for<R>(
        &self,
        from: Hex,
        to: Hex,
        budget: Option<u32>,
        price: impl Fn(Step<'_, T, O, E>) -> Option<u8>,
        until: Until,
        read: impl FnOnce(&Search, Found) -> R,
    ) -> Option<R> {
        let layout = self.ground.layout;
        let ((start, _), (goal, _)) = (self.ground.locate(from)?, self.ground.locate(to)?);
        if goal != start && self.held.get(goal) {
            return None;
        }
        Search::with(&layout, start, budget.unwrap_or(u32::MAX), |search| {
            let (mut limit, mut found) = (budget.unwrap_or(u32::MAX), None);
            let budget = limit;
            let settle = |cell, cost, priority, number| {
                if priority > limit {
                    return ControlFlow::Break(());
                }
                if cell == goal {
                    (limit, found) = (cost, Some(Found { goal, cost, number }));
                    if until == Until::FirstPath {
                        return ControlFlow::Break(());
                    }
                }
                ControlFlow::Continue(())
            };
            let estimate = |cell| {
                let at = layout.hex(cell);
                let (q, r) = (at.q - to.q, at.r - to.r);
                (q.unsigned_abs() + r.unsigned_abs() + (q + r).unsigned_abs()) / 2
            };
            search.run(self, [start], budget, price, estimate, settle);
            found.map(|found| read(search, found))
        })
    }

    /// The last steps of the cheapest paths to a settled cell.
    #[inline]
    fn cheapest_steps_into<'a>(
        &'a self,
        cell: Index,
        costs: &'a Costs,
        price: &'a impl Fn(Step<'_, T, O, E>) -> Option<u8>,
    ) -> impl Iterator<Item = Step<'a, T, O, E>> {
        let cost = costs.get(cell).unwrap_or(0);
        Direction::ALL.into_iter().filter_map(move |back| {
            let before = costs.get(self.ground.layout.neighbor(cell, back)).filter(|&before| before < cost)?;
            let step = self.step_from(cell, back)?.reversed();
            (before + u32::from(price(step)?.max(1)) == cost).then_some(step)
        })
    }
}
