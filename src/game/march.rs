//! How a run goes from battle to battle. The screen and `sim --run` both go by this, and by `Run::conclude`.

use crate::files::Map;
use crate::run::{GenerateError, Plan, Run};

/// The battle that a plan leads to, with the run's squad on it.
pub(super) fn deploy(run: &Run, plan: &Plan) -> Result<Map, GenerateError> {
    Ok(Map::unchecked(run.scenario(plan)?, run.rules().tables.clone())?)
}
