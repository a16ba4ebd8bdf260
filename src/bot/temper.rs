//! How much a side fears the reply, and how keen it is to strike. Both are the same for all of its units, so they come on together.

use super::worth::weight;
use crate::battle::{Board, Progress, Unit};
use crate::content::{Objective, Team};
use crate::hex::Hex;

/// What a blow is worth to each side beyond what it does. The enemy's job is a good fight, so it seldom declines one.
const ZEAL: [f32; 2] = [1.5, 4.0];
/// What each turn past a side's patience adds to that.
const IMPATIENCE: f32 = 2.0;
/// How much the reply counts for the enemy: as a rule, when it must storm or chase, and for a side that has stopped waiting.
const BOLD: f32 = 0.9;
const IN_PURSUIT: f32 = 0.8;
const COMMITTED: f32 = 0.15;
/// The same for an enemy that follows one of its own in.
const FOLLOWING: f32 = 0.2;
/// The same for a player that must survive. To give ground at every threat only ends in a corner.
const AT_BAY: f32 = 0.55;
/// A side that must win by some turn minds the reply this much for each turn that it has to spare.
const PER_SPARE_TURN: f32 = 0.15;

/// How a bot goes about any battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Manner {
    Hasty,
    Steady,
    /// It minds the whole of a reply, and advances slowly into fog.
    Wary,
}

impl Manner {
    /// The turns that a side waits at the edge of the other's reach, before all of it goes in.
    const fn patience(self, side: Team) -> u32 {
        match (self, side) {
            (Self::Hasty, _) => 0,
            (Self::Steady, _) => 1,
            (Self::Wary, Team::Enemy) => 3,
            (Self::Wary, Team::Player) => 4,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Temper {
    pub manner: Manner,
    /// How much the reply counts, from 1 down to 0.
    pub caution: f32,
    pub zeal: f32,
}

impl Temper {
    /// Whether the enemy is two turns past its patience.
    pub fn is_done_waiting(self) -> bool {
        self.zeal >= ZEAL[1] + 2.0 * IMPATIENCE
    }

    /// `home` is where the side set out from.
    pub fn of(board: &Board, side: Team, home: Hex, manner: Manner) -> Self {
        let (setup, patience) = (board.setup(), manner.patience(side));
        // Turns spent marching to the first meeting are not a stand-off.
        let marched = |(_, unit): (Hex, &Unit)| unit.start.distance(home) / u32::from(unit.stats.move_points.max(1));
        let before_first_blow = board.quiet_turns() + 1 == board.turn();
        let march = if before_first_blow { board.units_of(side).map(marched).max().unwrap_or(0) } else { 0 };
        let idle = board.quiet_turns().saturating_sub(march);
        let overdue = weight((idle + u32::from(!before_first_blow && side == Team::Enemy)).saturating_sub(patience));
        let must_win_by = if matches!(setup.objective, Objective::Survive(_)) == (side == Team::Enemy) {
            setup.last_turn()
        } else {
            None
        };
        let caution = match (side, &setup.objective) {
            (Team::Player, Objective::Survive(_)) => return Self { manner, caution: AT_BAY, zeal: ZEAL[0] },
            (Team::Enemy, Objective::Survive(_) | Objective::Escape(_)) => IN_PURSUIT,
            (Team::Enemy, _) => BOLD,
            (Team::Player, _) => 1.0,
        };
        let caution = match overdue {
            1.0.. => COMMITTED / overdue,
            _ if manner == Manner::Wary => 1.0,
            _ if side == Team::Enemy && has_sallied(board, side) => FOLLOWING,
            _ => caution,
        };
        let walk = |(at, unit): (Hex, &Unit)| {
            Some(at.distance(setup.objective.cell()?) / u32::from(unit.stats.move_points.max(1)))
        };
        let spare =
            |last: u32| last.saturating_sub(board.turn() + board.units_of(side).filter_map(walk).max().unwrap_or(0));
        let time = must_win_by.map_or(1.0, |last| PER_SPARE_TURN * weight(spare(last)));
        Self { manner, caution: caution.min(time), zeal: ZEAL[side as usize] + IMPATIENCE * overdue }
    }
}

/// Whether one of a side has just opened the fight, so that the rest should not leave it out there alone.
fn has_sallied(board: &Board, side: Team) -> bool {
    let is_spent = |unit: &Unit| unit.progress == Progress::Spent;
    board.is_blow_fresh()
        && board.units_of(side).any(|(_, unit)| is_spent(unit))
        && board.units_of(side).all(|(_, unit)| is_spent(unit) || unit.wounds() == 0)
}
