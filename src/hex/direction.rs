//! The six directions and the two ways to turn.

use std::fmt;
use std::str::FromStr;

use super::names::position_of;
use super::{Hex, Offset, UnknownName};

/// One of the six ways out of a cell, in clockwise order.
///
/// ```
/// use hexmarch::hex::Direction;
///
/// assert_eq!(Direction::Right.rotated(1), Direction::DownRight);
/// assert_eq!("upleft".parse(), Ok(Direction::UpLeft));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
// The game wraps these, to read the words in any letter case.
#[cfg_attr(feature = "game", serde(remote = "Self"))]
pub enum Direction {
    /// `(1, -1)`
    UpRight,
    /// `(1, 0)`
    Right,
    /// `(0, 1)`
    DownRight,
    /// `(-1, 1)`
    DownLeft,
    /// `(-1, 0)`
    Left,
    /// `(0, -1)`
    UpLeft,
}

impl Direction {
    /// Every direction, clockwise.
    pub const ALL: [Self; 6] = [Self::UpRight, Self::Right, Self::DownRight, Self::DownLeft, Self::Left, Self::UpLeft];
    const NAMES: [&str; 6] = ["UpRight", "Right", "DownRight", "DownLeft", "Left", "UpLeft"];

    /// The name that files use.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// One step this way.
    #[inline]
    pub const fn offset(self) -> Offset {
        const STEPS: [(i32, i32); 6] = [(1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)];
        let (q, r) = STEPS[self as usize];
        Offset::new(q, r)
    }

    /// This direction after `sixths` of a clockwise turn.
    #[inline]
    pub const fn rotated(self, sixths: i32) -> Self {
        Self::ALL[(self as usize + sixths.rem_euclid(6) as usize) % 6]
    }

    /// The way back.
    #[inline]
    pub const fn opposite(self) -> Self {
        self.rotated(3)
    }

    /// How many sixths clockwise `other` is from this direction, 0 to 5.
    pub const fn turn_to(self, other: Self) -> i32 {
        (other as i32 - self as i32).rem_euclid(6)
    }
}

impl Hex {
    /// The six adjacent cells, in the order of [`Direction::ALL`].
    #[inline]
    pub fn neighbors(self) -> [Self; 6] {
        Direction::ALL.map(|direction| self + direction)
    }

    /// The direction of `other`, if it is adjacent.
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|direction| direction.offset() == other - self)
    }

    /// The direction that points most nearly at `other`. Ties go to the earliest in [`Direction::ALL`].
    #[inline]
    pub fn toward(self, other: Self) -> Direction {
        // Each is the dot product with one direction, so the opposite direction's is its negative.
        let (q, r) = (i64::from((other - self).q), i64::from((other - self).r));
        let dots = [q - r, 2 * q + r, q + 2 * r, r - q, -2 * q - r, -q - 2 * r];
        Direction::ALL[(1..6).fold(0, |best, way| if dots[way] > dots[best] { way } else { best })]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Direction {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, UnknownName> {
        position_of(word, &Self::NAMES).map(|place| Self::ALL[place])
    }
}

/// A way to turn, as seen on screen.
#[derive(Default, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
// The game wraps these, to read the words in any letter case.
#[cfg_attr(feature = "game", serde(remote = "Self"))]
pub enum Rotation {
    /// From `Right` toward `DownRight`.
    #[default]
    Clockwise,
    /// From `Right` toward `UpRight`.
    Anticlockwise,
}

impl Rotation {
    /// Both ways.
    pub const ALL: [Self; 2] = [Self::Clockwise, Self::Anticlockwise];

    /// One turn this way, in clockwise sixths.
    pub const fn sixths(self) -> i32 {
        match self {
            Self::Clockwise => 1,
            Self::Anticlockwise => -1,
        }
    }
}
