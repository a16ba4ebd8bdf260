//! What a cell is made of.

use std::fmt;
use std::num::NonZeroU16;

/// A cell's terrain, its floor height and whether it is a wall. The terrain is a number that means what you like.
///
/// ```
/// use hexmarch::space::Field;
///
/// let hill = Field::open(3).at_height(2);
/// assert_eq!((hill.terrain(), hill.height(), hill.is_wall()), (3, 2, false));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Field(NonZeroU16);

// Packed so that `Option<Field>` is two bytes: a flood fill is mostly reads of these.
const HEIGHT_SHIFT: u16 = 8;
const HEIGHT_BITS: u16 = 0xf;
const WALL: u16 = 1 << 12;
const PRESENT: NonZeroU16 = NonZeroU16::new(1 << 15).unwrap();

impl Field {
    /// The highest floor.
    pub const MAX_HEIGHT: u8 = 9;

    /// Level ground that does not block sight.
    pub fn open(terrain: u8) -> Self {
        Self(PRESENT | u16::from(terrain))
    }

    /// A wall, which blocks sight from any height.
    pub fn wall(terrain: u8) -> Self {
        Self(Self::open(terrain).0 | WALL)
    }

    /// The same field with its floor at `height`, capped at [`Self::MAX_HEIGHT`].
    pub fn at_height(self, height: u8) -> Self {
        let level = self.0.get() & !(HEIGHT_BITS << HEIGHT_SHIFT);
        Self(PRESENT | level | u16::from(height.min(Self::MAX_HEIGHT)) << HEIGHT_SHIFT)
    }

    /// The terrain's number.
    #[inline]
    pub const fn terrain(self) -> u8 {
        self.0.get().to_le_bytes()[0]
    }

    /// The height of the floor, 0 to 9.
    #[inline]
    pub const fn height(self) -> u8 {
        (self.0.get() >> HEIGHT_SHIFT & HEIGHT_BITS) as u8
    }

    /// Whether it is a wall.
    #[inline]
    pub const fn is_wall(self) -> bool {
        self.0.get() & WALL != 0
    }

    /// Whether it is solid for a line whose higher end stands at `level`.
    #[inline]
    pub const fn is_solid_at(self, level: u8) -> bool {
        self.is_wall() | (self.height() > level)
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.is_wall() { "wall" } else { "open" };
        write!(f, "{kind}({}).at_height({})", self.terrain(), self.height())
    }
}
