//! The six directions and the two ways to turn.

use super::Offset;
use super::named::named_enum;

named_enum! {
    /// One of the six ways out of a cell, in clockwise order.
    ///
    /// ```
    /// use hexmarch::hex::Direction;
    ///
    /// assert_eq!(Direction::Right.rotated(1), Direction::DownRight);
    /// assert_eq!("upleft".parse(), Ok(Direction::UpLeft));
    /// ```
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
}

impl Direction {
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

named_enum! {
    /// A way to turn, as seen on screen.
    #[derive(Default)]
    pub enum Rotation {
        /// From `Right` toward `DownRight`.
        #[default]
        Clockwise,
        /// From `Right` toward `UpRight`.
        Anticlockwise,
    }
}

impl Rotation {
    /// One turn this way, in clockwise sixths.
    pub const fn sixths(self) -> i32 {
        match self {
            Self::Clockwise => 1,
            Self::Anticlockwise => -1,
        }
    }
}
