//! Changing cells after a map is built.

use std::sync::Arc;

use super::{Field, Ground, Space};
use crate::hex::Hex;

impl<T, O, E: Clone> Space<T, O, E> {
    /// Gives some cells new fields, and skips any that the map lacks. Other copies keep the old ground.
    ///
    /// It takes time in proportion to the whole map, so change many cells in one call.
    ///
    /// ```
    /// # use hexmarch::hex::{Hex, Hexagon};
    /// # use hexmarch::space::{Builder, Field, Space};
    /// let ground = Builder::new().paint(Hexagon { center: Hex::ORIGIN, side: 2 }, |_| Field::open(0)).build()?;
    /// let before: Space = Space::new(ground);
    /// let mut after = before.clone();
    /// after.repaint([(Hex::ORIGIN, Field::wall(1))]);
    /// assert_eq!(after.ground().field(Hex::ORIGIN), Some(Field::wall(1)));
    /// assert_eq!(before.ground().field(Hex::ORIGIN), Some(Field::open(0)));
    /// # Ok::<(), hexmarch::space::BuildError>(())
    /// ```
    pub fn repaint(&mut self, changes: impl IntoIterator<Item = (Hex, Field)>) {
        let mut fields = self.ground.fields.clone();
        for (at, field) in changes {
            if let Some((index, _)) = self.ground.locate(at) {
                fields[index as usize] = Some(field);
            }
        }
        self.lay_on(Arc::new(Ground::new(self.ground.layout, fields)));
    }

    /// Takes a ground that has the same cells as its own.
    pub(crate) fn lay_on(&mut self, ground: Arc<Ground>) {
        let mut rough = ground.uneven.clone();
        for (index, _) in self.edge_things().flat_map(|(edge, _)| edge.cells()).filter_map(|at| ground.locate(at)) {
            rough.insert(index, &ground.layout);
        }
        Arc::make_mut(&mut self.edges).rough = rough;
        self.ground = ground;
    }
}
