//! Making the steps of a space, cheaply enough for a flood.

use crate::hex::{Direction, Hex};
use crate::space::bits::BitSlice;
use crate::space::layout::Index;
use crate::space::step::End;
use crate::space::{Field, Space, Step};

/// A map of up to this many cells stays in the cache.
const CACHED_CELLS: usize = 32_000;
/// The radius of the widest hexagon whose rows each lie in two cache lines.
const WARM_RADIUS: u32 = 15;

/// What a flood reads of a space, close at hand. A *place* is a cell's index, counted from the first that it needs.
pub(in crate::space) struct StepMaker<'a, T, O, E> {
    space: &'a Space<T, O, E>,
    first: Index,
    fields: &'a [Option<Field>],
    held: BitSlice<'a>,
    rough: BitSlice<'a>,
    beside_things: BitSlice<'a>,
}

impl<'a, T, O, E> StepMaker<'a, T, O, E> {
    /// `first` must be [`BitSlice::aligned`].
    #[inline]
    pub fn new(space: &'a Space<T, O, E>, first: Index) -> Self {
        Self {
            space,
            first,
            fields: &space.ground.fields[first as usize..],
            held: space.held.slice_from(first),
            rough: space.edges.rough.slice_from(first),
            beside_things: space.edges.beside.slice_from(first),
        }
    }

    /// The number of places.
    #[inline]
    pub const fn len(&self) -> usize {
        self.fields.len()
    }

    /// Reads the rows round a place all at once. On a large map the flood would wait for each in turn to be fetched.
    #[inline]
    pub fn warm(&self, place: Index, radius: u32) {
        let (layout, radius) = (&self.space.ground.layout, radius.min(WARM_RADIUS));
        if layout.len() > CACHED_CELLS {
            let corner = layout.rows_above(place, radius).saturating_sub(radius);
            let rows = self.fields[corner as usize..].chunks_exact(layout.stride()).take(2 * radius as usize + 1);
            for row in rows {
                std::hint::black_box((row[0], row[2 * radius as usize]));
            }
        }
    }

    #[inline]
    pub fn field(&self, place: Index) -> Option<Field> {
        *self.fields.get(place as usize)?
    }

    #[inline]
    pub fn is_held(&self, place: Index) -> bool {
        self.held.get(place)
    }

    /// Whether a step from a place may climb or cross something.
    #[inline]
    pub fn is_rough(&self, place: Index) -> bool {
        self.rough.get(place)
    }

    /// The step from a cell that is not rough to a place that is not held, if a cell is there. What is known is
    /// constant, so the code that a price has for it is compiled away.
    #[inline]
    pub fn smooth(&self, from: Index, to: Index, direction: Direction) -> Option<Step<'a, T, O, E>> {
        let entering = self.field(to)?;
        // The cell left always exists. With no way out here, its field is not even read unless the price asks.
        let leaving = self.field(from).unwrap_or(entering);
        let from = End { index: from + self.first, field: leaving, held: self.is_held(from), asked: None };
        let to = End { index: to + self.first, field: entering, held: false, asked: None };
        Some(Step { space: self.space, from, to, direction, climb: 0, may_cross: false })
    }

    #[inline]
    pub fn is_beside_things(&self, place: Index) -> bool {
        self.beside_things.get(place)
    }

    /// Whether a step to a place may meet a token or a thing on an edge.
    #[inline]
    pub fn is_busy(&self, place: Index) -> bool {
        self.is_held(place) || self.beside_things.get(place)
    }

    /// The step from any cell to a place that is not busy, if a cell is there.
    #[inline]
    pub fn sloped(&self, from: Index, to: Index, direction: Direction) -> Option<Step<'a, T, O, E>> {
        let step = self.smooth(from, to, direction)?;
        Some(Step { climb: step.to.field.height().cast_signed() - step.from.field.height().cast_signed(), ..step })
    }

    /// The step from any cell to any place next to it, if a cell is there.
    #[inline]
    pub fn between(&self, from: Index, to: Index, direction: Direction) -> Option<Step<'a, T, O, E>> {
        let mut step = self.sloped(from, to, direction)?;
        step.to.held = self.is_held(to);
        step.may_cross = self.beside_things.get(from) && self.beside_things.get(to);
        Some(step)
    }
}

impl<T, O, E> Space<T, O, E> {
    /// The step from a cell in a direction, if both cells exist.
    pub fn step(&self, from: Hex, direction: Direction) -> Option<Step<'_, T, O, E>> {
        let (from, _) = self.ground.locate(from)?;
        StepMaker::new(self, 0).between(from, self.ground.layout.neighbor(from, direction), direction)
    }
}
