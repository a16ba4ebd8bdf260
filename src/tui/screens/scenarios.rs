//! The list of built-in maps, and of the player's own.

use std::path::PathBuf;

use super::context::Context;
use super::list::Choice;
use super::screen::{Route, Screen};
use crate::content::Scenario;
use crate::files::{Assets, Source};
use crate::game::Store;
use crate::game::flow::NewGame;
use crate::tui::widgets::menu::{Item, Menu};
use crate::tui::words::menus;

/// The map that has an entry of its own on the title menu.
pub const TUTORIAL: &str = "tutorial";

fn own_item(path: PathBuf) -> Item<Choice> {
    let map = Source::read(&path).and_then(|source| source.parse::<Scenario>());
    let (title, detail) =
        map.map_or_else(|faults| (String::new(), menus::first_fault(&faults)), |it| (it.name, it.briefing));
    Item::new(menus::own_title(&title, &path), Choice::Go(Route::OfferMap(path))).detail(detail)
}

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
    let is_a_map = |path: &PathBuf| path.is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"));
    let own = context.flow.store().into_iter().flat_map(Store::library_entries).filter(is_a_map).map(own_item);
    Box::new(Menu::new(menus::SCENARIOS.0, "", names.into_iter().filter_map(item).chain(own).collect()))
}
