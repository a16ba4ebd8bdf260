//! What both searches of the enemy's turn share.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::potency::triggers_of;
use crate::battle::resolve::{Rig, Tally};
use crate::battle::{Battle, Board, Command, Unit};
use crate::content::{Effect, Moment, Trigger};
use crate::space::TokenId;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    MostDamage,
    /// Stop at the first turn that hurts.
    AnyDamage,
}

/// What a search came to.
pub(super) struct Found {
    pub worst: Tally,
    /// The most that was promised by what there was no time to try.
    pub untried: u16,
    /// How many enemies could have a hand in that.
    pub attackers: usize,
}

/// The other side's move begins. It gives the battle then, and what that has done to the victim.
pub(super) fn pass_the_turn(battle: &Battle, victim: TokenId, so_far: Tally) -> Option<(Battle, Tally)> {
    let rehearsal = battle.rehearse(&[Command::EndTurn], &Rig::sparing(victim, so_far), |_| false).ok()?.pop()?;
    Some((rehearsal.after, rehearsal.rig.tally))
}

fn could_harm(trigger: &Trigger) -> bool {
    trigger.when == Moment::TurnStart && !trigger.then.iter().all(|effect| matches!(effect, Effect::Heal(_)))
}

/// The tally once the enemy has ended its move, and the victim's turn has begun.
pub(super) fn upkeep_after(battle: &Battle, victim: TokenId, so_far: Tally) -> Tally {
    let board = &battle.board;
    let begins_with = |unit: &Unit| {
        unit.intent().is_some()
            || (unit.stats.knacks.has_triggers && triggers_of(unit, &board.setup.tables).any(could_harm))
    };
    let has_upkeep = board.units_of(board.to_move.other()).any(|(_, unit)| begins_with(unit));
    has_upkeep.then(|| pass_the_turn(battle, victim, so_far)).flatten().map_or(so_far, |(_, tally)| tally)
}

/// Tells apart positions that could go on differently.
pub(super) fn fingerprint(board: &Board, so_far: Tally) -> u64 {
    let mut hasher = FxHasher::default();
    (so_far.damage, so_far.net, board.revision).hash(&mut hasher);
    for (id, at, unit) in board.space.tokens() {
        (id, at, unit.start, unit.progress as u8, unit.hp, (unit.team != board.to_move).then_some(unit.facing))
            .hash(&mut hasher);
        (&unit.lasting, unit.readied).hash(&mut hasher);
    }
    hasher.finish()
}
