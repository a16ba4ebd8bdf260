//! A fast, exact hex-grid library, and the tactics game that stands on it.
//!
//! Each module uses only those listed above it. With no feature there are only the first two, and `game` adds the next seven.
//!
//! | Module | Its job |
//! |---|---|
//! | [`hex`] | Coordinates, directions, shapes, cones |
//! | [`space`] | Cells, edges, tokens, ornaments; reach, paths, sight, walls |
//! | `data` | Faults with their places, numbers with limits, names |
//! | `content` | What authors write: tables, maps, effects, triggers, campaigns |
//! | `battle` | Commands, events, combat, each side's view |
//! | `bot` | Chooses commands from one side's view |
//! | `run` | The map generator, the squad, rewards |
//! | `files` | RON in and out, positions, diagnostics, atomic writes |
//! | `game` | Holds the true battle: bots, undo, saves, replays, simulation |
//! | `tui` | Screens, keys, themes, animation, and the script driver (feature `terminal`) |
//! | `cli` | The subcommands (feature `terminal`) |
//!
//! ```
//! use hexmarch::hex::{Hex, Hexagon};
//! use hexmarch::space::{Builder, Field, Space};
//!
//! let island = Hexagon { center: Hex::ORIGIN, side: 4 };
//! let space: Space = Space::new(Builder::new().paint(island, |_| Field::open(0)).build()?);
//! assert_eq!(space.reach(Hex::ORIGIN, 2, |_| Some(1)).len(), 19);
//! # Ok::<(), hexmarch::space::BuildError>(())
//! ```

/// Runs the Rust examples in the manual, and those in the manual of release 0.1.
#[cfg(all(doctest, feature = "terminal"))]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/automation.md")]
#[doc = include_str!("../tests/stored/manual-0.1.md")]
struct Manual;

#[cfg(feature = "game")]
pub mod battle;
#[cfg(feature = "game")]
pub mod bot;
#[cfg(feature = "terminal")]
pub mod cli;
#[cfg(feature = "game")]
pub mod content;
#[cfg(feature = "game")]
pub mod data;
#[cfg(feature = "game")]
pub mod files;
#[cfg(feature = "game")]
pub mod game;
pub mod hex;
#[cfg(feature = "game")]
pub mod run;
pub mod space;
#[cfg(feature = "terminal")]
pub mod tui;
