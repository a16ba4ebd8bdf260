//! Holds the true battle: seats its players, undoes, records and saves, and plays bots against each other.
//!
//! Start with [`Game`], which is one battle. `flow.rs` leads from one game to the next, and keeps them saved.

mod autosave;
mod cast;
mod deliberation;
#[cfg(feature = "terminal")]
pub(crate) mod flow;
mod format;
mod history;
mod march;
mod protocol;
mod record;
mod replay;
mod seat;
mod session;
mod sim;
mod slot;
mod store;
#[cfg(feature = "terminal")]
pub(crate) mod thinker;

#[doc(hidden)]
pub use autosave::Autosave;
pub use cast::{Cast, Contender};
pub use format::{FORMAT_VERSION, Resumed, Save};
pub use history::Chronicle;
pub use protocol::{Conduct, Forfeit, Pipe, Program, ProgramError};
#[cfg(feature = "terminal")]
pub(crate) use protocol::{Digest, Fixtures};
pub use record::Record;
pub use replay::Replay;
pub use seat::Controller;
pub use session::Game;
pub use sim::{BattleResult, DRAW_TURNS, Lineup, Matchup, RunResult, simulate};
#[doc(hidden)]
pub use slot::{Origin, Slot};
#[doc(hidden)]
pub use store::{Store, StoreError};
