//! Painting shapes into a [`Ground`].

use std::fmt;

use super::layout::Layout;
use super::{Field, Ground};
use crate::hex::{Bounds, Hex, IntoShape, Shape};

/// The most rows in a map.
pub const MAX_ROWS: i64 = 1_000;
/// The most text columns in a map: 1,000 cells a row, with every other row half a cell to the right.
pub const MAX_TEXT_COLUMNS: i64 = 4_002;
/// The largest `q` or `r`, positive or negative.
pub const MAX_COORDINATE: i32 = 1_000_000;
/// The most cells that one builder paints, counting each overlap again.
pub const MAX_PAINTED: u64 = 20_000_000;
/// An endless iterator is listed only until it is past that limit.
const MOST_LISTED: usize = 20_000_001;

/// Why a ground was not built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuildError {
    /// Nothing was painted.
    Empty,
    /// The box round all the shapes is too large.
    TooLarge {
        /// Its height.
        rows: i64,
        /// Its width in cells.
        cells: i64,
    },
    /// A cell is too far from the origin.
    TooFar,
    /// The shapes have too many cells in all.
    TooManyPainted,
    /// A caller's shape gave a cell outside the bounds that it declared.
    OutsideBounds(Hex),
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("a map needs at least one cell"),
            Self::TooLarge { rows, cells } => {
                write!(f, "the map would be {rows} rows of {cells} cells; the limit is 1,000 rows of 1,000 cells")
            }
            Self::TooFar => f.write_str("a cell lies past the limit on coordinates, which is 1,000,000 either way"),
            Self::TooManyPainted => f.write_str("the shapes paint more than the limit of 20 million cells"),
            Self::OutsideBounds(at) => write!(f, "a shape has the cell {at} outside its own bounds"),
        }
    }
}

impl std::error::Error for BuildError {}

type Stroke<'a> = Box<dyn FnOnce(&Layout, &mut [Option<Field>]) -> Result<(), BuildError> + 'a>;

/// Paints shapes in order; a later one replaces the cells that it overlaps. The limits are checked before anything
/// is painted.
///
/// ```
/// use hexmarch::hex::{Direction, Hex, Hexagon, Line};
/// use hexmarch::space::{Builder, Field};
///
/// let ground = Builder::new()
///     .paint(Hexagon { center: Hex::ORIGIN, side: 3 }, |at| Field::open(0).at_height(u8::from(at.r < 0)))
///     .paint(Line { start: Hex::ORIGIN, direction: Direction::Right, length: 3 }, |_| Field::wall(1))
///     .build()?;
/// assert_eq!(ground.cell_count(), 19);
/// assert_eq!(ground.field(Hex::new(1, 0)), Some(Field::wall(1)));
/// # Ok::<(), hexmarch::space::BuildError>(())
/// ```
#[derive(Default)]
pub struct Builder<'a> {
    strokes: Vec<Stroke<'a>>,
    bounds: Option<Bounds>,
    painted: u64,
}

impl<'a> Builder<'a> {
    /// A builder with nothing painted.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a shape, or any iterator of cells. `field` is called once for each of its cells, in the order that the shape gives them.
    pub fn paint<K>(mut self, shape: impl IntoShape<K, Shape: 'a>, mut field: impl FnMut(Hex) -> Field + 'a) -> Self {
        let shape = shape.into_shape(MOST_LISTED);
        let Some(bounds) = shape.bounds() else { return self };
        self.bounds = Some(self.bounds.map_or(bounds, |so_far| so_far.union(bounds)));
        self.painted = self.painted.saturating_add(shape.area());
        self.strokes.push(Box::new(move |layout, fields| {
            shape.cells().try_for_each(|at| {
                if at.q.unsigned_abs() > MAX_COORDINATE.unsigned_abs() {
                    return Err(BuildError::TooFar);
                }
                fields[layout.index(at).ok_or(BuildError::OutsideBounds(at))? as usize] = Some(field(at));
                Ok(())
            })
        }));
        self
    }

    /// Changes those cells of a shape that have been painted so far. It adds none.
    pub fn retouch<K>(
        mut self,
        shape: impl IntoShape<K, Shape: 'a>,
        mut field: impl FnMut(Hex, Field) -> Field + 'a,
    ) -> Self {
        let shape = shape.into_shape(MOST_LISTED);
        self.painted = self.painted.saturating_add(shape.area());
        self.strokes.push(Box::new(move |layout, fields| {
            for (at, index) in shape.cells().filter_map(|at| Some((at, layout.index(at)? as usize))) {
                fields[index] = fields[index].map(|old| field(at, old));
            }
            Ok(())
        }));
        self
    }

    /// The box round the shapes so far, or the limit that they break.
    pub fn check(&self) -> Result<Bounds, BuildError> {
        let bounds = self.bounds.ok_or(BuildError::Empty)?;
        let far = i64::from(MAX_COORDINATE);
        if bounds.rows() > MAX_ROWS || bounds.text_columns() > MAX_TEXT_COLUMNS {
            Err(BuildError::TooLarge { rows: bounds.rows(), cells: bounds.text_columns() / 4 })
        } else if bounds.top < -far || bounds.bottom > far || bounds.left < -3 * far || bounds.right > 3 * far {
            Err(BuildError::TooFar)
        } else if self.painted > MAX_PAINTED {
            Err(BuildError::TooManyPainted)
        } else {
            Ok(bounds)
        }
    }

    /// Paints everything, in time linear in the cells painted and their bounding box.
    pub fn build(self) -> Result<Ground, BuildError> {
        let layout = Layout::new(self.check()?);
        let mut fields = vec![None; layout.len()];
        for stroke in self.strokes {
            stroke(&layout, &mut fields)?;
        }
        Ok(Ground::new(layout, fields))
    }
}
