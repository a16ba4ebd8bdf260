//! The list of finished battles.

use std::path::PathBuf;

use super::context::Context;
use super::list::Choice;
use super::screen::{Route, Screen};
use crate::game::Store;
use crate::tui::widgets::menu::{Item, Menu};
use crate::tui::widgets::text::clean;
use crate::tui::words::menus;

pub fn open(context: &Context) -> Box<dyn Screen> {
    let item = |path: PathBuf| {
        Item::new(clean(&path.file_stem().unwrap_or_default().to_string_lossy()), Choice::Go(Route::Replay(path)))
    };
    let items: Vec<_> = context.flow.store().into_iter().flat_map(Store::replays).map(item).collect();
    Box::new(if items.is_empty() {
        Menu::new(menus::REPLAYS.0, menus::NO_REPLAYS, vec![Item::new(menus::BACK, Choice::Close)])
    } else {
        Menu::new(menus::REPLAYS.0, "", items)
    })
}
