//! The two drivers of an [`App`](super::App): a real terminal, and a script on a virtual clock.

#[cfg(unix)]
mod decode;
mod platform;
mod script;
mod tenancy;
mod terminal;
mod trail;
#[cfg(unix)]
mod unix_input;
mod watch;
#[cfg(not(unix))]
mod windows_input;

pub use script::{Output, Script, ScriptError, Word};
pub use terminal::{TerminalError, run_in_terminal};

use super::Input;

/// How many rows one notch of the wheel scrolls.
const WHEEL_ROWS: i16 = 2;

/// What the terminal's loop waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Message {
    Input(Input),
    /// Ctrl-C, a signal, or the end of the terminal.
    Stop,
    Suspend,
    /// The process was stopped and runs again, in the foreground or not.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix stops a process"))]
    Continued,
    /// The screen may have been resized or written over.
    Redraw,
}

impl Message {
    /// What Ctrl with a letter means.
    const fn of_control(letter: char) -> Self {
        match letter.to_ascii_lowercase() {
            'c' => Self::Stop,
            'z' => Self::Suspend,
            'l' => Self::Redraw,
            _ => Self::Input(Input::UnknownKey),
        }
    }
}
