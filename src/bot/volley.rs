//! Several units striking one after another, each on the back that the last has turned.

use smallvec::SmallVec;

use super::danger::{Danger, Menaces};
use super::menace::{Menace, Sides};
use super::worth::{is_prized, life, toll, weight};
use crate::battle::{Board, Unit};
use crate::content::Team;
use crate::hex::{Direction, Hex};

/// The shares that count of the counters to a volley, and of an announced attack on a unit that has stayed under it.
const COUNTER: f32 = 0.7;
const DOOM: f32 = 0.65;
/// Abilities can add this much to any volley, and that is not to be risked on a unit that the battle hangs on.
const MARGIN: u16 = 3;

/// What some blows at one unit come to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Assault {
    /// The damage if every blow hits, and on average.
    pub most: u16,
    pub likely: f32,
    /// The chance that every blow hits.
    pub chance: f32,
    /// What the counters take, on average.
    pub counters: f32,
    /// The prowlers that take part, one bit each.
    pub by: u64,
}

/// The hardest blows first at a unit that looks in `facing`, by those that are not `busy`, until it has lost `enough`.
pub(super) fn assault(menaces: &[Menace], unit: &Unit, facing: Direction, enough: u16, busy: u64) -> Assault {
    let (mut all, mut facings): (_, Sides) = (Assault { chance: 1.0, ..Assault::default() }, 1 << facing as u8);
    let (mut close, mut room): (u32, Sides) = (0, 0);
    while all.most < enough {
        let is_free = |menace: &&Menace| {
            (busy | all.by) >> menace.by & 1 == 0 && (!menace.is_close || (room | menace.sides).count_ones() > close)
        };
        let blow = |menace: &Menace| {
            if menace.blind_when & facings == 0 {
                (u16::from(menace.damage), menace.chance())
            } else {
                (menace.blind.into(), 1.0)
            }
        };
        // Of equals, the one with least hope of a blind blow goes first, as the bait.
        let rank = |menace: &&Menace| {
            let is_blind = menace.blind_when & facings != 0;
            let sets_up = menaces
                .iter()
                .filter(is_free)
                .any(|other| other.by != menace.by && other.blind_when & menace.sides != 0);
            (blow(menace).0 >= enough - all.most, is_blind, sets_up, blow(menace).0)
        };
        let Some(next) = menaces.iter().filter(is_free).max_by_key(rank) else { break };
        let (damage, chance) = blow(next);
        all.likely += chance * f32::from(damage.min(enough - all.most));
        all.most = all.most.saturating_add(damage);
        all.chance *= chance;
        all.counters += if next.blind_when & facings == 0 && all.most < unit.hp { next.counter() } else { 0.0 };
        all.by |= 1 << next.by;
        facings = if unit.turns_when_struck() { next.sides } else { facings };
        if next.is_close {
            (close, room) = (close + 1, room | next.sides);
        }
    }
    all
}

impl Assault {
    /// What it is worth to fell or wound a unit with `hp`, whose `life` is worth so much more.
    pub fn worth(self, hp: u16, life: f32) -> f32 {
        self.likely + if self.most >= hp { self.chance * life } else { 0.0 }
    }
}

/// The facing with which a unit can take least, and of equals the nearest to `plain`.
pub(super) fn safest(menaces: &[Menace], plain: Direction) -> Direction {
    let open = |facing: &Direction| {
        let blind = menaces.iter().filter(|menace| menace.blind_when >> *facing as u8 & 1 == 1);
        blind.map(|menace| u32::from(menace.blind)).fold((0, 0), |(most, all), blind| (most.max(blind), all + blind))
    };
    [0, 1, -1, 2, -2, 3].map(|turn| plain.rotated(turn)).into_iter().min_by_key(open).unwrap_or(plain)
}

struct Target<'a> {
    unit: &'a Unit,
    facing: Direction,
    menaces: Menaces,
    /// Its hit points once announced attacks have landed.
    hp: u16,
    life: f32,
}

/// What the prowlers of a danger could gain in one move at all of some units, as `side` values that. If the units `may_turn`,
/// each is taken to face its safest way.
pub(super) fn volley<'a>(
    board: &Board,
    side: Team,
    danger: &Danger<'_>,
    units: impl Iterator<Item = (Hex, &'a Unit)>,
    may_turn: bool,
) -> f32 {
    let (mut gain, mut targets) = (0.0, SmallVec::<[Target<'_>; 8]>::new());
    for (at, unit) in units {
        let (doom, menaces) = (if may_turn { danger.doom(unit, at) } else { 0 }, danger.menaces(unit, at));
        gain += if doom > 0 { DOOM * toll(board, side, at, unit, doom) } else { 0.0 };
        if doom < unit.hp && !menaces.is_empty() {
            let facing = if may_turn { safest(&menaces, unit.facing) } else { unit.facing };
            let margin = if may_turn && menaces.len() > 1 && is_prized(board, unit) { MARGIN } else { 0 };
            targets.push(Target {
                unit,
                facing,
                menaces,
                hp: (unit.hp - doom).saturating_sub(margin).max(1),
                life: life(board, side, at, unit),
            });
        }
    }
    let mut busy = 0;
    loop {
        let plan = |target: &Target<'_>| {
            let all = assault(&target.menaces, target.unit, target.facing, target.hp, busy);
            (all.worth(target.hp, target.life) - COUNTER * all.counters, all.by)
        };
        let rate = |&(worth, by): &(f32, u64)| worth / weight(by.count_ones());
        let plans = targets.iter().map(plan).enumerate().filter(|(_, (worth, _))| *worth > 0.0);
        let Some((place, (worth, by))) = plans.max_by(|(_, a), (_, b)| rate(a).total_cmp(&rate(b))) else {
            return gain;
        };
        targets.swap_remove(place);
        (gain, busy) = (gain + worth, busy | by);
    }
}
