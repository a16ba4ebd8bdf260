//! What must be true for a trigger to fire, or for a term to count in a blow.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::kinds::MoveType;
use crate::data::{any_case, folded};

/// How far from where it began a unit must be to have had a run-up.
pub const RUN_UP: u32 = 3;

/// One thing that is true or not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
#[non_exhaustive]
pub enum Condition {
    /// The blow is an attack.
    Attack,
    /// The blow is a counter.
    Counter,
    /// The blow is blind.
    Blind,
    /// The blow comes from straight ahead of its target.
    Ahead,
    /// The striker is [`RUN_UP`] or more cells from where it began.
    RunUp,
    /// The blow's target, or the trigger's subject, is at half health or less.
    Wounded,
    /// The blow's target, or the trigger's subject, moves this way.
    Against(MoveType),
    /// The flag with this name is set.
    Flag(String),
    /// The condition is not true.
    Not(Box<Condition>),
}
any_case!(Condition);

/// What conditions are judged on. A fact that is `None` could be either, for finding the worst that could happen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts<'a> {
    pub attack: bool,
    pub counter: bool,
    pub blind: Option<bool>,
    pub ahead: Option<bool>,
    pub run_up: Option<bool>,
    pub wounded: Option<bool>,
    pub against: Option<MoveType>,
    /// The flags that are set, in lower case.
    pub flags: Option<&'a BTreeSet<String>>,
}

impl Facts<'_> {
    /// No blow, no unit and no flags.
    pub const NONE: Self = Self {
        attack: false,
        counter: false,
        blind: Some(false),
        ahead: Some(false),
        run_up: Some(false),
        wounded: Some(false),
        against: None,
        flags: None,
    };

    fn settle(&self, condition: &Condition) -> Option<bool> {
        match condition {
            Condition::Attack => Some(self.attack),
            Condition::Counter => Some(self.counter),
            Condition::Blind => self.blind,
            Condition::Ahead => self.ahead,
            Condition::RunUp => self.run_up,
            Condition::Wounded => self.wounded,
            Condition::Against(move_type) => Some(self.against == Some(*move_type)),
            Condition::Flag(name) => Some(self.flags.is_some_and(|flags| flags.contains(&folded(name)))),
            Condition::Not(inner) => self.settle(inner).map(|holds| !holds),
        }
    }

    /// Whether all of some conditions hold, or `None` if that could go either way.
    #[inline]
    pub fn judge(&self, conditions: &[Condition]) -> Option<bool> {
        let mut verdict = Some(true);
        for condition in conditions {
            match self.settle(condition) {
                Some(true) => {}
                Some(false) => return Some(false),
                None => verdict = None,
            }
        }
        verdict
    }
}

impl Condition {
    /// The condition inside any number of `Not`s.
    pub fn core(&self) -> &Self {
        if let Self::Not(inner) = self { inner.core() } else { self }
    }
}
