//! The settings in force, with the look and the keys that follow from them.

use std::path::PathBuf;

use super::keys::Keymap;
use super::widgets::text::cycled;
use super::{CellSize, Colors, GlyphSet, Look, Overrides, Settings, Speed, Theme};
use crate::content::Difficulty;
use crate::files::{Assets, Diagnostics, Source};

/// A field of the settings that steps through a list of values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    Theme,
    Glyphs,
    Colors,
    Speed,
    Cells,
    Difficulty,
}

/// Why a change did not take full effect.
pub enum Setback {
    FaultyTheme(Diagnostics),
    Unsaved(String),
}

#[derive(Debug)]
pub struct Preferences {
    pub look: Look,
    pub keymap: Keymap,
    pub saved: Settings,
    overrides: Overrides,
    /// What the terminal can show, for when the settings leave it open.
    detected: Colors,
    file: Option<PathBuf>,
}

fn next<T: PartialEq + Clone>(all: &[T], current: &T, by: isize) -> T {
    all[cycled(all.iter().position(|other| other == current).unwrap_or(0), by, all.len())].clone()
}

impl Preferences {
    /// Reads the settings file. If it has faults, the defaults apply, and the faults come with them.
    pub fn load(
        file: Option<PathBuf>,
        overrides: Overrides,
        detected: Colors,
        assets: &Assets,
    ) -> Result<(Self, Option<Diagnostics>), Diagnostics> {
        let read = |path: &PathBuf| Settings::read(&Source::read(path)?, assets);
        let (saved, faults) = match file.as_ref().filter(|path| path.exists()).map(read) {
            Some(Ok(settings)) => (settings, None),
            faulty => (Settings::default(), faulty.and_then(Result::err)),
        };
        let (look, keymap) = (Look::new(&overrides.over(&saved), assets, detected)?, Keymap::new(&saved.keys));
        Ok((Self { look, keymap, saved, overrides, detected, file }, faults))
    }

    pub fn in_force(&self) -> Settings {
        self.overrides.over(&self.saved)
    }

    pub fn speed(&self) -> Speed {
        self.overrides.speed.unwrap_or(self.saved.speed)
    }

    pub fn cells(&self) -> CellSize {
        self.overrides.cells.unwrap_or(self.saved.cells)
    }

    /// Chooses a size until the game is closed, as the flag does.
    pub const fn try_cells(&mut self, size: CellSize) {
        self.overrides.cells = Some(size);
    }

    /// The difficulty that a flag asks for, if one does.
    pub const fn asked_difficulty(&self) -> Option<Difficulty> {
        self.overrides.difficulty
    }

    /// Steps a field on from the value in force. A flag no longer overrides it.
    pub fn turn(&mut self, dial: Dial, by: isize, assets: &Assets) -> Result<(), Setback> {
        let (now, themes) = (self.in_force(), Theme::names(assets));
        match dial {
            Dial::Theme => self.overrides.theme = None,
            Dial::Glyphs => self.overrides.glyphs = None,
            Dial::Colors => self.overrides.colors = None,
            Dial::Speed => self.overrides.speed = None,
            Dial::Cells => self.overrides.cells = None,
            Dial::Difficulty => self.overrides.difficulty = None,
        }
        self.change(assets, |settings| match dial {
            Dial::Theme => settings.theme = next(&themes, &now.theme.to_lowercase(), by),
            Dial::Glyphs => settings.glyphs = next(&GlyphSet::ALL, &now.glyphs, by),
            Dial::Colors => settings.colors = next(&Colors::ALL, &now.colors, by),
            Dial::Speed => settings.speed = next(&Speed::ALL, &now.speed, by),
            Dial::Cells => settings.cells = next(&CellSize::ALL, &now.cells, by),
            Dial::Difficulty => settings.difficulty = next(&Difficulty::ALL, &now.difficulty, by),
        })
    }

    /// Makes a change to the settings in force and to their file.
    pub fn change(&mut self, assets: &Assets, change: impl Fn(&mut Settings)) -> Result<(), Setback> {
        change(&mut self.saved);
        self.keymap = Keymap::new(&self.saved.keys);
        self.look = Look::new(&self.in_force(), assets, self.detected).map_err(Setback::FaultyTheme)?;
        self.file.as_ref().map_or(Ok(()), |path| Settings::change_file(path, assets, change).map_err(Setback::Unsaved))
    }
}
