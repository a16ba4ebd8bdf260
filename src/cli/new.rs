//! `new`: a map to start from.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use clap::Args;

use super::Failure;
use crate::files::{TEMPLATE, printable};

#[derive(Debug, Args)]
pub(super) struct New {
    /// The file to write; it must not exist
    file: PathBuf,
}

impl New {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let name = printable(&self.file.display().to_string());
        let written = File::create_new(&self.file).and_then(|mut file| file.write_all(TEMPLATE.as_bytes()));
        written.map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => Failure::Request(format!("{name} already exists, and `new` never overwrites")),
            _ => Failure::Request(format!("cannot write {name}: {error}")),
        })?;
        Ok(writeln!(out, "Wrote {name}. Edit it beside the game with: hexmarch play {name} --watch")?)
    }
}
