//! The help, for the tables of the battle on screen, or else of the run or the assets.

use super::context::Context;
use super::screen::{Exhibit, Screen};
use crate::tui::widgets::page::Page;
use crate::tui::words::help::help;

pub fn open(exhibit: Option<&Exhibit<'_>>, context: &Context) -> Box<dyn Screen> {
    let board = exhibit.map(|exhibit| &**exhibit.battlefield.view());
    let in_battle = board.map(|board| &board.setup().tables);
    let in_run = context.flow.run().map(|run| &run.rules().tables);
    let tables = in_battle.or(in_run).unwrap_or(context.assets.tables());
    Box::new(help(tables, board, &context.preferences.keymap, Page::text_width(context.area()), context.look()))
}
