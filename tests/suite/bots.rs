//! The bots pass the check and keep their order of strength. `benches/bots/` measures it closely.

use hexmarch::bot::{Bot, BotKind};
use hexmarch::content::Team;
use hexmarch::files::Assets;
use hexmarch::game::{Game, Matchup};

use crate::arenas::Arena;
use crate::helpers::{assets, begun, motley};

#[test]
fn every_command_of_every_bot_passes_the_check_and_needs_no_memory() {
    for (seed, kind) in (0..60).zip(BotKind::ALL.into_iter().cycle()) {
        let (mut battle, mut bots) = (begun(motley(seed, seed % 2 == 0)), Team::ALL.map(|_| Bot::new(kind, seed)));
        while battle.board().outcome().is_none() && battle.board().turn() < 12 {
            let view = battle.view(battle.board().to_move());
            let command = bots[view.side() as usize].choose(&view);
            assert_eq!(command, Bot::new(kind, seed).choose(&view), "{kind} on seed {seed}");
            battle.perform(command).unwrap_or_else(|refusal| panic!("{kind} on seed {seed}: {command:?}: {refusal}"));
        }
    }
}

fn wins_in_forty(arena: Arena, strong: BotKind, weak: BotKind) -> usize {
    let won = |seed: u64| {
        let side = Team::ALL[usize::from(seed % 2 == 1)];
        let matchup = if side == Team::Player {
            Matchup { player: strong, enemy: weak }
        } else {
            Matchup { player: weak, enemy: strong }
        };
        matchup.battle(&Arena { fog: seed % 4 > 1, ..arena }.map(500 + seed / 2).battle, seed).winner == Some(side)
    };
    (0..40).filter(|&seed| won(seed)).count()
}

#[test]
fn greedy_beats_random_and_tactician_beats_greedy() {
    for arena in [Arena::SMALL, Arena::LARGE] {
        assert!(wins_in_forty(arena, BotKind::Greedy, BotKind::Random) >= 38, "{arena:?}");
        assert!(wins_in_forty(arena, BotKind::Tactician, BotKind::Greedy) >= 28, "{arena:?}");
    }
}

#[test]
fn each_built_in_map_can_be_won_and_is_lost_by_random() {
    for name in Assets::map_names() {
        let map = assets().map(name).unwrap();
        let wins = |player| {
            (0..20)
                .filter(|&seed| {
                    Matchup { player, enemy: BotKind::Tactician }.battle(&map.battle, seed).winner == Some(Team::Player)
                })
                .count()
        };
        assert!(wins(BotKind::Tactician) > 0, "{name}");
        assert!(wins(BotKind::Random) <= 1, "{name}");
        assert_eq!(assets().lint_map(&Assets::built_in_map(name).unwrap()).unwrap().to_string(), "", "{name}");
    }
}

#[test]
fn the_strategist_plays_the_same_on_any_number_of_threads_and_beats_the_tactician() {
    let game = |threads: usize, seed: u64| {
        let (pool, matchup) = (
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap(),
            Matchup { player: BotKind::Strategist, enemy: BotKind::Tactician },
        );
        pool.install(|| matchup.battle(&Arena { units: 4, ..Arena::SMALL }.map(500 + seed).battle, seed))
    };
    assert_eq!(game(1, 0).steps, game(5, 0).steps);
    assert!((0..8).filter(|&seed| game(2, seed).winner == Some(Team::Player)).count() >= 6);
}

#[test]
fn an_army_is_given_its_orders_in_batches_and_every_unit_has_its_turn() {
    let map = Arena { columns: 44, rows: 20, units: 100, ..Arena::SMALL }.map(1);
    let view = begun(map.clone()).view(Team::Player);
    assert!(Bot::new(BotKind::Tactician, 0).choose_several(&view).len() > 10);
    let mut game = Game::new(map, 0).with_bot(Team::Player, BotKind::Tactician);
    while game.to_move() == Some(Team::Player) {
        game.bot_command().unwrap();
    }
    let moved = game.view().units_of(Team::Player).filter(|&(at, _)| view.unit(at).is_none()).count();
    assert!(moved > 50, "{moved}");
}
