//! A close limit on the threat where the only tricks are stings, such as a poison, which move and turn nobody.

use super::approach::Approaches;
use crate::battle::{Board, Stance, Unit};
use crate::hex::Hex;

/// With more foes that could throw a sting than this, their choices are not compared.
const MOST_THROWERS: usize = 6;

/// What one foe's tricks add to its blows.
pub(super) struct Sting {
    pub at: Hex,
    /// What its hit brings on its target.
    pub on_hit: u32,
    /// What it could bring on the victim in place of an attack.
    pub thrown: u32,
    /// The most that it takes from any unit at once.
    pub at_once: u32,
}

/// The ceiling on plain blows at the unit on `at`, with the stings added, at the start of the enemy's move. None if the
/// stings could change those blows in a way that this does not allow for.
pub(super) fn limit(board: &Board, at: Hex, stings: &[Sting]) -> Option<u16> {
    let team = board.unit(at)?.team;
    let at_once = u16::try_from(stings.iter().map(|sting| u64::from(sting.at_once)).sum::<u64>()).ok()?;
    let is_ally = |cell: Hex, unit: &Unit| unit.team == team && cell != at;
    if at_once > 0
        && board.units().any(|(cell, unit)| board.minds_health(unit) || (is_ally(cell, unit) && unit.hp <= at_once))
    {
        return None;
    }
    // Every sting might go into clearing the way, so each ally is taken to have had them all.
    let weakened = |(cell, unit): (Hex, &Unit)| {
        (cell, Unit { hp: unit.hp - u16::from(is_ally(cell, unit)) * at_once, ..unit.clone() })
    };
    let board = board.with_only(board.units().map(weakened));
    let victim = board.unit(at)?;
    let ceiling = Approaches::new(&board, at, victim, 0).ceiling(Stance::new(victim, at));

    let throwers: Vec<&Sting> = stings.iter().filter(|sting| sting.thrown > 0).collect();
    let most_if = |choice: usize| {
        let throwing =
            || throwers.iter().enumerate().filter(|(place, _)| choice >> place & 1 == 1).map(|(_, sting)| sting);
        let absent: Vec<Hex> = throwing().map(|sting| sting.at).collect();
        let strikes =
            |sting: &&Sting| !absent.contains(&sting.at) && ceiling.attackers.iter().any(|one| one.at == sting.at);
        let added = throwing().map(|sting| sting.thrown).chain(stings.iter().filter(strikes).map(|sting| sting.on_hit));
        added.fold(ceiling.most_without(victim.facing, &absent, false).into(), u32::saturating_add)
    };
    (throwers.len() <= MOST_THROWERS).then(|| (0..1 << throwers.len()).map(most_if).max()?.try_into().ok())?
}
