//! How long the bots take.

use std::time::Duration;

use hexmarch::battle::Command;
use hexmarch::bot::BotKind;
use hexmarch::content::Team;
use hexmarch::files::Map;
use hexmarch::game::{Game, Matchup};

use crate::Draw;
use crate::common::{Arena, load, percentile, time};

/// Twelve units that can each reach most of a large map.
const SLOW_TURN: &str = include_str!("slow-turn.ron");

/// The time of each of the enemy's turns as a player meets it, with all that the screen is to show of it.
fn turn_times(map: Map, enemy: BotKind, turns: u32) -> Vec<Duration> {
    let (mut game, mut times) = (Game::new(map, 0).with_bot(Team::Enemy, enemy), Vec::new());
    for _ in 0..turns {
        while game.to_move() == Some(Team::Player) && game.bot_command().is_ok() {}
        if game.to_move().is_some() {
            times.push(time(|| while game.to_move() == Some(Team::Enemy) && game.bot_command().is_ok() {}));
        }
    }
    times
}

fn report(title: &str, mut times: Vec<Duration>) {
    println!("  {title:<52}median {:>8.2?}, slowest {:>8.2?}", percentile(&mut times, 50), percentile(&mut times, 100));
}

pub fn all(draw: Draw) {
    let maps = |arena: Arena, count: u64| (0..count).map(move |map| arena.map(draw.first_seed + map));
    let (battles, greedy) = (maps(Arena::SMALL, 20).map(|map| map.battle).collect::<Vec<_>>(), BotKind::Greedy);
    let matchup = Matchup { player: greedy, enemy: greedy };
    let thousand =
        time(|| (0..1000).zip(battles.iter().cycle()).map(|(seed, map)| matchup.battle(map, seed).turns).sum::<u32>());
    println!("  greedy battles, 6 a side on 20x14, one core: {:.0} a second", 1000.0 / thousand.as_secs_f64());
    for enemy in [BotKind::Tactician, BotKind::Strategist] {
        for (title, arena) in [("", Arena::SMALL), (", fog", Arena { fog: true, ..Arena::SMALL })] {
            report(
                &format!("{enemy} turn, 6 a side on 20x14{title}"),
                maps(arena, 20).flat_map(|map| turn_times(map, enemy, 100)).collect(),
            );
        }
        let thirty = Arena { columns: 30, rows: 20, units: 30, ..Arena::SMALL };
        report(
            &format!("{enemy} turn, 30 a side on 30x20"),
            maps(thirty, 1).flat_map(|map| turn_times(map, enemy, 8)).collect(),
        );
        let mut game = Game::new(load(SLOW_TURN), 0).with_bot(Team::Enemy, enemy);
        game.command(Command::EndTurn).expect("a turn can be ended");
        report(
            &format!("{enemy} turn, 99 move points on 200x200"),
            vec![time(|| while game.to_move() == Some(Team::Enemy) && game.bot_command().is_ok() {})],
        );
    }
    for (fog, (units, rows)) in
        [false, true].into_iter().flat_map(|fog| [(100, 20), (1000, 200), (2500, 500)].map(|size| (fog, size)))
    {
        let army = Arena { columns: 44, rows, units, fog, ..Arena::SMALL };
        let title = format!("Tactician turn, {units} a side on 44x{rows}{}", if fog { ", fog" } else { "" });
        report(&title, maps(army, 1).flat_map(|map| turn_times(map, BotKind::Tactician, 4)).collect());
    }
}
