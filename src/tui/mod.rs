//! The screen. It asks a side's view and shows the answers; it knows no rule and no hidden state.
//!
//! An [`App`] is `update(input)` and `draw()`, with time as an input. The terminal and [`Script`] are two small
//! drivers of it.

mod app;
mod driver;
mod input;
mod keys;
mod layouts;
mod look;
mod map;
mod preferences;
mod screens;
mod settings;
mod widgets;
mod words;

pub use app::{App, Options, Start};
pub(crate) use driver::json_line;
pub use driver::{Output, Script, ScriptError, TerminalError, Word, run_in_terminal};
pub use input::{Input, Key};
pub use keys::{Action, key_table_markdown};
pub use look::{Colors, GlyphSet, Look, Theme};
pub use map::Picture;
pub use settings::{Overrides, Settings, Speed};
