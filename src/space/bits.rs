//! One bit a cell.

use super::layout::Index;

/// Lets a run that starts before index 0 still read the bits that it reaches.
const LEAD: Index = 128;

/// A set of indices. Whatever lies outside it reads as absent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Bits(Vec<u8>);

impl Bits {
    pub fn new(len: usize) -> Self {
        Self(vec![0; (len + LEAD as usize) / 8 + 16])
    }

    #[inline]
    const fn place(index: Index) -> (usize, u32) {
        let bit = index.wrapping_add(LEAD);
        ((bit / 8) as usize, bit % 8)
    }

    pub fn is_allocated(&self) -> bool {
        !self.0.is_empty()
    }

    #[inline]
    pub fn get(&self, index: Index) -> bool {
        let (byte, bit) = Self::place(index);
        self.0.get(byte).is_some_and(|bits| bits >> bit & 1 == 1)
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
