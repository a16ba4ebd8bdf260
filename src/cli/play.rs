//! The commands that open the screen: the title menu, `play`, `run` and `replay`.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use clap::Args;
use etcetera::BaseStrategy;

use super::{Common, Failure};
use crate::files::{Assets, Source, TABLE_FILES};
use crate::game::{Replay, Store};
use crate::tui::{App, Colors, GlyphSet, Options, Settings, Start, TerminalError, run_in_terminal};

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
        let map = Box::new(assets.map(&self.map)?);
        if !self.watch {
            return open(common, assets, Start::Map(map, crate::game::Origin::of(&self.map)), self.seed, &[]);
        }
        let (path, folder) = (anchored(&self.map), common.assets.as_deref().map(anchored));
        let tables = folder.iter().flat_map(|folder| TABLE_FILES.map(|name| folder.join(name)));
        let watched: Vec<PathBuf> = tables.chain([path.clone()]).collect();
        open(common, Assets::load(folder.as_deref())?, Start::Play(map, Some(path)), self.seed, &watched)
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

/// A path that holds even if the working folder is removed and made again. A built-in map's name is left as it is.
fn anchored(path: &Path) -> PathBuf {
    std::path::absolute(path).ok().filter(|path| path.exists()).unwrap_or_else(|| path.to_owned())
}

/// What stands in for the default glyphs on a terminal that lacks them, unless the player has chosen others.
fn fallback_glyphs(store: &Store, assets: &Assets) -> Option<GlyphSet> {
    let (default, detected) = (Settings::default().glyphs, GlyphSet::detect());
    let saved = || Source::read(&store.settings_path()).and_then(|source| Settings::read(&source, assets));
    (detected != default && saved().map_or(true, |settings| settings.glyphs == default)).then_some(detected)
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
    let (store, mut overrides) = (store()?, common.overrides());
    overrides.glyphs = overrides.glyphs.or_else(|| fallback_glyphs(&store, &assets));
    let options = Options {
        assets,
        store: Some(store),
        overrides,
        colors: Colors::detect(),
        seed: seed.unwrap_or_else(|| RandomState::new().hash_one(()) % SEEDS),
        size: Options::terminal_size(),
    };
    match run_in_terminal(App::new(options, start)?, watched).map_err(Failure::request)? {
        Some(trouble) => Err(Failure::Request(trouble)),
        None => Ok(()),
    }
}
