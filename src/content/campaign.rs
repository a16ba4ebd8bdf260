//! The data that a run, or a campaign of authored chapters, is made from.

use serde::{Deserialize, Serialize};

use super::chapter::{Hero, MAX_CHAPTERS, MAX_HEROES, chapter_key};
use super::class::Class;
use super::encounter::Encounter;
use super::gift::Gift;
use super::kinds::Difficulty;
use super::map::Scenario;
use super::rewards::Reward;
use super::setpiece::{Goal, SetPiece};
use super::tables::{Entries, MAX_ENTRIES, Tables};
use super::terrain::{Rgb, Terrain};
use super::traits::{Ability, Status, Trait};
use crate::data::numbers::{at_most, is_default, maybe_within, within};
use crate::data::{named_enum, same_name};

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

const fn most_members() -> usize {
    8
}

/// The shape of a campaign. One with no `chapters` is a run, whose battles are generated. `docs/campaigns.md` and
/// `docs/runs.md` describe every field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    /// Its title.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// A few words for the menu and the first screen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// Those that the first chapter begins with.
    #[serde(default, deserialize_with = "at_most::<MAX_HEROES, _, _>", skip_serializing_if = "is_default")]
    pub heroes: Vec<Hero>,
    /// The files of its chapters, from its folder.
    #[serde(default, deserialize_with = "at_most::<MAX_CHAPTERS, _, _>", skip_serializing_if = "is_default")]
    pub chapters: Vec<String>,
    /// Terrains for all of its battles.
    #[serde(default, deserialize_with = "at_most::<MAX_ENTRIES, _, _>", skip_serializing_if = "is_default")]
    pub terrains: Vec<Terrain>,
    /// Classes for all of its battles.
    #[serde(default, deserialize_with = "at_most::<MAX_ENTRIES, _, _>", skip_serializing_if = "is_default")]
    pub classes: Vec<Class>,
    /// Traits for all of its battles.
    #[serde(default, deserialize_with = "at_most::<MAX_ENTRIES, _, _>", skip_serializing_if = "is_default")]
    pub traits: Vec<Trait>,
    /// Statuses for all of its battles.
    #[serde(default, deserialize_with = "at_most::<MAX_ENTRIES, _, _>", skip_serializing_if = "is_default")]
    pub statuses: Vec<Status>,
    /// Abilities for all of its battles.
    #[serde(default, deserialize_with = "at_most::<MAX_ENTRIES, _, _>", skip_serializing_if = "is_default")]
    pub abilities: Vec<Ability>,
    /// The classes that the squad starts with, if there are no `squads`.
    #[serde(default, deserialize_with = "at_most::<8, _, _>", skip_serializing_if = "is_default")]
    pub squad: Vec<String>,
    /// The squads to choose from.
    #[serde(default, deserialize_with = "at_most::<8, _, _>", skip_serializing_if = "is_default")]
    pub squads: Vec<Squad>,
    /// The most that the squad grows to.
    #[serde(default = "most_members", deserialize_with = "within::<1, 8, _, _>")]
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub names: Vec<String>,
    /// Names for enemy leaders.
    #[serde(default, skip_serializing_if = "is_default")]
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub groups: Vec<Group>,
    /// One entry for each battle of the run.
    #[serde(default, deserialize_with = "at_most::<99, _, _>", skip_serializing_if = "is_default")]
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

    /// What every enemy gains or loses at a difficulty.
    pub fn handicap(&self, difficulty: Difficulty) -> Gift {
        match difficulty {
            Difficulty::Easy => self.easy.clone(),
            Difficulty::Normal => Gift::default(),
            Difficulty::Hard => self.hard.clone(),
        }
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

    /// Whether its battles are written by an author, and not generated.
    pub const fn is_authored(&self) -> bool {
        !self.chapters.is_empty()
    }

    /// The place of the chapter with this file.
    pub fn chapter_named(&self, file: &str) -> Option<usize> {
        self.chapters.iter().position(|own| chapter_key(own) == chapter_key(file))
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
    /// The squads, the acts, the enemies and the difficulty curve.
    pub campaign: Campaign,
    /// The ways that battles are set up.
    #[serde(default)]
    pub setups: Vec<SetPiece>,
    /// The map of each of the campaign's chapters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub maps: Vec<Scenario>,
}

impl Rules {
    /// The reward with this name, in any letter case.
    pub fn reward_named(&self, name: &str) -> Option<&Reward> {
        self.rewards.iter().find(|reward| same_name(&reward.name, name))
    }
}
