//! The bot that searches whole turns.
//!
//! It starts from the turns that the tactician would play in several tempers. `climb` improves each of them against a quick
//! guess at the reply. The best of those are then played out against the tactician's real reply, and `judge` says which
//! leaves most. Only the first command of the winner is given, and the search begins again once the dice have fallen.
//!
//! Every part has its own dice and a fixed count of tries, so the result is the same on any number of threads.

mod climb;
mod judge;
mod plan;
mod stage;

use rayon::prelude::*;

use super::army::company;
use super::options::first_command;
use super::strategy::Strategy;
use super::tactician::Tactician;
use crate::battle::{Act, Command, Dice, View};
use climb::climb;
use plan::Plan;
use stage::Stage;

/// The turns that it waits at the edge of the enemy's reach, as the player and as the enemy.
const PATIENCE: [u32; 2] = [4, 2];
/// Keeps its dice apart from the other streams of a seed.
const STREAM: u64 = 30;

#[derive(Clone, Debug)]
pub(super) struct Strategist {
    seed: u64,
    /// It plays whatever is not worth a search.
    tactician: Tactician,
}

impl Strategist {
    pub fn new(seed: u64) -> Self {
        Self { seed, tactician: Tactician::default() }
    }
}

impl Strategy for Strategist {
    fn choose(&mut self, view: &View) -> Option<Command> {
        let patience = PATIENCE[view.side() as usize];
        let plain = self.tactician.act(view, patience)?;
        let stage = Stage::new(view, &mut self.tactician.0, patience)
            .filter(|_| view.unit(plain.from).is_some_and(|unit| !unit.orders.are_dormant()));
        let found = stage.and_then(|stage| search(&stage, self.seed));
        Some(first_command(found.filter(|act| view.check(first_command(*act)).is_ok()).unwrap_or(plain)))
    }

    fn choose_several(&mut self, view: &View) -> Vec<Command> {
        if company(view).is_some() {
            self.tactician.choose_several(view)
        } else {
            self.choose(view).into_iter().collect()
        }
    }
}

fn search(stage: &Stage, seed: u64) -> Option<Act> {
    let seeds = Plan::seeds(stage);
    let tries = stage.tries() / u32::try_from(seeds.len()).ok().filter(|&count| count > 0)?;
    let climbs: Vec<(u64, Plan)> = (0..).zip(seeds.iter().cloned()).collect();
    let shortlist =
        |(place, first): (u64, Plan)| climb(stage, first, tries, &mut Dice::new(seed, STREAM | place << 16));
    let mut distinct: Vec<Plan> = Vec::new();
    for plan in climbs.into_par_iter().flat_map_iter(shortlist).collect::<Vec<_>>().into_iter().chain(seeds) {
        if !distinct.iter().any(|other| other.is_same(&plan)) {
            distinct.push(plan);
        }
    }
    let judged: Vec<(f32, Plan)> =
        distinct.into_par_iter().map(|plan| (judge::played_out(stage, &plan), plan)).collect();
    let (_, best) = judged.into_iter().reduce(|best, next| if next.0 > best.0 { next } else { best })?;
    best.faced(stage).first().copied()
}
