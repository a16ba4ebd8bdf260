//! The roguelike run: generated battles, a named squad, and rewards.

mod canvas;
mod forces;
mod generate;
mod places;
mod plan;
mod progress;
mod squad;

pub use generate::{GenerateError, generate};
pub use places::Landscape;
pub use plan::Plan;
pub use progress::{Chapter, Offer, Run, RunError, Stage};
pub use squad::Member;
