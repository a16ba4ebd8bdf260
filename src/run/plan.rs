//! What a battle of a run is to be.

use serde::{Deserialize, Serialize};

use crate::content::{Difficulty, Goal, Landscape, Rules, SetPiece};
use crate::data::numbers::is_default;
use crate::hex::Hex;

/// All that fixes a battle, the squad aside.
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
    /// The name of its set piece. With none, it has the first that has its goal.
    #[serde(default, skip_serializing_if = "is_default")]
    pub setup: String,
    /// The name of its map. With none, its seed gives one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub place: String,
    /// The name of the enemy to defeat.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leader: Option<String>,
    /// How many more enemies the squad's renown and its encounters have brought on it, or fewer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub more_foes: i8,
    /// The cell of each member of the squad, if the player has placed them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub posts: Vec<Hex>,
    /// The place of its map among the campaign's chapters, if it is not generated.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chapter: Option<usize>,
    /// What the chapter before says of the way to it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
}

impl Plan {
    /// A plain rout.
    pub fn new(seed: u64, depth: usize) -> Self {
        let (hard, difficulty, prize, setup, place, leader, more_foes, posts, chapter, text) = Default::default();
        let (landscape, goal) = (Landscape::River, Goal::Rout);
        Self {
            seed,
            depth,
            landscape,
            goal,
            hard,
            difficulty,
            prize,
            setup,
            place,
            leader,
            more_foes,
            posts,
            chapter,
            text,
        }
    }

    /// Its set piece.
    pub fn piece<'a>(&self, rules: &'a Rules) -> Option<&'a SetPiece> {
        let mut pieces = rules.setups.iter().filter(|piece| piece.goal == self.goal);
        pieces.clone().find(|piece| piece.name == self.setup).or_else(|| pieces.find(|piece| piece.act.is_none()))
    }
}
