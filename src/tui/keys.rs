//! The one key table. It feeds the input, the key line, the help page and the manual.

use std::fmt::Write;

use super::Key;
use crate::data::named_enum;
use crate::hex::Direction;

macro_rules! key_table {
    ($($action:ident $keys:literal $help:literal)+) => {
        named_enum! {
            /// What a key can be bound to.
            #[non_exhaustive]
            pub enum Action { $(#[doc = $help] $action,)+ }
        }

        impl Action {
            /// What it does.
            pub const fn help(self) -> &'static str {
                [$($help),+][self as usize]
            }

            /// The keys that it has unless the settings give others.
            pub fn default_keys(self) -> Vec<Key> {
                [$($keys),+][self as usize].split(' ').filter_map(|word| word.parse().ok()).collect()
            }
        }
    };
}

key_table! {
    Confirm    "enter space 5" "Select and confirm; on an enemy, show its danger zone"
    Back       "esc"           "Step back; skip the enemy's turn"
    Left       "left"          "Cursor left; turn the facing; another cell to strike from"
    Right      "right"         "Cursor right; turn the facing; another cell to strike from"
    Up         "up k 8"        "Cursor up; another target"
    Down       "down j 2"      "Cursor down; another target"
    West       "h 4"           "Cursor left; face left"
    East       "l 6"           "Cursor right; face right"
    NorthWest  "y 7 home"      "Cursor up-left; face up-left"
    NorthEast  "u 9 pageup"    "Cursor up-right; face up-right"
    SouthWest  "b 1 end"       "Cursor down-left; face down-left"
    SouthEast  "n 3 pagedown"  "Cursor down-right; face down-right"
    FarLeft    "H"             "Cursor eight cells left"
    FarRight   "L"             "Cursor eight cells right"
    FarUp      "K"             "Cursor eight rows up"
    FarDown    "J"             "Cursor eight rows down"
    Next       "tab"           "Next unit, or next target, the best first"
    Previous   "backtab"       "Previous unit, or previous target"
    Ability    "a v"           "Use an ability of the selected unit; again for its next one"
    March      "f"             "Move to the cursor and wait; on a unit, offer it a safe step forward"
    Advance    "p"             "March every unit that has no target toward the cursor, or the objective"
    EndTurn    "e"             "End the turn"
    Undo       "z backspace"   "Undo"
    Rewind     "Z"             "Rewind to the start of the turn, once a battle"
    Danger     "d"             "Show where known enemies could strike, and how many"
    Cones      "c"             "Show the cone of the unit under the cursor, then every enemy's"
    Layer      "i"             "Show hit points, then height, then fences inside the cells"
    Cells      "."             "Draw the cells at another size"
    Rotate     "r"             "Turn the view by a sixth"
    Overview   "m"             "Show the whole map"
    Roster     "o"             "List every known unit"
    Log        "g"             "Read the whole log"
    Watch      "w"             "Hand your side to a bot, or take it back; in a replay, see it as each side"
    Faster     "+ ="           "Play a replay faster"
    Slower     "-"             "Play a replay slower"
    Settings   "s"             "Settings"
    Title      "t"             "Leave for the title menu"
    Help       "?"             "Help"
    Quit       "q"             "Quit"
}

impl Action {
    /// The direction on screen that it points in, if it is one of the six.
    pub(super) const fn direction(self) -> Option<Direction> {
        Some(match self {
            Self::NorthEast => Direction::UpRight,
            Self::East => Direction::Right,
            Self::SouthEast => Direction::DownRight,
            Self::SouthWest => Direction::DownLeft,
            Self::West => Direction::Left,
            Self::NorthWest => Direction::UpLeft,
            _ => return None,
        })
    }

    /// -1 or 1 if it goes up or down a list.
    pub(super) const fn vertical(self) -> Option<isize> {
        match self {
            Self::Up | Self::Previous => Some(-1),
            Self::Down | Self::Next => Some(1),
            _ => None,
        }
    }

    /// -1 or 1 if it goes left or right.
    pub(super) const fn horizontal(self) -> Option<isize> {
        match self {
            Self::Left | Self::West => Some(-1),
            Self::Right | Self::East => Some(1),
            _ => None,
        }
    }
}

/// A long move through a list or a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leap {
    PageUp,
    PageDown,
    First,
    Last,
}

impl Leap {
    pub const fn of(key: Key) -> Option<Self> {
        match key {
            Key::PageUp => Some(Self::PageUp),
            Key::PageDown => Some(Self::PageDown),
            Key::Home => Some(Self::First),
            Key::End => Some(Self::Last),
            _ => None,
        }
    }

    /// Where it lands from `place`, among places up to `last` of which a `page` shows at once.
    pub fn landing(self, place: usize, page: usize, last: usize) -> usize {
        match self {
            Self::PageUp => place.min(last).saturating_sub(page),
            Self::PageDown => place.saturating_add(page).min(last),
            Self::First => 0,
            Self::Last => last,
        }
    }
}

/// One entry of the key line: the actions whose first keys are shown, and what they do now.
pub(super) type Hint = (&'static [Action], &'static str);

pub(super) const UP_DOWN: &[Action] = &[Action::Up, Action::Down];
pub(super) const LEFT_RIGHT: &[Action] = &[Action::Left, Action::Right];
pub(super) const CHOOSE: Hint = (&[Action::Confirm], "choose");
pub(super) const SELECT: Hint = (UP_DOWN, "select");
pub(super) const BACK: Hint = (&[Action::Back], "back");
pub(super) const QUIT: Hint = (&[Action::Quit], "quit");

/// The keys in force, by action.
#[derive(Clone, Debug)]
pub struct Keymap(Vec<Vec<Key>>);

impl Keymap {
    /// The default keys with some actions rebound. A rebound key leaves the action that had it.
    pub fn new(rebound: &[(Action, Vec<Key>)]) -> Self {
        let taken = |key: &Key| rebound.iter().any(|(_, keys)| keys.contains(key));
        let keys = |action: Action| match rebound.iter().find(|(other, _)| *other == action) {
            Some((_, keys)) => keys.clone(),
            None => action.default_keys().into_iter().filter(|key| !taken(key)).collect(),
        };
        Self(Action::ALL.map(keys).into())
    }

    pub fn action(&self, key: Key) -> Option<Action> {
        Action::ALL.into_iter().find(|&action| self.keys(action).contains(&key))
    }

    pub fn keys(&self, action: Action) -> &[Key] {
        &self.0[action as usize]
    }

    /// All of an action's keys.
    pub fn listed(&self, action: Action) -> String {
        self.keys(action).iter().map(Key::to_string).collect::<Vec<_>>().join(" ")
    }

    /// The first key of each action.
    pub fn label(&self, actions: &[Action]) -> String {
        let firsts: Vec<String> =
            actions.iter().filter_map(|&action| self.keys(action).first()).map(Key::to_string).collect();
        firsts.join(if firsts.len() > 2 && firsts.iter().all(|key| key.len() == 1) { "" } else { "/" })
    }
}

/// The default keys as the manual shows them.
pub fn key_table_markdown() -> String {
    Action::ALL.into_iter().fold("| Keys | Action | Does |\n|---|---|---|\n".to_owned(), |mut table, action| {
        let keys: Vec<String> = action.default_keys().iter().map(|key| format!("`{key}`")).collect();
        writeln!(table, "| {} | {action} | {} |", keys.join(" "), action.help()).ok();
        table
    })
}
