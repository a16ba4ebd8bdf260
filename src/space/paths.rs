//! One cheapest path, or all of them.

use rustc_hash::FxHashMap;

use super::flood::{Search, StepMaker};
use super::layout::Index;
use super::{Space, Step};
use crate::hex::{Direction, Hex, Ray};

/// A way from one cell to another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
    goal: Hex,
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

    /// The one that always steps to the cell nearest the straight line between its ends. Of two such steps it takes the
    /// first clockwise from `UpRight`.
    ///
    /// ```
    /// # use hexmarch::hex::{Hex, Hexagon};
    /// # use hexmarch::space::{Builder, Field, Space};
    /// # let ground = Builder::new().paint(Hexagon { center: Hex::ORIGIN, side: 6 }, |_| Field::open(0)).build()?;
    /// # let space: Space = Space::new(ground);
    /// let paths = space.paths(Hex::ORIGIN, Hex::new(2, 1), None, |_| Some(1)).ok_or("no path")?;
    /// assert_eq!(paths.straightest().cells, [(0, 0), (1, 0), (1, 1), (2, 1)].map(Hex::from));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn straightest(&self) -> Path {
        let line = Ray::new(self.goal - self.start);
        let aside = |&cell: &Hex| line.across(cell - self.start).unsigned_abs();
        let next = |&at: &Hex| {
            let onward = *self.onward.get(&at)?;
            let ways = Direction::ALL.into_iter().filter(|&way| onward >> way as u8 & 1 == 1);
            ways.map(|way| at + way).min_by_key(aside)
        };
        Path { cells: std::iter::successors(Some(self.start), next).collect(), cost: self.cost }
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

/// How far a search for a goal goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Until {
    FirstPath,
    EveryPath,
}

impl<T, O, E> Space<T, O, E> {
    /// One cheapest path that costs at most `budget`. There is none to a cell that another token holds.
    /// Which of several it is may change between releases; [`Paths::straightest`] will not.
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
        self.search_for(from, to, budget, price, Until::FirstPath, |search, goal, cost| {
            self.path_found(search, goal, cost, from.distance(to))
        })
    }

    /// One cheapest path to a free cell next to `target`, which a token may hold. If `from` is such a cell, that is all of it.
    ///
    /// ```
    /// # use hexmarch::hex::{Hex, Hexagon};
    /// # use hexmarch::space::{Builder, Field, Space};
    /// # let ground = Builder::new().paint(Hexagon { center: Hex::ORIGIN, side: 6 }, |_| Field::open(0)).build()?;
    /// let mut space: Space<&str> = Space::new(ground);
    /// space.place_token(Hex::new(3, 0), "prey")?;
    /// let path = space.path_next_to(Hex::ORIGIN, Hex::new(3, 0), None, |_| Some(1)).ok_or("no path")?;
    /// assert_eq!(path.cells.last(), Some(&Hex::new(2, 0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn path_next_to(
        &self,
        from: Hex,
        target: Hex,
        budget: Option<u32>,
        price: impl Fn(Step<'_, T, O, E>) -> Option<u8>,
    ) -> Option<Path> {
        let (layout, (start, _)) = (self.ground.layout, self.ground.locate(from)?);
        let goals = target.neighbors().map(|at| layout.index(at).filter(|&cell| cell == start || !self.held.get(cell)));
        let nearest =
            |search: &Search| goals.iter().flatten().filter_map(|&goal| Some((search.cost(goal)?, goal))).min();
        goals.iter().flatten().next()?;
        Search::with(&layout, start, budget.unwrap_or(u32::MAX), |search| {
            let estimate = move |cell| layout.rows.hex(cell).distance(target).saturating_sub(1);
            let done = |search: &Search, bound| nearest(search).is_some_and(|(cost, _)| cost <= bound);
            search.run(self, &[start], price, |_| false, estimate, done);
            nearest(search).map(|(cost, goal)| self.path_found(search, goal, cost, from.distance(target)))
        })
    }

    #[inline]
    fn path_found(&self, search: &Search, goal: Index, cost: u32, distance: u32) -> Path {
        let mut cells = Vec::with_capacity(distance as usize * 5 / 4 + 1);
        cells.extend(search.way_back(goal).map(|cell| self.ground.layout.hex(cell)));
        cells.reverse();
        Path { cells, cost }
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
        self.search_for(from, to, budget, &price, Until::EveryPath, |search, goal, cost| {
            // Walk back from the goal, dearest cell first, so each cell's count is whole before it is passed on.
            let mut counts = std::collections::BTreeMap::from([((cost, goal), (1_u64, 0_u8))]);
            let mut paths = Paths { start: from, goal: to, cost, count: 0, onward: FxHashMap::default() };
            while let Some(((_, cell), (count, onward))) = counts.pop_last() {
                paths.onward.insert(self.ground.layout.hex(cell), onward);
                paths.count = count;
                for (before, direction) in self.cheapest_steps_into(cell, search, &price) {
                    let earlier = counts.entry(before).or_default();
                    *earlier = (earlier.0.saturating_add(count), earlier.1 | 1 << direction as u8);
                }
            }
            paths
        })
    }

    /// Runs A* and hands `read` the search, the goal and its cost.
    #[inline]
    fn search_for<R>(
        &self,
        from: Hex,
        to: Hex,
        budget: Option<u32>,
        price: impl Fn(Step<'_, T, O, E>) -> Option<u8>,
        until: Until,
        read: impl FnOnce(&Search, Index, u32) -> R,
    ) -> Option<R> {
        let layout = self.ground.layout;
        let ((start, _), (goal, _)) = (self.ground.locate(from)?, self.ground.locate(to)?);
        if goal != start && self.held.get(goal) {
            return None;
        }
        Search::with(&layout, start, budget.unwrap_or(u32::MAX), |search| {
            // Other cheapest paths may run through any cell whose bound equals the goal's cost.
            let done = |search: &Search, bound| {
                search.cost(goal).is_some_and(|cost| cost < bound + u32::from(until == Until::FirstPath))
            };
            let rows = layout.rows;
            let estimate = move |cell| rows.hex(cell).distance(to);
            search.run(self, &[start], price, |_| false, estimate, done);
            Some(read(search, goal, search.cost(goal)?))
        })
    }

    /// The last steps of the cheapest paths to a settled cell: the cost and the cell before each, and its direction.
    #[inline]
    fn cheapest_steps_into(
        &self,
        cell: Index,
        search: &Search,
        price: impl Fn(Step<'_, T, O, E>) -> Option<u8>,
    ) -> impl Iterator<Item = ((u32, Index), Direction)> {
        let (cost, steps) = (search.cost(cell).unwrap_or(0), StepMaker::new(self, 0));
        Direction::ALL.into_iter().filter_map(move |direction| {
            let from = self.ground.layout.neighbor(cell, direction.opposite());
            let before = search.cost(from).filter(|&before| before < cost)?;
            let paid = price(steps.between(from, cell, direction)?)?.max(1);
            (before + u32::from(paid) == cost).then_some(((before, from), direction))
        })
    }
}
