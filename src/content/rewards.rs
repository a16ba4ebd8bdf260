//! What a victory can bring.

use serde::{Deserialize, Serialize};

use super::encounter::Spoil;
use super::gift::Gift;
use super::tables::{Entries, Tables};
use super::traits::{Status, Trait};
use crate::data::numbers::{at_most, is_default};
use crate::data::{Fault, Faults, Segment, any_case, same_name};

/// What a reward does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
#[non_exhaustive]
pub enum Boon {
    /// A new member of this class joins.
    Recruit(String),
    /// A member becomes this class, and keeps its gifts.
    Promote(String),
    /// A member gains a gift for good.
    Gift(Gift),
    /// A gift for whoever carries it. A member carries one, and can hand it on.
    Gear(Gift),
    /// A gift for the whole squad.
    Relic(Gift),
}
any_case!(Boon);

impl Boon {
    /// Its sort.
    pub const fn sort(&self) -> Spoil {
        match self {
            Self::Recruit(_) => Spoil::Recruit,
            Self::Promote(_) | Self::Gift(_) => Spoil::Skill,
            Self::Gear(_) => Spoil::Gear,
            Self::Relic(_) => Spoil::Relic,
        }
    }

    /// The gift that it gives, if any.
    pub const fn gift(&self) -> Option<&Gift> {
        if let Self::Gift(gift) | Self::Gear(gift) | Self::Relic(gift) = self { Some(gift) } else { None }
    }
}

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
    /// The levels that a member must have gained to take it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: usize,
    /// What it does.
    pub effect: Boon,
    /// Traits that only it gives.
    #[serde(default, deserialize_with = "at_most::<8, _, _>", skip_serializing_if = "is_default")]
    pub traits: Vec<Trait>,
    /// The statuses that those need.
    #[serde(default, deserialize_with = "at_most::<8, _, _>", skip_serializing_if = "is_default")]
    pub statuses: Vec<Status>,
}

impl Reward {
    /// What it adds to the tables.
    pub fn entries(&self) -> Entries {
        Entries { traits: self.traits.clone(), statuses: self.statuses.clone(), ..Entries::default() }
    }

    /// Checks that a table of rewards names only classes of `tables`, and no reward twice.
    pub fn check(rewards: &[Self], tables: &Tables) -> Result<(), Vec<Fault>> {
        let mut faults = Faults::default();
        let mut tables = tables.clone();
        let mut names = rustc_hash::FxHashSet::default();
        for (index, reward) in rewards.iter().enumerate() {
            let place = |field, inner| {
                [Segment::Field("rewards"), Segment::Index(index), Segment::Field(field), Segment::Index(inner)]
            };
            if !reward.traits.is_empty() || !reward.statuses.is_empty() {
                let mut own = Faults::default();
                tables = tables.extend(&reward.entries(), &mut own);
                for fault in own.found {
                    faults.refuse(&place("traits", 0)[..2], fault.message);
                }
            }
            for (inner, class) in reward.classes.iter().enumerate() {
                tables.check_class(class, &place("classes", inner), &mut faults);
            }
            match &reward.effect {
                Boon::Recruit(class) | Boon::Promote(class) => {
                    tables.check_class(class, &place("effect", 0), &mut faults);
                }
                Boon::Gift(gift) | Boon::Gear(gift) | Boon::Relic(gift) => {
                    tables.check_patch(&gift.stats, &place("effect", 0), &mut faults);
                }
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
