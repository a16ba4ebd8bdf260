//! The special abilities that a class or a reward can give.

use crate::data::named_enum;

named_enum! {
    /// A special ability.
    pub enum Trait {
        /// Stops enemies that step next to it inside its cone.
        Control,
        /// Ignores its target's defence.
        Pierce,
        /// Hits flying units harder.
        AntiAir,
        /// Hits cavalry harder.
        AntiHorse,
        /// Hits armor harder.
        AntiArmor,
        /// Also hits the enemy behind its target.
        Line,
        /// Also hits the enemies next to its target, for half.
        Blast,
        /// Its blind blows hit harder still.
        Backstab,
        /// Attacks harder after a long move.
        Charge,
        /// Attacks the badly wounded harder.
        Finisher,
        /// Draws no counter after a long move.
        Skirmish,
        /// Counters before the attack lands.
        FirstStrike,
        /// Counters harder.
        Riposte,
        /// Takes less from straight ahead.
        Shield,
        /// Does not turn when it is struck.
        Steadfast,
        /// Heals when its attack hits.
        Drain,
        /// Heals at the start of its turn.
        Regenerate,
        /// Allies next to it attack harder.
        Rally,
        /// Pays 1 for any terrain that it can enter, and nothing to climb.
        Pathfinder,
        /// Is not stopped by `Control`.
        Slippery,
    }
}

impl Trait {
    /// How far from its start a unit must strike for `Charge` and `Skirmish`.
    pub const RUN_UP: u32 = 3;

    /// The damage that it adds or takes away, or the hit points that it heals.
    pub const fn amount(self) -> u16 {
        match self {
            Self::AntiAir | Self::AntiHorse | Self::AntiArmor => 3,
            Self::Backstab
            | Self::Charge
            | Self::Finisher
            | Self::Riposte
            | Self::Shield
            | Self::Drain
            | Self::Regenerate => 2,
            Self::Rally => 1,
            _ => 0,
        }
    }
}

/// A set of traits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Traits(u32);

impl Traits {
    /// Whether it holds `one`.
    #[inline]
    pub const fn has(self, one: Trait) -> bool {
        self.0 >> one as u32 & 1 == 1
    }

    /// The set with `one` added, if `wanted`.
    #[inline]
    pub const fn with(self, one: Trait, wanted: bool) -> Self {
        Self(self.0 | (wanted as u32) << one as u32)
    }

    /// Its traits, in the order of [`Trait::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Trait> {
        let remaining = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        remaining.map_while(|rest| Trait::ALL.get(rest.trailing_zeros() as usize).copied())
    }
}

impl FromIterator<Trait> for Traits {
    fn from_iter<I: IntoIterator<Item = Trait>>(traits: I) -> Self {
        traits.into_iter().fold(Self::default(), |set, one| set.with(one, true))
    }
}
