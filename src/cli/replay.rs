//! `replay`: a recorded battle on the screen, or as lines of JSON.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::launch::open;
use super::pipe::Sides;
use super::{Common, Failure};
use crate::files::{Source, json_line};
use crate::game::{Digest, Replay};
use crate::tui::Start;

#[derive(Debug, Args)]
pub(super) struct Playback {
    /// A replay, as kept after each battle or by `sim --record`
    file: PathBuf,
    /// Whose eyes to see it with
    #[arg(long, default_value = "both", ignore_case = true)]
    side: Sides,
    /// Print a line of JSON for the start, and for each command of which anything is seen
    #[arg(long)]
    json: bool,
}

impl Playback {
    pub fn run(self, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
        let mut replay = Replay::read(&Source::read(&self.file)?)?;
        replay.watch_as(self.side.team());
        if !self.json {
            return open(common, common.assets()?, Start::Replay(Box::new(replay)), None, &[]);
        }
        let mut printed = 0;
        loop {
            if replay.log().len() > printed {
                writeln!(out, "{}", json_line(&Digest::new(&replay.view(), &replay.log()[printed..], true)))?;
                printed = replay.log().len();
            }
            if replay.forward().is_none() {
                return Ok(());
            }
        }
    }
}
