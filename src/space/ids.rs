//! The names that a space gives its tokens and its ornaments.

use std::cell::Cell;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

/// How many stamps a thread takes at a time, so that threads seldom meet over the counter.
const STAMPS_A_BLOCK: u64 = 1 << 20;

/// It starts anywhere, so that the stamps in a save are not those of the program that loads it.
static BLOCKS: LazyLock<AtomicU64> = LazyLock::new(|| (RandomState::new().hash_one(()) >> 32).into());
thread_local!(static NEXT: Cell<u64> = const { Cell::new(0) });

/// Names one token for good: in the space that it was placed in, in that space's copies, and in those that are loaded from
/// a save of it. Once the token is gone, or in any other space, it names nothing. Ids sort in the order of placing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TokenId {
    pub(crate) slot: usize,
    /// No two placements have the same, even in copies of a space that have gone their own ways.
    pub(super) stamp: u64,
}

impl TokenId {
    #[inline]
    pub(super) fn fresh(slot: usize) -> Self {
        let stamp = match NEXT.get() {
            next if next % STAMPS_A_BLOCK == 0 => BLOCKS.fetch_add(1, Ordering::Relaxed) * STAMPS_A_BLOCK,
            next => next,
        };
        NEXT.set(stamp + 1);
        Self { slot, stamp }
    }
}

// A stamp differs from one launch to the next, so it must reach no order and no text.
impl Hash for TokenId {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.slot.hash(hasher);
    }
}

impl fmt::Debug for TokenId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TokenId({})", self.slot)
    }
}

/// Names an ornament in the space that holds it, and in that space's copies. An id is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OrnamentId(pub(super) usize);
