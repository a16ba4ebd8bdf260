//! The flood's main loop, and what can be read from it afterwards.
//!
//! The buffers belong to the thread and are wiped by retracing the flood, so a small question costs the same on any map.

use std::cell::Cell;

use super::arrival::{Arrival, UNLIMITED};
use super::frontier::{BATCH, Frontier};
use super::queue::Queue;
use super::step_maker::StepMaker;
use crate::space::bits::BitSlice;
use crate::space::layout::{Index, Layout};
use crate::space::{Space, Step};

/// The buffers of a search, and afterwards its findings.
#[derive(Default)]
pub(in crate::space) struct Search {
    queue: Queue,
    frontier: Frontier,
    /// The cell at place 0. Small floods all use the same memory, which so stays in the cache.
    first: Index,
    budget: u32,
}

/// Reads the arrivals of one flood, which count from its own first cell and its own budget.
#[derive(Clone, Copy, Default)]
pub(in crate::space) struct Scale {
    first: Index,
    budget: u32,
}

impl Scale {
    #[inline]
    pub const fn cell(self, arrival: Arrival) -> Index {
        arrival.place() + self.first
    }

    #[inline]
    pub const fn cost(self, arrival: Arrival) -> u32 {
        Arrival::cost(self.budget, arrival.left())
    }
}

thread_local! {
    static SPARE: Cell<Option<Box<Search>>> = const { Cell::new(None) };
}

impl Search {
    /// Lends this thread's buffers for one flood of at most `budget`, from `start` or cells after it. They are taken
    /// out meanwhile, so a caller's closure may search too, or panic.
    #[inline]
    pub fn with<R>(layout: &Layout, start: Index, budget: u32, work: impl FnOnce(&mut Self) -> R) -> R {
        let mut search = SPARE.take().unwrap_or_else(Self::boxed);
        search.budget = budget.min(UNLIMITED);
        search.first = BitSlice::aligned(layout.rows_above(start, search.budget + 1));
        search.frontier.restart(layout);
        let result = work(&mut search);
        let Self { queue, frontier, .. } = &mut *search;
        let marks = frontier.marks.as_mut_slice();
        for arrival in queue.taken() {
            marks[arrival.place() as usize] = 0;
        }
        SPARE.with(|spare| spare.set(Some(search)));
        result
    }

    /// Kept out of line, so that no search pays for the stack that this needs.
    #[cold]
    #[inline(never)]
    fn boxed() -> Box<Self> {
        Box::default()
    }

    /// Floods from those of `starts` that are cells, in order of cost plus `estimate`, until that sum passes the budget
    /// or `done`, given the least such sum still waiting, says so.
    ///
    /// `estimate` is the least that it costs to go on from a cell: to the goal, or 1 for any step. It may change by at
    /// most 1 between neighbours, and must be the same for all the starts. No step is taken from a cell that `halts`.
    #[inline]
    pub fn run<T, O, E>(
        &mut self,
        space: &Space<T, O, E>,
        starts: &[Index],
        price: impl Fn(Step<'_, T, O, E>) -> Option<u8>,
        halts: impl Fn(Index) -> bool,
        estimate: impl Fn(Index) -> u32 + Copy,
        done: impl Fn(&Self, u32) -> bool,
    ) {
        let (first, budget) = (self.first, self.budget);
        let steps = StepMaker::new(space, first);
        let priority =
            move |arrival: Arrival| arrival.left().cast_unsigned().saturating_sub(estimate(arrival.place() + first));
        let start = |&cell: &Index| Arrival::start(cell - first, budget);
        if let [only] = starts {
            steps.warm(only - first, budget);
        }
        self.queue.restart(starts.first().map(start).map_or(0, priority));
        for arrival in starts.iter().map(start).filter(|arrival| steps.field(arrival.place()).is_some()) {
            if std::mem::replace(&mut self.frontier.marks[arrival.place() as usize], arrival.left()) == 0 {
                self.queue.extend(&[arrival], priority);
            }
        }
        while let Some(current @ 1..) = self.queue.advance()
            && !done(self, budget + 1 - current)
        {
            // The newest go first, so a search for a goal dives toward it.
            self.queue
                .take(BATCH, |batch| self.frontier.try_steps(batch, &steps, &price, |place| halts(place + first)));
            self.queue.extend(self.frontier.take_gains(), priority);
        }
        self.queue.finish();
    }

    /// Every arrival that was once the best at its cell. With no goal, they come cheapest first.
    #[inline]
    pub fn arrivals(&self) -> &[Arrival] {
        self.queue.taken()
    }

    /// What turns those arrivals into cells and costs.
    #[inline]
    pub const fn scale(&self) -> Scale {
        Scale { first: self.first, budget: self.budget }
    }

    /// Whether no later arrival at its cell was cheaper.
    #[inline]
    pub fn is_best(&self, arrival: Arrival) -> bool {
        arrival.left() == self.frontier.marks[arrival.place() as usize]
    }

    /// Whether, with no goal, the arrivals may hold a cell twice, or a token's cell that is not a start.
    #[inline]
    pub const fn needs_sifting(&self) -> bool {
        self.frontier.notes.needs_sifting
    }

    /// The least cost found for a cell.
    #[inline]
    pub fn cost(&self, cell: Index) -> Option<u32> {
        let left = *self.frontier.marks.get(cell.wrapping_sub(self.first) as usize)?;
        (left > 0).then(|| Arrival::cost(self.budget, left))
    }

    /// The cells of the cheapest way found to a cell, last first.
    pub fn way_back(&self, cell: Index) -> impl Iterator<Item = Index> {
        // Each cell left the queue before the next on the way, and the start left first.
        let (mut earlier, mut place) = (self.queue.taken().iter().rev(), cell - self.first);
        std::iter::from_fn(move || {
            let arrival = *earlier.find(|&&arrival| arrival.place() == place && self.is_best(arrival))?;
            place = self.frontier.turns.origin(arrival);
            Some(arrival.place() + self.first)
        })
    }
}
