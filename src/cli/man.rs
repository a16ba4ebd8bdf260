//! `man`: the manual page, written from the argument definitions.

use std::io::Write;

use clap_mangen::Man;

use super::Failure;

/// One page, with a section for each command.
pub(super) fn page(program: clap::Command, out: &mut impl Write) -> Result<(), Failure> {
    let program = program.disable_help_subcommand(true);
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
