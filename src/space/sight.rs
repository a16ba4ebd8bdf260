//! Everything that a viewer sees at once.

use std::array::from_fn;
use std::fmt;
use std::sync::LazyLock;

use smallvec::SmallVec;

use super::shadows::{Numbering, Window};
use super::{Field, Ground};
use crate::hex::{Cone, Hex, Offset};

static NEAR: LazyLock<Window<7, 16, 4>> = LazyLock::new(Window::new);
static MIDDLE: LazyLock<Window<15, 32, 16>> = LazyLock::new(Window::new);
static FAR: LazyLock<Window<32, 96, 98>> = LazyLock::new(Window::new);

/// Evaluates `$body` with the smallest window that holds `$cone`.
macro_rules! in_window {
    ($cone:expr, |$window:ident| $body:expr) => {
        match $cone.range() {
            0..=7 => {
                let $window = &*NEAR;
                $body
            }
            8..=15 => {
                let $window = &*MIDDLE;
                $body
            }
            _ => {
                let $window = &*FAR;
                $body
            }
        }
    };
}

/// The set of cells that a viewer sees.
#[derive(Clone)]
pub struct Sight {
    viewer: Hex,
    numbering: Numbering,
    offsets: &'static [[Offset; 64]],
    words: SmallVec<[u64; 16]>,
}

impl Sight {
    /// Whether a cell is seen.
    #[inline]
    pub fn contains(&self, at: Hex) -> bool {
        let offset = at - self.viewer;
        offset.length() <= self.numbering.radius.unsigned_abs() && {
            let bit = self.numbering.bit(offset);
            self.words[bit / 64] >> (bit % 64) & 1 == 1
        }
    }

    /// The cells seen, in reading order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Hex> + Clone {
        let (viewer, offsets, words) = (self.viewer, self.offsets, self.words.as_slice());
        let (mut place, mut left, mut cells) = (0, words[0], &offsets[0]);
        // Counting the cells out lets a list be filled with no check on its room.
        (0..self.len()).map(move |_| {
            while left == 0 {
                place += 1;
                (left, cells) = (words[place], &offsets[place]);
            }
            let offset = cells[left.trailing_zeros() as usize];
            left &= left - 1;
            // A viewer that sees anything is on the map, far from where coordinates overflow.
            Hex::new(viewer.q + offset.q, viewer.r + offset.r)
        })
    }

    /// The number of cells seen.
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether nothing is seen, which happens only when the viewer is in a wall or off the map.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl fmt::Debug for Sight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl Ground {
    /// The cells in `cone` whose [line](Self::line) from `viewer` is not blocked.
    ///
    /// ```
    /// # use hexmarch::hex::{Cone, Direction, Hex, Hexagon};
    /// # use hexmarch::space::{Builder, Field};
    /// let ground = Builder::new()
    ///     .paint(Hexagon { center: Hex::ORIGIN, side: 5 }, |_| Field::open(0))
    ///     .paint(Hex::new(1, 0), |_| Field::open(0).at_height(2))
    ///     .build()?;
    /// let sight = ground.sight(Hex::ORIGIN, Cone::new(Direction::Right, 3, 4)?);
    /// assert!(sight.contains(Hex::new(1, 0)), "the hill is seen");
    /// assert!(!sight.contains(Hex::new(2, 0)), "and hides what is behind it");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sight(&self, viewer: Hex, cone: Cone) -> Sight {
        in_window!(cone, |window| window.see(self, viewer, cone))
    }

    /// Sight by a sense of your own: `solid` says which cells stop it, in place of walls and height. Solids have
    /// the same thin, joined shape, and are themselves sensed.
    ///
    /// ```
    /// # use hexmarch::hex::{Cone, Hex, Hexagon};
    /// # use hexmarch::space::{Builder, Field};
    /// # let ground = Builder::new()
    /// #     .paint(Hexagon { center: Hex::ORIGIN, side: 5 }, |_| Field::open(0))
    /// #     .paint(Hex::new(1, 0), |_| Field::wall(1))
    /// #     .build()?;
    /// let hearing = ground.sense(Hex::ORIGIN, Cone::all_round(2)?, |_, _| false);
    /// assert_eq!(hearing.len(), 19, "no wall stops it");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sense(&self, viewer: Hex, cone: Cone, solid: impl Fn(Hex, Field) -> bool) -> Sight {
        in_window!(cone, |window| window.sense(self, viewer, cone, &solid))
    }
}

impl<const RADIUS: i32, const STRIDE: usize, const WORDS: usize> Window<RADIUS, STRIDE, WORDS> {
    fn answer(&'static self, viewer: Hex, words: &[u64; WORDS]) -> Sight {
        Sight { viewer, numbering: Self::NUMBERING, offsets: &self.offsets, words: SmallVec::from_slice(words) }
    }

    fn see(&'static self, ground: &Ground, viewer: Hex, cone: Cone) -> Sight {
        let mut seen = [0; WORDS];
        let Some((center, field)) = ground.locate(viewer).filter(|(_, field)| !field.is_wall()) else {
            return self.answer(viewer, &seen);
        };
        let (range, angle) = (self.range(cone), self.angle(cone));
        let mut undecided = Self::read(&ground.present, &ground.layout, center, &from_fn(|at| range[at] & angle[at]));
        // A line's solids depend on its higher end, so targets are decided level by level, from the viewer's up.
        for plane in &ground.solids[field.height().into()..] {
            let solids = Self::read(plane, &ground.layout, center, range);
            let targets: [u64; WORDS] = from_fn(|at| undecided[at] & !solids[at]);
            if targets != [0; WORDS] {
                let dark = self.shadow(&solids);
                seen = from_fn(|at| seen[at] | targets[at] & !dark[at]);
                undecided = from_fn(|at| undecided[at] & solids[at]);
            }
        }
        self.answer(viewer, &seen)
    }

    fn sense(&'static self, ground: &Ground, viewer: Hex, cone: Cone, solid: &impl Fn(Hex, Field) -> bool) -> Sight {
        let field = |offset: Offset| ground.field(viewer + offset).filter(|_| ground.contains(viewer));
        let solids =
            Self::mask(cone.range(), |offset| field(offset).is_some_and(|field| solid(viewer + offset, field)));
        let targets = Self::mask(cone.range(), |offset| cone.spans(offset) && field(offset).is_some());
        let dark = self.shadow(&solids);
        self.answer(viewer, &from_fn(|at| targets[at] & !dark[at]))
    }
}
