//! Seeded randomness that gives the same numbers on every platform and in every release.

use rand::Rng;
use rand_pcg::Pcg32;

/// A stream of random numbers from PCG-32. Ranges are cut here, as `rand` may change how it cuts them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice(Pcg32);

impl Dice {
    /// The stream that a seed gives for one `purpose`. Different purposes are unrelated.
    pub fn new(seed: u64, purpose: u64) -> Self {
        // PCG's own seeding leaves near seeds with near first numbers, so a first stream stirs them.
        let mut stirred = Pcg32::new(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15), purpose);
        Self(Pcg32::new(stirred.next_u64() ^ seed, stirred.next_u64()))
    }

    /// A number from 0 up to `bound`, which is left out. 0 if `bound` is.
    pub fn below(&mut self, bound: usize) -> usize {
        usize::try_from((u128::from(self.0.next_u32()) * bound as u128) >> 32).unwrap_or_default()
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low.saturating_add_unsigned(self.below(high.abs_diff(low) as usize + 1).try_into().unwrap_or_default())
    }

    /// A number from 0 to 99.
    pub fn percent(&mut self) -> u8 {
        self.below(100).try_into().unwrap_or_default()
    }

    /// One of `choices`, if there are any.
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len()))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A seed for another stream.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }
}
