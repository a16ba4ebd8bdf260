//! The games of one `sim`, and who plays them.

use std::io::{self, Write};

use indicatif::ProgressBar;

use super::Failure;
use super::contender::Programs;
use crate::content::Team;
use crate::files::printable;
use crate::game::{Contender, Lineup, simulate};

pub(super) struct Series {
    pub lineup: Lineup,
    pub programs: Programs,
    pub first: u64,
    pub games: u32,
    pub bar: ProgressBar,
    pub heading: String,
}

impl Series {
    /// Plays every seed, and hands each result to `take` in seed order. A program plays one game at a time.
    pub fn play<R: Send>(
        &self,
        play: impl Fn(u64) -> R + Sync,
        mut take: impl FnMut(u64, R) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if self.programs.0.is_empty() {
            return simulate(self.first, self.games.into(), play, take);
        }
        (0..self.games).map(|offset| self.first + u64::from(offset)).try_for_each(|seed| {
            let result = play(seed);
            self.report_forfeits(seed);
            take(seed, result)
        })
    }

    fn report_forfeits(&self, seed: u64) {
        for (side, contender) in Team::ALL.into_iter().zip(&self.lineup.0) {
            let Contender::Program(program) = contender else { continue };
            for cause in program.take_forfeits() {
                let message = printable(&format!("seed {seed}: {side} forfeits, as its program {cause}"));
                self.bar.suspend(|| writeln!(io::stderr(), "{message}")).ok();
            }
        }
    }
}
