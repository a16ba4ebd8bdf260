//! RON in and out: reading text, placing faults in it, showing them, and writing files safely.

mod assets;
mod diagnostic;
mod recover;
mod source;
mod syntax;
mod tree;
mod write;

pub use assets::{Assets, Map, TABLE_FILES, TEMPLATE};
pub use diagnostic::{Diagnostic, Diagnostics, Position, Severity, printable};
pub use source::{MAX_BYTES, Source};
pub use write::{map_text, ron_line, ron_text, write_atomically};
