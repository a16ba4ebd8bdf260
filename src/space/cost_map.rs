//! The cost from some starts to every cell, and the way back to the nearest.

use std::fmt;
use std::num::NonZeroU32;

use super::flood::{Arrival, Scale, Search};
use super::layout::Layout;
use super::{Space, Step};
use crate::hex::{Direction, Hex};

/// The cheapest cost from some starts to every cell of a map, held by a token or not.
#[derive(Clone)]
pub struct CostMap {
    layout: Layout,
    /// One more than a cell's cost, times 8, plus the direction that it was entered in. Fresh zeroed memory is "not reached".
    entries: Vec<u32>,
    scale: Scale,
    /// The best arrival at each cell, cheapest first.
    arrivals: Vec<Arrival>,
}

impl CostMap {
    #[inline]
    fn entry(&self, at: Hex) -> Option<u32> {
        NonZeroU32::new(self.entries[self.layout.index(at)? as usize]).map(u32::from)
    }

    /// The cheapest cost of a cell, if any path leads there.
    #[inline]
    pub fn cost(&self, at: Hex) -> Option<u32> {
        self.entry(at).map(|entry| entry / 8 - 1)
    }

    /// The neighbour of a cell that is one step nearer to a start along a cheapest path. A start has none.
    pub fn next_step(&self, at: Hex) -> Option<Hex> {
        self.entry(at).filter(|entry| entry / 8 > 1).map(|entry| at - Direction::ALL[entry as usize % 8])
    }

    /// Every cell that a path leads to, with its cost, cheapest first.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Hex, u32)> + Clone {
        let (rows, scale) = (self.layout.rows, self.scale);
        self.arrivals.iter().map(move |&arrival| (rows.hex(scale.cell(arrival)), scale.cost(arrival)))
    }
}

impl fmt::Debug for CostMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl<T, O, E> Space<T, O, E> {
    /// The cost from the nearest of `starts` to every cell. With [`Step::reversed`] it is the cost to the nearest.
    ///
    /// ```
    /// # use hexmarch::hex::{Hex, Hexagon};
    /// # use hexmarch::space::{Builder, Field, Space};
    /// # let ground = Builder::new().paint(Hexagon { center: Hex::ORIGIN, side: 6 }, |_| Field::open(0)).build()?;
    /// # let space: Space = Space::new(ground);
    /// let from_wells = space.cost_map([Hex::new(-4, 0), Hex::new(4, 0)], |_| Some(1));
    /// assert_eq!(from_wells.cost(Hex::new(1, 0)), Some(3));
    /// assert_eq!(from_wells.next_step(Hex::new(1, 0)), Some(Hex::new(2, 0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cost_map(
        &self,
        starts: impl IntoIterator<Item = Hex>,
        price: impl Fn(Step<'_, T, O, E>) -> Option<u8>,
    ) -> CostMap {
        self.cost_map_within(starts, u32::MAX, price)
    }

    /// The same, for only those cells that cost at most `budget`.
    pub fn cost_map_within(
        &self,
        starts: impl IntoIterator<Item = Hex>,
        budget: u32,
        price: impl Fn(Step<'_, T, O, E>) -> Option<u8>,
    ) -> CostMap {
        let layout = self.ground.layout;
        let starts: Vec<_> = starts.into_iter().filter_map(|at| layout.index(at)).collect();
        Search::with(&layout, 0, budget, |search| {
            search.run(self, &starts, price, |_| false, |_| 1, |_, _| false);
            let (scale, mut arrivals, mut entries) =
                (search.scale(), search.arrivals().to_vec(), vec![0; layout.len()]);
            if search.needs_sifting() {
                arrivals.retain(|&arrival| search.is_best(arrival));
            }
            for &arrival in &arrivals {
                entries[scale.cell(arrival) as usize] = (scale.cost(arrival) + 1) * 8 + arrival.direction() as u32;
            }
            CostMap { layout, entries, scale, arrivals }
        })
    }
}
