//! Positions and displacements. Arithmetic saturates, so no coordinate can make it panic.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

/// The position of a cell. `r` grows downward, and cells sort in reading order: by `r`, then `q`.
///
/// ```
/// use hexmarch::hex::{Direction, Hex, Offset};
///
/// let start = Hex::new(1, 1);
/// assert_eq!(start + Direction::UpRight, Hex::new(2, 0));
/// assert_eq!(Hex::new(3, 0) - start, Offset::new(2, -1));
/// assert_eq!(start.distance(Hex::new(3, 0)), 2);
/// ```
///
/// Two positions cannot be added:
///
/// ```compile_fail,E0277
/// # use hexmarch::hex::Hex;
/// let _ = Hex::new(1, 0) + Hex::new(0, 1);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "(i32, i32)", into = "(i32, i32)"))]
pub struct Hex {
    /// Grows to the right.
    pub q: i32,
    /// The row; grows downward.
    pub r: i32,
}

impl Hex {
    /// `(0, 0)`.
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The cell at `(q, r)`.
    pub const fn new(q: i32, r: i32) -> Self {
        Self { q, r }
    }

    /// How far right the cell is drawn, in half cells: `2q + r`.
    pub const fn column(self) -> i64 {
        2 * self.q as i64 + self.r as i64
    }

    /// The cell of row `r` at `column` half cells, or the one just left of it where that column falls between two.
    pub fn from_column(column: i64, r: i32) -> Self {
        let q = (column.saturating_sub(r.into()) >> 1).clamp(i32::MIN.into(), i32::MAX.into());
        Self::new(i32::try_from(q).unwrap_or_default(), r)
    }

    /// The number of steps to `other` on open ground.
    #[inline]
    pub fn distance(self, other: Self) -> u32 {
        (other - self).length()
    }

    /// This cell after `sixths` of a clockwise turn about the origin.
    pub fn rotated(self, sixths: i32) -> Self {
        Self::ORIGIN + (self - Self::ORIGIN).rotated(sixths)
    }
}

/// A displacement between two cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Offset {
    /// The change of `q`.
    pub q: i32,
    /// The change of `r`.
    pub r: i32,
}

impl Offset {
    /// No displacement.
    pub const ZERO: Self = Self::new(0, 0);

    /// The displacement `(q, r)`.
    pub const fn new(q: i32, r: i32) -> Self {
        Self { q, r }
    }

    /// The number of steps that it takes on open ground.
    #[inline]
    pub fn length(self) -> u32 {
        self.q.unsigned_abs().max(self.r.unsigned_abs()).max(self.q.saturating_add(self.r).unsigned_abs())
    }

    /// This displacement after `sixths` of a clockwise turn.
    #[inline]
    pub fn rotated(self, sixths: i32) -> Self {
        let (q, r, sum) = (self.q, self.r, self.q.saturating_add(self.r));
        match sixths.rem_euclid(6) {
            0 => self,
            1 => Self::new(r.saturating_neg(), sum),
            2 => Self::new(sum.saturating_neg(), q),
            3 => -self,
            4 => Self::new(r, sum.saturating_neg()),
            _ => Self::new(sum, q.saturating_neg()),
        }
    }
}

impl Ord for Hex {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.r, self.q).cmp(&(other.r, other.q))
    }
}

impl PartialOrd for Hex {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<(i32, i32)> for Hex {
    fn from((q, r): (i32, i32)) -> Self {
        Self::new(q, r)
    }
}

impl From<Hex> for (i32, i32) {
    fn from(hex: Hex) -> Self {
        (hex.q, hex.r)
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.q, self.r)
    }
}

/// Text that is not a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseHexError;

impl fmt::Display for ParseHexError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a cell is two whole numbers Q,R, such as 2,3 or -2,3")
    }
}

impl std::error::Error for ParseHexError {}

impl FromStr for Hex {
    type Err = ParseHexError;

    /// Reads `-2,3`, and also `(-2, 3)` as it is displayed.
    fn from_str(text: &str) -> Result<Self, ParseHexError> {
        let bare = text.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
        let (q, r) = bare.split_once(',').ok_or(ParseHexError)?;
        let number = |digits: &str| digits.trim().parse().map_err(|_| ParseHexError);
        Ok(Self::new(number(q)?, number(r)?))
    }
}
