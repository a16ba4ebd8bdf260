//! The whole log of a battle, between its briefing and its present advice.

use super::context::Context;
use super::screen::{Exhibit, Screen};
use crate::tui::widgets::log::log_lines;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::wrap;
use crate::tui::words::menus;

/// The most lines of the log that the page holds.
const MOST_LINES: usize = 2000;

pub fn open(exhibit: &Exhibit<'_>, context: &Context) -> Box<dyn Screen> {
    let (width, look) = (Page::text_width(context.area()), context.look());
    let briefing = &exhibit.battlefield.view().setup().briefing;
    let mut lines = wrap(briefing, width, look.accent());
    lines.extend(log_lines(exhibit.log, exhibit.battlefield.view().side(), width, MOST_LINES, look));
    if let Some(tip) = exhibit.tip.filter(|tip| tip != briefing) {
        lines.extend(wrap(tip, width, look.accent()));
    }
    Box::new(Page::new(menus::LOG, lines).at_end())
}
