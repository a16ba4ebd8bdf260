//! RON in and out: reading text, placing faults in it, showing them, and writing files safely.

mod assets;
mod campaign;
mod diagnostic;
pub(crate) mod disk;
#[cfg(feature = "terminal")]
pub(crate) mod edit;
mod fault_in_text;
mod json;
mod misspelt;
mod recover;
mod source;
mod syntax;
mod tiled;
mod tree;
mod write;

pub use assets::{Assets, Map};
#[doc(hidden)]
pub use assets::{TABLE_FILES, TEMPLATE};
pub use campaign::CampaignFolder;
#[doc(hidden)]
pub use diagnostic::printable;
pub use diagnostic::{Diagnostic, Diagnostics, Position, Severity};
pub(crate) use disk::write_atomically;
pub(crate) use json::json_line;
pub use source::{MAX_BYTES, Source};
pub(crate) use syntax::from_ron_line;
pub use tiled::import_tiled;
pub use write::map_text;
pub(crate) use write::ron_line;
pub(crate) use write::ron_text;
