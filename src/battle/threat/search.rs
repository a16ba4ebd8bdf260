//! Playing the enemy's turn against one unit under the real rules, most promising command first.

use std::cmp::Reverse;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashSet, FxHasher};

use super::Threat;
use super::approach::{Approaches, Opening};
use super::ceiling::Ceiling;
use super::options::{Options, Try};
use crate::battle::{Act, Battle, Board, Command, Event, Stance, Unit};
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    MostDamage,
    /// Stop at the first turn that hurts.
    AnyDamage,
}

/// The blows of one turn so far.
#[derive(Clone, Copy, Default)]
struct Tally {
    damage: u16,
    attackers: usize,
    blind: usize,
}

struct Search {
    victim: TokenId,
    goal: Goal,
    positions_left: u32,
    met: FxHashSet<u64>,
    worst: Tally,
    /// The most that was promised by what there was no time to try.
    untried: u16,
}

/// The threat to the unit on `at` when its side ends its turn, unless the battle ends with that.
pub(super) fn worst_turn(board: &Board, at: Hex, goal: Goal) -> Option<Threat> {
    let (battle, victim) = next_turn(board, at)?;
    let (at, unit) = battle.board.space.token(victim)?;
    let approaches = Approaches::new(&battle.board, at, unit, 0);
    let ceiling = approaches.ceiling(Stance::new(unit, at));
    let mut search = Search {
        victim,
        goal,
        positions_left: MOST_GUESSES,
        met: FxHashSet::default(),
        worst: Tally::default(),
        untried: 0,
    };
    search.guess(&battle, &ceiling, &mut Vec::new(), Tally::default());
    search.positions_left = match (approaches.foes.len(), ceiling.taking_part(&approaches)) {
        (..=EXACT_UP_TO, _) => MOST_POSITIONS,
        (_, ..=EXACT_UP_TO) => MOST_IN_A_CROWD,
        _ => 0,
    };
    search.try_all(&battle, &approaches, &ceiling, Tally::default());
    let (Tally { damage, attackers, blind }, hp) = (search.worst, unit.hp);
    Some(if search.untried > damage {
        Threat { damage: search.untried, hp, attackers: ceiling.attackers.len(), blind: None, ..Threat::default() }
    } else {
        Threat { damage, hp, attackers, blind: Some(blind), ..Threat::default() }
    })
}

/// The start of the enemy's turn with only the units that could matter, so that an army is not copied at every try.
fn next_turn(board: &Board, at: Hex) -> Option<(Battle, TokenId)> {
    let furthest = board.units().map(|(_, unit)| unit.harming_distance()).max()?;
    let matters =
        |&(cell, unit): &(Hex, &Unit)| cell.distance(at) <= 3 * furthest || board.setup.objective.targets(unit);
    let near =
        Battle::supposing(board.with_only(board.units().filter(matters).map(|(cell, unit)| (cell, unit.clone()))));
    let victim = near.board.space.holder(at)?;
    let after = near.rehearse(&[Command::EndTurn], None, |_| false).ok()?.pop()?.after;
    after.board.outcome.is_none().then_some((after, victim))
}

impl Search {
    fn is_done(&self) -> bool {
        self.goal == Goal::AnyDamage && self.worst.damage > 0
    }

    /// Plays the blows that a ceiling counts on, best first. The enemies on the `spent` cells have struck.
    fn guess(&mut self, battle: &Battle, ceiling: &Ceiling, spent: &mut Vec<Hex>, so_far: Tally) {
        let Some((_, victim)) = battle.board.space.token(self.victim) else { return };
        let mut tries = Vec::new();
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
            let is_hopeless = so_far.damage.saturating_add(one.promise) <= self.worst.damage;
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
        if board.outcome.is_none() && !self.is_done() && self.met.insert(fingerprint(board, so_far.damage)) {
            let approaches = Approaches::new(board, at, unit, 0);
            self.try_all(battle, &approaches, &approaches.ceiling(Stance::new(unit, at)), so_far);
        }
    }

    fn try_all(&mut self, battle: &Battle, approaches: &Approaches<'_>, ceiling: &Ceiling, so_far: Tally) {
        let Some((at, unit)) = battle.board.space.token(self.victim) else { return };
        let (options, limit) = (Options::new(approaches, ceiling, Stance::new(unit, at)), ceiling.most(unit.facing));
        // Blows at the victim come first, as they mostly settle it and the rest need not be listed.
        for list in [Options::strikes, Options::preparations] {
            if so_far.damage.saturating_add(limit) <= self.worst.damage {
                return;
            }
            let mut tries = if self.positions_left > 0 { list(&options) } else { Vec::new() };
            tries.sort_by_key(|one| Reverse(one.promise));
            for one in tries {
                if so_far.damage.saturating_add(one.promise.min(limit)) <= self.worst.damage || self.is_done() {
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
            self.untried = self.untried.max(so_far.damage.saturating_add(limit));
        }
    }

    /// The positions that a try can lead to, each with the blows so far.
    fn play(&mut self, battle: &Battle, &Try { from, to, deed, .. }: &Try, so_far: Tally) -> Vec<(Battle, Tally)> {
        let facing = battle.board.unit(from).map_or(Direction::Right, |unit| unit.facing);
        let whole_act = deed.map(|deed| Act { from, to, deed, facing }.commands());
        let commands = whole_act.unwrap_or_else(|| smallvec::smallvec![Command::Move { from, to }]);
        // A blow that kills nobody is never better for the enemy as a miss, nor worse.
        let Ok(rehearsals) = battle.rehearse(&commands, Some(self.victim), |die| die.lethal) else { return Vec::new() };
        let mut positions = Vec::new();
        self.positions_left -= 1;
        let victim = battle.board.space.token(self.victim).map(|(at, _)| at);
        for rehearsal in rehearsals {
            let mut tally = so_far;
            for event in &rehearsal.events {
                if let Event::Struck { at, damage: damage @ 1.., blind, .. } = *event
                    && Some(at) == victim
                {
                    tally.damage = tally.damage.saturating_add(damage);
                    tally.attackers += 1;
                    tally.blind += usize::from(blind);
                }
            }
            if tally.damage > self.worst.damage {
                self.worst = tally;
            }
            positions.push((rehearsal.after, tally));
        }
        positions
    }
}

/// Tells apart positions that could go on differently.
fn fingerprint(board: &Board, damage: u16) -> u64 {
    let mut hasher = FxHasher::default();
    damage.hash(&mut hasher);
    for (at, unit) in board.units() {
        (at, unit.progress as u8, unit.hp, (unit.team != board.to_move).then_some(unit.facing)).hash(&mut hasher);
    }
    hasher.finish()
}
