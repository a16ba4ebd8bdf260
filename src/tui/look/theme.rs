//! A theme, as its file gives it.

use serde::Deserialize;

use crate::content::{Rgb, Terrain};
use crate::data::numbers::{entries, within};
use crate::data::{same_name, suggestion};
use crate::files::{Assets, Diagnostic, Diagnostics};

/// The colours of the screen. `docs/tables.md` describes every field.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    pub(in crate::tui) paper: Rgb,
    pub(in crate::tui) ink: Rgb,
    pub(in crate::tui) dim: Rgb,
    pub(in crate::tui) border: Rgb,
    pub(in crate::tui) accent: Rgb,
    pub(in crate::tui) good: Rgb,
    pub(in crate::tui) bad: Rgb,
    pub(super) player: Rgb,
    pub(super) enemy: Rgb,
    pub(in crate::tui) unit_ink: Rgb,
    pub(in crate::tui) cursor: Rgb,
    pub(in crate::tui) reach: Rgb,
    pub(in crate::tui) danger: Rgb,
    pub(in crate::tui) cone: Rgb,
    pub(in crate::tui) watch: Rgb,
    pub(in crate::tui) fence: Rgb,
    #[serde(deserialize_with = "within::<0, 100, _, _>")]
    pub(in crate::tui) ground: u8,
    #[serde(default, deserialize_with = "entries::<256, _, _, _>")]
    terrain: Vec<(String, Rgb)>,
    #[serde(default)]
    pub(super) marks: bool,
    #[serde(default)]
    pub(in crate::tui) monochrome: bool,
}

impl Theme {
    pub(crate) const BUILT_IN: [&str; 4] = ["dark", "light", "colorblind", "monochrome"];

    /// The built-in themes, then those in the `themes` folder of the assets.
    pub fn names(assets: &Assets) -> Vec<String> {
        let files =
            assets.folder().and_then(|folder| folder.join("themes").read_dir().ok()).into_iter().flatten().flatten();
        let own = files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".ron")?.to_owned()));
        let mut own: Vec<String> = own.filter(|name| !Self::BUILT_IN.contains(&name.as_str())).collect();
        own.sort();
        Self::BUILT_IN.map(String::from).into_iter().chain(own).collect()
    }

    /// The theme with this name, in any letter case.
    pub fn load(name: &str, assets: &Assets) -> Result<Self, Diagnostics> {
        let names = Self::names(assets);
        let Some(found) = names.iter().find(|known| same_name(known, name)) else {
            let help = suggestion(name, names.iter().map(String::as_str));
            return Err(Diagnostic::about(name, "there is no such theme").help(help).into());
        };
        assets.source(&format!("themes/{found}.ron"))?.parse()
    }

    pub(in crate::tui) fn terrain_color(&self, terrain: &Terrain) -> Rgb {
        let own = self.terrain.iter().find(|(name, _)| same_name(name, &terrain.name));
        own.map(|&(_, color)| color).or(terrain.color).unwrap_or(self.dim)
    }
}
