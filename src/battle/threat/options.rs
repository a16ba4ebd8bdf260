//! What is worth trying in one position of the enemy's turn.

use super::approach::{Approaches, Blocker};
use super::ceiling::{Ceiling, Strike};
use super::foe::{Foe, Opening, Stand};
use crate::battle::{Board, Deed, Progress, Stance, Unit};
use crate::hex::{Direction, Hex};

/// Something that an enemy could do next: a move, with or without a deed.
pub(super) struct Try {
    /// The most damage that it could lead to from here on.
    pub promise: u16,
    pub from: Hex,
    pub to: Hex,
    pub deed: Option<Deed>,
}

impl Strike {
    /// This blow by the enemy on `from`, when the others can deal the `rest` by the way that the victim then faces.
    pub(super) fn as_try(&self, from: Hex, facing: Direction, rest: [u16; 6]) -> Try {
        let promise = self.damage[facing as usize].saturating_add(rest[self.turns_to.unwrap_or(facing) as usize]);
        Try { promise, from, to: self.from, deed: Some(Deed::Attack(self.target)) }
    }
}

pub(super) struct Options<'a> {
    board: &'a Board,
    approaches: &'a Approaches<'a>,
    ceiling: &'a Ceiling,
    victim: Stance<'a>,
    /// The allies whose turning or death could raise the ceiling.
    gates: Vec<Hex>,
}

/// The stands of one attacker that the ceiling counts on, but that it may not get to.
struct Doubt<'a> {
    foe: &'a Foe<'a>,
    stands: Vec<Hex>,
}

impl<'a> Options<'a> {
    pub fn new(approaches: &'a Approaches<'a>, ceiling: &'a Ceiling, victim: Stance<'a>) -> Self {
        Self { board: approaches.board, approaches, ceiling, victim, gates: ceiling.gates().collect() }
    }

    fn attackers(&self) -> impl Iterator<Item = (&'a Foe<'a>, &'a [Strike])> {
        self.ceiling.attackers.iter().map(|one| (&self.approaches.foes[one.foe], &one.strikes[..]))
    }

    /// Whether it could matter to another enemy that `foe` stands on a cell.
    fn is_contested(&self, foe: &Foe<'_>, cell: Hex) -> bool {
        let range = u32::from(foe.unit.backs_allies());
        let is_wanted_by = |other: &Foe<'_>| {
            let against_gate =
                |stand: Stand| self.gates.iter().any(|&gate| other.unit.stats.reaches(stand.cell.distance(gate)));
            let backs_from_there = || {
                other.stands_near(cell, 0).next().is_some()
                    && self.attackers().flat_map(|(_, strikes)| strikes).any(|strike| strike.from.distance(cell) == 1)
            };
            // One that is short of room may need the cell to step out of a third's way.
            let is_cramped = other.stands_near(other.at, 1).count() <= self.approaches.foes.len();
            let makes_way_there = is_cramped && other.stands_near(cell, 0).next().is_some();
            makes_way_there
                || other.stands_near(cell, range).any(against_gate)
                || (other.unit.backs_allies() && backs_from_there())
        };
        let mut strikes = self.attackers().filter(|(other, _)| other.at != foe.at).flat_map(|(_, strikes)| strikes);
        strikes.any(|strike| strike.from.distance(cell) <= range)
            || self.approaches.foes.iter().any(|other| other.at != foe.at && is_wanted_by(other))
            || self.covers_spikes(foe, cell)
    }

    /// Whether `foe`, on a cell, would let another enemy pass over spikes that could kill it.
    fn covers_spikes(&self, foe: &Foe<'_>, cell: Hex) -> bool {
        self.board.spikes(cell) > 0 && self.approaches.foes.iter().any(|other| other.may_fall && other.at != foe.at)
    }

    /// Each blow that hurts the victim. Of those that are alike and in nobody's way, one will do.
    pub fn strikes(&self) -> Vec<Try> {
        let (board, facing, mut tries) = (self.board, self.victim.facing, Vec::new());
        let is_backed = board.units_of(board.to_move).any(|(_, unit)| unit.backs_allies());
        for (foe, strikes) in self.attackers() {
            let rest = Direction::ALL.map(|turned| self.ceiling.most_without(turned, &[foe.at], false));
            let each_differs = self.victim.unit.holds_ground() || is_backed || foe.may_fall || foe.unit.splashes();
            let is_open = |strike: &&Strike| {
                strike.needs == Opening::None && (strike.from == foe.at || board.unit(strike.from).is_none())
            };
            let mut kinds = Vec::new();
            for strike in strikes.iter().filter(is_open) {
                let kind = (strike.damage[facing as usize], strike.turns_to, strike.from.distance(strike.target));
                if each_differs || self.is_contested(foe, strike.from) || is_first(&mut kinds, kind) {
                    tries.push(strike.as_try(foe.at, facing, rest));
                }
            }
        }
        tries
    }

    /// The stands that spikes may keep an attacker from, or a unit that holds ground once blows have turned it.
    fn doubts(&self) -> Vec<Doubt<'a>> {
        let could_turn = |at: Hex, unit: &Unit| {
            unit.holds_ground()
                && unit.team == self.victim.unit.team
                && (at == self.victim.at || !self.gates.is_empty())
        };
        let watchful = self.board.units().any(|(at, unit)| could_turn(at, unit)).then(|| {
            let widened = |(at, unit)| (at, if could_turn(at, unit) { unit.all_round() } else { unit.clone() });
            self.board.with_only(self.board.units().map(widened))
        });
        let doubt = |(foe, strikes): (&'a Foe<'a>, &[Strike])| {
            let sure = watchful.as_ref().map(|board| board.reach(foe.at));
            let may_close = |cell: Hex| sure.as_ref().is_some_and(|sure| sure.iter().all(|(open, _)| open != cell));
            let stands = strikes.iter().map(|strike| strike.from).filter(|&cell| foe.may_fall || may_close(cell));
            Doubt { foe, stands: stands.collect() }
        };
        self.attackers().filter(|(foe, _)| foe.unit.progress == Progress::Ready).map(doubt).collect()
    }

    /// Whether a blow by `foe` at a cell could hurt one of the gates.
    fn opens_a_gate(&self, foe: &Foe<'_>, target: Hex) -> bool {
        self.gates.iter().any(|gate| gate.distance(target) <= foe.unit.splashes().into())
    }

    /// The deeds of `foe` that could let the others do more.
    fn helpful_deeds(&self, foe: &Foe<'_>, doubts: &[Doubt<'_>]) -> Vec<Deed> {
        let (board, foes) = (self.board, &self.approaches.foes);
        let is_worth_striking = |ally: &&Blocker<'_>| {
            let bars = |doubt: &Doubt<'_>| {
                doubt.foe.at != foe.at
                    && doubt.stands.iter().any(|&cell| doubt.foe.may_be_kept_from(cell, ally.at, ally.unit))
            };
            // With three enemies, one can clear the way for a second to clear it for the third.
            let could_help = (!self.gates.is_empty() && foes.len() > 2) || doubts.iter().any(bars);
            let dies_of_it = |stand: Stand| {
                board.counter_could_kill(Stance::new(ally.unit, ally.at), Stance::new(foe.unit, stand.cell))
            };
            self.opens_a_gate(foe, ally.at)
                || (could_help && ally.gives.contains(&true))
                || (self.is_contested(foe, foe.at) && foe.stands_against(board, ally.at).any(dies_of_it))
        };
        let patients = foes.iter().filter(|other| foe.unit.stats.heal > 0 && other.unit.wounds() > 0);
        let attacks = self.approaches.blockers.iter().filter(is_worth_striking).map(|ally| Deed::Attack(ally.at));
        attacks.chain(patients.map(|patient| Deed::Heal(patient.at))).collect()
    }

    /// All that does the victim no harm itself, but could let others do more.
    pub fn preparations(&self) -> Vec<Try> {
        let (doubts, mut tries) = (self.doubts(), Vec::new());
        for foe in &self.approaches.foes {
            let (deeds, may_move) = (self.helpful_deeds(foe, &doubts), foe.unit.progress == Progress::Ready);
            let doubted = doubts.iter().find(|doubt| doubt.foe.at == foe.at).map_or(&[][..], |doubt| &doubt.stands);
            let helps_by_moving = foe.unit.backs_allies()
                || self.is_contested(foe, foe.at)
                || !doubted.is_empty()
                || doubts.iter().any(|doubt| doubt.foe.may_fall);
            if deeds.is_empty() && !(may_move && helps_by_moving) {
                continue;
            }
            let cells =
                if may_move { self.board.reach(foe.at).iter().map(|(cell, _)| cell).collect() } else { vec![foe.at] };
            let cells: Vec<(Hex, bool)> =
                cells.into_iter().map(|cell| (cell, foe.may_fall || self.is_contested(foe, cell))).collect();
            tries.extend(self.deeds_from(foe, &deeds, &cells));
            tries.extend(self.moves(foe, doubted, &cells[1..]));
        }
        tries
    }

    /// Each deed from each cell. Each cell comes with whether it matters to others.
    fn deeds_from(&self, foe: &Foe<'_>, deeds: &[Deed], cells: &[(Hex, bool)]) -> Vec<Try> {
        let (mut tries, mut kinds) = (Vec::new(), Vec::new());
        for (&deed, target) in deeds.iter().filter_map(|deed| Some((deed, deed.target()?))) {
            let promise = self.ceiling.most_without(self.victim.facing, &[foe.at], self.opens_a_gate(foe, target));
            for &(to, matters) in cells.iter().filter(|&&(to, _)| self.board.can_act_on(foe.at, to, target)) {
                let exchange = self.board.forecast(foe.at, to, target).ok();
                let kind = exchange.map(|it| (it.blow.damage, target.toward(to), it.counter.is_some(), it.splash));
                if matters || is_first(&mut kinds, (target, kind)) {
                    tries.push(Try { promise, from: foe.at, to, deed: Some(deed) });
                }
            }
        }
        tries
    }

    /// The moves that are worth making before others act, with the deed left for later.
    fn moves(&self, foe: &Foe<'_>, doubted: &[Hex], cells: &[(Hex, bool)]) -> Vec<Try> {
        let facing = self.victim.facing;
        let own = self.attackers().find(|(one, _)| one.at == foe.at).map_or(&[][..], |(_, strikes)| strikes);
        let (backs, in_the_way) = (foe.unit.backs_allies(), self.is_contested(foe, foe.at));
        let aside = cells.iter().find(|&&(_, matters)| !matters).map(|&(cell, _)| cell);
        let worth = |&(to, matters): &(Hex, bool)| {
            let steps_aside = in_the_way && aside.is_none_or(|aside| aside == to);
            let helps = (backs && matters) || self.covers_spikes(foe, to);
            let promise =
                if own.iter().any(|strike| strike.from == to) && (in_the_way || helps || doubted.contains(&to)) {
                    self.ceiling.most(facing)
                } else {
                    (steps_aside || helps).then(|| self.ceiling.most_without(facing, &[foe.at], true))?
                };
            Some(Try { promise, from: foe.at, to, deed: None })
        };
        cells.iter().filter_map(worth).collect()
    }
}

/// Whether `kind` has not been met before. It is then noted.
fn is_first<T: PartialEq>(met: &mut Vec<T>, kind: T) -> bool {
    let is_new = !met.contains(&kind);
    met.extend(is_new.then_some(kind));
    is_new
}
