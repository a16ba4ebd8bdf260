//! Text to read, in a box that scrolls, with tabs.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

use crate::files::Diagnostics;
use crate::tui::Action;
use crate::tui::keys::Leap;
use crate::tui::look::{Look, ink};
use crate::tui::widgets::text::{cells, centered, cycled, frame, put, take_top};

/// The width of a page's text on a screen that has room for it.
const TEXT_WIDTH: u16 = 76;

#[derive(Clone, Debug)]
pub struct Page {
    title: String,
    tabs: Vec<(&'static str, Vec<Line<'static>>)>,
    tab: usize,
    scroll: usize,
}

impl Page {
    pub fn text_width(screen: Rect) -> u16 {
        TEXT_WIDTH.min(screen.width.saturating_sub(4))
    }

    pub fn tabbed(title: impl Into<String>, tabs: Vec<(&'static str, Vec<Line<'static>>)>) -> Self {
        Self { title: title.into(), tabs, tab: 0, scroll: 0 }
    }

    pub fn new(title: impl Into<String>, lines: Vec<Line<'static>>) -> Self {
        Self::tabbed(title, vec![("", lines)])
    }

    /// A file's faults. Excerpts keep their columns; everything else is wrapped.
    pub fn of_faults(title: &str, faults: &Diagnostics, screen: Rect, look: &Look) -> Self {
        let (text, width) = (faults.render(false), Self::text_width(screen));
        let lines =
            text.lines().flat_map(|line| match line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()) {
                excerpt if excerpt.starts_with('|') => vec![Line::raw(line.to_owned())],
                cause if cause.starts_with("error") => {
                    crate::tui::widgets::text::wrap(line, width, ink(look.theme.bad).bold())
                }
                _ => crate::tui::widgets::text::wrap(line, width, ink(look.theme.accent)),
            });
        Self::new(title, lines.collect())
    }

    pub const fn at_end(mut self) -> Self {
        self.scroll = usize::MAX;
        self
    }

    pub fn has_tabs(&self) -> bool {
        self.tabs.len() > 1
    }

    fn outline(&self, screen: Rect) -> Rect {
        let longest = self.tabs.iter().map(|(_, lines)| lines.len()).max().unwrap_or(0);
        centered(screen, TEXT_WIDTH + 4, cells(longest + if self.has_tabs() { 4 } else { 2 }))
    }

    /// The rows of text shown, and the furthest that it scrolls.
    fn extent(&self, screen: Rect) -> (usize, usize) {
        let rows = usize::from(self.outline(screen).height.saturating_sub(if self.has_tabs() { 4 } else { 2 }));
        (rows, self.tabs[self.tab].1.len().saturating_sub(rows))
    }

    pub fn leap(&mut self, leap: Leap, screen: Rect) {
        let (rows, last) = self.extent(screen);
        self.scroll = leap.landing(self.scroll, rows, last);
    }

    pub fn press(&mut self, action: Action, screen: Rect) {
        let (_, last) = self.extent(screen);
        let by = match action {
            Action::Up => -1,
            Action::Down => 1,
            Action::NorthEast | Action::FarUp => return self.leap(Leap::PageUp, screen),
            Action::SouthEast | Action::FarDown => return self.leap(Leap::PageDown, screen),
            _ => {
                if let Some(by) = action.horizontal().or(action.vertical()).filter(|_| self.has_tabs()) {
                    (self.tab, self.scroll) = (cycled(self.tab, by, self.tabs.len()), 0);
                }
                return;
            }
        };
        self.scroll = self.scroll.min(last).saturating_add_signed(by).min(last);
    }

    /// Draws it, and gives the start of its text.
    pub fn draw(&self, buffer: &mut Buffer, screen: Rect, look: &Look) -> Position {
        let (lines, (rows, last)) = (&self.tabs[self.tab].1, self.extent(screen));
        let first = self.scroll.min(last);
        let title = if last > 0 {
            format!("{}, lines {}-{} of {}", self.title, first + 1, first + rows, lines.len())
        } else {
            self.title.clone()
        };
        let mut inner = frame(buffer, self.outline(screen), Span::styled(title, look.accent()), look);
        if self.has_tabs() {
            let tab = |(place, (name, _)): (usize, &(&str, _))| {
                if place == self.tab {
                    Span::styled(format!("[{name}]"), look.badge(look.theme.accent))
                } else {
                    Span::styled(format!(" {name} "), look.dim())
                }
            };
            put(buffer, take_top(&mut inner, 2), [&self.tabs.iter().enumerate().map(tab).collect()]);
        }
        put(buffer, inner, &lines[first..]);
        inner.as_position()
    }
}
