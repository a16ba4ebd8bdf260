//! How a run goes from battle to battle. The screen and `sim --run` both go by these two functions.

use crate::battle::{Battle, Report};
use crate::files::Map;
use crate::run::{GenerateError, Plan, Run};

/// The battle that a plan leads to, with the run's squad on it.
pub(super) fn deploy(run: &Run, plan: &Plan) -> Result<Map, GenerateError> {
    Ok(Map::new(run.scenario(plan)?, run.rules().tables.clone())?)
}

/// Tells a run how its battle went. `turns` falls short of the battle's own count if it was stopped at a cap.
pub(super) fn conclude(run: &mut Run, finished: &Battle, turns: u32, log: &[Report]) {
    let board = finished.board();
    run.conclude(&board.setup().name, turns, board.outcome(), log);
}
