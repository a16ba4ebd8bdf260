//! How a generated battle is set up: where each side stands, who comes later, and what else its map has.

use serde::{Deserialize, Serialize};

use super::gift::Gift;
use super::map::Scenario;
use super::tables::Tables;
use super::unit::UnitSpec;
use crate::data::numbers::{as_map, at_most, entries, is_default, maybe_within, within};
use crate::data::{Fault, Faults, Segment, named_enum, same_name};

named_enum! {
    /// The kind of objective that a generated battle has.
    pub enum Goal {
        /// Defeat every enemy.
        Rout,
        /// Take the fort.
        Seize,
        /// Hold out.
        Survive,
        /// Reach the way out.
        Escape,
        /// Defeat the leader.
        Defeat,
    }
}

/// A place on a generated map, in percent: how far along its road, and how far to one side of that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot(
    #[serde(deserialize_with = "within::<0, 100, _, _>")] pub i32,
    #[serde(deserialize_with = "within::<{ -100 }, 100, _, _>")] pub i32,
);

/// Some of the enemies of a set piece.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Band {
    /// Its weight, when the enemies are shared out.
    #[serde(deserialize_with = "within::<1, 99, _, _>")]
    pub share: usize,
    /// Where it gathers.
    pub at: Spot,
    /// The name of its group, if it stands guard until it is alerted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sleeps: Option<String>,
    /// Whether it looks away from the squad.
    #[serde(default, skip_serializing_if = "is_default")]
    pub away: bool,
    /// The turn in which it arrives, unless it is there from the start.
    #[serde(default, deserialize_with = "maybe_within::<2, 99, _, _>", skip_serializing_if = "is_default")]
    pub turn: Option<u32>,
}

/// One way to set a battle up. `docs/runs.md` describes every field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SetPiece {
    /// What the route calls it.
    pub name: String,
    /// The map's briefing, in which `{band}`, `{leader}` and `{turns}` are filled in.
    pub briefing: String,
    /// The kind of objective.
    pub goal: Goal,
    /// The first and the last depth at which it is offered.
    pub depths: (usize, usize),
    /// The act that it ends, if it is a boss's battle.
    #[serde(skip_serializing_if = "is_default")]
    pub act: Option<usize>,
    /// The unit that leads the enemy. By default one of them does.
    #[serde(skip_serializing_if = "is_default")]
    pub boss: Option<UnitSpec>,
    /// How many enemies it has, in percent of what its depth calls for.
    #[serde(deserialize_with = "within::<10, 300, _, _>")]
    pub numbers: usize,
    /// What each of them has beyond what its depth gives.
    #[serde(skip_serializing_if = "is_default")]
    pub strength: Gift,
    /// How many of them guard the leader.
    #[serde(deserialize_with = "within::<0, 6, _, _>", skip_serializing_if = "is_default")]
    pub guards: usize,
    /// The turns to survive, those to spare beyond the walk to the goal, or else the limit on turns.
    #[serde(deserialize_with = "maybe_within::<1, 99, _, _>", skip_serializing_if = "is_default")]
    pub turns: Option<u32>,
    /// Whether it has fog. By default that is left to its depth.
    #[serde(skip_serializing_if = "is_default")]
    pub fog: Option<bool>,
    /// Where the squad begins.
    pub squad: Spot,
    /// The cell to seize, to hold or to leave by, or the leader's post. Its key is `XX`.
    pub post: Spot,
    /// Where the leader begins, if not at the post.
    #[serde(skip_serializing_if = "is_default")]
    pub leader: Option<Spot>,
    /// The rest of the enemy.
    #[serde(deserialize_with = "at_most::<8, _, _>")]
    pub bands: Vec<Band>,
    /// Legend keys for its units and triggers to name cells by.
    #[serde(serialize_with = "as_map", deserialize_with = "entries::<8, _, _, _>", skip_serializing_if = "is_default")]
    pub places: Vec<(String, Spot)>,
    /// The legend entries of those keys, and the units, the triggers and the table entries that the map is to have.
    #[serde(skip_serializing_if = "is_default")]
    pub with: Scenario,
}

impl Default for SetPiece {
    fn default() -> Self {
        let (name, briefing, act, boss, strength, guards) = Default::default();
        let (turns, fog, squad, leader, bands, places, with) = Default::default();
        let (goal, depths, numbers, post) = (Goal::Rout, (2, 99), 100, Spot(92, 0));
        Self {
            name,
            briefing,
            goal,
            depths,
            act,
            boss,
            numbers,
            strength,
            guards,
            turns,
            fog,
            squad,
            post,
            leader,
            bands,
            places,
            with,
        }
    }
}

impl SetPiece {
    /// Checks what can be told of a table of them without making their maps.
    pub fn check(pieces: &[Self], tables: &Tables) -> Result<(), Vec<Fault>> {
        let mut faults = Faults::default();
        for (index, piece) in pieces.iter().enumerate() {
            let place = |field| [Segment::Field("setups"), Segment::Index(index), Segment::Field(field)];
            let mut need = |field, holds: bool, message: &str| {
                if !holds {
                    faults.refuse(&place(field), message);
                }
            };
            let is_new = pieces[..index].iter().all(|other| !same_name(&other.name, &piece.name));
            need("name", is_new && !piece.name.trim().is_empty(), "a set piece needs a name that no other has");
            need(
                "bands",
                piece.bands.iter().any(|band| band.turn.is_none()),
                "a set piece needs a band that is there from the start",
            );
            need("turns", piece.goal != Goal::Survive || piece.turns.is_some(), "`Survive` needs its `turns`");
            let has_a_boss =
                piece.goal == Goal::Defeat && piece.boss.as_ref().is_some_and(|boss| boss.own_name().is_some());
            need(
                "act",
                piece.act.is_none() || has_a_boss,
                "the end of an act needs the goal `Defeat`, and a `boss` with a name",
            );
            if let Some(boss) =
                piece.boss.as_ref().filter(|boss| piece.with.classes.iter().all(|own| own.name != boss.class))
            {
                tables.check_class(&boss.class, &place("boss"), &mut faults);
            }
            tables.check_patch(&piece.strength.stats, &place("strength"), &mut faults);
        }
        for goal in
            Goal::ALL.into_iter().filter(|&goal| pieces.iter().all(|piece| piece.goal != goal || piece.act.is_some()))
        {
            faults.refuse(&[], format!("no set piece has the goal `{goal}`"));
        }
        faults.or(())
    }
}
