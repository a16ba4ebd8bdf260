//! The shapes that a map can paint or fence.

use serde::{Deserialize, Serialize};

use crate::content::{MAX_AREA, Place};
use crate::data::any_case;
use crate::data::numbers::{at_most, is_default, size, within};
use crate::hex::{Bounds, Direction, Hex, Hexagon, Line, Rectangle, Rotation, Shape, Triangle};

/// A shape to paint, as in [`crate::hex`], with a terrain and a height.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the shapes in `hex` explain the fields")]
pub enum ShapeSpec {
    Line {
        start: Place,
        direction: Direction,
        #[serde(deserialize_with = "size")]
        length: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        terrain: Option<String>,
        #[serde(default, deserialize_with = "within::<0, 9, _, _>", skip_serializing_if = "is_default")]
        height: u8,
    },
    Triangle {
        corner: Place,
        direction: Direction,
        #[serde(deserialize_with = "size")]
        side: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        rotation: Rotation,
        #[serde(default, skip_serializing_if = "is_default")]
        terrain: Option<String>,
        #[serde(default, deserialize_with = "within::<0, 9, _, _>", skip_serializing_if = "is_default")]
        height: u8,
    },
    Hexagon {
        #[serde(alias = "centre")]
        center: Place,
        #[serde(deserialize_with = "size")]
        side: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        terrain: Option<String>,
        #[serde(default, deserialize_with = "within::<0, 9, _, _>", skip_serializing_if = "is_default")]
        height: u8,
    },
    Rectangle {
        corner: Place,
        #[serde(deserialize_with = "size")]
        columns: u32,
        #[serde(deserialize_with = "size")]
        rows: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        terrain: Option<String>,
        #[serde(default, deserialize_with = "within::<0, 9, _, _>", skip_serializing_if = "is_default")]
        height: u8,
    },
    Cells {
        #[serde(deserialize_with = "at_most::<MAX_AREA, _, _>")]
        at: Vec<Place>,
        #[serde(default, skip_serializing_if = "is_default")]
        terrain: Option<String>,
        #[serde(default, deserialize_with = "within::<0, 9, _, _>", skip_serializing_if = "is_default")]
        height: u8,
    },
    /// The height of another shape, for the cells under it. Their terrain stays, and no cell is added.
    Raise(Box<ShapeSpec>),
}
any_case!(ShapeSpec);

/// A shape whose places are known.
pub(crate) enum Figure {
    Line(Line),
    Triangle(Triangle),
    Hexagon(Hexagon),
    Rectangle(Rectangle),
    Cells(Vec<Hex>),
}

macro_rules! of_figure {
    ($figure:expr, |$shape:ident| $body:expr) => {
        match $figure {
            Figure::Line($shape) => $body,
            Figure::Triangle($shape) => $body,
            Figure::Hexagon($shape) => $body,
            Figure::Rectangle($shape) => $body,
            Figure::Cells($shape) => $body,
        }
    };
}

impl Shape for Figure {
    fn cells(&self) -> impl Iterator<Item = Hex> {
        of_figure!(self, |shape| Box::new(shape.cells()) as Box<dyn Iterator<Item = Hex>>)
    }

    fn bounds(&self) -> Option<Bounds> {
        of_figure!(self, |shape| shape.bounds())
    }

    fn area(&self) -> u64 {
        of_figure!(self, |shape| shape.area())
    }
}

impl ShapeSpec {
    /// Its terrain and its height.
    pub(super) fn paint(&self) -> (Option<&str>, u8) {
        match self {
            Self::Line { terrain, height, .. }
            | Self::Triangle { terrain, height, .. }
            | Self::Hexagon { terrain, height, .. }
            | Self::Rectangle { terrain, height, .. }
            | Self::Cells { terrain, height, .. } => (terrain.as_deref(), *height),
            Self::Raise(inner) => inner.paint(),
        }
    }
}
