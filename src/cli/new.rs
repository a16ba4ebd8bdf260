//! `new`: a map or a campaign to start from.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::Failure;
use crate::files::{CampaignFolder, TEMPLATE, printable};

#[derive(Debug, Args)]
pub(super) struct New {
    /// The file to write, which must not exist; for a campaign, a folder that is new or empty
    path: PathBuf,
    /// Write a campaign of two chapters
    #[arg(long)]
    campaign: bool,
}

fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    File::create_new(path)?.write_all(contents)
}

fn write_campaign(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    if folder.read_dir()?.flatten().any(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        return Err(ErrorKind::AlreadyExists.into());
    }
    CampaignFolder::template().try_for_each(|(name, contents)| write(&folder.join(name), contents))
}

impl New {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let name = printable(&self.path.display().to_string());
        let written = if self.campaign { write_campaign(&self.path) } else { write(&self.path, TEMPLATE.as_bytes()) };
        written.map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => Failure::Request(format!("{name} already exists, and `new` never overwrites")),
            _ => Failure::Request(format!("cannot write {name}: {error}")),
        })?;
        if self.campaign {
            return Ok(writeln!(
                out,
                "Wrote {name}, with campaign.ron and two chapters. Play it with: hexmarch play {name}"
            )?);
        }
        Ok(writeln!(out, "Wrote {name}. Edit it beside the game with: hexmarch play {name} --watch")?)
    }
}
