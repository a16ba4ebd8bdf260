//! Battles: commands, events, combat and each side's view.
//!
//! A [`Battle`] changes in one way. A [`Command`] is checked against what its side knows, then resolved into
//! [`Event`]s that carry every outcome, and the events are applied. Players and bots get only a [`View`].

mod board;
mod combat;
mod command;
mod dice;
mod event;
mod movement;
mod preview;
mod prospects;
mod resolve;
mod scouting;
mod setup;
mod state;
mod threat;
mod unit;
mod view;
mod witness;

pub use board::{Board, Ending, Outcome, Setup};
pub use combat::{BLIND_BONUS, Blow, COVER_PENALTY, Forecast, Stance};
pub use command::{Command, Refusal};
pub use dice::Dice;
pub use event::{Cure, Event, Halt, Harm, Stroke};
pub use movement::{BattleStep, Mover};
pub use preview::{Act, Beat, Course, Deed, Preview};
pub use prospects::DeadEnd;
pub use scouting::Scouted;
pub use state::{Battle, Misfit};
pub use threat::Threat;
pub(crate) use threat::{Approaches, Ceiling};
pub use unit::{Orders, Progress, Unit};
pub use view::{Mark, View};
pub use witness::{Report, Scene, Who};

pub use crate::content::Team;
