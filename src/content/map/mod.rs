//! A map as plain data, and the ground that its grid and shapes make.

mod grid;
mod paint;
mod scenario;
mod shape;

pub(crate) use paint::Painted;
pub(crate) use scenario::DEFAULT_TERRAIN;
pub use scenario::{EdgeSpec, LegendEntry, OrnamentSpec, Phase, Scenario, Tip};
pub use shape::ShapeSpec;
