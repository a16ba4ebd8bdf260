//! The start and the end of a side's turn.

use super::Resolver;
use crate::battle::{Cure, Ending, Event, Orders, Unit};
use crate::content::{Objective, Team, Trait};
use crate::hex::Hex;

impl Resolver<'_> {
    /// In reading order, since the true order of units could tell the other side of hidden ones.
    fn cells_where(&self, wanted: impl Fn(Hex, &Unit) -> bool) -> Vec<Hex> {
        let mut cells: Vec<Hex> =
            self.battle.board.units().filter(|&(at, unit)| wanted(at, unit)).map(|(at, _)| at).collect();
        cells.sort_unstable();
        cells
    }

    pub(super) fn take_first_look(&mut self) {
        let board = &self.battle.board;
        for at in self.cells_where(|at, unit| !unit.known && board.team_reveals(unit.team.other(), at)) {
            self.reveal(at);
        }
    }

    pub(super) fn end_turn(&mut self) {
        let (turn, side) = (self.battle.board.turn, self.battle.board.to_move);
        if let Some(cell) = self.battle.board.setup.objective.cell().filter(|_| side == Team::Player) {
            self.claim_objective(cell);
        }
        let setup = &self.battle.board.setup;
        if side == Team::Enemy && setup.objective == Objective::Survive(turn) {
            self.end(Team::Player, Ending::Objective);
        } else if side == Team::Enemy && setup.turn_limit == Some(turn) {
            self.end(Team::Enemy, Ending::OutOfTime);
        }
        if self.is_over() {
            return;
        }
        let board = &self.battle.board;
        if self.is_foggy() {
            for at in self.cells_where(|at, unit| unit.known && !board.team_reveals(unit.team.other(), at)) {
                self.emit(Event::Lost { at });
            }
        }
        self.begin_turn(turn.saturating_add((side == Team::Enemy).into()), side.other());
    }

    pub(super) fn begin_turn(&mut self, turn: u32, side: Team) {
        self.emit(Event::TurnBegan { turn, side });
        let board = &self.battle.board;
        let rest = |at: Hex, unit: &Unit| {
            let own = u16::from(unit.stats.traits.has(Trait::Regenerate)) * Trait::Regenerate.amount();
            own + board.terrain(at).map_or(0, |terrain| terrain.heal.into())
        };
        let resting = self.cells_where(|at, unit| unit.team == side && unit.wounds() > 0 && rest(at, unit) > 0);
        let resting: Vec<_> = resting.into_iter().filter_map(|at| Some((at, rest(at, board.unit(at)?)))).collect();
        for (at, amount) in resting {
            self.heal(at, amount, Cure::Rest);
        }
        for at in self.cells_where(|_, unit| unit.team == side && unit.orders != Orders::Hunt) {
            self.review_orders(at);
        }
    }

    fn review_orders(&mut self, at: Hex) {
        let board = &self.battle.board;
        let Some(unit) = board.unit(at) else { return };
        let senses =
            |cell: Hex| at.distance(cell) <= unit.stats.hearing.into() || board.reveals(unit, at, unit.facing, cell);
        if board.hunt_is_on() || board.units_of(unit.team.other()).any(|(cell, _)| senses(cell)) {
            self.alert(at);
        } else if let Orders::Patrol { route, next } = &unit.orders
            && let Some(&waypoint) = route.get(*next)
            && (at == waypoint || (at.distance(waypoint) == 1 && board.unit(waypoint).is_some()))
        {
            self.emit(Event::Patrolled { at, next: (next + 1) % route.len() });
        }
    }
}
