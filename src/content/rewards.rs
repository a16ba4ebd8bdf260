//! What a victory can bring.

use serde::{Deserialize, Serialize};

use super::gift::Gift;
use super::tables::Tables;
use crate::data::numbers::is_default;
use crate::data::{Fault, Faults, Segment, any_case, same_name};

/// What a reward does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Boon {
    /// A new member of this class joins.
    Recruit(String),
    /// A member becomes this class, and keeps its gifts.
    Promote(String),
    /// A member gains a weapon or a trait.
    Gift(Gift),
}
any_case!(Boon);

/// One reward.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reward {
    /// Its name.
    pub name: String,
    /// How it changes play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// The classes that can take it. Empty for all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub classes: Vec<String>,
    /// What it does.
    pub effect: Boon,
}

impl Reward {
    /// Checks that a table of rewards names only classes of `tables`, and no reward twice.
    pub fn check(rewards: &[Self], tables: &Tables) -> Result<(), Vec<Fault>> {
        let mut faults = Faults::default();
        let mut names = rustc_hash::FxHashSet::default();
        for (index, reward) in rewards.iter().enumerate() {
            let place = |field, inner| {
                [Segment::Field("rewards"), Segment::Index(index), Segment::Field(field), Segment::Index(inner)]
            };
            for (inner, class) in reward.classes.iter().enumerate() {
                tables.check_class(class, &place("classes", inner), &mut faults);
            }
            match &reward.effect {
                Boon::Recruit(class) | Boon::Promote(class) => {
                    tables.check_class(class, &place("effect", 0), &mut faults);
                }
                Boon::Gift(gift) => tables.check_patch(&gift.stats, &place("effect", 0), &mut faults),
            }
            if !names.insert(reward.name.to_lowercase()) {
                faults.add(&place("name", 0)[..3], |place| Fault::new(place, "another reward has this name"));
            }
        }
        faults.or(())
    }

    pub(crate) fn is_for(&self, class: &str) -> bool {
        self.classes.is_empty() || self.classes.iter().any(|allowed| same_name(allowed, class))
    }
}
