//! The roguelike run: a route of generated battles, a named squad, and what it gains.
//!
//! Start with [`Run`] in `progress.rs`. `route.rs` lays its way out, and `spoils.rs` has what it gains. `generate.rs` makes
//! a battle of a [`Plan`]: `places.rs` paints a `canvas`, and `forces.rs` puts a set piece on it.

mod canvas;
mod forces;
mod generate;
mod places;
mod plan;
mod progress;
mod route;
mod spoils;
mod squad;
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
