//! The most that the known enemies could do to a unit in their next turn.
//!
//! Three parts find it. `approach` says where each enemy could stand, now or once the units in its way are turned
//! or killed. A `ceiling` adds up their best blows in the best order. It is never too low, but it may be too high,
//! as when two enemies want one cell. The search then plays the enemy's turn under the real rules, trying only what
//! the ceiling says could beat the worst turn found so far. Most often its first try reaches the ceiling.
//!
//! Abilities and triggers can do what no ceiling on blows foresees. `tricks` says whether any is near. If all of those are
//! `tame`, as every built-in class's is, a `reckoning` of the foes' `plays` takes the ceiling's place, and `guide` plays
//! what it counts on. If one is wild, `tricks` gives a rough limit. Either way `sweep` then tries everything else, as far
//! as it has time to.

mod approach;
mod ceiling;
mod foe;
mod gambit;
mod guide;
mod hardest;
mod options;
mod plays;
mod position;
mod potency;
mod reckoning;
mod safety;
mod search;
mod sweep;
mod tame;
mod tricks;
mod worst;

pub use worst::Threat;
