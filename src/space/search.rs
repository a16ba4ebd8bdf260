//! The one flood fill behind reach, cost maps and paths.
//!
//! Costs are small whole numbers, so a ring of buckets replaces the heap. Its buffers belong to the thread and are
//! wiped by retracing the flood, so a small question costs the same on any map.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::layout::Index;
use super::{Space, Step};
use crate::hex::Direction;

/// More than a step can raise a cell's priority: 255, and 1 for walking away from the goal.
const BUCKETS: usize = 512;

/// The best known cost of each cell, stored inverted so that fresh zeroed memory means "not reached".
#[derive(Clone, Debug, Default)]
pub(super) struct Costs(Vec<u32>);

impl Costs {
    pub fn new(len: usize) -> Self {
        Self(vec![0; len])
    }

    #[inline]
    pub fn get(&self, index: Index) -> Option<u32> {
        self.0.get(index as usize).filter(|&&inverted| inverted != 0).map(|inverted| !inverted)
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    cell: Index,
    cost: u32,
    /// The entry under this one in its bucket; 0 for none.
    below: u32,
}

/// Each bucket is a stack threaded through one list of entries.
struct Queue {
    tops: [u32; BUCKETS],
    entries: Vec<Entry>,
    len: u32,
}

/// The buffers of a search.
pub(super) struct Search {
    pub costs: Costs,
    queue: Queue,
}

thread_local! {
    static SPARE: Cell<Option<Box<Search>>> = const { Cell::new(None) };
}

impl Search {
    /// Lends this thread's buffers. They are taken out meanwhile, so a caller's closure may search too, or panic.
    #[inline]
    pub fn with<R>(cells: usize, work: impl FnOnce(&mut Self) -> R) -> R {
        let fresh = || Queue { tops: [0; BUCKETS], entries: vec![Entry::default(); 64], len: 1 };
        let mut search = SPARE.take().unwrap_or_else(|| Box::new(Self { costs: Costs::default(), queue: fresh() }));
        if search.costs.0.len() < cells {
            search.costs = Costs::new(cells);
        }
        let result = work(&mut search);
        let Self { costs, queue } = &mut *search;
        for entry in &queue.entries[1..queue.len as usize] {
            costs.0[entry.cell as usize] = 0;
        }
        search.forget();
        SPARE.set(Some(search));
        result
    }

    /// Drops the record of the cells reached, so that their costs are not wiped.
    pub fn forget(&mut self) {
        self.queue.len = 1;
    }

    /// Settles cells in order of cost plus `estimate`, until the budget is spent or `settle` breaks.
    ///
    /// `estimate` may change by at most 1 between neighbours, and must be the same for all the starts.
    #[inline]
    pub fn run<T, O, E>(
        &mut self,
        space: &Space<T, O, E>,
        starts: impl IntoIterator<Item = Index>,
        budget: u32,
        price: impl Fn(Step<'_, T, O, E>) -> Option<u8>,
        estimate: impl Fn(Index) -> u32,
        mut settle: impl FnMut(Index, u32, u32) -> ControlFlow<()>,
    ) {
        let (layout, fields) = (space.ground.layout, space.ground.fields.as_slice());
        let (best, queue) = (&mut self.costs.0[..fields.len()], &mut self.queue);
        let mut priority = 0;
        for cell in starts {
            if std::mem::replace(&mut best[cell as usize], !0) == 0 {
                priority = estimate(cell);
                queue.push(priority, cell, 0);
            }
        }
        let mut taken = 1;
        while taken < queue.len {
            let Some(Entry { cell: from, cost, .. }) = queue.pop(priority) else {
                priority += 1;
                continue;
            };
            taken += 1;
            let (true, Some(leaving)) = (best[from as usize] == !cost, fields[from as usize]) else { continue };
            if settle(from, cost, priority).is_break() {
                queue.tops = [0; BUCKETS];
                return;
            }
            if cost >= budget {
                continue;
            }
            // Finding the neighbours that could gain takes no branch, and most cannot.
            let mut open = 0_u32;
            for direction in Direction::ALL {
                open |= u32::from(best[layout.neighbor(from, direction) as usize] < !(cost + 1)) << direction as u32;
            }
            while let Some(&direction) = Direction::ALL.get(open.trailing_zeros() as usize) {
                open &= open - 1;
                let to = layout.neighbor(from, direction);
                let Some(entering) = fields[to as usize] else { continue };
                let Some(step) = price(Step { space, from, to, leaving, entering, direction }) else { continue };
                let total = cost + u32::from(step.max(1));
                if total <= budget && !total > best[to as usize] {
                    best[to as usize] = !total;
                    queue.push(total + estimate(to), to, total);
                }
            }
        }
    }
}

impl Queue {
    #[inline]
    fn push(&mut self, priority: u32, cell: Index, cost: u32) {
        if self.len as usize >= self.entries.len() {
            self.entries.resize(2 * self.entries.len(), Entry::default());
        }
        let below = std::mem::replace(&mut self.tops[priority as usize % BUCKETS], self.len);
        self.entries[self.len as usize] = Entry { cell, cost, below };
        self.len += 1;
    }

    #[inline]
    fn pop(&mut self, priority: u32) -> Option<Entry> {
        let top = &mut self.tops[priority as usize % BUCKETS];
        (*top != 0).then(|| {
            let entry = self.entries[*top as usize];
            *top = entry.below;
            entry
        })
    }
}
