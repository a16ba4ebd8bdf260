//! A run whose battles are an author's chapters: what it takes from one, and where it goes next.

use std::collections::BTreeSet;

use super::outline::{enlisted, recruits};
use super::plan::Plan;
use super::route::{Stop, Waypoint};
use super::squad::Member;
use super::staging::{PRESENT, Party, is_named};
use super::state::{Run, Stage, Stream};
use crate::battle::{Battle, Dice};
use crate::content::{Facts, Gift, Scenario, Sequel, Tables};
use crate::data::{folded, same_name};

/// A trait or an ability that only one chapter has ends with that chapter.
fn lasting(gift: &Gift, tables: &Tables) -> Gift {
    let mut gift = gift.clone();
    gift.stats.traits.iter_mut().for_each(|all| all.retain(|name| tables.trait_named(&name.0).is_some()));
    gift.stats.abilities.iter_mut().for_each(|all| all.retain(|name| tables.ability_named(name).is_some()));
    gift
}

impl Run {
    /// Whether its battles are an author's chapters.
    pub fn is_authored(&self) -> bool {
        self.rules.campaign.is_authored()
    }

    /// The map of a plan as its author wrote it, if it is a chapter.
    pub fn chapter(&self, plan: &Plan) -> Option<&Scenario> {
        self.rules.maps.get(plan.chapter?)
    }

    /// The flags that the chapters so far have left set, in lower case.
    pub fn flags(&self) -> &[String] {
        &self.flags
    }

    pub(super) fn muster_heroes(&mut self) {
        self.members = self.rules.campaign.heroes.iter().map(|hero| Member::of(hero.spec(), 1)).collect();
        self.banner.clone_from(&self.rules.campaign.name);
        self.offer_chapters(vec![(0, Sequel::default())]);
        self.stage = Stage::Route;
    }

    pub(super) fn party(&self, plan: &Plan, chapter: usize) -> Party {
        let is_member = |name: &String| self.members.iter().any(|member| same_name(&member.name, name));
        let possible = self.rules.possible_heroes(chapter).into_iter().filter_map(|hero| hero.name);
        Party {
            living: self.squad().map(|member| self.spec_of(member)).collect(),
            fallen: self.members.iter().filter(|it| it.fell.is_some()).map(|it| it.name.clone()).collect(),
            missed: possible.filter(|name| !is_member(name)).collect(),
            flags: self.flags.clone(),
            handicap: self.rules.campaign.handicap(plan.difficulty),
        }
    }

    fn offer_chapters(&mut self, sequels: Vec<(usize, Sequel)>) {
        let mut dice = self.dice(Stream::Route);
        let way = |(chapter, sequel): (usize, Sequel)| {
            let prize = self.rules.maps.get(chapter).and_then(|map| self.reward_named(map.prize.as_ref()?));
            let plan = Plan {
                chapter: Some(chapter),
                text: sequel.text,
                prize: prize.map(|reward| reward.name.clone()),
                ..Plan::new(dice.seed(), self.route.len() + 1)
            };
            Waypoint { stop: Stop::Battle(plan), next: Vec::new() }
        };
        let ways: Vec<Waypoint> = sequels.into_iter().map(way).collect();
        self.route.last_mut().into_iter().flatten().for_each(|from| from.next = (0..ways.len()).collect());
        self.route.push(ways);
    }

    /// Takes in the recruits, the gifts and the flags of a chapter that is won.
    pub(super) fn carry_on(&mut self, chapter: usize, battle: &Battle) {
        let (depth, rules) = (self.depth(), &self.rules);
        for career in battle.careers() {
            let Some(name) = career.name.as_deref() else { continue };
            if !self.members.iter().any(|member| same_name(&member.name, name)) && !career.deserted {
                let unit = rules.maps.get(chapter).into_iter().flat_map(recruits).find(|unit| is_named(unit, name));
                self.members
                    .extend(unit.and_then(|unit| enlisted(unit, &rules.tables)).map(|it| Member::of(it, depth)));
            }
            if let Some(member) = self.members.iter_mut().find(|member| same_name(&member.name, name)) {
                member.gifts.extend(career.gifts.iter().map(|gift| lasting(gift, &rules.tables)));
            }
        }
        let present: Vec<String> = self.members.iter().map(|it| folded(&format!("{PRESENT}{}", it.name))).collect();
        self.flags = battle.flags().map(str::to_owned).filter(|flag| !present.contains(flag)).collect();
    }

    /// Offers the chapters that can follow one, and says whether there are any.
    pub(super) fn turn_page(&mut self, chapter: usize) -> bool {
        let present = self.squad().map(|member| folded(&format!("{PRESENT}{}", member.name)));
        let flags: BTreeSet<String> = present.chain(self.flags.iter().cloned()).collect();
        let (mut sequels, facts) = (self.rules.sequels(chapter), Facts { flags: Some(&flags), ..Facts::NONE });
        sequels.retain(|(_, sequel)| facts.judge(&sequel.conditions) == Some(true));
        self.offer_chapters(sequels);
        !self.ways().is_empty()
    }

    /// Goes back to just before the chapter that was lost, with other dice.
    pub(super) fn try_again(&mut self) {
        self.path.pop();
        for way in self.route.last_mut().into_iter().flatten() {
            if let Stop::Battle(plan) = &mut way.stop {
                plan.seed = Dice::new(plan.seed, Stream::Route as u64).seed();
            }
        }
        self.stage = Stage::Route;
    }
}
