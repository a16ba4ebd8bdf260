//! A flood's arrival at a cell, packed in one word so that a step onward is one addition.

// Each cast picks out one part of the word.
#![allow(clippy::cast_possible_truncation, clippy::cast_possible_wrap, clippy::cast_sign_loss)]

use std::hint::{cold_path, select_unpredictable};

use crate::hex::Direction;
use crate::space::layout::{Index, Layout};

/// More than any flood spends: a million steps of 255 stay under it.
pub(super) const UNLIMITED: u32 = 1 << 29;

const WAY_SHIFT: u32 = 32;
const FRESH: u64 = 1 << 35;

/// Leaves the 21 bits that an index needs.
const PLACE_SHIFT: u32 = 43;
const NOTES: u64 = (1 << PLACE_SHIFT) - (1 << WAY_SHIFT);

/// From the top bit down: the cell's place, whether it is fresh, the direction of the last step, and the points left.
#[derive(Clone, Copy, Default)]
pub(in crate::space) struct Arrival(u64);

impl Arrival {
    #[inline]
    pub fn start(place: Index, budget: u32) -> Self {
        Self(u64::from(place) << PLACE_SHIFT | FRESH | u64::from(budget + 1))
    }

    /// What was spent of a budget to have so much [`Self::left`].
    #[inline]
    pub const fn cost(budget: u32, left: i32) -> u32 {
        budget + 1 - left as u32
    }

    #[inline]
    pub const fn place(self) -> Index {
        (self.0 >> PLACE_SHIFT) as Index
    }

    /// One more than the points left to spend, so that 0 can mean "not reached".
    #[inline]
    pub const fn left(self) -> i32 {
        self.0 as i32
    }

    #[inline]
    const fn way(self) -> usize {
        (self.0 >> WAY_SHIFT) as usize % 8
    }

    #[inline]
    pub const fn direction(self) -> Direction {
        // Padded, so that three bits index it with no check.
        const WAYS: [Direction; 8] = {
            let [a, b, c, d, e, f] = Direction::ALL;
            [a, b, c, d, e, f, a, b]
        };
        WAYS[self.way()]
    }

    /// The same arrival facing the cells behind it, if it is [`Self::fresh`].
    #[inline]
    pub const fn turned_back(self) -> Option<Self> {
        if self.0 & FRESH == 0 {
            return None;
        }
        cold_path();
        Some(Self(self.0 & !NOTES | ((self.way() as u64 + 3) % 6) << WAY_SHIFT))
    }

    /// Notes that the cells behind it still need trying, as no smooth cell before it has done so.
    #[inline]
    pub const fn fresh(self) -> Self {
        self.fresh_if(true)
    }

    #[inline]
    pub const fn fresh_if(self, is_fresh: bool) -> Self {
        Self(self.0 | (is_fresh as u64 * FRESH))
    }

    /// After paying for its step. If that leaves no points, all but [`Self::left`] is spoilt.
    #[inline]
    pub fn paying(self, price: Option<u8>) -> Self {
        let cost = price.map_or(0, |cost| u64::from(cost).max(1));
        Self(self.0.wrapping_sub(select_unpredictable(price.is_some(), cost, 2 * u64::from(UNLIMITED))))
    }
}

/// What a step in each direction adds to an [`Arrival`], clockwise from `UpLeft` and more than twice round.
#[derive(Default)]
pub(super) struct Turns([u64; 16]);

impl Turns {
    /// Makes them those of `layout`.
    #[inline]
    pub fn fit(&mut self, layout: &Layout) {
        let turn = |slot: usize| {
            let way = Direction::ALL[(slot + 5) % 6];
            u64::from(layout.neighbor(0, way)) << PLACE_SHIFT | (way as u64) << WAY_SHIFT
        };
        if self.0[0] != turn(0) {
            self.0 = std::array::from_fn(turn);
        }
    }

    /// The unpaid step on from `arrival`, clockwise: 0 to 2 lie ahead of it, and 3 to 5 behind.
    #[inline]
    pub const fn onward(&self, arrival: Arrival, turn: usize) -> Arrival {
        Arrival((arrival.0 & !NOTES).wrapping_add(self.0[arrival.way() + turn]))
    }

    /// The place that `arrival` came from.
    #[inline]
    pub const fn origin(&self, arrival: Arrival) -> Index {
        self.onward(arrival, 4).place()
    }
}
