//! Drawing the map: where each cell goes, and what it looks like.

pub(super) mod animation;
mod overlay;
mod overview;
mod painter;
mod picture;
mod projection;

pub(super) use overlay::{Cells, Layer, Overlay};
pub(super) use overview::draw_overview;
pub(super) use painter::{Painter, unit_glyphs};
pub use picture::Picture;
pub(super) use projection::{Projection, Spot};
