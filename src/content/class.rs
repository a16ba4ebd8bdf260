//! One kind of unit, as its table gives it.

use super::kinds::MoveType;
use super::stats::{Patch, Stat, with_listed_stats, with_stats};
use crate::data::numbers::{Bounded, is_default};

with_stats! {
    /// One kind of unit. In [`Tables`](super::Tables) it is complete, with all that it takes from the class that it is like.
    pub struct Class(name: "Class", hp: "hp", changes: false) {
        /// What maps call it.
        pub name: String,
        /// The class that it takes everything else from.
        #[serde(default, skip_serializing_if = "is_default")]
        pub like: Option<String>,
        /// How it is drawn: one ASCII letter. By default, the first of its name.
        #[serde(default, skip_serializing_if = "is_default")]
        pub letter: Option<String>,
        /// How it pays for terrain.
        #[serde(default, skip_serializing_if = "is_default")]
        pub move_type: Option<MoveType>,
        /// Its job and its counter, for the help page.
        #[serde(default, skip_serializing_if = "is_default")]
        pub about: String,
    }
}

impl Class {
    /// The letter that stands for it, in upper case.
    pub fn letter(&self) -> char {
        let first = self.letter.as_deref().unwrap_or(&self.name).trim().chars().next();
        first.filter(char::is_ascii_alphabetic).unwrap_or('?').to_ascii_uppercase()
    }

    /// This class, with whatever it leaves out taken from `base`.
    pub(super) fn over(&self, base: &Self) -> Self {
        Self {
            name: self.name.clone(),
            like: None,
            letter: self.letter.clone().or_else(|| base.letter.clone()),
            move_type: self.move_type.or(base.move_type),
            about: if self.about.is_empty() { &base.about } else { &self.about }.clone(),
            stats: self.stats.over(&base.stats),
        }
    }

    /// The first field that it needs and lacks.
    pub(super) fn missing_field(&self) -> Option<&'static str> {
        let is_missing = |stat: &Stat| stat.spec().default.is_none() && self.stats.get(*stat).is_none();
        let number = Stat::ALL.into_iter().find(is_missing).map(|stat| stat.spec().name);
        if self.move_type.is_none() { Some("move_type") } else { number }
    }
}
