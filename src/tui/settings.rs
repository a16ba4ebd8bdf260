//! What the player has chosen, and what flags choose for one launch.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::keys::Keymap;
use super::{Action, Colors, GlyphSet, Key, Theme};
use crate::battle::fault::Faults;
use crate::battle::numbers::{as_map, entries};
use crate::battle::{self, Fault};
use crate::files::{Assets, Diagnostics, Source, ron_text};
use crate::hex::named::named_enum;

named_enum! {
    /// How fast animations run.
    #[derive(Default)]
    pub enum Speed {
        /// Half speed.
        Slow,
        /// As designed.
        #[default]
        Normal,
        /// Twice as fast.
        Fast,
        /// No animations.
        Off,
    }
}

impl Speed {
    pub(super) fn scale(self, normal: Duration) -> Duration {
        normal * [4, 2, 1, 0][self as usize] / 2
    }
}

/// The settings file. `docs/saves.md` describes every field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The name of the theme.
    pub theme: String,
    /// The characters to draw with.
    pub glyphs: GlyphSet,
    /// How many colours the terminal has.
    #[serde(alias = "colours")]
    pub colors: Colors,
    /// How fast animations run.
    pub speed: Speed,
    /// The actions whose keys are not the default ones.
    #[serde(serialize_with = "as_map", deserialize_with = "entries::<1000, _, _, _>")]
    pub keys: Vec<(Action, Vec<Key>)>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: "dark".into(),
            glyphs: GlyphSet::Unicode,
            colors: Colors::Auto,
            speed: Speed::Normal,
            keys: Vec::new(),
        }
    }
}

impl Settings {
    /// Reads and checks a settings file.
    pub fn read(source: &Source, assets: &Assets) -> Result<Self, Diagnostics> {
        source.load(|settings: Self| settings.check(assets).map(|()| settings))
    }

    pub(super) fn check(&self, assets: &Assets) -> Result<(), Vec<Fault>> {
        use battle::Key::{Field, Index, KeyOf};
        let mut faults = Faults::default();
        let themes = Theme::names(assets);
        if !themes.iter().any(|name| name.eq_ignore_ascii_case(&self.theme)) {
            faults.add(&[Field("theme")], |place| {
                Fault::unknown(place, "theme", &self.theme, themes.iter().map(String::as_str))
            });
        }
        let (mut owners, mut listed) = (rustc_hash::FxHashMap::default(), Vec::new());
        for (index, (action, keys)) in self.keys.iter().enumerate() {
            if listed.contains(action) {
                faults
                    .add(&[Field("keys"), KeyOf(index)], |place| Fault::new(place, format!("{action} is given twice")));
                continue;
            }
            listed.push(*action);
            for (inner, key) in keys.iter().enumerate() {
                if let Some(other) = owners.insert(key, action).filter(|&other| other != action) {
                    let message = format!("`{key}` is already bound to {other}");
                    faults.add(&[Field("keys"), Index(index), Index(inner)], |place| Fault::new(place, message));
                }
            }
        }
        let keymap = Keymap::new(&self.keys);
        for action in [Action::Confirm, Action::Back, Action::Up, Action::Down] {
            if keymap.keys(action).is_empty() {
                faults.add(&[Field("keys")], |place| {
                    Fault::new(place, format!("{action} would have no key, and menus need it"))
                });
            }
        }
        faults.or(())
    }

    /// The text of their file.
    pub fn text(&self) -> String {
        format!("Settings{}\n", ron_text(self, 2))
    }
}

/// Choices that hold for one launch and are not saved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overrides {
    /// The name of a theme.
    pub theme: Option<String>,
    /// The characters to draw with.
    pub glyphs: Option<GlyphSet>,
    /// How many colours the terminal has.
    pub colors: Option<Colors>,
    /// How fast animations run.
    pub speed: Option<Speed>,
}

impl Overrides {
    /// The settings in force.
    pub fn over(&self, saved: &Settings) -> Settings {
        Settings {
            theme: self.theme.clone().unwrap_or_else(|| saved.theme.clone()),
            glyphs: self.glyphs.unwrap_or(saved.glyphs),
            colors: self.colors.unwrap_or(saved.colors),
            speed: self.speed.unwrap_or(saved.speed),
            keys: saved.keys.clone(),
        }
    }
}
