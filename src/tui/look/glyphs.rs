//! The three sets of characters.

use ratatui::symbols::border;

use crate::data::named_enum;

named_enum! {
    /// The characters that the screen is drawn with.
    #[non_exhaustive]
    pub enum GlyphSet {
        /// Nothing outside ASCII, but for an author's own text.
        Ascii,
        /// Arrows, bars and box lines.
        Unicode,
        /// Terrain as kanji. The map holds nothing whose width is in doubt on an East Asian terminal.
        Kanji,
    }
}

#[derive(Debug)]
pub(in crate::tui) struct Glyphs {
    pub set: GlyphSet,
    /// The mark beside a unit's letter, by the direction that it faces.
    pub facings: [char; 6],
    /// The same in the corners of a larger cell: up-right, the two for right, and so on clockwise.
    pub corners: [char; 8],
    /// The corners of a large cell in reading order.
    pub brackets: [char; 4],
    /// Beside the harm that would be fatal.
    pub fatal: char,
    pub path: char,
    pub potion: [char; 2],
    pub spikes: [char; 2],
    pub visit: [char; 2],
    pub missile: char,
    /// The full and the empty part of a bar.
    pub bar: [&'static str; 2],
    pub separator: &'static str,
    pub becomes: &'static str,
    pub border: border::Set<'static>,
}

const ASCII: Glyphs = Glyphs {
    set: GlyphSet::Ascii,
    facings: ['/', '>', '\\', '/', '<', '\\'],
    corners: ['/', '>', '>', '\\', '/', '<', '<', '\\'],
    brackets: ['[', ']', '[', ']'],
    fatal: 'X',
    path: 'o',
    potion: ['@', ' '],
    spikes: ['x', 'x'],
    visit: ['(', ')'],
    missile: '*',
    bar: ["#", "."],
    separator: " - ",
    becomes: "->",
    border: border::Set {
        top_left: "+",
        top_right: "+",
        bottom_left: "+",
        bottom_right: "+",
        vertical_left: "|",
        vertical_right: "|",
        horizontal_top: "-",
        horizontal_bottom: "-",
    },
};

const UNICODE: Glyphs = Glyphs {
    set: GlyphSet::Unicode,
    facings: ['↗', '→', '↘', '↙', '←', '↖'],
    corners: ['◥', '◣', '◤', '◢', '◣', '◥', '◢', '◤'],
    brackets: ['┌', '┐', '└', '┘'],
    fatal: '†',
    path: '•',
    potion: ['♥', ' '],
    spikes: ['×', '×'],
    visit: ['⌂', ' '],
    missile: '•',
    bar: ["■", "·"],
    separator: " · ",
    becomes: "→",
    border: border::ROUNDED,
};

const KANJI: Glyphs = Glyphs { set: GlyphSet::Kanji, ..ASCII };

impl GlyphSet {
    /// `Unicode`, unless the environment names a console or an old terminal, whose fonts lack the diagonal arrows.
    pub fn detect() -> Self {
        let term = std::env::var("TERM").unwrap_or_default();
        let is_dec = |word: &str| word.strip_prefix("vt").is_some_and(|model| model.starts_with(char::is_numeric));
        let is_plain = |word: &str| matches!(word, "linux" | "dumb" | "ansi" | "cons25") || is_dec(word);
        if term.split(['-', '.']).any(is_plain) { Self::Ascii } else { Self::Unicode }
    }

    pub(super) const fn glyphs(self) -> &'static Glyphs {
        match self {
            Self::Ascii => &ASCII,
            Self::Unicode => &UNICODE,
            Self::Kanji => &KANJI,
        }
    }
}
