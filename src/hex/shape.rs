//! Sets of cells that can be painted or searched.

use std::collections::{BTreeSet, HashSet};

use super::{Direction, Hex, Offset, Rotation};

/// A set of cells. Implement it to paint or search a shape of your own.
///
/// ```
/// use hexmarch::hex::{Hex, Hexagon, Shape};
///
/// struct Dome(Hexagon);
///
/// impl Shape for Dome {
///     fn cells(&self) -> impl Iterator<Item = Hex> {
///         self.0.cells().filter(|cell| cell.r <= self.0.center.r)
///     }
/// }
///
/// assert_eq!(Dome(Hexagon { center: Hex::ORIGIN, side: 3 }).area(), 12);
/// ```
pub trait Shape {
    /// Each of its cells, once.
    fn cells(&self) -> impl Iterator<Item = Hex>;

    /// The smallest box that holds it, or `None` if it is empty. Override this if the shape can be huge, so that
    /// a builder can refuse it without visiting its cells.
    fn bounds(&self) -> Option<Bounds> {
        self.cells().map(Bounds::of).reduce(Bounds::union)
    }

    /// How many cells it has.
    fn area(&self) -> u64 {
        self.cells().count() as u64
    }
}

/// A box as seen on screen: rows, and columns of half a cell (see [`Hex::column`]). Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The first row.
    pub top: i64,
    /// The last row.
    pub bottom: i64,
    /// The column of the leftmost cell.
    pub left: i64,
    /// The column of the rightmost cell.
    pub right: i64,
}

impl Bounds {
    /// The box of one cell.
    pub const fn of(cell: Hex) -> Self {
        Self { top: cell.r as i64, bottom: cell.r as i64, left: cell.column(), right: cell.column() }
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            bottom: self.bottom.max(other.bottom),
            left: self.left.min(other.left),
            right: self.right.max(other.right),
        }
    }

    /// Its height in rows.
    pub const fn rows(self) -> i64 {
        self.bottom.saturating_sub(self.top).saturating_add(1)
    }

    /// Its width as text, at four columns a cell.
    pub const fn text_columns(self) -> i64 {
        self.right.saturating_sub(self.left).saturating_mul(2).saturating_add(4)
    }

    /// The box of `start` and the cells `side - 1` steps from it in each of `directions`.
    fn reaching(start: Hex, side: u32, directions: &[Direction]) -> Option<Self> {
        let steps = i64::from(side.checked_sub(1)?);
        let far = |direction: &Direction| {
            let step = Hex::ORIGIN + *direction;
            let (row, column) =
                (i64::from(start.r) + steps * i64::from(step.r), start.column() + steps * step.column());
            Self { top: row, bottom: row, left: column, right: column }
        };
        Some(directions.iter().map(far).fold(Self::of(start), Self::union))
    }
}

fn signed(size: u32) -> i32 {
    i32::try_from(size).unwrap_or(i32::MAX)
}

/// `length` cells in a straight line from `start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Line {
    /// The first cell.
    pub start: Hex,
    /// The way that it runs.
    pub direction: Direction,
    /// How many cells it has.
    pub length: u32,
}

impl Shape for Line {
    fn cells(&self) -> impl Iterator<Item = Hex> {
        (0..signed(self.length)).map(|steps| self.start + self.direction.offset() * steps)
    }

    fn bounds(&self) -> Option<Bounds> {
        Bounds::reaching(self.start, self.length, &[self.direction])
    }

    fn area(&self) -> u64 {
        self.length.into()
    }
}

/// A filled triangle. One side runs from `corner` along `direction`, another along the next direction round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Triangle {
    /// The cell where those two sides meet.
    pub corner: Hex,
    /// The way that the first side runs.
    pub direction: Direction,
    /// The cells in a side.
    pub side: u32,
    /// The way to turn from the first side to the second.
    pub rotation: Rotation,
}

impl Triangle {
    fn sides(&self) -> [Direction; 2] {
        [self.direction, self.direction.rotated(self.rotation.sixths())]
    }
}

impl Shape for Triangle {
    fn cells(&self) -> impl Iterator<Item = Hex> {
        let [first, second] = self.sides().map(Direction::offset);
        let (corner, side) = (self.corner, signed(self.side));
        (0..side).flat_map(move |a| (0..side - a).map(move |b| corner + (first * a + second * b)))
    }

    fn bounds(&self) -> Option<Bounds> {
        Bounds::reaching(self.corner, self.side, &self.sides())
    }

    fn area(&self) -> u64 {
        u64::from(self.side) * (u64::from(self.side) + 1) / 2
    }
}

/// Every cell within `side - 1` of `center`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hexagon {
    /// The middle cell.
    pub center: Hex,
    /// The cells in a side: 2, 3 and 4 make 7, 19 and 37 cells.
    pub side: u32,
}

impl Hexagon {
    /// Every cell within `radius` steps of `center`, in reading order.
    pub fn around(center: Hex, radius: u32) -> impl Iterator<Item = Hex> + Clone {
        let radius = signed(radius);
        (-radius..=radius)
            .flat_map(move |r| (-radius - r.min(0)..=radius - r.max(0)).map(move |q| center + Offset::new(q, r)))
    }
}

impl Shape for Hexagon {
    fn cells(&self) -> impl Iterator<Item = Hex> {
        self.side.checked_sub(1).into_iter().flat_map(|radius| Self::around(self.center, radius))
    }

    fn bounds(&self) -> Option<Bounds> {
        Bounds::reaching(self.center, self.side, &Direction::ALL)
    }

    fn area(&self) -> u64 {
        let side = u64::from(self.side);
        (side * side.saturating_sub(1)).saturating_mul(3).saturating_add(side.min(1))
    }
}

/// The cells at exactly `radius` steps from `center`, clockwise from the one to its left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ring {
    /// The middle, which is its only cell if the radius is 0.
    pub center: Hex,
    /// The distance of its cells.
    pub radius: u32,
}

impl Shape for Ring {
    fn cells(&self) -> impl Iterator<Item = Hex> {
        let (center, radius) = (self.center, signed(self.radius));
        let side = move |way: Direction| (0..radius).map(move |step| center + (way.rotated(-2) * radius + way * step));
        Direction::ALL.into_iter().flat_map(side).chain((radius == 0).then_some(center))
    }

    fn bounds(&self) -> Option<Bounds> {
        Bounds::reaching(self.center, self.radius.saturating_add(1), &Direction::ALL)
    }

    fn area(&self) -> u64 {
        (6 * u64::from(self.radius)).max(1)
    }
}

/// A rectangle as seen on screen. Its second, fourth and further even rows start half a cell to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rectangle {
    /// The top left cell.
    pub corner: Hex,
    /// The cells in a row.
    pub columns: u32,
    /// The number of rows.
    pub rows: u32,
}

impl Shape for Rectangle {
    fn cells(&self) -> impl Iterator<Item = Hex> {
        let (corner, columns) = (self.corner, signed(self.columns));
        let rows = if columns == 0 { 0 } else { signed(self.rows) };
        (0..rows).flat_map(move |r| (0..columns).map(move |place| corner + Offset::new(place - r / 2, r)))
    }

    fn bounds(&self) -> Option<Bounds> {
        let (across, down) = (i64::from(self.columns.checked_sub(1)?), i64::from(self.rows.checked_sub(1)?));
        let corner = Bounds::of(self.corner);
        Some(Bounds { bottom: corner.top + down, right: corner.left + 2 * across + down.min(1), ..corner })
    }

    fn area(&self) -> u64 {
        u64::from(self.columns) * u64::from(self.rows)
    }
}

impl Shape for Hex {
    fn cells(&self) -> impl Iterator<Item = Hex> {
        std::iter::once(*self)
    }
}

macro_rules! collections_are_shapes {
    ($([$($generics:tt)*] $collection:ty;)+) => {$(
        impl<$($generics)*> Shape for $collection {
            fn cells(&self) -> impl Iterator<Item = Hex> {
                self.iter().copied()
            }
        }
    )+};
}

collections_are_shapes! {
    [] Vec<Hex>;
    [] &[Hex];
    [const N: usize] [Hex; N];
    [] BTreeSet<Hex>;
    [S] HashSet<Hex, S>;
}

/// A [`Shape`], or any iterator of cells. `Kind` only tells the two apart, and is always inferred.
pub trait IntoShape<Kind> {
    /// The shape that it makes.
    type Shape: Shape;

    /// Makes that, of no more than `most` cells if they have to be listed.
    fn into_shape(self, most: usize) -> Self::Shape;
}

impl<S: Shape> IntoShape<()> for S {
    type Shape = Self;

    fn into_shape(self, _: usize) -> Self {
        self
    }
}

impl<I: Iterator<Item = Hex>> IntoShape<Hex> for I {
    type Shape = Vec<Hex>;

    fn into_shape(self, most: usize) -> Vec<Hex> {
        self.take(most).collect()
    }
}
