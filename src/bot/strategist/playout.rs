//! A plan with the turns that follow it, as the tactician would play them for both sides.

use super::judge::{at_dawn, outlook};
use super::plan::Plan;
use super::stage::Stage;
use crate::battle::{Act, Command, Trial};
use crate::bot::options::pending;
use crate::bot::orders;
use crate::bot::planner::Planner;
use crate::bot::tactician::USES_TRIED;
use crate::bot::worth::standing;
use crate::content::Team;

/// No turn is longer than this.
const MOST_ACTS: usize = 24;
/// The shares that count of the reply as it is played out, and of a guess beside it, as the enemy may play otherwise.
const PLAYED: f32 = 0.9;
const OTHERWISE: f32 = 0.2;

pub(super) struct Playout {
    pub acts: Vec<Act>,
    /// The sum of what the plan has looked worth after each of the enemy's turns.
    pub worth: f32,
    trial: Trial,
    /// The standing that the plan leaves, its bonus, and the guess at the reply.
    standing: f32,
    bonus: f32,
    guess: f32,
}

impl Playout {
    /// Plays a plan and the enemy's reply.
    pub fn new(stage: &Stage, plan: &Plan) -> Self {
        let (side, acts, mut trial) = (stage.side(), plan.faced(stage), stage.start.clone());
        for &act in &acts {
            trial.play(act).ok();
        }
        let (standing, guess) = (standing(&trial, side), outlook(trial.board(), stage, side.other(), false));
        trial.perform(&[Command::EndTurn]).ok();
        let mut playout = Self { acts, worth: 0.0, trial, standing, bonus: plan.bonus(), guess };
        playout.play_reply(stage);
        playout
    }

    /// Plays one more turn of each side.
    pub fn play_on(&mut self, stage: &Stage) {
        self.play_turn(stage, stage.side());
        self.play_reply(stage);
    }

    fn play_reply(&mut self, stage: &Stage) {
        self.play_turn(stage, stage.side().other());
        // A side that has waited long enough minds the reply less, unless that ends the battle.
        let caution = if self.trial.board().outcome().is_some() { 1.0 } else { stage.caution() };
        let change = at_dawn(stage, &self.trial) - self.standing;
        self.worth += self.standing + self.bonus + caution * (PLAYED * change - OTHERWISE * self.guess);
    }

    fn play_turn(&mut self, stage: &Stage, side: Team) {
        if self.trial.board().outcome().is_some() {
            return;
        }
        let mut briefing = stage.briefing(self.trial.board(), side);
        for _ in 0..MOST_ACTS {
            let board = self.trial.board();
            let mut units = if board.outcome().is_none() { pending(board) } else { Vec::new() };
            units.sort_by_cached_key(|(at, _)| board.units_of(side.other()).map(|(cell, _)| cell.distance(*at)).min());
            briefing.temper = stage.temper(board, side);
            let plan = || Planner::new(board, &briefing, &units, USES_TRIED).choose(&units);
            let Some(act) = orders::obey(board, &units).or_else(plan) else { break };
            if self.trial.play(act).is_err() {
                break;
            }
        }
        self.trial.perform(&[Command::EndTurn]).ok();
    }
}
