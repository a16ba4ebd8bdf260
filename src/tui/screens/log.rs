//! The whole log of a battle, between its briefing and its present advice.

use super::context::Context;
use super::screen::{Exhibit, Screen};
use crate::content::Team;
use crate::tui::widgets::log::log_lines;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::wrap;
use crate::tui::words::menus;

/// The most lines of the log that the page holds.
const MOST_LINES: usize = 2000;

pub fn open(exhibit: &Exhibit<'_>, context: &Context) -> Box<dyn Screen> {
    let (width, look) = (Page::text_width(context.area()), context.look());
    let view = exhibit.battlefield.view();
    // The briefing may give the first player's plan away.
    let briefing = if view.side() == Team::Player { view.setup().briefing.as_str() } else { "" };
    let mut lines = wrap(briefing, width, look.accent());
    lines.extend(log_lines(exhibit.log, view.side(), width, MOST_LINES, look));
    if let Some(tip) = exhibit.tip.filter(|&tip| tip != briefing) {
        lines.extend(wrap(tip, width, look.accent()));
    }
    Box::new(Page::new(menus::LOG, lines).at_end())
}
