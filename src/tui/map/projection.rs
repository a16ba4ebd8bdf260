//! The one projection from cells to the screen and back.

use ratatui::layout::{Position, Rect};

use crate::hex::{Bounds, Direction, Hex};
use crate::space::Ground;

/// How near to the edge of the window the focus may come before it scrolls, in text columns and rows.
const MARGIN: (i64, i64) = (10, 3);

/// A text column and a row of the turned map. A cell's spot is its left bracket.
pub(in crate::tui) type Spot = (i64, i64);

#[derive(Clone, Copy, Debug)]
pub(in crate::tui) struct Projection {
    /// Clockwise sixths.
    pub rotation: i32,
    /// The box of the turned map.
    pub bounds: Bounds,
    pub area: Rect,
    /// The spot at the top left of the area.
    corner: Spot,
}

impl Projection {
    pub fn new(ground: &Ground, rotation: i32) -> Self {
        let rotation = rotation.rem_euclid(6);
        let turned = || ground.cells().map(|(at, _)| Bounds::of(at.rotated(rotation))).reduce(Bounds::union);
        let bounds = (rotation != 0).then(turned).flatten().unwrap_or(ground.bounds());
        Self { rotation, bounds, area: Rect::ZERO, corner: (2 * bounds.left, bounds.top) }
    }

    /// The same window on another map, or on this one turned.
    pub fn carried_to(self, ground: &Ground, rotation: i32) -> Self {
        Self { area: self.area, corner: self.corner, ..Self::new(ground, rotation) }
    }

    pub fn spot(&self, at: Hex) -> Spot {
        let turned = at.rotated(self.rotation);
        (2 * turned.column(), turned.r.into())
    }

    /// The cell whose four columns hold a spot.
    pub fn cell(&self, (column, row): Spot) -> Hex {
        Hex::from_column(column >> 1, row.try_into().unwrap_or_default()).rotated(-self.rotation)
    }

    pub const fn shown(&self, direction: Direction) -> Direction {
        direction.rotated(self.rotation)
    }

    pub const fn meant(&self, on_screen: Direction) -> Direction {
        on_screen.rotated(-self.rotation)
    }

    /// Where a spot is on the screen, if it is in the window.
    pub fn position(&self, (column, row): Spot) -> Option<Position> {
        let x = u16::try_from(column - self.corner.0).ok().filter(|&x| x < self.area.width)?;
        let y = u16::try_from(row - self.corner.1).ok().filter(|&y| y < self.area.height)?;
        Some(Position::new(self.area.x + x, self.area.y + y))
    }

    pub fn cell_under(&self, x: u16, y: u16) -> Option<Hex> {
        let spot = || (self.corner.0 + i64::from(x - self.area.x), self.corner.1 + i64::from(y - self.area.y));
        self.area.contains(Position::new(x, y)).then(|| self.cell(spot()))
    }

    /// Every position that is at least partly in the window, whether the map has a cell there or not.
    pub fn window(&self) -> impl Iterator<Item = Hex> {
        let ((left, top), width) = (self.corner, i64::from(self.area.width));
        let rows = top.max(self.bounds.top)..(top + i64::from(self.area.height)).min(self.bounds.bottom + 1);
        rows.flat_map(move |row| (left..left + width + 4).step_by(4).map(move |column| self.cell((column, row))))
    }

    /// Whether anything within `radius` cells of `at` could be in the window.
    pub fn is_near(&self, at: Hex, radius: u32) -> bool {
        let ((column, row), radius) = (self.spot(at), i64::from(radius) + 1);
        (-4 * radius..i64::from(self.area.width) + 4 * radius).contains(&(column - self.corner.0))
            && (-radius..i64::from(self.area.height) + radius).contains(&(row - self.corner.1))
    }

    /// Whether the map goes on past the left, right, top and bottom of the window.
    pub fn overflow(&self) -> [bool; 4] {
        let (left, top) = self.corner;
        let (right, bottom) = (left + i64::from(self.area.width), top + i64::from(self.area.height));
        [
            left > 2 * self.bounds.left,
            right < 2 * self.bounds.right + 4,
            top > self.bounds.top,
            bottom <= self.bounds.bottom,
        ]
    }

    pub const fn scroll(&mut self, rows: i64) {
        self.corner.1 += rows;
    }

    /// Centres a map that fits the area, and scrolls one that does not just enough to show `focus`.
    pub fn frame(&mut self, area: Rect, focus: Option<Spot>) {
        let axis = |corner: i64, first: i64, length: i64, room: i64, focus: Option<(i64, i64)>, margin: i64| {
            if length <= room {
                return first - (room - length) / 2;
            }
            let margin = margin.min(room / 3);
            let corner = focus.map_or(corner, |(start, end)| corner.max(end + margin - room).min(start - margin));
            corner.clamp(first, first + length - room)
        };
        let (bounds, across, down) = (self.bounds, focus.map(|(x, _)| (x, x + 4)), focus.map(|(_, y)| (y, y + 1)));
        self.area = area;
        self.corner = (
            axis(self.corner.0, 2 * bounds.left, bounds.text_columns(), area.width.into(), across, MARGIN.0),
            axis(self.corner.1, bounds.top, bounds.rows(), area.height.into(), down, MARGIN.1),
        );
    }
}
