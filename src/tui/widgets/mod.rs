//! The parts that screens are drawn from. None of them knows which screen it is on.

pub(super) mod battlefield;
mod forecast;
mod layout;
pub(super) mod log;
pub(super) mod menu;
pub(super) mod page;
pub(super) mod panels;
mod sidebar;
pub(super) mod text;
