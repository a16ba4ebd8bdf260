//! The roguelike run: generated battles, a named squad, and rewards.

mod canvas;
mod forces;
mod generate;
mod places;
mod progress;
mod squad;

pub use generate::{GenerateError, Plan, generate};
pub use places::Landscape;
pub use progress::{Chapter, Offer, Run, RunError, Stage};
pub use squad::Member;
