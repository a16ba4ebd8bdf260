//! Tokens, ornaments and things on edges: what a [`Space`] adds to its ground.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::bits::Bits;
use super::layout::Index;
use super::{Ground, OrnamentId, TokenId};
use crate::hex::{Edge, Hex, Offset};

/// Why a placement changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlaceError {
    /// The map has no such cell.
    NoCell(Hex),
    /// Another token holds the cell.
    Held(Hex),
    /// The id names nothing in this space.
    NoSuchObject,
}

impl fmt::Display for PlaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoCell(at) => write!(f, "there is no cell at {at}"),
            Self::Held(at) => write!(f, "{at} is already held"),
            Self::NoSuchObject => f.write_str("the object is not in this space"),
        }
    }
}

impl std::error::Error for PlaceError {}

/// The widest hexagon whose rows can each be read from [`Bits`] at once.
const WIDEST_RUN: u32 = 28;

#[derive(Clone, Debug)]
pub(super) struct Ornaments<O> {
    pub slots: Vec<Option<(Hex, O)>>,
    pub by_cell: BTreeSet<(Hex, OrnamentId)>,
}

#[derive(Clone, Debug)]
pub(super) struct Edges<E> {
    /// The cells beside an edge that has carried something, so that most steps need no look-up.
    pub beside: Bits,
    /// Those, and the cells with a neighbour at another height.
    pub rough: Bits,
    things: BTreeMap<Edge, Vec<E>>,
}

/// A ground with tokens `T`, which each hold a cell alone, ornaments `O`, which share cells, and things `E` on edges.
///
/// A copy costs little more than its tokens: it shares the ground, and shares the ornaments and edges until they
/// change.
///
/// ```
/// use hexmarch::hex::{Hex, Hexagon};
/// use hexmarch::space::{Builder, Field, PlaceError, Space};
///
/// let ground = Builder::new().paint(Hexagon { center: Hex::ORIGIN, side: 2 }, |_| Field::open(0)).build()?;
/// let mut space: Space<&str> = Space::new(ground);
/// let knight = space.place_token(Hex::ORIGIN, "knight")?;
/// assert_eq!(space.place_token(Hex::ORIGIN, "squire"), Err(PlaceError::Held(Hex::ORIGIN)));
/// space.move_token(knight, Hex::new(1, 0))?;
/// assert_eq!(space.token_at(Hex::new(1, 0)), Some(&"knight"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Space<T = (), O = (), E = ()> {
    pub(super) ground: Arc<Ground>,
    pub(super) tokens: Vec<Option<(TokenId, Hex, T)>>,
    holders: FxHashMap<Index, TokenId>,
    /// The keys of `holders` again, for the flood fill.
    pub(super) held: Bits,
    pub(super) ornaments: Arc<Ornaments<O>>,
    pub(super) edges: Arc<Edges<E>>,
}

/// Two spaces are equal if the same things were placed in the same order, and are where they are, whatever their ids.
impl<T: PartialEq, O: PartialEq, E: PartialEq> PartialEq for Space<T, O, E> {
    fn eq(&self, other: &Self) -> bool {
        let placed = |(id, at, token): (TokenId, Hex, _)| (id.slot, at, token);
        self.ground == other.ground
            && self.tokens().map(placed).eq(other.tokens().map(placed))
            && self.ornaments().eq(other.ornaments())
            && self.edge_things().eq(other.edge_things())
    }
}

impl<T: Eq, O: Eq, E: Eq> Eq for Space<T, O, E> {}

impl<T, O, E> Space<T, O, E> {
    /// A space with nothing on its ground.
    pub fn new(ground: impl Into<Arc<Ground>>) -> Self {
        let ground: Arc<Ground> = ground.into();
        let rough = ground.uneven.clone();
        Self {
            ground,
            tokens: Vec::new(),
            holders: FxHashMap::default(),
            held: Bits::default(),
            ornaments: Arc::new(Ornaments { slots: Vec::new(), by_cell: BTreeSet::new() }),
            edges: Arc::new(Edges { beside: Bits::default(), rough, things: BTreeMap::new() }),
        }
    }

    /// A copy with no tokens, and room for `capacity` of them.
    pub fn without_tokens(&self, capacity: usize) -> Self {
        Self {
            ground: Arc::clone(&self.ground),
            tokens: Vec::with_capacity(capacity),
            holders: FxHashMap::with_capacity_and_hasher(capacity, rustc_hash::FxBuildHasher),
            held: Bits::default(),
            ornaments: Arc::clone(&self.ornaments),
            edges: Arc::clone(&self.edges),
        }
    }

    /// The cells, and the questions of sight.
    #[inline]
    pub fn ground(&self) -> &Arc<Ground> {
        &self.ground
    }

    pub(super) fn cell(&self, at: Hex) -> Result<Index, PlaceError> {
        self.ground.locate(at).map(|(index, _)| index).ok_or(PlaceError::NoCell(at))
    }

    pub(super) fn hold(&mut self, at: Hex, id: TokenId) -> Result<(), PlaceError> {
        let index = self.cell(at)?;
        if self.held.get(index) {
            return Err(PlaceError::Held(at));
        }
        self.held.insert(index, &self.ground.layout);
        self.holders.insert(index, id);
        Ok(())
    }

    fn release(&mut self, at: Hex) {
        if let Ok(index) = self.cell(at) {
            self.held.set(index, false);
            self.holders.remove(&index);
        }
    }

    /// Puts a token on a free cell.
    pub fn place_token(&mut self, at: Hex, token: T) -> Result<TokenId, PlaceError> {
        let id = TokenId::fresh(self.tokens.len());
        self.hold(at, id)?;
        self.tokens.push(Some((id, at, token)));
        Ok(id)
    }

    /// Puts a token on another free cell, however far away.
    pub fn move_token(&mut self, id: TokenId, to: Hex) -> Result<(), PlaceError> {
        let (from, _) = self.token(id).ok_or(PlaceError::NoSuchObject)?;
        if from != to {
            self.hold(to, id)?;
            self.release(from);
            if let Some((_, at, _)) = &mut self.tokens[id.slot] {
                *at = to;
            }
        }
        Ok(())
    }

    /// Makes two tokens change places.
    pub fn swap_tokens(&mut self, one: TokenId, other: TokenId) -> Result<(), PlaceError> {
        let ((first, _), (second, _)) = self.token(one).zip(self.token(other)).ok_or(PlaceError::NoSuchObject)?;
        for (id, to) in [(one, second), (other, first)] {
            self.holders.insert(self.cell(to)?, id);
            self.tokens[id.slot].iter_mut().for_each(|(_, at, _)| *at = to);
        }
        Ok(())
    }

    /// Takes a token off the map.
    pub fn remove_token(&mut self, id: TokenId) -> Option<T> {
        let (_, at, token) = self.tokens.get_mut(id.slot)?.take_if(|(own, ..)| *own == id)?;
        self.release(at);
        Some(token)
    }

    /// A token and its position.
    pub fn token(&self, id: TokenId) -> Option<(Hex, &T)> {
        self.tokens.get(id.slot)?.as_ref().filter(|(own, ..)| *own == id).map(|(_, at, token)| (*at, token))
    }

    /// A token, to change.
    pub fn token_mut(&mut self, id: TokenId) -> Option<&mut T> {
        self.tokens.get_mut(id.slot)?.as_mut().filter(|(own, ..)| *own == id).map(|(.., token)| token)
    }

    /// The id of the token that holds a cell.
    #[inline]
    pub fn holder(&self, at: Hex) -> Option<TokenId> {
        let index = self.ground.layout.index(at).filter(|&index| self.held.get(index))?;
        self.holders.get(&index).copied()
    }

    /// The token that holds a cell.
    #[inline]
    pub fn token_at(&self, at: Hex) -> Option<&T> {
        self.token(self.holder(at)?).map(|(_, token)| token)
    }

    /// Kept out of line, so that a price stays small enough to inline into the flood.
    #[cold]
    pub(super) fn token_on(&self, index: Index) -> Option<&T> {
        self.token(*self.holders.get(&index)?).map(|(_, token)| token)
    }

    /// Every token, in the order they were placed.
    pub fn tokens(&self) -> impl Iterator<Item = (TokenId, Hex, &T)> + Clone {
        self.tokens.iter().flatten().map(|(id, at, token)| (*id, *at, token))
    }

    /// The tokens within `radius` of a cell, in the order they were placed. It costs no more in a larger crowd.
    pub fn tokens_near(&self, center: Hex, radius: u32) -> impl Iterator<Item = (TokenId, Hex, &T)> + Clone {
        // Reading a row of cells costs about what passing over a token does.
        let looks_round = radius <= WIDEST_RUN && 2 * radius as usize + 8 < self.tokens.len();
        let middle = self.ground.layout.index(center).filter(|_| looks_round);
        let found = middle.map(|middle| self.slots_round(middle, radius.cast_signed())).unwrap_or_default();
        let slots = (0..if middle.is_some() { 0 } else { self.tokens.len() }).chain(found);
        let tokens = slots.filter_map(|slot| self.tokens[slot].as_ref());
        tokens.filter(move |(_, at, _)| at.distance(center) <= radius).map(|(id, at, token)| (*id, *at, token))
    }

    /// In order, the slots of the tokens within `radius` of a cell. Where a row runs off the map, there may be others.
    fn slots_round(&self, middle: Index, radius: i32) -> SmallVec<[usize; 8]> {
        let mut slots = SmallVec::new();
        for r in -radius..=radius {
            let first = self.ground.layout.shifted(middle, Offset::new(-radius - r.min(0), r));
            let mut held = self.held.run(first) & ((2 << (2 * radius - r.abs())) - 1);
            while held != 0 {
                slots.extend(self.holders.get(&first.wrapping_add(held.trailing_zeros())).map(|id| id.slot));
                held &= held - 1;
            }
        }
        slots.sort_unstable();
        slots.dedup();
        slots
    }

    /// Every token, to change, in the order they were placed.
    pub fn tokens_mut(&mut self) -> impl Iterator<Item = (Hex, &mut T)> {
        self.tokens.iter_mut().flatten().map(|(_, at, token)| (*at, token))
    }

    /// An ornament and its position.
    pub fn ornament(&self, id: OrnamentId) -> Option<(Hex, &O)> {
        self.ornaments.slots.get(id.0)?.as_ref().map(|(at, ornament)| (*at, ornament))
    }

    /// The ornaments on a cell, in the order they were placed.
    pub fn ornaments_at(&self, at: Hex) -> impl Iterator<Item = (OrnamentId, &O)> {
        let ids = self.ornaments.by_cell.range((at, OrnamentId(0))..=(at, OrnamentId(usize::MAX)));
        ids.filter_map(|&(_, id)| Some((id, self.ornament(id)?.1)))
    }

    /// Every ornament, in reading order.
    pub fn ornaments(&self) -> impl Iterator<Item = (OrnamentId, Hex, &O)> {
        self.ornaments.by_cell.iter().filter_map(|&(at, id)| Some((id, at, self.ornament(id)?.1)))
    }

    /// The things on the edge between two cells; none if they are not adjacent.
    pub fn things_between(&self, a: Hex, b: Hex) -> &[E] {
        Edge::between(a, b).and_then(|edge| self.edges.things.get(&edge)).map_or(&[], Vec::as_slice)
    }

    /// Every thing on an edge, in reading order.
    pub fn edge_things(&self) -> impl Iterator<Item = (Edge, &E)> {
        self.edges.things.iter().flat_map(|(edge, things)| things.iter().map(|thing| (*edge, thing)))
    }
}

impl<T, O: Clone, E> Space<T, O, E> {
    /// Puts an ornament on a cell, whatever else is there.
    pub fn place_ornament(&mut self, at: Hex, ornament: O) -> Result<OrnamentId, PlaceError> {
        self.cell(at)?;
        let ornaments = Arc::make_mut(&mut self.ornaments);
        let id = OrnamentId(ornaments.slots.len());
        ornaments.slots.push(Some((at, ornament)));
        ornaments.by_cell.insert((at, id));
        Ok(id)
    }

    /// Puts an ornament on another cell.
    pub fn move_ornament(&mut self, id: OrnamentId, to: Hex) -> Result<(), PlaceError> {
        self.cell(to)?;
        let Ornaments { slots, by_cell } = Arc::make_mut(&mut self.ornaments);
        let (at, _) = slots.get_mut(id.0).and_then(Option::as_mut).ok_or(PlaceError::NoSuchObject)?;
        by_cell.remove(&(std::mem::replace(at, to), id));
        by_cell.insert((to, id));
        Ok(())
    }

    /// Takes an ornament off the map.
    pub fn remove_ornament(&mut self, id: OrnamentId) -> Option<O> {
        let ornaments = Arc::make_mut(&mut self.ornaments);
        let (at, ornament) = ornaments.slots.get_mut(id.0)?.take()?;
        ornaments.by_cell.remove(&(at, id));
        Some(ornament)
    }
}

impl<T, O, E: Clone> Space<T, O, E> {
    /// Puts a thing on an edge, whatever else is there. Both of the edge's cells must exist.
    pub fn place_on_edge(&mut self, edge: Edge, thing: E) -> Result<(), PlaceError> {
        let [a, b] = edge.cells();
        let cells = [self.cell(a)?, self.cell(b)?];
        let edges = Arc::make_mut(&mut self.edges);
        for index in cells {
            edges.beside.insert(index, &self.ground.layout);
            edges.rough.insert(index, &self.ground.layout);
        }
        edges.things.entry(edge).or_default().push(thing);
        Ok(())
    }

    /// Takes the first thing that is `wanted` off an edge.
    pub fn remove_from_edge(&mut self, edge: Edge, wanted: impl Fn(&E) -> bool) -> Option<E> {
        let things = Arc::make_mut(&mut self.edges).things.get_mut(&edge)?;
        Some(things.remove(things.iter().position(wanted)?))
    }
}
