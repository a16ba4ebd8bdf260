//! The one vocabulary of change, and the triggers that set it off. Abilities, traits, statuses and maps all use it.

use serde::{Deserialize, Serialize};

use super::condition::Condition;
use super::fixtures::Objective;
use super::gift::Gift;
use super::kinds::Team;
use super::unit::{OrdersSpec, UnitSpec};
use super::values::{Area, Place};
use crate::data::numbers::{at_most, is_default, maybe_within, within};
use crate::data::{any_case, named_enum};

/// The most triggers in a map, a trait or a status.
pub const MAX_TRIGGERS: usize = 256;
/// The most effects in one list, the most conditions in one, and the most units in one `Spawn`.
pub const MAX_LISTED: usize = 64;
/// The farthest that an effect pushes, pulls or spreads.
const MAX_SPREAD: i64 = 8;

/// One change to a battle. Most act on a unit, the *subject*: the target of an ability, the other party to a blow, or
/// the unit that set a trigger off. The *source* is the unit that has the ability, the trait or the status.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
#[non_exhaustive]
pub enum Effect {
    /// The source attacks the subject, and may be countered.
    Strike,
    /// The subject loses hit points, whatever its defence.
    Hurt(#[serde(deserialize_with = "within::<1, 999, _, _>")] u16),
    /// The subject gains hit points.
    Heal(#[serde(deserialize_with = "within::<1, 999, _, _>")] u16),
    /// The subject is driven so many cells from the source.
    Push(#[serde(deserialize_with = "within::<1, MAX_SPREAD, _, _>")] u8),
    /// The subject is drawn so many cells toward the source.
    Pull(#[serde(deserialize_with = "within::<1, MAX_SPREAD, _, _>")] u8),
    /// The source and the subject change places.
    Swap,
    /// The source goes past the subject, to the cell behind it.
    Pass,
    /// The subject turns.
    Turn(Turning),
    /// The subject gains the status with this name.
    Status(String),
    /// The subject loses the status with this name.
    Cure(String),
    /// The subject, if it has finished, has its turn again. That happens to a unit once a turn at most.
    Ready,
    /// The same, but it cannot move first.
    Again,
    /// The subject takes a gift.
    Give(Gift),
    /// The subject takes new orders.
    Orders(OrdersSpec),
    /// Each of some units is the subject of these effects.
    To(Whom, #[serde(deserialize_with = "at_most::<MAX_LISTED, _, _>")] Vec<Effect>),
    /// A page of dialogue.
    Say {
        /// Who speaks.
        #[serde(default, skip_serializing_if = "is_default")]
        who: Option<String>,
        /// What is said.
        text: String,
    },
    /// Units arrive, each on the nearest free cell that it can stand on.
    Spawn(#[serde(deserialize_with = "at_most::<MAX_LISTED, _, _>")] Vec<UnitSpec>),
    /// The units with this name change sides.
    Join(String),
    /// Cells change. What is left out stays.
    Paint {
        /// The cells; by default the one that it happens on.
        #[serde(default, skip_serializing_if = "is_default")]
        at: Option<Area>,
        /// Their new terrain.
        #[serde(default, skip_serializing_if = "is_default")]
        terrain: Option<String>,
        /// Their new height.
        #[serde(default, deserialize_with = "maybe_within::<0, 9, _, _>", skip_serializing_if = "is_default")]
        height: Option<u8>,
    },
    /// A fence goes up.
    Fence {
        /// Two adjacent cells.
        between: (Place, Place),
    },
    /// A fence comes down.
    Unfence {
        /// Two adjacent cells.
        between: (Place, Place),
    },
    /// A flag is set.
    Set(String),
    /// A flag is cleared.
    Clear(String),
    /// The player has a new objective.
    Objective(Objective<Place>),
    /// The player wins, with these words.
    Win(String),
    /// The player loses, with these words.
    Lose(String),
}
any_case!(Effect);

named_enum! {
    /// Which way an effect turns its subject.
    #[non_exhaustive]
    pub enum Turning {
        /// To face the source.
        Toward,
        /// To face away from the source.
        Away,
        /// To face the other way than it does.
        Round,
    }
}

/// The units that some effects go to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
#[non_exhaustive]
pub enum Whom {
    /// The source.
    Source,
    /// The source's enemies within this distance of where it happens.
    Foes(#[serde(deserialize_with = "within::<0, MAX_SPREAD, _, _>")] u8),
    /// The source's allies within this distance of where it happens.
    Allies(#[serde(deserialize_with = "within::<0, MAX_SPREAD, _, _>")] u8),
    /// Those of the source's enemies within this distance that have the source in their cone.
    Onlookers(#[serde(deserialize_with = "within::<0, MAX_SPREAD, _, _>")] u8),
    /// The units of both sides within this distance of where it happens, but for the source.
    Everyone(#[serde(deserialize_with = "within::<0, MAX_SPREAD, _, _>")] u8),
    /// The units with this name.
    Named(String),
    /// Every unit of a side.
    Team(Team),
    /// The units on some cells.
    In(Area),
}
any_case!(Whom);

impl Whom {
    /// How far from where it happens they may be, if they are chosen by that.
    pub const fn radius(&self) -> Option<u8> {
        match *self {
            Self::Foes(radius) | Self::Allies(radius) | Self::Onlookers(radius) | Self::Everyone(radius) => {
                Some(radius)
            }
            Self::Source | Self::Named(_) | Self::Team(_) | Self::In(_) => None,
        }
    }
}

/// When a trigger fires. Those from `TurnStart` on are for traits and statuses, and the others for maps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
#[non_exhaustive]
pub enum Moment {
    /// The battle begins.
    Start,
    /// The player's turn with this number begins.
    Turn(#[serde(deserialize_with = "within::<1, 9999, _, _>")] u32),
    /// Any turn of the player's begins.
    AnyTurn,
    /// One of the player's units finishes its turn on one of these cells.
    Visit(Area),
    /// The unit with the first name finishes its turn next to one with the second.
    Talk(String, String),
    /// A unit with this name dies.
    Dies(String),
    /// A unit with this name falls to half health.
    Wounded(String),
    /// A unit with this name becomes known to the other side.
    Seen(String),
    /// The player has won.
    Won,
    /// The bearer's turn begins.
    TurnStart,
    /// The bearer's attack hits.
    Hits,
    /// An attack hits the bearer.
    IsHit,
    /// The bearer fells an enemy.
    Kills,
    /// An enemy steps onto a cell that the bearer sees and that its weapon reaches.
    EnemySteps,
}
any_case!(Moment);

impl Moment {
    /// Whether it happens to the bearer of a trait or a status.
    pub const fn is_a_bearers(&self) -> bool {
        matches!(self, Self::TurnStart | Self::Hits | Self::IsHit | Self::Kills | Self::EnemySteps)
    }
}

/// A moment, a filter and effects.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    /// The moment.
    pub when: Moment,
    /// The name of the unit that must set it off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Option<String>,
    /// What must all be true.
    #[serde(
        default,
        rename = "if",
        deserialize_with = "at_most::<MAX_LISTED, _, _>",
        skip_serializing_if = "is_default"
    )]
    pub conditions: Vec<Condition>,
    /// Whether a map's trigger fires every time, and not only the first. That of a trait or a status always does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeat: bool,
    /// What happens, in order.
    #[serde(deserialize_with = "at_most::<MAX_LISTED, _, _>")]
    pub then: Vec<Effect>,
}

/// Calls `visit` with each effect of a list, those inside others included.
pub(crate) fn each_effect<'a>(effects: &'a [Effect], visit: &mut impl FnMut(&'a Effect)) {
    for effect in effects {
        visit(effect);
        if let Effect::To(_, inner) = effect {
            each_effect(inner, visit);
        }
    }
}

/// How far beyond their subject some effects could act.
pub(crate) fn spread(effects: &[Effect]) -> u32 {
    let of_one = |effect: &Effect| match effect {
        &Effect::Push(cells) | &Effect::Pull(cells) => cells.into(),
        Effect::To(whom, inner) => u32::from(whom.radius().unwrap_or(0)) + spread(inner),
        _ => 0,
    };
    effects.iter().map(of_one).sum()
}

impl Trigger {
    /// Each of its effects, those inside others included.
    pub fn effects(&self) -> Vec<&Effect> {
        let mut all = Vec::new();
        each_effect(&self.then, &mut |effect| all.push(effect));
        all
    }

    /// The units that it brings.
    pub fn arrivals(&self) -> impl Iterator<Item = &UnitSpec> {
        self.effects().into_iter().flat_map(|effect| if let Effect::Spawn(units) = effect { &units[..] } else { &[] })
    }
}
