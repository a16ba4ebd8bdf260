//! Playing the enemy's turn in every way, for where tricks leave no good guide to what is worth trying.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::position::{Found, Goal, fingerprint, upkeep_after};
use crate::battle::resolve::{Rig, Tally};
use crate::battle::{Act, Battle, Command, Deed, Progress};
use crate::space::TokenId;

/// The commands that it may try, for the most damage and for any.
const MOST_TRIES: [u32; 2] = [400, 40];

/// What tells a sweep where to look, and when it has looked enough.
pub(super) trait Limits {
    /// The enemies that could have a part in it.
    fn foes(&self) -> &[TokenId];
    /// Whether they are too many to play their turn in every way.
    fn is_a_crowd(&self) -> bool;
    /// How many of them could hurt the victim.
    fn attackers(&self) -> usize;
    /// No turn that goes on from a position does more than this. It is `u16::MAX` if no limit is known.
    fn limit(&mut self, battle: &Battle, so_far: Tally) -> u16;
}

struct Sweep<'a> {
    victim: TokenId,
    /// The sweep stops once it has found more than this.
    enough: u16,
    limits: &'a mut dyn Limits,
    tries_left: u32,
    is_whole: bool,
    met: FxHashSet<u64>,
    worst: Tally,
}

/// The worst turn that is found from the start of the enemy's move, which has done the victim `so_far`. One turn is
/// known already to do `worst`.
pub(super) fn sweep(
    battle: &Battle,
    victim: TokenId,
    so_far: Tally,
    worst: Tally,
    limits: &mut dyn Limits,
    goal: Goal,
) -> Found {
    let (tries_left, met) = (if limits.is_a_crowd() { 0 } else { MOST_TRIES[goal as usize] }, FxHashSet::default());
    let enough = if goal == Goal::AnyDamage { upkeep_after(battle, victim, Tally::default()).damage } else { u16::MAX };
    let (limit, attackers) = (limits.limit(battle, so_far), limits.attackers());
    let mut sweep = Sweep { victim, enough, limits, tries_left, is_whole: true, met, worst };
    sweep.explore(battle, so_far);
    Found { worst: sweep.worst, untried: if sweep.is_whole { 0 } else { limit }, attackers }
}

impl Sweep<'_> {
    fn explore(&mut self, battle: &Battle, so_far: Tally) {
        if !self.met.insert(fingerprint(&battle.board, so_far)) {
            return;
        }
        let ended = upkeep_after(battle, self.victim, so_far);
        if ended.damage > self.worst.damage {
            self.worst = ended;
        }
        let limit = self.limits.limit(battle, so_far);
        let is_settled = |sweep: &Self| limit <= sweep.worst.damage || sweep.worst.damage > sweep.enough;
        if battle.board.outcome.is_some() || is_settled(self) {
            return;
        }
        if self.tries_left == 0 {
            self.is_whole = false;
            return;
        }
        for commands in self.tries(battle, limit == u16::MAX) {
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
    fn tries(&self, battle: &Battle, is_boundless: bool) -> Vec<smallvec::SmallVec<[Command; 2]>> {
        let board = &battle.board;
        let tokens = self.limits.foes().iter().filter_map(|&id| board.space.token(id));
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
                if to != from && (foes.len() > 1 || is_boundless) {
                    tries.push((None, smallvec::smallvec![Command::Move { from, to }]));
                }
            }
            if is_boundless || foes.len() > 1 {
                tries.push((None, smallvec::smallvec![Deed::Wait.command(from, unit.facing)]));
            }
        }
        tries.sort_by_key(|&(nearness, _)| Reverse(nearness));
        tries.into_iter().map(|(_, commands)| commands).collect()
    }
}
