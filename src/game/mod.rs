//! Holds the true battle: drives the bots, undoes, records and saves, and plays bots against each other.

mod autosave;
mod deliberation;
#[cfg(feature = "terminal")]
pub(crate) mod flow;
mod format;
mod march;
mod record;
mod replay;
mod seat;
mod session;
mod sim;
mod slot;
mod store;
#[cfg(feature = "terminal")]
pub(crate) mod thinker;

pub use autosave::Autosave;
pub use format::{FORMAT_VERSION, Resumed, Save};
pub use record::Record;
pub use replay::Replay;
pub use seat::Controller;
pub use session::Game;
pub use sim::{BattleResult, DRAW_TURNS, Matchup, RunResult, simulate};
pub use slot::{Origin, Slot};
pub use store::{Store, StoreError};
