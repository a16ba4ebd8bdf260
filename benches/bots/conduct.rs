//! How the enemy behaves in the battles of a run, and whether those can be won without fighting.

use std::collections::BTreeMap;
use std::sync::Arc;

use hexmarch::battle::{Battle, Command, Deed, Event, Progress, Role, Unit, View};
use hexmarch::bot::Bot;
use hexmarch::bot::BotKind::{self, Greedy, Strategist, Tactician};
use hexmarch::content::{Goal, Team};
use hexmarch::files::Assets;
use hexmarch::game::{BattleResult, Matchup};
use hexmarch::hex::Hex;
use hexmarch::run::{Plan, Run, Stage};
use rayon::prelude::*;

use crate::Draw;
use crate::common::{percent, refereed};

/// Generated battles from every depth of a run that has their objective, each with its seed.
fn battles(draw: Draw, count: u64, wanted: Option<Goal>) -> Vec<(Battle, u64)> {
    let rules = Arc::new(Assets::built_in().and_then(|assets| assets.run_rules()).expect("the rules are sound"));
    let depths =
        (1..).zip(&rules.campaign.curve).filter(|(_, step)| wanted.is_none_or(|goal| step.goals.contains(&goal)));
    let battle = |(seed, depth): (u64, usize)| {
        let run = Run::rehearsed(seed, depth, Arc::clone(&rules));
        let Stage::Battle(plan) = run.stage() else { return None };
        let scenario = run.scenario(&Plan { goal: wanted.unwrap_or(plan.goal), ..plan.clone() }).ok()?;
        Some((scenario.build(&rules.tables).ok()?.seeded(seed), seed))
    };
    (draw.first_seed..draw.first_seed + count * draw.times)
        .zip(depths.map(|(depth, _)| depth).cycle())
        .filter_map(battle)
        .collect()
}

fn sum(counts: impl ParallelIterator<Item = [u32; 2]>) -> [u32; 2] {
    counts.reduce(|| [0; 2], |a, b| [a[0] + b[0], a[1] + b[1]])
}

/// Whether an alert unit that is about to have its turn could strike a known enemy. Its leash is not held against it.
fn has_a_target(view: &View, at: Hex, unit: &Unit) -> bool {
    matches!(unit.role(), Role::Charger | Role::Shooter | Role::Mender | Role::Holder)
        && view.stands(at).into_iter().any(|from| view.deeds(at, from).any(|deed| matches!(deed, Deed::Attack(_))))
}

/// How many of its chances to strike the enemy takes. To heal, to rouse or to use an ability on the player's units is
/// to take one; to wait or to stand on watch is not.
pub fn keenness(draw: Draw) {
    for (enemy, count) in [(Greedy, 400), (Tactician, 400), (Strategist, 80)] {
        let chances = |(mut battle, seed): (Battle, u64)| {
            let (mut counts, mut has_chance) = ([0; 2], false);
            refereed(&mut battle, [Tactician, enemy], seed, |battle, command| {
                let view = &battle.view(battle.board().to_move());
                let Some((at, unit)) =
                    command.unit().and_then(|at| Some((at, view.unit(at)?))).filter(|_| view.side() == Team::Enemy)
                else {
                    return command;
                };
                has_chance = has_a_target(view, at, unit) || (has_chance && unit.progress == Progress::Moved);
                let acts = match command {
                    Command::Move { .. } => return command,
                    Command::Use { from, ability, target, .. } => {
                        from != target || view.setup().tables.abilities()[ability].is_hostile()
                    }
                    other => !matches!(other, Command::Wait { .. }),
                };
                counts =
                    [counts[0] + u32::from(has_chance && acts), counts[1] + u32::from(std::mem::take(&mut has_chance))];
                command
            });
            counts
        };
        let [taken, all] = sum(battles(draw, count, None).into_par_iter().map(chances));
        println!("  {enemy:<12}acts on {:.0}% of {all} chances", percent(taken, all));
    }
}

/// Routs in which the squad only ends its turns. One counts as finished once only sleepers and holders are left.
pub fn routs(draw: Draw) {
    for (enemy, count) in [(Greedy, 300), (Tactician, 300), (Strategist, 60)] {
        let drags_on = |(mut battle, seed): (Battle, u64)| {
            let mut bot = Bot::new(enemy, seed);
            battle.begin();
            while battle.board().outcome().is_none() && battle.board().turn() <= 20 {
                let is_its_move = battle.board().to_move() == Team::Enemy;
                let plan = if is_its_move { bot.choose_several(&battle.view(Team::Enemy)) } else { Vec::new() };
                battle.perform_or_pass(&plan);
            }
            let is_free =
                |unit: &Unit| matches!(unit.role(), Role::Charger | Role::Shooter | Role::Mender | Role::Bodyguard);
            [
                u32::from(
                    battle.board().outcome().is_none()
                        && battle.board().units_of(Team::Enemy).any(|(_, unit)| is_free(unit)),
                ),
                1,
            ]
        };
        let [unfinished, all] = sum(battles(draw, count, Some(Goal::Rout)).into_par_iter().map(drags_on));
        println!(
            "  {enemy:<12}leaves {:.1}% of {all} routs against a motionless squad unfinished at turn 20",
            percent(unfinished, all)
        );
    }
}

/// Each unit goes as far from every known enemy as it can.
fn flee(view: &View) -> Command {
    let Some((from, unit)) = view.units_of(view.side()).find(|(_, unit)| unit.progress != Progress::Spent) else {
        return Command::EndTurn;
    };
    let gap = |cell: &Hex| view.units_of(view.side().other()).map(|(at, _)| at.distance(*cell)).min();
    let to = view.stands(from).into_iter().rev().max_by_key(gap).unwrap_or(from);
    if to == from { Command::Wait { at: from, facing: unit.facing } } else { Command::Move { from, to } }
}

/// One unit walks onto the cell to hold, and then nobody moves.
fn sit(view: &View) -> Command {
    let free = view.setup().hold.iter().copied().filter(|&cell| view.unit(cell).is_none());
    let moves = free.flat_map(|to| {
        view.units_of(view.side())
            .filter(|&(at, _)| !view.setup().must_hold(at))
            .map(move |(from, _)| Command::Move { from, to })
    });
    moves.into_iter().find(|&command| view.check(command).is_ok()).unwrap_or(Command::EndTurn)
}

pub fn survival(draw: Draw) {
    type Way = (&'static str, fn(&View) -> Command);
    let ways: [Way; 4] = [
        ("standing still", |_| Command::EndTurn),
        ("sitting on the keep", sit),
        ("fleeing", flee),
        ("the tactician", |view| Bot::new(Tactician, 0).choose(view)),
    ];
    for (name, choose) in ways {
        let wins = |enemy: BotKind| {
            let won = |(mut battle, seed): (Battle, u64)| {
                let mut bot = Bot::new(enemy, seed);
                let result = BattleResult::play(&mut battle, |view| {
                    if view.side() == Team::Player { choose(view) } else { bot.choose(view) }
                });
                [u32::from(result.winner == Some(Team::Player)), 1]
            };
            let [wins, all] = sum(battles(draw, 200, Some(Goal::Survive)).into_par_iter().map(won));
            format!("{:3.0}% against {}", percent(wins, all), enemy.name().to_lowercase())
        };
        println!("  {name:<22}wins {}", [Tactician, Greedy].map(wins).join(", "));
    }
}

#[derive(Clone, Copy, Default)]
struct Usage {
    battles: u32,
    used_in: u32,
    turns: u32,
    uses: u32,
}

fn usage(start: &Battle, result: &BattleResult) -> BTreeMap<String, Usage> {
    let (mut battle, mut all) = (start.clone(), BTreeMap::<String, Usage>::new());
    for event in result.steps.iter().flatten() {
        match event {
            Event::Used { ability, .. } => all.entry(ability.clone()).or_default().uses += 1,
            Event::Finished { at } => {
                for place in battle.board().unit(*at).into_iter().flat_map(|unit| unit.stats.abilities.iter()) {
                    all.entry(battle.board().setup().tables.abilities()[place].name.clone()).or_default().turns += 1;
                }
            }
            _ => {}
        }
        battle.apply(event).expect("the event was played");
    }
    all.into_iter().map(|(name, one)| (name, Usage { battles: 1, used_in: (one.uses > 0).into(), ..one })).collect()
}

pub fn use_of_abilities(draw: Draw) {
    for (player, enemy, count) in [(Tactician, Tactician, 800), (Strategist, Strategist, 160)] {
        let play = |(battle, seed): (Battle, u64)| usage(&battle, &Matchup { player, enemy }.battle(&battle, seed));
        let mut all = BTreeMap::<String, Usage>::new();
        for (name, one) in battles(draw, count, None).into_par_iter().flat_map_iter(play).collect::<Vec<_>>() {
            let sum = all.entry(name).or_default();
            *sum = Usage {
                battles: sum.battles + 1,
                used_in: sum.used_in + one.used_in,
                turns: sum.turns + one.turns,
                uses: sum.uses + one.uses,
            };
        }
        for (name, Usage { battles, used_in, turns, uses }) in all {
            let (battles_share, turns_share) = (percent(used_in, battles), percent(uses, turns));
            println!(
                "  {player:<12}{name:<14}in {battles_share:3.0}% of {battles:>4} battles, and {turns_share:3.0}% of its units' turns"
            );
        }
    }
}
