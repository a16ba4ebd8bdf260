//! Importing hexagonal maps from the Tiled editor.
//!
//! `xml.rs` gives a TMX file the shape of Tiled's JSON, and `format.rs` has that shape. `tiles.rs` unpacks layers,
//! `lattice.rs` says where tiles and pixels lie, `survey.rs` finds what is on each cell, and `text.rs` writes the map.

mod format;
mod lattice;
mod sources;
mod survey;
mod text;
mod tiles;
mod xml;

use std::path::Path;

use super::{Diagnostic, Diagnostics, Source};
use crate::content::Tables;
use sources::Sources;
use survey::Survey;

/// The text of a map file for a Tiled map. Its tilesets are looked for from the folder of `path`.
pub fn import_tiled(source: &Source, path: &Path, tables: &Tables) -> Result<String, Diagnostics> {
    let import = || {
        let survey = Survey::of(&sources::parse(source.text())?, &mut Sources::beside(path), tables)?;
        text::write(&survey, path, tables)
    };
    import().map_err(|cause: String| Diagnostic::about(source.name(), cause).into())
}
