//! How varied and how hard runs are.
//!
//! `cargo bench --bench runs` measures everything. Words after `--` choose some of the parts below, a folder is one of
//! assets to measure, a first number is the first seed, and a second is the percent of the usual number of runs to play.

mod common;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use common::{percent, percentile, time};
use hexmarch::battle::{Battle, Dice, Team};
use hexmarch::bot::BotKind::{self, Greedy, Strategist, Tactician};
use hexmarch::content::Difficulty::{self, Easy, Hard, Normal};
use hexmarch::content::{Boon, Goal, Rules};
use hexmarch::files::Assets;
use hexmarch::game::Matchup;
use hexmarch::run::{Choice, Plan, Run, Stage, Stop};
use rayon::prelude::*;

/// Nothing was tuned on the seeds from this one on.
const FIRST_SEED: u64 = 50_000;

struct Trials {
    rules: Arc<Rules>,
    first_seed: u64,
    percent: u64,
}

type Part = (&'static str, fn(&Trials));

const PARTS: [Part; 7] = [
    ("variety", variety),
    ("squads", squads),
    ("difficulty", difficulty),
    ("choices", choices),
    ("setups", setups),
    ("bosses", bosses),
    ("strategist", strategist),
];

fn share(results: impl ParallelIterator<Item = bool>) -> f64 {
    let (some, all) = results.map(|is_one| (u32::from(is_one), 1)).reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    percent(some, all)
}

fn plainly(run: &mut Run, dice: &mut Dice) {
    run.choose_plainly(None, dice);
}

impl Trials {
    fn seeds(&self, count: u64) -> impl ParallelIterator<Item = u64> {
        (self.first_seed..self.first_seed + count * self.percent / 100).into_par_iter()
    }

    /// The percent of runs that a bot wins, with `choose` making the choices between battles.
    fn wins(&self, player: BotKind, level: Difficulty, count: u64, choose: impl Fn(&mut Run, &mut Dice) + Sync) -> f64 {
        share(self.seeds(count).map(|seed| {
            let run = Run::mustering(seed, Arc::clone(&self.rules)).at(level);
            let result =
                Matchup { player, enemy: level.into() }.finish_with(run, &choose).expect("every battle is generated");
            *result.run.stage() == Stage::Over { won: true }
        }))
    }

    /// The battle that a squad with no losses meets at a depth.
    fn battle(&self, seed: u64, depth: usize) -> (Plan, Battle) {
        let run = Run::rehearsed(seed, depth, Arc::clone(&self.rules));
        let Stage::Battle(plan) = run.stage() else { panic!("the run has no battle {depth}") };
        let scenario = run.scenario(plan).expect("every battle is generated");
        (plan.clone(), scenario.build(&self.rules.tables).expect("it is sound"))
    }

    fn depth_of(&self, seed: u64) -> usize {
        1 + usize::try_from(seed).unwrap_or(0) % self.rules.campaign.curve.len()
    }
}

fn variety(trials: &Trials) {
    let battles: Vec<_> = trials.seeds(1000).map(|seed| trials.battle(seed, trials.depth_of(seed))).collect();
    let (mut rosters, mut setups, mut sizes, mut ways) =
        (BTreeSet::new(), BTreeSet::new(), BTreeSet::new(), BTreeMap::new());
    for (plan, battle) in &battles {
        let board = battle.board();
        let mut roster: Vec<&String> = board.units_of(Team::Enemy).map(|(_, unit)| &board.class(unit).name).collect();
        roster.sort();
        rosters.insert(roster);
        setups.insert(&plan.setup);
        sizes.insert(board.ground().cells().count());
        *ways.entry(board.units_of(Team::Player).next().map(|(_, unit)| unit.facing)).or_insert(0) += 1;
    }
    let commonest = percent(ways.values().copied().max().unwrap_or(0), ways.values().sum());
    println!(
        "  {} battles: {} rosters, {} set pieces, {} sizes; the commonest direction is {commonest:.0}%",
        battles.len(),
        rosters.len(),
        setups.len(),
        sizes.len()
    );
    let generate = |seed: u64| {
        let run = Run::rehearsed(seed, trials.depth_of(seed), Arc::clone(&trials.rules));
        if let Stage::Battle(plan) = run.stage() { Some(time(|| run.scenario(plan))) } else { None }
    };
    let mut times: Vec<_> = (trials.first_seed..trials.first_seed + 1000).filter_map(generate).collect();
    println!("  making one: median {:.2?}, slowest {:.2?}", percentile(&mut times, 50), percentile(&mut times, 100));
}

fn squads(trials: &Trials) {
    for (place, squad) in trials.rules.campaign.squads.iter().enumerate() {
        let wins = trials.wins(Tactician, Normal, 150, |run, dice| {
            run.choose(&Choice::Squad(place)).unwrap_or_else(|_| plainly(run, dice));
        });
        println!("  {:<16}{wins:3.0}%", squad.name);
    }
}

fn difficulty(trials: &Trials) {
    for (player, level, count) in [(Tactician, Easy, 200), (Greedy, Normal, 2000), (Tactician, Normal, 400)] {
        println!("  {player} on {level}: {:.0}%", trials.wins(player, level, count, plainly));
    }
}

fn strategist(trials: &Trials) {
    for (player, level) in [(Strategist, Normal), (Tactician, Hard), (Strategist, Hard)] {
        println!("  {player} on {level}: {:.0}%", trials.wins(player, level, 40, plainly));
    }
}

/// Takes the reward that adds least, unless it is a recruit.
fn badly(run: &mut Run, dice: &mut Dice) {
    let has_recruits = run.offers().iter().any(|offer| matches!(offer.reward.effect, Boon::Recruit(_)));
    let worst = run.appraisals().into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| !has_recruits);
    worst.and_then(|(choice, _)| run.choose(&choice).ok()).unwrap_or_else(|| plainly(run, dice));
}

fn choices(trials: &Trials) {
    let wins = |choose: &(dyn Fn(&mut Run, &mut Dice) + Sync)| trials.wins(Tactician, Normal, 300, choose);
    println!("  choosing rewards well {:.0}%, badly {:.0}%", wins(&plainly), wins(&badly));
    let bereft = |run: &mut Run, dice: &mut Dice| {
        if run.depth() == 3
            && *run.stage() == Stage::Route
            && run.members().iter().take(4).all(|member| member.fell.is_none())
        {
            run.lose(dice.below(4));
        }
        plainly(run, dice);
    };
    println!("  with a death before battle 3 {:.0}%", wins(&bereft));
    for goal in Goal::ALL {
        let seek = |run: &mut Run, dice: &mut Dice| {
            let way =
                run.ways().iter().position(|(_, way)| matches!(&way.stop, Stop::Battle(plan) if plan.goal == goal));
            way.and_then(|way| run.choose(&Choice::Way(way)).ok()).unwrap_or_else(|| plainly(run, dice));
        };
        println!("  always seeking {goal} {:.0}%", wins(&seek));
    }
}

/// The battles that the tactician wins with a squad that has lost nobody.
fn setups(trials: &Trials) {
    let play = |seed: u64| {
        let (plan, battle) = trials.battle(seed, trials.depth_of(seed));
        let result = Matchup { player: Tactician, enemy: Tactician }.battle(&battle, seed);
        (plan, result.winner == Some(Team::Player), result.turns)
    };
    let mut tally = BTreeMap::<String, [u32; 3]>::new();
    for (plan, won, turns) in trials.seeds(3000).map(play).collect::<Vec<_>>() {
        let act = trials.rules.campaign.act_at(plan.depth).map_or(1, |(_, number, _)| number);
        for name in [format!("act {act}"), format!("battle {:2}", plan.depth), plan.setup] {
            let [games, wins, all_turns] = tally.entry(name).or_default();
            (*games, *wins, *all_turns) = (*games + 1, *wins + u32::from(won), *all_turns + turns);
        }
    }
    for (name, [games, wins, turns]) in tally {
        println!(
            "  {name:<18}{:3.0}% of {games:>4}, in {:.1} turns",
            percent(wins, games),
            f64::from(turns) / f64::from(games)
        );
    }
}

fn bosses(trials: &Trials) {
    let ends: Vec<usize> = trials
        .rules
        .campaign
        .acts
        .iter()
        .scan(0, |depth, act| Some(*depth + act.battles).inspect(|&end| *depth = end))
        .collect();
    let falls_early = |seed: u64| {
        let (_, battle) = trials.battle(seed, ends[usize::try_from(seed).unwrap_or(0) % ends.len()]);
        let result = Matchup { player: Strategist, enemy: Tactician }.battle(&battle, seed);
        result.winner == Some(Team::Player) && result.turns <= 3
    };
    println!(
        "  dead by turn 3 against the strategist: {:.0}%",
        share(trials.seeds(if ends.is_empty() { 0 } else { 90 }).map(falls_early))
    );
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let mut numbers = words.iter().filter_map(|word| word.parse::<u64>().ok());
    let assets = Assets::load(words.iter().map(Path::new).find(|path| path.is_dir()));
    let rules = Arc::new(assets.and_then(|assets| assets.run_rules()).unwrap_or_else(|faults| panic!("{faults}")));
    let trials =
        Trials { rules, first_seed: numbers.next().unwrap_or(FIRST_SEED), percent: numbers.next().unwrap_or(100) };
    let is_named = |name: &str| words.iter().any(|word| word == name);
    for (name, part) in
        PARTS.into_iter().filter(|(name, _)| is_named(name) || !PARTS.iter().any(|(other, _)| is_named(other)))
    {
        println!("{name}");
        part(&trials);
    }
}
