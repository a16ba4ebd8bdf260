//! The command line: one file a subcommand.

mod check;
mod choices;
mod generate;
mod manual;
mod new;
mod play;
mod query;
mod script;
mod show;
mod sim;

use std::ffi::OsString;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anstream::AutoStream;
use clap::{Args, Parser, Subcommand, ValueHint};

use crate::files::{Assets, Diagnostics, printable};
use crate::tui::{Colors, GlyphSet, Overrides, Speed, Theme};
use choices::Choices;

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

#[derive(Debug, Args)]
#[command(next_help_heading = "Options for every command")]
struct Common {
    /// A folder whose tables replace the built-in ones
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    assets: Option<PathBuf>,
    /// dark, light, colorblind, monochrome, or a theme in the assets
    #[arg(long, global = true, value_name = "NAME", hide_possible_values = true)]
    #[arg(value_parser = Choices::<String>::offering(Theme::BUILT_IN))]
    theme: Option<String>,
    /// The characters to draw with
    #[arg(long, global = true, value_name = "SET", value_parser = Choices::<GlyphSet>::offering(GlyphSet::ALL))]
    glyphs: Option<GlyphSet>,
    /// How many colours the terminal has
    #[arg(long, global = true, value_name = "DEPTH", alias = "colours")]
    #[arg(value_parser = Choices::<Colors>::offering(Colors::FLAG_WORDS))]
    colors: Option<Colors>,
    /// How fast animations run
    #[arg(long, global = true, value_parser = Choices::<Speed>::offering(Speed::ALL))]
    speed: Option<Speed>,
}

fn terminal_is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

fn color_is_unwanted() -> bool {
    terminal_is_dumb() || std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
}

impl Common {
    fn assets(&self) -> Result<Assets, Diagnostics> {
        Assets::load(self.assets.as_deref())
    }

    fn flags(&self) -> Overrides {
        Overrides { theme: self.theme.clone(), glyphs: self.glyphs, colors: self.colors, speed: self.speed }
    }

    /// The flags, and what the environment asks for where they are silent.
    fn overrides(&self) -> Overrides {
        Overrides {
            theme: self.theme.clone().or_else(|| color_is_unwanted().then(|| "monochrome".into())),
            ..self.flags()
        }
    }
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play one map
    Play(play::Play),
    /// Resume the run in progress, or start one
    Run(play::Run),
    /// Play a recorded battle back
    Replay(play::Playback),
    /// Print a map
    Show(show::Show),
    /// Answer one question about a map, as JSON
    Query(query::Query),
    /// Check maps, tables, saves and replays, or folders of them
    Check(check::Check),
    /// Write a commented, playable map to start from
    New(new::New),
    /// Print a generated battle as a map file
    Gen(generate::Generate),
    /// Play without a terminal, and print the screen
    Script(script::ScriptArgs),
    /// Play bot against bot
    Sim(sim::Sim),
    /// Print the completions for a shell
    Completions(manual::Completions),
    /// Print the manual page
    Man,
}

/// Why a command failed.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    File(#[from] Diagnostics),
    #[error("{0}")]
    Request(String),
    #[error("{0}")]
    Usage(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    #[allow(clippy::needless_pass_by_value, reason = "it is handed to `map_err`")]
    fn request(cause: impl ToString) -> Self {
        Self::Request(cause.to_string())
    }
}

fn report(faults: &Diagnostics) {
    let text = faults.render(io::stderr().is_terminal() && !color_is_unwanted());
    writeln!(AutoStream::always(io::stderr()), "{text}\n").ok();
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
        None => play::title(&common),
        Some(Command::Play(play)) => play.run(&common),
        Some(Command::Run(run)) => run.run(&common),
        Some(Command::Replay(replay)) => replay.run(&common),
        Some(Command::Show(show)) => show.run(&common, out),
        Some(Command::Query(query)) => query.run(&common, out),
        Some(Command::Check(check)) => check.run(&common, out),
        Some(Command::New(new)) => new.run(out),
        Some(Command::Gen(generate)) => generate.run(&common, out),
        Some(Command::Script(script)) => script.run(&common, out),
        Some(Command::Sim(sim)) => sim.run(&common, out),
        Some(Command::Completions(completions)) => completions.run(out),
        Some(Command::Man) => manual::page(out),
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
