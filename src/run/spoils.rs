//! What a squad gains: prizes, levels, gear, relics, recruits, and whatever an encounter brings.

use super::plan::Plan;
use super::squad::Member;
use super::state::{Due, Run, Stage, Stream};
use crate::battle::Dice;
use crate::content::{Answer, Boon, Encounter, Fortune, Reward, Spoil};

/// How many rewards a level or a victory offers.
const OFFERS: usize = 3;

/// A reward on offer, and who could take it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer<'a> {
    /// The reward.
    pub reward: &'a Reward,
    /// Each member that could take it, by place in [`Run::members`], as it would then be. For a recruit, the place
    /// is the next free one. A relic is the whole squad's, and has none.
    pub takers: Vec<(usize, Member)>,
}

impl Run {
    pub(super) fn recruit(&self, class: &str) -> Member {
        let mut names = self.rules.campaign.names.clone();
        Dice::new(self.seed, Stream::Names as u64).shuffle(&mut names);
        let count = self.members.len();
        let name = names.get(count % names.len().max(1)).map_or(class, String::as_str).to_owned();
        let taken = name.trim().is_empty() || self.members.iter().any(|member| member.name == name);
        let name = if taken { format!("{name} {}", count + 1) } else { name };
        Member { name, class: class.to_owned(), joined: self.story.len() + 1, ..Member::default() }
    }

    /// Each piece of gear that the squad has, with the place of the member that carries it.
    pub fn gear(&self) -> Vec<(&Reward, Option<usize>)> {
        let carried =
            self.members.iter().enumerate().filter_map(|(place, member)| Some((member.gear.as_ref()?, Some(place))));
        let all = carried.chain(self.baggage.iter().map(|name| (name, None)));
        let mut gear: Vec<_> = all.filter_map(|(name, holder)| Some((self.reward_named(name)?, holder))).collect();
        gear.sort_by_key(|(reward, _)| &reward.name);
        gear
    }

    /// The members that would gain by a gift, a promotion or gear, each as it would then be.
    pub fn takers(&self, reward: &Reward) -> Vec<(usize, Member)> {
        let taker = |(place, member): (usize, &Member)| Some((place, member.rewarded(reward, &self.rules)?));
        self.members.iter().enumerate().filter_map(taker).collect()
    }

    fn offer<'a>(&self, reward: &'a Reward) -> Option<Offer<'a>> {
        let takers = match &reward.effect {
            Boon::Relic(_) => {
                return (!self.relics.contains(&reward.name)).then_some(Offer { reward, takers: Vec::new() });
            }
            Boon::Gear(_) if self.gear().iter().any(|(owned, _)| owned.name == reward.name) => Vec::new(),
            Boon::Recruit(_) if self.squad().count() >= self.rules.campaign.squad_limit => Vec::new(),
            Boon::Recruit(class) => vec![(self.members.len(), self.recruit(class))],
            _ => self.takers(reward),
        };
        (!takers.is_empty()).then_some(Offer { reward, takers })
    }

    /// The prize of a battle, or another of its sort if the squad has come by that one since the route was laid.
    pub(super) fn prize_of(&self, plan: &Plan) -> Option<String> {
        let promised = self.reward_named(plan.prize.as_ref()?)?;
        let mut others: Vec<_> =
            self.rules.rewards.iter().filter(|it| it.effect.sort() == promised.effect.sort()).collect();
        Dice::new(plan.seed, Stream::Rewards as u64).shuffle(&mut others);
        [promised].into_iter().chain(others).find(|it| self.offer(it).is_some()).map(|it| it.name.clone())
    }

    fn offer_to<'a>(&self, reward: &'a Reward, place: usize) -> Option<Offer<'a>> {
        Some(Offer { reward, takers: vec![(place, self.members.get(place)?.rewarded(reward, &self.rules)?)] })
    }

    /// The prize or the rewards that are waiting to be taken.
    pub fn offers(&self) -> Vec<Offer<'_>> {
        let (names, only) = match &self.stage {
            Stage::Prize(name) => (std::slice::from_ref(name), None),
            Stage::Reward(names) => (&names[..], None),
            Stage::Level(place, names) => (&names[..], Some(*place)),
            _ => return Vec::new(),
        };
        let offer = |reward| only.map_or_else(|| self.offer(reward), |place| self.offer_to(reward, place));
        names.iter().filter_map(|name| offer(self.reward_named(name)?)).collect()
    }

    /// The names of up to `count` wanted rewards at random. One of those that come `first` leads, if there is one.
    fn draw(&self, count: usize, wanted: impl Fn(&Reward) -> bool, first: fn(&Boon) -> bool) -> Option<Vec<String>> {
        let mut rewards: Vec<&Reward> = self.rules.rewards.iter().filter(|reward| wanted(reward)).collect();
        self.dice(Stream::Rewards).shuffle(&mut rewards);
        let (leading, others): (Vec<_>, Vec<_>) = rewards.into_iter().partition(|reward| first(&reward.effect));
        let names = leading.into_iter().take(1).chain(others).take(count).map(|reward| reward.name.clone());
        Some(names.collect::<Vec<_>>()).filter(|names| !names.is_empty())
    }

    /// Takes up the next thing that is owed and that anyone could use.
    pub(super) fn next_spoils(&mut self) -> Option<Stage> {
        while !self.dues.is_empty() {
            let due = self.dues.remove(0);
            let of_sort = |sort: Option<Spoil>, count| {
                let is_wanted = |reward: &Reward| {
                    sort.is_none_or(|sort| reward.effect.sort() == sort) && self.offer(reward).is_some()
                };
                self.draw(
                    count,
                    is_wanted,
                    if sort.is_none() { |boon| matches!(boon, Boon::Recruit(_)) } else { |_| false },
                )
                .map(Stage::Reward)
            };
            let stage = match due {
                // A prize that the squad has by now, or cannot use, gives way to another of its sort.
                Due::Prize(name) => self.reward_named(&name).and_then(|prize| {
                    self.offer(prize).map(|_| Stage::Prize(name)).or_else(|| of_sort(Some(prize.effect.sort()), 1))
                }),
                Due::Offer(sort, count) => of_sort(Some(sort), count),
                Due::Anything => of_sort(None, OFFERS),
            };
            if stage.is_some() {
                return stage;
            }
        }
        self.next_level()
    }

    fn next_level(&mut self) -> Option<Stage> {
        loop {
            let levels = &self.rules.campaign.levels;
            let has_earned = |member: &Member| {
                member.fell.is_none() && levels.get(member.level).is_some_and(|&need| member.experience >= need)
            };
            let place = self.members.iter().position(has_earned)?;
            self.members[place].level += 1;
            let is_wanted =
                |reward: &Reward| reward.effect.sort() == Spoil::Skill && self.offer_to(reward, place).is_some();
            if let Some(names) = self.draw(OFFERS, is_wanted, |boon| matches!(boon, Boon::Promote(_))) {
                return Some(Stage::Level(place, names));
            }
        }
    }

    pub(super) fn accept(&mut self, offer: usize, taker: usize) -> Option<()> {
        let Offer { reward, takers } = self.offers().into_iter().nth(offer)?;
        if takers.is_empty() {
            self.relics.push(reward.name.clone());
            return Some(());
        }
        match takers.into_iter().nth(taker)? {
            (place, member) if place < self.members.len() => self.update(place, member),
            (_, recruit) => self.members.push(recruit),
        }
        Some(())
    }

    /// Gear that a member no longer carries goes into the baggage.
    fn update(&mut self, place: usize, member: Member) {
        let old = std::mem::replace(&mut self.members[place], member);
        self.baggage.extend(old.gear.filter(|gear| self.members[place].gear.as_ref() != Some(gear)));
    }

    pub(super) fn equip(&mut self, name: &str, holder: Option<usize>) -> Option<()> {
        let (gear, _) = self.gear().into_iter().find(|(gear, _)| gear.name == name)?;
        let taker = match holder {
            Some(place) => Some((place, self.members.get(place)?.rewarded(gear, &self.rules)?)),
            None => None,
        };
        self.give_up(name);
        match taker {
            Some((place, member)) => self.update(place, member),
            None => self.baggage.push(name.to_owned()),
        }
        Some(())
    }

    fn give_up(&mut self, gear: &str) {
        self.baggage.retain(|other| other != gear);
        self.members.iter_mut().for_each(|member| drop(member.gear.take_if(|other| other == gear)));
    }

    /// The encounter that is waiting for an answer.
    pub fn encounter(&self) -> Option<&Encounter> {
        let Stage::Encounter(place) = self.stage else { return None };
        self.rules.campaign.encounters.get(place)
    }

    /// The gear that an answer could cost: one that nobody carries, if there is any.
    pub fn spare_gear(&self) -> Option<&Reward> {
        self.gear().into_iter().min_by_key(|(_, holder)| holder.is_some()).map(|(gear, _)| gear)
    }

    /// Whether the squad has what an answer costs.
    pub fn can_afford(&self, answer: &Answer) -> bool {
        !answer.then.contains(&Fortune::LoseGear) || self.spare_gear().is_some()
    }

    pub(super) fn answer(&mut self, place: usize) -> Option<()> {
        let answer = self.encounter()?.answers.get(place).filter(|answer| self.can_afford(answer))?.clone();
        for fortune in answer.then {
            match fortune {
                Fortune::Offer(sort, count) => self.dues.push(Due::Offer(sort, count)),
                Fortune::Experience(points) => {
                    for member in self.members.iter_mut().filter(|member| member.fell.is_none()) {
                        member.experience = member.experience.saturating_add(points);
                    }
                }
                Fortune::Next(gift) => self.passing_gifts.push(gift),
                Fortune::Always(gift) => self.gifts.push(gift),
                Fortune::Foes(more) => self.more_foes = self.more_foes.saturating_add(more),
                Fortune::LoseGear => self.give_up(&self.spare_gear().map(|gear| gear.name.clone()).unwrap_or_default()),
            }
        }
        Some(())
    }
}
