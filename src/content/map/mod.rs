//! A map as plain data: what its file says, before it is checked and built into a [`Battle`](crate::battle::Battle).

mod grid;
mod paint;
mod values;

use serde::{Deserialize, Serialize};

pub(crate) use grid::normal_key;
pub(crate) use paint::Painted;
pub use values::{Place, WeaponRange};

use super::{Class, EdgeKind, MAX_ENTRIES, Objective, Ornament, Stats, Team, Terrain, Trait};
use crate::data::numbers::{as_map, at_most, entries, is_default, maybe_within, size, within};
use crate::data::{any_case, named_enum};
use crate::hex::{Direction, Rotation};

/// The most units in a map.
pub const MAX_UNITS: usize = 5_000;
/// The terrain of a cell that names none.
pub const DEFAULT_TERRAIN: &str = "plain";

/// A map as its file gives it. `docs/maps.md` describes every field.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Map", default, deny_unknown_fields)]
pub struct Scenario {
    /// Its title.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// A few words for the player at the start.
    #[serde(skip_serializing_if = "is_default")]
    pub briefing: String,
    /// Cells drawn as they appear on screen.
    #[serde(skip_serializing_if = "is_default")]
    pub grid: String,
    /// What the grid's own keys stand for.
    #[serde(
        serialize_with = "as_map",
        deserialize_with = "entries::<100_000, _, _, _>",
        skip_serializing_if = "is_default"
    )]
    pub legend: Vec<(String, LegendEntry)>,
    /// Cells painted over the grid.
    #[serde(skip_serializing_if = "is_default")]
    pub shapes: Vec<ShapeSpec>,
    /// Units besides those of the legend.
    #[serde(deserialize_with = "at_most::<MAX_UNITS, _, _>", skip_serializing_if = "is_default")]
    pub units: Vec<UnitSpec>,
    /// Fences, traps and events.
    #[serde(skip_serializing_if = "is_default")]
    pub edges: Vec<EdgeSpec>,
    /// Potions and spikes besides those of the legend.
    #[serde(skip_serializing_if = "is_default")]
    pub ornaments: Vec<OrnamentSpec>,
    /// What the player must do.
    #[serde(skip_serializing_if = "is_default")]
    pub objective: Objective<Place>,
    /// The player's last turn.
    #[serde(deserialize_with = "maybe_within::<1, 9999, _, _>", skip_serializing_if = "is_default")]
    pub turn_limit: Option<u32>,
    /// Whether enemies must be seen to be known.
    #[serde(skip_serializing_if = "is_default")]
    pub fog: bool,
    /// Advice for moments of play.
    #[serde(skip_serializing_if = "is_default")]
    pub tips: Vec<Tip>,
    /// Terrains that this map adds or replaces.
    #[serde(deserialize_with = "at_most::<MAX_ENTRIES, _, _>", skip_serializing_if = "is_default")]
    pub terrains: Vec<Terrain>,
    /// Classes that this map adds or replaces.
    #[serde(deserialize_with = "at_most::<MAX_ENTRIES, _, _>", skip_serializing_if = "is_default")]
    pub classes: Vec<Class>,
}

/// What a legend key stands for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LegendEntry {
    /// The cell's terrain.
    #[serde(skip_serializing_if = "is_default")]
    pub terrain: Option<String>,
    /// The height of its floor.
    #[serde(deserialize_with = "within::<0, 9, _, _>", skip_serializing_if = "is_default")]
    pub height: u8,
    /// A unit on it.
    #[serde(skip_serializing_if = "is_default")]
    pub unit: Option<Box<UnitSpec>>,
    /// A potion or spikes on it.
    #[serde(skip_serializing_if = "is_default")]
    pub ornament: Option<Ornament>,
}

/// A shape to paint, as in [`crate::hex`], with a terrain and a height.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
#[allow(missing_docs, reason = "the shapes in `hex` explain the fields")]
pub enum ShapeSpec {
    Line {
        start: Place,
        direction: Direction,
        #[serde(deserialize_with = "size")]
        length: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        terrain: Option<String>,
        #[serde(default, deserialize_with = "within::<0, 9, _, _>", skip_serializing_if = "is_default")]
        height: u8,
    },
    Triangle {
        corner: Place,
        direction: Direction,
        #[serde(deserialize_with = "size")]
        side: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        rotation: Rotation,
        #[serde(default, skip_serializing_if = "is_default")]
        terrain: Option<String>,
        #[serde(default, deserialize_with = "within::<0, 9, _, _>", skip_serializing_if = "is_default")]
        height: u8,
    },
    Hexagon {
        #[serde(alias = "centre")]
        center: Place,
        #[serde(deserialize_with = "size")]
        side: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        terrain: Option<String>,
        #[serde(default, deserialize_with = "within::<0, 9, _, _>", skip_serializing_if = "is_default")]
        height: u8,
    },
    Rectangle {
        corner: Place,
        #[serde(deserialize_with = "size")]
        columns: u32,
        #[serde(deserialize_with = "size")]
        rows: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        terrain: Option<String>,
        #[serde(default, deserialize_with = "within::<0, 9, _, _>", skip_serializing_if = "is_default")]
        height: u8,
    },
}
any_case!(ShapeSpec);

/// What a bot does with a unit until it is alerted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum OrdersSpec {
    /// Seek out the other side.
    #[default]
    Hunt,
    /// Keep to the cell and the facing that it starts with.
    Guard,
    /// Walk to each of these cells in turn.
    Patrol(Vec<Place>),
}
any_case!(OrdersSpec);

/// A unit. A number left out comes from its class.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitSpec {
    /// The name of its class.
    pub class: String,
    /// Its side.
    pub team: Team,
    /// Its cell. A unit in the legend has none, as the grid places it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Place>,
    /// Its own name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// Where it looks: by default `Right` for the player and `Left` for the enemy.
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Option<Direction>,
    /// What a bot does with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub orders: OrdersSpec,
    /// The hit points that it starts with. More than its most raises that too.
    #[serde(default, deserialize_with = "maybe_within::<1, 999, _, _>", skip_serializing_if = "is_default")]
    pub hp: Option<u16>,
    /// Its hit points when unhurt.
    #[serde(default, deserialize_with = "maybe_within::<1, 999, _, _>", skip_serializing_if = "is_default")]
    pub max_hp: Option<u16>,
    /// Move points a turn.
    #[serde(
        default,
        rename = "move",
        deserialize_with = "maybe_within::<0, 99, _, _>",
        skip_serializing_if = "is_default"
    )]
    pub move_points: Option<u8>,
    /// Damage before defence.
    #[serde(default, deserialize_with = "maybe_within::<0, 99, _, _>", skip_serializing_if = "is_default")]
    pub attack: Option<u8>,
    /// Taken off each blow.
    #[serde(
        default,
        alias = "defense",
        deserialize_with = "maybe_within::<0, 99, _, _>",
        skip_serializing_if = "is_default"
    )]
    pub defence: Option<u8>,
    /// Hit chance in percent.
    #[serde(default, deserialize_with = "maybe_within::<0, 200, _, _>", skip_serializing_if = "is_default")]
    pub hit: Option<u8>,
    /// The distances that its weapon reaches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub range: Option<WeaponRange>,
    /// What it restores to an ally.
    #[serde(default, deserialize_with = "maybe_within::<0, 99, _, _>", skip_serializing_if = "is_default")]
    pub heal: Option<u8>,
    /// The width of its cone.
    #[serde(default, deserialize_with = "maybe_within::<0, 6, _, _>", skip_serializing_if = "is_default")]
    pub angle: Option<u8>,
    /// The length of its cone.
    #[serde(default, deserialize_with = "maybe_within::<0, 32, _, _>", skip_serializing_if = "is_default")]
    pub sight: Option<u8>,
    /// How far it hears.
    #[serde(default, deserialize_with = "maybe_within::<0, 32, _, _>", skip_serializing_if = "is_default")]
    pub hearing: Option<u8>,
    /// Traits besides its class's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub traits: Vec<Trait>,
}

impl UnitSpec {
    /// A unit that takes everything from its class.
    pub fn new(class: impl Into<String>, team: Team) -> Self {
        Self {
            class: class.into(),
            team,
            at: None,
            name: None,
            facing: None,
            orders: OrdersSpec::Hunt,
            hp: None,
            max_hp: None,
            move_points: None,
            attack: None,
            defence: None,
            hit: None,
            range: None,
            heal: None,
            angle: None,
            sight: None,
            hearing: None,
            traits: Vec::new(),
        }
    }

    /// Its numbers, given its class.
    pub fn stats(&self, class: &Class) -> Stats {
        let base = class.stats();
        Stats {
            move_type: base.move_type,
            move_points: self.move_points.unwrap_or(base.move_points),
            max_hp: self.max_hp.unwrap_or(base.max_hp).max(self.hp.unwrap_or(1)),
            attack: self.attack.unwrap_or(base.attack),
            defence: self.defence.unwrap_or(base.defence),
            hit: self.hit.unwrap_or(base.hit),
            range: self.range.map_or(base.range, |range| (range.0, range.1)),
            heal: self.heal.unwrap_or(base.heal),
            angle: self.angle.unwrap_or(base.angle),
            sight: self.sight.unwrap_or(base.sight),
            hearing: self.hearing.unwrap_or(base.hearing),
            traits: class.traits.iter().chain(&self.traits).copied().collect(),
        }
    }
}

/// A thing on the edge between two cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EdgeSpec {
    /// Two adjacent cells.
    pub between: (Place, Place),
    /// What is there.
    pub kind: EdgeKind,
}

/// A potion or spikes on a cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OrnamentSpec {
    /// The cell.
    pub at: Place,
    /// What is there.
    pub kind: Ornament,
}

named_enum! {
    /// What the player is doing.
    #[derive(Default)]
    pub enum Phase {
        /// Choosing a unit.
        #[default]
        Choosing,
        /// Choosing where a unit goes.
        Moving,
        /// Reading the forecast of an attack.
        Aiming,
        /// Choosing where a unit looks.
        Facing,
        /// Every unit has finished.
        Done,
    }
}

/// Advice that is on screen at one moment of one turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tip {
    /// The turn; with none, every turn.
    #[serde(default, deserialize_with = "maybe_within::<1, 9999, _, _>", skip_serializing_if = "is_default")]
    pub turn: Option<u32>,
    /// The moment.
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Phase,
    /// How many of the player's units must have finished. Of the tips that apply, the last is shown.
    #[serde(default, deserialize_with = "within::<0, 5000, _, _>", skip_serializing_if = "is_default")]
    pub spent: usize,
    /// The advice.
    pub text: String,
}
