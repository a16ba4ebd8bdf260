//! What the screen says, by subject.

mod battle;
mod cell;
mod forecast;
mod grammar;
pub(super) mod help;
mod log;
pub(super) mod menus;
pub(super) mod notices;
pub(super) mod questions;
pub(super) mod roles;
pub(super) mod run;
pub(super) mod shouts;
pub(super) mod spoils;
pub(super) mod status;
pub(super) mod story;

pub(super) use battle::*;
pub(super) use cell::cell;
pub(super) use forecast::*;
pub(super) use grammar::capitalized;
pub(super) use log::*;
