//! `pipe`: one battle over standard input and output.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::choices::Choices;
use super::{Common, Failure};
use crate::bot::BotKind;
use crate::content::Team;
use crate::game::Pipe;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(super) enum Sides {
    Player,
    Enemy,
    #[value(alias = "all")]
    Both,
}

impl Sides {
    /// `None` for both.
    pub const fn team(self) -> Option<Team> {
        match self {
            Self::Player => Some(Team::Player),
            Self::Enemy => Some(Team::Enemy),
            Self::Both => None,
        }
    }
}

#[derive(Debug, Args)]
pub(super) struct PipeArgs {
    /// A path, or the name of a built-in map
    map: PathBuf,
    /// The side that you play
    #[arg(long, default_value = "player", ignore_case = true)]
    side: Sides,
    /// The seed of the dice
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The bot of the other side [default: that of the difficulty]
    #[arg(long, value_parser = Choices::<BotKind>::offering(BotKind::ALL))]
    bot: Option<BotKind>,
}

impl PipeArgs {
    pub fn run(self, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
        let difficulty = common.difficulty.unwrap_or_default();
        let map = common.assets()?.map_at(&self.map, difficulty)?;
        let pipe = Pipe { side: self.side.team(), bot: self.bot.unwrap_or_else(|| difficulty.into()), seed: self.seed };
        Ok(pipe.play(&map.battle, &mut io::stdin().lock(), out)?)
    }
}
