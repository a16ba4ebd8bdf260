//! Playing the enemy's turn in every way, for where tricks leave no good guide to what is worth trying.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::position::{Found, Goal, fingerprint, upkeep_after};
use super::search::search;
use super::stings::{self, Sting};
use super::tricks::Tricks;
use crate::battle::resolve::{Rig, Tally};
use crate::battle::{Act, Battle, Command, Deed, Progress, Unit};
use crate::hex::Hex;
use crate::space::TokenId;

/// The commands that it may try, for the most damage and for any.
const MOST_TRIES: [u32; 2] = [400, 40];

struct Sweep<'a> {
    victim: TokenId,
    goal: Goal,
    tricks: &'a Tricks,
    /// No turn does more than this.
    cap: u16,
    tries_left: u32,
    is_whole: bool,
    met: FxHashSet<u64>,
    worst: Tally,
}

/// The worst turn that is found from the start of the enemy's move, which has done the victim `so_far`.
pub(super) fn sweep(battle: &Battle, victim: TokenId, so_far: Tally, tricks: &Tricks, goal: Goal) -> Found {
    let (tries_left, met) = (if tricks.is_a_crowd() { 0 } else { MOST_TRIES[goal as usize] }, FxHashSet::default());
    let sting_limit = |(stings, (at, _)): (&Vec<Sting>, (Hex, &Unit))| stings::limit(&battle.board, at, stings);
    let cap = tricks.stings.as_ref().zip(battle.board.space.token(victim)).and_then(sting_limit);
    let cap = cap.map_or(u16::MAX, |most| most.saturating_add(tricks.upkeep).saturating_add(so_far.damage));
    // The best plain blows are often the worst that can happen, and then little else need be tried.
    let guess = (so_far == Tally::default()).then(|| search(battle, victim, goal, true)).flatten();
    let worst = guess.map_or(so_far, |found| found.worst);
    let mut sweep = Sweep { victim, goal, tricks, cap, tries_left, is_whole: true, met, worst };
    let limit = sweep.limit(battle, so_far);
    sweep.explore(battle, so_far);
    let attackers = tricks.foes.iter().filter(|&&(_, most)| most > 0).count();
    Found { worst: sweep.worst, untried: if sweep.is_whole { 0 } else { limit }, attackers }
}

impl Sweep<'_> {
    fn limit(&self, battle: &Battle, so_far: Tally) -> u16 {
        so_far.damage.saturating_add(self.tricks.left(&battle.board)).saturating_add(self.tricks.upkeep).min(self.cap)
    }

    fn explore(&mut self, battle: &Battle, so_far: Tally) {
        if !self.met.insert(fingerprint(&battle.board, so_far)) {
            return;
        }
        let ended = upkeep_after(battle, self.victim, so_far);
        if ended.damage > self.worst.damage {
            self.worst = ended;
        }
        let is_settled = |sweep: &Self| {
            sweep.limit(battle, so_far) <= sweep.worst.damage
                || (sweep.goal == Goal::AnyDamage && sweep.worst.damage > sweep.tricks.upkeep)
        };
        if battle.board.outcome.is_some() || is_settled(self) {
            return;
        }
        if self.tries_left == 0 {
            self.is_whole = false;
            return;
        }
        for commands in self.tries(battle) {
            if self.tries_left == 0 || is_settled(self) {
                self.is_whole &= is_settled(self);
                return;
            }
            self.tries_left -= 1;
            // A miss can spare the enemy a trigger, so each die is thrown both ways.
            for rehearsal in
                battle.rehearse(&commands, &Rig::sparing(self.victim, so_far), |_| true).unwrap_or_default()
            {
                // A storm of triggers costs as much as many tries.
                self.tries_left =
                    self.tries_left.saturating_sub(u32::try_from(rehearsal.events.len() / 32).unwrap_or(u32::MAX));
                self.explore(&rehearsal.after, rehearsal.rig.tally);
            }
        }
    }

    /// Every deed from every cell, those nearest the victim first. Then every move that could matter to another foe.
    fn tries(&self, battle: &Battle) -> Vec<smallvec::SmallVec<[Command; 2]>> {
        let board = &battle.board;
        let tokens = self.tricks.foes.iter().filter_map(|&(id, _)| board.space.token(id));
        let foes: Vec<_> = tokens.filter(|(_, unit)| unit.progress != Progress::Spent).collect();
        let (victim, mut tries) = (board.space.token(self.victim).map(|(at, _)| at).unwrap_or_default(), Vec::new());
        for &(from, unit) in &foes {
            for to in board.stands(from) {
                let act = |deed: Deed| {
                    (
                        deed.target().map(|target| Reverse(target.distance(victim))),
                        Act { from, to, deed, facing: unit.facing }.commands(),
                    )
                };
                tries.extend(board.deeds(from, to).map(act));
                if to != from && (foes.len() > 1 || self.tricks.is_boundless) {
                    tries.push((None, smallvec::smallvec![Command::Move { from, to }]));
                }
            }
            if self.tricks.is_boundless || foes.len() > 1 {
                tries.push((None, smallvec::smallvec![Deed::Wait.command(from, unit.facing)]));
            }
        }
        tries.sort_by_key(|&(nearness, _)| Reverse(nearness));
        tries.into_iter().map(|(_, commands)| commands).collect()
    }
}
