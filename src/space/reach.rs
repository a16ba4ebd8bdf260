//! Where a mover can go, and at what cost.

use std::fmt;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::flood::Search;
use super::layout::{Index, Layout, Rows};
use super::{Space, Step};
use crate::hex::Hex;

/// Every cell where a mover can stop, with its cheapest cost.
#[derive(Clone, Default)]
pub struct Reach {
    rows: Rows,
    cells: Vec<(Index, u32)>,
    by_cell: OnceLock<FxHashMap<Hex, u32>>,
}

impl Reach {
    /// The cells and their costs, cheapest first. The start leads, at 0.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Hex, u32)> + Clone {
        self.cells.iter().map(|&(cell, cost)| (self.rows.hex(cell), cost))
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

impl fmt::Debug for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// The cheapest cost from some starts to every cell of a map, held by a token or not.
#[derive(Clone, Debug)]
pub struct CostMap {
    layout: Layout,
    /// One more than each cost, so that fresh zeroed memory means "not reached".
    costs: Vec<u32>,
}

impl CostMap {
    /// The cheapest cost of a cell, if any path leads there.
    #[inline]
    pub fn cost(&self, at: Hex) -> Option<u32> {
        self.costs[self.layout.index(at)? as usize].checked_sub(1)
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
        let layout = &self.ground.layout;
        let Some(start) = layout.index(start) else { return Reach::default() };
        let cells = Search::with(layout, start, budget, |search| {
            search.run(self, &[start], price, |_| 1, |_, _| false);
            let mut cells: Vec<_> = search.arrivals().collect();
            if search.needs_sifting() {
                cells.retain(|&(cell, cost)| search.cost(cell) == Some(cost) && (cost == 0 || !self.held.get(cell)));
            }
            cells
        });
        Reach { rows: layout.rows, cells, by_cell: OnceLock::new() }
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
        let starts: Vec<_> = starts.into_iter().filter_map(|at| layout.index(at)).collect();
        let mut costs = vec![0; layout.len()];
        Search::with(&layout, 0, u32::MAX, |search| {
            search.run(self, &starts, price, |_| 1, |_, _| false);
            for (cell, cost) in search.arrivals().rev() {
                costs[cell as usize] = cost + 1;
            }
        });
        CostMap { layout, costs }
    }
}
