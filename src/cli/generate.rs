//! `gen`: a generated battle as a map file.

use std::io::Write;
use std::sync::Arc;

use clap::Args;

use super::{Common, Failure};
use crate::files::map_text;
use crate::run::{Run, Stage};

#[derive(Debug, Args)]
pub(super) struct Generate {
    /// The seed of the run
    #[arg(long, value_name = "N")]
    seed: u64,
    /// Which of its battles, 1 to 10
    #[arg(long, value_name = "D", default_value_t = 1)]
    depth: usize,
}

impl Generate {
    pub fn run(self, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
        let rules = Arc::new(common.assets()?.run_rules()?);
        let deepest = rules.campaign.curve.len();
        if !(1..=deepest).contains(&self.depth) {
            return Err(Failure::Usage(format!("--depth must be 1 to {deepest}")));
        }
        let run = Run::rehearsed(self.seed, self.depth, rules).at(common.difficulty.unwrap_or_default());
        let Stage::Battle(plan) = run.stage() else { return Err(Failure::request("the run ends before that depth")) };
        let text = map_text(&run.scenario(plan).map_err(Failure::request)?);
        let flag =
            common.difficulty.map(|level| format!(" --difficulty {}", level.name().to_lowercase())).unwrap_or_default();
        Ok(write!(out, "// hexmarch gen --seed {} --depth {}{flag}\n{text}", self.seed, self.depth)?)
    }
}
