//! `import`: a hexagonal Tiled map as a map file.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::{Common, Failure};
use crate::files::{Source, import_tiled};

#[derive(Debug, Args)]
pub(super) struct Import {
    /// A map saved by the Tiled editor, as XML (.tmx) or JSON (.tmj, .json)
    file: PathBuf,
}

impl Import {
    pub fn run(self, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
        let text = import_tiled(&Source::read(&self.file)?, &self.file, common.assets()?.tables())?;
        Ok(out.write_all(text.as_bytes())?)
    }
}
