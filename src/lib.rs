//! A fast, exact hex-grid library, and the tactics game that stands on it.
//!
//! Each module uses only those listed above it.
//!
//! | Module | Its job |
//! |---|---|
//! | [`hex`] | Coordinates, directions, shapes, cones |
//! | [`space`] | Cells, edges, tokens, ornaments; reach, paths, sight, walls |
//!
//! ```
//! use hexmarch::hex::{Hex, Hexagon};
//! use hexmarch::space::{Builder, Field, Space};
//!
//! let island = Hexagon { center: Hex::ORIGIN, side: 4 };
//! let space: Space = Space::new(Builder::new().paint(island, |_| Field::open(0)).build()?);
//! assert_eq!(space.reach(Hex::ORIGIN, 2, |_| Some(1)).len(), 19);
//! # Ok::<(), hexmarch::space::BuildError>(())
//! ```

pub mod hex;
pub mod space;
