//! What a viewer could see on open ground.

use std::fmt;

use super::{Direction, Offset};

/// A facing, an angle in sixths of a circle centred on it, and a range. Its borders belong to it.
///
/// ```
/// use hexmarch::hex::{Cone, Direction, Offset};
///
/// let cone = Cone::new(Direction::Right, 2, 6)?;
/// assert!(cone.contains(Offset::new(3, -3)));
/// assert!(!cone.contains(Offset::new(-1, 0)));
/// # Ok::<(), hexmarch::hex::RangeTooLong>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cone {
    facing: Direction,
    angle: u8,
    range: u8,
}

/// A range above [`Cone::MAX_RANGE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RangeTooLong;

impl fmt::Display for RangeTooLong {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the limit on sight range is {}", Cone::MAX_RANGE)
    }
}

impl std::error::Error for RangeTooLong {}

impl Cone {
    /// The longest range.
    pub const MAX_RANGE: u8 = 32;

    /// Angle 0 holds only the viewer's cell; 6 or more, every direction.
    pub fn new(facing: Direction, angle: u32, range: u32) -> Result<Self, RangeTooLong> {
        let range = u8::try_from(range).ok().filter(|&range| range <= Self::MAX_RANGE).ok_or(RangeTooLong)?;
        Ok(Self::clamped(facing, u8::try_from(angle).unwrap_or(6), range))
    }

    /// A cone that holds every direction.
    pub fn all_round(range: u32) -> Result<Self, RangeTooLong> {
        Self::new(Direction::Right, 6, range)
    }

    /// For numbers that have been checked already.
    pub(crate) fn clamped(facing: Direction, angle: u8, range: u8) -> Self {
        Self { facing, angle: angle.min(6), range: range.min(Self::MAX_RANGE) }
    }

    /// The direction of its middle.
    pub const fn facing(self) -> Direction {
        self.facing
    }

    /// Its width in sixths of a circle, 0 to 6.
    pub const fn angle(self) -> u8 {
        self.angle
    }

    /// Its length in hexes.
    pub const fn range(self) -> u8 {
        self.range
    }

    /// The same cone, turned to `facing`.
    pub const fn turned_to(self, facing: Direction) -> Self {
        Self { facing, ..self }
    }

    /// Whether the cell at `offset` from the viewer is within both the angle and the range.
    #[inline]
    pub fn contains(self, offset: Offset) -> bool {
        offset.length() <= self.range.into() && self.spans(offset)
    }

    /// Whether the cell at `offset` from the viewer is within the angle, however far away.
    #[inline]
    pub fn spans(self, offset: Offset) -> bool {
        let local = offset.rotated(self.facing.turn_to(Direction::Right));
        // In the plane the cell is at (ahead, aside·√3), so each border at a multiple of 30° has a whole slope.
        let ahead = 2 * i64::from(local.q) + i64::from(local.r);
        let aside = i64::from(local.r).abs();
        match self.angle {
            0 => offset == Offset::ZERO,
            1 => ahead >= 3 * aside,
            2 => ahead >= aside,
            3 => ahead >= 0,
            4 => ahead >= -aside,
            5 => ahead >= -3 * aside,
            _ => true,
        }
    }
}
