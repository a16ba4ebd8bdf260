//! Opening the screen in the terminal, with the player's files.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use etcetera::BaseStrategy;

use super::{Common, Failure};
use crate::files::{Assets, Source};
use crate::game::Store;
use crate::tui::{App, Colors, GlyphSet, Options, Settings, Start, TerminalError, run_in_terminal};

/// Seeds that the game picks stay short enough to tell a friend.
const SEEDS: u64 = 1_000_000;

pub(super) fn title(common: &Common) -> Result<(), Failure> {
    open(common, common.assets()?, Start::Title, None, &[])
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

pub(super) fn open(
    common: &Common,
    assets: Assets,
    start: Start,
    seed: Option<u64>,
    watched: &[PathBuf],
) -> Result<(), Failure> {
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
