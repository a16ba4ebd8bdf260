//! A member of the squad.

use serde::{Deserialize, Serialize};

use crate::content::{Boon, Reward, Rules, Stats, Team, UnitSpec};

/// A member of the squad, living or dead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Member {
    /// Its name, which no other member of the run has.
    pub name: String,
    /// The name of its class.
    pub class: String,
    /// The names of the rewards that it has taken.
    pub rewards: Vec<String>,
    /// The enemies that it has felled.
    pub kills: u32,
    /// The battle that it first fought in.
    pub joined: usize,
    /// The battle that it died in.
    pub fell: Option<usize>,
}

impl Member {
    /// The member as a map would place it.
    pub fn spec(&self, rules: &Rules) -> UnitSpec {
        let mut unit = UnitSpec { name: Some(self.name.clone()), ..UnitSpec::new(&self.class, Team::Player) };
        rules.tables.give(&rules.campaign.squad_strength, &mut unit);
        for reward in rules.rewards.iter().filter(|reward| self.rewards.contains(&reward.name)) {
            if let Boon::Gift(gift) = &reward.effect {
                rules.tables.give(gift, &mut unit);
            }
        }
        unit
    }

    /// Its numbers.
    pub fn stats(&self, rules: &Rules) -> Option<Stats> {
        rules.tables.stats_of(&self.spec(rules))
    }

    /// The member after taking a promotion or a gift, if it can and would gain by it.
    pub fn rewarded(&self, reward: &Reward, rules: &Rules) -> Option<Self> {
        if self.fell.is_some() || !reward.is_for(&self.class) || self.rewards.contains(&reward.name) {
            return None;
        }
        let mut after = self.clone();
        after.rewards.push(reward.name.clone());
        let before = self.stats(rules)?;
        match &reward.effect {
            Boon::Recruit(_) => return None,
            Boon::Promote(class) => after.class.clone_from(class),
            Boon::Gift(gift) if !rules.tables.traits_in(&gift.stats).intersection(before.traits).is_empty() => {
                return None;
            }
            Boon::Gift(_) => {}
        }
        Some(after).filter(|after| after.stats(rules) != Some(before))
    }
}
