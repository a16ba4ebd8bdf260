//! Offset coordinates: the column and the row that editors and plain arrays give a cell.

use super::Hex;

/// Which rows of a grid lie half a cell to the right of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Shifted {
    /// Rows 1, 3, 5 and so on, as in a [`Rectangle`](super::Rectangle).
    OddRows,
    /// Rows 0, 2, 4 and so on.
    EvenRows,
}

impl Shifted {
    /// How much lower `q` is than the column, in a row.
    const fn lag(self, row: i32) -> i32 {
        (row >> 1) + if matches!(self, Self::EvenRows) { row & 1 } else { 0 }
    }
}

impl Hex {
    /// The cell in a column and a row of a grid.
    ///
    /// ```
    /// use hexmarch::hex::{Hex, Shifted};
    ///
    /// assert_eq!(Hex::from_offset(0, 3, Shifted::OddRows), Hex::new(-1, 3));
    /// assert_eq!(Hex::new(-1, 3).to_offset(Shifted::EvenRows), (1, 3));
    /// ```
    pub const fn from_offset(column: i32, row: i32, shifted: Shifted) -> Self {
        Self::new(column.saturating_sub(shifted.lag(row)), row)
    }

    /// Its column and its row in a grid.
    pub const fn to_offset(self, shifted: Shifted) -> (i32, i32) {
        (self.q.saturating_add(shifted.lag(self.r)), self.r)
    }
}
