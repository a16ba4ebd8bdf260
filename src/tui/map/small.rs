//! A cell as four columns: `[  ]`.

use ratatui::style::Style;

use super::contents::{Contents, Fixture, Frame, Scenery};
use super::glyph::{Glyph, Symbol, two_digits};
use super::overlay::{Layer, Risk};
use crate::battle::{Progress, Unit};
use crate::content::Team;
use crate::hex::Direction::{self, DownLeft, DownRight, Left, Right, UpLeft, UpRight};
use crate::space::Field;
use crate::tui::look::{Look, color, ink, mix};

/// A unit's letter, in upper case for the player, with a mark on the side that it faces on screen.
pub(in crate::tui) fn unit_glyphs(letter: char, team: Team, facing: Direction, look: &Look) -> [char; 2] {
    let letter = if team == Team::Player { letter } else { letter.to_ascii_lowercase() };
    let mark = look.glyphs.facings[facing as usize];
    if facing <= DownRight { [letter, mark] } else { [mark, letter] }
}

fn risk_signs(Risk { damage, is_fatal }: Risk) -> [char; 2] {
    match two_digits(damage) {
        _ if is_fatal => ['!', '!'],
        [' ', digit] => ['-', digit],
        digits => digits,
    }
}

impl<'a> Scenery<'a> {
    /// A unit that has yet to finish is a solid patch of its side's colour.
    pub(super) fn unit_ink(&self, unit: &Unit) -> Style {
        let team = self.look.team_color(unit.team);
        match unit.progress {
            Progress::Spent => ink(team).bg(color(mix(self.look.theme.paper, team, 25))),
            _ => self.look.badge(team),
        }
    }

    pub(super) fn small_unit(&self, unit: &Unit) -> [Glyph<'a>; 2] {
        let glyphs = match self.overlay.layer {
            Layer::HitPoints => two_digits(unit.hp),
            _ => unit_glyphs(self.board.class(unit).letter(), unit.team, self.projection.shown(unit.facing), self.look),
        };
        glyphs.map(|c| (Symbol::Char(c), self.unit_ink(unit)))
    }

    pub(super) fn small(&self, cell: &Contents<'a, '_>) -> [Glyph<'a>; 4] {
        let based = |(symbol, style): Glyph<'a>| (symbol, Style::new().bg(color(cell.background)).patch(style));
        let [first, second] = match cell.unit {
            Some(unit) if matches!(self.overlay.layer, Layer::Terrain | Layer::HitPoints) => self.small_unit(unit),
            _ => self.small_inside(cell).map(based),
        };
        let [left, right] = [Left, Right].map(|side| based(self.small_bracket(cell, side)));
        let mut face = [left, first, second, right];
        for (half, lower_edge) in face.chunks_mut(2).zip([DownLeft, DownRight]) {
            let Some(fixture) = cell.edges[lower_edge as usize] else { continue };
            for (symbol, style) in half {
                let is_blank = symbol.is_blank();
                if is_blank && fixture == Fixture::Fence && self.has_solid_fences() {
                    *symbol = Symbol::Char('▄');
                } else if is_blank && cell.frame <= Frame::Reach && !self.is_bare {
                    *symbol = Symbol::Char('_');
                }
                *style = if is_blank { style.patch(ink(self.fixture_color(fixture))) } else { *style }.underlined();
            }
        }
        face
    }

    /// A printed picture keeps to the characters that a grid takes.
    fn has_solid_fences(&self) -> bool {
        self.view.is_some() && self.look.has_blocks()
    }

    fn small_bracket(&self, cell: &Contents<'a, '_>, side: Direction) -> Glyph<'a> {
        let (hand, (pair, style)) = (usize::from(side == Right), self.brackets(cell));
        let [beside, below] = [side, [DownLeft, DownRight][hand]].map(|way| cell.edges[way as usize]);
        if cell.frame <= Frame::Reach {
            let fenced =
                beside.filter(|_| cell.frame == Frame::Reach).map(|it| self.look.badge(self.fixture_color(it)));
            return (Symbol::Char(pair[hand]), fenced.unwrap_or(style));
        }
        // A fence on an upper edge is on a lower edge of the cell above.
        if let Some(fixture) = beside.or(below) {
            let signs = match (fixture, beside, below) {
                (Fixture::Trap, Some(_), _) => [':', ':'],
                (Fixture::Trap, None, _) => [',', ','],
                (_, Some(_), Some(_)) if self.has_solid_fences() => ['▙', '▟'],
                (_, Some(_), None) if self.has_solid_fences() => ['▌', '▐'],
                (_, None, _) if self.has_solid_fences() => ['▄', '▄'],
                (_, Some(_), Some(_)) => ['L', 'J'],
                (_, Some(_), None) => ['|', '|'],
                (_, None, _) => ['\\', '/'],
            };
            return (Symbol::Char(signs[hand]), ink(self.fixture_color(fixture)).bold());
        }
        let is_on_screen = self.view.is_some();
        if let Some(sign) = cell.unit.filter(|_| is_on_screen && side == Right).and_then(|unit| self.condition(unit)) {
            return (Symbol::Char(sign), ink(self.look.theme.accent).bold());
        }
        let wall_beside =
            || self.board.ground().field(cell.at + self.projection.meant(side)).is_some_and(Field::is_wall);
        if cell.frame == Frame::Plain && cell.field.is_wall() && is_on_screen && wall_beside() {
            return (Symbol::Text(cell.tile.halves[hand]), self.terrain_ink(cell));
        }
        (Symbol::Char(pair[hand]), style)
    }

    fn small_inside(&self, cell: &Contents<'a, '_>) -> [Glyph<'a>; 2] {
        let risk = cell.risk.filter(|_| !self.overlay.path.contains(&cell.at) || cell.frame == Frame::Cursor);
        let feature = cell.feature.filter(|_| risk.is_none_or(|risk| !risk.is_fatal));
        let whole = self.layer(cell).or(feature.map(|feature| (feature.sign, feature.style)));
        if let Some((signs, style)) = whole.or(risk.map(|risk| (risk_signs(risk), self.risk_ink(risk)))) {
            return signs.map(|c| (Symbol::Char(c), style));
        }
        // A digit after a mark would read as a height, so only a letter follows one.
        let letter = cell.mark.and_then(|(_, more, style)| Some((more.filter(char::is_ascii_alphabetic)?, style)));
        let (first, second) = (cell.mark.map(|(sign, _, style)| (sign, style)), self.height(cell).or(letter));
        let (plain, is_whole) = (self.terrain_ink(cell), first.is_none() && second.is_none());
        let first = first.or(self.height(cell).map(|_| (cell.tile.sign, plain)));
        let under = if is_whole { cell.tile.glyphs } else { cell.tile.halves };
        [(first, under[0]), (second, under[1])]
            .map(|(over, under)| over.map_or((Symbol::Text(under), plain), |(c, style)| (Symbol::Char(c), style)))
    }

    /// What the chosen layer shows in place of all else.
    fn layer(&self, cell: &Contents<'a, '_>) -> Option<([char; 2], Style)> {
        let (look, height) = (self.look, cell.field.height());
        let sign = |upper: Direction, lower: Direction, signs: [char; 4]| {
            let has = |way: Direction| usize::from(cell.edges[way as usize] == Some(Fixture::Fence));
            signs[has(upper) + 2 * has(lower)]
        };
        match self.overlay.layer {
            Layer::Height => Some((two_digits(height.into()), if height > 0 { look.accent() } else { look.dim() })),
            // Terrain is left out, as some of its keys look like fences.
            Layer::Fences if !cell.field.is_wall() => Some((
                [sign(UpLeft, DownLeft, [' ', '/', '\\', 'X']), sign(UpRight, DownRight, [' ', '\\', '/', 'X'])],
                ink(look.theme.fence).bold(),
            )),
            Layer::Terrain | Layer::HitPoints | Layer::Fences => None,
        }
    }
}
