//! What things are worth to a side, in hit points.

use crate::battle::{Board, Ending, Forecast, Stance, Stroke, Trial, Unit};
use crate::content::{Ability, Effect, Moment, Objective, Stat, Status, Team, Whom, each_effect};
use crate::hex::Hex;

/// What a life is worth beyond its hit points, and how many times that for one on which the battle hangs.
pub(super) const LIFE: f32 = 8.0;
const PRIZED: f32 = 10.0;
/// How many times that for one of the player's own with a name, which in a run would stay dead.
const CHERISHED: f32 = 2.0;
pub(super) const WIN: f32 = 1000.0;
/// An enemy on a cell that must be held.
const INTRUDER: f32 = 30.0;
/// A unit that has escaped.
pub(super) const SAFE: f32 = 45.0;
/// Harm that comes later counts for less, as the battle may end first.
const DISCOUNT: f32 = 0.7;
/// The share that counts of an announced attack on a unit that can still get away.
const AVOIDABLE: f32 = 0.35;
/// A blow that might have missed may also have set up a kill.
const KNOCK_ON: f32 = 1.3;

/// A chance in percent as a fraction.
pub(super) fn odds(chance: u8) -> f32 {
    f32::from(chance) / 100.0
}

/// A count or a distance as a weight.
pub(super) fn weight(number: u32) -> f32 {
    u16::try_from(number).unwrap_or(u16::MAX).into()
}

/// Whether the battle hangs on a unit's life.
pub(super) fn is_prized(board: &Board, unit: &Unit) -> bool {
    let is_rearguard =
        || unit.team == Team::Player && board.escaped() > 0 && board.units_of(Team::Player).nth(1).is_none();
    unit.must_live || board.setup().objective.targets(unit) || is_rearguard()
}

/// What it is worth to `side` to keep or to remove the unit on `at`, beyond its hit points.
pub(super) fn life(board: &Board, side: Team, at: Hex, unit: &Unit) -> f32 {
    let is_cherished = side == Team::Player && unit.team == side && unit.name.is_some();
    let times = if is_prized(board, unit) {
        PRIZED
    } else if is_cherished {
        CHERISHED
    } else {
        1.0
    };
    let intrudes = unit.team == Team::Enemy && board.setup().must_hold(at);
    times * LIFE * (0.5 + f32::from(unit.stats.attack.max(unit.stats.heal)) / 10.0)
        + if intrudes { INTRUDER } else { 0.0 }
}

/// What the unit on `at` loses to some damage.
pub(super) fn toll(board: &Board, side: Team, at: Hex, unit: &Unit, damage: u16) -> f32 {
    let each = if is_prized(board, unit) { 1.5 } else { 1.0 };
    each * f32::from(damage.min(unit.hp)) + if damage >= unit.hp { life(board, side, at, unit) } else { 0.0 }
}

pub(super) fn kill_chance(forecast: &Forecast, foe: &Unit) -> f32 {
    if forecast.blow.damage >= foe.hp { odds(forecast.blow.chance) } else { 0.0 }
}

/// The chance that the counter is struck and hits, and its damage.
pub(super) fn counter_risk(forecast: &Forecast, foe: &Unit) -> (f32, u16) {
    let survives = if forecast.counter_first { 1.0 } else { 1.0 - kill_chance(forecast, foe) };
    forecast.counter.as_ref().map_or((0.0, 0), |counter| (survives * odds(counter.chance), counter.damage))
}

/// An exchange itself: damage and kills, less a share of the counter.
pub(super) fn trade(
    board: &Board,
    (from, unit): (Hex, &Unit),
    (at, foe): (Hex, &Unit),
    forecast: &Forecast,
    restraint: f32,
) -> f32 {
    let side = unit.team;
    let splashed = |&(at, damage): &(Hex, u16)| Some(toll(board, side, at, board.unit(at)?, damage));
    let (countered, damage) = counter_risk(forecast, foe);
    let is_stopped = forecast.counter_first && damage >= unit.hp;
    let lands = odds(forecast.blow.chance) * if is_stopped { 1.0 - countered } else { 1.0 };
    let wins = board.setup().objective.targets(foe) && forecast.blow.damage >= foe.hp;
    let dealt =
        toll(board, side, at, foe, forecast.blow.damage) + forecast.splash.iter().filter_map(splashed).sum::<f32>();
    lands * (dealt + if wins { WIN / 10.0 } else { 0.0 })
        - restraint * countered * toll(board, side, from, unit, damage)
}

/// What some effects take from each unit that they land on.
pub(super) fn harm(effects: &[Effect]) -> u16 {
    let mut harm = 0_u16;
    each_effect(effects, &mut |effect| {
        if let Effect::Hurt(damage) = *effect {
            harm = harm.saturating_add(damage);
        }
    });
    harm
}

/// The most that a lookout takes from a unit that steps into its cone, and what it takes on average.
pub(super) fn ambush(board: &Board, lookout: Stance<'_>, walker: Stance<'_>) -> (u16, f32) {
    let triggers = board.statuses(lookout.unit).flat_map(|(status, _)| &status.triggers);
    let on_a_step = triggers.filter(|trigger| trigger.when == Moment::EnemySteps);
    let sure = on_a_step.map(|trigger| harm(&trigger.then)).fold(0, u16::saturating_add);
    let blow = board.blow(lookout, walker, Stroke::Reaction);
    (sure.saturating_add(blow.damage), f32::from(sure) + odds(blow.chance) * f32::from(blow.damage))
}

/// Whether an announced attack by one side hurts a unit of another, or of the same.
pub(super) fn is_caught(ability: &Ability, maker: Team, unit: &Unit) -> bool {
    maker != unit.team || ability.has(|effect| matches!(effect, Effect::To(Whom::Everyone(_), _)))
}

/// What a status is worth to its bearer in each turn. One that changes a cone is worth the blows that it allows.
fn turnly_worth(status: &Status) -> f32 {
    let change = |(stat, change): (Stat, i16)| {
        f32::from(change)
            * match stat {
                Stat::Hit => 0.03,
                Stat::Angle | Stat::Sight | Stat::Hearing => 0.0,
                _ => 0.5,
            }
    };
    let effect = |effect: &Effect| match *effect {
        Effect::Hurt(damage) => -f32::from(damage),
        Effect::Heal(amount) => f32::from(amount) / 2.0,
        _ => 0.0,
    };
    let at_dawn = status.triggers.iter().filter(|trigger| trigger.when == Moment::TurnStart);
    status.gift.stats.numbers().map(change).chain(at_dawn.flat_map(|trigger| &trigger.then).map(effect)).sum()
}

/// How far `side` is ahead in the units on a board, with their statuses and what they have announced.
pub(super) fn material(board: &Board, side: Team) -> f32 {
    let signed = |unit: &Unit, value: f32| if unit.team == side { value } else { -value };
    let value = |(at, unit): (Hex, &Unit)| {
        let to_come: f32 = board.statuses(unit).map(|(status, turns)| turnly_worth(status) * weight(turns)).sum();
        let own = (toll(board, side, at, unit, unit.hp) + (DISCOUNT * to_come).max(-f32::from(unit.hp))).max(0.0);
        let announced = unit.intent().map_or(0.0, |intent| {
            let ability = &board.setup().tables.abilities()[intent.ability];
            let there = board
                .doomed_cells(intent)
                .filter(|&cell| cell != at)
                .filter_map(|cell| Some((cell, board.unit(cell)?)));
            let caught = there.filter(|(_, other)| is_caught(ability, unit.team, other));
            caught.map(|(cell, other)| signed(other, toll(board, side, cell, other, harm(&ability.then)))).sum()
        });
        signed(unit, own) - AVOIDABLE * announced
    };
    board.units().map(value).sum()
}

/// How well a trial has gone for `side`.
pub(super) fn standing(trial: &Trial, side: Team) -> f32 {
    let (board, setup) = (trial.board(), trial.board().setup());
    // To beat every enemy that is known may not be to beat them all.
    let is_sure =
        |ending: Ending| !matches!(ending, Ending::Rout | Ending::Yield) || !(setup.fog || setup.has_triggers);
    let ended = board.outcome().filter(|outcome| outcome.winner != side || is_sure(outcome.ending));
    let luck = |team: Team| KNOCK_ON * trial.doubt(team).damage + LIFE * trial.doubt(team).lives;
    let escaped = if matches!(setup.objective, Objective::Escape(_)) { SAFE * weight(board.escaped()) } else { 0.0 };
    material(board, side) + luck(side) - luck(side.other())
        + if side == Team::Player { escaped } else { -escaped }
        + ended.map_or(0.0, |outcome| if outcome.winner == side { WIN / 5.0 } else { -WIN / 5.0 })
}
