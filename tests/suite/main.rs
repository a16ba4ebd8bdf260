//! The tests, as one program so that they link once.

mod abilities;
#[path = "../../benches/common/mod.rs"]
mod arenas;
#[cfg(feature = "terminal")]
mod board;
mod bots;
mod class_abilities;
mod field;
mod files;
mod floods;
mod fog;
mod helpers;
mod library;
mod objectives;
mod plans;
mod positions;
mod previews;
#[cfg(all(feature = "terminal", unix))]
mod programs;
mod protocol;
mod roles;
mod rules;
mod runs;
mod saves;
mod space;
mod stored;
mod traits;
mod triggers;

#[cfg(feature = "terminal")]
mod camp;
#[cfg(feature = "terminal")]
mod campaigns;
#[cfg(feature = "terminal")]
mod cases;
#[cfg(feature = "terminal")]
mod commands;
#[cfg(feature = "terminal")]
mod docs;
#[cfg(feature = "terminal")]
mod drawing;
#[cfg(all(feature = "terminal", unix))]
mod kept;
#[cfg(feature = "terminal")]
mod keyboard;
#[cfg(all(feature = "terminal", unix))]
mod pty;
#[cfg(feature = "terminal")]
mod screens;
#[cfg(feature = "terminal")]
mod settings;
#[cfg(feature = "terminal")]
mod story;
#[cfg(all(feature = "terminal", unix))]
mod terminal;
#[cfg(feature = "terminal")]
mod tiled;
#[cfg(feature = "terminal")]
mod two_players;
#[cfg(feature = "terminal")]
mod unfinished;
#[cfg(feature = "terminal")]
mod warnings;
