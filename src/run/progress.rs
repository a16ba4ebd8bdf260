//! A run from its first battle to its last: who is left, and what comes next.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{GenerateError, Landscape, Member, Plan, generate};
use crate::battle::{Battle, Dice};
use crate::content::{Boon, Difficulty, Reward, Rules, Scenario, Tables, Team};
use crate::data::numbers::is_default;

/// How many rewards are offered after a battle.
const OFFERS: usize = 3;

/// Keeps apart the streams that one seed gives.
#[derive(Clone, Copy)]
enum Stream {
    Names = 10,
    Rewards,
    Plans,
    Rehearsal,
}

/// A reward on offer, and who could take it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer<'a> {
    /// The reward.
    pub reward: &'a Reward,
    /// Each member that could take it, by place in [`Run::members`], as it would then be. For a recruit, the place
    /// is the next free one.
    pub takers: Vec<(usize, Member)>,
}

/// What a run is waiting for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Stage {
    /// The battle of this plan to be fought.
    Battle(Plan),
    /// A taker for the last battle's prize, which is named.
    Prize(String),
    /// One of these rewards to be chosen, by name.
    Reward(Vec<String>),
    /// One of these battles to be chosen.
    Choice(Vec<Plan>),
    /// Nothing.
    Over {
        /// Whether the last battle was won.
        won: bool,
    },
}

/// One battle of the squad's story.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    /// The map's name.
    pub place: String,
    /// The turns that it took.
    pub turns: u32,
    /// Whether it was won.
    pub won: bool,
}

/// A choice that the run is not offering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that choice is not on offer")]
pub struct RunError;

/// A run, fixed by its seed and its choices.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    seed: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    difficulty: Difficulty,
    stage: Stage,
    members: Vec<Member>,
    story: Vec<Chapter>,
    rules: Arc<Rules>,
}

impl Run {
    /// A new run, at its first battle.
    pub fn new(seed: u64, rules: Arc<Rules>) -> Self {
        let mut run = Self {
            seed,
            difficulty: Difficulty::default(),
            stage: Stage::Over { won: false },
            members: Vec::new(),
            story: Vec::new(),
            rules,
        };
        for class in run.rules.campaign.squad.clone() {
            run.members.push(run.recruit(&class));
        }
        run.stage = run
            .plans()
            .into_iter()
            .next()
            .map_or(run.stage.clone(), |plan| Stage::Battle(Plan { prize: None, ..plan }));
        run
    }

    /// This run at another difficulty, from the battle that it is at.
    pub fn at(mut self, difficulty: Difficulty) -> Self {
        self.difficulty = difficulty;
        match &mut self.stage {
            Stage::Battle(plan) => plan.difficulty = difficulty,
            Stage::Choice(plans) => plans.iter_mut().for_each(|plan| plan.difficulty = difficulty),
            Stage::Prize(_) | Stage::Reward(_) | Stage::Over { .. } => {}
        }
        self
    }

    /// How hard it is.
    pub const fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// A run that has come to `depth` without a loss, choosing at random. It gives a typical squad and battle.
    pub fn rehearsed(seed: u64, depth: usize, rules: Arc<Rules>) -> Self {
        let mut run = Self::new(seed, rules);
        let mut dice = run.dice(Stream::Rehearsal);
        loop {
            match run.stage {
                Stage::Battle(_) if run.depth() < depth => {
                    run.close(Chapter { place: String::new(), turns: 0, won: true });
                }
                Stage::Battle(_) | Stage::Over { .. } => return run,
                _ => run.choose_plainly(None, &mut dice),
            }
        }
    }

    /// Whether a run that was read from a file can go on. It is held to none of today's rules for authors.
    pub fn is_sound(&self) -> bool {
        let waits_on_something = match &self.stage {
            Stage::Prize(_) | Stage::Reward(_) => !self.offers().is_empty(),
            Stage::Choice(plans) => !plans.is_empty(),
            Stage::Battle(_) | Stage::Over { .. } => true,
        };
        self.members.len() <= 1000
            && self.members.iter().all(|member| member.stats(&self.rules).is_some())
            && waits_on_something
    }

    /// This run with other tables, for one that was stored in an older format.
    pub(crate) fn with_tables(self, tables: Tables) -> Self {
        Self { rules: Arc::new(Rules { tables, ..Arc::unwrap_or_clone(self.rules) }), ..self }
    }

    /// The seed.
    pub const fn seed(&self) -> u64 {
        self.seed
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

    /// Everyone who has been in the squad.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// Those who are alive.
    pub fn squad(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.fell.is_none())
    }

    /// The battles fought.
    pub fn story(&self) -> &[Chapter] {
        &self.story
    }

    /// The map of a plan, with the squad on it.
    pub fn scenario(&self, plan: &Plan) -> Result<Scenario, GenerateError> {
        generate(plan, &self.squad().map(|member| member.spec(&self.rules)).collect::<Vec<_>>(), &self.rules)
    }

    fn dice(&self, stream: Stream) -> Dice {
        Dice::new(self.seed, (self.story.len() as u64) << 8 | stream as u64)
    }

    fn recruit(&self, class: &str) -> Member {
        let mut names = self.rules.campaign.names.clone();
        Dice::new(self.seed, Stream::Names as u64).shuffle(&mut names);
        let count = self.members.len();
        let name = names.get(count % names.len().max(1)).cloned().unwrap_or_default();
        let taken = name.trim().is_empty() || self.members.iter().any(|member| member.name == name);
        let name = if taken { format!("{name} {}", count + 1) } else { name };
        Member {
            name,
            class: class.to_owned(),
            rewards: Vec::new(),
            kills: 0,
            joined: self.story.len() + 1,
            fell: None,
        }
    }

    fn offer<'a>(&self, reward: &'a Reward) -> Option<Offer<'a>> {
        let takers: Vec<_> = match &reward.effect {
            Boon::Recruit(_) if self.squad().count() >= self.rules.campaign.squad_limit => Vec::new(),
            Boon::Recruit(class) => vec![(self.members.len(), self.recruit(class))],
            _ => (0..)
                .zip(&self.members)
                .filter_map(|(place, member)| Some((place, member.rewarded(reward, &self.rules)?)))
                .collect(),
        };
        (!takers.is_empty()).then_some(Offer { reward, takers })
    }

    /// The prize or the rewards that are waiting to be taken.
    pub fn offers(&self) -> Vec<Offer<'_>> {
        let names = match &self.stage {
            Stage::Prize(name) => std::slice::from_ref(name),
            Stage::Reward(names) => names,
            _ => &[],
        };
        names.iter().filter_map(|name| self.offer(self.reward_named(name)?)).collect()
    }

    /// The reward with this name.
    pub fn reward_named(&self, name: &str) -> Option<&Reward> {
        self.rules.rewards.iter().find(|reward| reward.name == name)
    }

    /// Every reward that someone could take, in a random order.
    fn shuffled_rewards(&self, dice: &mut Dice) -> Vec<&Reward> {
        let mut rewards: Vec<&Reward> =
            self.rules.rewards.iter().filter(|reward| self.offer(reward).is_some()).collect();
        dice.shuffle(&mut rewards);
        rewards
    }

    /// The two next battles, or the only first or last one. The second is harder, for a greater prize.
    fn plans(&self) -> Vec<Plan> {
        let (depth, curve) = (self.story.len() + 1, &self.rules.campaign.curve);
        let mut dice = self.dice(Stream::Plans);
        let rewards = self.shuffled_rewards(&mut dice);
        let (mut landscapes, mut goals) =
            (Landscape::ALL, curve.get(depth - 1).map(|step| step.goals.clone()).unwrap_or_default());
        dice.shuffle(&mut landscapes);
        dice.shuffle(&mut goals);
        let last = depth == curve.len();
        let plan = |(hard, (landscape, &goal))| {
            let prize = rewards.iter().find(|reward| matches!(reward.effect, Boon::Gift(_)) != hard).or(rewards.last());
            let prize = prize.filter(|_| !last).map(|reward| reward.name.clone());
            Plan {
                seed: dice.seed(),
                depth,
                landscape: if last { Landscape::Town } else { landscape },
                goal,
                hard,
                difficulty: self.difficulty,
                prize,
            }
        };
        let choices = [false, true].into_iter().zip(landscapes.into_iter().zip(goals.iter().cycle()));
        choices.take(if last { 1 } else { 2 }).map(plan).collect()
    }

    /// Takes in the battle that was being fought. With no outcome it was given up, which ends the run.
    pub fn conclude(&mut self, battle: &Battle) {
        self.conclude_after(battle, battle.board().turn());
    }

    /// The same, for a battle that may have been stopped when so many `turns` were over.
    pub(crate) fn conclude_after(&mut self, battle: &Battle, turns: u32) {
        let (board, depth) = (battle.board(), self.depth());
        if !matches!(self.stage, Stage::Battle(_)) {
            return;
        }
        for career in battle.careers() {
            if let Some(member) = self.members.iter_mut().find(|member| career.name.as_deref() == Some(&member.name)) {
                member.kills = member.kills.saturating_add(career.kills);
                member.fell = member.fell.or(career.fell.then_some(depth));
            }
        }
        let won = board.outcome().is_some_and(|outcome| outcome.winner == Team::Player);
        self.close(Chapter { place: board.setup().name.clone(), turns, won });
    }

    fn close(&mut self, chapter: Chapter) {
        let Stage::Battle(plan) = self.stage.clone() else { return };
        let (depth, won) = (self.depth(), chapter.won);
        self.story.push(chapter);
        self.stage = match plan.prize {
            _ if !won || depth >= self.rules.campaign.curve.len() => Stage::Over { won },
            Some(name) if self.reward_named(&name).and_then(|reward| self.offer(reward)).is_some() => {
                Stage::Prize(name)
            }
            _ => self.reward_stage(),
        };
    }

    /// Three rewards, with a recruit among them whenever the squad has room.
    fn reward_stage(&self) -> Stage {
        let rewards = self.shuffled_rewards(&mut self.dice(Stream::Rewards));
        let (recruits, others): (Vec<_>, Vec<_>) =
            rewards.into_iter().partition(|reward| matches!(reward.effect, Boon::Recruit(_)));
        let names: Vec<String> =
            recruits.into_iter().take(1).chain(others).take(OFFERS).map(|reward| reward.name.clone()).collect();
        if names.is_empty() { Stage::Choice(self.plans()) } else { Stage::Reward(names) }
    }

    /// Gives one of the [`offers`](Self::offers) to one of its takers, each named by its place in its list.
    pub fn take(&mut self, offer: usize, taker: usize) -> Result<(), RunError> {
        let (place, member) =
            self.offers().get(offer).and_then(|offer| offer.takers.get(taker)).cloned().ok_or(RunError)?;
        match self.members.get_mut(place) {
            Some(old) => *old = member,
            None => self.members.push(member),
        }
        self.stage =
            if matches!(self.stage, Stage::Prize(_)) { self.reward_stage() } else { Stage::Choice(self.plans()) };
        Ok(())
    }

    /// Chooses the next battle.
    pub fn march(&mut self, choice: usize) -> Result<(), RunError> {
        let Stage::Choice(plans) = &self.stage else { return Err(RunError) };
        self.stage = Stage::Battle(plans.get(choice).ok_or(RunError)?.clone());
        Ok(())
    }

    /// Makes the pending choice as a bot does: the `favorite` reward, else a recruit, else a promotion, else any;
    /// and the harder battle only when its prize is the favorite or the squad is whole.
    pub fn choose_plainly(&mut self, favorite: Option<&str>, dice: &mut Dice) {
        let liked = |name: &str| favorite.is_some_and(|favorite| favorite.eq_ignore_ascii_case(name));
        let chosen = if let Stage::Choice(plans) = &self.stage {
            let whole = self.squad().count() == self.members.len();
            let wanted = plans.iter().position(|plan| plan.prize.as_deref().is_some_and(liked));
            self.march(wanted.unwrap_or_else(|| if whole { dice.below(plans.len()) } else { 0 }))
        } else {
            let offers = self.offers();
            let rank = |offer: &Offer<'_>| match offer.reward.effect {
                _ if liked(&offer.reward.name) => 0,
                Boon::Recruit(_) => 1,
                Boon::Promote(_) => 2,
                Boon::Gift(_) => 3,
            };
            let best = (0..).zip(&offers).min_by_key(|(_, offer)| rank(offer));
            let (offer, takers) = best.map_or((0, 0), |(place, offer)| (place, offer.takers.len()));
            self.take(offer, dice.below(takers))
        };
        if chosen.is_err() {
            self.stage = Stage::Over { won: false };
        }
    }
}
