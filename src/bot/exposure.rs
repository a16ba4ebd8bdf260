//! What a unit risks on a cell, and the facing with which it risks least.

use smallvec::SmallVec;

use super::briefing::Briefing;
use super::danger::Danger;
use super::menace::Menace;
use super::options::toward_nearest;
use super::volley::assault;
use super::worth::{life, toll, weight};
use crate::battle::{Board, Progress, Unit};
use crate::hex::{Direction, Hex};

/// The shares that count of the damage in the enemy's reply, and of our counters against that.
const REPLY_TAKEN: f32 = 0.6;
const COUNTER_DEALT: f32 = 1.0;
/// The share that counts of damage past a unit's hit points, so that even a doomed unit faces its enemy.
const OVERKILL: f32 = 0.1;
/// The share of a life for a death that is risked.
const DEATH_RISKED: f32 = 0.9;
/// Death is risked once the worst reply takes the first share of a unit's hit points, and certain at the second.
const DEADLY: (f32, f32) = (0.7, 1.5);
/// How much each other target draws an enemy away.
const DISTRACTION: f32 = 1.5;
/// Unknown enemies matter to a unit this near to them.
const WARY: u32 = 6;
/// No more enemies than this are reckoned with at once.
const MOST_FOES: usize = 16;

/// The enemies near some of a side's units, and what they could do.
pub(super) struct Exposure<'a> {
    board: &'a Board,
    briefing: &'a Briefing,
    pub danger: Danger<'a>,
    /// How much of each enemy's attention is left by our finished units.
    attention: Vec<f32>,
    /// The known enemies that are near enough to be worth facing.
    in_view: Vec<Hex>,
}

/// A unit as it would finish.
#[derive(Clone, Copy)]
pub(super) struct Finish<'a> {
    pub unit: &'a Unit,
    pub at: Hex,
    /// Its hit points by then, on average.
    pub hp: f32,
    /// The cell of an enemy that may be dead by then, and the chance of that.
    pub felled: Option<(Hex, f32)>,
}

impl<'a> Finish<'a> {
    pub fn new(unit: &'a Unit, at: Hex) -> Self {
        Self { unit, at, hp: unit.hp.into(), felled: None }
    }
}

/// The units within some distance of each of the `actors`, nearest to the first of those first.
pub(super) fn around<'a>(board: &'a Board, actors: &[(Hex, &Unit)]) -> Vec<(Hex, &'a Unit)> {
    /// As far as most units can strike.
    const STRIKING: u32 = 9;
    let Some(&(center, _)) = actors.first() else { return Vec::new() };
    let radius = actors.iter().map(|(at, unit)| {
        at.distance(center) + u32::from(unit.stats.move_points) + unit.stats.striking_distance().max(STRIKING)
    });
    let mut near: Vec<_> = board.units_near(center, radius.max().unwrap_or(0)).collect();
    if near.len() > 2 * MOST_FOES {
        near.sort_by_key(|(at, _)| actors.iter().map(|(actor, _)| actor.distance(*at)).min());
    }
    near
}

impl<'a> Exposure<'a> {
    pub fn new(board: &'a Board, briefing: &'a Briefing, actors: &[(Hex, &Unit)], near: &[(Hex, &'a Unit)]) -> Self {
        let (side, near) = (briefing.side, near.iter().copied());
        let matters = |&(at, foe): &(Hex, &Unit)| {
            let reaches = |(actor, unit): &(Hex, &Unit)| {
                at.distance(*actor) <= foe.stats.striking_distance() + u32::from(unit.stats.move_points) + 2
            };
            foe.intent().is_some() || actors.iter().any(reaches)
        };
        let foes = near.clone().filter(|(_, unit)| unit.team != side).take(MOST_FOES);
        let finished = near.filter(|(_, unit)| unit.team == side && unit.progress == Progress::Spent).take(MOST_FOES);
        let danger = Danger::new(board, &briefing.memo, foes.clone().filter(matters), finished.clone())
            .minding(finished.clone());
        let attention = danger.prowlers.iter().map(|prowler| {
            let others = finished
                .clone()
                .filter(|&(at, _)| prowler.footprint.pattern(at, prowler.unit.stats.range.1.into()).is_some())
                .count();
            1.0 / (1.0 + DISTRACTION * weight(others.try_into().unwrap_or(u32::MAX)))
        });
        Self { board, briefing, attention: attention.collect(), danger, in_view: foes.map(|(at, _)| at).collect() }
    }

    /// The way to the nearest enemy, or else to where one may be.
    pub fn watchful(&self, at: Hex) -> Option<Direction> {
        let suspects =
            self.briefing.suspects.iter().map(|&(cell, _)| cell).filter(|cell| cell.distance(at) <= 2 * WARY);
        toward_nearest(at, self.in_view.iter().copied()).or_else(|| toward_nearest(at, suspects))
    }

    /// What each facing leaves unwatched of where unknown enemies may be, beyond what the best one does.
    fn unwatched(&self, unit: &Unit, at: Hex) -> [f32; 6] {
        let mut unwatched = [0.0_f32; 6];
        for &(suspect, weight) in self.briefing.suspects.iter().filter(|(suspect, _)| suspect.distance(at) <= WARY) {
            for facing in Direction::ALL.into_iter().filter(|&facing| !unit.stats.cone(facing).spans(suspect - at)) {
                unwatched[facing as usize] += weight;
            }
        }
        let least = unwatched.into_iter().fold(f32::MAX, f32::min);
        unwatched.map(|weight| weight - least)
    }

    /// The facing that makes the enemy's reply cheapest, if any matters, and minus that cost.
    pub fn safest(&self, Finish { unit, at, hp, felled }: Finish<'_>) -> (Option<Direction>, f32) {
        let (board, side, doom) = (self.board, self.briefing.side, self.danger.doom(unit, at));
        let certain = if doom > 0 { toll(board, side, at, unit, doom) } else { 0.0 };
        let Some(plain) = self.watchful(at) else { return (None, -certain) };
        let (menaces, unwatched) = (self.danger.menaces(unit, at), self.unwatched(unit, at));
        let watch = if unit.keeps_watch() && board.statuses(unit).all(|(_, turns)| turns > 0) {
            self.danger.watch(unit, at)
        } else {
            [0.0; 6]
        };
        let alive = |menace: &Menace| {
            felled
                .filter(|(cell, _)| *cell == self.danger.prowlers[usize::from(menace.by)].at)
                .map_or(1.0, |(_, chance)| 1.0 - chance)
        };
        let dead = menaces.iter().filter(|menace| alive(menace) < 0.5).fold(0, |bits, menace| bits | 1 << menace.by);
        let (hp, life) = ((hp - f32::from(doom)).max(1.0), life(board, side, at, unit));
        let cost = |facing: Direction| {
            let blow = |menace: &Menace| {
                let is_blind = menace.blind_when >> facing as u8 & 1 == 1;
                let net = if is_blind {
                    menace.blind.into()
                } else {
                    menace.chance() * f32::from(menace.damage) - COUNTER_DEALT * menace.counter()
                };
                alive(menace) * self.attention[usize::from(menace.by)] * net
            };
            let worst = f32::from(assault(&menaces, unit, facing, unit.hp.saturating_mul(2), dead).most);
            let dies = ((worst / hp - DEADLY.0) / (DEADLY.1 - DEADLY.0)).clamp(0.0, 1.0);
            let taken: f32 = menaces.iter().map(blow).sum();
            REPLY_TAKEN * (taken.min(hp) + OVERKILL * (taken - hp).max(0.0)) + DEATH_RISKED * dies * life
        };
        // Facings that leave the same enemies a blind blow cost the same.
        let mut known = SmallVec::<[(u32, f32); 6]>::new();
        let scored = [0, 1, -1, 2, -2, 3].map(|turn| {
            let facing = plain.rotated(turn);
            let open =
                menaces.iter().fold(0, |bits, menace| bits << 1 | u32::from(menace.blind_when >> facing as u8 & 1));
            let cost = known.iter().find(|(same, _)| *same == open).map_or_else(|| cost(facing), |&(_, cost)| cost);
            known.push((open, cost));
            (facing, cost + unwatched[facing as usize], watch[facing as usize])
        });
        let (facing, cost, watch) =
            scored.into_iter().min_by(|a, b| (a.1 - a.2).total_cmp(&(b.1 - b.2))).unwrap_or((plain, 0.0, 0.0));
        (Some(facing), watch - self.briefing.temper.caution * cost.max(0.0) - certain)
    }
}
