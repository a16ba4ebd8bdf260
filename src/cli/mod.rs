//! The command line: one file a subcommand.

mod chapter_tally;
mod check;
mod choices;
mod common;
mod completions;
mod contender;
mod failure;
mod generate;
mod import;
mod launch;
mod man;
mod new;
mod pipe;
mod play;
mod query;
mod replay;
mod run;
mod run_tally;
mod script;
mod series;
mod show;
mod sim;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anstream::AutoStream;
use clap::{CommandFactory, Parser, Subcommand};

use crate::files::printable;
use common::{Common, terminal_is_dumb};
use failure::{Failure, report};

/// A roguelike hex tactics game for the terminal. With no command, it opens the title menu.
#[derive(Debug, Parser)]
#[command(
    name = "hexmarch",
    version,
    after_help = "MAP is a path, or the name of a built-in map such as `ford`. A cell is written Q,R, such as -2,3."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    common: Common,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play one map, or a campaign
    Play(play::Play),
    /// Resume the run in progress, or start one
    Run(run::Run),
    /// Play a recorded battle back
    Replay(replay::Playback),
    /// Print a map
    Show(show::Show),
    /// Answer one question about a map, as JSON
    Query(query::Query),
    /// Check maps, campaigns, tables, saves and replays, or folders of them
    Check(check::Check),
    /// Write a commented, playable map or campaign to start from
    New(new::New),
    /// Print a hexagonal Tiled map as a map file
    Import(import::Import),
    /// Print a generated battle as a map file
    Gen(generate::Generate),
    /// Play without a terminal, and print the screen
    Script(script::ScriptArgs),
    /// Play a battle in lines of JSON, over standard input and output
    Pipe(pipe::PipeArgs),
    /// Play bot against bot
    Sim(sim::Sim),
    /// Print the completions for a shell
    Completions(completions::Completions),
    /// Print the manual page
    Man,
}

/// The arguments, with two kinds of value respelt so that clap does not mistake them.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    for place in 1..arguments.len() {
        let word = |place: usize| arguments.get(place).and_then(|word| word.to_str()).unwrap_or_default();
        let is_question = |place| query::Question::has_subcommand(word(place));
        let text = word(place);
        if text.starts_with('-') && text[1..].starts_with(|c: char| c.is_ascii_digit()) && text.contains(',') {
            // A negative cell. Allowing every hyphenated value would spoil the message for a misspelt flag.
            arguments[place] = format!(" {text}").into();
        } else if word(place - 1) == "query" && is_question(place) && is_question(place + 1) {
            // A map with the name of a question.
            arguments[place] = format!("./{text}").into();
        }
    }
    arguments
}

fn run(Cli { command, common }: Cli) -> Result<(), Failure> {
    // Each command decides whether to write colour. The stream makes a Windows console show it.
    let out = &mut BufWriter::with_capacity(1 << 16, AutoStream::always(io::stdout()));
    let result = match command {
        None => launch::title(&common),
        Some(Command::Play(play)) => play.run(&common),
        Some(Command::Run(run)) => run.run(&common),
        Some(Command::Replay(replay)) => replay.run(&common, out),
        Some(Command::Show(show)) => show.run(&common, out),
        Some(Command::Query(query)) => query.run(&common, out),
        Some(Command::Check(check)) => check.run(&common, out),
        Some(Command::New(new)) => new.run(out),
        Some(Command::Import(import)) => import.run(&common, out),
        Some(Command::Gen(generate)) => generate.run(&common, out),
        Some(Command::Script(script)) => script.run(&common, out),
        Some(Command::Pipe(pipe)) => pipe.run(&common, out),
        Some(Command::Sim(sim)) => sim.run(&common, out),
        Some(Command::Completions(completions)) => completions.run(Cli::command(), out),
        Some(Command::Man) => man::page(Cli::command(), out),
    };
    result.and(out.flush().map_err(Failure::Output))
}

/// Runs the program. The status is 0 for success, 1 for a faulty file or request, and 2 for wrong usage.
pub fn main() -> ExitCode {
    let cli = match Cli::try_parse_from(arguments()) {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(usage) => {
            // The message quotes the arguments, which may hold anything.
            let lines: Vec<String> = usage.to_string().lines().map(printable).collect();
            writeln!(io::stderr(), "{}", lines.join("\n")).ok();
            return ExitCode::from(2);
        }
    };
    match run(cli) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::File(faults)) => {
            report(&faults);
            ExitCode::FAILURE
        }
        Err(failure) => {
            writeln!(io::stderr(), "error: {}", printable(&failure.to_string())).ok();
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}
