//! All that a side's planning takes from its view besides the board, so that the same planning can be done on a trial.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::errand::Errand;
use super::leads::Leads;
use super::memo::Memo;
use super::temper::{Manner, Temper};
use crate::battle::{Board, Unit};
use crate::content::Team;
use crate::hex::Hex;
use crate::space::TokenId;

#[derive(Clone, Debug)]
pub(super) struct Briefing {
    pub side: Team,
    pub temper: Temper,
    /// Where unknown enemies may be, each with its weight.
    pub suspects: Vec<(Hex, f32)>,
    pub memo: Arc<Memo>,
    errands: FxHashMap<TokenId, Errand>,
    idle: Errand,
}

impl Briefing {
    /// For some units of the board that the leads are on, and for the same units in any trial of that board.
    pub fn new(leads: &mut Leads<'_>, units: &[(Hex, &Unit)], temper: Temper, suspects: Vec<(Hex, f32)>) -> Self {
        let board = leads.board;
        let alert = units.iter().filter(|(_, unit)| !unit.orders.are_dormant());
        let errand = |&(at, unit): &(Hex, &Unit)| {
            let errand = leads.errand(at, unit);
            let errand = if temper.manner == Manner::Wary { errand.held_back(board, unit) } else { errand };
            Some((board.space().holder(at)?, errand))
        };
        let errands = alert.filter_map(errand).collect();
        Self { side: leads.side, temper, suspects, memo: Arc::clone(&leads.memo), errands, idle: Errand::default() }
    }

    pub fn without_errands(side: Team, temper: Temper, suspects: Vec<(Hex, f32)>) -> Self {
        Self { side, temper, suspects, memo: Arc::default(), errands: FxHashMap::default(), idle: Errand::default() }
    }

    pub fn tempered(&self, temper: Temper) -> Self {
        Self { temper, ..self.clone() }
    }

    pub fn errand(&self, board: &Board, at: Hex) -> &Errand {
        board.space().holder(at).and_then(|id| self.errands.get(&id)).unwrap_or(&self.idle)
    }
}
