//! What a victory can bring.

use serde::{Deserialize, Serialize};

use super::campaign::check_class;
use super::{Class, Tables, Trait, UnitSpec, WeaponRange};
use crate::data::numbers::{is_default, within};
use crate::data::{Fault, Faults, Segment, any_case, same_name};

/// Changes to a unit's numbers and traits. Each number is added to what the unit has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs, reason = "the fields are those of a class")]
pub struct Gift {
    #[serde(deserialize_with = "within::<{ -99 }, 99, _, _>", skip_serializing_if = "is_default")]
    pub hp: i8,
    #[serde(rename = "move", deserialize_with = "within::<{ -99 }, 99, _, _>", skip_serializing_if = "is_default")]
    pub move_points: i8,
    #[serde(deserialize_with = "within::<{ -99 }, 99, _, _>", skip_serializing_if = "is_default")]
    pub attack: i8,
    #[serde(alias = "defense", deserialize_with = "within::<{ -99 }, 99, _, _>", skip_serializing_if = "is_default")]
    pub defence: i8,
    #[serde(deserialize_with = "within::<{ -99 }, 99, _, _>", skip_serializing_if = "is_default")]
    pub hit: i8,
    #[serde(deserialize_with = "within::<{ -99 }, 99, _, _>", skip_serializing_if = "is_default")]
    pub heal: i8,
    #[serde(deserialize_with = "within::<{ -6 }, 6, _, _>", skip_serializing_if = "is_default")]
    pub angle: i8,
    #[serde(deserialize_with = "within::<{ -32 }, 32, _, _>", skip_serializing_if = "is_default")]
    pub sight: i8,
    /// Distances that the weapon reaches besides its own.
    #[serde(skip_serializing_if = "is_default")]
    pub range: Option<WeaponRange>,
    #[serde(skip_serializing_if = "is_default")]
    pub traits: Vec<Trait>,
}

impl Gift {
    /// Writes the changes into a unit of `class`, within the limits of a map.
    pub fn give(&self, unit: &mut UnitSpec, class: &Class) {
        let now = unit.stats(class);
        let add = |field: &mut Option<u8>, value: u8, change: i8, least: u8, most: u8| {
            if change != 0 {
                *field = Some(value.saturating_add_signed(change).clamp(least, most));
            }
        };
        add(&mut unit.move_points, now.move_points, self.move_points, 1, 99);
        add(&mut unit.attack, now.attack, self.attack, 0, 99);
        add(&mut unit.defence, now.defence, self.defence, 0, 99);
        add(&mut unit.hit, now.hit, self.hit, 0, 200);
        add(&mut unit.heal, now.heal, self.heal, 0, 99);
        add(&mut unit.angle, now.angle, self.angle, 1, 6);
        add(&mut unit.sight, now.sight, self.sight, 1, 32);
        if self.hp != 0 {
            unit.max_hp = Some(now.max_hp.saturating_add_signed(self.hp.into()).clamp(1, 999));
        }
        if let Some(WeaponRange(near, far)) = self.range {
            unit.range = Some(WeaponRange(near.min(now.range.0), far.max(now.range.1)));
        }
        unit.traits.extend(self.traits.iter().filter(|&&one| !now.traits.has(one)));
    }
}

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
                check_class(class, &place("classes", inner), tables, &mut faults);
            }
            if let Boon::Recruit(class) | Boon::Promote(class) = &reward.effect {
                check_class(class, &place("effect", 0), tables, &mut faults);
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
