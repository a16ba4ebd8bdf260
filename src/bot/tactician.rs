//! The bot that takes its units one at a time, and weighs each plan against the enemy's reply.

use super::army::{company, muster, orders_for};
use super::compass::Compass;
use super::options::first_command;
use super::orders;
use super::planner::Planner;
use super::strategy::Strategy;
use super::temper::Manner;
use crate::battle::{Act, Command, View};

/// How many of the units nearest the enemy are compared for the next turn, and how many uses of each one's abilities.
pub(super) const UNITS_PLANNED: usize = 8;
pub(super) const USES_TRIED: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Tactician(pub Compass);

impl Tactician {
    pub fn act(&mut self, view: &View, manner: Manner) -> Option<Act> {
        let (units, briefing) = muster(view, &mut self.0, UNITS_PLANNED, manner);
        orders::obey(view, &units).or_else(|| Planner::new(view, &briefing, &units, USES_TRIED).choose(&units))
    }
}

impl Strategy for Tactician {
    fn choose(&mut self, view: &View) -> Option<Command> {
        self.act(view, Manner::Steady).map(first_command)
    }

    fn choose_several(&mut self, view: &View) -> Vec<Command> {
        let Some(size) = company(view) else { return self.choose(view).into_iter().collect() };
        let (units, briefing) = muster(view, &mut self.0, size, Manner::Steady);
        orders_for(view, &units, |board, at, unit| {
            Planner::new(board, &briefing, &[(at, unit)], USES_TRIED / 2).choose(&[(at, unit)])
        })
    }
}
