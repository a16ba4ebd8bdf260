//! What a run holds, and what can be asked of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::generate::{GenerateError, survey};
use super::plan::Plan;
use super::route::Waypoint;
use super::squad::Member;
use super::staging::Staged;
use crate::battle::{Dice, Ending};
use crate::content::{Difficulty, Gift, Reward, Rules, Scenario, Spoil, Stats, UnitSpec};
use crate::data::numbers::is_default;
use crate::hex::Hex;

/// The most enemies that renown adds.
const MOST_RENOWN: usize = 5;

/// Keeps apart the streams that one seed gives.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Names = 10,
    Rewards,
    Route,
    Rehearsal,
}

/// What a run is waiting for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Stage {
    /// A squad to be chosen.
    Muster,
    /// The next stop of the route to be chosen.
    Route,
    /// The squad to be placed for the battle of this plan.
    Deploy(Plan),
    /// The battle of this plan to be fought.
    Battle(Plan),
    /// A taker for the last battle's prize, which is named.
    Prize(String),
    /// One of these rewards to be chosen, by name.
    Reward(Vec<String>),
    /// The same for the member at this place, who has gained a level.
    Level(usize, Vec<String>),
    /// An answer to the encounter at this place in the campaign's list.
    Encounter(usize),
    /// Nothing.
    Over {
        /// Whether the last battle was won.
        won: bool,
    },
}

/// Something that is owed to the squad before it goes on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Due {
    Prize(String),
    Offer(Spoil, usize),
    /// The one reward of a victory, in a campaign that has no levels.
    Anything,
}

/// One battle of the squad's story.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    /// The map's name.
    pub place: String,
    /// The turns that it took.
    pub turns: u32,
    /// Whether it was won.
    pub won: bool,
    /// The name of its set piece.
    #[serde(default, skip_serializing_if = "is_default")]
    pub setup: String,
    /// How it ended, if it did.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ending: Option<Ending>,
}

/// A run, fixed by its seed and its choices.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    pub(super) seed: u64,
    pub(super) difficulty: Difficulty,
    pub(super) stage: Stage,
    pub(super) dues: Vec<Due>,
    /// The name of the squad that it began with.
    pub(super) banner: String,
    pub(super) members: Vec<Member>,
    /// The names of the squad's relics, and of the gear that nobody carries.
    pub(super) relics: Vec<String>,
    pub(super) baggage: Vec<String>,
    /// What the whole squad has for good, and for its next battle.
    pub(super) gifts: Vec<Gift>,
    pub(super) passing_gifts: Vec<Gift>,
    pub(super) more_foes: i8,
    /// The stops to choose among at each step, and the one that was chosen at each so far.
    pub(super) route: Vec<Vec<Waypoint>>,
    pub(super) path: Vec<usize>,
    pub(super) story: Vec<Chapter>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) flags: Vec<String>,
    pub(super) rules: Arc<Rules>,
}

impl Run {
    /// The seed.
    pub const fn seed(&self) -> u64 {
        self.seed
    }

    /// How hard it is.
    pub const fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// What it is made from.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What it is waiting for.
    pub const fn stage(&self) -> &Stage {
        &self.stage
    }

    /// Whether it has been won or lost.
    pub const fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over { .. })
    }

    /// The battle being fought or coming next, from 1; once the run is over, its last.
    pub fn depth(&self) -> usize {
        self.story.len() + usize::from(!self.is_over() || self.story.is_empty())
    }

    /// The name of the squad that it began with.
    pub fn banner(&self) -> &str {
        &self.banner
    }

    /// Everyone who has been in the squad.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// Those who are alive.
    pub fn squad(&self) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(|member| member.fell.is_none())
    }

    /// The names of the squad's relics.
    pub fn relics(&self) -> &[String] {
        &self.relics
    }

    /// The battles fought.
    pub fn story(&self) -> &[Chapter] {
        &self.story
    }

    /// The stops to choose among at each step of the whole run.
    pub fn route(&self) -> &[Vec<Waypoint>] {
        &self.route
    }

    /// The place of the stop that was chosen at each step so far.
    pub fn path(&self) -> &[usize] {
        &self.path
    }

    /// The stops that can be chosen next, each with its place in its step.
    pub fn ways(&self) -> Vec<(usize, &Waypoint)> {
        let here = self.path.last().and_then(|&place| self.route.get(self.path.len() - 1)?.get(place));
        let all = self.route.get(self.path.len()).into_iter().flatten().enumerate();
        all.filter(|(place, _)| here.is_none_or(|here| here.next.contains(place))).collect()
    }

    /// The reward with this name.
    pub fn reward_named(&self, name: &str) -> Option<&Reward> {
        self.rules.reward_named(name)
    }

    /// A member as a map would place it, with all that the squad has.
    pub fn spec_of(&self, member: &Member) -> UnitSpec {
        let (mut unit, relics) =
            (member.spec(&self.rules), self.relics.iter().filter_map(|name| self.reward_named(name)?.effect.gift()));
        for gift in relics.chain(&self.gifts).chain(&self.passing_gifts) {
            self.rules.tables.give(gift, &mut unit);
        }
        unit
    }

    /// Its numbers in the next battle.
    pub fn stats_of(&self, member: &Member) -> Option<Stats> {
        self.rules.tables.stats_of(&self.spec_of(member))
    }

    /// How many more enemies the squad's veterans draw to each battle.
    pub fn renown(&self) -> i8 {
        let levels: usize = self.squad().map(|member| member.level).sum();
        self.rules.campaign.renown.map_or(0, |each| (levels / each).min(MOST_RENOWN).try_into().unwrap_or(0))
    }

    /// A battle of the route as it would be fought next.
    pub fn in_prospect(&self, plan: &Plan) -> Plan {
        let (more_foes, prize) = (self.more_foes.saturating_add(self.renown()), self.prize_of(plan));
        Plan { difficulty: self.difficulty, more_foes, prize, ..plan.clone() }
    }

    /// The map of a plan, with the squad on it.
    pub fn scenario(&self, plan: &Plan) -> Result<Scenario, GenerateError> {
        self.staged(plan).map(|staged| staged.scenario)
    }

    /// The cells that the squad can begin a plan's battle on. The first are those that its members have, in order.
    pub fn posts(&self, plan: &Plan) -> Result<Vec<Hex>, GenerateError> {
        self.staged(plan).map(|staged| staged.posts)
    }

    /// The members that begin a plan's battle on those cells, and those for whom it has no room.
    pub fn lineup(&self, plan: &Plan) -> Result<[Vec<&Member>; 2], GenerateError> {
        let Staged { fielded, reserves, .. } = self.staged(plan)?;
        Ok([fielded, reserves].map(|places| places.into_iter().filter_map(|place| self.squad().nth(place)).collect()))
    }

    pub(super) fn staged(&self, plan: &Plan) -> Result<Staged, GenerateError> {
        if let Some((chapter, map)) = plan.chapter.zip(self.chapter(plan)) {
            return Ok(self.party(plan, chapter).stage(map, &plan.posts, &self.rules.tables)?);
        }
        let squad: Vec<UnitSpec> = self.squad().map(|member| self.spec_of(member)).collect();
        let (scenario, posts) = survey(plan, &squad, &self.rules)?;
        Ok(Staged { scenario, posts, fielded: (0..squad.len()).collect(), reserves: Vec::new() })
    }

    /// Dice that differ from one choice of the run to the next.
    pub(super) fn dice(&self, stream: Stream) -> Dice {
        let gains: usize = self.members.iter().map(|member| member.rewards.len() + member.level).sum();
        Dice::new(self.seed, ((gains + self.dues.len()) as u64) << 24 | (self.path.len() as u64) << 8 | stream as u64)
    }
}
