//! A hex map and what stands on it: reach, every cheapest path, sight and walls.
//!
//! A [`Builder`] paints shapes into a [`Ground`], which answers questions of sight. A [`Space`]
//! adds tokens, ornaments and things on edges, and answers questions of movement. The cost of a step comes from the
//! caller, so nothing here knows of classes or teams. Every question takes `&self`.

mod bits;
mod builder;
mod cost_map;
mod field;
mod flood;
mod ground;
mod ids;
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
#[cfg(feature = "serde")]
mod stored;

pub use builder::{BuildError, Builder, MAX_COORDINATE, MAX_PAINTED, MAX_ROWS, MAX_TEXT_COLUMNS};
pub use cost_map::CostMap;
pub use field::Field;
pub use ground::Ground;
pub use ids::{OrnamentId, TokenId};
pub use lines::Exposure;
pub use objects::{PlaceError, Space};
pub use paths::{Path, PathIter, Paths};
pub use queries::{Hit, Object, Viewer};
pub use reach::Reach;
pub use sight::Sight;
pub use step::Step;
