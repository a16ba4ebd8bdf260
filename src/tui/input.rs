//! Everything that can happen to the screen, time included.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::data::{brief, suggestion};
use crate::hex::{Direction, Hex};

/// One input to an [`App`](super::App).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// A key was pressed.
    Key(Key),
    /// A key that [`Key`] cannot name was pressed, such as F5 or Ctrl-X.
    UnknownKey,
    /// The left button was pressed at a column and a row.
    Click(u16, u16),
    /// The right button was pressed.
    RightClick,
    /// The pointer moved to a column and a row.
    Hover(u16, u16),
    /// The wheel turned by some rows; down is positive.
    Wheel(i16),
    /// The screen has a new width and height.
    Resize(u16, u16),
    /// Time passed.
    Tick(Duration),
    /// The cursor goes to a cell.
    Goto(Hex),
    /// The unit that is acting finishes, looking this way.
    Face(Direction),
    /// The map or a table was saved.
    Reload,
}

/// A key, as scripts and settings name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[allow(missing_docs, reason = "the variants are the keys")]
#[non_exhaustive]
pub enum Key {
    Char(char),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
}

const NAMES: [(&str, Key); 14] = [
    ("space", Key::Char(' ')),
    ("enter", Key::Enter),
    ("esc", Key::Esc),
    ("tab", Key::Tab),
    ("backtab", Key::BackTab),
    ("backspace", Key::Backspace),
    ("left", Key::Left),
    ("right", Key::Right),
    ("up", Key::Up),
    ("down", Key::Down),
    ("home", Key::Home),
    ("end", Key::End),
    ("pageup", Key::PageUp),
    ("pagedown", Key::PageDown),
];

impl FromStr for Key {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let named = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, key)| key);
        named.or_else(|| word.parse().ok().filter(|c: &char| !c.is_control()).map(Self::Char)).ok_or_else(|| {
            let help = suggestion(word, NAMES.iter().map(|&(name, _)| name));
            format!("`{}` is neither one character nor the name of a key: {help}", brief(word))
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMES.iter().find(|(_, key)| key == self), self) {
            (None, Self::Char(c)) => c.fmt(f),
            (named, _) => f.pad(named.map_or("", |(name, _)| name)),
        }
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        word.parse()
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.to_string()
    }
}
