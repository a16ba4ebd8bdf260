//! Traits, statuses and abilities, as their tables give them.

use serde::{Deserialize, Serialize};

use super::condition::Condition;
use super::effect::{Effect, MAX_LISTED, MAX_TRIGGERS, Trigger, Whom, each_effect, spread};
use super::gift::Gift;
use super::sets::Knack;
use super::values::WeaponRange;
use crate::data::named_enum;
use crate::data::numbers::{at_most, is_default, within};

named_enum! {
    /// Whose blows a term counts in.
    #[derive(Default)]
    pub enum Side {
        /// Those that the bearer strikes.
        #[default]
        Dealt,
        /// Those at the bearer.
        Taken,
        /// Those of the allies next to the bearer.
        Allies,
    }
}

/// What a trait adds to some blows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Modifier {
    /// The damage that it adds.
    #[serde(deserialize_with = "within::<{ -99 }, 99, _, _>", skip_serializing_if = "is_default")]
    pub damage: i16,
    /// The hit chance that it adds, in percent.
    #[serde(deserialize_with = "within::<{ -200 }, 200, _, _>", skip_serializing_if = "is_default")]
    pub hit: i16,
    /// Whose blows it counts in.
    #[serde(skip_serializing_if = "is_default")]
    pub on: Side,
    /// What must all be true of the blow.
    #[serde(rename = "if", deserialize_with = "at_most::<MAX_LISTED, _, _>", skip_serializing_if = "is_default")]
    pub conditions: Vec<Condition>,
}

named_enum! {
    /// The cells beside a target that a hit also catches.
    #[non_exhaustive]
    pub enum Spill {
        /// The one behind it.
        Behind,
        /// All six.
        Around,
    }
}

/// How a hit also catches the enemies beside its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Splash {
    /// Which of them.
    pub on: Spill,
    /// The share of a blow that each takes, rounded up.
    #[serde(deserialize_with = "within::<1, 100, _, _>")]
    pub percent: u8,
}

/// Something that a unit always has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trait {
    /// What classes call it: one word.
    pub name: String,
    /// What it does, for the help page.
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// A built-in rule that it switches on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub knack: Option<Knack>,
    /// What it adds to blows.
    #[serde(default, deserialize_with = "at_most::<MAX_LISTED, _, _>", skip_serializing_if = "is_default")]
    pub terms: Vec<Modifier>,
    /// How its hits spill over.
    #[serde(default, skip_serializing_if = "is_default")]
    pub splash: Option<Splash>,
    /// What it sets off.
    #[serde(default, deserialize_with = "at_most::<MAX_TRIGGERS, _, _>", skip_serializing_if = "is_default")]
    pub triggers: Vec<Trigger>,
}

/// Something that a unit has for a while.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Status {
    /// What effects call it.
    pub name: String,
    /// What it does, for the help page.
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// It wears off when its bearer has had so many more turns.
    #[serde(deserialize_with = "within::<1, 99, _, _>")]
    pub turns: u32,
    /// The changes to its bearer's stats while it lasts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gift: Gift,
    /// What it sets off.
    #[serde(default, deserialize_with = "at_most::<MAX_TRIGGERS, _, _>", skip_serializing_if = "is_default")]
    pub triggers: Vec<Trigger>,
}

named_enum! {
    /// What an ability is used on.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Aim {
        /// An enemy.
        #[default]
        Enemy,
        /// Another unit of the user's side.
        Ally,
        /// Any other unit.
        Unit,
        /// The user.
        Itself,
        /// Any other cell, and the unit on it if there is one.
        Cell,
    }
}

/// Something that a unit can do in place of an attack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    /// What classes call it.
    pub name: String,
    /// What it does, for the help page.
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// What it is used on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Aim,
    /// How far away that may be.
    #[serde(default, skip_serializing_if = "is_default")]
    pub range: WeaponRange,
    /// How many of its user's turns must pass before it can be used again.
    #[serde(default, deserialize_with = "within::<0, 99, _, _>", skip_serializing_if = "is_default")]
    pub cooldown: u32,
    /// Whether its effects wait until its user's next turn begins, while all can see where they will land.
    #[serde(default, skip_serializing_if = "is_default")]
    pub announced: bool,
    /// What happens, in order.
    #[serde(deserialize_with = "at_most::<MAX_LISTED, _, _>")]
    pub then: Vec<Effect>,
}

impl Ability {
    /// How far from its user its target may be.
    pub fn farthest(&self) -> u32 {
        if self.target == Aim::Itself { 0 } else { self.range.1.into() }
    }

    /// How far beyond its target it could act.
    pub fn spread(&self) -> u32 {
        spread(&self.then)
    }

    /// Whether any of its effects is `wanted`, those inside others included.
    pub fn has(&self, wanted: impl Fn(&Effect) -> bool) -> bool {
        let mut found = false;
        each_effect(&self.then, &mut |effect| found |= wanted(effect));
        found
    }

    /// Whether it could do something to an enemy.
    pub fn is_hostile(&self) -> bool {
        matches!(self.target, Aim::Enemy | Aim::Unit | Aim::Cell)
            || self
                .has(|effect| matches!(effect, Effect::To(Whom::Foes(_) | Whom::Onlookers(_) | Whom::Everyone(_), _)))
    }
}
