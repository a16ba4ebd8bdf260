//! What authors write, as plain data with its checks: tables, maps, effects, triggers and campaigns. Nothing here
//! plays a battle.

mod campaign;
mod campaign_checks;
mod chapter;
mod checks;
mod class;
mod condition;
mod effect;
mod encounter;
mod fixtures;
mod gift;
mod kinds;
mod map;
mod rewards;
mod setpiece;
mod sets;
mod stats;
mod tables;
mod terrain;
mod traits;
mod unit;
mod values;

pub use campaign::{Act, Campaign, Depth, Feature, Group, Landscape, Rules, Squad};
pub use chapter::{Hero, MAX_CHAPTERS, MAX_HEROES, Sequel};
pub use class::Class;
pub(crate) use condition::Facts;
pub use condition::{Condition, RUN_UP};
pub(crate) use effect::each_effect;
pub use effect::{Effect, MAX_LISTED, MAX_TRIGGERS, Moment, Trigger, Turning, Whom};
pub use encounter::{Answer, Encounter, Fortune, Spoil};
pub use fixtures::{EdgeKind, Objective, Ornament};
pub use gift::Gift;
pub use kinds::{Difficulty, MoveType, Team};
pub(crate) use map::{DEFAULT_TERRAIN, Painted};
pub use map::{EdgeSpec, LegendEntry, OrnamentSpec, Phase, Scenario, ShapeSpec, Tip};
pub use rewards::{Boon, Reward};
pub use setpiece::{Band, Goal, SetPiece, Spot};
pub use sets::{EntrySet, Knack};
pub use stats::{Patch, Stat, Stats};
pub use tables::{Entries, Tables};
pub use terrain::{Cost, Costs, Rgb, Terrain};
pub use traits::{Ability, Aim, Modifier, Side, Spill, Splash, Status, Trait};
pub use unit::{MAX_UNITS, OrdersSpec, UnitSpec};
pub use values::{Area, Disc, MAX_AREA, Place, TraitName, WeaponRange};
