//! The menus and questions, and what each choice does.

use std::path::PathBuf;

use ratatui::text::Span;

use super::preferences::Setting;
use super::{App, Popup, Screen};
use crate::battle::Event;
use crate::content::Team;
use crate::files::{Assets, Source};
use crate::game::{Replay, Slot};
use crate::hex::Hex;
use crate::tui::screens::battle::BattleScreen;
use crate::tui::widgets::battlefield::Battlefield;
use crate::tui::widgets::menu::{Item, Menu};
use crate::tui::widgets::text::{clean, fitted};
use crate::tui::{Action, Look, words};

const TUTORIAL: &str = "tutorial";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Close,
    Quit,
    Title,
    Open(Action),
    Resume(Slot),
    /// A new game. Unless the player is `sure`, one in progress is asked about first.
    NewRun {
        seed: Option<u64>,
        sure: bool,
    },
    Scenario {
        name: &'static str,
        sure: bool,
    },
    /// A new battle on the map that was asked for, in place of its saved one.
    MapAnew,
    MoreMaps,
    Scenarios,
    Replays,
    Replay(PathBuf),
    Change(Setting),
    Keys,
    Bind(Action),
    DefaultKeys,
    Goto(Hex),
    EndTurn,
    Rewind,
    HandOver,
    Again,
    Conclude,
}

/// A question whose first answer is `choice`.
pub(super) fn question(title: &str, text: String, yes: &'static str, choice: Choice) -> Menu<Choice> {
    Menu::new(title, text, vec![Item::new(yes, choice), Item::new("Not yet", Choice::Close)])
}

pub(super) fn roster(battlefield: &Battlefield, look: &Look) -> Menu<Choice> {
    let item = |(at, unit): (Hex, &crate::battle::Unit)| {
        let (mut label, stats) = (battlefield.panels(look).entry(unit), &unit.stats);
        let class = fitted(&clean(&battlefield.view().class(unit).name), 10);
        let numbers = format!(
            "/{:<3} {class} Atk {} Def {} Rng {:<3} Move {}  {at}",
            stats.max_hp,
            stats.attack,
            stats.defence,
            words::range(stats),
            stats.move_points
        );
        label.push_span(Span::styled(numbers, look.dim()));
        Item::new(label, Choice::Goto(at))
    };
    Menu::new("Known units", "", battlefield.view().units().map(item).collect())
}

impl App {
    pub(super) fn title_menu(&self) -> Menu<Choice> {
        let mut items = self.unfinished_items();
        items.extend([
            Item::new("New run", Choice::NewRun { seed: None, sure: false })
                .detail("Lead one squad through eight battles. The dead stay dead."),
            Item::new("Tutorial", Choice::Scenario { name: TUTORIAL, sure: false })
                .detail("Learn to play in a few minutes."),
            Item::new("Scenarios", Choice::Scenarios).detail("Single battles, each built on one idea."),
            Item::new("Replays", Choice::Replays).detail("Watch a finished battle again."),
            Item::new("Settings", Choice::Open(Action::Settings)).detail("Theme, glyphs, speed and keys."),
            Item::new("Quit", Choice::Quit),
        ]);
        Menu::new("", "", items)
    }

    fn scenario_menu() -> Menu<Choice> {
        let item = |name: &'static str| {
            let map: crate::content::Scenario = Assets::built_in_map(name)?.parse().ok()?;
            Some(Item::new(clean(&map.name), Choice::Scenario { name, sure: false }).detail(map.briefing))
        };
        let mut names: Vec<_> = Assets::map_names().filter(|&name| name != TUTORIAL).collect();
        names.sort_by_key(|&name| (name != "ford", name));
        Menu::new("Scenarios", "", names.into_iter().filter_map(item).collect())
    }

    fn replay_menu(&self) -> Menu<Choice> {
        let item = |path: PathBuf| {
            Item::new(clean(&path.file_stem().unwrap_or_default().to_string_lossy()), Choice::Replay(path))
        };
        let items: Vec<_> = self.options.store.iter().flat_map(crate::game::Store::replays).map(item).collect();
        if items.is_empty() {
            return Menu::new(
                "Replays",
                "Each battle that you finish will be here.",
                vec![Item::new("Back", Choice::Close)],
            );
        }
        Menu::new("Replays", "", items)
    }

    pub(super) fn outcome_menu(&self, battle: &BattleScreen) -> Option<Menu<Choice>> {
        let (view, log) = (battle.battlefield.view(), battle.game.log());
        let outcome = view.outcome()?;
        let lost = |team| {
            let died = log.iter().filter(|report| matches!(report.event, Event::Died { .. }));
            died.filter(|report| report.subject.as_ref().is_some_and(|who| who.team == team)).count()
        };
        let turns = words::counted(view.turn() as usize, "turn");
        let text = format!(
            "{} In {turns} you felled {} and lost {}.",
            words::ending(outcome),
            lost(Team::Enemy),
            lost(Team::Player)
        );
        let rewind = battle.game.rewind_turn().ok().filter(|_| outcome.winner == Team::Enemy);
        let mut items: Vec<_> =
            rewind.map(|turn| Item::new(format!("Rewind to turn {turn}"), Choice::Rewind)).into_iter().collect();
        match self.run {
            Some(_) => items.push(Item::new("Continue", Choice::Conclude)),
            None => items.extend([Item::new("Title menu", Choice::Title), Item::new("Play again", Choice::Again)]),
        }
        Some(Menu::new(words::verdict(outcome), text, items))
    }

    /// Ends the turn or rewinds, asking first if something would be given up.
    pub(super) fn ask(&mut self, action: Action) {
        let Screen::Battle(battle) = &self.screen else { return };
        let menu = match (action, battle.unspent(), battle.game.rewind_turn()) {
            (Action::EndTurn, 0, _) => return self.in_battle(BattleScreen::end_turn),
            (Action::EndTurn, unspent, _) => {
                let text = format!(
                    "{} not finished.",
                    words::counted(unspent, "unit") + if unspent == 1 { " has" } else { " have" }
                );
                question("End the turn?", text, "End the turn", Choice::EndTurn)
            }
            (.., Ok(turn)) => question(
                "Rewind?",
                format!("Go back to the start of turn {turn}? Each battle has one rewind."),
                "Rewind",
                Choice::Rewind,
            ),
            (.., Err(refusal)) => return self.refusal = Some(refusal.to_string()),
        };
        self.popups.push(Popup::Menu(menu));
    }

    /// Asks before a bot is given a run's squad. While a bot is moving, the key only steps back, which takes over.
    pub(super) fn ask_to_hand_over(&mut self) {
        let Screen::Battle(battle) = &mut self.screen else { return };
        if battle.hurry(false) {
            let text = "It moves your squad until you take over again, and those who die stay dead.";
            self.popups.push(Popup::Menu(question(
                "Hand the run to a bot?",
                text.into(),
                "Hand over",
                Choice::HandOver,
            )));
        } else {
            battle.battlefield.overview = false;
            self.in_battle(|battle| battle.press(Action::Back));
        }
    }

    pub(super) fn choose(&mut self, choice: Choice) {
        let opened = match choice {
            Choice::Close => return drop(self.popups.pop()),
            Choice::Quit => return self.quit = true,
            Choice::Title => return self.go_to_title(),
            Choice::Open(action) => return self.open_popup(action),
            Choice::Scenarios => return self.popups.push(Popup::Menu(Self::scenario_menu())),
            Choice::Replays => return self.popups.push(Popup::Menu(self.replay_menu())),
            Choice::Change(setting) => return self.change(setting, 1),
            Choice::Keys => return self.popups.push(Popup::Menu(self.key_menu())),
            Choice::Bind(action) => return self.popups.push(Popup::Binding(action)),
            Choice::DefaultKeys => return self.restore_keys(),
            Choice::Goto(at) => {
                self.popups.pop();
                if let Some(battlefield) = self.battlefield_mut() {
                    battlefield.goto(at);
                }
                Ok(())
            }
            Choice::EndTurn | Choice::Rewind => {
                self.popups.clear();
                return self.in_battle(if choice == Choice::Rewind {
                    BattleScreen::rewind
                } else {
                    BattleScreen::end_turn
                });
            }
            Choice::HandOver => {
                self.popups.clear();
                return self.in_battle(|battle| battle.press(Action::Watch));
            }
            Choice::MoreMaps => return self.popups.push(Popup::Menu(self.more_maps_menu())),
            Choice::MapAnew => self.start_map_anew(),
            Choice::Resume(slot) => self.resume(slot),
            Choice::NewRun { seed, sure } => self.new_run(seed, sure),
            Choice::Scenario { name, sure } => self.new_scenario(name, sure),
            Choice::Replay(path) => {
                Source::read(&path).and_then(|source| Replay::read(&source)).map(|replay| self.watch(replay))
            }
            Choice::Again => return self.play_again(),
            Choice::Conclude => self.conclude(),
        };
        if let Err(faults) = opened {
            self.tell("That cannot be opened", &faults);
        }
    }
}
