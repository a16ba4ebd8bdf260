//! Where a mover can go, at what cost, and by which way.

use std::fmt;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::flood::{Arrival, Scale, Search};
use super::layout::{Index, Rows};
use super::{Path, Space, Step};
use crate::hex::Hex;

/// Every cell where a mover can stop, with its cheapest cost.
#[derive(Clone, Default)]
pub struct Reach {
    rows: Rows,
    scale: Scale,
    stops: Vec<Arrival>,
    /// The cells of tokens, which a path may lead through.
    passed: Vec<Arrival>,
    /// Both, each with whether it is a stop.
    by_cell: OnceLock<FxHashMap<Hex, (Arrival, bool)>>,
}

impl Reach {
    #[inline]
    fn cell(&self, arrival: Arrival) -> Hex {
        self.rows.hex(self.scale.cell(arrival))
    }

    fn arrival(&self, at: Hex) -> Option<(Arrival, bool)> {
        let all = || self.stops.iter().map(|&it| (it, true)).chain(self.passed.iter().map(|&it| (it, false)));
        self.by_cell.get_or_init(|| all().map(|entry| (self.cell(entry.0), entry)).collect()).get(&at).copied()
    }

    /// The cells and their costs, cheapest first. The start leads, at 0.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Hex, u32)> + Clone {
        let (rows, scale) = (self.rows, self.scale);
        self.stops.iter().map(move |&arrival| (rows.hex(scale.cell(arrival)), scale.cost(arrival)))
    }

    /// The cheapest cost of a cell, if it is in reach.
    pub fn cost(&self, at: Hex) -> Option<u32> {
        self.arrival(at).filter(|&(_, is_a_stop)| is_a_stop).map(|(arrival, _)| self.scale.cost(arrival))
    }

    /// Whether the mover can stop on a cell.
    pub fn contains(&self, at: Hex) -> bool {
        self.cost(at).is_some()
    }

    /// One cheapest path to a cell, if it is in reach. It needs no new search.
    pub fn path_to(&self, goal: Hex) -> Option<Path> {
        let cost = self.cost(goal)?;
        let before = |&at: &Hex| {
            let (arrival, _) = self.arrival(at).filter(|&(arrival, _)| self.scale.cost(arrival) > 0)?;
            Some(at - arrival.direction())
        };
        let mut cells: Vec<Hex> = std::iter::successors(Some(goal), before).collect();
        cells.reverse();
        Some(Path { cells, cost })
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.stops.len()
    }

    /// Whether there are none, which happens only when the start is not a cell.
    pub fn is_empty(&self) -> bool {
        self.stops.is_empty()
    }
}

impl fmt::Debug for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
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
        self.flood_from(start, budget, price, |_| false)
    }

    /// The same, but a step onto one of the `halts` ends the move, as a zone of control does. The start never halts.
    ///
    /// This is faster than a price that refuses every step out of those cells.
    pub fn reach_halting(
        &self,
        start: Hex,
        budget: u32,
        halts: impl IntoIterator<Item = Hex>,
        price: impl Fn(Step<'_, T, O, E>) -> Option<u8>,
    ) -> Reach {
        // A bit for each index modulo 256 rules most cells out at a glance.
        let (mut cells, mut sieve) = (SmallVec::<[Index; 16]>::new(), [0_u64; 4]);
        let bit = |cell: Index| (cell as usize / 64 % 4, 1 << (cell % 64));
        halts.into_iter().filter(|&at| at != start).filter_map(|at| self.ground.layout.index(at)).for_each(|cell| {
            cells.push(cell);
            sieve[bit(cell).0] |= bit(cell).1;
        });
        if cells.is_empty() {
            return self.reach(start, budget, price);
        }
        cells.sort_unstable();
        let cells = cells.as_slice();
        self.flood_from(start, budget, price, |cell| {
            sieve[bit(cell).0] & bit(cell).1 != 0 && cells.binary_search(&cell).is_ok()
        })
    }

    #[inline]
    fn flood_from(
        &self,
        start: Hex,
        budget: u32,
        price: impl Fn(Step<'_, T, O, E>) -> Option<u8>,
        halts: impl Fn(Index) -> bool,
    ) -> Reach {
        let layout = &self.ground.layout;
        let Some(start) = layout.index(start) else { return Reach::default() };
        Search::with(layout, start, budget, |search| {
            search.run(self, &[start], price, halts, |_| 1, |_, _| false);
            let (scale, mut stops, mut passed) = (search.scale(), search.arrivals().to_vec(), Vec::new());
            if search.needs_sifting() {
                stops.retain(|&arrival| {
                    let is_held = self.held.get(scale.cell(arrival)) && scale.cell(arrival) != start;
                    if is_held && search.is_best(arrival) {
                        passed.push(arrival);
                    }
                    search.is_best(arrival) && !is_held
                });
            }
            Reach { rows: layout.rows, scale, stops, passed, by_cell: OnceLock::new() }
        })
    }
}
