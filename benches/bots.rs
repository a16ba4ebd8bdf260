//! How strong and how fast the bots are. `cargo bench --bench bots -- N` draws the maps from seed N on.

mod common;

use std::sync::Arc;
use std::time::Duration;

use common::{Arena, percentile, time};
use hexmarch::battle::{Command, View};
use hexmarch::bot::{Bot, BotKind, watchful_facing};
use hexmarch::content::Team;
use hexmarch::files::Assets;
use hexmarch::game::{BattleResult, Matchup};
use hexmarch::run::{Run, Stage};
use rayon::prelude::*;

const MAPS: u64 = 20;
const GAMES_A_MAP: u64 = 20;
/// No bot was tuned on the maps from this seed on.
const FIRST_MAP: u64 = 20_000;

/// A bot, and whether its facings are overruled so that it always faces the nearest enemy.
type Contender = (BotKind, bool);

fn face_nearest(view: &View, mut command: Command) -> Command {
    if let Command::Attack { from: at, facing, .. }
    | Command::Heal { from: at, facing, .. }
    | Command::Wait { at, facing } = &mut command
    {
        *facing = watchful_facing(view, *at).unwrap_or(*facing);
    }
    command
}

/// Plays every map from both sides, and prints how the first contender did.
fn contest(title: &str, arena: Arena, first_map: u64, contenders: [Contender; 2]) {
    let maps: Vec<_> = (0..MAPS).map(|map| arena.map(first_map + map).battle).collect();
    let play = |(map, game): (usize, u64)| {
        let side = if game % 2 == 0 { Team::Player } else { Team::Enemy };
        let mut bots = contenders.map(|(kind, overruled)| (Bot::new(kind, game), overruled));
        let result = BattleResult::play(&mut maps[map].clone().seeded(game), |view| {
            let (bot, overruled) = &mut bots[usize::from(view.side() != side)];
            if *overruled { face_nearest(view, bot.choose(view)) } else { bot.choose(view) }
        });
        let counts = [
            1,
            (result.winner == Some(side)).into(),
            result.winner.is_none().into(),
            result.attacks[side as usize],
            result.blind[side as usize],
            result.turns,
        ];
        counts.map(f64::from)
    };
    let games: Vec<(usize, u64)> =
        (0..maps.len()).flat_map(|map| (0..GAMES_A_MAP).map(move |game| (map, game))).collect();
    let sums = games.into_par_iter().map(play).reduce(|| [0.0; 6], |a, b| std::array::from_fn(|at| a[at] + b[at]));
    let [games, wins, draws, attacks, blind, turns] = sums;
    let (size, fog) = (format!("{}x{}", arena.columns, arena.rows), if arena.fog { "fog" } else { "" });
    let [wins, draws, blind] = [wins / games, draws / games, blind / attacks].map(|share| 100.0 * share);
    println!(
        "{title:<32}{size} {fog:<4} wins {wins:5.1}%  draws {draws:4.1}%  blind {blind:4.1}%  turns {:4.1}",
        turns / games
    );
}

/// The time of each whole turn of a tactician against another.
fn turn_times(arena: Arena, maps: u64, turns: u32) -> Vec<Duration> {
    let mut times = Vec::new();
    for seed in 0..maps {
        let (mut battle, mut bots) =
            (arena.map(FIRST_MAP + seed).battle, Team::ALL.map(|_| Bot::new(BotKind::Tactician, seed)));
        battle.begin();
        while battle.board().outcome().is_none() && battle.board().turn() <= turns {
            let side = battle.board().to_move();
            times.push(time(|| {
                while battle.board().to_move() == side
                    && battle.perform(bots[side as usize].choose(&battle.view(side))).is_ok()
                {}
            }));
        }
    }
    times
}

fn speed() {
    let (maps, greedy) =
        ((0..MAPS).map(|map| Arena::SMALL.map(FIRST_MAP + map).battle).collect::<Vec<_>>(), BotKind::Greedy);
    let matchup = Matchup { player: greedy, enemy: greedy };
    let thousand =
        time(|| (0..1000).zip(maps.iter().cycle()).map(|(seed, map)| matchup.battle(map, seed).turns).sum::<u32>());
    println!("greedy battles, 6 a side on 20x14, one core: {:.0} a second", 1000.0 / thousand.as_secs_f64());
    let army = Arena { columns: 100, rows: 100, units: 100, ..Arena::SMALL };
    for (title, mut times) in [
        ("6 a side on 20x14", turn_times(Arena::SMALL, MAPS, 100)),
        ("6 a side on 20x14, fog", turn_times(Arena { fog: true, ..Arena::SMALL }, MAPS, 100)),
        ("100 a side on 100x100", turn_times(army, 1, 20)),
    ] {
        println!(
            "tactician turn, {title}: median {:.2?}, slowest {:.2?}",
            percentile(&mut times, 50),
            percentile(&mut times, 100)
        );
    }
    let rules = Arc::new(Assets::built_in().and_then(|assets| assets.run_rules()).expect("the rules are sound"));
    let runs = (0..1000).zip((1..=8).cycle()).map(|(seed, depth)| Run::rehearsed(seed, depth, Arc::clone(&rules)));
    let generate =
        |run: Run| if let Stage::Battle(plan) = run.stage() { Some(time(|| run.scenario(plan))) } else { None };
    let mut times: Vec<Duration> = runs.filter_map(generate).collect();
    println!(
        "generating a map: median {:.2?}, slowest {:.2?}",
        percentile(&mut times, 50),
        percentile(&mut times, 100)
    );
}

fn main() {
    let first_map = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(FIRST_MAP);
    let [random, greedy, tactician] = BotKind::ALL.map(|kind| (kind, false));
    let pairs = [
        ("greedy against random", [greedy, random]),
        ("tactician against greedy", [tactician, greedy]),
        ("tactician against face-nearest", [tactician, (BotKind::Tactician, true)]),
    ];
    for (title, contenders) in pairs {
        for (arena, fog) in [(Arena::SMALL, false), (Arena::SMALL, true), (Arena::LARGE, false), (Arena::LARGE, true)] {
            contest(title, Arena { fog, ..arena }, first_map, contenders);
        }
    }
    speed();
}
