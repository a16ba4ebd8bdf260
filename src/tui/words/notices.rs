//! What is said when something is refused or goes wrong.

use crate::game::flow::Unsaved;
use crate::tui::Key;

pub const UNKNOWN_KEY: &str = "that key does nothing here";
pub const QUESTION_WAITING: &str = "a question is waiting: answer it first";
pub const NO_BATTLE: &str = "no battle is on screen";

pub const CANNOT_OPEN: &str = "That cannot be opened";
pub const RUN_IS_STUCK: &str = "The run cannot go on";
pub const FAULTY_SETTINGS: &str = "The settings file has a fault, so the defaults apply";
pub const FAULTY_THEME: &str = "The theme has a fault";
pub const FAULTY_EDIT: &str = "This save has a fault; the last good map is below";

pub fn too_small(needed: (u16, u16), (width, height): (u16, u16)) -> String {
    format!("Too small: needs {}x{}, has {width}x{height}.", needed.0, needed.1)
}

/// `latin` is what the key would be in a Latin layout, as far as that is known.
pub fn unbound(key: Key, latin: Key, help_key: &str) -> String {
    match latin {
        Key::Char(c) if c.is_alphabetic() && !c.is_ascii() => format!("`{key}` is not bound: try a Latin layout"),
        _ => format!("`{key}` is not bound: `{help_key}` lists the keys"),
    }
}

pub fn unsaved(unsaved: &Unsaved) -> String {
    match unsaved {
        Unsaved::Game(error) => format!("Not saved: {error}"),
        Unsaved::Keepsake(error) => format!("Record not kept: {error}"),
    }
}

pub fn settings_unsaved(cause: &str) -> String {
    format!("not saved: {cause}")
}
