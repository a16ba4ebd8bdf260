//! A hex map and what stands on it: reach, every cheapest path, sight and walls.
//!
//! A [`Builder`] paints shapes into a [`Ground`], which never changes and answers questions of sight. A [`Space`]
//! adds tokens, ornaments and things on edges, and answers questions of movement. The cost of a step comes from the
//! caller, so nothing here knows of classes or teams. Every question takes `&self`.

mod bits;
mod builder;
mod field;
mod flood;
mod ground;
mod layout;
mod lines;
mod objects;
mod paths;
mod queries;
mod reach;
mod repaint;
mod shadows;
mod sight;
mod step;

pub use builder::{BuildError, Builder, MAX_COORDINATE, MAX_PAINTED, MAX_ROWS, MAX_TEXT_COLUMNS};
pub use field::Field;
pub use ground::Ground;
pub use lines::Exposure;
pub use objects::{OrnamentId, PlaceError, Space, TokenId};
pub use paths::{Path, PathIter, Paths};
pub use queries::{Hit, Object, Viewer};
pub use reach::{CostMap, Reach};
pub use sight::Sight;
pub use step::Step;
