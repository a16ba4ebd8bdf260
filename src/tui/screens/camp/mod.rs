//! The screens between a run's battles, one for each thing that a run can wait for.

mod chapter;
mod deploy;
mod encounter;
mod gear;
mod muster;
mod rewards;
mod route;
mod sheet;
pub(super) mod story;

use super::screen::Screen;
use crate::run::{GenerateError, Run, Stage};

/// The screen for whatever a run is waiting for, unless that is a battle.
pub fn open(run: Run) -> Result<Box<dyn Screen>, GenerateError> {
    Ok(match run.stage().clone() {
        Stage::Muster => muster::open(run),
        Stage::Route if run.is_authored() => chapter::open(run),
        Stage::Route => route::open(run)?,
        Stage::Deploy(_) => deploy::open(&run)?,
        Stage::Prize(_) | Stage::Reward(_) | Stage::Level(..) => rewards::open(run),
        Stage::Encounter(_) => encounter::open(run),
        Stage::Battle(_) | Stage::Over { .. } => story::open(&run),
    })
}
