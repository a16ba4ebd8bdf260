//! RON in and out: reading text, placing faults in it, showing them, and writing files safely.

mod assets;
mod diagnostic;
pub(crate) mod disk;
#[cfg(feature = "terminal")]
pub(crate) mod edit;
mod fault_in_text;
mod misspelt;
mod recover;
mod source;
mod syntax;
mod tree;
mod write;

pub use assets::{Assets, Map, TABLE_FILES, TEMPLATE};
pub use diagnostic::{Diagnostic, Diagnostics, Position, Severity, printable};
pub use disk::write_atomically;
pub use source::{MAX_BYTES, Source};
pub(crate) use syntax::from_ron_line;
pub use write::{map_text, ron_line, ron_text};
