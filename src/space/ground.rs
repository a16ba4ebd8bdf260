//! The cells of a map and their fields.

use super::Field;
use super::bits::Bits;
use super::layout::{Index, Layout};
use crate::hex::{Bounds, Direction, Hex};

/// The cells of a map and their fields. A [`Builder`](super::Builder) makes one.
#[derive(Clone, Debug)]
pub struct Ground {
    pub(super) layout: Layout,
    pub(super) fields: Vec<Option<Field>>,
    pub(super) present: Bits,
    /// For each level up to the highest floor, the cells that are solid at it. The last holds only walls.
    pub(super) solids: Vec<Bits>,
    /// The cells with a neighbour at another height.
    pub(super) uneven: Bits,
    cell_count: usize,
}

impl PartialEq for Ground {
    fn eq(&self, other: &Self) -> bool {
        self.layout == other.layout && self.fields == other.fields
    }
}

impl Eq for Ground {}

impl Ground {
    pub(super) fn new(layout: Layout, fields: Vec<Option<Field>>) -> Self {
        let highest = fields.iter().map(|field| field.map_or(0, Field::height)).max().unwrap_or(0);
        let present = Bits::of(&fields, Option::is_some);
        let solid_at = |level| Bits::of(&fields, |field| field.unwrap_or(Field::open(0)).is_solid_at(level));
        let (solids, cell_count) = ((0..=highest).map(solid_at).collect(), fields.iter().flatten().count());
        let uneven = if highest == 0 { Bits::default() } else { uneven_cells(&layout, &fields) };
        Self { layout, fields, present, solids, uneven, cell_count }
    }

    /// Changes a cell that exists.
    pub(super) fn set(&mut self, index: Index, field: Field) {
        self.fields[index as usize] = Some(field);
        let levels = self.solids.len().max(usize::from(field.height()) + 1);
        if let Some(walls) = self.solids.last().filter(|_| levels > self.solids.len()).cloned() {
            self.solids.resize(levels, walls);
        }
        (0..).zip(&mut self.solids).for_each(|(level, solids)| solids.set(index, field.is_solid_at(level)));
        for cell in self.round(index).into_iter().chain([index]) {
            let height = |cell: Index| self.fields.get(cell as usize)?.map(Field::height);
            let is_uneven = |own| self.round(cell).into_iter().filter_map(height).any(|other| other != own);
            self.uneven.put(cell, height(cell).is_some_and(is_uneven), &self.layout);
        }
    }

    pub(super) fn round(&self, index: Index) -> [Index; 6] {
        Direction::ALL.map(|direction| self.layout.neighbor(index, direction))
    }

    /// The index and the field of a cell that exists.
    #[inline]
    pub(super) fn locate(&self, at: Hex) -> Option<(Index, Field)> {
        let index = self.layout.index(at)?;
        Some((index, self.fields[index as usize]?))
    }

    /// The field at `at`, or `None` where there is no cell.
    #[inline]
    pub fn field(&self, at: Hex) -> Option<Field> {
        self.locate(at).map(|(_, field)| field)
    }

    /// Whether there is a cell at `at`.
    pub fn contains(&self, at: Hex) -> bool {
        self.field(at).is_some()
    }

    /// The number of cells.
    pub const fn cell_count(&self) -> usize {
        self.cell_count
    }

    /// The smallest box that holds every cell.
    pub const fn bounds(&self) -> Bounds {
        self.layout.bounds
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Hex, Field)> {
        (0..).zip(&self.fields).filter_map(|(index, field)| field.map(|field| (self.layout.hex(index), field)))
    }

    /// The connected groups of wall cells. Each is in reading order, and they are sorted by their first cells.
    pub fn wall_blocks(&self) -> Vec<Vec<Hex>> {
        let mut unlisted = self.solids.last().cloned().unwrap_or_default();
        let mut blocks = Vec::new();
        for (first, _) in (0..).zip(&self.fields) {
            if !unlisted.get(first) {
                continue;
            }
            unlisted.set(first, false);
            let (mut block, mut spread) = (vec![first], 0);
            while let Some(&wall) = block.get(spread) {
                spread += 1;
                for next in self.round(wall) {
                    if unlisted.get(next) {
                        unlisted.set(next, false);
                        block.push(next);
                    }
                }
            }
            block.sort_unstable();
            blocks.push(block.into_iter().map(|index| self.layout.hex(index)).collect());
        }
        blocks
    }
}

fn uneven_cells(layout: &Layout, fields: &[Option<Field>]) -> Bits {
    let heights: Vec<u8> = fields.iter().map(|field| field.map_or(u8::MAX, Field::height)).collect();
    let mut uneven = vec![false; fields.len()];
    for direction in [Direction::Right, Direction::DownRight, Direction::DownLeft] {
        let distance = layout.neighbor(0, direction) as usize;
        for end in [0, distance] {
            for (uneven, (&here, &next)) in uneven[end..].iter_mut().zip(heights.iter().zip(&heights[distance..])) {
                *uneven |= here != next && here.max(next) != u8::MAX;
            }
        }
    }
    Bits::of(&uneven, |&uneven| uneven)
}
