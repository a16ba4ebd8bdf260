//! Which tricks a reckoning can follow. Every built-in class keeps to these; any other trick is wild.

use super::potency::{is_draining, is_upkeep, triggers_of};
use crate::battle::{Board, Unit};
use crate::content::{Ability, Aim, Effect, Gift, Knack, Moment, Stat, Status, Tables, Trigger, Whom};

fn status<'a>(name: &str, tables: &'a Tables) -> Option<&'a Status> {
    tables.status_named(name).map(|place| &tables.statuses()[place])
}

/// Whether a status only guards its bearer, and so adds nothing to what it does in the turn that it is gained.
fn only_guards(status: &Status, tables: &Tables) -> bool {
    let patch = &status.gift.stats;
    let stands_firm = |place: usize| {
        let one = &tables.traits()[place];
        one.knack == Some(Knack::Steadfast) && one.terms.is_empty() && one.splash.is_none() && one.triggers.is_empty()
    };
    patch
        .numbers()
        .all(|(stat, change)| change >= 0 && matches!(stat, Stat::Defence | Stat::Angle | Stat::Sight | Stat::Hearing))
        && patch.range.is_none()
        && tables.traits_in(patch).iter().all(stands_firm)
        && status.triggers.iter().all(|trigger| trigger.when == Moment::EnemySteps || is_upkeep(trigger))
}

/// Whether an effect on the user's own side does nothing to its enemies in this turn.
fn is_idle(effect: &Effect, tables: &Tables) -> bool {
    match effect {
        Effect::Heal(_) | Effect::Say { .. } => true,
        Effect::Status(name) => status(name, tables).is_none_or(|status| only_guards(status, tables)),
        Effect::To(Whom::Source | Whom::Allies(_), inner) => inner.iter().all(|effect| is_idle(effect, tables)),
        _ => false,
    }
}

/// Whether an effect on an enemy moves nobody and sets nothing off.
fn only_touches(effect: &Effect, tables: &Tables) -> bool {
    match effect {
        Effect::Hurt(_) | Effect::Heal(_) | Effect::Turn(_) => true,
        Effect::Status(name) => status(name, tables)
            .is_none_or(|status| status.gift.stats.traits.is_none() && status.triggers.iter().all(is_upkeep)),
        _ => false,
    }
}

/// The abilities of a unit that could add to a threat in its side's next move.
pub(super) fn live_abilities<'a>(board: &'a Board, unit: &'a Unit) -> impl Iterator<Item = (usize, &'a Ability)> {
    let tables = &board.setup.tables;
    let does_nothing_yet = |ability: &Ability| {
        ability.announced
            || (matches!(ability.target, Aim::Itself | Aim::Ally) && ability.then.iter().all(|it| is_idle(it, tables)))
    };
    let ready = board.abilities_by_next_move(unit);
    ready.map(|place| (place, &tables.abilities()[place])).filter(move |(_, ability)| !does_nothing_yet(ability))
}

pub(super) fn is_tame(ability: &Ability, tables: &Tables) -> bool {
    let is_tame = |effect: &Effect| match (ability.target, effect) {
        (Aim::Itself, Effect::To(Whom::Foes(_) | Whom::Onlookers(_), inner)) => {
            inner.iter().all(|it| only_touches(it, tables))
        }
        (Aim::Enemy, Effect::Strike | Effect::Push(_) | Effect::Pull(_) | Effect::Swap | Effect::Pass) => true,
        (Aim::Enemy, Effect::To(..)) | (Aim::Itself, _) => is_idle(effect, tables),
        (Aim::Enemy, _) => only_touches(effect, tables),
        (Aim::Ally, _) => *effect == Effect::Again || is_idle(effect, tables),
        (Aim::Unit | Aim::Cell, _) => false,
    };
    ability.then.iter().all(is_tame)
}

/// Whether a trigger could matter in the enemy's turn, for a bearer that `is_foe` or is on the victim's side.
pub(super) fn is_live(trigger: &Trigger, is_foe: bool) -> bool {
    let out_of_turn = if is_foe { Moment::EnemySteps } else { Moment::Hits };
    // Where a foe looks cannot matter in its own turn, and nothing gives the other side a turn then.
    let is_moot = |effect: &Effect| match effect {
        Effect::To(Whom::Foes(_), inner) => inner.iter().all(|it| matches!(it, Effect::Turn(_))),
        other => *other == Effect::Ready,
    };
    let is_idle_kill = !is_foe && trigger.when == Moment::Kills && trigger.then.iter().all(is_moot);
    // A foe's dawn has been played before its turn is looked into, and only one of its own side can attack it then.
    let only_stings = trigger.then.iter().all(|it| matches!(it, Effect::Hurt(_) | Effect::Heal(_) | Effect::Turn(_)));
    let is_past = is_foe && (trigger.when == Moment::TurnStart || (trigger.when == Moment::IsHit && only_stings));
    !(is_past || is_idle_kill || is_upkeep(trigger) || is_draining(trigger) || trigger.when == out_of_turn)
}

/// Whether the start of a unit's turn does more than mend or sap it.
pub(super) fn stirs_at_dawn(unit: &Unit, tables: &Tables) -> bool {
    unit.stats.knacks.has_triggers && triggers_of(unit, tables).any(|it| it.when == Moment::TurnStart && !is_upkeep(it))
}

/// Whether a live trigger only adds harm to a hit, or only harms an enemy that steps by.
pub(super) fn is_tame_trigger(trigger: &Trigger, tables: &Tables) -> bool {
    let changes_no_stat = |name: &str| status(name, tables).is_none_or(|status| status.gift == Gift::default());
    let is_tame = |effect: &Effect| match (&trigger.when, effect) {
        (Moment::Hits | Moment::EnemySteps, Effect::Hurt(_)) | (Moment::EnemySteps, Effect::Strike) => true,
        (Moment::Hits, Effect::Status(name)) => changes_no_stat(name) && only_touches(effect, tables),
        (Moment::EnemySteps, Effect::To(Whom::Source, inner)) => {
            inner.iter().all(|effect| matches!(effect, Effect::Cure(name) if changes_no_stat(name)))
        }
        _ => false,
    };
    trigger.then.iter().all(is_tame)
}
