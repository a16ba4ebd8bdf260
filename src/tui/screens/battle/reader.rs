//! Dialogue, and texts that are too long for the lines under the map, shown a page at a time.

use std::collections::VecDeque;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::battle::Event;
use crate::tui::look::Look;
use crate::tui::widgets::battlefield::Room;
use crate::tui::widgets::text::{cells, clean, frame, put, wrap};
use crate::tui::words::status;

/// The most lines on a page.
const PAGE_LINES: u16 = 8;

#[derive(Clone, Debug)]
struct Passage {
    title: String,
    text: String,
    /// Dialogue always has a page. Any other text that fits under the map is passed over.
    is_dialogue: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Reader {
    waiting: VecDeque<Passage>,
    page: usize,
}

impl Room {
    fn holds(self, text: &str) -> bool {
        // One line is left for the caption, or for the move that led to the text.
        wrap(text, self.under_map.width, Style::new()).len() < usize::from(self.under_map.height).max(2)
    }

    fn lines_a_page(self) -> usize {
        PAGE_LINES.min(self.whole.height.saturating_sub(2)).max(1).into()
    }

    fn lines(self, text: &str) -> Vec<Line<'static>> {
        wrap(text, self.whole.width.saturating_sub(4), Style::new())
    }
}

impl Reader {
    pub fn add(&mut self, title: &str, text: &str) {
        self.waiting.push_back(Passage { title: title.into(), text: text.into(), is_dialogue: false });
    }

    /// Adds whatever an event gives the player to read.
    pub fn take_in(&mut self, event: &Event) {
        match event {
            Event::Told { text, .. } => self.add(status::ON_THE_WAY, text),
            Event::Said { who, text } => {
                let title = clean(who.as_deref().unwrap_or(status::STORY));
                self.waiting.push_back(Passage { title, text: text.clone(), is_dialogue: true });
            }
            _ => {}
        }
    }

    /// Whether dialogue waits to be read. The battle waits with it.
    pub fn has_dialogue(&self) -> bool {
        self.waiting.iter().any(|passage| passage.is_dialogue)
    }

    pub fn close(&mut self) {
        *self = Self::default();
    }

    fn current(&self, room: Room) -> Option<usize> {
        self.waiting.iter().position(|passage| passage.is_dialogue || !room.holds(&passage.text))
    }

    pub fn is_open(&self, room: Room) -> bool {
        self.current(room).is_some()
    }

    pub fn turn_page(&mut self, room: Room) {
        let Some(current) = self.current(room) else { return };
        self.page += 1;
        if self.page * room.lines_a_page() >= room.lines(&self.waiting[current].text).len() {
            self.waiting.drain(..=current);
            self.page = 0;
        }
    }

    pub const fn turn_back(&mut self) {
        self.page = self.page.saturating_sub(1);
    }

    /// Draws the page that is open, if one is, and gives the start of its text.
    pub fn draw(&self, buffer: &mut Buffer, room: Room, look: &Look) -> Option<Position> {
        let Passage { title, text, .. } = &self.waiting[self.current(room)?];
        let lines = room.lines(text);
        let pages: Vec<&[Line<'static>]> = lines.chunks(room.lines_a_page()).collect();
        let page = self.page.min(pages.len().checked_sub(1)?);
        let title =
            if pages.len() > 1 { format!("{title}, page {} of {}", page + 1, pages.len()) } else { title.clone() };
        let height = cells(pages[0].len() + 2).max(room.under_map.height).min(room.whole.height);
        let area = Rect { y: room.whole.bottom() - height, height, ..room.whole };
        let inner = frame(buffer, area, Span::styled(title, look.accent()), look);
        put(buffer, inner, pages[page]);
        Some(inner.as_position())
    }
}
