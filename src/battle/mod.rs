//! Battles: tables, scenarios, commands, events, combat and each side's view.
//!
//! A [`Battle`] changes in one way. A [`Command`] is checked against what its side knows, then resolved into
//! [`Event`]s that carry every outcome, and the events are applied. Players and bots get only a [`View`].

mod board;
mod combat;
mod command;
mod dice;
mod event;
pub(crate) mod fault;
mod movement;
pub(crate) mod numbers;
mod preview;
mod prospects;
mod resolve;
pub mod scenario;
mod scouting;
mod state;
mod tables;
mod threat;
mod traits;
mod unit;
mod view;
mod witness;

pub use board::{Board, EdgeKind, Ending, Objective, Ornament, Outcome, Setting};
pub use combat::{BLIND_BONUS, Blow, COVER_PENALTY, Forecast, Stance};
pub use command::{Command, Refusal};
pub use dice::Dice;
pub use event::{Cure, Event, Halt, Harm, Stroke};
pub use fault::{Fault, Key, SHOWN_FAULTS};
pub use movement::{BattleStep, Mover};
pub use preview::{Act, Beat, Course, Deed, Preview};
pub use prospects::DeadEnd;
pub use scenario::Scenario;
pub use scouting::Scouted;
pub use state::{Battle, Misfit};
pub use tables::{Class, Cost, Costs, Rgb, Tables, Terrain};
pub use threat::Threat;
pub(crate) use threat::{Approaches, Ceiling};
pub use traits::{Trait, Traits};
pub use unit::{MoveType, Orders, Progress, Stats, Team, Unit};
pub use view::{Mark, View};
pub use witness::{Report, Scene, Who};
