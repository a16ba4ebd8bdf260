//! Changing cells after a map is built.

use std::sync::Arc;

use super::{Field, PlaceError, Space};
use crate::hex::Hex;

impl<T, O, E: Clone> Space<T, O, E> {
    /// Gives a cell a new field, and gives back its old one. Everything on the map stays, and keeps its id.
    ///
    /// Other copies of the space keep the old ground, so the first change after a copy is made copies the cells.
    ///
    /// ```
    /// # use hexmarch::hex::{Hex, Hexagon};
    /// # use hexmarch::space::{Builder, Field, Space};
    /// let ground = Builder::new().paint(Hexagon { center: Hex::ORIGIN, side: 2 }, |_| Field::open(0)).build()?;
    /// let before: Space = Space::new(ground);
    /// let mut after = before.clone();
    /// after.set_field(Hex::ORIGIN, Field::wall(1))?;
    /// assert_eq!(after.ground().field(Hex::ORIGIN), Some(Field::wall(1)));
    /// assert_eq!(before.ground().field(Hex::ORIGIN), Some(Field::open(0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_field(&mut self, at: Hex, field: Field) -> Result<Field, PlaceError> {
        let (index, old) = self.ground.locate(at).ok_or(PlaceError::NoCell(at))?;
        Arc::make_mut(&mut self.ground).set(index, field);
        if field.height() != old.height() {
            let (ground, edges) = (&self.ground, Arc::make_mut(&mut self.edges));
            for cell in ground.round(index).into_iter().chain([index]) {
                edges.rough.put(cell, ground.uneven.get(cell) || edges.beside.get(cell), &ground.layout);
            }
        }
        Ok(old)
    }

    /// The same for some cells. It skips any that the map lacks.
    pub fn repaint(&mut self, changes: impl IntoIterator<Item = (Hex, Field)>) {
        for (at, field) in changes {
            self.set_field(at, field).ok();
        }
    }

    /// Takes a ground that has the same cells as its own.
    #[cfg(feature = "game")]
    pub(crate) fn lay_on(&mut self, ground: Arc<super::Ground>) {
        let mut rough = ground.uneven.clone();
        for (index, _) in self.edge_things().flat_map(|(edge, _)| edge.cells()).filter_map(|at| ground.locate(at)) {
            rough.insert(index, &ground.layout);
        }
        Arc::make_mut(&mut self.edges).rough = rough;
        self.ground = ground;
    }
}
