//! The values of `--player` and `--enemy`, and the programs that they start.

use std::fmt;
use std::io::{self, IsTerminal};
use std::str::FromStr;
use std::time::Duration;

use clap::Args;

use super::Failure;
use super::choices::Choices;
use crate::bot::BotKind;
use crate::data::same_name;
use crate::game::{Cast, Contender, Program};
use crate::hex::UnknownName;

const EXEC: &str = "exec:";
const HUMAN: &str = "human";

/// Who is to play a side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Who {
    Human,
    Bot(BotKind),
    Exec(String),
}

impl FromStr for Who {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, UnknownName> {
        match word.strip_prefix(EXEC) {
            Some(command) => Ok(Self::Exec(command.into())),
            None if same_name(word, HUMAN) => Ok(Self::Human),
            None => word.parse().map(Self::Bot),
        }
    }
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str(HUMAN),
            Self::Bot(kind) => f.write_str(&kind.name().to_lowercase()),
            Self::Exec(command) => write!(f, "{EXEC}{command}"),
        }
    }
}

impl Who {
    pub fn parser(offers_human: bool) -> Choices<Self> {
        Choices::offering(offers_human.then_some(Self::Human).into_iter().chain(BotKind::ALL.map(Self::Bot)))
    }

    /// Starts it if it is a program. A person is no contender.
    pub fn engage(&self, patience: &Patience, shows_errors: bool) -> Result<Option<Contender>, Failure> {
        Ok(match self {
            Self::Human => None,
            &Self::Bot(kind) => Some(Contender::Bot(kind)),
            Self::Exec(command) => Some(Contender::Program(
                Program::start(command, patience.timeout, shows_errors).map_err(Failure::request)?,
            )),
        })
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give the seconds as a number from 0.001 to 86400")
}

#[derive(Debug, Args)]
pub(super) struct Patience {
    /// How long an `exec:` program may take over one command
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
}

/// Who plays a map on the screen.
#[derive(Debug, Args)]
pub(super) struct Seating {
    /// A bot or "exec:PROGRAM ARGS", to play your side until you take over
    #[arg(long, value_name = "WHO", requires = "map", hide_possible_values = true, value_parser = Who::parser(true))]
    player: Option<Who>,
    /// human, a bot or "exec:PROGRAM ARGS" [default: the difficulty's bot]
    #[arg(long, value_name = "WHO", requires = "map", hide_possible_values = true, value_parser = Who::parser(true))]
    enemy: Option<Who>,
    #[command(flatten)]
    patience: Patience,
}

impl Seating {
    /// A campaign's story and saves are one player's.
    pub fn refuse_for_campaign(&self) -> Result<(), Failure> {
        if self.player.is_some() || self.enemy.is_some() {
            return Err(Failure::Usage("--player and --enemy are for one map or chapter, not a whole campaign".into()));
        }
        Ok(())
    }

    pub fn cast(&self) -> Result<Cast, Failure> {
        // What a program printed there would be written over the screen.
        let shows_errors = !io::stderr().is_terminal();
        let engage = |who: &Option<Who>| who.as_ref().map_or(Ok(None), |who| who.engage(&self.patience, shows_errors));
        let is_for_two = self.enemy == Some(Who::Human);
        if is_for_two && self.player.as_ref().is_some_and(|who| *who != Who::Human) {
            return Err(Failure::Usage("--enemy human is for two people, so it cannot go with --player".into()));
        }
        Ok(Cast { contenders: [engage(&self.player)?, engage(&self.enemy)?], is_for_two })
    }
}

/// Stops some contenders' programs when it is dropped, even if a thread still waits for one of them.
pub(super) struct Programs(pub Vec<Program>);

impl Programs {
    pub fn of<'a>(contenders: impl IntoIterator<Item = &'a Contender>) -> Self {
        let program =
            |one: &Contender| if let Contender::Program(program) = one { Some(program.clone()) } else { None };
        Self(contenders.into_iter().filter_map(program).collect())
    }

    /// Has a signal that ends the game stop them first. They are in process groups of their own, which Ctrl-C misses.
    pub fn stop_on_signals(&self) -> Result<(), Failure> {
        #[cfg(unix)]
        if !self.0.is_empty() {
            use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
            let signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM]);
            let (mut signals, programs) = (signals.map_err(Failure::request)?, self.0.clone());
            std::thread::spawn(move || {
                let signal = signals.forever().next();
                Program::stop_all_then(&programs, || signal.map(signal_hook::low_level::emulate_default_handler));
            });
        }
        Ok(())
    }
}

impl Drop for Programs {
    fn drop(&mut self) {
        self.0.iter().for_each(Program::stop);
    }
}
