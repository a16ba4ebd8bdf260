//! The games of one `sim`, and who plays them.

use std::io::{self, Write};

use indicatif::ProgressBar;

use super::Failure;
use super::contender::Programs;
use crate::content::Team;
use crate::files::printable;
use crate::game::{Conduct, Contender, Lineup, simulate};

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
            self.report_conduct(seed);
            take(seed, result)
        })
    }

    fn report_conduct(&self, seed: u64) {
        for (side, contender) in Team::ALL.into_iter().zip(&self.lineup.0) {
            let Contender::Program(program) = contender else { continue };
            let Conduct { forfeits, refusals, first_refusal } = program.take_conduct();
            let refused =
                first_refusal.map(|first| format!("had {refusals} of its lines refused, the first being {first}"));
            for fault in
                refused.into_iter().chain(forfeits.iter().map(|cause| format!("forfeits, as its program {cause}")))
            {
                self.bar.suspend(|| writeln!(io::stderr(), "seed {seed}: {side} {}", printable(&fault))).ok();
            }
        }
    }
}
