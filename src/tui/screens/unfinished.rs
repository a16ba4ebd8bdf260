//! The games that were left unfinished: the latest on the title menu, and older maps in a list of their own.

use super::context::Context;
use super::list::Choice;
use super::screen::{Route, Screen};
use crate::game::{Slot, Store};
use crate::tui::widgets::menu::{Item, Menu};
use crate::tui::words::menus;

/// Few, so that the title menu stays short and quick to open.
const MAPS_ON_TITLE: usize = 3;
pub const CAMPAIGNS_ON_TITLE: usize = 2;

pub fn item(store: &Store, slot: Slot) -> Item<Choice> {
    let (label, detail) = menus::saved_game(slot, &store.load(slot));
    Item::new(label, Choice::Go(Route::Resume(slot))).detail(detail)
}

pub fn title_items(store: &Store) -> Vec<Item<Choice>> {
    let maps = store.map_slots();
    let fixed = [Slot::Run, Slot::Scenario].into_iter().filter(|&slot| store.holds(slot));
    let campaigns = store.campaign_slots().into_iter().take(CAMPAIGNS_ON_TITLE);
    let slots = fixed.chain(campaigns).chain(maps.iter().copied().take(MAPS_ON_TITLE));
    let more = (maps.len() > MAPS_ON_TITLE).then(|| Item::new(menus::MORE_MAPS, Choice::Open(older_maps)));
    slots.map(|slot| item(store, slot)).chain(more).collect()
}

fn older_maps(context: &Context) -> Box<dyn Screen> {
    let older = context
        .flow
        .store()
        .into_iter()
        .flat_map(|store| store.map_slots().into_iter().skip(MAPS_ON_TITLE).map(move |slot| item(store, slot)));
    Box::new(Menu::new(menus::UNFINISHED_MAPS, "", older.collect()))
}
