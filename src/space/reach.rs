//! Where a mover can go, and at what cost.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::layout::Layout;
use super::search::{Costs, Search};
use super::{Space, Step};
use crate::hex::Hex;

/// Every cell where a mover can stop, with its cheapest cost.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    cells: Vec<(Hex, u32)>,
    by_cell: OnceLock<FxHashMap<Hex, u32>>,
}

impl Reach {
    /// The cells and their costs, cheapest first. The start leads, at 0.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Hex, u32)> + Clone {
        self.cells.iter().copied()
    }

    /// The cheapest cost of a cell, if it is in reach.
    pub fn cost(&self, at: Hex) -> Option<u32> {
        self.by_cell.get_or_init(|| self.iter().collect()).get(&at).copied()
    }

    /// Whether the mover can stop on a cell.
    pub fn contains(&self, at: Hex) -> bool {
        self.cost(at).is_some()
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Whether there are none, which happens only when the start is not a cell.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }
}

/// The cheapest cost from some starts to every cell of a map, held by a token or not.
#[derive(Clone, Debug)]
pub struct CostMap {
    layout: Layout,
    costs: Costs,
}

impl CostMap {
    /// The cheapest cost of a cell, if any path leads there.
    #[inline]
    pub fn cost(&self, at: Hex) -> Option<u32> {
        self.costs.get(self.layout.index(at)?)
    }
}

impl<T, O, E> Space<T, O, E> {
    /// The cells where a mover at `start` can stop with `budget` points. It may pass a token if `price` lets it
    /// (see [`Step`]), but never stops on one.
    ///
    /// ```
    /// # use hexmarch::hex::{Direction, Hex, Line};
    /// # use hexmarch::space::{Builder, Field, Space};
    /// let road = Line { start: Hex::ORIGIN, direction: Direction::Right, length: 9 };
    /// let mut space: Space<&str> = Space::new(Builder::new().paint(road, |_| Field::open(0)).build()?);
    /// space.place_token(Hex::new(1, 0), "friend")?;
    ///
    /// let reach = space.reach(Hex::ORIGIN, 5, |_| Some(2));
    /// assert_eq!(reach.iter().collect::<Vec<_>>(), [(Hex::ORIGIN, 0), (Hex::new(2, 0), 4)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reach(&self, start: Hex, budget: u32, price: impl Fn(Step<'_, T, O, E>) -> Option<u8>) -> Reach {
        let layout = self.ground.layout;
        let radius = budget.min(32) as usize;
        let mut cells = Vec::with_capacity(3 * radius * (radius + 1) + 1);
        let Some((start, _)) = self.ground.locate(start) else { return Reach::default() };
        Search::with(&layout, start, budget, |search| {
            let settle = |cell, cost, _, _| {
                if cost == 0 || !self.held.get(cell) {
                    cells.push((layout.hex(cell), cost));
                }
                ControlFlow::Continue(())
            };
            search.run(self, [start], budget, price, |_| 0, settle);
        });
        Reach { cells, by_cell: OnceLock::new() }
    }

    /// The cost from the nearest of `starts` to every cell. With [`Step::reversed`] it is the cost to the nearest.
    ///
    /// ```
    /// # use hexmarch::hex::{Hex, Hexagon};
    /// # use hexmarch::space::{Builder, Field, Space};
    /// # let ground = Builder::new().paint(Hexagon { center: Hex::ORIGIN, side: 6 }, |_| Field::open(0)).build()?;
    /// # let space: Space = Space::new(ground);
    /// let from_wells = space.cost_map([Hex::new(-4, 0), Hex::new(4, 0)], |_| Some(1));
    /// assert_eq!(from_wells.cost(Hex::new(1, 0)), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cost_map(
        &self,
        starts: impl IntoIterator<Item = Hex>,
        price: impl Fn(Step<'_, T, O, E>) -> Option<u8>,
    ) -> CostMap {
        let layout = self.ground.layout;
        let starts = starts.into_iter().filter_map(|at| Some(self.ground.locate(at)?.0));
        Search::with(&layout, 0, 0, |search| {
            // The answer keeps its costs, so the thread's own are set aside.
            let spare = std::mem::replace(&mut search.costs, Costs::new(layout.len()));
            search.run(self, starts, u32::MAX, price, |_| 0, |_, _, _, _| ControlFlow::Continue(()));
            search.forget();
            CostMap { layout, costs: std::mem::replace(&mut search.costs, spare) }
        })
    }
}
