//! The screen. It asks a side's view and shows the answers; it knows no rule and no hidden state.
//!
//! An [`App`] is `update(input)` and `draw()`, with time as an input. The terminal and [`Script`] are two small
//! drivers of it. It holds a stack of `screens/`, which draw with `widgets/` and `map/`, take their colours from
//! `look/`, and take their sentences from `words/`.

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
pub use driver::{Output, Script, ScriptError, TerminalError, Word, run_in_terminal};
pub use input::{Input, Key};
pub use keys::Action;
#[doc(hidden)]
pub use keys::key_table_markdown;
pub(crate) use look::Look;
pub use look::{Colors, GlyphSet, Theme};
pub(crate) use map::Picture;
pub use settings::{CellSize, Overrides, Settings, Speed};
