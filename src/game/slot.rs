//! The places for a game in progress.

use std::path::{Path, PathBuf};

use crate::files::{Assets, CampaignFolder};

/// The folder of the maps' slots, under that of the saves.
pub(super) const MAPS_FOLDER: &str = "unfinished";
/// The same for campaigns.
pub(super) const CAMPAIGNS_FOLDER: &str = "unfinished-campaigns";

/// One of the places for a game in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Slot {
    /// The run.
    Run,
    /// The scenario or tutorial that was started from the title menu.
    Scenario,
    /// The one battle that `hexmarch play` kept in release 0.1, whatever its map.
    Play,
    /// The battle of one map, as given by [`Origin::slot`].
    Map(u64),
    /// One authored campaign, as given by [`Origin::campaign_slot`].
    Campaign(u64),
}

impl Slot {
    /// Its file, from the folder of the saves.
    pub(super) fn file(self) -> PathBuf {
        match self {
            Self::Run => "run.ron".into(),
            Self::Scenario => "scenario.ron".into(),
            Self::Play => "play.ron".into(),
            Self::Map(key) => Path::new(MAPS_FOLDER).join(format!("{key:016x}.ron")),
            Self::Campaign(key) => Path::new(CAMPAIGNS_FOLDER).join(format!("{key:016x}.ron")),
        }
    }

    /// The slot of a `kind` that has a file of this name.
    pub(super) fn of_file(name: &str, kind: fn(u64) -> Self) -> Option<Self> {
        let slot = kind(u64::from_str_radix(name.strip_suffix(".ron")?, 16).ok()?);
        slot.file().ends_with(name).then_some(slot)
    }
}

/// Which map or campaign a game is of: one on the disk by its canonical path, or a built-in one by its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    path: PathBuf,
    pub(super) is_for_two: bool,
}

impl Origin {
    const fn at(path: PathBuf) -> Self {
        Self { path, is_for_two: false }
    }

    /// The same map, with a slot apart if two people play it.
    pub fn for_two(self, is_for_two: bool) -> Self {
        Self { is_for_two, ..self }
    }

    /// The origin of the map that [`Assets::map`] loads by this name.
    pub fn of(name: &Path) -> Self {
        Self::at(if Assets::is_map_file(name) {
            name.canonicalize().unwrap_or_else(|_| name.to_owned())
        } else {
            name.to_string_lossy().to_lowercase().into()
        })
    }

    /// The origin of a campaign.
    pub fn of_campaign(folder: &CampaignFolder) -> Self {
        match folder {
            CampaignFolder::BuiltIn(name) => Self::at(name.into()),
            CampaignFolder::At(_) => {
                Self::at(folder.path().canonicalize().unwrap_or_else(|_| folder.path().to_owned()))
            }
        }
    }

    /// The slot that this map has to itself.
    pub fn slot(&self) -> Slot {
        Slot::Map(self.key())
    }

    /// The same for a campaign.
    pub fn campaign_slot(&self) -> Slot {
        Slot::Campaign(self.key())
    }

    fn key(&self) -> u64 {
        // FNV-1a, since the name of a file must not change from one release or platform to the next.
        let stir = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.path
            .as_os_str()
            .as_encoded_bytes()
            .iter()
            .chain(self.is_for_two.then_some(&0))
            .fold(0xcbf2_9ce4_8422_2325, stir)
    }

    /// The path or the name, as a person reads it.
    pub fn name(&self) -> String {
        self.path.display().to_string()
    }
}
