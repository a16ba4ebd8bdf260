//! What every reader of files needs: faults with their places, numbers with limits, and names in any letter case.

pub(crate) mod any_case;
mod fault;
pub(crate) mod named;
pub(crate) mod numbers;
mod words;

pub(crate) use any_case::any_case;
pub use fault::{Fault, Segment};
pub(crate) use fault::{Faults, SHOWN_FAULTS, nth, under};
pub(crate) use named::named_enum;
pub(crate) use words::{brief, folded, is_unprintable, nearest, same_name, suggestion};
