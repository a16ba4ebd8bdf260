//! What one cell holds, whatever the size that it is drawn at. Whatever a background says, a character says too.

use ratatui::style::Style;

use super::overlay::{Overlay, Risk};
use super::projection::Projection;
use super::tile::Tile;
use crate::battle::{Board, Progress, Unit, View};
use crate::content::{Ornament, Rgb, Team};
use crate::hex::{Direction, Edge, Hex};
use crate::space::Field;
use crate::tui::look::{Look, ink, mix};

/// What a cell's brackets say. The first that applies is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Frame {
    Cursor,
    Talker,
    /// A target that can be struck on its blind side.
    Back,
    Target,
    /// An enemy that could hurt the selected unit on the cursor's cell.
    Menace,
    Doomed,
    Reach,
    Spent,
    Objective,
    Visit,
    Fog,
    Plain,
}

/// Something that stands on a cell with no unit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Feature {
    pub sign: [char; 2],
    /// The hit points that it gives or takes.
    pub amount: Option<i32>,
    pub style: Style,
}

/// What stands on one edge of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fixture {
    Fence,
    /// One that the viewer has laid.
    Trap,
}

pub(super) struct Contents<'a, 's> {
    pub at: Hex,
    pub field: Field,
    pub tile: &'s Tile<'a>,
    pub background: Rgb,
    pub is_fogged: bool,
    pub unit: Option<&'a Unit>,
    pub frame: Frame,
    pub feature: Option<Feature>,
    /// What the selected unit could lose here.
    pub risk: Option<Risk>,
    /// The weightiest of the overlay's marks, and what may follow it where there is room.
    pub mark: Option<(char, Option<char>, Style)>,
    /// By direction on screen.
    pub edges: [Option<Fixture>; 6],
}

/// All that cells are drawn from.
pub(super) struct Scenery<'a> {
    pub board: &'a Board,
    /// The marks and the hearing of a side. A printed picture has none.
    pub view: Option<&'a View>,
    pub look: &'a Look,
    pub overlay: &'a Overlay,
    pub projection: &'a Projection,
    tiles: Vec<Tile<'a>>,
    /// Whether it is printed to be read back as a grid, so that nothing may hide a cell's terrain.
    pub is_bare: bool,
    has_fences: bool,
    has_ornaments: bool,
}

impl<'a> Scenery<'a> {
    pub fn new(
        board: &'a Board,
        view: Option<&'a View>,
        look: &'a Look,
        overlay: &'a Overlay,
        projection: &'a Projection,
    ) -> Self {
        let tables = &board.setup().tables;
        let terrains = tables.terrains().iter().zip(tables.height_signs());
        Self {
            board,
            view,
            look,
            overlay,
            projection,
            tiles: terrains.map(|(terrain, sign)| Tile::new(terrain, sign, look)).collect(),
            is_bare: view.is_none() && board.units().next().is_none(),
            has_fences: board.space().edge_things().next().is_some(),
            has_ornaments: board.space().ornaments().next().is_some(),
        }
    }

    /// What a cell holds, if the map has one there.
    pub fn contents(&self, at: Hex) -> Option<Contents<'a, '_>> {
        let (field, overlay) = (self.board.ground().field(at)?, self.overlay);
        let unit = match &overlay.preview {
            Some((cell, unit)) if *cell == at => Some(unit),
            _ => self.board.unit(at).filter(|_| overlay.lifted != Some(at)),
        };
        let (tile, is_fogged) =
            (&self.tiles[usize::from(field.terrain())], overlay.seen.as_ref().is_some_and(|seen| !seen.contains(&at)));
        let background = self.background(at, field, tile, is_fogged);
        Some(Contents {
            at,
            field,
            tile,
            background,
            is_fogged,
            unit,
            frame: self.frame(at, unit, is_fogged && !field.is_wall()),
            feature: self.feature(at).filter(|_| !self.is_bare),
            risk: overlay.risks.get(&at).copied(),
            mark: self.mark(at, background),
            edges: Direction::ALL.map(|on_screen| self.fixture(at, self.projection.meant(on_screen))),
        })
    }

    fn fixture(&self, at: Hex, way: Direction) -> Option<Fixture> {
        let is_trapped = |view: &View| view.traps().any(|edge| Some(edge) == Edge::between(at, at + way));
        let fence = (self.has_fences && self.board.fenced(at, way)).then_some(Fixture::Fence);
        fence.or_else(|| self.view.is_some_and(is_trapped).then_some(Fixture::Trap))
    }

    fn is_objective(&self, at: Hex) -> bool {
        self.board.setup().is_goal(at) || self.board.setup().must_hold(at)
    }

    fn can_visit(&self, at: Hex) -> bool {
        self.view.is_some_and(|view| view.can_visit(at, None))
    }

    fn frame(&self, at: Hex, unit: Option<&Unit>, is_fogged: bool) -> Frame {
        let (overlay, talks) = (self.overlay, |view: &View| view.talks().any(|pair| pair.0 == at || pair.1 == at));
        match unit {
            _ if overlay.cursor == Some(at) => Frame::Cursor,
            Some(_) if self.view.is_some_and(talks) => Frame::Talker,
            Some(_) if overlay.backs.contains(&at) => Frame::Back,
            _ if overlay.targets.contains(&at) => Frame::Target,
            Some(_) if overlay.menacers.contains(&at) => Frame::Menace,
            _ if overlay.doomed.contains(&at) && (unit.is_some() || !overlay.reach.contains(&at)) => Frame::Doomed,
            _ if overlay.reach.contains(&at) => Frame::Reach,
            Some(unit) if unit.progress == Progress::Spent => Frame::Spent,
            Some(unit) if self.board.setup().objective.targets(unit) => Frame::Objective,
            _ if self.is_objective(at) => Frame::Objective,
            _ if self.can_visit(at) => Frame::Visit,
            None if is_fogged => Frame::Fog,
            _ => Frame::Plain,
        }
    }

    /// The left and the right bracket of a frame.
    pub fn brackets(&self, cell: &Contents<'_, '_>) -> ([char; 2], Style) {
        let (look, theme) = (self.look, &self.look.theme);
        let quiet = ink(mix(cell.background, theme.ink, 13));
        match cell.frame {
            Frame::Cursor => (['{', '}'], look.badge(theme.cursor)),
            Frame::Talker => (['"', '"'], look.badge(theme.good)),
            Frame::Back => (['%', '%'], look.badge(theme.accent)),
            Frame::Target => (['*', '*'], ink(theme.accent).bold()),
            Frame::Menace => (['!', '!'], ink(theme.bad).bold()),
            Frame::Doomed => (['>', '<'], ink(theme.bad).bold()),
            Frame::Reach => (['(', ')'], ink(mix(theme.reach, theme.ink, 20))),
            Frame::Spent => (['-', '-'], look.dim()),
            Frame::Objective => (['[', ']'], look.badge(theme.accent)),
            Frame::Visit => (['[', ']'], look.badge(theme.good)),
            Frame::Fog => (['.', '.'], quiet),
            Frame::Plain => (['[', ']'], if theme.monochrome { Style::new().dim() } else { quiet }),
        }
    }

    fn background(&self, at: Hex, field: Field, tile: &Tile<'_>, is_fogged: bool) -> Rgb {
        let (theme, overlay) = (&self.look.theme, self.overlay);
        let (watchers, strikers) = (overlay.watched.get(&at), overlay.danger.get(&at).copied().unwrap_or(0));
        let risk = overlay.risks.get(&at).map_or(0, |risk| if risk.is_fatal { 36 } else { 14 });
        let washes = [
            (tile.color, if field.height() > 0 { 14 + 9 * field.height().min(5) } else { 0 }),
            (theme.paper, 60 * u8::from(is_fogged)),
            (theme.cone, u8::from(overlay.cone.contains(&at)) * if overlay.cones_asked { 22 } else { 11 }),
            (theme.watch, watchers.map_or(0, |&(count, _)| 4 + 10 * count.min(4))),
            (theme.reach, u8::from(overlay.reach.contains(&at)) * if risk > 0 || strikers > 0 { 12 } else { 22 }),
            (theme.danger, if risk > 0 { risk } else { 9 * strikers.min(4) }),
            (theme.danger, 38 * u8::from(overlay.doomed.contains(&at))),
        ];
        washes
            .into_iter()
            .filter(|&(_, percent)| percent > 0)
            .fold(tile.background, |so_far, (wash, percent)| mix(so_far, wash, percent))
    }

    pub fn terrain_ink(&self, cell: &Contents<'_, '_>) -> Style {
        let is_bare = cell.tile.halves == [" "; 2] && cell.tile.glyphs[1].is_empty();
        let bright = mix(cell.tile.color, self.look.theme.ink, 22);
        ink(mix(bright, cell.background, if cell.is_fogged || is_bare { 50 } else { 8 }))
    }

    pub fn risk_ink(&self, risk: Risk) -> Style {
        let theme = &self.look.theme;
        // Where no red wash lies under it, the figure itself must be the red one.
        match (risk.is_fatal, self.look.needs_marks()) {
            (true, true) => ink(theme.bad).bold(),
            (true, false) => ink(theme.ink).bold(),
            (false, _) => ink(theme.accent),
        }
    }

    pub fn fixture_color(&self, fixture: Fixture) -> Rgb {
        if fixture == Fixture::Fence { self.look.theme.fence } else { self.look.team_color(self.side()) }
    }

    /// The side whose eyes the map is seen with.
    pub fn side(&self) -> Team {
        self.view.map_or(Team::Player, View::side)
    }

    /// The digit of a cell that is above the lowest level.
    pub fn height(&self, cell: &Contents<'_, '_>) -> Option<(char, Style)> {
        let digit = char::from_digit(u32::from(cell.field.height()) % 10, 10).filter(|_| cell.field.height() > 0)?;
        Some((digit, ink(mix(self.look.theme.ink, cell.background, 25))))
    }

    /// One character for a unit's statuses or for the attack that it has announced.
    pub fn condition(&self, unit: &Unit) -> Option<char> {
        let mut initials = self.board.statuses(unit).map(|(status, _)| status.name.chars().next());
        match (unit.intent(), initials.next(), initials.next()) {
            (Some(_), ..) => Some('!'),
            (None, Some(Some(initial)), None) if initial.is_ascii_alphabetic() => Some(initial.to_ascii_lowercase()),
            (None, first, _) => first.map(|_| '&'),
        }
    }

    fn mark(&self, at: Hex, background: Rgb) -> Option<(char, Option<char>, Style)> {
        let (look, theme, overlay) = (self.look, &self.look.theme, self.overlay);
        let marks_cones = overlay.cones_asked && look.needs_marks();
        let count = |count: u8| char::from_digit(count.min(9).into(), 10).filter(|_| count > 1);
        let covered = |team: Team, sign| {
            overlay.covered[team as usize].contains(&at).then(|| (sign, None, ink(look.team_color(team)).bold()))
        };
        let watched = |&(watchers, letter): &(u8, char)| ('"', count(watchers).or(Some(letter)), ink(theme.watch));
        None.or_else(|| overlay.path.contains(&at).then(|| (look.glyphs.path, None, ink(theme.cursor).bold())))
            .or_else(|| overlay.doomed.contains(&at).then(|| ('X', None, ink(theme.bad).bold())))
            .or_else(|| covered(self.side().other(), '+'))
            .or_else(|| overlay.backs.contains(&at).then(|| ('%', None, look.accent())))
            .or_else(|| {
                overlay.danger.get(&at).map(|&strikers| ('!', count(strikers), ink(mix(theme.bad, background, 25))))
            })
            .or_else(|| covered(self.side(), ','))
            .or_else(|| overlay.watched.get(&at).filter(|_| overlay.cones_asked).map(watched))
            .or_else(|| (marks_cones && overlay.cone.contains(&at)).then(|| ('\'', None, ink(theme.cone))))
    }

    fn feature(&self, at: Hex) -> Option<Feature> {
        let (look, theme) = (self.look, &self.look.theme);
        let (hostile, plain) = (ink(look.team_color(self.side().other())).bold(), |sign, style| {
            Some(Feature { sign, amount: None, style })
        });
        if self.view.is_some_and(|view| view.heard().binary_search(&at).is_ok()) {
            return plain(['?', '?'], hostile);
        }
        if let Some(marks) = self.view.map(View::marks)
            && let Ok(place) = marks.binary_search_by_key(&at, |mark| mark.at)
        {
            let letter = self.board.setup().tables.classes()[marks[place].class].letter();
            return plain([letter.to_ascii_lowercase(), '?'], hostile);
        }
        if self.is_objective(at) {
            return plain(['<', '>'], look.accent());
        }
        if self.can_visit(at) && self.board.spikes(at) == 0 {
            return plain(look.glyphs.visit, ink(theme.good).bold());
        }
        let ornaments = self.has_ornaments.then(|| self.board.space().ornaments_at(at))?.map(|(_, ornament)| ornament);
        let (sign, amount, style) =
            match *ornaments.max_by_key(|ornament| matches!(ornament, Ornament::Spikes { .. }))? {
                Ornament::Potion { heal } => (look.glyphs.potion, heal.into(), ink(theme.good).bold()),
                Ornament::Spikes { .. } => (look.glyphs.spikes, -i32::from(self.board.spikes(at)), ink(theme.bad)),
            };
        Some(Feature { sign, amount: Some(amount), style })
    }
}
