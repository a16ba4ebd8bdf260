//! A cell as eight columns by two rows. A hexagon has the same inside it.

use ratatui::style::Style;
use unicode_width::UnicodeWidthChar;

use super::contents::{Contents, Fixture, Frame, Scenery};
use super::glyph::{Glyph, Symbol};
use crate::battle::{Progress, Unit};
use crate::content::{Rgb, Team};
use crate::data::is_unprintable;
use crate::hex::Direction::{DownLeft, DownRight, Left, Right};
use crate::tui::look::{color, ink, mix};

pub(super) type Block<'a> = [[Glyph<'a>; 8]; 2];

/// The corners in which a facing is marked, by direction: the row, the column, and the place of the sign in the glyphs.
const POINTERS: [&[(usize, usize, usize)]; 6] =
    [&[(0, 7, 0)], &[(0, 7, 1), (1, 7, 2)], &[(1, 7, 3)], &[(1, 0, 4)], &[(1, 0, 5), (0, 0, 6)], &[(0, 0, 7)]];

/// Writes narrow characters from a column of the inside, which is 1 to 6.
fn write(row: &mut [Glyph<'_>; 8], start: usize, text: impl IntoIterator<Item = char>, style: Style) {
    for (x, c) in (start..7).zip(text) {
        // Half of a wide glyph cannot be drawn.
        let other = if row[x].0 == Symbol::Text("") { x - 1 } else { x + 1 };
        if row[other.max(x)].0 == Symbol::Text("") {
            row[other].0 = Symbol::Char(' ');
        }
        row[x] = (Symbol::Char(c), row[x].1.patch(style));
    }
}

/// Takes a row of the inside for one text, in its middle.
fn caption(row: &mut [Glyph<'_>; 8], text: &str, style: Style) {
    write(row, 1, [' '; 6], Style::new());
    write(row, 1 + 6_usize.saturating_sub(text.chars().count()) / 2, text.chars(), style);
}

impl<'a> Scenery<'a> {
    /// The colour under a unit's numbers.
    pub(super) fn unit_ground(&self, unit: &Unit) -> Rgb {
        mix(
            self.look.theme.paper,
            self.look.team_color(unit.team),
            if unit.progress == Progress::Spent { 12 } else { 26 },
        )
    }

    /// Its name over its letter, its hit points and its condition, with a pointer at the side that it faces.
    pub(super) fn large_unit(&self, block: &mut Block<'a>, unit: &Unit) {
        let (class, theme, team) = (self.board.class(unit), &self.look.theme, self.look.team_color(unit.team));
        // A name is written a character to a column, which the scripts of East Asia do not allow.
        let name = unit
            .name
            .as_deref()
            .into_iter()
            .chain([class.name.as_str()])
            .find(|name| name.chars().all(|c| c.width() == Some(1) && c < '\u{2e80}'))
            .unwrap_or("");
        let name = name.strip_prefix("The ").unwrap_or(name).chars().filter(|&c| !is_unprintable(c)).chain([' '; 6]);
        // With no colour, only the player's units are solid.
        let is_hollow = theme.monochrome && unit.team == Team::Enemy;
        write(&mut block[0], 1, name, if is_hollow { Style::new().bold().underlined() } else { self.unit_ink(unit) });
        let letter = if unit.team == Team::Player { class.letter() } else { class.letter().to_ascii_lowercase() };
        let health = if unit.hp > unit.wounds() { theme.ink } else { theme.accent };
        write(
            &mut block[1],
            1,
            [letter].into_iter().chain([' '; 5]),
            ink(team).bg(color(self.unit_ground(unit))).bold(),
        );
        write(&mut block[1], 2, format!("{:>3}", unit.hp.min(999)).chars(), ink(health));
        write(&mut block[1], 5, self.condition(unit), self.look.badge(theme.accent));
        for &(row, column, sign) in POINTERS[self.projection.shown(unit.facing) as usize] {
            let ground = block[row][column].1.bg.filter(|&it| it != color(theme.unit_ink));
            let style = Style { bg: ground.or(Some(color(self.unit_ground(unit)))), ..ink(team).bold() };
            block[row][column] = (Symbol::Char(self.look.glyphs.corners[sign]), style);
        }
    }

    /// The inside of a cell on a `ground`, between the `brackets` of each row.
    pub(super) fn block(&self, cell: &Contents<'a, '_>, ground: Rgb, brackets: [([char; 2], Style); 2]) -> Block<'a> {
        let (base, art) = (Style::new().bg(color(ground)), self.terrain_ink(cell));
        let mut block = [0, 1].map(|row| {
            let (pair, style) = brackets[row];
            std::array::from_fn(|x| match x {
                0 | 7 => (Symbol::Char(pair[x / 7]), base.patch(style)),
                _ => (cell.tile.art[row][x - 1], base.patch(art)),
            })
        });
        match cell.unit {
            Some(unit) => self.large_unit(&mut block, unit),
            None => self.captions(&mut block, cell),
        }
        if let Some((digit, style)) = self.height(cell) {
            write(&mut block[1], 6, [digit], style);
        }
        block
    }

    fn captions(&self, [top, bottom]: &mut Block<'a>, cell: &Contents<'a, '_>) {
        if let Some(risk) = cell.risk {
            let fatal = if risk.is_fatal { self.look.glyphs.fatal.to_string() } else { String::new() };
            caption(top, &format!("{fatal}-{}", risk.damage.min(999)), self.risk_ink(risk));
        }
        let mark = cell.mark.filter(|&(sign, ..)| sign != '!' || cell.risk.is_none());
        let mark = mark.map(|(sign, more, style)| ([sign].into_iter().chain(more).collect::<String>(), style));
        let feature = cell.feature.map(|feature| {
            let amount = feature.amount.map(|amount| format!("{amount:+}")).unwrap_or_default();
            (String::from_iter(feature.sign).trim_end().to_owned() + &amount, feature.style)
        });
        if let Some((text, style)) = mark.as_ref().filter(|_| feature.is_some() && cell.risk.is_none()) {
            caption(top, text, *style);
        }
        if let Some((text, style)) = feature.or(mark) {
            caption(bottom, &text, style);
        }
    }

    pub(super) fn large(&self, cell: &Contents<'a, '_>) -> Block<'a> {
        let ((pair, style), corners) = (self.brackets(cell), self.look.glyphs.brackets);
        let style = if cell.frame == Frame::Reach && !self.look.needs_marks() {
            ink(mix(cell.background, self.look.theme.reach, 55))
        } else {
            style
        };
        let is_plain = pair == ['[', ']'] || (cell.frame == Frame::Reach && !self.look.needs_marks());
        let brackets = [0, 2].map(|row| (if is_plain { [corners[row], corners[row + 1]] } else { pair }, style));
        let mut block = self.block(cell, cell.background, brackets);
        let pointers = cell.unit.map_or(&[][..], |unit| POINTERS[self.projection.shown(unit.facing) as usize]);
        for (side, column, lower_edge, half) in [(Left, 0, DownLeft, 0..4), (Right, 7, DownRight, 4..8)] {
            // A mark that matters keeps the upper row, and the cell beside this one shows the same edge.
            let rows = (usize::from(cell.frame < Frame::Reach)..2)
                .filter(|&row| pointers.iter().all(|it| (it.0, it.1) != (row, column)));
            for (row, fixture) in rows.filter_map(|row| Some((row, cell.edges[side as usize]?))) {
                let bar = if self.look.has_blocks() { ['▌', '▐'][column / 7] } else { '|' };
                let style = ink(self.fixture_color(fixture)).bg(color(cell.background)).bold();
                block[row][column] = (Symbol::Char(if fixture == Fixture::Fence { bar } else { ':' }), style);
            }
            if let Some(fixture) = cell.edges[lower_edge as usize] {
                self.lower_edge(&mut block[1][half], fixture, cell.frame >= Frame::Reach && cell.unit.is_none());
            }
        }
        block
    }

    /// Draws a fence or a trap along the bottom of half a cell. Letters and numbers stay, and are underlined.
    fn lower_edge(&self, half: &mut [Glyph<'a>], fixture: Fixture, covers_marks: bool) {
        let rail = if self.look.has_blocks() { '▄' } else { '=' };
        for (symbol, style) in half {
            let gives_way = match *symbol {
                Symbol::Char(c) => c == ' ' || (covers_marks && !c.is_ascii_alphanumeric() && !"<>?!+%|:".contains(c)),
                Symbol::Text(text) => text.len() == 1,
            };
            if gives_way {
                let sign = if fixture == Fixture::Fence { rail } else { '.' };
                (*symbol, *style) =
                    (Symbol::Char(sign), Style { bg: style.bg, ..ink(self.fixture_color(fixture)).bold() });
            } else {
                *style = style.underlined();
            }
        }
    }
}
