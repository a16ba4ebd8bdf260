//! Answers that are kept, as a search asks the same few thousand questions again and again. It changes no answer.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const SLOT_BITS: u32 = 13;

/// A table of numbers by the hashes of their questions, which threads share with no lock. A newer answer takes the place of
/// an older. Each slot holds an answer and that answer mixed with its hash, so one that is half written matches no question.
pub(super) struct Memo(Box<[[AtomicU64; 2]]>);

impl Default for Memo {
    fn default() -> Self {
        Self((0..1 << SLOT_BITS).map(|_| Default::default()).collect())
    }
}

impl std::fmt::Debug for Memo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Memo")
    }
}

impl Memo {
    #[inline]
    pub fn recall(&self, hash: u64, work_out: impl FnOnce() -> u64) -> u64 {
        let [check, answer] = &self.0[(hash % (1 << SLOT_BITS)) as usize];
        let kept = answer.load(Relaxed);
        if check.load(Relaxed) ^ kept == hash {
            return kept;
        }
        let fresh = work_out();
        answer.store(fresh, Relaxed);
        check.store(fresh ^ hash, Relaxed);
        fresh
    }
}
