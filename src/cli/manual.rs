//! `completions` and `man`, both written from the argument definitions.

use std::io::Write;

use clap::{Arg, Args, CommandFactory, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;

use super::{Cli, Failure};

#[derive(Debug, Args)]
pub(super) struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut files_for_paths_only(Cli::command()), "hexmarch", &mut script);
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

/// One page, with a section for each command.
pub(super) fn page(out: &mut impl Write) -> Result<(), Failure> {
    let program = Cli::command().disable_help_subcommand(true);
    let top = Man::new(program.clone());
    top.render_title(out)?;
    top.render_name_section(out)?;
    top.render_synopsis_section(out)?;
    top.render_options_section(out)?;
    program.get_subcommands().try_for_each(|command| section("hexmarch", command, out))?;
    Ok(top.render_extra_section(out)?)
}

fn section(parent: &str, command: &clap::Command, out: &mut impl Write) -> std::io::Result<()> {
    let name = format!("{parent} {}", command.get_name());
    let (man, mut body) = (Man::new(command.clone().bin_name(&name).disable_help_flag(true)), Vec::new());
    man.render_synopsis_section(&mut body)?;
    man.render_description_section(&mut body)?;
    man.render_options_section(&mut body)?;
    writeln!(out, ".SH \"{}\"", name.to_uppercase())?;
    for line in String::from_utf8_lossy(&body).lines() {
        writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
    }
    command.get_subcommands().try_for_each(|inner| section(&format!("{name} MAP"), inner, out))
}
