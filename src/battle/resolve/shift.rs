//! Moving a unit by an effect: a push, a pull, a swap or a pass.

use super::cause::Origin;
use super::resolver::Resolver;
use crate::battle::Event;
use crate::content::Effect;
use crate::hex::{Direction, Hex};

/// The damage to a unit that is driven into something, and to a unit that it is driven into.
pub const CRASH: u16 = 2;

impl Resolver<'_> {
    /// Drives the unit on `start` up to so many cells. It stops unhurt before the `source` of that.
    pub(super) fn drive(&mut self, start: Hex, way: Direction, cells: u8, source: Hex) {
        let Some(mover) = self.unit(start).cloned() else { return };
        // An event takes it over several cells at once, so it has `stood` on one cell while it has come to `at`.
        let (mut stood, mut at) = (start, start);
        for _ in 0..cells {
            let (board, next) = (self.board(), at + way);
            let is_open = board.is_open_to(&mover, at, way);
            let (is_free, trap) = (self.unit(next).is_none(), self.trap_between(mover.team, at, next));
            if is_open && is_free && trap.is_none() {
                at = next;
                if board.space.ornaments_at(at).next().is_some() {
                    self.shift(std::mem::replace(&mut stood, at), at);
                    if !self.survives_entering(at) {
                        return;
                    }
                }
                continue;
            }
            self.shift(stood, at);
            match trap.filter(|_| is_open && is_free) {
                Some(damage) => {
                    self.emit(Event::Sprung { at, between: (at, next) });
                    self.befall(at, Origin::Trap, &Effect::Hurt(damage));
                }
                None if next == source => {}
                None => self.crash(at, Some(next).filter(|_| is_open)),
            }
            return;
        }
        self.shift(stood, at);
    }

    fn crash(&mut self, at: Hex, into: Option<Hex>) {
        if let Some(into) = into {
            self.reveal_pair(at, into);
        }
        for cell in into.into_iter().chain([at]).rev() {
            self.befall(cell, Origin::Crash, &Effect::Hurt(CRASH));
            self.alert(cell);
        }
    }

    pub(super) fn shift(&mut self, at: Hex, to: Hex) {
        if at != to {
            self.emit(Event::Shifted { at, to });
            self.see_and_be_seen(to);
        }
    }

    /// Takes the unit on `at` past the one on `other`, if there is room behind that. Hidden traps are ridden over.
    pub(super) fn pass(&mut self, at: Hex, other: Hex) {
        let Some(to) = self.unit(at).and_then(|unit| self.board().cell_behind(unit, at, other)) else { return };
        if self.unit(to).is_some() {
            return self.reveal_pair(at, to);
        }
        self.emit(Event::Passed { at, to });
        self.see_and_be_seen(to);
        self.survives_entering(to);
    }

    /// Makes two units change places, if each can stand on the other's cell.
    pub(super) fn swap(&mut self, at: Hex, with: Hex) {
        let fits = |from: Hex, to: Hex| self.unit(from).is_some_and(|unit| self.board().entry_cost(unit, to).is_some());
        if fits(at, with) && fits(with, at) {
            self.reveal_pair(at, with);
            self.emit(Event::Swapped { at, with });
            for cell in [with, at] {
                self.see_and_be_seen(cell);
                self.survives_entering(cell);
            }
        }
    }
}
