//! `play`: one map or a campaign on the screen.

use std::path::{Path, PathBuf};

use clap::Args;

use super::contender::{Programs, Seating};
use super::launch::open;
use super::{Common, Failure};
use crate::files::{Assets, CampaignFolder, TABLE_FILES};
use crate::game::Origin;
use crate::tui::Start;

#[derive(Debug, Args)]
pub(super) struct Play {
    /// A map's file or a campaign's folder, or the name of a built-in one
    map: PathBuf,
    /// The seed of the dice [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Reload the map whenever it or a table is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    seating: Seating,
}

impl Play {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let assets = common.assets()?;
        if let Some(folder) = CampaignFolder::named(&self.map).filter(|_| !self.watch) {
            self.seating.refuse_for_campaign()?;
            let start = Start::Campaign(assets.campaign_rules(&folder)?.into(), Origin::of_campaign(&folder));
            return open(common, assets, start, self.seed, &[]);
        }
        let map = Box::new(assets.map_at(&self.map, common.difficulty.unwrap_or_default())?);
        let cast = self.seating.cast()?;
        let _programs = Programs::of(cast.contenders.iter().flatten());
        if !self.watch {
            return open(
                common,
                assets,
                Start::Cast(Start::Map(map, Origin::of(&self.map)).into(), cast),
                self.seed,
                &[],
            );
        }
        let (path, folder) = (anchored(&self.map), common.assets.as_deref().map(anchored));
        let tables = folder.iter().flat_map(|folder| TABLE_FILES.map(|name| folder.join(name)));
        let shared = CampaignFolder::of_chapter(&path).into_iter().flat_map(|(campaign, _)| campaign.shared_files());
        let watched: Vec<PathBuf> = tables
            .chain(shared.filter(|file| file.exists()).map(|file| anchored(&file)))
            .chain([path.clone()])
            .collect();
        open(
            common,
            Assets::load(folder.as_deref())?,
            Start::Cast(Start::Play(map, Some(path)).into(), cast),
            self.seed,
            &watched,
        )
    }
}

/// A path that holds even if the working folder is removed and made again. A built-in map's name is left as it is.
fn anchored(path: &Path) -> PathBuf {
    std::path::absolute(path).ok().filter(|path| path.exists()).unwrap_or_else(|| path.to_owned())
}
