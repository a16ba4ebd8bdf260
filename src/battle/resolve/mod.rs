//! Turning a checked command into events. All the rules that touch hidden state are here.
//!
//! `commands` says what each command comes to, which is mostly a list of effects. `effects` carries one out. What
//! happens on the way, such as a hit or a death, waits in a queue until `triggers` fires whatever it sets off. Once
//! the queue is empty, `verdict` says whether the battle is over.

mod cause;
mod commands;
mod effects;
mod march;
mod rehearsal;
mod resolver;
mod rig;
mod shift;
mod story;
mod strike;
mod triggers;
mod turn;
mod verdict;

pub(super) use rehearsal::Rehearsal;
pub use resolver::{MAX_CHAIN, MAX_EFFECTS};
pub(super) use rig::{Rig, Tally};
pub use shift::CRASH;
