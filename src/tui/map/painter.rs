//! Putting cells, and whatever moves over them, on the screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::contents::Scenery;
use super::glyph::{Glyph, Symbol};
use super::overlay::Overlay;
use super::projection::{Projection, Scale, Spot};
use crate::battle::{Unit, View};
use crate::hex::Direction::{DownLeft, DownRight, UpLeft, UpRight};
use crate::tui::look::Look;
use crate::tui::widgets::text::blank;

pub(in crate::tui) struct Painter<'a> {
    scenery: Scenery<'a>,
    pub projection: &'a Projection,
    pub look: &'a Look,
}

impl<'a> Painter<'a> {
    pub fn new(view: &'a View, look: &'a Look, overlay: &'a Overlay, projection: &'a Projection) -> Self {
        Self { scenery: Scenery::new(view, Some(view), look, overlay, projection), projection, look }
    }

    pub fn draw(&self, buffer: &mut Buffer) {
        let (scenery, projection) = (&self.scenery, self.projection);
        let cells = projection.window().filter_map(|at| scenery.contents(at));
        match projection.scale {
            Scale::Small => cells.for_each(|cell| self.put(buffer, projection.spot(cell.at), &[scenery.small(&cell)])),
            Scale::Large => cells.for_each(|cell| self.put(buffer, projection.spot(cell.at), &scenery.large(&cell))),
            Scale::Hexagons => {
                let all: FxHashMap<_, _> = cells.map(|cell| (cell.at, cell)).collect();
                for (&at, cell) in &all {
                    let ((left, top), beyond) = (projection.spot(at), |way| all.get(&(at + projection.meant(way))));
                    self.put(buffer, (left, top), &scenery.hexagon(cell));
                    for (way, across) in [(DownLeft, 0), (DownRight, 5)] {
                        self.put(
                            buffer,
                            (left + across, top + 2),
                            scenery.slope(Some(cell), beyond(way), way).as_slice(),
                        );
                    }
                    for (way, across) in
                        [(UpLeft, 0), (UpRight, 5)].into_iter().filter(|&(way, _)| beyond(way).is_none())
                    {
                        self.put(
                            buffer,
                            (left + across, top - 1),
                            scenery.slope(None, Some(cell), way.opposite()).as_slice(),
                        );
                    }
                }
            }
        }
    }

    fn put<const WIDTH: usize>(&self, buffer: &mut Buffer, (left, top): Spot, rows: &[[Glyph<'_>; WIDTH]]) {
        for (row, glyphs) in (top..).zip(rows) {
            for (column, &(symbol, style)) in (left..).zip(glyphs) {
                let Some(cell) = self.projection.position((column, row)).and_then(|at| buffer.cell_mut(at)) else {
                    continue;
                };
                let is_cut = |text: &str| text.width() > 1 && self.projection.position((column + 1, row)).is_none();
                match symbol {
                    Symbol::Char(c) => cell.set_char(c),
                    Symbol::Text(text) if text.is_empty() || is_cut(text) => cell.set_char(' '),
                    Symbol::Text(text) => cell.set_symbol(text),
                }
                .set_style(style);
            }
        }
    }

    /// Writes narrow characters over the map, from any column. With no background of their own, they keep the map's.
    pub fn write(&self, buffer: &mut Buffer, (left, row): Spot, text: impl IntoIterator<Item = char>, style: Style) {
        for (column, c) in (left..).zip(text) {
            let Some(at) = self.projection.position((column, row)).filter(|&at| buffer.area.contains(at)) else {
                continue;
            };
            let ground = Style::new().bg(buffer[at].bg);
            blank(buffer, Rect::new(at.x, at.y, 1, 1), self.look);
            buffer[at].set_char(c).set_style(ground.patch(style));
        }
    }

    /// Fills the inside of a cell whose spot is given.
    pub fn fill(&self, buffer: &mut Buffer, (left, top): Spot, sign: char, style: Style) {
        let (inset, columns, rows) = self.projection.scale.inside();
        for row in top..top + rows {
            self.write(buffer, (left + inset, row), (0..columns).map(|_| sign), style);
        }
    }

    /// Draws a unit as if its cell were at any spot.
    pub fn sprite(&self, buffer: &mut Buffer, (left, top): Spot, unit: &Unit) {
        let (inset, ..) = self.projection.scale.inside();
        let (mut block, nothing) = ([[(Symbol::Char('\0'), Style::new()); 8]; 2], Symbol::Char('\0'));
        if self.projection.scale == Scale::Small {
            block[0][1..3].copy_from_slice(&self.scenery.small_unit(unit));
        } else {
            self.scenery.large_unit(&mut block, unit);
        }
        for (row, glyphs) in (top..).zip(block) {
            for (column, glyph) in (left + inset - 1..).zip(glyphs).filter(|(_, (symbol, _))| *symbol != nothing) {
                if let (Symbol::Char(c), style) = glyph {
                    self.write(buffer, (column, row), [c], style);
                }
            }
        }
    }
}
