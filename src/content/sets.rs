//! Small sets that a unit carries: entries of a table, and the rules that its traits switch on.

use super::effect::{Moment, Trigger};
use crate::data::named_enum;

/// Some entries of one table, by their places in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct EntrySet(u64);

impl EntrySet {
    /// The most entries that such a table has.
    pub const CAPACITY: usize = 64;

    /// Whether it holds an entry.
    #[inline]
    pub const fn contains(self, entry: usize) -> bool {
        entry < Self::CAPACITY && self.0 >> entry & 1 == 1
    }

    /// Whether it holds none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The entries of either set.
    #[inline]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The entries of both sets.
    #[inline]
    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Its entries, in the order of the table.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let remaining = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        remaining.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
    }
}

impl FromIterator<usize> for EntrySet {
    fn from_iter<I: IntoIterator<Item = usize>>(entries: I) -> Self {
        Self(entries.into_iter().filter(|&entry| entry < Self::CAPACITY).fold(0, |bits, entry| bits | 1 << entry))
    }
}

named_enum! {
    /// One of the few rules that change how movement or an exchange works, and so cannot be written as data.
    #[non_exhaustive]
    pub enum Knack {
        /// Stops enemies that step next to it inside its cone.
        Control,
        /// Is not stopped by `Control`.
        Slippery,
        /// Pays 1 for any terrain that it can enter, and nothing to climb.
        Pathfinder,
        /// Ignores its target's defence.
        Pierce,
        /// Draws no counter after a run-up.
        Skirmish,
        /// Counters before the attack lands.
        FirstStrike,
        /// Does not turn when it is struck.
        Steadfast,
    }
}

/// The knacks of a unit, and what else its traits and statuses hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(clippy::struct_excessive_bools, reason = "each is an independent fact about a unit")]
pub(crate) struct Knacks {
    bits: u8,
    pub splashes: bool,
    /// Whether it adds to the blows of allies next to it.
    pub backs_allies: bool,
    pub has_triggers: bool,
    /// Whether one of those triggers waits for an enemy's step.
    pub keeps_watch: bool,
}

impl Knacks {
    #[inline]
    pub const fn has(self, knack: Knack) -> bool {
        self.bits >> knack as u8 & 1 == 1
    }

    pub fn note_triggers(&mut self, triggers: &[Trigger]) {
        self.has_triggers |= !triggers.is_empty();
        self.keeps_watch |= triggers.iter().any(|trigger| trigger.when == Moment::EnemySteps);
    }

    pub const fn set(&mut self, knack: Knack, present: bool) {
        self.bits = self.bits & !(1 << knack as u8) | (present as u8) << knack as u8;
    }
}
