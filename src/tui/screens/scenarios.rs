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

fn own_item(path: PathBuf, route: fn(PathBuf) -> Route) -> Item<Choice> {
    let map = Source::read(&path).and_then(|source| source.parse::<Scenario>());
    let (title, detail) =
        map.map_or_else(|faults| (String::new(), menus::first_fault(&faults)), |it| (it.name, it.briefing));
    Item::new(menus::own_title(&title, &path), Choice::Go(route(path))).detail(detail)
}

/// The built-in maps with their names, the plainest first.
fn built_in() -> impl Iterator<Item = (&'static str, Scenario)> {
    let mut names: Vec<_> = Assets::map_names().filter(|&name| name != TUTORIAL).collect();
    names.sort_by_key(|&name| (name != "ford", name));
    names.into_iter().filter_map(|name| Some((name, Assets::built_in_map(name)?.parse().ok()?)))
}

fn own_items(context: &Context, route: fn(PathBuf) -> Route) -> impl Iterator<Item = Item<Choice>> {
    let is_a_map = |path: &PathBuf| path.is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"));
    let paths = context.flow.store().into_iter().flat_map(Store::library_entries).filter(is_a_map);
    paths.map(move |path| own_item(path, route))
}

pub fn open(context: &Context) -> Box<dyn Screen> {
    let item = |(name, map): (&'static str, Scenario)| {
        let label = menus::scenario(&map.name, context.flow.store().and_then(|store| store.best_win(name)));
        Item::new(label, Choice::Go(Route::Offer(NewGame::Scenario(name)))).detail(map.briefing)
    };
    Box::new(Menu::new(
        menus::SCENARIOS.0,
        "",
        built_in().map(item).chain(own_items(context, Route::OfferMap)).collect(),
    ))
}

pub fn open_for_two(context: &Context) -> Box<dyn Screen> {
    let item = |(name, map): (&str, Scenario)| {
        Item::new(menus::scenario(&map.name, None), Choice::Go(Route::OfferToTwo(name.into()))).detail(map.briefing)
    };
    let items = built_in().map(item).chain(own_items(context, Route::OfferToTwo));
    Box::new(Menu::new(menus::TWO_PLAYERS.0, "", items.collect()))
}
