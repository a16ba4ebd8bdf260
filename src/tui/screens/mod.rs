//! The screens.

pub(super) mod battle;
pub(super) mod camp;
pub(super) mod replay;
