//! Playing the enemy's turn against one unit under the real rules, most promising command first.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::approach::Approaches;
use super::ceiling::Ceiling;
use super::foe::Opening;
use super::options::{Options, Try};
use super::position::{Found, Goal, fingerprint, upkeep_after};
use super::potency::{friendly_fire, most_upkeep};
use crate::battle::resolve::{Rehearsal, Rig, Tally};
use crate::battle::{Act, Battle, Command, Stance, Unit};
use crate::hex::{Direction, Hex};
use crate::space::TokenId;

/// With up to this many enemies taking part, the search runs to its end.
pub(super) const EXACT_UP_TO: usize = 3;
/// The positions that it may look at. Only a map with huge moves and ranges uses them up.
const MOST_POSITIONS: u32 = 20_000;
/// The same among onlookers, who make each position dear and may have to step aside.
const MOST_IN_A_CROWD: u32 = 200;
/// The blows that are tried before the search, on the strength of the first ceiling alone.
const MOST_GUESSES: u32 = 24;

struct Search {
    victim: TokenId,
    goal: Goal,
    /// What the victim loses as its turn begins if no enemy comes.
    upkeep: u16,
    positions_left: u32,
    met: FxHashSet<u64>,
    worst: Tally,
    /// The most that was promised by what there was no time to try.
    untried: u16,
}

/// The worst turn of plain blows that is found from the start of the enemy's move, with what the victim then loses as its
/// own turn begins. Where there are tricks, it only guesses.
pub(super) fn search(battle: &Battle, victim: TokenId, so_far: Tally, goal: Goal, has_tricks: bool) -> Option<Found> {
    let (at, unit) = battle.board.space.token(victim)?;
    let approaches = Approaches::new(&battle.board, at, unit, 0);
    let ceiling = approaches.ceiling(Stance::new(unit, at));
    let untouched = upkeep_after(battle, victim, so_far);
    let mut search = Search {
        victim,
        goal,
        upkeep: untouched.damage,
        positions_left: MOST_GUESSES,
        met: FxHashSet::default(),
        worst: untouched,
        untried: 0,
    };
    search.guess(battle, &ceiling, &mut Vec::new(), so_far);
    search.positions_left = match (approaches.foes.len(), ceiling.taking_part(&approaches)) {
        _ if has_tricks => 0,
        (..=EXACT_UP_TO, _) => MOST_POSITIONS,
        (_, ..=EXACT_UP_TO) => MOST_IN_A_CROWD,
        _ => 0,
    };
    search.try_all(battle, &approaches, &ceiling, so_far);
    Some(Found { worst: search.worst, untried: search.untried, attackers: ceiling.attackers.len() })
}

/// The most that can be counted besides the blows to come: the damage so far, and the victim's upkeep.
fn banked(battle: &Battle, (at, victim): (Hex, &Unit), ceiling: &Ceiling, so_far: Tally) -> u16 {
    let attackers = ceiling.attackers.iter().filter_map(|one| battle.board.unit(one.at));
    let upkeep = most_upkeep(victim, attackers, &battle.board.setup.tables);
    so_far.damage.saturating_add(upkeep).saturating_add(friendly_fire(&battle.board, victim, Some(at)))
}

impl Search {
    fn is_done(&self) -> bool {
        self.goal == Goal::AnyDamage && self.worst.damage > self.upkeep
    }

    /// Plays the blows that a ceiling counts on, best first. The enemies on the `spent` cells have struck.
    fn guess(&mut self, battle: &Battle, ceiling: &Ceiling, spent: &mut Vec<Hex>, so_far: Tally) {
        let Some((at, victim)) = battle.board.space.token(self.victim) else { return };
        let (mut tries, banked) = (Vec::new(), banked(battle, (at, victim), ceiling, so_far));
        for attacker in ceiling.attackers.iter().filter(|attacker| !spent.contains(&attacker.at)) {
            let absent = [&spent[..], &[attacker.at]].concat();
            let rest = Direction::ALL.map(|facing| ceiling.most_without(facing, &absent, false));
            let is_free = |cell: Hex| cell == attacker.at || battle.board.unit(cell).is_none();
            for strike in attacker.strikes.iter().filter(|strike| strike.needs == Opening::None && is_free(strike.from))
            {
                tries.push(strike.as_try(attacker.at, victim.facing, rest));
            }
        }
        tries.sort_by_key(|one| Reverse(one.promise));
        for one in tries {
            let is_hopeless = banked.saturating_add(one.promise) <= self.worst.damage;
            if is_hopeless || self.is_done() || self.positions_left == 0 {
                return;
            }
            if let Some((after, tally)) = self.play(battle, &one, so_far).into_iter().next() {
                spent.push(one.from);
                self.guess(&after, ceiling, spent, tally);
                spent.pop();
            }
        }
    }

    /// Looks for the worst that can follow from a position.
    fn explore(&mut self, battle: &Battle, so_far: Tally) {
        let board = &battle.board;
        let Some((at, unit)) = board.space.token(self.victim) else { return };
        if board.outcome.is_none() && !self.is_done() && self.met.insert(fingerprint(board, so_far)) {
            let approaches = Approaches::new(board, at, unit, 0);
            self.try_all(battle, &approaches, &approaches.ceiling(Stance::new(unit, at)), so_far);
        }
    }

    fn try_all(&mut self, battle: &Battle, approaches: &Approaches<'_>, ceiling: &Ceiling, so_far: Tally) {
        let Some((at, unit)) = battle.board.space.token(self.victim) else { return };
        let (options, limit) = (Options::new(approaches, ceiling, Stance::new(unit, at)), ceiling.most(unit.facing));
        let banked = banked(battle, (at, unit), ceiling, so_far);
        // Blows at the victim come first, as they mostly settle it and the rest need not be listed.
        for list in [Options::strikes, Options::preparations] {
            if banked.saturating_add(limit) <= self.worst.damage {
                return;
            }
            let mut tries = if self.positions_left > 0 { list(&options) } else { Vec::new() };
            tries.sort_by_key(|one| Reverse(one.promise));
            for one in tries {
                if banked.saturating_add(one.promise.min(limit)) <= self.worst.damage || self.is_done() {
                    break;
                }
                if self.positions_left > 0 {
                    for (after, tally) in self.play(battle, &one, so_far) {
                        self.explore(&after, tally);
                    }
                }
            }
        }
        if self.positions_left == 0 {
            self.untried = self.untried.max(banked.saturating_add(limit));
        }
    }

    /// The positions that a try can lead to, each with the blows so far.
    fn play(&mut self, battle: &Battle, &Try { from, to, deed, .. }: &Try, so_far: Tally) -> Vec<(Battle, Tally)> {
        let facing = battle.board.unit(from).map_or(Direction::Right, |unit| unit.facing);
        let whole_act = deed.map(|deed| Act { from, to, deed, facing }.commands());
        let commands = whole_act.unwrap_or_else(|| smallvec::smallvec![Command::Move { from, to }]);
        // A blow that kills nobody is never better for the enemy as a miss, nor worse.
        let Ok(rehearsals) = battle.rehearse(&commands, &Rig::sparing(self.victim, so_far), |die| die.lethal) else {
            return Vec::new();
        };
        self.positions_left -= 1;
        for Rehearsal { after, rig, .. } in &rehearsals {
            let tally = upkeep_after(after, self.victim, rig.tally);
            if tally.damage > self.worst.damage {
                self.worst = tally;
            }
        }
        rehearsals.into_iter().map(|rehearsal| (rehearsal.after, rehearsal.rig.tally)).collect()
    }
}
