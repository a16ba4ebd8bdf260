//! Drawing a frame: the bottom screen, the top one, the notices and the key line.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::App;
use crate::tui::Action;
use crate::tui::keys::QUIT;
use crate::tui::widgets::text::{blank, cells, centered, key_line, put, span_columns, wrap};
use crate::tui::words::notices;

/// The smallest screen that can be played on.
const SMALLEST: (u16, u16) = (48, 14);

impl App {
    /// Draws the present frame into `buffer`, which is resized to the screen. Gives the place for the terminal's own
    /// cursor: the map's cursor or the chosen line, where a screen reader looks for it.
    pub fn draw(&self, buffer: &mut Buffer) -> Position {
        let context = &self.context;
        let ((width, height), area, look) = (context.size, context.area(), context.look());
        buffer.resize(Rect::new(0, 0, width, height));
        buffer.reset();
        buffer.set_style(buffer.area, look.base());
        if width < SMALLEST.0 || height < SMALLEST.1 {
            put(buffer, buffer.area, &wrap(&notices::too_small(SMALLEST, context.size), width, Style::new()));
            look.finish(buffer);
            return Position::ORIGIN;
        }
        if !self.above.is_empty() {
            self.bottom.draw_covered(buffer, context);
        }
        let on_screen = self.top().draw(buffer, context);
        let lower = Rect { y: area.height / 3, height: area.height - area.height / 3, ..area };
        let on_fault = self.fault.as_ref().map(|fault| fault.draw(buffer, lower, look));
        if self.top().game().is_none() {
            self.draw_notices(buffer);
        }
        self.draw_key_line(buffer);
        look.finish(buffer);
        on_fault.or(on_screen).filter(|&caret| buffer.area.contains(caret)).unwrap_or_default()
    }

    fn draw_notices(&self, buffer: &mut Buffer) {
        let area = self.context.area();
        let lines = self.context.notices(area.width);
        let rows = cells(lines.len()).min(area.height);
        let strip = Rect { y: area.bottom() - rows, height: rows, ..area };
        blank(buffer, strip, self.context.look());
        put(buffer, strip, &lines);
    }

    fn draw_key_line(&self, buffer: &mut Buffer) {
        let hints = if self.fault.is_some() && self.above.is_empty() {
            vec![(&[Action::Back][..], "hide the fault"), QUIT]
        } else {
            self.top().hints()
        };
        let (width, height) = self.context.size;
        let keys = key_line(&hints, &self.context.preferences.keymap, width, self.context.look());
        let line = Rect::new(0, height - 1, width, 1);
        put(buffer, if width > 100 { centered(line, cells(span_columns(&keys.spans)), 1) } else { line }, [&keys]);
    }
}
