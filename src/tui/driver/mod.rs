//! The two drivers of an [`App`](super::App): a real terminal, and a script on a virtual clock.

mod platform;
mod script;
mod terminal;
mod watch;

pub(crate) use script::json_line;
pub use script::{Output, Script, ScriptError, Word};
pub use terminal::{TerminalError, run_in_terminal};

use super::Input;

/// What the terminal's loop waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Message {
    Input(Input),
    /// Ctrl-C, a signal, or the end of the terminal.
    Stop,
    Suspend,
    /// The screen may have been resized or written over.
    Redraw,
}
