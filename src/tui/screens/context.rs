//! What every screen can read and change.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::files::Assets;
use crate::game::flow::Flow;
use crate::game::thinker::Bell;
use crate::tui::look::{Look, ink};
use crate::tui::preferences::Preferences;
use crate::tui::widgets::text::wrap;
use crate::tui::words;

#[derive(Debug)]
pub struct Context {
    pub assets: Assets,
    pub preferences: Preferences,
    pub flow: Flow,
    /// With one, bots think off this thread, and ring it when they have decided.
    pub bell: Option<Bell>,
    /// The width and height of the terminal.
    pub size: (u16, u16),
    /// Where menus go, as the bottom screen has it.
    pub menu_area: Rect,
    /// Why the last input was refused.
    pub refusal: Option<String>,
}

impl Context {
    pub const fn look(&self) -> &Look {
        &self.preferences.look
    }

    /// The terminal less its key line.
    pub const fn area(&self) -> Rect {
        Rect::new(0, 0, self.size.0, self.size.1.saturating_sub(1))
    }

    /// Why the last save failed, and why the last input was refused.
    pub fn notices(&self, width: u16) -> Vec<Line<'static>> {
        let texts = self.flow.unsaved().map(words::notices::unsaved).into_iter().chain(self.refusal.clone());
        texts.flat_map(|text| wrap(&text, width, ink(self.look().theme.bad).bold())).collect()
    }
}
