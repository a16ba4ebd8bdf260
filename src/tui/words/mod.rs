//! What the screen says, by subject.

mod battle;
pub(super) mod help;

pub(super) use battle::*;
