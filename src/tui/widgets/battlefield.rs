//! A battle as it is laid out on screen: the map with its cursor, the panels and the log. Play and replays share it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::battle::{Report, Stance, View};
use crate::content::{Team, WeaponRange};
use crate::hex::{Direction, Hex};
use crate::tui::look::{Look, ink};
use crate::tui::map::animation::Animation;
use crate::tui::map::{Cells, Layer, Overlay, Painter, Projection, draw_overview};
use crate::tui::widgets::panels::{Panel, Panels, TEXT_WIDTH, log_lines};
use crate::tui::widgets::text::{cells, centered, clean, fitted, frame, put, take_top};
use crate::tui::{Action, words};

const PANEL_WIDTH: u16 = TEXT_WIDTH + 4;
/// From this width on, the roster has a column of its own.
const WIDE: u16 = 108;
/// How many cells the far keys go.
const FAR: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum ConesShown {
    #[default]
    None,
    UnderCursor,
    Enemies,
}

#[derive(Clone, Copy, Debug, Default)]
struct Areas {
    header: Rect,
    map: Rect,
    messages: Rect,
    panels: Rect,
    /// Empty on a narrow screen.
    roster: Rect,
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
    /// The text column that up and down hold on to.
    column: i64,
    /// Whether the window follows the cursor. It must not while the pointer leads, or the map would run from it.
    follows: bool,
    layer: Layer,
    cones: ConesShown,
    pub all_danger: bool,
    pub overview: bool,
    areas: Areas,
}

impl Battlefield {
    pub fn new(view: View) -> Self {
        let first_cell = || view.ground().cells().next().map(|(at, _)| at);
        let cursor = view.units_of(Team::Player).next().map(|(at, _)| at).or_else(first_cell).unwrap_or_default();
        let projection = Projection::new(view.ground(), 0);
        Self {
            cursor,
            column: projection.spot(cursor).0,
            projection,
            animation: Animation::new(view),
            follows: true,
            layer: Layer::default(),
            cones: ConesShown::default(),
            all_danger: false,
            overview: false,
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
        Panels { view: self.view(), look, projection: &self.projection }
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
            (self.cursor, self.column, self.follows) = (at, self.projection.spot(at).0, true);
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
        let (bounds, row) = (self.projection.bounds, self.projection.spot(self.cursor).1);
        let rows = std::iter::successors(Some(row + rows), |row| Some(row + rows))
            .take_while(|row| (bounds.top..=bounds.bottom).contains(row));
        let outward = || (0..=bounds.text_columns() / 2).flat_map(|away| [2 * away + 2, -2 * away]);
        let mut cells = rows.flat_map(|row| outward().map(move |aside| (row, aside)));
        let exists = |(row, aside)| {
            Some(self.projection.cell((self.column + aside, row))).filter(|&at| self.view().ground().contains(at))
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
    pub fn arrange(&mut self, screen: Rect) {
        let bounds = self.projection.bounds;
        let size = |cells: i64| u16::try_from(cells).unwrap_or(u16::MAX);
        let beside = if screen.width >= WIDE { 2 * PANEL_WIDTH } else { PANEL_WIDTH };
        // On a screen much larger than the map, everything stays together in the middle.
        let width = size(bounds.text_columns() + 8).max(64).saturating_add(beside);
        let mut rest = centered(screen, width, size(bounds.rows() + 18).max(32));
        let header = take_top(&mut rest, 1);
        let mut left = Rect { width: rest.width.saturating_sub(beside), ..rest };
        let spare = left.height.saturating_sub(size(bounds.rows() + 2));
        let map_height = left.height.saturating_sub(spare.clamp((left.height / 5).min(6), (left.height / 3).max(6)));
        let map = take_top(&mut left, map_height);
        let panels = Rect { x: left.right(), width: PANEL_WIDTH.min(rest.width), ..rest };
        let roster = Rect { x: panels.right(), width: beside - PANEL_WIDTH, ..rest };
        let messages = Rect { x: left.x + 1, width: left.width.saturating_sub(2), ..left };
        self.areas = Areas { header, map, messages, panels, roster };
        let cursor = (self.follows && self.view().to_move() == Team::Player).then(|| self.projection.spot(self.cursor));
        self.projection.frame(map, self.animation.focus(&self.projection).or(cursor));
    }

    /// The cells that the enemies for which `wanted` holds could strike, as far as the window shows.
    pub fn danger(&self, wanted: impl Fn(Hex) -> bool) -> Cells {
        let enemies = self.view().units_of(Team::Enemy).filter(|&(at, unit)| {
            wanted(at) && self.projection.is_near(at, u32::from(unit.stats.move_points + WeaponRange::MAX))
        });
        enemies.flat_map(|(at, _)| self.view().danger_zone(at)).collect()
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
            danger: if self.all_danger { self.danger(|_| true) } else { Cells::default() },
            doomed: view.units().filter_map(|(_, unit)| unit.intent()).flat_map(|it| view.doomed_cells(it)).collect(),
            ..Overlay::default()
        };
        for (at, unit) in view
            .units()
            .filter(|&(at, unit)| unit.keeps_watch() && self.projection.is_near(at, unit.stats.range.1.into()))
        {
            overlay.cover(view, Stance::new(unit, at));
        }
        let hovered = still && (overlay.cones_asked || !look.needs_marks());
        for (at, unit) in view.units() {
            let among_all = self.cones == ConesShown::Enemies
                && unit.team == Team::Enemy
                && self.projection.is_near(at, unit.stats.sight.into());
            if among_all || (hovered && at == self.cursor) {
                let cells = if unit.team == Team::Player { &mut overlay.cone } else { &mut overlay.watched };
                cells.extend(view.ground().sight(at, unit.cone()).iter());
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

    fn header(&self, status: Span<'static>, look: &Look) -> Line<'static> {
        let (view, setup) = (self.view(), self.view().setup());
        let turn = words::status::turn(view);
        let mut parts = vec![Span::raw(turn), status, Span::styled(words::objective(view), ink(look.theme.accent))];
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
            self.layer.caption(),
            (self.projection.rotation != 0).then_some("a turned view"),
        ];
        words::status::caption(&shown, self.projection.overflow())
    }

    /// Draws it, and gives the inside of the cursor's cell, if that is in the window.
    pub fn draw(&self, buffer: &mut Buffer, notes: Annotations<'_>, look: &Look) -> Option<Position> {
        let Annotations { overlay, status, panels, mut messages, log } = notes;
        let (view, areas) = (self.view(), self.areas);
        put(buffer, areas.header, [&self.header(status, look)]);
        let painter = Painter::new(view, look, &overlay, &self.projection);
        painter.draw(buffer);
        self.animation.draw(buffer, &painter, &self.projection, look);

        messages.extend(self.caption().map(|caption| Line::styled(caption, look.dim())));
        let room = usize::from(areas.messages.height);
        let told = &log[..log.len().saturating_sub(self.animation.untold())];
        let mut lines = log_lines(told, areas.messages.width, room.saturating_sub(messages.len()), look);
        lines.append(&mut messages);
        put(buffer, areas.messages, &lines);

        let mut column = areas.panels;
        let mut stack = |column: &mut Rect, Panel { title, lines }| {
            if column.height > 2 {
                let inner = frame(buffer, take_top(column, cells(lines.len() + 2)), title, look);
                put(buffer, inner, &lines);
            }
        };
        for panel in panels {
            stack(&mut column, panel);
        }
        let mut rest = if areas.roster.is_empty() { column } else { areas.roster };
        let roster = self.panels(look).roster(rest.height.saturating_sub(2).into());
        if rest.height > 3 && !roster.lines.is_empty() {
            stack(&mut rest, roster);
        }
        if self.overview {
            draw_overview(buffer, areas.map.union(areas.panels), view, &self.projection, self.cursor, look);
        }
        let (column, row) = self.projection.spot(overlay.cursor.unwrap_or(self.cursor));
        self.projection.position((column + 1, row))
    }
}
