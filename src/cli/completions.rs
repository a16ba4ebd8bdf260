//! `completions`: a script for a shell, written from the argument definitions.

use std::io::Write;

use clap::{Arg, Args, ValueHint};
use clap_complete::Shell;

use super::Failure;

#[derive(Debug, Args)]
pub(super) struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, program: clap::Command, out: &mut impl Write) -> Result<(), Failure> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut files_for_paths_only(program), "hexmarch", &mut script);
        Ok(out.write_all(&script)?)
    }
}

/// Shells offer file names for any value that they are told nothing about, even a number.
fn files_for_paths_only(command: clap::Command) -> clap::Command {
    let hint = |arg: Arg| {
        let unexplained = arg.get_action().takes_values() && arg.get_value_hint() == ValueHint::Unknown;
        if unexplained { arg.value_hint(ValueHint::Other) } else { arg }
    };
    command.mut_args(hint).mut_subcommands(files_for_paths_only)
}
