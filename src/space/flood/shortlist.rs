//! A list that is sifted with no branch to mispredict.

use super::arrival::Arrival;

/// The cells or steps of one batch. Each is written, wanted or not, and only counted if it is.
pub(super) struct Shortlist {
    arrivals: [Arrival; Self::CAPACITY],
    len: usize,
}

impl Default for Shortlist {
    fn default() -> Self {
        Self { arrivals: [Arrival::default(); Self::CAPACITY], len: 0 }
    }
}

impl Shortlist {
    pub const CAPACITY: usize = 256;

    #[inline]
    pub fn push(&mut self, arrival: Arrival) {
        self.sieve().push_if(true, arrival);
    }

    #[inline]
    pub fn sieve(&mut self) -> Sieve<'_> {
        Sieve { len: self.len, list: self }
    }

    #[inline]
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Empties it, and gives what it held.
    #[inline]
    pub fn take(&mut self) -> &[Arrival] {
        &self.arrivals[..std::mem::take(&mut self.len)]
    }
}

/// Adds to a [`Shortlist`], keeping its length in a register until dropped.
pub(super) struct Sieve<'a> {
    list: &'a mut Shortlist,
    len: usize,
}

impl Sieve<'_> {
    #[inline]
    pub fn push_if(&mut self, wanted: bool, arrival: Arrival) {
        self.list.arrivals[self.len % Shortlist::CAPACITY] = arrival;
        self.len += usize::from(wanted);
    }
}

impl Drop for Sieve<'_> {
    #[inline]
    fn drop(&mut self) {
        self.list.len = self.len;
    }
}
