//! The bot that searches whole turns.
//!
//! It starts from the turns that the tactician would play in several tempers. `climb` improves each of them against a quick
//! guess at the reply. `playout` answers the best of those with the tactician's real reply, and plays the last few on for
//! another turn. `judge` says which leaves most. The whole of the winner is given, as a new search might not find the
//! rest of it again. The battle breaks it off if a blow misses or something is uncovered.
//!
//! Every part has its own dice and a fixed count of tries, so the result is the same on any number of threads.

mod climb;
mod judge;
mod plan;
mod playout;
mod stage;

use rayon::prelude::*;

use super::army::company;
use super::options::first_command;
use super::strategy::Strategy;
use super::tactician::Tactician;
use super::temper::Manner;
use crate::battle::{Act, Command, Dice, View};
use climb::climb;
use plan::Plan;
use playout::Playout;
use stage::Stage;

/// How many plans are played on past the reply.
const FINALISTS: usize = 6;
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

    /// The acts of its best turn.
    fn acts(&mut self, view: &View) -> Option<Vec<Act>> {
        let plain = self.tactician.act(view, Manner::Wary)?;
        let stage = Stage::new(view, &mut self.tactician.0)
            .filter(|_| view.unit(plain.from).is_some_and(|unit| !unit.orders.are_dormant()));
        let found = stage.and_then(|stage| search(&stage, self.seed));
        let is_legal = |acts: &Vec<Act>| acts.first().is_some_and(|&act| view.check(first_command(act)).is_ok());
        Some(found.filter(is_legal).unwrap_or_else(|| vec![plain]))
    }
}

impl Strategy for Strategist {
    fn choose(&mut self, view: &View) -> Option<Command> {
        self.acts(view)?.first().copied().map(first_command)
    }

    fn choose_several(&mut self, view: &View) -> Vec<Command> {
        if company(view).is_some() {
            return self.tactician.choose_several(view);
        }
        self.acts(view).into_iter().flatten().flat_map(Act::commands).collect()
    }
}

fn search(stage: &Stage, seed: u64) -> Option<Vec<Act>> {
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
    let mut playouts: Vec<Playout> = distinct.into_par_iter().map(|plan| Playout::new(stage, &plan)).collect();
    playouts.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    playouts.truncate(FINALISTS);
    playouts.par_iter_mut().for_each(|playout| playout.play_on(stage));
    playouts.into_iter().min_by(|a, b| b.worth.total_cmp(&a.worth)).map(|best| best.acts)
}
