//! Geometry of pointy-top hexes in axial coordinates. All of it is integer arithmetic, and none of it knows a map.

pub(crate) mod any_case;
mod cone;
mod coords;
mod direction;
mod edge;
mod frame;
mod line;
pub(crate) mod named;
mod shape;

pub use cone::{Cone, RangeTooLong};
pub use coords::{Hex, Offset, ParseHexError};
pub use direction::{Direction, Rotation};
pub use edge::Edge;
pub use frame::Frame;
pub(crate) use line::Ray;
pub use named::UnknownName;
pub use shape::{Bounds, Hexagon, Line, Rectangle, Shape, Triangle};
