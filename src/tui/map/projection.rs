//! The one projection from cells to the screen and back.

use ratatui::layout::{Position, Rect};

use crate::hex::{Bounds, Direction, Hex};
use crate::space::Ground;
use crate::tui::CellSize;

/// How near to the edge of the window the focus may come before it scrolls, in text columns and rows.
const MARGIN: (i64, i64) = (10, 3);

/// A text column and a row of the turned map. A cell's spot is the left of its first row of text.
pub(in crate::tui) type Spot = (i64, i64);

/// The size that cells are drawn at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Scale {
    Small,
    Large,
    Hexagons,
}

impl Scale {
    /// Half the columns of a cell, and the rows from one cell to the next.
    pub const fn pitch(self) -> (i64, i64) {
        [(2, 1), (4, 2), (5, 3)][self as usize]
    }

    /// The columns left of a cell's inside, and the columns and rows of that.
    pub const fn inside(self) -> (i64, i64, i64) {
        [(1, 2, 1), (1, 6, 2), (2, 6, 2)][self as usize]
    }

    /// The rows by which the tips of the top cells stand above their text.
    const fn tip(self) -> i64 {
        matches!(self, Self::Hexagons) as i64
    }

    /// The columns and rows that a whole map takes.
    pub const fn extent(self, bounds: Bounds) -> (i64, i64) {
        let (half, rows) = self.pitch();
        (half * (bounds.right - bounds.left + 2), rows * bounds.rows() + self.tip())
    }

    /// The size that a key chooses after this.
    pub const fn next(self) -> CellSize {
        [CellSize::Large, CellSize::Hexagons, CellSize::Small][self as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::tui) struct Projection {
    /// Clockwise sixths.
    pub rotation: i32,
    pub scale: Scale,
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
        Self { rotation, scale: Scale::Small, bounds, area: Rect::ZERO, corner: (2 * bounds.left, bounds.top) }
    }

    /// The same window on another map, or on this one turned.
    pub fn carried_to(self, ground: &Ground, rotation: i32) -> Self {
        Self { area: self.area, corner: self.corner, scale: self.scale, ..Self::new(ground, rotation) }
    }

    /// The same at another size, with the same cell in the middle of the window.
    pub fn at_scale(self, scale: Scale) -> Self {
        let (across, down) = (i64::from(self.area.width / 2), i64::from(self.area.height / 2));
        let (old, new) = (self.scale.pitch(), scale.pitch());
        let corner = ((self.corner.0 + across) * new.0 / old.0 - across, (self.corner.1 + down) * new.1 / old.1 - down);
        Self { scale, corner, ..self }
    }

    /// Where a cell is on the turned map, in half cells across and in rows of cells.
    pub fn place(&self, at: Hex) -> (i64, i64) {
        let turned = at.rotated(self.rotation);
        (turned.column(), turned.r.into())
    }

    /// The cell of which a place is the left or the right half.
    pub fn cell_at(&self, (column, row): (i64, i64)) -> Hex {
        Hex::from_column(column, row.try_into().unwrap_or_default()).rotated(-self.rotation)
    }

    pub fn spot(&self, at: Hex) -> Spot {
        let ((column, row), (half, rows)) = (self.place(at), self.scale.pitch());
        (half * column, rows * row)
    }

    /// The cell that most of a spot shows.
    pub fn cell(&self, (column, row): Spot) -> Hex {
        let (half, rows) = self.scale.pitch();
        let place = (column.div_euclid(half), row.div_euclid(rows));
        let (left, top) = self.spot(self.cell_at(place));
        let is_tip_of_next = row - top == 2 && !(2..8).contains(&(column - left));
        self.cell_at((place.0, place.1 + i64::from(is_tip_of_next)))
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

    /// Every position that is in the window or shares an edge there, whether the map has a cell on it or not.
    pub fn window(&self) -> impl Iterator<Item = Hex> {
        let ((left, top), (half, rows)) = (self.corner, self.scale.pitch());
        let (first, last) = (top.div_euclid(rows), (top + i64::from(self.area.height)).div_euclid(rows));
        let columns = left.div_euclid(half)..=(left + i64::from(self.area.width)).div_euclid(half) + 1;
        (first.max(self.bounds.top)..=last.min(self.bounds.bottom))
            .flat_map(move |row| columns.clone().step_by(2).map(move |column| self.cell_at((column, row))))
    }

    /// Whether anything within `radius` cells of `at` could be in the window.
    pub fn is_near(&self, at: Hex, radius: u32) -> bool {
        let ((column, row), (half, rows), radius) = (self.spot(at), self.scale.pitch(), i64::from(radius) + 1);
        let (across, down) = (2 * half * radius, rows * radius);
        (-across..i64::from(self.area.width) + across).contains(&(column - self.corner.0))
            && (-down..i64::from(self.area.height) + down).contains(&(row - self.corner.1))
    }

    /// The spot at the top left of the whole map.
    const fn origin(&self) -> Spot {
        let (half, rows) = self.scale.pitch();
        (half * self.bounds.left, rows * self.bounds.top - self.scale.tip())
    }

    /// Whether the map goes on past the left, right, top and bottom of the window.
    pub fn overflow(&self) -> [bool; 4] {
        let ((left, top), (columns, rows)) = (self.origin(), self.scale.extent(self.bounds));
        let (right, bottom) = (self.corner.0 + i64::from(self.area.width), self.corner.1 + i64::from(self.area.height));
        [self.corner.0 > left, right < left + columns, self.corner.1 > top, bottom < top + rows]
    }

    pub const fn scroll(&mut self, rows: i64) {
        self.corner.1 += rows;
    }

    /// Centres a map that fits the area, and scrolls one that does not to show `focus`. Small cells scroll just enough.
    /// Larger ones put it in the middle, so that the next steps do not each redraw the whole window.
    pub fn frame(&mut self, area: Rect, focus: Option<Spot>) {
        let leaps = self.scale != Scale::Small;
        let axis = |corner: i64, first: i64, length: i64, room: i64, focus: Option<(i64, i64)>, margin: i64| {
            if length <= room {
                return first - (room - length) / 2;
            }
            let inside = |(start, end): (i64, i64)| {
                let margin = margin.min(room / 3).min(i64::midpoint(room - end, start));
                let nearest = corner.max(end + margin - room).min(start - margin).clamp(first, first + length - room);
                if leaps && nearest != corner { i64::midpoint(start, end - room) } else { nearest }
            };
            focus.map_or(corner, inside).clamp(first, first + length - room)
        };
        let ((left, top), (columns, rows), (half, pitch)) =
            (self.origin(), self.scale.extent(self.bounds), self.scale.pitch());
        let (across, down) = (focus.map(|(x, _)| (x, x + 2 * half)), focus.map(|(_, y)| (y, y + pitch)));
        self.area = area;
        self.corner = (
            axis(self.corner.0, left, columns, area.width.into(), across, MARGIN.0),
            axis(self.corner.1, top, rows, area.height.into(), down, MARGIN.1),
        );
    }
}
