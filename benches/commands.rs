//! How many commands are resolved in a second.

mod common;

use common::{Arena, time};
use hexmarch::battle::{Battle, Command, Team};
use hexmarch::bot::{Bot, BotKind};

const MAPS: u64 = 20;
const ROUNDS: usize = 200;

/// A battle on its first turn, and every command that two greedy bots then give.
fn recorded(arena: Arena, seed: u64) -> (Battle, Vec<Command>) {
    let mut battle = arena.map(20_000 + seed).battle.seeded(seed);
    battle.begin();
    let (start, mut bots, mut commands) =
        (battle.clone(), Team::ALL.map(|_| Bot::new(BotKind::Greedy, seed)), Vec::new());
    while battle.board().outcome().is_none() && battle.board().turn() <= 100 {
        let side = battle.board().to_move();
        let command = bots[side as usize].choose(&battle.view(side));
        battle.perform(command).expect("a bot's command is legal");
        commands.push(command);
    }
    (start, commands)
}

fn main() {
    for fog in [false, true] {
        let battles: Vec<_> = (0..MAPS).map(|seed| recorded(Arena { fog, ..Arena::SMALL }, seed)).collect();
        let count: usize = battles.iter().map(|(_, commands)| commands.len()).sum();
        let replay = |(start, commands): &(Battle, Vec<Command>)| {
            let mut battle = start.clone();
            commands.iter().map(|&command| battle.perform(command).expect("it was legal before").len()).sum::<usize>()
        };
        let best = (0..ROUNDS).map(|_| time(|| battles.iter().map(replay).sum::<usize>())).min().unwrap_or_default();
        let rate = f64::from(u32::try_from(count).unwrap_or(u32::MAX)) / best.as_secs_f64() / 1e6;
        println!(
            "{:<9}{rate:.2} million commands a second, over {count} commands",
            if fog { "in fog" } else { "no fog" }
        );
    }
}
