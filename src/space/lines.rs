//! Single lines of sight, of any length.

use super::Ground;
use crate::hex::{Direction, Hex, Offset, Ray};

/// How open the line between two cells is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Exposure {
    /// Nothing solid is near it.
    Clear,
    /// It passes a solid's centre within half a hex's width.
    Cover,
    /// It meets a pillar or a joint, or one of its ends is a wall or no cell.
    Blocked,
}

impl Ground {
    /// How open the line between two cell centres is. It is the same both ways.
    ///
    /// A cell is solid for the line if it is a wall or its floor is higher than both ends. A solid is a round pillar
    /// as wide as a hex's side, and adjacent solids are joined by a wall of that width.
    ///
    /// ```
    /// # use hexmarch::hex::{Hex, Hexagon};
    /// # use hexmarch::space::{Builder, Exposure, Field};
    /// let ground = Builder::new()
    ///     .paint(Hexagon { center: Hex::ORIGIN, side: 4 }, |_| Field::open(0))
    ///     .paint(Hex::new(1, 0), |_| Field::wall(1))
    ///     .build()?;
    /// assert_eq!(ground.line(Hex::ORIGIN, Hex::new(2, 0)), Exposure::Blocked);
    /// assert_eq!(ground.line(Hex::ORIGIN, Hex::new(1, 1)), Exposure::Cover);
    /// assert_eq!(ground.line(Hex::ORIGIN, Hex::new(0, 2)), Exposure::Clear);
    /// # Ok::<(), hexmarch::space::BuildError>(())
    /// ```
    pub fn line(&self, from: Hex, to: Hex) -> Exposure {
        if [from, to].iter().any(|&end| self.field(end).is_none_or(super::Field::is_wall)) {
            return Exposure::Blocked;
        }
        let mut exposure = Exposure::Clear;
        if from.distance(to) <= 1 {
            return exposure;
        }
        for (_, effect) in self.solids_beside(from, to) {
            if effect == Exposure::Blocked {
                return effect;
            }
            exposure = exposure.max(effect);
        }
        exposure
    }

    /// The solids near the line between two cells, nearest ring first, each with what it alone does to the line.
    pub(super) fn solids_beside(&self, from: Hex, to: Hex) -> impl Iterator<Item = (Hex, Exposure)> {
        let level = [from, to].map(|end| self.field(end).map_or(0, super::Field::height));
        let solid =
            move |offset: Offset| self.field(from + offset).is_some_and(|f| f.is_solid_at(level[0].max(level[1])));
        let ray = Ray::new(to - from);
        ray.cells_beside().filter(move |&cell| solid(cell)).map(move |cell| {
            let joined = |way: &Direction| ray.meets_joint(cell, cell + way.offset()) && solid(cell + way.offset());
            let effect = if ray.meets_pillar(cell) || Direction::ALL.iter().any(joined) {
                Exposure::Blocked
            } else if ray.grazes(cell) {
                Exposure::Cover
            } else {
                Exposure::Clear
            };
            (from + cell, effect)
        })
    }

    /// The cells that the line from `from` to `to` passes within half a hex's width, in order, ending with `to`.
    /// It is empty unless both ends are cells.
    pub fn cells_along(&self, from: Hex, to: Hex) -> Vec<Hex> {
        if from == to || !self.contains(from) || !self.contains(to) {
            return Vec::new();
        }
        let ray = Ray::new(to - from);
        let grazed = ray.cells_beside().filter(|&cell| ray.grazes(cell)).map(|cell| from + cell);
        let mut cells: Vec<Hex> = grazed.filter(|&at| self.contains(at)).chain([to]).collect();
        cells.sort_by_key(|&at| ray.along(at - from));
        cells
    }
}
