//! `script`: play without a terminal.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::contender::{Programs, Seating};
use super::{Common, Failure};
use crate::files::{CampaignFolder, Source};
use crate::game::Origin;
use crate::tui::{Options, Output, Script, Start, Word};

#[derive(Debug, Args)]
#[command(group = clap::ArgGroup::new("words").required(true), after_help = WORDS)]
pub(super) struct ScriptArgs {
    /// A map's file or a campaign's folder, or the name of a built-in one [default: the title menu]
    map: Option<PathBuf>,
    /// The words to play, separated by spaces
    #[arg(long, group = "words", allow_hyphen_values = true)]
    keys: Option<String>,
    /// A file of words, in which # starts a comment, or - for standard input
    #[arg(long, group = "words")]
    file: Option<PathBuf>,
    /// The size of the screen
    #[arg(long, value_name = "WxH", default_value = "80x24", value_parser = Word::size)]
    size: (u16, u16),
    /// The seed of the dice, or of a new run
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print a line of JSON in place of each screen
    #[arg(long)]
    json: bool,
    /// Keep the colours and styles
    #[arg(long)]
    ansi: bool,
    /// Fail at the first refused command
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    seating: Seating,
}

const WORDS: &str = "Words: one character, enter, esc, tab, space, left, right, up, down, goto:Q,R, click:X,Y, face:DIRECTION, resize:WxH, tick:MS, snap.";

impl ScriptArgs {
    pub fn run(self, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
        let assets = common.assets()?;
        let cast = self.seating.cast()?;
        let programs = Programs::of(cast.contenders.iter().flatten());
        programs.stop_on_signals()?;
        let start = match self.map.map(|path| (CampaignFolder::named(&path), path)) {
            None => Start::Title,
            Some((Some(folder), _)) => {
                self.seating.refuse_for_campaign()?;
                Start::Campaign(assets.campaign_rules(&folder)?.into(), Origin::of_campaign(&folder))
            }
            Some((None, map)) => {
                let map = assets.map_at(&map, common.difficulty.unwrap_or_default())?;
                Start::Cast(Start::Play(map.into(), None).into(), cast)
            }
        };
        let read = |path: &Path| if path == "-" { Source::read_standard_input() } else { Source::read(path) };
        let file = self.file.as_deref().map(read).transpose()?;
        let lines: Vec<&str> = file
            .iter()
            .flat_map(|file| file.text().lines())
            .map(|line| line.split('#').next().unwrap_or_default())
            .collect();
        let words = self.keys.unwrap_or_else(|| lines.join("\n"));

        let output = if self.json {
            Output::Json
        } else if self.ansi {
            Output::Ansi
        } else {
            Output::Text
        };
        let options =
            Options { overrides: common.flags(), seed: self.seed, size: self.size, ..Script::options(assets) };
        let (mut script, mut written) = (Script::new(start, options, output)?.strict(self.strict), Ok(()));
        let played = script.play_to(&words, |screen| {
            if written.is_ok() {
                written = out.write_all(screen.as_bytes());
            }
        });
        played.map_err(|error| {
            let line = (1..)
                .zip(&lines)
                .flat_map(|(line, text)| text.split_whitespace().map(move |_| line))
                .nth(error.word_number() - 1);
            let place = file.as_ref().zip(line).map(|(file, line): (_, usize)| format!("{}:{line}: ", file.name()));
            Failure::Request(format!("{}{error}", place.unwrap_or_default()))
        })?;
        Ok(written?)
    }
}
