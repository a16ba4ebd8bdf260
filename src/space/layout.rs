//! Where each cell lives in a dense array.
//!
//! Rows are laid end to end, each half a cell further along than the last, so a rectangle wastes nothing and every
//! neighbour is a constant distance away. An empty row above and below and a gap between rows stand in for bounds
//! checks: no step, and no line of sight, wraps from one cell to another.

// The builder's limits keep every index under 2^21 and every coordinate under 2^21, so no cast here loses anything.
#![allow(clippy::cast_possible_truncation, clippy::cast_possible_wrap, clippy::cast_sign_loss)]

use crate::hex::{Bounds, Cone, Direction, Hex, Offset};

/// A cell's place in the array.
pub(super) type Index = u32;

const RECIPROCAL_SHIFT: u32 = 40;

/// All that it takes to turn an index into a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Rows {
    /// The cell at index 0, up and to the left of the map.
    origin: Hex,
    /// The distance between `(q, r)` and `(q, r + 1)`.
    stride: i32,
    /// Divides an index by the length of a row, `stride - 1/2`, with a multiplication.
    reciprocal: u64,
}

impl Rows {
    #[inline]
    pub fn hex(&self, index: Index) -> Hex {
        let row = ((u64::from(index) * self.reciprocal) >> RECIPROCAL_SHIFT) as i32;
        Hex::new(self.origin.q + index as i32 - row * self.stride, self.origin.r + row)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub bounds: Bounds,
    pub rows: Rows,
    steps: [i32; 6],
    len: usize,
}

impl Layout {
    pub fn new(bounds: Bounds) -> Self {
        let stride = ((bounds.right - bounds.left) / 2) as i32 + i32::from(Cone::MAX_RANGE) + 6;
        let origin = Hex::from_column(bounds.left - 3, bounds.top as i32 - 1);
        let reciprocal = (2 << RECIPROCAL_SHIFT) / (2 * stride as u64 - 1) + 1;
        let steps = Direction::ALL.map(|direction| direction.offset().q + direction.offset().r * stride);
        Self {
            bounds,
            rows: Rows { origin, stride, reciprocal },
            steps,
            len: (bounds.rows() as usize + 2) * stride as usize,
        }
    }

    pub const fn stride(&self) -> usize {
        self.rows.stride as usize
    }

    pub const fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn index(&self, at: Hex) -> Option<Index> {
        let Bounds { top, bottom, left, right } = self.bounds;
        let inside = (top..=bottom).contains(&at.r.into()) && (left..=right).contains(&at.column());
        inside.then(|| (at.q - self.rows.origin.q + (at.r - self.rows.origin.r) * self.rows.stride) as Index)
    }

    #[inline]
    pub fn hex(&self, index: Index) -> Hex {
        self.rows.hex(index)
    }

    #[inline]
    pub fn neighbor(&self, index: Index, direction: Direction) -> Index {
        index.wrapping_add_signed(self.steps[direction as usize])
    }

    /// An index before every cell that is within `rows` steps of `index`.
    #[inline]
    pub fn rows_above(&self, index: Index, rows: u32) -> Index {
        index.saturating_sub(rows.saturating_mul(self.rows.stride as u32))
    }

    /// The index `offset` away. It may be outside the array.
    #[inline]
    pub fn shifted(&self, index: Index, offset: Offset) -> Index {
        index.wrapping_add_signed(offset.q + offset.r * self.rows.stride)
    }
}
