//! What the screen says, by subject.

mod battle;
mod grammar;
pub(super) mod help;
pub(super) mod menus;
pub(super) mod notices;
pub(super) mod questions;
pub(super) mod run;
pub(super) mod status;

pub(super) use battle::*;
pub(super) use grammar::capitalized;
