//! What a caller is shown when it is asked the cost of a step.

use std::cell::Cell;

use super::layout::Index;
use super::{Field, Space};
use crate::hex::{Direction, Hex};

/// One step between two adjacent cells, for a caller to price.
///
/// Questions of movement take a function from a step to its cost: `None` if the step is impossible, else 1 to 255
/// (0 counts as 1). It must give the same answer each time. What it does not ask for is never computed.
///
/// A price is fastest if it asks about only one of the two cells, and the [`climb`](Self::climb) and the
/// [`crossing`](Self::crossing) as it likes: on level ground it is then spared half the steps. The answers are the same.
///
/// ```
/// use hexmarch::space::Step;
///
/// /// Pays for each level climbed, and passes neither walls, tokens nor anything on an edge.
/// fn walk(step: Step<'_>) -> Option<u8> {
///     let open = !step.entering().is_wall() && step.token().is_none() && step.crossing().is_empty();
///     open.then(|| 1 + step.climb().max(0).unsigned_abs())
/// }
/// ```
pub struct Step<'a, T = (), O = (), E = ()> {
    pub(super) space: &'a Space<T, O, E>,
    pub(super) from: End<'a>,
    pub(super) to: End<'a>,
    pub(super) direction: Direction,
    pub(super) climb: i8,
    /// False if nothing is on the edge.
    pub(super) may_cross: bool,
}

/// One of a step's two cells.
#[derive(Clone, Copy)]
pub(super) struct End<'a> {
    pub(super) index: Index,
    pub(super) field: Field,
    pub(super) held: bool,
    /// Set when the caller is told anything of this cell.
    pub(super) asked: Option<&'a Cell<bool>>,
}

impl End<'_> {
    #[inline]
    fn ask(self) -> Self {
        if let Some(asked) = self.asked {
            asked.set(true);
        }
        self
    }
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
        self.space.ground.layout.hex(self.from.ask().index)
    }

    /// The cell entered.
    #[inline]
    pub fn to(self) -> Hex {
        self.space.ground.layout.hex(self.to.ask().index)
    }

    /// The way that it goes.
    #[inline]
    pub fn direction(self) -> Direction {
        // With either cell, it gives away the other.
        self.from.ask();
        self.to.ask();
        self.direction
    }

    /// The field of the cell left.
    #[inline]
    pub fn leaving(self) -> Field {
        self.from.ask().field
    }

    /// The field of the cell entered.
    #[inline]
    pub fn entering(self) -> Field {
        self.to.ask().field
    }

    /// The levels that it goes up: negative when it goes down.
    #[inline]
    pub const fn climb(self) -> i8 {
        self.climb
    }

    /// The token on the cell entered.
    #[inline]
    pub fn token(self) -> Option<&'a T> {
        if self.to.ask().held { self.space.token_on(self.to.index) } else { None }
    }

    /// The ornaments on the cell entered.
    pub fn ornaments(self) -> impl Iterator<Item = &'a O> {
        self.space.ornaments_at(self.to()).map(|(_, ornament)| ornament)
    }

    /// The things on the edge crossed.
    #[inline]
    pub fn crossing(self) -> &'a [E] {
        if self.may_cross { self.space.things_on(self.from.index, self.to.index) } else { &[] }
    }

    /// The same step taken the other way. Price that, and a flood from a goal gives each cell's cost to the goal.
    #[inline]
    pub const fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, direction: self.direction.opposite(), climb: -self.climb, ..self }
    }
}

/// Which of a step's cells a price was told anything of. Its answer cannot depend on the other.
#[derive(Clone, Copy)]
pub(super) struct Asked {
    pub from: bool,
    pub to: bool,
}

impl<T, O, E> Step<'_, T, O, E> {
    /// Asks its price. Once that is inlined, what it asked is mostly a constant, and costs nothing to learn.
    #[inline]
    pub(super) fn watched(self, price: &impl Fn(Step<'_, T, O, E>) -> Option<u8>) -> (Option<u8>, Asked) {
        let (from, to) = (Cell::new(false), Cell::new(false));
        let cost = price(Step {
            from: End { asked: Some(&from), ..self.from },
            to: End { asked: Some(&to), ..self.to },
            ..self
        });
        (cost, Asked { from: from.get(), to: to.get() })
    }
}

impl<T, O, E> Space<T, O, E> {
    /// Kept out of line, so that a price stays small enough to inline into the flood.
    #[cold]
    fn things_on(&self, a: Index, b: Index) -> &[E] {
        self.things_between(self.ground.layout.hex(a), self.ground.layout.hex(b))
    }
}
