//! The screen. It asks a side's view and shows the answers; it knows no rule and no hidden state.
//!
//! An [`App`] is `update(input)` and `draw()`, with time as an input. The terminal and [`Script`] are two small
//! drivers of it.

mod animation;
mod app;
mod battle;
mod camp;
mod driver;
mod forecast;
mod help;
mod input;
mod keys;
mod look;
mod map;
mod menu;
mod page;
mod panels;
mod replay;
mod settings;
mod table;
mod text;
mod words;

pub use app::{App, Options, Start};
pub(crate) use driver::json_line;
pub use driver::{Output, Script, ScriptError, TerminalError, Word, run_in_terminal};
pub use input::{Input, Key};
pub use keys::{Action, key_table_markdown};
pub use look::{Colors, GlyphSet, Look, Theme};
pub use map::Picture;
pub use settings::{Overrides, Settings, Speed};
