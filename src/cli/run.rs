//! `run`: the run in progress, or a new one.

use clap::Args;

use super::launch::open;
use super::{Common, Failure};
use crate::game::flow::seed_of_the_day;
use crate::tui::Start;

#[derive(Debug, Args)]
pub(super) struct Run {
    /// The seed of a new run [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Use the seed of the day, which is the same for everyone
    #[arg(long, conflicts_with = "seed")]
    daily: bool,
}

impl Run {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        open(common, common.assets()?, Start::Run(self.seed.or(self.daily.then(seed_of_the_day))), None, &[])
    }
}
