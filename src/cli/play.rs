//! The commands that open the screen: the title menu, `play`, `run` and `replay`.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use clap::Args;
use etcetera::BaseStrategy;

use super::{Common, Failure};
use crate::files::{Assets, Source, TABLE_FILES};
use crate::game::{Replay, Store};
use crate::tui::{App, Colors, Options, Start, TerminalError, run_in_terminal};

/// Seeds that the game picks stay short enough to tell a friend.
const SEEDS: u64 = 1_000_000;

#[derive(Debug, Args)]
pub(super) struct Play {
    /// A path, or the name of a built-in map
    map: PathBuf,
    /// The seed of the dice [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Reload the map whenever it or a table is saved
    #[arg(long)]
    watch: bool,
}

#[derive(Debug, Args)]
pub(super) struct Run {
    /// The seed of a new run [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Debug, Args)]
pub(super) struct Playback {
    /// A replay, as kept after each battle or by `sim --record`
    file: PathBuf,
}

impl Play {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let assets = common.assets()?;
        let map = assets.map(&self.map)?;
        let tables = common.assets.iter().flat_map(|folder| TABLE_FILES.map(|name| folder.join(name)));
        let watched: Vec<PathBuf> = tables.chain([self.map.clone()]).filter(|_| self.watch).collect();
        open(common, assets, Start::Play(Box::new(map), self.watch.then_some(self.map)), self.seed, &watched)
    }
}

impl Run {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        open(common, common.assets()?, Start::Run(self.seed), None, &[])
    }
}

impl Playback {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let replay = Replay::read(&Source::read(&self.file)?)?;
        open(common, common.assets()?, Start::Replay(Box::new(replay)), None, &[])
    }
}

pub(super) fn title(common: &Common) -> Result<(), Failure> {
    open(common, common.assets()?, Start::Title, None, &[])
}

fn store() -> Result<Store, Failure> {
    if let Some(home) = std::env::var_os("HEXMARCH_HOME").filter(|home| !home.is_empty()) {
        return Ok(Store::new(home.clone().into(), home.into()));
    }
    let folders = etcetera::base_strategy::choose_native_strategy();
    let folders = folders.map_err(|_| Failure::request("there is no home folder for saves; set HEXMARCH_HOME"))?;
    Ok(Store::new(folders.data_dir().join("hexmarch"), folders.config_dir().join("hexmarch")))
}

fn open(common: &Common, assets: Assets, start: Start, seed: Option<u64>, watched: &[PathBuf]) -> Result<(), Failure> {
    // Before anything is opened, as opening a run writes its save.
    TerminalError::check().map_err(Failure::request)?;
    let options = Options {
        assets,
        store: Some(store()?),
        overrides: common.overrides(),
        colors: Colors::detect(),
        seed: seed.unwrap_or_else(|| RandomState::new().hash_one(()) % SEEDS),
        size: Options::terminal_size(),
    };
    match run_in_terminal(App::new(options, start)?, watched).map_err(Failure::request)? {
        Some(trouble) => Err(Failure::Request(trouble)),
        None => Ok(()),
    }
}
