//! Bot against bot, on all cores. A seed gives the same game on any number of them.

use std::sync::Arc;

use rayon::prelude::*;

use super::cast::{Contender, Mind, carry_out};
use super::{Record, march};
use crate::battle::{Battle, Command, Dice, Ending, Event, Stroke, View};
use crate::bot::BotKind;
use crate::content::{Rules, Team};
use crate::files::Map;
use crate::run::{GenerateError, Run, Stage};

/// A battle that is undecided after this many turns is a draw, unless its map is meant to last longer.
pub const DRAW_TURNS: u32 = 100;
/// A campaign whose chapters lead round in a circle is given up after this many.
const MOST_BATTLES: usize = 200;
/// How many games each thread plays between two batches of results.
const BATCH: u64 = 32;
/// Keeps a bot's choices of rewards apart from the other streams of a seed.
const CHOICE_STREAM: u64 = 20;

/// How one simulated battle went.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BattleResult {
    /// The winner; `None` for a draw, which is a battle that reached the cap on turns.
    pub winner: Option<Team>,
    /// How it was won.
    pub ending: Option<Ending>,
    /// The turns played.
    pub turns: u32,
    /// The attacks that each side made.
    pub attacks: [u32; 2],
    /// How many of those were blind.
    pub blind: [u32; 2],
    /// Each death, with the class of the unit.
    pub losses: Vec<(Team, usize)>,
    /// The names of those of them that had one.
    pub deaths: Vec<Arc<str>>,
    /// Each unit that arrived or changed sides during the battle, with its new side and its class.
    pub arrivals: Vec<(Team, usize)>,
    /// The events of each command.
    pub steps: Vec<Vec<Event>>,
}

/// How one simulated run went.
#[derive(Clone, Debug)]
pub struct RunResult {
    /// The run at its end.
    pub run: Run,
    /// Each of its battles.
    pub battles: Vec<Record>,
    /// For each, the names of those who died in it, on either side.
    pub deaths: Vec<Vec<Arc<str>>>,
    /// The cap on turns, if that is what ended its last battle.
    pub capped_at: Option<u32>,
}

/// The last turn that is played of a battle: [`DRAW_TURNS`], or the map's own length if that is more.
fn turn_cap(battle: &Battle) -> u32 {
    battle.board().setup().last_turn().unwrap_or(0).max(DRAW_TURNS)
}

impl BattleResult {
    /// Plays a battle that has not begun, asking `choose` for every command. A refused command ends that side's turn.
    pub fn play(battle: &mut Battle, mut choose: impl FnMut(&View) -> Command) -> Self {
        Self::play_in_steps(battle, |battle, _| {
            battle.perform_or_pass(&[choose(&battle.view(battle.board().to_move()))])
        })
    }

    /// `step` is shown the steps so far, and plays the next.
    fn play_in_steps(battle: &mut Battle, mut step: impl FnMut(&mut Battle, &[Vec<Event>]) -> Vec<Event>) -> Self {
        let mut result = Self { steps: vec![battle.begin()], ..Self::default() };
        // A trigger can change the objective, and the cap with it.
        while battle.board().outcome().is_none() && battle.board().turn() <= turn_cap(battle) {
            let side = battle.board().to_move();
            let events = step(battle, &result.steps);
            for event in &events {
                if let Event::Struck { stroke: Stroke::Attack, blind, .. } = *event {
                    result.attacks[side as usize] += 1;
                    result.blind[side as usize] += u32::from(blind);
                }
            }
            result.steps.push(events);
        }
        result.winner = battle.board().outcome().map(|outcome| outcome.winner);
        result.ending = battle.board().outcome().map(|outcome| outcome.ending);
        result.turns = battle.board().turn().min(turn_cap(battle));
        result
    }

    fn count_the_dead(&mut self, start: &Battle) {
        let dead = self.retold(start.clone(), |battle, event| {
            let Event::Died { at } = *event else { return None };
            battle.board().unit(at).map(|unit| ((unit.team, unit.class), unit.name.clone()))
        });
        self.losses = dead.iter().map(|&(loss, _)| loss).collect();
        self.deaths = dead.into_iter().filter_map(|(_, name)| name).collect();
    }

    /// What `read` makes of each event, shown the battle just before it. `start` is the one that they were played on.
    fn retold<R>(&self, mut start: Battle, read: impl Fn(&Battle, &Event) -> Option<R>) -> Vec<R> {
        let tell = |event: &Event| {
            let told = read(&start, event);
            start.apply(event).ok().and(told)
        };
        self.steps.iter().flatten().filter_map(tell).collect()
    }
}

/// The bots of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Matchup {
    /// Plays `Player`.
    pub player: BotKind,
    /// Plays `Enemy`.
    pub enemy: BotKind,
}

impl Matchup {
    /// Plays a battle that has not begun.
    pub fn battle(self, start: &Battle, seed: u64) -> BattleResult {
        Lineup::from(self).battle(start, seed)
    }

    /// Plays a whole run. The player's bot takes the `favorite` reward whenever it can.
    pub fn run(self, rules: &Arc<Rules>, seed: u64, favorite: Option<&str>) -> Result<RunResult, GenerateError> {
        self.finish(Run::mustering(seed, Arc::clone(rules)), favorite)
    }

    /// Plays a run from where it is to its end.
    pub fn finish(self, run: Run, favorite: Option<&str>) -> Result<RunResult, GenerateError> {
        self.finish_with(run, |run, dice| run.choose_plainly(favorite, dice))
    }

    /// The same, with `choose` making each choice between battles.
    pub fn finish_with(self, run: Run, choose: impl FnMut(&mut Run, &mut Dice)) -> Result<RunResult, GenerateError> {
        Lineup::from(self).finish_with(run, choose)
    }
}

/// The contenders for `Player` and `Enemy`. With a program among them, it plays one battle at a time.
#[derive(Clone, Debug)]
pub struct Lineup(pub [Contender; 2]);

impl From<Matchup> for Lineup {
    fn from(Matchup { player, enemy }: Matchup) -> Self {
        Self([player, enemy].map(Contender::Bot))
    }
}

impl Lineup {
    fn fight(&self, start: &Battle, seed: u64) -> (BattleResult, Battle) {
        let mut battle = start.clone().seeded(seed);
        let mut minds = Team::ALL.map(|side| Mind::new(&self.0[side as usize], side, seed, start));
        let result = BattleResult::play_in_steps(&mut battle, |battle, steps| {
            let side = battle.board().to_move();
            minds[side as usize].follow(steps);
            let choice = minds[side as usize].choose(&battle.view(side));
            carry_out(battle, choice)
        });
        for mind in minds {
            mind.finish(&result.steps);
        }
        (result, battle)
    }

    /// Plays a battle that has not begun.
    pub fn battle(&self, start: &Battle, seed: u64) -> BattleResult {
        let (mut result, _) = self.fight(start, seed);
        result.count_the_dead(start);
        if start.board().setup().has_triggers {
            result.arrivals = result.retold(start.clone(), |battle, event| match event {
                Event::Spawned { unit, .. } => {
                    Some((unit.team, battle.board().setup().tables.class_named(&unit.class)?))
                }
                Event::Joined { at } => battle.board().unit(*at).map(|unit| (unit.team.other(), unit.class)),
                _ => None,
            });
        }
        result
    }

    /// Plays a run from where it is to its end, with `choose` making each choice between battles.
    pub fn finish_with(
        &self,
        mut run: Run,
        mut choose: impl FnMut(&mut Run, &mut Dice),
    ) -> Result<RunResult, GenerateError> {
        let (mut dice, tables) = (Dice::new(run.seed(), CHOICE_STREAM), Arc::new(run.rules().tables.clone()));
        let (mut battles, mut deaths, mut capped_at) = (Vec::new(), Vec::new(), None);
        loop {
            match run.stage() {
                _ if run.is_over() || battles.len() == MOST_BATTLES => {
                    return Ok(RunResult { run, battles, deaths, capped_at });
                }
                Stage::Battle(plan) => {
                    let (Map { scenario, battle: start, .. }, seed) = (march::deploy(&run, plan)?, plan.seed);
                    let (mut result, end) = self.fight(&start, seed);
                    result.count_the_dead(&start);
                    deaths.push(result.deaths);
                    capped_at = result.winner.is_none().then_some(result.turns);
                    run.conclude_after(&end, result.turns);
                    battles.push(Record {
                        seed,
                        rewound: false,
                        difficulty: run.difficulty(),
                        two_players: false,
                        map: Arc::new(scenario),
                        tables: Arc::clone(&tables),
                        steps: result.steps,
                    });
                }
                _ => choose(&mut run, &mut dice),
            }
        }
    }
}

/// Plays `count` seeds from `first` on the current rayon pool, and hands each result to `take` in seed order.
pub fn simulate<R: Send, E>(
    first: u64,
    count: u64,
    play: impl Fn(u64) -> R + Sync,
    mut take: impl FnMut(u64, R) -> Result<(), E>,
) -> Result<(), E> {
    let batch = BATCH * rayon::current_num_threads() as u64;
    let mut done = 0;
    while done < count {
        let seeds: Vec<u64> =
            (done..count.min(done.saturating_add(batch))).map(|offset| first.wrapping_add(offset)).collect();
        let results: Vec<R> = seeds.par_iter().with_max_len(1).map(|&seed| play(seed)).collect();
        seeds.iter().zip(results).try_for_each(|(&seed, result)| take(seed, result))?;
        done += seeds.len() as u64;
    }
    Ok(())
}
