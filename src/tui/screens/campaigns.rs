//! The list of campaigns: those that are built in, the player's own, and the older saves of any.

use super::context::Context;
use super::list::Choice;
use super::screen::{Route, Screen};
use super::unfinished;
use crate::files::CampaignFolder;
use crate::game::Store;
use crate::tui::widgets::menu::{Item, Menu};
use crate::tui::words::menus;

fn item(folder: CampaignFolder) -> Item<Choice> {
    let (title, detail) =
        folder.head().map_or_else(|faults| (String::new(), menus::first_fault(&faults)), |it| (it.name, it.about));
    Item::new(menus::own_title(&title, folder.path()), Choice::Go(Route::OfferCampaign(folder))).detail(detail)
}

pub fn open(context: &Context) -> Box<dyn Screen> {
    let store = context.flow.store();
    let own = store.into_iter().flat_map(Store::library_entries).filter(|path| path.is_dir());
    let folders = CampaignFolder::built_in().chain(own.filter_map(|path| CampaignFolder::named(&path)));
    let older = store.into_iter().flat_map(|store| {
        store
            .campaign_slots()
            .into_iter()
            .skip(unfinished::CAMPAIGNS_ON_TITLE)
            .map(|slot| unfinished::item(store, slot))
    });
    let text = store.map(|store| menus::library(&store.library())).unwrap_or_default();
    Box::new(Menu::new(menus::CAMPAIGNS.0, text, folders.map(item).chain(older).collect()))
}
