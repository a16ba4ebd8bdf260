//! `play`: one map on the screen.

use std::path::{Path, PathBuf};

use clap::Args;

use super::launch::open;
use super::{Common, Failure};
use crate::files::{Assets, TABLE_FILES};
use crate::tui::Start;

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

/// A path that holds even if the working folder is removed and made again. A built-in map's name is left as it is.
fn anchored(path: &Path) -> PathBuf {
    std::path::absolute(path).ok().filter(|path| path.exists()).unwrap_or_else(|| path.to_owned())
}
