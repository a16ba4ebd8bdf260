//! Drawing the map.
//!
//! The `projection` says where each cell goes. `contents` says what a cell holds, from the board and the `overlay`. One of
//! `small`, `large` and `hexagon` draws that, and the `painter` puts it on the screen.

pub(super) mod animation;
mod contents;
mod flourish;
mod glyph;
mod hexagon;
mod large;
mod overlay;
mod overview;
mod painter;
mod picture;
mod projection;
mod small;
mod tile;

pub(super) use overlay::{Cells, Layer, Overlay, Risk};
pub(super) use overview::draw_overview;
pub(super) use painter::Painter;
pub use picture::Picture;
pub(super) use projection::{Projection, Scale};
pub(super) use small::unit_glyphs;
