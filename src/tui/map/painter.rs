//! What one cell looks like. Whatever a background says, a character says too where colour is lacking.

use ratatui::buffer::Buffer;
use ratatui::style::Style;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{Layer, Overlay, Projection, Spot};
use crate::battle::{Board, Progress, Unit, View};
use crate::content::{Ornament, Rgb, Team, Terrain};
use crate::hex::{Direction, Hex};
use crate::space::Field;
use crate::tui::GlyphSet;
use crate::tui::look::{Look, color, ink, mix};

/// What stands in one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Symbol<'a> {
    Char(char),
    /// A grapheme of a terrain's key. Empty after a wide one.
    Text(&'a str),
}

/// The four columns of a cell.
pub(in crate::tui) type Face<'a> = [(Symbol<'a>, Style); 4];

/// How a terrain is drawn.
struct Tile<'a> {
    glyphs: [&'a str; 2],
    /// What is left of it in each column when a mark takes the other.
    halves: [&'a str; 2],
    color: Rgb,
    background: Rgb,
}

fn halves(key: &str) -> [&str; 2] {
    let first = key.graphemes(true).next().unwrap_or_default();
    [first, &key[first.len()..]]
}

impl<'a> Tile<'a> {
    fn new(terrain: &'a Terrain, look: &Look) -> Self {
        let key = match (look.glyphs.set, &terrain.kanji) {
            (GlyphSet::Kanji, Some(kanji)) => kanji,
            _ => &terrain.key,
        };
        let narrow = Some(halves(&terrain.key)).filter(|[first, _]| first.width() == 1).unwrap_or([" "; 2]);
        let (theme, color) = (&look.theme, look.theme.terrain_color(terrain));
        // Open ground stays faint and walls are solid, so that everything else reads as shapes between them.
        let strength = match terrain.key.trim() {
            _ if terrain.wall => theme.ground.saturating_add(theme.ground / 2),
            "" => theme.ground / 2,
            _ => theme.ground,
        };
        Self { glyphs: halves(key), halves: narrow, color, background: mix(theme.paper, color, strength) }
    }
}

/// A unit's letter, in upper case for the player, with a mark on the side that it faces on screen.
pub(in crate::tui) fn unit_glyphs(letter: char, team: Team, facing: Direction, look: &Look) -> [char; 2] {
    let letter = if team == Team::Player { letter } else { letter.to_ascii_lowercase() };
    let mark = look.glyphs.facings[facing as usize];
    if facing <= Direction::DownRight { [letter, mark] } else { [mark, letter] }
}

fn two_digits(number: u16) -> [char; 2] {
    let digit = |value: u16| char::from_digit(u32::from(value % 10), 10).unwrap_or(' ');
    match number {
        0..10 => [' ', digit(number)],
        10..100 => [digit(number / 10), digit(number)],
        _ => ['9', '+'],
    }
}

pub(in crate::tui) struct Painter<'a> {
    board: &'a Board,
    /// The marks and the hearing of a side. A printed picture has none.
    view: Option<&'a View>,
    look: &'a Look,
    overlay: &'a Overlay,
    projection: &'a Projection,
    tiles: Vec<Tile<'a>>,
    has_fences: bool,
    has_ornaments: bool,
}

impl<'a> Painter<'a> {
    pub fn new(view: &'a View, look: &'a Look, overlay: &'a Overlay, projection: &'a Projection) -> Self {
        Self { view: Some(view), ..Self::for_picture(view, look, overlay, projection) }
    }

    /// Leaves each cell its own brackets and key, so that a bare map can be pasted back as a grid.
    pub fn for_picture(board: &'a Board, look: &'a Look, overlay: &'a Overlay, projection: &'a Projection) -> Self {
        Self {
            board,
            view: None,
            look,
            overlay,
            projection,
            tiles: board.setup().tables.terrains().iter().map(|terrain| Tile::new(terrain, look)).collect(),
            has_fences: board.space().edge_things().next().is_some(),
            has_ornaments: board.space().ornaments().next().is_some(),
        }
    }

    pub fn draw(&self, buffer: &mut Buffer) {
        for at in self.projection.window() {
            if let Some(face) = self.face(at) {
                self.put(buffer, self.projection.spot(at), face);
            }
        }
    }

    fn put(&self, buffer: &mut Buffer, (left, row): Spot, face: Face<'_>) {
        for (column, (symbol, style)) in (left..).zip(face) {
            let Some(cell) = self.projection.position((column, row)).and_then(|at| buffer.cell_mut(at)) else {
                continue;
            };
            match symbol {
                Symbol::Char(c) => cell.set_char(c),
                Symbol::Text(text)
                    if text.is_empty()
                        || (text.width() > 1 && self.projection.position((column + 1, row)).is_none()) =>
                {
                    cell.set_char(' ')
                }
                Symbol::Text(text) => cell.set_symbol(text),
            }
            .set_style(style);
        }
    }

    fn stamp(&self, buffer: &mut Buffer, x: u16, y: u16, c: char, style: Style) {
        crate::tui::widgets::text::blank(buffer, ratatui::layout::Rect::new(x, y, 1, 1), self.look);
        if let Some(cell) = buffer.cell_mut((x, y)) {
            cell.set_char(c).set_style(style);
        }
    }

    /// Writes narrow characters over the map, from any column.
    pub fn write(&self, buffer: &mut Buffer, (left, row): Spot, text: impl IntoIterator<Item = char>, style: Style) {
        for (column, c) in (left..).zip(text) {
            if let Some(at) = self.projection.position((column, row)) {
                self.stamp(buffer, at.x, at.y, c, style);
            }
        }
    }

    /// The two columns of a unit.
    pub fn unit(&self, unit: &Unit) -> ([char; 2], Style) {
        let (theme, team) = (&self.look.theme, self.look.team_color(unit.team));
        let glyphs = match self.overlay.layer {
            Layer::HitPoints => two_digits(unit.hp),
            _ => unit_glyphs(self.board.class(unit).letter(), unit.team, self.projection.shown(unit.facing), self.look),
        };
        let style = match unit.progress {
            Progress::Spent => ink(team).bg(color(mix(theme.paper, team, 25))),

            _ => self.look.badge(team),
        };
        (glyphs, style)
    }

    fn occupant(&self, at: Hex) -> Option<&'a Unit> {
        match &self.overlay.preview {
            Some((cell, unit)) if *cell == at => Some(unit),
            _ => self.board.unit(at).filter(|_| self.overlay.lifted != Some(at)),
        }
    }

    fn is_objective(&self, at: Hex) -> bool {
        self.board.setup().is_goal(at) || self.board.setup().must_hold(at)
    }

    fn can_visit(&self, at: Hex) -> bool {
        self.view.is_some_and(|view| view.can_visit(at, None))
    }

    fn is_fogged(&self, at: Hex) -> bool {
        self.overlay.seen.as_ref().is_some_and(|seen| !seen.contains(&at))
    }

    fn fenced(&self, at: Hex, on_screen: Direction) -> bool {
        self.has_fences && self.board.fenced(at, self.projection.meant(on_screen))
    }

    fn background(&self, at: Hex, field: Field, tile: &Tile<'_>) -> Rgb {
        let (theme, overlay) = (&self.look.theme, self.overlay);
        let washes = [
            (field.height() > 0, tile.color, 14 + 9 * field.height().min(5)),
            (self.is_fogged(at), theme.paper, 60),
            (overlay.cone.contains(&at), theme.cone, if overlay.cones_asked { 22 } else { 11 }),
            (overlay.watched.contains(&at), theme.watch, if overlay.cones_asked { 26 } else { 15 }),
            (overlay.reach.contains(&at), theme.reach, if overlay.danger.contains(&at) { 12 } else { 22 }),
            (overlay.danger.contains(&at), theme.danger, 22),
            (overlay.doomed.contains(&at), theme.danger, 38),
        ];
        washes
            .into_iter()
            .filter(|&(applies, ..)| applies)
            .fold(tile.background, |so_far, (_, wash, percent)| mix(so_far, wash, percent))
    }

    /// The four columns of a cell, if the map has one there.
    pub fn face(&self, at: Hex) -> Option<Face<'a>> {
        let field = self.board.ground().field(at)?;
        let (tile, unit) = (&self.tiles[usize::from(field.terrain())], self.occupant(at));
        let background = self.background(at, field, tile);
        let base = Style::new().bg(color(background));
        let [first, second] = match unit.filter(|_| matches!(self.overlay.layer, Layer::Terrain | Layer::HitPoints)) {
            Some(unit) => {
                let (glyphs, style) = self.unit(unit);
                glyphs.map(|c| (Symbol::Char(c), style))
            }
            None => self.inside(at, field, tile, background).map(|(symbol, style)| (symbol, base.patch(style))),
        };
        let [left, right] = [Direction::Left, Direction::Right].map(|side| {
            let (symbol, style) = self.bracket(at, side, field, tile, background, unit);
            (symbol, base.patch(style))
        });
        let mut face = [left, first, second, right];
        for (half, lower_edge) in face.chunks_mut(2).zip([Direction::DownLeft, Direction::DownRight]) {
            for (symbol, style) in half.iter_mut().filter(|_| self.fenced(at, lower_edge)) {
                let is_blank = matches!(symbol, Symbol::Text(" "));
                if is_blank && !self.shows_fences_in_brackets(at) {
                    *symbol = Symbol::Char('_');
                }
                *style = if is_blank { style.patch(ink(self.look.theme.fence)) } else { *style }.underlined();
            }
        }
        Some(face)
    }

    /// Whether no mark that matters more has taken a cell's brackets.
    fn shows_fences_in_brackets(&self, at: Hex) -> bool {
        let overlay = self.overlay;
        overlay.cursor != Some(at) && !overlay.targets.contains(&at) && !overlay.reach.contains(&at)
    }

    /// The brackets that show a fence at one side of a cell, below that side, or both. A fence on an upper edge is on
    /// a lower edge of the cell above.
    fn fence_brackets(&self, at: Hex, side: Direction) -> Option<[char; 2]> {
        let below = if side == Direction::Left { Direction::DownLeft } else { Direction::DownRight };
        match (self.fenced(at, side), self.fenced(at, below)) {
            (true, true) => Some(['L', 'J']),
            (true, false) => Some(['|', '|']),
            (false, true) => Some(['\\', '/']),
            (false, false) => None,
        }
    }

    fn bracket(
        &self,
        at: Hex,
        side: Direction,
        field: Field,
        tile: &Tile<'a>,
        background: Rgb,
        unit: Option<&Unit>,
    ) -> (Symbol<'a>, Style) {
        let (theme, overlay, hand) = (&self.look.theme, self.overlay, usize::from(side == Direction::Right));
        let pair = |pair: [char; 2], style: Style| (Symbol::Char(pair[hand]), style);
        let fenced = self.fenced(at, side);
        let wall_beside = || self.board.ground().field(at + self.projection.meant(side)).is_some_and(Field::is_wall);
        let quiet = ink(mix(background, theme.ink, 13));
        if overlay.cursor == Some(at) {
            pair(['{', '}'], self.look.badge(theme.cursor))
        } else if unit.is_some() && self.view.is_some_and(|view| view.talks().any(|pair| pair.0 == at || pair.1 == at))
        {
            pair(['"', '"'], self.look.badge(theme.good))
        } else if overlay.targets.contains(&at) {
            pair(['*', '*'], ink(theme.accent).bold())
        } else if overlay.doomed.contains(&at) && (unit.is_some() || !overlay.reach.contains(&at)) {
            pair(['>', '<'], ink(theme.bad).bold())
        } else if overlay.reach.contains(&at) {
            pair(['(', ')'], if fenced { self.look.badge(theme.fence) } else { ink(mix(theme.reach, theme.ink, 20)) })
        } else if let Some(fence) = self.fence_brackets(at, side) {
            pair(fence, ink(theme.fence).bold())
        } else if unit.is_some_and(|unit| unit.progress == Progress::Spent) {
            pair(['-', '-'], self.look.dim())
        } else if unit.is_some_and(|unit| self.board.setup().objective.targets(unit)) || self.is_objective(at) {
            pair(['[', ']'], self.look.badge(theme.accent))
        } else if self.can_visit(at) {
            pair(['[', ']'], self.look.badge(theme.good))
        } else if field.is_wall() && self.view.is_some() && wall_beside() {
            (Symbol::Text(tile.halves[hand]), self.terrain_ink(at, tile, background))
        } else if self.is_fogged(at) && unit.is_none() && !field.is_wall() {
            pair(['.', '.'], quiet)
        } else {
            pair(['[', ']'], if theme.monochrome { Style::new().dim() } else { quiet })
        }
    }

    fn terrain_ink(&self, at: Hex, tile: &Tile<'_>, background: Rgb) -> Style {
        let bright = mix(tile.color, self.look.theme.ink, 22);
        let is_bare = tile.halves == [" "; 2] && tile.glyphs[1].is_empty();
        ink(mix(bright, background, if self.is_fogged(at) || is_bare { 50 } else { 8 }))
    }

    /// The two columns between the brackets of a cell with no unit to show.
    fn inside(&self, at: Hex, field: Field, tile: &Tile<'a>, background: Rgb) -> [(Symbol<'a>, Style); 2] {
        let (theme, overlay) = (&self.look.theme, self.overlay);
        let plain = self.terrain_ink(at, tile, background);
        let feature = self.feature(at, field);
        let mark_cones = overlay.cones_asked && self.look.needs_marks();
        let mark = match feature {
            Some(_) => None,
            None if overlay.path.contains(&at) => Some((self.look.glyphs.path, ink(theme.cursor).bold())),
            None if overlay.doomed.contains(&at) => Some(('X', ink(theme.bad).bold())),
            None if overlay.covered[Team::Enemy as usize].contains(&at) => {
                Some(('+', ink(self.look.team_color(Team::Enemy)).bold()))
            }
            None if overlay.danger.contains(&at) => Some(('!', ink(mix(theme.bad, background, 25)))),
            None if overlay.covered[Team::Player as usize].contains(&at) => {
                Some((',', ink(self.look.team_color(Team::Player)).bold()))
            }
            None if mark_cones && overlay.watched.contains(&at) => Some(('"', ink(theme.watch))),
            None => (mark_cones && overlay.cone.contains(&at)).then_some(('\'', ink(theme.cone))),
        };
        let height =
            (field.height() > 0).then(|| (two_digits(field.height().into())[1], ink(mix(theme.ink, background, 25))));
        match (feature, mark, height) {
            (Some((glyphs, style)), ..) => glyphs.map(|c| (Symbol::Char(c), style)),
            (None, None, None) => tile.glyphs.map(|text| (Symbol::Text(text), plain)),
            _ => [(mark, tile.halves[0]), (height, tile.halves[1])]
                .map(|(over, under)| over.map_or((Symbol::Text(under), plain), |(c, style)| (Symbol::Char(c), style))),
        }
    }

    /// What takes both columns of an empty cell.
    fn feature(&self, at: Hex, field: Field) -> Option<([char; 2], Style)> {
        let (look, theme) = (self.look, &self.look.theme);
        match self.overlay.layer {
            Layer::Height => {
                return Some((
                    two_digits(field.height().into()),
                    if field.height() > 0 { look.accent() } else { look.dim() },
                ));
            }
            Layer::Fences if !field.is_wall() => {
                let sign = |upper, lower, [up, down, both]: [char; 3]| match (
                    self.fenced(at, upper),
                    self.fenced(at, lower),
                ) {
                    (true, true) => both,
                    (true, false) => up,
                    (false, true) => down,
                    (false, false) => ' ',
                };
                let left = sign(Direction::UpLeft, Direction::DownLeft, ['/', '\\', 'X']);
                let right = sign(Direction::UpRight, Direction::DownRight, ['\\', '/', 'X']);
                // Terrain is left out, as some of its keys look like fences.
                return Some(([left, right], ink(theme.fence).bold()));
            }
            Layer::Terrain | Layer::HitPoints | Layer::Fences => {}
        }
        let hostile = ink(look.team_color(Team::Enemy)).bold();
        if self.view.is_some_and(|view| view.heard().binary_search(&at).is_ok()) {
            return Some((['?', '?'], hostile));
        }
        if let Some(marks) = self.view.map(View::marks)
            && let Ok(place) = marks.binary_search_by_key(&at, |mark| mark.at)
        {
            return Some((
                [self.board.setup().tables.classes()[marks[place].class].letter().to_ascii_lowercase(), '?'],
                hostile,
            ));
        }
        if self.is_objective(at) {
            return Some((['<', '>'], look.accent()));
        }
        if self.can_visit(at) && self.board.spikes(at) == 0 {
            return Some((look.glyphs.visit, ink(theme.good).bold()));
        }
        let ornaments = self.has_ornaments.then(|| self.board.space().ornaments_at(at))?;
        Some(
            match ornaments
                .map(|(_, ornament)| ornament)
                .max_by_key(|ornament| matches!(ornament, Ornament::Spikes { .. }))?
            {
                Ornament::Potion { .. } => (look.glyphs.potion, ink(theme.good).bold()),
                Ornament::Spikes { .. } => (look.glyphs.spikes, ink(theme.bad)),
            },
        )
    }
}
