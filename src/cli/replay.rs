//! `replay`: a recorded battle on the screen.

use std::path::PathBuf;

use clap::Args;

use super::launch::open;
use super::{Common, Failure};
use crate::files::Source;
use crate::game::Replay;
use crate::tui::Start;

#[derive(Debug, Args)]
pub(super) struct Playback {
    /// A replay, as kept after each battle or by `sim --record`
    file: PathBuf,
}

impl Playback {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let replay = Replay::read(&Source::read(&self.file)?)?;
        open(common, common.assets()?, Start::Replay(Box::new(replay)), None, &[])
    }
}
