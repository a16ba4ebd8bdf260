//! A change to a unit's stats.

use super::stats::{Patch, Stat, with_listed_stats, with_stats};
use crate::data::numbers::Bounded;

with_stats! {
    /// Each number is added to what a unit has, the weapon is widened to the range, and the rest is gained.
    pub struct Gift(name: "Gift", hp: "hp", changes: true) {}
}

#[allow(clippy::derivable_impls, reason = "the macro that declares it derives only what all of its structs share")]
impl Default for Gift {
    fn default() -> Self {
        Self { stats: Patch::default() }
    }
}
