//! Starting, saving, resuming and leaving games.

use std::sync::Arc;

use super::menus::{Choice, question};
use super::{App, Popup, Screen, Start};
use crate::files::{Assets, Diagnostic, Diagnostics};
use crate::game::{Autosave, Game, Replay, Resumed, Slot, StoreError};
use crate::run::{Run, Stage};
use crate::tui::screens::battle::BattleScreen;
use crate::tui::screens::camp::Camp;
use crate::tui::screens::replay::ReplayScreen;
use crate::tui::widgets::page::Page;

/// What the screen says of a save that failed. Play goes on.
fn trouble(saved: Result<(), StoreError>) -> Option<String> {
    saved.err().map(|error| format!("Not saved: {error}"))
}

impl App {
    pub(super) fn open(&mut self, start: Start) -> Result<(), Diagnostics> {
        match start {
            Start::Title => self.go_to_title(),
            Start::Play(map, watched) => {
                let game = Game::new(*map, self.options.seed);
                self.fight(game);
                self.watched = watched;
            }
            Start::Map(map, origin) => self.open_map(map, origin)?,
            Start::Replay(replay) => self.watch(*replay),
            Start::Run(seed) => {
                self.go_to_title();
                let saved = self
                    .options
                    .store
                    .as_ref()
                    .filter(|store| store.holds(Slot::Run))
                    .map(|store| store.load(Slot::Run));
                let in_progress = saved.transpose()?.and_then(|saved| saved.run).filter(|run| !run.is_over());
                match in_progress {
                    Some(run) if seed.is_none_or(|seed| seed == run.seed()) => self.resume(Slot::Run)?,
                    _ => self.new_run(seed, false)?,
                }
            }
        }
        Ok(())
    }

    pub(super) fn next_seed(&mut self) -> u64 {
        let seed = self.options.seed;
        self.options.seed = seed.wrapping_add(1);
        seed
    }

    fn show(&mut self, screen: Screen) {
        self.screen = screen;
        self.popups.clear();
    }

    pub(super) fn fight(&mut self, game: Game) {
        self.show(Screen::Battle(Box::new(BattleScreen::new(game, self.settings().speed))));
    }

    pub(super) fn watch(&mut self, replay: Replay) {
        self.show(Screen::Replay(Box::new(ReplayScreen::new(replay, self.settings().speed))));
    }

    pub(super) fn claim(&mut self, slot: Slot) -> Result<(), Diagnostics> {
        if let Some(store) = &mut self.options.store {
            store.claim(slot).map_err(|error| Diagnostic::about(store.path(slot).display(), error))?;
        }
        Ok(())
    }

    /// Takes a slot for a new game. If that would replace a game, asks instead, with `sure` as the answer.
    pub(super) fn make_room(&mut self, slot: Slot, sure: Option<Choice>) -> Result<bool, Diagnostics> {
        self.claim(slot)?;
        let Some(store) = &mut self.options.store else { return Ok(true) };
        let text = match store.holds(slot).then(|| store.load(slot)) {
            Some(Ok(saved)) if saved.is_in_progress() => Some("The one in progress will be lost."),
            Some(Err(_)) => Some("The saved one cannot be read. Its file will be kept under another name."),
            _ => None,
        };
        if let Some((text, sure)) = text.zip(sure) {
            store.release(slot);
            let title = match slot {
                Slot::Run => "Start a new run?",
                Slot::Scenario => "Start a new scenario?",
                Slot::Play | Slot::Map(_) => "Start a new battle?",
            };
            self.popups.push(Popup::Menu(crate::tui::widgets::menu::Menu {
                selected: 1,
                ..question(title, text.into(), "Start anew", sure)
            }));
            return Ok(false);
        }
        store.set_aside_if_unreadable(slot).map_err(|error| Diagnostic::about(store.path(slot).display(), error))?;
        Ok(true)
    }

    pub(super) fn new_run(&mut self, seed: Option<u64>, sure: bool) -> Result<(), Diagnostics> {
        let rules = Arc::new(self.options.assets.run_rules()?);
        if self.make_room(Slot::Run, (!sure).then_some(Choice::NewRun { seed, sure: true }))? {
            let seed = seed.unwrap_or_else(|| self.next_seed());
            self.go_on_with(Run::new(seed, rules))?;
        }
        Ok(())
    }

    pub(super) fn new_scenario(&mut self, name: &'static str, sure: bool) -> Result<(), Diagnostics> {
        let source =
            Assets::built_in_map(name).ok_or_else(|| Diagnostic::about(name, "there is no such built-in map"))?;
        let map = self.options.assets.read_map(&source)?;
        if self.make_room(Slot::Scenario, (!sure).then_some(Choice::Scenario { name, sure: true }))? {
            let game = Game::new(map, self.next_seed());
            self.autosave = Some(Autosave::new(Slot::Scenario, None));
            self.fight(game);
            self.save();
        }
        Ok(())
    }

    pub(super) fn resume(&mut self, slot: Slot) -> Result<(), Diagnostics> {
        self.claim(slot)?;
        let Some(store) = &mut self.options.store else { return Ok(()) };
        match store.load(slot).inspect_err(|_| store.release(slot))? {
            Resumed { run, game: Some(game), origin } => {
                (self.run, self.autosave) = (run, Some(Autosave::new(slot, origin)));
                self.fight(game);
                // The first save writes the whole battle, which is better done now than under a key.
                self.save();
            }
            Resumed { run, game: None, .. } => run.map_or(Ok(()), |run| self.go_on_with(run))?,
        }
        Ok(())
    }

    /// Shows whatever a run is waiting for, and saves it.
    fn go_on_with(&mut self, run: Run) -> Result<(), Diagnostics> {
        let failed = |error| Diagnostic::about("the run", error);
        match run.stage() {
            Stage::Battle(plan) => self.fight(Game::planned(&run, plan).map_err(failed)?),
            _ => self.show(Screen::Camp(Camp::new(&run).map_err(failed)?)),
        }
        (self.run, self.autosave) = (Some(run), Some(Autosave::new(Slot::Run, None)));
        self.save();
        Ok(())
    }

    pub(super) fn conclude(&mut self) -> Result<(), Diagnostics> {
        let (Screen::Battle(battle), Some(mut run)) = (&self.screen, self.run.clone()) else { return Ok(()) };
        battle.game.report_to(&mut run);
        self.go_on_with(run)
    }

    /// Carries out what is selected in the camp.
    pub(super) fn break_camp(&mut self) {
        let (Screen::Camp(camp), Some(mut run)) = (&self.screen, self.run.clone()) else { return };
        if run.is_over() {
            // With no run left to keep, leaving empties the slot.
            self.run = None;
            self.go_to_title();
        } else if run.take(camp.choice, camp.taker).or_else(|_| run.march(camp.choice)).is_ok()
            && let Err(faults) = self.go_on_with(run)
        {
            self.tell("The run cannot go on", &faults);
        }
    }

    pub(super) fn play_again(&mut self) {
        let Screen::Battle(battle) = &self.screen else { return };
        if let Some(game) = battle.game.again() {
            self.fight(game);
            self.save();
        }
    }

    pub(super) fn save(&mut self) {
        if let Some((autosave, store)) = self.autosave.as_mut().zip(self.options.store.as_mut()) {
            self.store_trouble = trouble(autosave.save(store, self.run.as_ref(), self.screen.game()));
        }
    }

    /// Saves what has changed, and announces the end of a battle once it has been shown.
    pub(super) fn keep_up(&mut self) {
        let Screen::Battle(battle) = &mut self.screen else { return };
        if battle.take_changed() {
            let kept = self
                .options
                .store
                .as_ref()
                .filter(|_| battle.game.to_move().is_none())
                .map(|store| store.keep_replay(&battle.game));
            self.save();
            if let Some(Err(error)) = kept {
                self.store_trouble = Some(format!("Replay not saved: {error}"));
            }
        }
        if let Screen::Battle(battle) = &self.screen
            && self.popups.is_empty()
            && battle.wake().is_none()
        {
            self.popups.extend(self.outcome_menu(battle).map(Popup::Outcome));
        }
    }

    /// Puts away the game on screen, and gives what went wrong with saving it, if anything did.
    pub fn close(&mut self) -> Option<String> {
        if let Some((autosave, store)) = self.autosave.take().zip(self.options.store.as_mut()) {
            self.store_trouble = trouble(autosave.close(store, self.run.as_ref(), self.screen.game()));
        }
        self.store_trouble.clone()
    }

    pub(super) fn go_to_title(&mut self) {
        self.close();
        (self.run, self.watched, self.fault) = (None, None, None);
        self.show(Screen::Title(self.title_menu()));
    }

    /// Reads the watched map and the tables again. A fault is shown over the last good map.
    pub(super) fn reload(&mut self) {
        let (area, Some(path), Screen::Battle(battle)) = (self.area(), &self.watched, &mut self.screen) else { return };
        match Assets::load(self.options.assets.folder()).and_then(|assets| Ok((assets.map(path)?, assets))) {
            Ok((map, assets)) => {
                // An editor often saves what has not changed, and that should not end a trial game.
                if let Some(game) = battle.game.on_edited(map) {
                    battle.replace(game);
                    self.popups.clear();
                }
                (self.options.assets, self.fault) = (assets, None);
            }
            Err(faults) => {
                self.fault = Some(Page::of_faults(
                    "This save has a fault; the last good map is below",
                    &faults,
                    area,
                    &self.look,
                ));
            }
        }
    }
}
