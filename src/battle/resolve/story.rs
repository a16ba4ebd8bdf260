//! The effects that change the map and its cast: arrivals, turncoats, new ground, fences, flags and objectives.

use super::cause::Happening;
use super::resolver::Resolver;
use crate::battle::{Event, Unit};
use crate::content::{MAX_UNITS, Objective, Place, UnitSpec};
use crate::hex::{Hex, Hexagon};

/// How far a unit looks for a cell to stand on. Circles that double keep the usual search short.
const SEARCHES: [u32; 5] = [0, 2, 8, 16, 32];

impl Resolver<'_> {
    /// The free cell nearest to `wanted` that a unit can stand on, and of equals the first in reading order.
    fn room_for(&self, unit: &Unit, wanted: Hex) -> Option<Hex> {
        let is_room = |&cell: &Hex| self.unit(cell).is_none() && self.board().entry_cost(unit, cell).is_some();
        let nearest =
            |radius| Hexagon::around(wanted, radius).filter(is_room).min_by_key(|&cell| (cell.distance(wanted), cell));
        SEARCHES.into_iter().find_map(nearest)
    }

    pub(super) fn spawn(&mut self, spec: &UnitSpec, place: Option<Hex>) {
        let board = self.board();
        let Some(wanted) = spec.at.as_ref().and_then(Place::cell).or(place) else { return };
        let unit = Unit::new(spec, wanted, &board.setup.tables, false).filter(|_| board.units().count() < MAX_UNITS);
        let Some(at) = unit.and_then(|unit| self.room_for(&unit, wanted)) else { return };
        // Nobody is struck by a unit that was not there when they last moved.
        let spent = spec.team == board.to_move && !self.is_dawn;
        self.emit(Event::Spawned { at, unit: Box::new(UnitSpec { at: None, ..spec.clone() }), spent });
        if let Some(id) = self.id(at).filter(|_| !self.board().setup.fog) {
            self.note(Happening::Seen(id));
        }
        self.see_and_be_seen(at);
    }

    pub(super) fn join(&mut self, name: &str) {
        for id in self.ids_where(|_, unit| unit.is_named(name)) {
            let Some(at) = self.cell_of(id) else { continue };
            self.ranks_thinned = true;
            self.emit(Event::Joined { at });
            self.look(at);
        }
    }

    pub(super) fn paint(&mut self, mut cells: Vec<Hex>, terrain: Option<&str>, height: Option<u8>) {
        let (ground, tables) = (self.board().ground(), &self.board().setup.tables);
        let level = terrain.and_then(|name| tables.field_named(name));
        let changes = |cell: &Hex| {
            ground.field(*cell).is_some_and(|old| level.unwrap_or(old).at_height(height.unwrap_or(old.height())) != old)
        };
        cells.retain(changes);
        if cells.is_empty() {
            return;
        }
        let terrain = level.map(|field| self.board().terrain_of(field).name.as_str().into());
        self.emit(Event::Painted { cells: cells.clone(), terrain, height });
        for at in cells {
            let stranded = self.unit(at).filter(|unit| self.board().entry_cost(unit, at).is_none());
            if let Some(to) = stranded.and_then(|unit| self.room_for(unit, at)) {
                self.shift(at, to);
            }
        }
        self.spot_all();
    }

    pub(super) fn fence(&mut self, (a, b): &(Place, Place), up: bool) {
        let is_an_edge =
            |&(a, b): &(Hex, Hex)| a.distance(b) == 1 && [a, b].iter().all(|&at| self.board().ground().contains(at));
        let Some(between) = a.cell().zip(b.cell()).filter(is_an_edge) else { return };
        if self.board().space.things_between(between.0, between.1).is_empty() == up {
            self.emit(Event::Fenced { between, up });
        }
    }

    pub(super) fn flag(&mut self, flag: &str, set: bool) {
        if self.battle.plot.is_some() {
            self.emit(Event::Flagged { flag: flag.to_owned(), set });
            // It may have called off the last enemies that were due.
            self.ranks_thinned = true;
        }
    }

    pub(super) fn task(&mut self, objective: &Objective<Place>) {
        if let Some(objective) = objective
            .with_cell(|place| place.cell().filter(|&at| self.board().ground().contains(at)))
            .filter(|new| *new != self.board().setup.objective)
        {
            self.emit(Event::Tasked { objective });
            self.ranks_thinned = true;
        }
    }
}
