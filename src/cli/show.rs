//! `show`: print a map.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::Args;

use super::query::{ConeFlags, reach, sight};
use super::{Common, Failure, terminal_is_dumb};
use crate::hex::Hex;
use crate::tui::{Colors, GlyphSet, Look, Picture, Settings};

#[derive(Debug, Args)]
pub(super) struct Show {
    /// A path, or the name of a built-in map
    map: PathBuf,
    /// Turn the map K sixths clockwise
    #[arg(long, value_name = "K", default_value_t = 0, allow_negative_numbers = true)]
    rotate: i32,
    /// Draw the reach of the unit at this cell as (  )
    #[arg(long, value_name = "Q,R")]
    reach: Option<Hex>,
    /// Draw what the unit at this cell does not see as .  .
    #[arg(long, value_name = "Q,R")]
    sight: Option<Hex>,
    /// Write each cell's Q,R under it
    #[arg(long)]
    coords: bool,
}

impl Show {
    pub fn run(self, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
        let assets = common.assets()?;
        let (map, styled) = (assets.map(&self.map)?, io::stdout().is_terminal() && !terminal_is_dumb());
        let board = map.battle.board();
        let picture = Picture {
            rotation: self.rotate,
            reach: self
                .reach
                .map(|at| reach(board, at, None))
                .transpose()?
                .into_iter()
                .flatten()
                .map(|(at, _)| at)
                .collect(),
            sight: self.sight.map(|at| sight(board, at, &ConeFlags::default())).transpose()?,
            coords: self.coords,
            styled,
        };
        let settings = common.overrides().over(&Settings {
            glyphs: if styled { GlyphSet::detect() } else { GlyphSet::Ascii },
            ..Settings::default()
        });
        Ok(picture.print(board, &Look::new(&settings, &assets, Colors::detect())?, out)?)
    }
}
