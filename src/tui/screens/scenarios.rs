//! The list of built-in maps.

use super::context::Context;
use super::list::Choice;
use super::screen::{Route, Screen};
use crate::content::Scenario;
use crate::files::Assets;
use crate::game::flow::NewGame;
use crate::tui::widgets::menu::{Item, Menu};
use crate::tui::words::menus;

/// The map that has an entry of its own on the title menu.
pub const TUTORIAL: &str = "tutorial";

pub fn open(context: &Context) -> Box<dyn Screen> {
    let item = |name: &'static str| {
        let map: Scenario = Assets::built_in_map(name)?.parse().ok()?;
        Some(
            Item::new(
                menus::scenario(&map.name, context.flow.store().and_then(|store| store.best_win(name))),
                Choice::Go(Route::Offer(NewGame::Scenario(name))),
            )
            .detail(map.briefing),
        )
    };
    let mut names: Vec<_> = Assets::map_names().filter(|&name| name != TUTORIAL).collect();
    names.sort_by_key(|&name| (name != "ford", name));
    Box::new(Menu::new(menus::SCENARIOS.0, "", names.into_iter().filter_map(item).collect()))
}
