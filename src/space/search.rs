//! The one flood fill behind reach, cost maps and paths.
//!
//! Costs are small whole numbers, so a ring of buckets replaces the heap. On mixed terrain the time goes on branches
//! that cannot be predicted, so cells are taken in batches: short passes list the steps that could gain, price
//! them and queue the gains, and none branches on its answers.
//!
//! The buffers belong to the thread and are wiped by retracing the flood, so a small question costs the same on any map.

use std::cell::Cell;
use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use super::layout::{Index, Layout};
use super::{Field, Space, Step};
use crate::hex::Direction;

/// More than a step can raise a cell's priority: 255, and 1 for walking away from the goal.
const BUCKETS: usize = 512;
/// The most cells in a batch. The newest go first, so a search for a goal still dives toward it.
const BATCH: usize = 32;
/// Above any budget: a million steps of 255 stay under it, and adding two of it does not overflow.
const IMPOSSIBLE: u32 = 1 << 30;

/// The best known cost of each cell, stored inverted so that fresh zeroed memory means "not reached".
#[derive(Clone, Debug, Default)]
pub(super) struct Costs {
    inverted: Vec<u32>,
    /// The cell that comes first. Small floods all use the same memory, which so stays in the cache.
    first: Index,
}

impl Costs {
    pub fn new(len: usize) -> Self {
        Self { inverted: vec![0; len], first: 0 }
    }

    #[inline]
    pub fn get(&self, index: Index) -> Option<u32> {
        let inverted = *self.inverted.get(index.wrapping_sub(self.first) as usize)?;
        (inverted != 0).then_some(!inverted)
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The cell's place in the costs.
    place: u32,
    cost: u32,
    /// The entry under this one in its bucket; 0 for none.
    below: u32,
    /// The entry that it was reached from; 0 for a start.
    parent: u32,
}

/// A settled cell whose steps are being priced.
#[derive(Clone, Copy, Default)]
struct Parent {
    number: u32,
    place: u32,
    cost: u32,
    field: Option<Field>,
}

/// The buffers of a search. Each bucket is a stack threaded through one list of entries.
pub(super) struct Search {
    pub costs: Costs,
    tops: [u32; BUCKETS],
    entries: Vec<Entry>,
    len: u32,
    batch: [Parent; BATCH],
    /// The steps to price: a place in the batch, times 8, plus a direction.
    steps: [u8; 6 * BATCH + 8],
}

thread_local! {
    static SPARE: Cell<Option<Box<Search>>> = const { Cell::new(None) };
}

impl Search {
    #[cold]
    fn new() -> Self {
        let batch = [Parent::default(); BATCH];
        Self {
            costs: Costs::default(),
            tops: [0; BUCKETS],
            entries: Vec::new(),
            len: 1,
            batch,
            steps: [0; 6 * BATCH + 8],
        }
    }

    /// Lends this thread's buffers for a flood of at most `budget` from `start`. They are taken out meanwhile, so a
    /// caller's closure may search too, or panic.
    #[inline]
    pub fn with<R>(layout: &Layout, start: Index, budget: u32, work: impl FnOnce(&mut Self) -> R) -> R {
        let mut search = SPARE.take().unwrap_or_else(|| Box::new(Self::new()));
        if search.costs.inverted.len() < layout.len() {
            search.costs = Costs::new(layout.len());
        }
        search.costs.first = layout.rows_above(start, budget.saturating_add(1));
        let result = work(&mut search);
        let Self { costs, entries, len, .. } = &mut *search;
        for entry in entries.get(1..*len as usize).unwrap_or_default() {
            costs.inverted[entry.place as usize] = 0;
        }
        search.forget();
        SPARE.set(Some(search));
        result
    }

    /// Drops the record of the cells reached, so that their costs are not wiped.
    pub fn forget(&mut self) {
        self.len = 1;
    }

    /// The cells of the way to a settled cell, last first, given the number that it was settled with.
    pub fn way_back(&self, number: u32) -> impl Iterator<Item = Index> {
        let numbers = std::iter::successors(Some(number), |&number| Some(self.entries[number as usize].parent));
        numbers.take_while(|&number| number != 0).map(|number| self.entries[number as usize].place + self.costs.first)
    }

    /// Settles cells in order of cost plus `estimate`, until the budget is spent or `settle` breaks. That
    /// is given the cell, its cost, that sum, and a number for [`Self::way_back`].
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
        mut settle: impl FnMut(Index, u32, u32, u32) -> ControlFlow<()>,
    ) {
        let Self { costs, tops, entries, batch, steps, .. } = self;
        let (layout, first, budget) = (space.ground.layout, costs.first, budget.min(IMPOSSIBLE - 1));
        let fields = &space.ground.fields[first as usize..];
        let best = &mut costs.inverted[..fields.len()];
        let (mut priority, mut len, mut taken) = (0, 1_u32, 1);
        for place in starts.into_iter().map(|cell| cell - first) {
            if std::mem::replace(&mut best[place as usize], !0) == 0 {
                priority = estimate(place + first);
                make_room(entries, len);
                let below = std::mem::replace(&mut tops[priority as usize % BUCKETS], len);
                entries[len as usize] = Entry { place, cost: 0, below, parent: 0 };
                len += 1;
            }
        }
        'flood: while taken < len {
            make_room(entries, len);
            let (entries, mut top) = (entries.as_mut_slice(), tops[priority as usize % BUCKETS]);
            let (mut batched, mut listed) = (0, 0);
            while top != 0 && batched < BATCH {
                let (number, Entry { place, cost, below, .. }) = (top, entries[top as usize]);
                (top, taken) = (below, taken + 1);
                if best[place as usize] != !cost {
                    continue;
                }
                if settle(place + first, cost, priority, number).is_break() {
                    *tops = [0; BUCKETS];
                    break 'flood;
                }
                if cost < budget {
                    let ways = ways_to_gain(best, &layout, place, cost);
                    batch[batched] = Parent { number, place, cost, field: fields[place as usize] };
                    let (directions, count) = LISTS[ways];
                    steps[listed..listed + 8]
                        .copy_from_slice(&(directions | (batched as u64 * 0x0808_0808_0808_0808)).to_le_bytes());
                    (batched, listed) = (batched + 1, listed + usize::from(count));
                }
            }
            tops[priority as usize % BUCKETS] = top;
            let queued = len;
            for &step in &steps[..listed] {
                let (Parent { number, place, cost, field }, direction) =
                    (batch[usize::from(step >> 3)], WAYS[usize::from(step & 7)]);
                let next = layout.neighbor(place, direction);
                let (Some(leaving), Some(entering)) = (field, fields[next as usize]) else { continue };
                let paid = price(Step { space, from: place + first, to: next + first, leaving, entering, direction });
                let total = cost + select_unpredictable(paid.is_some(), paid.unwrap_or(0).max(1).into(), IMPOSSIBLE);
                let (offer, known) = (select_unpredictable(total <= budget, !total, 0), &mut best[next as usize]);
                entries[len as usize] = Entry { place: next, cost: total, below: 0, parent: number };
                len += u32::from(offer > *known);
                *known = select_unpredictable(offer > *known, offer, *known);
            }
            for (number, entry) in (queued..).zip(&mut entries[queued as usize..len as usize]) {
                let bucket = (entry.cost + estimate(entry.place + first)) as usize % BUCKETS;
                entry.below = std::mem::replace(&mut tops[bucket], number);
            }
            priority += u32::from(tops[priority as usize % BUCKETS] == 0);
        }
        self.len = len;
    }
}

/// A bit for each direction in which the cheapest possible step would improve on what is known.
#[inline]
fn ways_to_gain(best: &[u32], layout: &Layout, place: u32, cost: u32) -> usize {
    let gains = |direction| usize::from(best[layout.neighbor(place, direction) as usize] < !(cost + 1));
    Direction::ALL.into_iter().rev().fold(0, |ways, direction| 2 * ways + gains(direction))
}

/// For each set of directions, its members as the bytes of a word, and how many they are.
const LISTS: [(u64, u8); 64] = {
    let (mut lists, mut set) = ([(0, 0); 64], 1_usize);
    while set < 64 {
        let (rest, count) = lists[set & (set - 1)];
        lists[set] = (rest << 8 | set.trailing_zeros() as u64, count + 1);
        set += 1;
    }
    lists
};

/// The directions, padded so that three bits index them with no check.
const WAYS: [Direction; 8] = {
    let [a, b, c, d, e, f] = Direction::ALL;
    [a, b, c, d, e, f, f, f]
};

/// Leaves room after `len` entries for all that one batch can add.
#[inline]
fn make_room(entries: &mut Vec<Entry>, len: u32) {
    let needed = len as usize + 6 * BATCH + 1;
    if entries.len() < needed {
        entries.resize(needed + needed / 2, Entry::default());
    }
}
