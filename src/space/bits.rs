//! One bit a cell.

use super::layout::{Index, Layout};

/// Lets a run that starts before index 0 still read the bits that it reaches.
const LEAD: Index = 128;

/// A set of indices. Whatever lies outside it reads as absent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Bits(Vec<u8>);

impl Bits {
    pub fn new(len: usize) -> Self {
        Self(vec![0; (len + LEAD as usize) / 8 + 16])
    }

    /// The indices of the items that pass a test.
    pub fn of<T>(items: &[T], test: impl Fn(&T) -> bool) -> Self {
        let mut bits = Self::new(items.len());
        for (byte, items) in bits.0[Self::place(0).0..].iter_mut().zip(items.chunks(8)) {
            *byte = items.iter().rev().fold(0, |byte, item| 2 * byte + u8::from(test(item)));
        }
        bits
    }

    #[inline]
    const fn place(index: Index) -> (usize, u32) {
        let bit = index.wrapping_add(LEAD);
        ((bit / 8) as usize, bit % 8)
    }

    /// Adds an index of `layout`. A default set takes no memory until its first.
    pub fn insert(&mut self, index: Index, layout: &Layout) {
        if self.0.is_empty() {
            *self = Self::new(layout.len());
        }
        self.set(index, true);
    }

    /// Adds an index of `layout`, or takes it out.
    pub fn put(&mut self, index: Index, present: bool, layout: &Layout) {
        if present {
            self.insert(index, layout);
        } else if self.get(index) {
            self.set(index, false);
        }
    }

    #[inline]
    pub fn get(&self, index: Index) -> bool {
        BitSlice(self.0.as_chunks().0).get(index.wrapping_add(LEAD))
    }

    /// The bits from `first` on, which must be [`BitSlice::aligned`].
    #[inline]
    pub fn slice_from(&self, first: Index) -> BitSlice<'_> {
        BitSlice(self.0.get(Self::place(first).0..).unwrap_or_default().as_chunks().0)
    }

    #[inline]
    pub fn set(&mut self, index: Index, present: bool) {
        let (byte, bit) = Self::place(index);
        self.0[byte] = self.0[byte] & !(1 << bit) | u8::from(present) << bit;
    }

    /// The bits from `first` on, lowest first. At least 57 of them are right.
    #[inline]
    pub fn run(&self, first: Index) -> u64 {
        let (byte, bit) = Self::place(first);
        self.0.get(byte..byte + 8).and_then(|bytes| bytes.try_into().ok()).map_or(0, u64::from_le_bytes) >> bit
    }
}

/// Some [`Bits`], counted from one of them.
#[derive(Clone, Copy)]
pub(super) struct BitSlice<'a>(&'a [[u8; 4]]);

impl BitSlice<'_> {
    /// The last index up to `index` at which a window can begin.
    #[inline]
    pub const fn aligned(index: Index) -> Index {
        index - index % 8
    }

    #[inline]
    pub fn get(self, index: Index) -> bool {
        self.0.get(index as usize / 32).is_some_and(|&word| u32::from_le_bytes(word) >> (index % 32) & 1 == 1)
    }
}
