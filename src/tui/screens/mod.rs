//! The screens, one to a file. `screen.rs` has the trait that they share, and `routes.rs` leads from game to game.

mod battle;
mod binding;
mod camp;
mod campaigns;
pub(super) mod context;
pub(super) mod faults;
pub(super) mod help;
mod history;
mod keys;
mod list;
pub(super) mod log;
mod outcome;
mod question;
mod reading;
mod replay;
mod replays;
pub(super) mod roster;
pub(super) mod routes;
mod scenarios;
pub(super) mod screen;
pub(super) mod settings;
pub(super) mod title;
mod unfinished;
