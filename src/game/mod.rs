//! Holds the true battle: drives the bots, undoes, records and saves, and plays bots against each other.

mod record;
mod replay;
mod session;
mod sim;
mod store;

pub use record::{FORMAT_VERSION, Record, Resumed, Save};
pub use replay::Replay;
pub use session::Game;
pub use sim::{BattleResult, DRAW_TURNS, Matchup, RunResult, simulate};
pub use store::{Slot, Store, StoreError};
