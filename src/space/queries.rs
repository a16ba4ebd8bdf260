//! Finding objects: in a cone, in a shape or along a line, on the map or in a viewer's own frame.

use super::{Exposure, Field, OrnamentId, Space, TokenId};
use crate::hex::{Cone, Frame, Hex, Ray, Shape};

/// A token or an ornament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Object {
    /// A token.
    Token(TokenId),
    /// An ornament.
    Ornament(OrnamentId),
}

/// What a shot meets first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hit {
    /// A wall or high ground that blocks the line.
    Solid,
    /// A token whose centre the line passes within half a hex's width.
    Token(TokenId),
}

impl<T, O, E> Space<T, O, E> {
    /// The objects on some cells, in their order. On each cell the token comes first.
    pub fn objects_on(&self, cells: impl IntoIterator<Item = Hex>) -> Vec<(Hex, Object)> {
        let mut found = Vec::new();
        for at in cells {
            found.extend(self.holder(at).map(|id| (at, Object::Token(id))));
            found.extend(self.ornaments_at(at).map(|(id, _)| (at, Object::Ornament(id))));
        }
        found
    }

    /// The objects in a shape, seen or not.
    pub fn objects_in(&self, shape: &impl Shape) -> Vec<(Hex, Object)> {
        self.objects_on(shape.cells())
    }

    /// The objects that a viewer sees in its cone, those on its own cell included.
    pub fn objects_seen(&self, viewer: Hex, cone: Cone) -> Vec<(Hex, Object)> {
        self.objects_on(self.ground.sight(viewer, cone).iter())
    }

    /// The objects [along a line](super::Ground::cells_along), nearest first, through any solid.
    pub fn objects_along(&self, from: Hex, to: Hex) -> Vec<(Hex, Object)> {
        self.objects_on(self.ground.cells_along(from, to))
    }

    /// The first solid or token met on the way from one cell to another. What stands on `from` does not count, and
    /// nothing is met unless both are cells.
    ///
    /// ```
    /// # use hexmarch::hex::{Hex, Hexagon};
    /// # use hexmarch::space::{Builder, Field, Hit, Space};
    /// # let ground = Builder::new().paint(Hexagon { center: Hex::ORIGIN, side: 6 }, |_| Field::open(0)).build()?;
    /// let mut space: Space<&str> = Space::new(ground);
    /// let bystander = space.place_token(Hex::new(2, 0), "bystander")?;
    /// assert_eq!(space.hit_test(Hex::ORIGIN, Hex::new(4, 0)), Some((Hex::new(2, 0), Hit::Token(bystander))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hit_test(&self, from: Hex, to: Hex) -> Option<(Hex, Hit)> {
        let (_, end) = self.ground.field(from).zip(self.ground.field(to)).filter(|_| from != to)?;
        let blocking = self.ground.solids_beside(from, to).filter(|&(_, effect)| effect == Exposure::Blocked);
        let solids = blocking.map(|(at, _)| at).chain(end.is_wall().then_some(to)).map(|at| (at, Hit::Solid));
        let along = self.ground.cells_along(from, to);
        let tokens = along.into_iter().filter_map(|at| Some((at, Hit::Token(self.holder(at)?))));
        let ray = Ray::new(to - from);
        solids.chain(tokens).min_by_key(|&(at, _)| ray.along(at - from))
    }

    /// The same questions in the coordinates of `frame`.
    pub const fn viewer(&self, frame: Frame) -> Viewer<'_, T, O, E> {
        Viewer { space: self, frame }
    }
}

/// A space as one viewer has it: every cell asked about or answered is in its own [`Frame`], with itself at the
/// origin facing `Right`.
///
/// ```
/// # use hexmarch::hex::{Cone, Direction, Frame, Hex, Hexagon};
/// # use hexmarch::space::{Builder, Field, Object, Space};
/// # let ground = Builder::new().paint(Hexagon { center: Hex::ORIGIN, side: 6 }, |_| Field::open(0)).build()?;
/// let mut space: Space<&str> = Space::new(ground);
/// let prey = space.place_token(Hex::new(-2, 0), "prey")?;
///
/// let hunter = space.viewer(Frame { origin: Hex::new(1, 0), facing: Direction::Left });
/// let ahead = Cone::new(Direction::Right, 1, 6)?;
/// assert_eq!(hunter.objects_seen(ahead), [(Hex::new(3, 0), Object::Token(prey))]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Viewer<'a, T, O, E> {
    space: &'a Space<T, O, E>,
    frame: Frame,
}

impl<T, O, E> Viewer<'_, T, O, E> {
    fn localized(&self, mut found: Vec<(Hex, Object)>) -> Vec<(Hex, Object)> {
        for (at, _) in &mut found {
            *at = self.frame.to_local(*at);
        }
        found
    }

    /// The field of a cell.
    pub fn field(&self, at: Hex) -> Option<Field> {
        self.space.ground.field(self.frame.to_world(at))
    }

    /// The cells seen in a cone, in the viewer's own reading order.
    pub fn sight(&self, cone: Cone) -> Vec<Hex> {
        let sight =
            self.space.ground.sight(self.frame.origin, cone.turned_to(self.frame.direction_to_world(cone.facing())));
        let mut cells: Vec<Hex> = sight.iter().map(|at| self.frame.to_local(at)).collect();
        cells.sort_unstable();
        cells
    }

    /// How open the line to a cell is.
    pub fn line(&self, to: Hex) -> Exposure {
        self.space.ground.line(self.frame.origin, self.frame.to_world(to))
    }

    /// The objects seen in a cone.
    pub fn objects_seen(&self, cone: Cone) -> Vec<(Hex, Object)> {
        self.objects_in(&self.sight(cone))
    }

    /// The objects in a shape, seen or not.
    pub fn objects_in(&self, shape: &impl Shape) -> Vec<(Hex, Object)> {
        self.localized(self.space.objects_on(shape.cells().map(|at| self.frame.to_world(at))))
    }

    /// The objects along the line to a cell, nearest first.
    pub fn objects_along(&self, to: Hex) -> Vec<(Hex, Object)> {
        self.localized(self.space.objects_along(self.frame.origin, self.frame.to_world(to)))
    }

    /// The first solid or token met on the way to a cell.
    pub fn hit_test(&self, to: Hex) -> Option<(Hex, Hit)> {
        let (at, hit) = self.space.hit_test(self.frame.origin, self.frame.to_world(to))?;
        Some((self.frame.to_local(at), hit))
    }
}
