//! The start and the end of a side's turn.

use super::cause::{Happening, Origin};
use super::resolver::Resolver;
use crate::battle::{Event, Orders, Progress, Unit};
use crate::content::{Effect, Team};
use crate::hex::Hex;

impl Resolver<'_> {
    pub(super) fn begin_battle(&mut self) {
        self.note(Happening::Start);
        // With no fog, everyone is seen from the first.
        for id in self.ids_where(|_, unit| unit.known && unit.name.is_some()) {
            self.note(Happening::Seen(id));
        }
        self.spot_all();
        self.begin_turn(1, Team::Player);
    }

    pub(super) fn end_turn(&mut self) {
        let (turn, side) = (self.board().turn, self.board().to_move);
        if self.battle.plot.is_some() {
            for id in self.ids_where(|_, unit| unit.team == side && unit.progress != Progress::Spent) {
                self.note(Happening::Finished(id));
            }
            self.settle();
        }
        if side == Team::Player {
            self.board().setup.goals().collect::<Vec<_>>().into_iter().for_each(|cell| self.claim_objective(cell));
            self.claim_the_field();
        } else {
            self.claim_time();
        }
        self.conclude();
        if self.is_over() {
            return;
        }
        self.wear_off_statuses(side);
        if self.is_foggy() {
            self.lose_track();
        }
        self.begin_turn(turn.saturating_add((side == Team::Enemy).into()), side.other());
    }

    /// Each side loses the enemies that it does not see. One that has announced an attack, or stands on a cell that must be
    /// held, is in plain sight.
    fn lose_track(&mut self) {
        let intruders: Vec<Hex> = self.board().intruders().collect();
        for &at in &intruders {
            self.reveal(at);
        }
        let is_in_sight = |at: Hex, unit: &Unit| {
            unit.intent().is_some()
                || intruders.binary_search(&at).is_ok()
                || self.battle.is_seen_by(unit.team.other(), at)
        };
        for id in self.ids_where(|at, unit| unit.known && !is_in_sight(at, unit)) {
            self.cell_of(id).into_iter().for_each(|at| self.emit(Event::Lost { at }));
        }
    }

    fn wear_off_statuses(&mut self, side: Team) {
        for id in self.ids_where(|_, unit| unit.team == side && !unit.statuses().is_empty()) {
            let Some((at, unit)) = self.living(Some(id)) else { continue };
            let worn = self.board().statuses(unit).filter(|&(_, turns_left)| turns_left == 0);
            for name in worn.map(|(status, _)| status.name.clone()).collect::<Vec<_>>() {
                self.relieve(at, &name);
            }
        }
    }

    fn begin_turn(&mut self, turn: u32, side: Team) {
        self.emit(Event::TurnBegan { turn, side });
        self.is_dawn = true;
        for id in self.ids_where(|_, unit| unit.team == side && unit.intent().is_some()) {
            self.unleash(id);
        }
        let board = self.board();
        let has_upkeep =
            |at: Hex, unit: &Unit| unit.stats.knacks.has_triggers || (unit.wounds() > 0 && self.rest_on(at) > 0);
        for id in self.ids_where(|at, unit| unit.team == board.to_move && has_upkeep(at, unit)) {
            self.settling(|this| this.note(Happening::TurnStart(id)));
            if let Some(at) = self.cell_of(id) {
                self.befall(at, Origin::Terrain, &Effect::Heal(self.rest_on(at)));
            }
        }
        if side == Team::Player && self.battle.plot.is_some() {
            self.note(Happening::Turn(turn));
            // The last enemies that were due may not come after all.
            self.ranks_thinned = true;
        }
        self.conclude();
        self.is_dawn = false;
        for id in self.ids_where(|_, unit| unit.team == side && unit.orders.are_dormant() && !self.is_over()) {
            self.cell_of(id).into_iter().for_each(|at| self.review_orders(at));
        }
    }

    fn rest_on(&self, at: Hex) -> u16 {
        self.board().terrain(at).map_or(0, |terrain| terrain.heal.into())
    }

    fn review_orders(&mut self, at: Hex) {
        let board = &self.battle.board;
        let Some(unit) = board.unit(at).filter(|unit| unit.orders.are_dormant()) else { return };
        let near = || board.units_near(at, unit.stats.hearing.max(unit.stats.sight).into());
        if board.hunt_is_on() || near().any(|(cell, other)| other.team != unit.team && board.senses(unit, at, cell)) {
            self.alert(at);
        } else if let Orders::Patrol { route, next } = &unit.orders
            && let Some(&waypoint) = route.get(*next)
            && (at == waypoint || (at.distance(waypoint) == 1 && board.unit(waypoint).is_some()))
        {
            self.emit(Event::Patrolled { at, next: (next + 1) % route.len() });
        }
    }
}
