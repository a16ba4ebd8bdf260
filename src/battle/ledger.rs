//! Who has fallen, and to whom. It goes by each unit's identity, which only the true state has.

use std::collections::BTreeSet;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Board, Unit};
use crate::content::{Gift, Team};
use crate::data::folded;
use crate::space::TokenId;

/// What a battle has brought a unit that has been on the player's side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Career {
    /// Its own name, if it has one.
    pub name: Option<Arc<str>>,
    /// The enemies that it has felled.
    pub kills: u32,
    /// Whether it has died.
    pub fell: bool,
    /// Whether it has gone over to the enemy.
    pub deserted: bool,
    /// The gifts that it has taken.
    pub gifts: Vec<Gift>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ledger {
    /// In the order of their ids.
    careers: Option<Arc<Vec<(TokenId, Career)>>>,
    /// The unit whose blow or ability is being played out, and its side.
    pub doer: Option<(TokenId, Team)>,
    /// Each unit that an enemy has brought to no hit points, with that enemy.
    felled: SmallVec<[(TokenId, TokenId); 2]>,
    /// How many units the enemy has lost. Until it has lost one, there is no rout.
    pub enemy_losses: usize,
    /// Whether the last of the player's units to leave the map did so by the way out.
    pub last_escaped: bool,
    /// The names of the enemies that have died or changed sides, in lower case.
    defeated: Option<Arc<BTreeSet<String>>>,
}

/// A battle that is played again has other ids, in the same slots.
impl PartialEq for Ledger {
    fn eq(&self, other: &Self) -> bool {
        let by_slot = |ledger: &Self| {
            let felled: Vec<_> = ledger.felled.iter().map(|(victim, killer)| (victim.slot, killer.slot)).collect();
            (felled, ledger.doer.map(|(id, team)| (id.slot, team)), ledger.enemy_losses, ledger.last_escaped)
        };
        by_slot(self) == by_slot(other) && self.careers().eq(other.careers()) && self.defeated == other.defeated
    }
}

impl Eq for Ledger {}

impl Ledger {
    pub fn of_player(board: &Board) -> Self {
        let own = board.space.tokens().filter(|(_, _, unit)| unit.team == Team::Player);
        let careers = own.map(|(id, _, unit)| (id, Career { name: unit.name.clone(), ..Career::default() }));
        Self { careers: Some(Arc::new(careers.collect())), ..Self::default() }
    }

    pub fn careers(&self) -> impl Iterator<Item = &Career> {
        self.careers.iter().flat_map(|careers| careers.iter()).map(|(_, career)| career)
    }

    /// Notes the side of a unit that has arrived, or changed sides.
    pub fn note_side(&mut self, id: TokenId, unit: &Unit) {
        let Some(careers) = self.careers.as_mut().filter(|_| unit.name.is_some()) else { return };
        match careers.binary_search_by_key(&id, |&(id, _)| id) {
            Ok(place) => Arc::make_mut(careers)[place].1.deserted = unit.team == Team::Enemy,
            Err(place) if unit.team == Team::Player => {
                Arc::make_mut(careers).insert(place, (id, Career { name: unit.name.clone(), ..Career::default() }));
            }
            Err(_) => {}
        }
    }

    pub fn note_gift(&mut self, id: TokenId, gift: &Gift) {
        self.career_mut(id).into_iter().for_each(|career| career.gifts.push(gift.clone()));
    }

    /// Notes that a unit of `team` has no hit points left.
    pub fn note_felled(&mut self, victim: TokenId, team: Team) {
        self.felled.retain(|(other, _)| *other != victim);
        self.felled.extend(self.doer.filter(|&(_, side)| side != team).map(|(doer, _)| (victim, doer)));
    }

    pub fn killer_of(&self, victim: TokenId) -> Option<TokenId> {
        self.felled.iter().find(|&&(other, _)| other == victim).map(|&(_, killer)| killer)
    }

    /// Notes that a unit is about to be lost to its side.
    pub fn note_loss(&mut self, unit: &Unit) {
        self.enemy_losses += usize::from(unit.team == Team::Enemy);
        self.last_escaped &= unit.team == Team::Enemy;
        if let Some(name) = unit.name.as_deref().filter(|_| unit.team == Team::Enemy) {
            Arc::make_mut(self.defeated.get_or_insert_default()).insert(folded(name));
        }
    }

    pub fn has_defeated(&self, name: &str) -> bool {
        self.defeated.as_ref().is_some_and(|names| names.contains(&folded(name)))
    }

    pub fn note_death(&mut self, victim: TokenId, unit: &Unit) {
        self.note_loss(unit);
        if let Some(career) = self.killer_of(victim).and_then(|killer| self.career_mut(killer)) {
            career.kills += 1;
        }
        if let Some(career) = self.career_mut(victim) {
            career.fell = true;
        }
        self.felled.retain(|(other, _)| *other != victim);
    }

    fn career_mut(&mut self, id: TokenId) -> Option<&mut Career> {
        let careers = self.careers.as_mut()?;
        let place = careers.binary_search_by_key(&id, |&(id, _)| id).ok()?;
        Some(&mut Arc::make_mut(careers)[place].1)
    }
}
