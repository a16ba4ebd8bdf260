//! What a squad meets between battles.

use serde::{Deserialize, Serialize};

use super::gift::Gift;
use crate::data::numbers::{at_most, is_default, within};
use crate::data::{any_case, named_enum};

named_enum! {
    /// A sort of reward.
    #[non_exhaustive]
    pub enum Spoil {
        /// Gear.
        Gear,
        /// A relic.
        Relic,
        /// A recruit.
        Recruit,
        /// A gift or a promotion, as a level gives.
        Skill,
    }
}

/// What a choice brings a run, for better or worse.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
#[non_exhaustive]
pub enum Fortune {
    /// A choice among so many rewards of a sort.
    Offer(Spoil, #[serde(deserialize_with = "within::<1, 3, _, _>")] usize),
    /// Each member gains experience.
    Experience(#[serde(deserialize_with = "within::<1, 99, _, _>")] u32),
    /// The squad has a gift in its next battle.
    Next(Gift),
    /// The squad has a gift for good.
    Always(Gift),
    /// The next battle has so many more enemies, or fewer.
    Foes(#[serde(deserialize_with = "within::<{ -4 }, 4, _, _>")] i8),
    /// One piece of gear is lost. With none, the choice cannot be made.
    LoseGear,
}
any_case!(Fortune);

/// One thing that can be done about an encounter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    /// What the squad does.
    pub text: String,
    /// What comes of it.
    #[serde(default, deserialize_with = "at_most::<8, _, _>")]
    pub then: Vec<Fortune>,
}

/// A stop on the route that is not a battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    /// Its title.
    pub name: String,
    /// Whether it is a camp, which is offered before each boss. Any other is met once a run, and is not known before.
    #[serde(default, skip_serializing_if = "is_default")]
    pub camp: bool,
    /// What the squad finds.
    pub text: String,
    /// What can be done.
    #[serde(deserialize_with = "at_most::<4, _, _>")]
    pub answers: Vec<Answer>,
}
