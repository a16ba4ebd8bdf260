//! Colours and glyphs. Everything on screen takes them from one [`Look`].

mod colors;
mod glyphs;
mod palette;
mod theme;

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};

pub use colors::Colors;
pub use glyphs::GlyphSet;
pub(super) use glyphs::Glyphs;
pub(super) use palette::{escape_code, mix};
pub use theme::Theme;

use super::Settings;
use crate::content::{Rgb, Team};
use crate::files::{Assets, Diagnostics};

/// What some words mean for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tone {
    Quiet,
    Plain,
    Good,
    Bad,
    Story,
}

/// A theme, a glyph set and a depth of colour.
#[derive(Clone, Debug)]
pub struct Look {
    pub(super) theme: Theme,
    pub(super) glyphs: &'static Glyphs,
    colors: Colors,
}

pub(super) const fn color(Rgb([r, g, b]): Rgb) -> Color {
    Color::Rgb(r, g, b)
}

pub(super) const fn ink(rgb: Rgb) -> Style {
    Style::new().fg(color(rgb))
}

impl Look {
    /// The look that the settings ask for. `Colors::Auto` stands for `detected`.
    pub fn new(settings: &Settings, assets: &Assets, detected: Colors) -> Result<Self, Diagnostics> {
        let colors = if settings.colors == Colors::Auto { detected } else { settings.colors };
        Ok(Self { theme: Theme::load(&settings.theme, assets)?, glyphs: settings.glyphs.glyphs(), colors })
    }

    /// Whether backgrounds are too few, or too alike, to say anything alone.
    pub(super) fn needs_marks(&self) -> bool {
        self.theme.marks || self.theme.monochrome || self.colors == Colors::Ansi16
    }

    /// Whether shapes can be made of blocks of colour, and not only of characters.
    pub(super) fn has_blocks(&self) -> bool {
        self.glyphs.set == GlyphSet::Unicode && !self.theme.monochrome && self.colors != Colors::Ansi16
    }

    pub(super) const fn base(&self) -> Style {
        ink(self.theme.ink).bg(color(self.theme.paper))
    }

    pub(super) const fn dim(&self) -> Style {
        ink(self.theme.dim)
    }

    pub(super) const fn accent(&self) -> Style {
        ink(self.theme.accent).bold()
    }

    pub(super) const fn team_color(&self, team: Team) -> Rgb {
        match team {
            Team::Player => self.theme.player,
            Team::Enemy => self.theme.enemy,
        }
    }

    pub(super) const fn tone_color(&self, tone: Tone) -> Rgb {
        match tone {
            Tone::Quiet => self.theme.dim,
            Tone::Plain => self.theme.ink,
            Tone::Good => self.theme.good,
            Tone::Bad => self.theme.bad,
            Tone::Story => self.theme.accent,
        }
    }

    /// Text on a solid patch of colour. It is reverse video, so that it survives the loss of colour.
    pub(super) const fn badge(&self, patch: Rgb) -> Style {
        ink(patch).bg(color(self.theme.unit_ink)).reversed().bold()
    }

    /// A foreground and a background as near as the terminal can show them.
    pub(super) fn fit(&self, fg: Color, bg: Color) -> (Color, Color) {
        if self.theme.monochrome { (Color::Reset, Color::Reset) } else { self.colors.fit(fg, bg) }
    }

    /// Brings a finished frame down to the terminal's colours.
    pub(super) fn finish(&self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            (cell.fg, cell.bg) = self.fit(cell.fg, cell.bg);
        }
    }
}
