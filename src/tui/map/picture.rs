//! The whole map as printed text.

use std::io::{self, Write};

use ratatui::style::Style;
use rustc_hash::FxHashMap;

use super::contents::Scenery;
use super::glyph::{Glyph, Symbol};
use super::overlay::{Cells, Overlay};
use super::projection::Projection;
use crate::battle::Board;
use crate::hex::Hex;
use crate::space::Field;
use crate::tui::Look;
use crate::tui::look::escape_code;

/// What `hexmarch show` prints.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// Clockwise sixths of a turn.
    pub rotation: i32,
    /// Cells to draw as `(  )`.
    pub reach: Vec<Hex>,
    /// If given, every other cell is drawn as unseen.
    pub sight: Option<Vec<Hex>>,
    /// Whether each cell has its coordinates under it.
    pub coords: bool,
    /// Whether to print colours.
    pub styled: bool,
}

impl Picture {
    /// Prints the map between two rules, a row at a time.
    pub fn print(&self, board: &Board, look: &Look, out: &mut impl Write) -> io::Result<()> {
        let (ground, seen) = (board.ground(), self.sight.as_ref().map(|cells| cells.iter().copied().collect()));
        let overlay = Overlay { reach: self.reach.iter().copied().collect(), seen, ..Overlay::default() };
        let projection = Projection::new(ground, self.rotation);
        // With no view, each cell keeps its own brackets and key, so that a bare map can be pasted back as a grid.
        let (scenery, bounds) = (Scenery::new(board, None, look, &overlay, &projection), projection.bounds);
        let label = |at: Hex| format!("{},{}", at.q, at.r);
        let widest_label = self.coords.then(|| ground.cells().map(|(at, _)| label(at).len()).max()).flatten();
        let half = widest_label.map_or(2, |width| width / 2 + 1).max(2);
        let indent = |column: i64| usize::try_from(column - bounds.left).unwrap_or(0) * half;

        // Every other cell looks like any with its field, so each field is painted once.
        let space = board.space();
        let things = board
            .units()
            .map(|(at, _)| at)
            .chain(space.ornaments().map(|(_, at, _)| at))
            .chain(space.edge_things().flat_map(|(edge, _)| edge.cells()));
        let marked = self
            .reach
            .iter()
            .chain(self.sight.iter().flatten())
            .copied()
            .chain(board.setup().goals())
            .chain(board.setup().hold.iter().copied());
        let (special, mut by_field): (Cells, FxHashMap<Field, String>) =
            (things.chain(marked).collect(), FxHashMap::default());
        let text = |at| scenery.contents(at).map(|cell| self.text(scenery.small(&cell), look)).unwrap_or_default();

        let rule = "=".repeat(indent(bounds.right) + 2 * half + 2);
        writeln!(out, "{rule}")?;
        let (mut cells, mut labels) = (String::new(), String::new());
        for row in bounds.top..=bounds.bottom {
            let mut printed = 0;
            for column in (bounds.left + ((bounds.left + row) & 1)..=bounds.right).step_by(2) {
                let at = projection.cell_at((column, row));
                let Some(field) = ground.field(at) else { continue };
                let start = 1 + indent(column) + half - 2;
                cells.extend(std::iter::repeat_n(' ', start - printed));
                if special.contains(&at) {
                    cells += &text(at);
                } else {
                    cells += by_field.entry(field).or_insert_with(|| text(at));
                }
                printed = start + 4;
                if self.coords {
                    let label = label(at);
                    labels.extend(std::iter::repeat_n(' ', (start + 2).saturating_sub(label.len() / 2 + labels.len())));
                    labels += &label;
                }
            }
            writeln!(out, "{}", if cells.is_empty() { " ." } else { &cells })?;
            if self.coords {
                writeln!(out, "{labels}")?;
            }
            cells.clear();
            labels.clear();
        }
        writeln!(out, "{rule}")
    }

    fn text(&self, face: [Glyph<'_>; 4], look: &Look) -> String {
        let (mut line, mut in_force) = (String::new(), None);
        for (symbol, style) in face {
            if self.styled && in_force.replace(style) != Some(style) {
                let Style { fg, bg, add_modifier, .. } = look.base().patch(style);
                let (fg, bg) = look.fit(fg.unwrap_or_default(), bg.unwrap_or_default());
                line += &escape_code(fg, bg, add_modifier);
            }
            match symbol {
                Symbol::Char(c) => line.push(c),
                Symbol::Text(text) => line += text,
            }
        }
        if self.styled {
            line += "\x1b[0m";
        }
        line
    }
}
