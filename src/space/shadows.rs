//! Bit masks of the cells round a viewer, and the shadow that each solid casts on them.
//!
//! A shadow depends only on where a solid stands relative to the viewer and on which neighbours it is joined to.
//! Each is worked out on first use, from the same [`Ray`] as single lines, and holds for every map.

// A window is at most 96 bits by 65 rows, so no cast here loses anything.
#![allow(clippy::cast_possible_truncation, clippy::cast_possible_wrap, clippy::cast_sign_loss)]

use std::array::from_fn;
use std::sync::OnceLock;

use super::bits::Bits;
use super::layout::{Index, Layout};
use crate::hex::{Cone, Direction, Hex, Hexagon, Offset, Ray};

/// How a mask numbers the cells within `radius` of a viewer: row by row, `stride` bits a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Numbering {
    pub radius: i32,
    stride: usize,
}

impl Numbering {
    #[inline]
    pub const fn bit(self, offset: Offset) -> usize {
        (offset.r + self.radius) as usize * self.stride + (offset.q + self.radius) as usize
    }

    #[inline]
    pub const fn offset(self, bit: usize) -> Offset {
        Offset::new((bit % self.stride) as i32 - self.radius, (bit / self.stride) as i32 - self.radius)
    }
}

/// The joints that a solid answers for; its neighbours answer for the other three.
const JOINTS: [Direction; 3] = [Direction::Right, Direction::DownLeft, Direction::DownRight];

/// The masks for one size of window: rows of `STRIDE` bits in `WORDS` words, reaching `RADIUS` cells.
pub(super) struct Window<const RADIUS: i32, const STRIDE: usize, const WORDS: usize> {
    /// By the solid's bit, then by which of its joints are there.
    shadows: Vec<OnceLock<Box<[[u64; WORDS]; 8]>>>,
    ranges: Vec<OnceLock<[u64; WORDS]>>,
    /// The cell of each bit, so that listing a mask takes no arithmetic.
    pub offsets: Vec<[Offset; 64]>,
    angles: [[OnceLock<[u64; WORDS]>; 6]; 7],
}

impl<const RADIUS: i32, const STRIDE: usize, const WORDS: usize> Window<RADIUS, STRIDE, WORDS> {
    pub const NUMBERING: Numbering = Numbering { radius: RADIUS, stride: STRIDE };
    /// Rows are read in pieces of this many bits, which never straddle two words.
    const LANE: usize = if STRIDE < 32 { STRIDE } else { 32 };

    pub fn new() -> Self {
        Self {
            shadows: vec![OnceLock::new(); WORDS * 64],
            ranges: vec![OnceLock::new(); RADIUS as usize + 1],
            offsets: (0..WORDS).map(|word| from_fn(|bit| Self::NUMBERING.offset(word * 64 + bit))).collect(),
            angles: Default::default(),
        }
    }

    pub fn mask(range: u8, holds: impl Fn(Offset) -> bool) -> [u64; WORDS] {
        let mut mask = [0; WORDS];
        for offset in Hexagon::around(Hex::ORIGIN, range.into()).map(|at| at - Hex::ORIGIN).filter(|&at| holds(at)) {
            let bit = Self::NUMBERING.bit(offset);
            mask[bit / 64] |= 1 << (bit % 64);
        }
        mask
    }

    #[inline]
    pub fn range(&self, cone: Cone) -> &[u64; WORDS] {
        self.ranges[usize::from(cone.range())].get_or_init(|| Self::mask(cone.range(), |_| true))
    }

    #[inline]
    pub fn angle(&self, cone: Cone) -> &[u64; WORDS] {
        let mask = &self.angles[usize::from(cone.angle())][cone.facing() as usize];
        mask.get_or_init(|| Self::mask(RADIUS as u8, |offset| cone.spans(offset)))
    }

    /// The bits of `plane` round `center`, where `within` has them too.
    #[inline]
    pub fn read(plane: &Bits, layout: &Layout, center: Index, within: &[u64; WORDS]) -> [u64; WORDS] {
        let mut mask = [0; WORDS];
        for (place, word) in mask.iter_mut().enumerate() {
            for lane in 0..64 / Self::LANE {
                let first = Self::NUMBERING.offset(place * 64 + lane * Self::LANE);
                let bits = plane.run(layout.shifted(center, first)) & ((1 << Self::LANE) - 1);
                *word |= bits << (lane * Self::LANE);
            }
            *word &= within[place];
        }
        mask
    }

    /// The cells that `solids` hide from the middle of the window.
    #[inline]
    pub fn shadow(&self, solids: &[u64; WORDS]) -> [u64; WORDS] {
        let mut dark = [0; WORDS];
        for place in 0..WORDS {
            let mut remaining = solids[place];
            // This word of the mask, moved so that each solid's bit holds its neighbour's.
            let neighbors = JOINTS.map(|joint| {
                let shift = (joint.offset().q + joint.offset().r * STRIDE as i32) as usize;
                let word = |at: usize| u128::from(solids.get(place + shift / 64 + at).copied().unwrap_or(0));
                ((word(0) | word(1) << 64) >> (shift % 64)) as u64
            });
            while remaining != 0 {
                let low = remaining.trailing_zeros();
                remaining &= remaining - 1;
                let joints = neighbors[0] >> low & 1 | (neighbors[1] >> low & 1) << 1 | (neighbors[2] >> low & 1) << 2;
                let bit = place * 64 + low as usize;
                let cast = &self.shadows[bit].get_or_init(|| Box::new(Self::cast(Self::NUMBERING.offset(bit))))
                    [joints as usize];
                for (word, hidden) in dark.iter_mut().zip(cast) {
                    *word |= hidden;
                }
            }
        }
        dark
    }

    #[cold]
    fn cast(solid: Offset) -> [[u64; WORDS]; 8] {
        let mut shadows = [Self::mask(RADIUS as u8, |target| Ray::new(target).meets_pillar(solid)); 8];
        for (number, joint) in JOINTS.into_iter().enumerate() {
            let cast = Self::mask(RADIUS as u8, |target| Ray::new(target).meets_joint(solid, solid + joint.offset()));
            for (_, shadow) in shadows.iter_mut().enumerate().filter(|(joints, _)| joints >> number & 1 == 1) {
                for (word, hidden) in shadow.iter_mut().zip(cast) {
                    *word |= hidden;
                }
            }
        }
        shadows
    }
}
