//! What a battle of a run is to be.

use serde::{Deserialize, Serialize};

use super::Landscape;
use crate::content::{Difficulty, Goal};
use crate::data::numbers::is_default;

/// All that fixes a generated battle, the squad aside.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    /// The seed of its map and its dice.
    pub seed: u64,
    /// Which battle of the run it is, from 1.
    pub depth: usize,
    /// The kind of place.
    pub landscape: Landscape,
    /// The kind of objective.
    pub goal: Goal,
    /// Whether it has an enemy more than its depth calls for.
    pub hard: bool,
    /// The difficulty of its run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub difficulty: Difficulty,
    /// The name of the reward for winning it.
    pub prize: Option<String>,
}
