//! Offering the games that were left unfinished: on the title menu, and when their map is opened again.

use super::menus::Choice;
use super::{App, Popup};
use crate::files::{Diagnostics, Map};
use crate::game::{Autosave, Game, Origin, Resumed, Slot, Store};
use crate::tui::widgets::menu::{Item, Menu};
use crate::tui::widgets::text::{clean, shortened};
use crate::tui::words;

/// Older maps go in a menu of their own, so that the title menu stays short and quick to open.
const MAPS_ON_TITLE: usize = 3;
/// The most columns of a map's name in a label.
const NAME_WIDTH: usize = 28;

fn summary(Resumed { run, game, origin }: &Resumed) -> String {
    if run.as_ref().is_some_and(crate::run::Run::is_over) {
        return "The run is over. Read its story.".into();
    }
    let run = run
        .as_ref()
        .map(|run| format!("Battle {}, a squad of {}, seed {}.", run.depth(), run.squad().count(), run.seed()));
    let battle = game.as_ref().map(|game| match (clean(&game.record().map.name), game.view().turn()) {
        (name, turn) if name.is_empty() => format!("Turn {turn}."),
        (name, turn) => format!("{name}, turn {turn}."),
    });
    let origin = origin.as_ref().map(|origin| format!("From {origin}."));
    run.into_iter().chain(battle).chain(origin).collect::<Vec<_>>().join(" ")
}

/// The name of a saved battle's map, or else of its file.
fn map_name(saved: &Resumed) -> Option<String> {
    let name = clean(&saved.game.as_ref()?.record().map.name);
    let file = || saved.origin.as_deref()?.rsplit(std::path::is_separator).next().map(clean);
    if name.is_empty() { file() } else { Some(name) }
}

fn continue_item(store: &Store, slot: Slot) -> Item<Choice> {
    let saved = store.load(slot);
    let label = match (slot, saved.as_ref().ok().and_then(map_name)) {
        (Slot::Run, _) => "Continue the run".into(),
        (Slot::Scenario, _) => "Continue the scenario".into(),
        (_, None) => "Continue the map".into(),
        (_, Some(name)) => format!("Continue the map: {}", shortened(&name, NAME_WIDTH)),
    };
    let detail = match saved {
        Ok(saved) => summary(&saved),
        Err(faults) => faults.list.first().map(|fault| words::capitalized(&fault.message) + ".").unwrap_or_default(),
    };
    Item::new(label, Choice::Resume(slot)).detail(detail)
}

/// The unfinished battle of a map, and the slot that it is in.
fn saved_battle(store: &Store, map: &Map, origin: &Origin) -> Option<(Slot, Game)> {
    // Release 0.1 did not keep where a map came from, so its battle is known by the map itself.
    let slot = if store.holds(origin.slot()) { origin.slot() } else { Slot::Play };
    let game = store.load(slot).ok().filter(Resumed::is_in_progress)?.game?;
    (slot != Slot::Play || *game.record().map == map.scenario).then_some((slot, game))
}

fn go_on_question(slot: Slot, game: &Game, map: &Map) -> Menu<Choice> {
    let (record, turn) = (game.record(), game.view().turn());
    let mut text = match game.to_move() {
        Some(_) => format!("You left this map on turn {turn}."),
        None => format!("You lost on turn {turn}, and still have the rewind."),
    };
    if *record.map != map.scenario {
        text += " The map has changed since; the battle goes on with the old one.";
    } else if *record.tables != map.tables {
        text += " The tables have changed since; the battle goes on with the old ones.";
    }
    if slot != Slot::Play {
        text += " If you start anew, it is lost.";
    }
    let answers = vec![Item::new("Continue", Choice::Resume(slot)), Item::new("Start anew", Choice::MapAnew)];
    Menu::new("Go on with the unfinished battle?", text, answers)
}

impl App {
    /// The title menu's entries for going on with a game.
    pub(super) fn unfinished_items(&self) -> Vec<Item<Choice>> {
        let Some(store) = &self.options.store else { return Vec::new() };
        let maps = store.map_slots();
        let fixed = [Slot::Run, Slot::Scenario].into_iter().filter(|&slot| store.holds(slot));
        let slots = fixed.chain(maps.iter().copied().take(MAPS_ON_TITLE));
        let more = (maps.len() > MAPS_ON_TITLE).then(|| Item::new("More unfinished maps", Choice::MoreMaps));
        slots.map(|slot| continue_item(store, slot)).chain(more).collect()
    }

    pub(super) fn more_maps_menu(&self) -> Menu<Choice> {
        let older = self.options.store.iter().flat_map(|store| {
            store.map_slots().into_iter().skip(MAPS_ON_TITLE).map(move |slot| continue_item(store, slot))
        });
        Menu::new("Unfinished maps", "", older.collect())
    }

    /// Starts a battle on a map, or asks first if it has an unfinished one.
    pub(super) fn open_map(&mut self, map: Box<Map>, origin: Origin) -> Result<(), Diagnostics> {
        let own_slot = origin.slot();
        self.claim(own_slot)?;
        let saved = self.options.store.as_ref().and_then(|store| saved_battle(store, &map, &origin));
        let question = saved.map(|(slot, game)| Popup::Menu(go_on_question(slot, &game, &map)));
        self.waiting_map = Some((map, origin));
        if let Some(question) = question {
            self.options.store.iter_mut().for_each(|store| store.release(own_slot));
            self.popups.push(question);
        } else if self.make_room(own_slot, Some(Choice::MapAnew))? {
            return self.start_map_anew();
        }
        // The question stands on the title screen, so that is where stepping back from it leads.
        self.screen = super::Screen::Title(self.title_menu());
        Ok(())
    }

    pub(super) fn start_map_anew(&mut self) -> Result<(), Diagnostics> {
        let Some((map, origin)) = self.waiting_map.clone() else { return Ok(()) };
        self.make_room(origin.slot(), None)?;
        let game = Game::new(*map, self.next_seed());
        (self.autosave, self.waiting_map) = (Some(Autosave::new(origin.slot(), Some(origin.name()))), None);
        self.fight(game);
        self.save();
        Ok(())
    }
}
