//! One battle over a pair of streams.

use std::io::{self, BufRead, Write};

use super::envoy::Heard;
use super::{Envoy, LONGEST_LINE, next_line};
use crate::battle::{Battle, Command};
use crate::bot::{Bot, BotKind};
use crate::content::Team;

/// The terms of a battle that is played over the line protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pipe {
    /// The side that the outside program plays, or `None` for both.
    pub side: Option<Team>,
    /// The bot that plays the other side.
    pub bot: BotKind,
    /// The seed of the dice and the bot.
    pub seed: u64,
}

fn send(out: &mut impl Write, lines: &str) -> io::Result<()> {
    out.write_all(lines.as_bytes()).and_then(|()| out.flush())
}

/// `None` at the end of the input.
fn command(envoy: &mut Envoy, input: &mut impl BufRead, out: &mut impl Write) -> io::Result<Option<Command>> {
    loop {
        send(out, &envoy.prompt())?;
        let Some(line) = next_line(input)? else { return Ok(None) };
        if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        if let Heard::Command(command) = envoy.hear(&line) {
            return Ok(Some(command));
        }
    }
}

impl Pipe {
    /// Plays a battle that has not begun, until it is over or the input ends.
    pub fn play(self, start: &Battle, input: &mut impl BufRead, out: &mut impl Write) -> io::Result<()> {
        let (mut battle, mut bot) = (start.clone().seeded(self.seed), Bot::new(self.bot, self.seed));
        let first = self.side.unwrap_or(Team::Player);
        let mut envoys = vec![Envoy::new(battle.clone(), first)];
        envoys.extend(self.side.is_none().then(|| Envoy::new(battle.clone(), Team::Enemy).without_greeting()));
        let mut steps = vec![battle.begin()];
        while battle.board().outcome().is_none() {
            let side = battle.board().to_move();
            let commands = if let Some(envoy) = envoys.get_mut(usize::from(side != first)) {
                envoy.follow(&steps);
                let Some(command) = command(envoy, input, out)? else { return Ok(()) };
                vec![command]
            } else {
                bot.choose_several(&battle.view(side))
            };
            steps.push(battle.perform_or_pass(&commands));
        }
        envoys[0].follow(&steps);
        send(out, &envoys[0].farewell())
    }
}
