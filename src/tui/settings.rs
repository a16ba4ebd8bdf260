//! What the player has chosen, and what flags choose for one launch.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::keys::Keymap;
use super::{Action, Colors, GlyphSet, Key, Theme};
use crate::content::Difficulty;
use crate::data::numbers::{as_map, entries};
use crate::data::{Fault, Faults, named_enum};
use crate::files::edit::Document;
use crate::files::{Assets, Diagnostics, Source, ron_line, ron_text};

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

named_enum! {
    /// How large the cells of the map are drawn.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum CellSize {
        /// The larger of the two bracket sizes at which the map fits.
        #[default]
        Auto,
        /// Brackets of four columns by one row.
        Small,
        /// Brackets of eight columns by two rows.
        Large,
        /// Hexagons of ten columns by three rows.
        Hexagons,
    }
}

impl Speed {
    pub(super) fn scale(self, normal: Duration) -> Duration {
        normal * [4, 2, 1, 0][self as usize] / 2
    }
}

/// The actions that no menu or battle can be got through without.
const NEEDED_ACTIONS: [Action; 5] = [Action::Confirm, Action::Back, Action::Up, Action::Down, Action::EndTurn];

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
    /// How large the cells are drawn.
    pub cells: CellSize,
    /// How hard a new battle or run is.
    pub difficulty: Difficulty,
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
            cells: CellSize::Auto,
            difficulty: Difficulty::Normal,
            keys: Vec::new(),
        }
    }
}

impl Settings {
    /// Reads and checks a settings file.
    pub fn read(source: &Source, assets: &Assets) -> Result<Self, Diagnostics> {
        source.load(|settings: Self| settings.check(assets).map(|()| settings))
    }

    /// The actions that have no key.
    fn keyless(&self) -> Vec<Action> {
        let keymap = Keymap::new(&self.keys);
        Action::ALL.into_iter().filter(|&action| keymap.keys(action).is_empty()).collect()
    }

    /// Fails if an action that had a key in `before` has none in these.
    pub(super) fn keeps_a_key_for_all_of(&self, before: &Self) -> Result<(), String> {
        let loser = self.keyless().into_iter().find(|action| !before.keyless().contains(action));
        loser.map_or(Ok(()), |loser| Err(format!("{loser} would have no key: give it another first")))
    }

    fn check(&self, assets: &Assets) -> Result<(), Vec<Fault>> {
        use crate::data::Segment::{Field, Index, KeyOf};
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
        let keyless = self.keyless();
        // A player may give up any action that a game can be played without.
        if keyless.iter().any(|action| NEEDED_ACTIONS.contains(action)) {
            let keyless: Vec<&str> = keyless.into_iter().map(Action::name).collect();
            faults.add(&[Field("keys")], |place| {
                Fault::new(place, format!("{} would have no key", keyless.join(", ")))
                    .help("a key that you bind leaves the action that had it, so give that action another")
            });
        }
        faults.or(())
    }

    /// The text of their file.
    pub fn text(&self) -> String {
        format!("Settings{}\n", ron_text(self, 2))
    }

    /// Makes a change in the file as it is on disk now, and touches only the values that it affects.
    pub(super) fn change_file(path: &Path, assets: &Assets, change: impl Fn(&mut Self)) -> Result<(), String> {
        let faulty = |_| "the settings file has a fault, and is left as it is";
        let mut document = if path.exists() {
            Document::read(path).map_err(faulty)?
        } else {
            Document::new(path.display().to_string(), "Settings(\n)\n".into())
        };
        let old = Self::read(&document.source(), assets).map_err(faulty)?;
        let mut new = old.clone();
        change(&mut new);
        new.keeps_a_key_for_all_of(&old)?;
        new.write_over(&old, &mut document);
        if Self::read(&document.source(), assets).as_ref() != Ok(&new) {
            return Err("the change does not fit the settings file as it is now".into());
        }
        document.write(path).map_err(|error| format!("cannot write the settings: {error}"))
    }

    /// Writes whatever differs from `old` into the document that `old` was read from.
    fn write_over(&self, old: &Self, document: &mut Document) {
        let colors = if document.has(&["colours"]) { "colours" } else { "colors" };
        let fields = |settings: &Self| {
            [
                ("theme", ron_line(&settings.theme)),
                ("glyphs", settings.glyphs.to_string()),
                (colors, settings.colors.to_string()),
                ("speed", settings.speed.to_string()),
                ("cells", settings.cells.to_string()),
                ("difficulty", settings.difficulty.to_string()),
            ]
        };
        for (field, value) in fields(self).into_iter().filter(|field| !fields(old).contains(field)) {
            document.set(&[field], &value);
        }
        for (action, _) in old.keys.iter().filter(|(action, _)| self.keys.iter().all(|(kept, _)| kept != action)) {
            document.remove(&["keys", action.name()]);
        }
        for (action, keys) in self.keys.iter().filter(|&binding| !old.keys.contains(binding)) {
            if !document.has(&["keys"]) {
                document.set(&["keys"], "{}");
            }
            document.set(&["keys", action.name()], &ron_text(keys, 0));
        }
    }

    /// Puts `key` in the place of the first key of `action`, taking it from whatever had it.
    pub(super) fn bind(&mut self, action: Action, key: Key) {
        let keymap = Keymap::new(&self.keys);
        let others = keymap.keys(action).iter().skip(1).copied().filter(|&other| other != key);
        let keys = [key].into_iter().chain(others).collect();
        for (_, keys) in &mut self.keys {
            keys.retain(|&other| other != key);
        }
        match self.keys.iter_mut().find(|(other, _)| *other == action) {
            Some((_, old)) => *old = keys,
            None => self.keys.push((action, keys)),
        }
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
    /// How large the cells are drawn.
    pub cells: Option<CellSize>,
    /// How hard a new battle or run is.
    pub difficulty: Option<Difficulty>,
}

impl Overrides {
    /// The settings in force.
    pub fn over(&self, saved: &Settings) -> Settings {
        Settings {
            theme: self.theme.clone().unwrap_or_else(|| saved.theme.clone()),
            glyphs: self.glyphs.unwrap_or(saved.glyphs),
            colors: self.colors.unwrap_or(saved.colors),
            speed: self.speed.unwrap_or(saved.speed),
            cells: self.cells.unwrap_or(saved.cells),
            difficulty: self.difficulty.unwrap_or(saved.difficulty),
            keys: saved.keys.clone(),
        }
    }
}
