//! Laying out a run's route: the stops to choose among at each step, and which lead to which.

use serde::{Deserialize, Serialize};

use super::places::place_name;
use super::plan::Plan;
use crate::battle::Dice;
use crate::content::{Goal, Landscape, Reward, Rules, SetPiece, Spoil};

/// What waits at one point of a route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Stop {
    /// A battle.
    Battle(Plan),
    /// The encounter at this place in the campaign's list.
    Encounter(usize),
}

/// A stop, and where it leads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Waypoint {
    /// What waits there.
    pub stop: Stop,
    /// The places of the stops of the next step that can be gone on to.
    pub next: Vec<usize>,
}

/// Things in a random order. None comes twice until all have come once.
pub(super) struct Bag<T> {
    all: Vec<T>,
    left: Vec<T>,
}

impl<T: Clone> Bag<T> {
    pub fn of(all: impl IntoIterator<Item = T>) -> Self {
        Self { all: all.into_iter().collect(), left: Vec::new() }
    }

    pub fn draw_if(&mut self, dice: &mut Dice, wanted: impl Fn(&T) -> bool) -> Option<T> {
        if !self.left.iter().any(&wanted) {
            self.left.clone_from(&self.all);
            dice.shuffle(&mut self.left);
        }
        Some(self.left.remove(self.left.iter().position(wanted)?))
    }

    pub fn draw(&mut self, dice: &mut Dice) -> Option<T> {
        self.draw_if(dice, |_| true)
    }
}

struct Surveyor<'a> {
    rules: &'a Rules,
    dice: &'a mut Dice,
    pieces: Bag<&'a SetPiece>,
    landscapes: Bag<Landscape>,
    leaders: Bag<&'a String>,
    prizes: Bag<&'a Reward>,
    events: Bag<usize>,
    place_names: Vec<String>,
}

pub(super) fn lay_out(rules: &Rules, dice: &mut Dice) -> Vec<Vec<Waypoint>> {
    let campaign = &rules.campaign;
    let mut surveyor = Surveyor {
        rules,
        dice,
        pieces: Bag::of(&rules.setups),
        landscapes: Bag::of(Landscape::ALL),
        leaders: Bag::of(campaign.leaders.iter().filter(|name| !name.trim().is_empty())),
        prizes: Bag::of(&rules.rewards),
        events: Bag::of((0..campaign.encounters.len()).filter(|&place| !campaign.encounters[place].camp)),
        place_names: Vec::new(),
    };
    let steps: Vec<Vec<Stop>> =
        (1..=campaign.curve.len()).flat_map(|depth| surveyor.steps_to(depth)).filter(|step| !step.is_empty()).collect();
    // Each stop leads to those of the next step that lie beside it, when both are spread over one width.
    let link = |(index, step): (usize, &Vec<Stop>)| {
        let (width, next_width) = (step.len(), steps.get(index + 1).map_or(0, Vec::len));
        let onward = |place: usize| {
            (0..next_width)
                .filter(|next| next * width <= (place + 1) * next_width && place * next_width <= (next + 1) * width)
                .collect()
        };
        step.iter().enumerate().map(|(place, stop)| Waypoint { stop: stop.clone(), next: onward(place) }).collect()
    };
    steps.iter().enumerate().map(link).collect()
}

impl Surveyor<'_> {
    /// The encounters before the battle at a depth, and the battles to choose among.
    fn steps_to(&mut self, depth: usize) -> [Vec<Stop>; 2] {
        let campaign = &self.rules.campaign;
        let act = campaign.act_at(depth);
        let ends_act = act.filter(|&(act, _, battle)| battle == act.battles).map(|(_, number, _)| number);
        let camp = campaign.encounters.iter().position(|encounter| encounter.camp).filter(|_| ends_act.is_some());
        let events = match act {
            _ if ends_act.is_some() => 1,
            Some((_, 2.., 2)) => 2,
            _ => 0,
        };
        let mut rests: Vec<Stop> =
            (0..events).filter_map(|_| self.events.draw(self.dice)).chain(camp).map(Stop::Encounter).collect();
        rests.dedup();
        let width = match act {
            _ if depth == 1 || depth == campaign.curve.len() || ends_act.is_some() => 1,
            Some((_, _, 2..)) => 3,
            _ => 2,
        };
        let mut plans: Vec<Plan> = Vec::new();
        for place in 0..width {
            let plan = self.plan(depth, ends_act, width > 1 && place == width - 1, &plans);
            plans.push(plan);
        }
        self.dice.shuffle(&mut rests);
        self.dice.shuffle(&mut plans);
        [rests, plans.into_iter().map(Stop::Battle).collect()]
    }

    fn plan(&mut self, depth: usize, ends_act: Option<usize>, hard: bool, beside: &[Plan]) -> Plan {
        let (campaign, dice) = (&self.rules.campaign, &mut *self.dice);
        let goals = campaign.curve.get(depth - 1).map_or(&[][..], |step| &step.goals);
        let suits = |piece: &&SetPiece| piece.act.is_none() && goals.contains(&piece.goal);
        let is_fresh = |piece: &&SetPiece| {
            suits(piece)
                && (piece.depths.0..=piece.depths.1).contains(&depth)
                && beside.iter().all(|other| other.setup != piece.name)
        };
        let bosses: Vec<&SetPiece> =
            self.rules.setups.iter().filter(|piece| ends_act.is_some() && piece.act == ends_act).collect();
        let piece = dice
            .pick(&bosses)
            .copied()
            .or_else(|| self.pieces.draw_if(dice, is_fresh))
            .or_else(|| self.pieces.draw_if(dice, suits));
        let lands = campaign.act_at(depth).map_or(&[][..], |(act, ..)| &act.landscapes);
        let landscape =
            self.landscapes.draw_if(dice, |it| lands.is_empty() || lands.contains(it)).unwrap_or(Landscape::Town);
        let names = std::iter::repeat_with(|| place_name(landscape, dice)).take(50);
        let place = names.into_iter().find(|name| !self.place_names.contains(name)).unwrap_or_default();
        self.place_names.push(place.clone());
        let goal = piece.map_or(Goal::Rout, |piece| piece.goal);
        let boss = piece.and_then(|piece| piece.boss.as_ref()?.name.clone());
        let leader = boss.or_else(|| (goal == Goal::Defeat).then(|| self.leaders.draw(dice).cloned()).flatten());
        let sorts = if hard { [Spoil::Relic, Spoil::Recruit] } else { [Spoil::Gear, Spoil::Skill] };
        let prize = sorts.into_iter().filter(|_| ends_act.is_none() && depth < campaign.curve.len());
        let prize = prize
            .into_iter()
            .find_map(|sort| self.prizes.draw_if(dice, |reward| reward.effect.sort() == sort && reward.level == 0));
        Plan {
            landscape,
            goal,
            hard,
            prize: prize.map(|reward| reward.name.clone()),
            setup: piece.map(|piece| piece.name.clone()).unwrap_or_default(),
            place,
            leader,
            ..Plan::new(dice.seed(), depth)
        }
    }
}
