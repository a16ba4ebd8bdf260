//! What a caller is shown when it is asked the cost of a step.

use super::layout::Index;
use super::{Field, Space};
use crate::hex::{Direction, Hex};

/// One step between two adjacent cells, for a caller to price.
///
/// Questions of movement take a function from a step to its cost: `None` if the step is impossible, else 1 to 255
/// (0 counts as 1). It must give the same answer each time. What it does not ask for is never computed.
///
/// ```
/// use hexmarch::space::Step;
///
/// /// Pays for each level climbed, and passes neither walls, tokens nor anything on an edge.
/// fn walk(step: Step<'_>) -> Option<u8> {
///     let open = !step.entering().is_wall() && step.token().is_none() && step.crossing().is_empty();
///     open.then(|| 1 + step.entering().height().saturating_sub(step.leaving().height()))
/// }
/// ```
pub struct Step<'a, T = (), O = (), E = ()> {
    pub(super) space: &'a Space<T, O, E>,
    pub(super) from: Index,
    pub(super) to: Index,
    pub(super) leaving: Field,
    pub(super) entering: Field,
    pub(super) direction: Direction,
}

impl<T, O, E> Clone for Step<'_, T, O, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, O, E> Copy for Step<'_, T, O, E> {}

impl<'a, T, O, E> Step<'a, T, O, E> {
    /// The cell left.
    #[inline]
    pub fn from(self) -> Hex {
        self.space.ground.layout.hex(self.from)
    }

    /// The cell entered.
    #[inline]
    pub fn to(self) -> Hex {
        self.space.ground.layout.hex(self.to)
    }

    /// The way that it goes.
    #[inline]
    pub const fn direction(self) -> Direction {
        self.direction
    }

    /// The field of the cell left.
    #[inline]
    pub const fn leaving(self) -> Field {
        self.leaving
    }

    /// The field of the cell entered.
    #[inline]
    pub const fn entering(self) -> Field {
        self.entering
    }

    /// The token on the cell entered.
    #[inline]
    pub fn token(self) -> Option<&'a T> {
        self.space.token_on(self.to)
    }

    /// The ornaments on the cell entered.
    pub fn ornaments(self) -> impl Iterator<Item = &'a O> {
        self.space.ornaments_at(self.to()).map(|(_, ornament)| ornament)
    }

    /// The things on the edge crossed.
    #[inline]
    pub fn crossing(self) -> &'a [E] {
        let beside = &self.space.edges.beside;
        if beside.get(self.from) && beside.get(self.to) { self.space.things_on(self.from, self.to) } else { &[] }
    }

    /// The same step taken the other way. Price that, and a flood from a goal gives each cell's cost to the goal.
    #[inline]
    pub const fn reversed(self) -> Self {
        let (leaving, entering) = (self.entering, self.leaving);
        Self {
            space: self.space,
            from: self.to,
            to: self.from,
            leaving,
            entering,
            direction: self.direction.opposite(),
        }
    }
}

impl<T, O, E> Space<T, O, E> {
    /// Kept out of line so that the flood fill's loop stays small.
    #[cold]
    fn things_on(&self, a: Index, b: Index) -> &[E] {
        self.things_between(self.ground.layout.hex(a), self.ground.layout.hex(b))
    }

    /// The step from a cell in a direction, if both cells exist.
    pub fn step(&self, from: Hex, direction: Direction) -> Option<Step<'_, T, O, E>> {
        self.step_from(self.ground.layout.index(from)?, direction)
    }

    #[inline]
    pub(super) fn step_from(&self, from: Index, direction: Direction) -> Option<Step<'_, T, O, E>> {
        let leaving = self.ground.fields[from as usize]?;
        let to = self.ground.layout.neighbor(from, direction);
        Some(Step { space: self, from, to, leaving, entering: self.ground.fields[to as usize]?, direction })
    }
}
