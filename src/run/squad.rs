//! A member of the squad.

use serde::{Deserialize, Serialize};

use crate::content::{Boon, Gift, Reward, Rules, Stats, Team, UnitSpec};
use crate::data::numbers::is_default;

/// A member of the squad, living or dead.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Member {
    /// Its name, which no other member of the run has.
    pub name: String,
    /// The name of its class.
    pub class: String,
    /// The names of the gifts and promotions that it has taken.
    pub rewards: Vec<String>,
    /// The name of the gear that it carries.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gear: Option<String>,
    /// What its author made it, if it is a hero of a campaign.
    #[serde(default, skip_serializing_if = "is_default")]
    pub written: Option<Box<UnitSpec>>,
    /// The gifts that it has taken in chapters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gifts: Vec<Gift>,
    /// The class that it had before it was promoted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub first_class: Option<String>,
    /// One for each victory that it has lived through, and one for each kill.
    #[serde(default, skip_serializing_if = "is_default")]
    pub experience: u32,
    /// The levels that it has gained.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: usize,
    /// The enemies that it has felled.
    pub kills: u32,
    /// The battle that it first fought in.
    pub joined: usize,
    /// The battle that it died in.
    pub fell: Option<usize>,
}

impl Member {
    pub(super) fn of(hero: UnitSpec, joined: usize) -> Self {
        let (name, class) = (hero.name.clone().unwrap_or_default(), hero.class.clone());
        Self { name, class, written: Some(Box::new(hero)), joined, ..Self::default() }
    }

    /// The member as a map would place it.
    pub fn spec(&self, rules: &Rules) -> UnitSpec {
        let mut unit = UnitSpec { name: Some(self.name.clone()), ..UnitSpec::new(&self.class, Team::Player) };
        if let Some(written) = &self.written {
            (unit.stats, unit.must_live) = (written.stats.clone(), written.must_live);
        }
        rules.tables.give(&rules.campaign.squad_strength, &mut unit);
        let has = |reward: &&Reward| self.rewards.contains(&reward.name) || self.gear.as_ref() == Some(&reward.name);
        for gift in rules.rewards.iter().filter(has).filter_map(|reward| reward.effect.gift()).chain(&self.gifts) {
            rules.tables.give(gift, &mut unit);
        }
        unit
    }

    /// Its numbers.
    pub fn stats(&self, rules: &Rules) -> Option<Stats> {
        rules.tables.stats_of(&self.spec(rules))
    }

    /// The member after taking a promotion, a gift or gear, if it can and would gain by it.
    pub fn rewarded(&self, reward: &Reward, rules: &Rules) -> Option<Self> {
        let is_ready = self.level >= reward.level || rules.campaign.levels.is_empty();
        if self.fell.is_some() || !is_ready || !reward.is_for(&self.class) || self.rewards.contains(&reward.name) {
            return None;
        }
        let is_gear = matches!(reward.effect, Boon::Gear(_));
        let mut after = Self { gear: self.gear.clone().filter(|_| !is_gear), ..self.clone() };
        let before = after.stats(rules)?;
        match &reward.effect {
            Boon::Recruit(_) | Boon::Relic(_) => return None,
            Boon::Gift(gift) | Boon::Gear(gift)
                if !rules.tables.traits_in(&gift.stats).intersection(before.traits).is_empty() =>
            {
                return None;
            }
            Boon::Gear(_) => after.gear = Some(reward.name.clone()),
            Boon::Promote(class) => {
                after.first_class.get_or_insert_with(|| self.class.clone());
                after.class.clone_from(class);
            }
            Boon::Gift(_) => {}
        }
        after.rewards.extend((!is_gear).then(|| reward.name.clone()));
        Some(after).filter(|after| after.stats(rules) != Some(before))
    }
}
