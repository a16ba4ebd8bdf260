//! How a bot makes a run's choices.

use super::progress::Choice;
use super::route::{Stop, Waypoint};
use super::spoils::Offer;
use super::squad::Member;
use super::state::{Run, Stage};
use crate::battle::Dice;
use crate::content::Stats;

/// A rough measure of a unit: what it deals, times how long it lasts.
fn might(stats: &Stats) -> f32 {
    let talents = stats.traits.iter().count() + 2 * stats.abilities.iter().count();
    let blow = (f32::from(stats.attack) + f32::from(stats.heal) / 3.0) * (0.5 + f32::from(stats.hit.min(100)) / 200.0);
    let reach = 0.8 * f32::from(stats.range.1 - stats.range.0) + 0.4 * f32::from(stats.move_points);
    let life = f32::from(stats.max_hp) + 3.0 * f32::from(stats.defence) + f32::from(stats.angle);
    (blow + reach + 0.5 * f32::from(u8::try_from(talents).unwrap_or(u8::MAX))) * life
}

impl Run {
    /// Each way to take one of the [`offers`](Self::offers), with a rough measure of what it adds to the squad.
    pub fn appraisals(&self) -> Vec<(Choice, f32)> {
        let might_of = |run: &Self, member: &Member| run.stats_of(member).as_ref().map_or(0.0, might);
        let of_offer = |(place, Offer { reward, takers }): (usize, Offer<'_>)| {
            let gain = |(at, after): &(usize, Member)| {
                might_of(self, after) - self.members.get(*at).map_or(0.0, |old| might_of(self, old))
            };
            let to_all = takers.is_empty().then(|| {
                let after =
                    Self { relics: [&self.relics[..], std::slice::from_ref(&reward.name)].concat(), ..self.clone() };
                self.squad().map(|member| might_of(&after, member) - might_of(self, member)).sum()
            });
            let gains = takers.iter().map(gain).chain(to_all);
            gains.enumerate().map(|(taker, gain)| (Choice::Take(place, taker), gain)).collect::<Vec<_>>()
        };
        self.offers().into_iter().enumerate().flat_map(of_offer).collect()
    }

    /// Makes the pending choice as a bot does: the `favorite` reward, else the one that adds most, and any way or answer.
    pub fn choose_plainly(&mut self, favorite: Option<&str>, dice: &mut Dice) {
        if self.choose(&self.plain_choice(favorite, dice)).is_err() {
            self.stage = Stage::Over { won: false };
        }
    }

    fn plain_choice(&self, favorite: Option<&str>, dice: &mut Dice) -> Choice {
        let is_liked = |name: &str| favorite.is_some_and(|favorite| favorite.eq_ignore_ascii_case(name));
        let leads_to_it = |(_, way): &(usize, &Waypoint)| matches!(&way.stop, Stop::Battle(plan) if plan.prize.as_deref().is_some_and(is_liked));
        match &self.stage {
            Stage::Muster => Choice::Squad(dice.below(self.rules.campaign.squads.len())),
            Stage::Route => {
                Choice::Way(self.ways().iter().position(leads_to_it).unwrap_or_else(|| dice.below(self.ways().len())))
            }
            Stage::Encounter(_) => {
                let answers = self.encounter().into_iter().flat_map(|encounter| encounter.answers.iter().enumerate());
                let open: Vec<usize> =
                    answers.filter(|(_, answer)| self.can_afford(answer)).map(|(place, _)| place).collect();
                Choice::Answer(dice.pick(&open).copied().unwrap_or(0))
            }
            Stage::Prize(_) | Stage::Reward(_) | Stage::Level(..) => {
                let liked = self.offers().iter().position(|offer| is_liked(&offer.reward.name));
                let all = self.appraisals().into_iter().filter(|(choice, _)| {
                    liked.is_none_or(|liked| matches!(*choice, Choice::Take(offer, _) if offer == liked))
                });
                all.max_by(|a, b| a.1.total_cmp(&b.1))
                    .filter(|(_, gain)| *gain >= 0.0 || liked.is_some())
                    .map_or(Choice::Decline, |(choice, _)| choice)
            }
            Stage::Deploy(_) | Stage::Battle(_) | Stage::Over { .. } => Choice::Fight,
        }
    }
}
