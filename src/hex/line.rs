//! The exact geometry of lines: the cells that one runs through, and the pillars and joints that a line of sight meets.

use super::{Direction, Hex, Offset};

impl Hex {
    /// A line one cell thick, with both ends: each cell is next to the last, and it is the same line from either end.
    ///
    /// ```
    /// use hexmarch::hex::Hex;
    ///
    /// assert!(Hex::ORIGIN.line_to(Hex::new(2, 1)).eq([(0, 0), (1, 0), (1, 1), (2, 1)].map(Hex::from)));
    /// ```
    pub fn line_to(self, end: Self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        let cube = |at: Self| [i128::from(at.q), at.r.into(), -i128::from(at.q) - i128::from(at.r)];
        let (from, to) = (cube(self), cube(end));
        let steps = (0..3).map(|axis| (to[axis] - from[axis]).abs()).max().unwrap_or(0);
        // Each point is nudged by less than any real difference, so that one on a border falls to a fixed side.
        let (whole, nudge) = (16 * steps.max(1), [1, 2, -3]);
        (0..=steps).map(move |step| {
            let exact = [0, 1, 2].map(|axis| from[axis] * whole + 16 * step * (to[axis] - from[axis]) + nudge[axis]);
            let mut near = exact.map(|part| (part + whole / 2).div_euclid(whole));
            let worst = (0..3).max_by_key(|&axis| (exact[axis] - near[axis] * whole).abs()).unwrap_or(0);
            near[worst] -= near.iter().sum::<i128>();
            Self::new(near[0].try_into().unwrap_or(end.q), near[1].try_into().unwrap_or(end.r))
        })
    }
}

/// The segment from the origin to the centre of another cell, less than 10,000 cells away.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    target: Offset,
    q: i64,
    r: i64,
    length_squared: i64,
}

impl Ray {
    pub(crate) fn new(target: Offset) -> Self {
        let (q, r) = (i64::from(target.q), i64::from(target.r));
        Self { target, q, r, length_squared: q * q + q * r + r * r }
    }

    /// Grows with how far along the ray `cell` lies: 0 at the origin, twice the squared length at the target.
    pub(crate) fn along(self, cell: Offset) -> i64 {
        (2 * self.q + self.r) * i64::from(cell.q) + (self.q + 2 * self.r) * i64::from(cell.r)
    }

    /// Grows with how far to one side `cell` lies: 0 on the ray, and negative on the other side.
    pub(crate) fn across(self, cell: Offset) -> i64 {
        self.q * i64::from(cell.r) - self.r * i64::from(cell.q)
    }

    /// [`Self::across`], if `cell` is between the ends.
    fn aside(self, cell: Offset) -> Option<i64> {
        let between = (1..2 * self.length_squared).contains(&self.along(cell));
        between.then(|| self.across(cell))
    }

    pub(crate) fn meets_pillar(self, solid: Offset) -> bool {
        self.aside(solid).is_some_and(|k| 9 * k * k < self.length_squared)
    }

    pub(crate) fn meets_joint(self, solid: Offset, adjacent: Offset) -> bool {
        self.aside(solid).zip(self.aside(adjacent)).is_some_and(|(a, b)| a * b < 0)
    }

    /// Whether it passes the centre of `cell` within half a hex's width.
    pub(crate) fn grazes(self, cell: Offset) -> bool {
        self.aside(cell).is_some_and(|k| 3 * k * k <= self.length_squared)
    }

    /// The one or two cells beside the ray in each ring between its ends, nearest ring first. Every cell that it
    /// grazes is among them, and so is an end of every joint that it meets.
    pub(crate) fn cells_beside(self) -> impl Iterator<Item = Offset> {
        // Turn the target into the wedge between Right and DownRight, where each ring is a straight row.
        let (turn, local) = (0..6)
            .map(|turn| (turn, self.target.rotated(-turn)))
            .find(|(_, local)| local.q >= 0 && local.r >= 0)
            .unwrap_or_default();
        let rings = local.q + local.r;
        let (outward, across) = (Direction::Right.rotated(turn).offset(), Direction::DownLeft.rotated(turn).offset());
        (1..rings).flat_map(move |ring| {
            let first = ring * local.r / rings;
            let last = (ring * local.r + rings - 1) / rings;
            (first..=last).map(move |place| outward * ring + across * place)
        })
    }
}
