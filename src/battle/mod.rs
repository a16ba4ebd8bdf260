//! Battles: commands, events, combat and each side's view.
//!
//! A [`Battle`] changes in one way. A [`Command`] is checked against what its side knows, then resolved into
//! [`Event`]s that carry every outcome, and the events are applied. Players and bots get only a [`View`].

mod apply;
mod blow;
mod board;
mod combat;
mod command;
mod deeds;
mod dice;
mod event;
mod ledger;
mod memory;
mod movement;
mod plot;
mod preview;
mod prospects;
mod resolve;
mod role;
mod scouting;
mod setup;
mod state;
mod tariff;
mod threat;
mod trial;
mod unit;
mod view;
mod witness;

pub use apply::Misfit;
pub use blow::{BLIND_BONUS, Blow, COVER_PENALTY, Factor, Stance, Term};
pub(crate) use board::SQUAD;
pub use board::{Board, Ending, Outcome, Setup};
pub use combat::Forecast;
pub use command::{Act, Command, Deed, Refusal};
pub use dice::Dice;
pub use event::{Cure, Event, Halt, Harm, Stroke};
pub use ledger::Career;
pub use memory::Mark;
pub use plot::Invitation;
pub use preview::{Beat, Course, Preview};
pub use prospects::DeadEnd;
pub use resolve::{CRASH, MAX_CHAIN, MAX_EFFECTS};
pub use role::{LEASH, Role};
pub use scouting::Scouted;
pub use state::Battle;
pub use tariff::{BattleStep, Mover};
pub use threat::Threat;
pub(crate) use trial::Trial;
pub use unit::{Intent, Orders, Progress, Unit};
pub use view::View;
pub use witness::{Report, Scene, Who};

pub use crate::content::Team;
