//! The data that a run is made from.

use serde::{Deserialize, Serialize};

use super::encounter::{Encounter, Fortune};
use super::gift::Gift;
use super::rewards::Reward;
use super::setpiece::{Goal, SetPiece};
use super::tables::Tables;
use super::terrain::Rgb;
use crate::data::numbers::{at_most, is_default, maybe_within, within};
use crate::data::{Fault, Faults, Segment, named_enum, nth, under};

named_enum! {
    /// Something that generated battles gain as a run deepens.
    pub enum Feature {
        /// Hills.
        Height,
        /// Fenced fields.
        Fences,
        /// Traps and spikes.
        Traps,
        /// Fog, in about a third of them.
        Fog,
    }
}

named_enum! {
    /// A kind of place.
    pub enum Landscape {
        /// A river with two fords.
        River,
        /// Deep forest, with glades and trails.
        Wood,
        /// A gap between two ranges.
        Pass,
        /// Houses behind a wall with two gates.
        Town,
        /// A strip of land beside a bay.
        Coast,
        /// Broken walls on open ground.
        Ruins,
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
    /// The last, if there is one.
    #[serde(default, deserialize_with = "maybe_within::<1, 99, _, _>", skip_serializing_if = "is_default")]
    pub to_depth: Option<usize>,
    /// Its classes. The first leads, and the rest are drawn as from a bag.
    pub classes: Vec<String>,
}

impl Group {
    /// Whether it appears at a depth.
    pub fn appears_at(&self, depth: usize) -> bool {
        (self.from_depth..=self.to_depth.unwrap_or(usize::MAX)).contains(&depth)
    }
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

/// A squad that a run can begin with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Squad {
    /// Its name.
    pub name: String,
    /// How it plays.
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// The classes of its members.
    #[serde(deserialize_with = "at_most::<8, _, _>")]
    pub classes: Vec<String>,
    /// What everyone who marches with it has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gift: Gift,
}

/// A stretch of a run, which ends with a boss.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Act {
    /// Its name.
    pub name: String,
    /// How many battles of the curve it takes.
    #[serde(deserialize_with = "within::<1, 5, _, _>")]
    pub battles: usize,
    /// The kinds of place that it goes through. By default, all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub landscapes: Vec<Landscape>,
    /// The colour of its open ground.
    #[serde(default, alias = "colour", skip_serializing_if = "is_default")]
    pub color: Option<Rgb>,
}

/// The shape of a run. `docs/runs.md` describes every field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    /// The classes that the squad starts with, if there are no `squads`.
    #[serde(default, deserialize_with = "at_most::<8, _, _>", skip_serializing_if = "is_default")]
    pub squad: Vec<String>,
    /// The squads to choose from.
    #[serde(default, deserialize_with = "at_most::<8, _, _>", skip_serializing_if = "is_default")]
    pub squads: Vec<Squad>,
    /// The most that the squad grows to.
    #[serde(deserialize_with = "within::<1, 8, _, _>")]
    pub squad_limit: usize,
    /// What every member has over its class.
    #[serde(default)]
    pub squad_strength: Gift,
    /// Whether a green recruit takes the place of each member that falls.
    #[serde(default, skip_serializing_if = "is_default")]
    pub replacements: bool,
    /// The experience that each level needs. With none, each victory gives a reward instead.
    #[serde(default, deserialize_with = "at_most::<9, _, _>", skip_serializing_if = "is_default")]
    pub levels: Vec<u32>,
    /// A battle has one more enemy for each so many levels that the living members have gained.
    #[serde(default, deserialize_with = "maybe_within::<1, 99, _, _>", skip_serializing_if = "is_default")]
    pub renown: Option<usize>,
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
    /// The class of the last battle's leader, if there are no acts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub boss: String,
    /// The acts.
    #[serde(default, deserialize_with = "at_most::<20, _, _>", skip_serializing_if = "is_default")]
    pub acts: Vec<Act>,
    /// The camps and the events.
    #[serde(default, deserialize_with = "at_most::<256, _, _>", skip_serializing_if = "is_default")]
    pub encounters: Vec<Encounter>,
    /// The bands of enemies.
    pub groups: Vec<Group>,
    /// One entry for each battle of the run.
    #[serde(deserialize_with = "at_most::<99, _, _>")]
    pub curve: Vec<Depth>,
}

impl Campaign {
    /// The squads that a run can begin with.
    pub fn all_squads(&self) -> Vec<Squad> {
        let only = || vec![Squad { classes: self.squad.clone(), ..Squad::default() }];
        if self.squads.is_empty() { only() } else { self.squads.clone() }
    }

    /// The act that a battle is in, with that act's number and the battle's number in it, both from 1.
    pub fn act_at(&self, depth: usize) -> Option<(&Act, usize, usize)> {
        let mut left = depth;
        (1..).zip(&self.acts).find_map(|(number, act)| {
            let found = (left <= act.battles).then_some((act, number, left));
            left = left.saturating_sub(act.battles);
            found
        })
    }

    /// Checks that it names only what `tables` has, and has something for every choice that a run makes.
    pub fn check(&self, tables: &Tables) -> Result<(), Vec<Fault>> {
        let mut faults = Faults::default();
        self.check_needs(&mut faults);
        let mut classes = |names: &[String], place: Vec<Segment>| {
            names
                .iter()
                .enumerate()
                .for_each(|(index, class)| tables.check_class(class, &nth(&place, index), &mut faults));
        };
        classes(&self.squad, vec![Segment::Field("squad")]);
        self.groups
            .iter()
            .enumerate()
            .for_each(|(index, group)| classes(&group.classes, inside("groups", index, "classes")));
        self.squads
            .iter()
            .enumerate()
            .for_each(|(index, squad)| classes(&squad.classes, inside("squads", index, "classes")));
        if self.acts.is_empty() || !self.boss.is_empty() {
            tables.check_class(&self.boss, &[Segment::Field("boss")], &mut faults);
        }
        let whole = [("squad_strength", &self.squad_strength), ("easy", &self.easy), ("hard", &self.hard)];
        let of_answers = self.encounters.iter().enumerate().flat_map(|(index, encounter)| {
            encounter.answers.iter().flat_map(|answer| &answer.then).filter_map(move |fortune| match fortune {
                Fortune::Next(gift) | Fortune::Always(gift) => Some((inside("encounters", index, "answers"), gift)),
                _ => None,
            })
        });
        let gifts = (whole.into_iter().map(|(field, gift)| (vec![Segment::Field(field)], gift)))
            .chain(
                self.curve
                    .iter()
                    .enumerate()
                    .map(|(index, depth)| (inside("curve", index, "strength"), &depth.strength)),
            )
            .chain(self.squads.iter().enumerate().map(|(index, squad)| (inside("squads", index, "gift"), &squad.gift)))
            .chain(of_answers);
        gifts.for_each(|(place, gift)| tables.check_patch(&gift.stats, &place, &mut faults));
        faults.or(())
    }

    fn check_needs(&self, faults: &mut Faults) {
        let mut need = |place: &[Segment], present: bool, what: &str| {
            if !present {
                faults.refuse(place, format!("a run needs at least one {what}"));
            }
        };
        need(&[Segment::Field("squad")], !self.squad.is_empty() || !self.squads.is_empty(), "member");
        need(&[Segment::Field("names")], !self.names.is_empty(), "name");
        need(&[Segment::Field("leaders")], self.leaders.iter().any(|name| !name.trim().is_empty()), "leader's name");
        need(&[Segment::Field("curve")], !self.curve.is_empty(), "battle");
        let empty =
            (1..=self.curve.len().max(1)).find(|&depth| !self.groups.iter().any(|group| group.appears_at(depth)));
        need(&[Segment::Field("groups")], empty.is_none(), &format!("group from depth {}", empty.unwrap_or(1)));
        for (index, depth) in self.curve.iter().enumerate() {
            need(&inside("curve", index, "goals"), !depth.goals.is_empty(), "goal here");
        }
        for (index, group) in self.groups.iter().enumerate() {
            need(&inside("groups", index, "classes"), !group.classes.is_empty(), "class in each group");
        }
        for (index, squad) in self.squads.iter().enumerate() {
            need(&inside("squads", index, "classes"), !squad.classes.is_empty(), "member in each squad");
        }
        for (index, encounter) in self.encounters.iter().enumerate() {
            let is_free = encounter.answers.iter().any(|answer| !answer.then.contains(&Fortune::LoseGear));
            need(&inside("encounters", index, "answers"), is_free, "answer here that needs no gear");
        }
        let battles: usize = self.acts.iter().map(|act| act.battles).sum();
        if !self.acts.is_empty() && battles != self.curve.len() {
            let message = format!("the acts have {battles} battles, but the curve has {}", self.curve.len());
            faults.refuse(&[Segment::Field("acts")], message);
        }
    }
}

fn inside(list: &'static str, index: usize, field: &'static str) -> Vec<Segment> {
    under(&nth(&[Segment::Field(list)], index), field)
}

/// Everything that a run is made from. A saved run carries it, so that later changes cannot break the run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// The terrains and classes.
    pub tables: Tables,
    /// What victories can bring.
    pub rewards: Vec<Reward>,
    /// The squads, the acts, the enemies and the difficulty curve.
    pub campaign: Campaign,
    /// The ways that battles are set up.
    #[serde(default)]
    pub setups: Vec<SetPiece>,
}
