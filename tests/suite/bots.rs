//! The bots pass the check and keep their order of strength. `benches/bots.rs` measures it closely.

use hexmarch::bot::{Bot, BotKind};
use hexmarch::content::Team;
use hexmarch::files::Assets;
use hexmarch::game::Matchup;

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
        assert!(wins(BotKind::Tactician) > 0 || wins(BotKind::Greedy) > 0, "{name}");
        assert!(wins(BotKind::Random) <= 1, "{name}");
        assert_eq!(assets().lint_map(&Assets::built_in_map(name).unwrap()).unwrap().to_string(), "", "{name}");
    }
}
