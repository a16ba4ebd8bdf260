//! The data that a run is made from.

use serde::{Deserialize, Serialize};

use super::{Gift, Reward, Tables};
use crate::data::numbers::{at_most, is_default, within};
use crate::data::{Fault, Faults, Segment, named_enum};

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

named_enum! {
    /// Something that generated battles gain as a run deepens.
    pub enum Feature {
        /// Hills.
        Height,
        /// Fenced fields.
        Fences,
        /// Traps and spikes.
        Traps,
        /// Fog, in about half of them.
        Fog,
    }
}

/// A band of enemies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    /// What the briefing calls it.
    pub name: String,
    /// The first depth at which it appears.
    #[serde(deserialize_with = "within::<1, 99, _, _>")]
    pub from_depth: usize,
    /// Its classes, taken in order and round again. The first leads.
    pub classes: Vec<String>,
}

/// One step of the difficulty curve.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Depth {
    /// How many enemies there are.
    #[serde(deserialize_with = "within::<1, 14, _, _>")]
    pub enemies: usize,
    /// What each of them gains or loses.
    #[serde(default)]
    pub strength: Gift,
    /// The objectives to choose from.
    pub goals: Vec<Goal>,
    /// What the maps may have.
    #[serde(default)]
    pub features: Vec<Feature>,
}

/// The shape of a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    /// The classes that the squad starts with.
    #[serde(deserialize_with = "at_most::<8, _, _>")]
    pub squad: Vec<String>,
    /// The most that the squad grows to.
    #[serde(deserialize_with = "within::<1, 8, _, _>")]
    pub squad_limit: usize,
    /// What every member has over its class.
    #[serde(default)]
    pub squad_strength: Gift,
    /// What every enemy gains or loses when the difficulty is easy.
    #[serde(default, skip_serializing_if = "is_default")]
    pub easy: Gift,
    /// The same when it is hard.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hard: Gift,
    /// Names for the squad.
    pub names: Vec<String>,
    /// Names for enemy leaders.
    pub leaders: Vec<String>,
    /// The class of the last battle's leader.
    pub boss: String,
    /// The bands of enemies.
    pub groups: Vec<Group>,
    /// One entry for each battle of the run.
    #[serde(deserialize_with = "at_most::<99, _, _>")]
    pub curve: Vec<Depth>,
}

impl Campaign {
    /// Checks that it names only classes of `tables`, and has something for every choice that a run makes.
    pub fn check(&self, tables: &Tables) -> Result<(), Vec<Fault>> {
        let mut faults = Faults::default();
        let mut need = |place: &[Segment], present: bool, what: &str| {
            if !present {
                faults.add(place, |place| Fault::new(place, format!("a run needs at least one {what}")));
            }
        };
        need(&[Segment::Field("squad")], !self.squad.is_empty(), "member");
        need(&[Segment::Field("names")], !self.names.is_empty(), "name");
        need(&[Segment::Field("leaders")], self.leaders.iter().any(|name| !name.trim().is_empty()), "leader's name");
        need(&[Segment::Field("curve")], !self.curve.is_empty(), "battle");
        need(&[Segment::Field("groups")], self.groups.iter().any(|group| group.from_depth == 1), "group from depth 1");
        for (index, depth) in self.curve.iter().enumerate() {
            need(
                &[Segment::Field("curve"), Segment::Index(index), Segment::Field("goals")],
                !depth.goals.is_empty(),
                "goal here",
            );
        }
        let classes_of = |index| [Segment::Field("groups"), Segment::Index(index), Segment::Field("classes")];
        for (index, group) in self.groups.iter().enumerate() {
            need(&classes_of(index), !group.classes.is_empty(), "class in each group");
        }
        for (index, group) in self.groups.iter().enumerate() {
            for (place, class) in group.classes.iter().enumerate() {
                tables.check_class(class, &[&classes_of(index)[..], &[Segment::Index(place)]].concat(), &mut faults);
            }
        }
        for (index, class) in self.squad.iter().enumerate() {
            tables.check_class(class, &[Segment::Field("squad"), Segment::Index(index)], &mut faults);
        }
        tables.check_class(&self.boss, &[Segment::Field("boss")], &mut faults);
        for (field, gift) in [("squad_strength", &self.squad_strength), ("easy", &self.easy), ("hard", &self.hard)] {
            tables.check_patch(&gift.stats, &[Segment::Field(field)], &mut faults);
        }
        for (index, depth) in self.curve.iter().enumerate() {
            let place = [Segment::Field("curve"), Segment::Index(index), Segment::Field("strength")];
            tables.check_patch(&depth.strength.stats, &place, &mut faults);
        }
        faults.or(())
    }
}

/// Everything that a run is made from. A saved run carries it, so that later changes cannot break the run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// The terrains and classes.
    pub tables: Tables,
    /// What victories can bring.
    pub rewards: Vec<Reward>,
    /// The squad, the enemies and the difficulty curve.
    pub campaign: Campaign,
}
