//! The options that every command takes, and what the environment adds to them.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::choices::Choices;
use crate::content::Difficulty;
use crate::files::{Assets, Diagnostics};
use crate::tui::{CellSize, Colors, GlyphSet, Overrides, Speed, Theme};

#[derive(Debug, Args)]
#[command(next_help_heading = "Options for every command")]
pub(super) struct Common {
    /// A folder whose tables replace the built-in ones
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub assets: Option<PathBuf>,
    /// dark, light, colorblind, monochrome, or a theme in the assets
    #[arg(long, global = true, value_name = "NAME", hide_possible_values = true)]
    #[arg(value_parser = Choices::<String>::offering(Theme::BUILT_IN))]
    pub theme: Option<String>,
    /// The characters to draw with
    #[arg(long, global = true, value_name = "SET", value_parser = Choices::<GlyphSet>::offering(GlyphSet::ALL))]
    pub glyphs: Option<GlyphSet>,
    /// How many colours the terminal has
    #[arg(long, global = true, value_name = "DEPTH", alias = "colours")]
    #[arg(value_parser = Choices::<Colors>::offering(Colors::FLAG_WORDS))]
    pub colors: Option<Colors>,
    /// How fast animations run
    #[arg(long, global = true, value_parser = Choices::<Speed>::offering(Speed::ALL))]
    pub speed: Option<Speed>,
    /// How large the cells are drawn [default: the larger brackets at which the map fits]
    #[arg(long, global = true, value_name = "SIZE", value_parser = Choices::<CellSize>::offering(CellSize::ALL))]
    pub cells: Option<CellSize>,
    /// How hard a new battle or run is [default: normal]
    #[arg(long, global = true, value_name = "LEVEL", value_parser = Choices::<Difficulty>::offering(Difficulty::ALL))]
    pub difficulty: Option<Difficulty>,
}

pub(super) fn terminal_is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

pub(super) fn color_is_unwanted() -> bool {
    terminal_is_dumb() || std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
}

impl Common {
    pub fn assets(&self) -> Result<Assets, Diagnostics> {
        Assets::load(self.assets.as_deref())
    }

    pub fn flags(&self) -> Overrides {
        Overrides {
            theme: self.theme.clone(),
            glyphs: self.glyphs,
            colors: self.colors,
            speed: self.speed,
            cells: self.cells,
            difficulty: self.difficulty,
        }
    }

    /// The flags, and what the environment asks for where they are silent.
    pub fn overrides(&self) -> Overrides {
        Overrides {
            theme: self.theme.clone().or_else(|| color_is_unwanted().then(|| "monochrome".into())),
            ..self.flags()
        }
    }
}
