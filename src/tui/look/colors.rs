//! How many colours a terminal has: the names for that, and finding it out.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::data::any_case::AnyCase;
use crate::hex::UnknownName;

/// Terminals with 24-bit colour, by a word in their `TERM`. That is all that ssh passes on.
const TRUECOLOR_TERMINALS: [&str; 9] =
    ["direct", "truecolor", "kitty", "alacritty", "ghostty", "foot", "wezterm", "contour", "rio"];

/// How many colours the terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Colors {
    /// As many as the environment says.
    Auto,
    /// 24-bit colour.
    Truecolor,
    /// The 256 of xterm.
    Ansi256,
    /// The basic 16.
    Ansi16,
}

impl Colors {
    const NAMES: &'static [&'static str] = &["Auto", "Truecolor", "Ansi256", "Ansi16"];

    /// What the command line calls each value.
    pub(crate) const FLAG_WORDS: &'static [&'static str] = &["auto", "truecolor", "256", "16"];

    /// Every value, in order.
    pub const ALL: [Self; 4] = [Self::Auto, Self::Truecolor, Self::Ansi256, Self::Ansi16];

    /// The name that files use.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// What the environment says that the terminal has.
    pub fn detect() -> Self {
        let var = |name| std::env::var(name).unwrap_or_default();
        let is_truecolor = |word: &str| TRUECOLOR_TERMINALS.iter().any(|name| word.starts_with(name));
        match var("TERM") {
            _ if matches!(var("COLORTERM").as_str(), "truecolor" | "24bit") => Self::Truecolor,
            // Terminals that set no name, as on Windows, are modern ones.
            term if term.is_empty() || term.split('-').any(is_truecolor) => Self::Truecolor,
            term if term.contains("256") => Self::Ansi256,
            _ => Self::Ansi16,
        }
    }
}

impl fmt::Display for Colors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Colors {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, UnknownName> {
        let spellings = |colors: Self| [colors.name(), Self::FLAG_WORDS[colors as usize]];
        let is_meant = |&colors: &Self| spellings(colors).iter().any(|name| name.eq_ignore_ascii_case(word));
        Self::ALL.into_iter().find(is_meant).ok_or(UnknownName { expected: Self::FLAG_WORDS })
    }
}

impl Serialize for Colors {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Colors {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // People write the flag's `256` here. RON's own complaint, that it is not a name, would leave them guessing.
        let misspelt = |_| de::Error::custom("write `Ansi256`, `Ansi16`, `Truecolor` or `Auto`, with no quotes");
        Self::deserialize(AnyCase(deserializer)).map_err(misspelt)
    }
}
