//! The roguelike run: a route of generated battles, a named squad, and what it gains.
//!
//! Start with [`Run`] in `progress.rs`. `route.rs` lays its way out, and `spoils.rs` has what it gains. `generate.rs` makes
//! a battle of a [`Plan`]: `places.rs` paints a `canvas`, and `forces.rs` puts a set piece on it.
//!
//! An authored campaign is a run too. `chapters.rs` leads it from one chapter to the next, `staging.rs` puts its heroes into
//! each, and `outline.rs` checks what passes between them.

mod canvas;
mod chapters;
mod forces;
mod generate;
mod outline;
mod places;
mod plan;
mod progress;
mod route;
mod spoils;
mod squad;
mod staging;
mod state;
mod taste;

pub use crate::content::Landscape;
pub use generate::{GenerateError, generate};
pub use plan::Plan;
pub use progress::{Choice, RunError};
pub use route::{Stop, Waypoint};
pub use spoils::Offer;
pub use squad::Member;
pub use state::{Chapter, Run, Stage};
