//! The roguelike run: generated battles, a named squad, and rewards.

mod canvas;
mod forces;
mod generate;
mod places;
mod progress;
mod rewards;
mod rules;
mod squad;

pub use generate::{GenerateError, Plan, generate};
pub use places::Landscape;
pub use progress::{Chapter, Offer, Run, RunError, Stage};
pub use rewards::{Effect, Gift, Reward};
pub use rules::{Campaign, Depth, Feature, Goal, Group, Rules};
pub use squad::Member;
