//! A cell as a hexagon: the two rows of a large cell between rims, and a row of slopes that it shares with the cells below.
//!
//! With enough colours the shapes are blocks, and else they are outlines.

use ratatui::style::Style;

use super::contents::{Contents, Fixture, Frame, Scenery};
use super::glyph::{Glyph, Symbol};
use crate::battle::Progress;
use crate::content::{Rgb, Team};
use crate::hex::Direction::{self, Left, Right};
use crate::tui::GlyphSet;
use crate::tui::look::{color, ink, mix};

/// An edge that falls to the right, from the tip of the lower cell to that of the upper.
const BLOCKS: [char; 5] = ['▇', '▆', '▄', '▂', '▁'];
const FENCE: [char; 5] = ['▀', '▀', '■', '▄', '▄'];
const OUTLINE: [char; 5] = ['\'', '-', '-', '.', '_'];

impl<'a> Scenery<'a> {
    /// The colour that fills a cell. No two neighbours have the same shade, so that each stands out with no outline.
    fn fill(&self, cell: &Contents<'_, '_>) -> Rgb {
        let (theme, shade) =
            (&self.look.theme, [0, 3, 6][(cell.at.q - cell.at.r).rem_euclid(3).unsigned_abs() as usize]);
        let ground = cell.unit.map_or_else(|| mix(cell.background, theme.ink, shade), |unit| self.unit_ground(unit));
        match cell.frame {
            Frame::Cursor => mix(ground, theme.cursor, 30),
            Frame::Objective => mix(ground, theme.accent, 30),
            Frame::Visit => mix(ground, theme.good, 30),
            _ => ground,
        }
    }

    /// The colour of an edge of a cell if the unit there has that side in its cone.
    fn guard(&self, cell: &Contents<'_, '_>, on_screen: Direction) -> Option<Rgb> {
        let unit = cell.unit.filter(|unit| unit.cone().spans(self.projection.meant(on_screen).offset()))?;
        let dimming = if unit.progress == Progress::Spent { 35 } else { 0 };
        Some(mix(self.look.team_color(unit.team), self.look.theme.paper, dimming))
    }

    /// The two rows of text, with the left and the right edge.
    pub(super) fn hexagon(&self, cell: &Contents<'a, '_>) -> [[Glyph<'a>; 10]; 2] {
        let (has_blocks, (pair, style)) = (self.look.has_blocks(), self.brackets(cell));
        let ground = if has_blocks { self.fill(cell) } else { cell.background };
        let is_told_by_colour = has_blocks
            && matches!(cell.frame, Frame::Reach | Frame::Fog | Frame::Spent | Frame::Objective | Frame::Visit);
        let brackets =
            if cell.frame == Frame::Plain || is_told_by_colour { ([' '; 2], Style::new()) } else { (pair, style) };
        let [left, right] = [Left, Right].map(|side| self.rim(cell, side, ground));
        self.block(cell, ground, [brackets; 2]).map(|row| {
            std::array::from_fn(|x| match x {
                0 => left,
                9 => right,
                _ => row[x - 1],
            })
        })
    }

    fn rim(&self, cell: &Contents<'a, '_>, side: Direction, ground: Rgb) -> Glyph<'a> {
        let (hand, has_blocks, fixture) =
            (usize::from(side == Right), self.look.has_blocks(), cell.edges[side as usize]);
        let is_last = || self.board.ground().field(cell.at + self.projection.meant(side)).is_none();
        let (sign, style) = match (fixture, self.guard(cell, side)) {
            (Some(Fixture::Trap), _) => (':', ink(self.fixture_color(Fixture::Trap)).bold()),
            (Some(Fixture::Fence), _) => {
                (if has_blocks { ['▌', '▐'][hand] } else { '#' }, ink(self.look.theme.fence).bold())
            }
            (None, Some(guard)) => (if has_blocks { '█' } else { self.guard_sign(cell, false) }, ink(guard).bold()),
            (None, None) if !has_blocks && (side == Left || is_last()) => ('|', self.outline(ground)),
            (None, None) => (' ', Style::new()),
        };
        (Symbol::Char(sign), style.bg(color(ground)))
    }

    fn guard_sign(&self, cell: &Contents<'_, '_>, is_sloped: bool) -> char {
        let is_ours = cell.unit.is_some_and(|unit| unit.team == Team::Player);
        match (self.look.glyphs.set == GlyphSet::Unicode, is_sloped) {
            (true, _) => {
                if is_ours {
                    '█'
                } else {
                    '▒'
                }
            }
            (false, true) => '=',
            (false, false) => 'H',
        }
    }

    fn outline(&self, ground: Rgb) -> Style {
        if self.look.theme.monochrome { Style::new().dim() } else { ink(mix(ground, self.look.theme.ink, 22)) }
    }

    /// The edge below a cell, which the `lower` cell is `way` from, unless the map has neither. It is five columns.
    pub(super) fn slope(
        &self,
        upper: Option<&Contents<'a, '_>>,
        lower: Option<&Contents<'a, '_>>,
        way: Direction,
    ) -> Option<[Glyph<'a>; 5]> {
        let (sides, paper) = ([(upper, way), (lower, way.opposite())], self.look.theme.paper);
        let fixture = sides.into_iter().find_map(|(cell, way)| cell.map(|cell| cell.edges[way as usize]))?;
        let guards = sides.map(|(cell, way)| cell.and_then(|cell| Some((cell, self.guard(cell, way)?))));
        let [over, under] = [0, 1].map(|side| {
            guards[side].map(|(_, guard)| guard).or(sides[side].0.map(|cell| self.fill(cell))).unwrap_or(paper)
        });
        let draw = |step: usize| {
            let ground = match (self.look.has_blocks(), step < 2) {
                (true, true) => under,
                (true, false) => over,
                (false, _) => paper,
            };
            let (sign, style) = match (fixture, guards[usize::from(step < 2)].or(guards[usize::from(step >= 2)])) {
                (Some(Fixture::Trap), _) => ('x', ink(self.fixture_color(Fixture::Trap)).bold().bg(color(ground))),
                (Some(Fixture::Fence), _) => (
                    if self.look.has_blocks() { FENCE[step] } else { '#' },
                    ink(self.look.theme.fence).bg(color(ground)),
                ),
                (None, _) if self.look.has_blocks() && over == under => (' ', Style::new().bg(color(over))),
                (None, _) if self.look.has_blocks() => (BLOCKS[step], ink(under).bg(color(over))),
                (None, Some((cell, guard))) if (1..4).contains(&step) => {
                    (self.guard_sign(cell, true), ink(guard).bold())
                }
                (None, _) => (OUTLINE[step], self.outline(paper)),
            };
            (Symbol::Char(sign), style)
        };
        Some(std::array::from_fn(|x| draw(if way == Direction::DownLeft { x } else { 4 - x })))
    }
}
