//! Geometry of pointy-top hexes in axial coordinates. All of it is integer arithmetic, and none of it knows a map.

mod cone;
mod coords;
mod direction;
mod edge;
mod frame;
#[cfg(feature = "hexx")]
mod hexx;
mod line;
mod names;
mod offset_grid;
mod operators;
mod shape;

pub use cone::{Cone, RangeTooLong};
pub use coords::{Hex, Offset, ParseHexError};
pub use direction::{Direction, Rotation};
pub use edge::Edge;
pub use frame::Frame;
pub(crate) use line::Ray;
pub use names::UnknownName;
#[cfg(feature = "game")]
pub(crate) use names::position_of;
#[cfg(feature = "terminal")]
pub(crate) use names::same_word;
pub use offset_grid::Shifted;
pub use shape::{Bounds, Hexagon, IntoShape, Line, Rectangle, Ring, Shape, Triangle};
