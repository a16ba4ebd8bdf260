//! Who beats whom, on maps that are the same for both sides but for the objective. Each is played from both sides.

use std::time::Duration;

use hexmarch::battle::{Battle, Command, Event};
use hexmarch::bot::BotKind::{self, Greedy, Random, Strategist, Tactician};
use hexmarch::bot::watchful_facing;
use hexmarch::content::{Goal, Team};
use hexmarch::files::Assets;
use hexmarch::game::{DRAW_TURNS, Matchup};
use rayon::prelude::*;

use crate::Draw;
use crate::common::{Arena, percent, refereed};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Handicap {
    None,
    /// Its facings are overruled, so that it always faces the nearest enemy.
    FacesNearest,
    NoAbilities,
}

/// How the first of two contenders did.
#[derive(Clone, Copy, Default)]
struct Score {
    games: [u32; 2],
    /// As the player, and as the enemy.
    wins: [u32; 2],
    draws: u32,
    turns: u32,
    thought: Duration,
}

impl Score {
    fn and(self, other: Self) -> Self {
        let both = |a: [u32; 2], b: [u32; 2]| [a[0] + b[0], a[1] + b[1]];
        Self {
            games: both(self.games, other.games),
            wins: both(self.wins, other.wins),
            draws: self.draws + other.draws,
            turns: self.turns + other.turns,
            thought: self.thought + other.thought,
        }
    }

    fn print(self, title: &str) {
        let (games, [player, enemy]) =
            (self.games[0] + self.games[1], [0, 1].map(|side| percent(self.wins[side], self.games[side])));
        println!(
            "  {title:<44}{games:>5} games  wins {:3.0}% (as Player {player:3.0}%, as Enemy {enemy:3.0}%)  draws {:2.0}%  turns {:4.1}  {:6.2} ms a turn",
            percent(self.wins[0] + self.wins[1], games),
            percent(self.draws, games),
            f64::from(self.turns) / f64::from(games),
            1000.0 * self.thought.as_secs_f64() / f64::from(self.turns),
        );
    }
}

/// The command with its unit left facing the enemy that is nearest once the deed is done.
fn face_nearest(battle: &Battle, command: Command) -> Command {
    let (mut after, side) = (battle.clone(), battle.board().to_move());
    let finished = |event: Event| if let Event::Finished { at } = event { Some(at) } else { None };
    let at = after.perform(command).into_iter().flatten().find_map(finished);
    at.and_then(|at| watchful_facing(&after.view(side), at)).map_or(command, |facing| command.facing(facing))
}

/// One game on one thread, so that the time taken is that of one core.
fn game(arena: Arena, seed: u64, side: Team, [first, second]: [BotKind; 2], handicap: Handicap) -> Score {
    let unskilled = (handicap == Handicap::NoAbilities).then_some(side.other());
    let mut battle = Arena { unskilled, ..arena }.map(seed).battle.seeded(seed);
    let kinds = Team::ALL.map(|team| if team == side { first } else { second });
    let thought = refereed(&mut battle, kinds, seed, |battle, command| {
        let is_overruled = handicap == Handicap::FacesNearest && battle.board().to_move() != side;
        if is_overruled { face_nearest(battle, command) } else { command }
    });
    let winner = battle.board().outcome().map(|outcome| outcome.winner);
    Score {
        games: Team::ALL.map(|team| (team == side).into()),
        wins: Team::ALL.map(|team| (team == side && winner == Some(side)).into()),
        draws: winner.is_none().into(),
        turns: battle.board().turn().min(DRAW_TURNS),
        thought: thought[side as usize],
    }
}

fn contest(arena: Arena, draw: Draw, maps: u64, kinds: [BotKind; 2], handicap: Handicap) -> Score {
    let seeds: Vec<u64> = (0..maps * draw.times).map(|map| draw.first_seed + 1000 * arena.goal as u64 + map).collect();
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let alone = |seeds: &[u64]| {
        let games = || {
            seeds
                .iter()
                .flat_map(|&seed| Team::ALL.map(|side| game(arena, seed, side, kinds, handicap)))
                .fold(Score::default(), Score::and)
        };
        rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread starts").install(games)
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> =
            seeds.chunks(seeds.len().div_ceil(cores)).map(|seeds| scope.spawn(move || alone(seeds))).collect();
        threads.into_iter().map(|thread| thread.join().expect("no game panics")).fold(Score::default(), Score::and)
    })
}

fn on_every_objective(title: &str, arena: Arena, draw: Draw, maps: u64, kinds: [BotKind; 2], handicap: Handicap) {
    let title = format!("{title}{}", if arena.fog { ", fog" } else { "" });
    let on_one = |goal: Goal| {
        let score = contest(Arena { goal, ..arena }, draw, maps, kinds, handicap);
        score.print(&format!("{title}: {goal}"));
        score
    };
    Goal::ALL.map(on_one).into_iter().fold(Score::default(), Score::and).print(&format!("{title}: all"));
}

const FOGGY: Arena = Arena { fog: true, ..Arena::SMALL };

pub fn ladder(draw: Draw) {
    on_every_objective("greedy against random", Arena::SMALL, draw, 20, [Greedy, Random], Handicap::None);
    for arena in [Arena::SMALL, FOGGY] {
        on_every_objective("tactician against greedy", arena, draw, 100, [Tactician, Greedy], Handicap::None);
    }
    for arena in [Arena::LARGE, Arena { fog: true, ..Arena::LARGE }] {
        let title = format!("tactician against greedy, large{}", if arena.fog { ", fog" } else { "" });
        contest(arena, draw, 50, [Tactician, Greedy], Handicap::None).print(&title);
    }
}

pub fn strategist(draw: Draw) {
    on_every_objective(
        "strategist against tactician",
        Arena::SMALL,
        draw,
        100,
        [Strategist, Tactician],
        Handicap::None,
    );
}

pub fn fog(draw: Draw) {
    on_every_objective("strategist against tactician", FOGGY, draw, 100, [Strategist, Tactician], Handicap::None);
}

pub fn abilities(draw: Draw) {
    on_every_objective(
        "strategist against no abilities",
        Arena::SMALL,
        draw,
        100,
        [Strategist; 2],
        Handicap::NoAbilities,
    );
}

pub fn facing(draw: Draw) {
    on_every_objective(
        "strategist against face-nearest",
        Arena::SMALL,
        draw,
        100,
        [Strategist; 2],
        Handicap::FacesNearest,
    );
}

/// How often each bot wins each shipped map against the tactician.
pub fn scenarios(draw: Draw) {
    let assets = Assets::built_in().expect("the tables are sound");
    for name in Assets::map_names() {
        let battle = assets.map(name).expect("the map is sound").battle;
        let wins = |player: BotKind| {
            let seeds = (0..100 * draw.times).map(|game| draw.first_seed + game);
            let won =
                |seed: u64| Matchup { player, enemy: Tactician }.battle(&battle, seed).winner == Some(Team::Player);
            let (wins, games) = seeds
                .collect::<Vec<_>>()
                .into_par_iter()
                .map(|seed| (u32::from(won(seed)), 1))
                .reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
            format!("{} {:3.0}%", player.name().to_lowercase(), percent(wins, games))
        };
        println!("  {name:<10}{}", BotKind::ALL.map(wins).join("  "));
    }
}
