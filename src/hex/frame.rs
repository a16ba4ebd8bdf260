//! A viewer's own coordinates.

use super::{Direction, Hex};

/// Coordinates in which a viewer stands at the origin and faces `Right`.
///
/// ```
/// use hexmarch::hex::{Direction, Frame, Hex};
///
/// let frame = Frame { origin: Hex::new(5, 5), facing: Direction::Left };
/// let two_ahead = Hex::new(2, 0);
/// assert_eq!(frame.to_world(two_ahead), Hex::new(3, 5));
/// assert_eq!(frame.to_local(Hex::new(3, 5)), two_ahead);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Frame {
    /// Where the viewer stands on the map.
    pub origin: Hex,
    /// Where the viewer looks on the map.
    pub facing: Direction,
}

impl Frame {
    const fn turn(self) -> i32 {
        Direction::Right.turn_to(self.facing)
    }

    /// Where a cell of the map is for the viewer.
    pub fn to_local(self, world: Hex) -> Hex {
        Hex::ORIGIN + (world - self.origin).rotated(-self.turn())
    }

    /// Where a cell in the viewer's terms is on the map.
    pub fn to_world(self, local: Hex) -> Hex {
        self.origin + (local - Hex::ORIGIN).rotated(self.turn())
    }

    /// A direction of the map in the viewer's terms.
    pub const fn direction_to_local(self, world: Direction) -> Direction {
        world.rotated(-self.turn())
    }

    /// A direction in the viewer's terms on the map.
    pub const fn direction_to_world(self, local: Direction) -> Direction {
        local.rotated(self.turn())
    }
}
