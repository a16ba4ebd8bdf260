//! Arithmetic on cells, displacements and directions. It saturates, so no coordinate can make it panic.

use std::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::{Direction, Hex, Offset};

impl Add<Offset> for Hex {
    type Output = Self;

    #[inline]
    fn add(self, offset: Offset) -> Self {
        Self::new(self.q.saturating_add(offset.q), self.r.saturating_add(offset.r))
    }
}

impl Sub for Hex {
    type Output = Offset;

    #[inline]
    fn sub(self, other: Self) -> Offset {
        Offset::new(self.q.saturating_sub(other.q), self.r.saturating_sub(other.r))
    }
}

impl Add for Offset {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.q.saturating_add(other.q), self.r.saturating_add(other.r))
    }
}

impl Neg for Offset {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(self.q.saturating_neg(), self.r.saturating_neg())
    }
}

impl Mul<i32> for Offset {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self::new(self.q.saturating_mul(times), self.r.saturating_mul(times))
    }
}

impl Add<Direction> for Hex {
    type Output = Self;

    #[inline]
    fn add(self, direction: Direction) -> Self {
        self + direction.offset()
    }
}

impl From<Direction> for Offset {
    fn from(direction: Direction) -> Self {
        direction.offset()
    }
}

impl Neg for Direction {
    type Output = Self;

    fn neg(self) -> Self {
        self.opposite()
    }
}

impl Mul<i32> for Direction {
    type Output = Offset;

    fn mul(self, steps: i32) -> Offset {
        self.offset() * steps
    }
}

impl MulAssign<i32> for Offset {
    fn mul_assign(&mut self, times: i32) {
        *self = *self * times;
    }
}

/// Gives `-`, `+=` and `-=` to a pair of types that has `+`.
macro_rules! from_add {
    ($($left:ty, $right:ty;)+) => {$(
        impl Sub<$right> for $left {
            type Output = Self;

            fn sub(self, step: $right) -> Self {
                self.add(step.neg())
            }
        }

        impl AddAssign<$right> for $left {
            fn add_assign(&mut self, step: $right) {
                *self = *self + step;
            }
        }

        impl SubAssign<$right> for $left {
            fn sub_assign(&mut self, step: $right) {
                *self = *self - step;
            }
        }
    )+};
}

from_add! {
    Hex, Offset;
    Hex, Direction;
    Offset, Offset;
}
