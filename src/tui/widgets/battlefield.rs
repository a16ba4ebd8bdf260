//! A battle as it is laid out on screen: the map with its cursor, the panels and the log. Play and replays share it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use rustc_hash::FxHashMap;

use crate::battle::{Progress, Report, Stance, View};
use crate::content::{Team, WeaponRange};
use crate::hex::{Direction, Hex};
use crate::tui::look::{Look, ink};
use crate::tui::map::animation::Animation;
use crate::tui::map::{Cells, Layer, Overlay, Painter, Projection, Scale, draw_overview};
use crate::tui::widgets::layout::{Areas, scale_for};
use crate::tui::widgets::log::digest;
use crate::tui::widgets::panels::{Panel, Panels};
use crate::tui::widgets::sidebar;
use crate::tui::widgets::text::{clean, fitted, put};
use crate::tui::{Action, CellSize, words};

/// How many cells the far keys go.
const FAR: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum ConesShown {
    #[default]
    None,
    UnderCursor,
    Enemies,
}

/// Where a text would go if it fitted, and where its pages go if it does not.
#[derive(Clone, Copy)]
pub struct Room {
    pub under_map: Rect,
    pub whole: Rect,
}

/// What a screen adds to the battlefield for one frame.
#[derive(Default)]
pub struct Annotations<'a> {
    pub overlay: Overlay,
    pub status: Span<'static>,
    /// Where the battle stands in its run.
    pub place: Option<String>,
    /// The panels at the top of the column. The roster takes what is left.
    pub panels: Vec<Panel>,
    /// Shown under the map, after the log.
    pub messages: Vec<Line<'static>>,
    pub log: &'a [Report],
}

#[derive(Clone, Debug)]
pub struct Battlefield {
    pub animation: Animation,
    pub projection: Projection,
    pub cursor: Hex,
    /// The place across the map that up and down hold on to.
    column: i64,
    /// Whether the window follows the cursor. It must not while the pointer leads, or the map would run from it.
    follows: bool,
    layer: Layer,
    cones: ConesShown,
    pub all_danger: bool,
    pub overview: bool,
    /// The side whose units keep to their roles, as a bot plays it.
    pub bots_side: Option<Team>,
    areas: Areas,
}

impl Battlefield {
    pub fn new(view: View) -> Self {
        let first_cell = || view.ground().cells().next().map(|(at, _)| at);
        let cursor = view.units_of(view.side()).next().map(|(at, _)| at).or_else(first_cell).unwrap_or_default();
        let projection = Projection::new(view.ground(), 0);
        Self {
            cursor,
            column: projection.place(cursor).0,
            projection,
            animation: Animation::new(view),
            follows: true,
            layer: Layer::default(),
            cones: ConesShown::default(),
            all_danger: false,
            overview: false,
            bots_side: Some(Team::Enemy),
            areas: Areas::default(),
        }
    }

    /// Shows another battle with the same cursor, window and overlays.
    pub fn replace(&mut self, view: View) {
        self.projection = self.projection.carried_to(view.ground(), self.projection.rotation);
        if !view.ground().contains(self.cursor) {
            let cells = view.ground().cells().map(|(at, _)| at);
            self.cursor = cells.min_by_key(|at| at.distance(self.cursor)).unwrap_or_default();
        }
        self.animation = Animation::new(view);
    }

    pub fn view(&self) -> &View {
        self.animation.view()
    }

    pub fn panels<'a>(&'a self, look: &'a Look) -> Panels<'a> {
        Panels { view: self.view(), look, projection: &self.projection, bots_side: self.bots_side }
    }

    pub const fn message_width(&self) -> u16 {
        self.areas.messages.width
    }

    pub fn message_room(&self) -> usize {
        self.areas.messages.height.into()
    }

    /// The room for a text that the player must read.
    pub fn reading_room(&self) -> Room {
        let Areas { map, messages, .. } = self.areas;
        Room { under_map: messages, whole: map.union(messages) }
    }

    /// Puts the cursor on a cell, if there is one there.
    pub fn goto(&mut self, at: Hex) -> bool {
        let exists = self.view().ground().contains(at);
        if exists {
            (self.cursor, self.column, self.follows) = (at, self.projection.place(at).0, true);
        }
        exists
    }

    /// Puts the cursor on the cell under the pointer, if there is one there.
    pub fn point(&mut self, x: u16, y: u16) -> bool {
        let moved = !self.overview && self.projection.cell_under(x, y).is_some_and(|at| self.goto(at));
        self.follows &= !moved;
        moved
    }

    /// Moves the window, and leaves the cursor where it is.
    pub fn scroll(&mut self, rows: i16) {
        self.projection.scroll(rows.into());
        self.follows = false;
    }

    /// Moves the cursor along a line of the screen, over any holes.
    fn step(&mut self, on_screen: Direction) {
        let (way, bounds) = (self.projection.meant(on_screen), self.projection.bounds);
        let length = usize::try_from(bounds.rows().max(bounds.text_columns() / 4)).unwrap_or(0);
        let mut line = std::iter::successors(Some(self.cursor + way), |&at| Some(at + way)).take(length);
        if let Some(at) = line.find(|&at| self.view().ground().contains(at)) {
            self.goto(at);
        }
    }

    /// Moves the cursor to the next row that has a cell, as near to its column as it can.
    fn climb(&mut self, rows: i64) {
        let (bounds, row) = (self.projection.bounds, self.projection.place(self.cursor).1);
        let rows = std::iter::successors(Some(row + rows), |row| Some(row + rows))
            .take_while(|row| (bounds.top..=bounds.bottom).contains(row));
        let outward = || (0..=bounds.text_columns() / 2).flat_map(|away| [away + 1, -away]);
        let mut cells = rows.flat_map(|row| outward().map(move |aside| (row, aside)));
        let exists = |(row, aside)| {
            Some(self.projection.cell_at((self.column + aside, row))).filter(|&at| self.view().ground().contains(at))
        };
        if let Some(at) = cells.find_map(exists) {
            (self.cursor, self.follows) = (at, true);
        }
    }

    /// Handles the keys that move the cursor, and says whether this was one.
    pub fn steer(&mut self, action: Action) -> bool {
        match action {
            Action::Left => self.step(Direction::Left),
            Action::Right => self.step(Direction::Right),
            Action::Up => self.climb(-1),
            Action::Down => self.climb(1),
            Action::FarLeft => (0..FAR).for_each(|_| self.step(Direction::Left)),
            Action::FarRight => (0..FAR).for_each(|_| self.step(Direction::Right)),
            Action::FarUp => (0..FAR).for_each(|_| self.climb(-1)),
            Action::FarDown => (0..FAR).for_each(|_| self.climb(1)),
            _ => return action.direction().map(|direction| self.step(direction)).is_some(),
        }
        true
    }

    /// Handles the keys that change how the map is shown, and says whether this was one.
    pub fn adjust(&mut self, action: Action) -> bool {
        match action {
            Action::Danger => self.all_danger ^= true,
            Action::Layer => self.layer = self.layer.next(),
            Action::Cones => {
                self.cones = [ConesShown::UnderCursor, ConesShown::Enemies, ConesShown::None][self.cones as usize];
            }
            Action::Overview => self.overview ^= true,
            Action::Back | Action::Confirm if self.overview => self.overview = false,
            Action::Rotate => {
                self.projection = self.projection.carried_to(self.view().ground(), self.projection.rotation + 1);
                self.goto(self.cursor);
            }
            _ => return false,
        }
        true
    }

    /// Shares out the screen, and scrolls to what matters now.
    pub fn arrange(&mut self, screen: Rect, size: CellSize) {
        let scale = scale_for(size, self.projection.bounds, screen);
        if scale != self.projection.scale {
            (self.projection, self.follows) = (self.projection.at_scale(scale), true);
        }
        self.areas = Areas::new(screen, scale, self.projection.bounds);
        let cursor =
            (self.follows && self.view().to_move() == self.view().side()).then(|| self.projection.spot(self.cursor));
        self.projection.frame(self.areas.map, self.animation.focus(&self.projection).or(cursor));
    }

    /// How many known enemies could strike each cell in the window. Away from where the player's units can still go in this
    /// turn, only the rim of the zone is given, as all of it would hide the map.
    fn danger(&self) -> FxHashMap<Hex, u8> {
        let (view, mut strikers) = (self.view(), FxHashMap::<Hex, u8>::default());
        let near = |team| {
            view.units_of(team)
                .filter(|&(at, unit)| self.projection.is_near(at, u32::from(unit.stats.move_points + WeaponRange::MAX)))
        };
        for cell in near(view.side().other()).flat_map(|(at, _)| view.danger_zone(at)) {
            let count = strikers.entry(cell).or_default();
            *count = count.saturating_add(1);
        }
        let own: Cells = near(view.side())
            .flat_map(|(at, unit)| if unit.progress == Progress::Ready { view.stands(at) } else { vec![at] })
            .collect();
        let is_safe = |cell: Hex| {
            view.ground().field(cell).is_some_and(|field| !field.is_wall())
                && !strikers.contains_key(&cell)
                && view.unit(cell).is_none()
        };
        let matters = |cell: Hex| own.contains(&cell) || cell.neighbors().into_iter().any(is_safe);
        strikers.iter().filter(|&(&cell, _)| matters(cell)).map(|(&cell, &count)| (cell, count)).collect()
    }

    /// The overlay that the battlefield's own keys ask for.
    pub fn overlay(&self, look: &Look) -> Overlay {
        let (view, still) = (self.view(), !self.animation.is_playing());
        let mut overlay = Overlay {
            cursor: still.then_some(self.cursor),
            seen: view.seen_cells(),
            layer: self.layer,
            lifted: self.animation.lifted(),
            cones_asked: self.cones != ConesShown::None,
            danger: if self.all_danger { self.danger() } else { FxHashMap::default() },
            doomed: view.units().filter_map(|(_, unit)| unit.intent()).flat_map(|it| view.doomed_cells(it)).collect(),
            ..Overlay::default()
        };
        for (at, unit) in view
            .units()
            .filter(|&(at, unit)| unit.keeps_watch() && self.projection.is_near(at, unit.stats.range.1.into()))
        {
            overlay.cover(view, Stance::new(unit, at));
        }
        // A hexagon's rim shows the cone already.
        let hovered =
            still && (overlay.cones_asked || (!look.needs_marks() && self.projection.scale != Scale::Hexagons));
        for (at, unit) in view.units() {
            let among_all = self.cones == ConesShown::Enemies
                && unit.team == view.side().other()
                && self.projection.is_near(at, unit.stats.sight.into());
            if among_all || (hovered && at == self.cursor) {
                overlay.add_cone(view, at, unit);
            }
        }
        overlay
    }

    /// The unit and the cell under the cursor, or the unit that something is happening to.
    pub fn inspection(&self, mover: Option<Hex>, look: &Look) -> Vec<Panel> {
        let (view, panels, at) = (self.view(), self.panels(look), self.animation.subject().unwrap_or(self.cursor));
        let mover = mover.and_then(|at| view.unit(at));
        view.unit(at).or(mover).map(|unit| panels.unit(unit)).into_iter().chain(panels.cell(at, mover)).collect()
    }

    fn header(&self, status: Span<'static>, place: Option<String>, look: &Look) -> Line<'static> {
        let (view, setup) = (self.view(), self.view().setup());
        let turn = words::status::turn(view);
        let mut parts = vec![Span::raw(turn), status, Span::styled(words::objective(view), ink(look.theme.accent))];
        parts.splice(0..0, place.map(|place| Span::styled(place, look.dim())));
        let used: usize = parts.iter().map(|part| part.width() + 3).sum();
        let name = fitted(&clean(&setup.name), usize::from(self.areas.header.width).saturating_sub(used + 1).max(12));
        parts.splice(
            0..0,
            (!name.trim().is_empty()).then(|| Span::styled(name.trim_end().to_owned(), Style::new().bold())),
        );
        let gap = |place| Span::styled(if place == 0 { " " } else { look.glyphs.separator }, look.dim());
        parts.into_iter().enumerate().flat_map(|(place, part)| [gap(place), part]).collect()
    }

    /// What is being shown that is not shown by default, and where the map goes on past the window.
    fn caption(&self) -> Option<String> {
        let shown = [
            self.all_danger.then_some("danger"),
            [None, Some("this unit's cone"), Some("enemy cones")][self.cones as usize],
            self.layer.caption().filter(|_| self.projection.scale == Scale::Small),
            (self.projection.rotation != 0).then_some("a turned view"),
        ];
        words::status::caption(&shown, self.projection.overflow())
    }

    /// Draws it, and gives the inside of the cursor's cell, if that is in the window.
    pub fn draw(&self, buffer: &mut Buffer, notes: Annotations<'_>, look: &Look) -> Option<Position> {
        let Annotations { overlay, status, place, panels, mut messages, log } = notes;
        let (view, areas) = (self.view(), self.areas);
        put(buffer, areas.header, [&self.header(status, place, look)]);
        let painter = Painter::new(view, look, &overlay, &self.projection);
        painter.draw(buffer);
        self.animation.draw(buffer, &painter);

        messages.extend(self.caption().map(|caption| Line::styled(caption, look.dim())));
        let has_roster = sidebar::draw(buffer, areas, panels, self.panels(look));
        let mut lines = if has_roster { Vec::new() } else { self.panels(look).strip(areas.messages.width) };
        let room = self.message_room().saturating_sub(messages.len());
        lines.truncate(room);
        let told = &log[..log.len().saturating_sub(self.animation.untold())];
        lines.extend(digest(told, self.view().side(), areas.messages.width, room - lines.len(), look));
        lines.append(&mut messages);
        put(buffer, areas.messages, &lines);
        if self.overview {
            draw_overview(buffer, areas.map.union(areas.panels), view, &self.projection, self.cursor, look);
        }
        let (column, row) = self.projection.spot(overlay.cursor.unwrap_or(self.cursor));
        self.projection.position((column + self.projection.scale.inside().0, row))
    }
}
