//! What authors write, as plain data with its checks: tables, maps and campaigns. Nothing here plays a battle.

mod campaign;
mod fixtures;
mod kinds;
mod map;
mod rewards;
mod stats;
mod tables;
mod traits;

pub use campaign::{Campaign, Depth, Feature, Goal, Group, Rules};
pub use fixtures::{EdgeKind, Objective, Ornament};
pub use kinds::{MoveType, Team};
pub(crate) use map::{DEFAULT_TERRAIN, Painted, normal_key};
pub use map::{
    EdgeSpec, LegendEntry, MAX_UNITS, OrdersSpec, OrnamentSpec, Phase, Place, Scenario, ShapeSpec, Tip, UnitSpec,
    WeaponRange,
};
pub use rewards::{Boon, Gift, Reward};
pub use stats::Stats;
pub(crate) use tables::MAX_ENTRIES;
pub use tables::{Class, Cost, Costs, Rgb, Tables, Terrain};
pub use traits::{Trait, Traits};
