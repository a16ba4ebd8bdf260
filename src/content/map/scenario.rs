//! What a map's file says, before it is checked and built into a battle.

use serde::{Deserialize, Deserializer, Serialize};

use super::shape::ShapeSpec;
use crate::content::tables::{Entries, MAX_ENTRIES};
use crate::content::{
    Ability, Area, Class, EdgeKind, MAX_LISTED, MAX_TRIGGERS, MAX_UNITS, Objective, Ornament, Place, Sequel, Status,
    Terrain, Trait, Trigger, UnitSpec,
};
use crate::data::named_enum;
use crate::data::numbers::{as_map, at_most, entries, is_default, maybe_within, within};
use crate::hex::{Direction, Hex};

/// The terrain of a cell that names none.
pub(crate) const DEFAULT_TERRAIN: &str = "plain";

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
    /// More cells that the player can leave by, when the objective is to escape.
    #[serde(skip_serializing_if = "is_default")]
    pub exits: Option<Area>,
    /// The cells that the player must keep the enemy off.
    #[serde(skip_serializing_if = "is_default")]
    pub hold: Option<Area>,
    /// Whether a beaten remnant of the enemy gives up.
    #[serde(skip_serializing_if = "is_default")]
    pub yields: bool,
    /// The player's last turn.
    #[serde(deserialize_with = "maybe_within::<1, 9999, _, _>", skip_serializing_if = "is_default")]
    pub turn_limit: Option<u32>,
    /// Whether enemies must be seen to be known.
    #[serde(skip_serializing_if = "is_default")]
    pub fog: bool,
    /// Advice for moments of play.
    #[serde(skip_serializing_if = "is_default")]
    pub tips: Vec<Tip>,
    /// What happens at moments of the battle.
    #[serde(deserialize_with = "at_most::<MAX_TRIGGERS, _, _>", skip_serializing_if = "is_default")]
    pub triggers: Vec<Trigger>,
    /// The flags that are set as it begins.
    #[serde(deserialize_with = "at_most::<100_000, _, _>", skip_serializing_if = "is_default")]
    pub flags: Vec<String>,
    /// In a campaign, the cells that the heroes begin on.
    #[serde(deserialize_with = "in_order", skip_serializing_if = "is_default")]
    pub deploy: Vec<Place>,
    /// In a campaign, the name of the reward for winning it.
    #[serde(skip_serializing_if = "is_default")]
    pub prize: Option<String>,
    /// In a campaign, the chapters that can follow it. By default, the next in the campaign's list.
    #[serde(skip_serializing_if = "is_default")]
    pub next: Option<Vec<Sequel>>,
    /// Terrains that this map adds or replaces.
    #[serde(deserialize_with = "at_most::<MAX_ENTRIES, _, _>", skip_serializing_if = "is_default")]
    pub terrains: Vec<Terrain>,
    /// Classes that this map adds or replaces.
    #[serde(deserialize_with = "at_most::<MAX_ENTRIES, _, _>", skip_serializing_if = "is_default")]
    pub classes: Vec<Class>,
    /// Traits that this map adds or replaces.
    #[serde(deserialize_with = "at_most::<MAX_ENTRIES, _, _>", skip_serializing_if = "is_default")]
    pub traits: Vec<Trait>,
    /// Statuses that this map adds or replaces.
    #[serde(deserialize_with = "at_most::<MAX_ENTRIES, _, _>", skip_serializing_if = "is_default")]
    pub statuses: Vec<Status>,
    /// Abilities that this map adds or replaces.
    #[serde(deserialize_with = "at_most::<MAX_ENTRIES, _, _>", skip_serializing_if = "is_default")]
    pub abilities: Vec<Ability>,
}

impl Scenario {
    /// Every unit that it describes: in the legend, in `units`, and those that its triggers bring.
    pub fn cast(&self) -> impl Iterator<Item = &UnitSpec> {
        let drawn = self.legend.iter().filter_map(|(_, entry)| entry.unit.as_deref());
        drawn.chain(&self.units).chain(self.triggers.iter().flat_map(Trigger::arrivals))
    }

    /// What it adds to the tables.
    pub fn entries(&self) -> Entries {
        Entries {
            terrains: self.terrains.clone(),
            classes: self.classes.clone(),
            traits: self.traits.clone(),
            statuses: self.statuses.clone(),
            abilities: self.abilities.clone(),
        }
    }
}

/// A place, or a list of them.
fn in_order<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Place>, D::Error> {
    match Area::deserialize(deserializer)? {
        Area::One(place) => Ok(vec![place]),
        Area::List(places) => Ok(places),
        Area::Disc(_) => Err(serde::de::Error::custom("these cells need an order, so list them or give a legend key")),
    }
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

/// A thing on some edges, which are given in one of three ways: `between`, `at` with `sides`, or `around`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EdgeSpec {
    /// Two adjacent cells.
    #[serde(default, skip_serializing_if = "is_default")]
    pub between: Option<(Place, Place)>,
    /// A cell, or every cell of a legend key.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Place>,
    /// Which sides of that cell.
    #[serde(default, deserialize_with = "at_most::<6, _, _>", skip_serializing_if = "is_default")]
    pub sides: Vec<Direction>,
    /// A shape, for its whole outline.
    #[serde(default, skip_serializing_if = "is_default")]
    pub around: Option<ShapeSpec>,
    /// The cells, inside the shape or outside it, beside which the outline is left open.
    #[serde(default, deserialize_with = "at_most::<MAX_LISTED, _, _>", skip_serializing_if = "is_default")]
    pub gaps: Vec<Place>,
    /// What is there.
    pub kind: EdgeKind,
}

impl EdgeSpec {
    /// A thing between two cells.
    pub const fn between(a: Hex, b: Hex, kind: EdgeKind) -> Self {
        let between = Some((Place::At(a), Place::At(b)));
        Self { between, at: None, sides: Vec::new(), around: None, gaps: Vec::new(), kind }
    }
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
