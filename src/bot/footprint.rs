//! The cells that one unit can get to, as bits that are quick to ask.

use std::hash::Hasher;

use smallvec::{SmallVec, smallvec};

use crate::hex::Hex;

#[derive(Clone, Debug)]
pub(super) struct Footprint {
    center: Hex,
    radius: i32,
    /// How many words each row takes.
    width: usize,
    /// A square of rows, each with a bit for each `q`.
    words: SmallVec<[u64; 13]>,
}

impl Footprint {
    /// Cells farther than `radius` from `center` are left out.
    pub fn new(center: Hex, radius: u8, cells: impl Iterator<Item = Hex>) -> Self {
        let side = 2 * usize::from(radius) + 1;
        let mut footprint = Self {
            center,
            radius: radius.into(),
            width: side.div_ceil(64),
            words: smallvec![0; side * side.div_ceil(64)],
        };
        for cell in cells {
            if let Some((word, bit)) = footprint.place(cell) {
                footprint.words[word] |= 1 << bit;
            }
        }
        footprint
    }

    #[inline]
    fn place(&self, cell: Hex) -> Option<(usize, usize)> {
        let offset = cell - self.center;
        let [q, r] = [offset.q, offset.r].map(|along| along.wrapping_add(self.radius).cast_unsigned() as usize);
        (q.max(r) <= 2 * self.radius.unsigned_abs() as usize).then(|| (r * self.width + q / 64, q % 64))
    }

    #[inline]
    pub fn contains(&self, cell: Hex) -> bool {
        self.place(cell).is_some_and(|(word, bit)| self.words[word] >> bit & 1 == 1)
    }

    /// A hash of which cells it holds within `range` of one, unless it holds none.
    #[inline]
    pub fn pattern(&self, around: Hex, range: u32) -> Option<u64> {
        let (range, offset, mut hasher, mut any) =
            (range.cast_signed(), around - self.center, rustc_hash::FxHasher::default(), 0);
        for down in -range..=range {
            let (first, last) =
                (offset.q - range - down.min(0) + self.radius, offset.q + range - down.max(0) + self.radius);
            let row = usize::try_from(offset.r + down + self.radius)
                .ok()
                .and_then(|row| self.words.get(row * self.width..(row + 1) * self.width));
            let bits = row.filter(|_| last >= 0).map_or(0, |row| {
                let start = first.max(0).unsigned_abs() as usize;
                let word = |place: usize| u128::from(row.get(place).copied().unwrap_or(0));
                ((word(start / 64) | word(start / 64 + 1) << 64) >> (start % 64) & ((2 << (last - first.max(0))) - 1))
                    << (first.max(0) - first)
            });
            hasher.write_u128(bits);
            any |= bits;
        }
        (any != 0).then(|| hasher.finish())
    }
}
