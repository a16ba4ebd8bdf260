//! The whole interface: which screen is up, and where each input goes.

mod draw;
mod keyboard;
mod layouts;
mod menus;
mod preferences;
mod sessions;
mod unfinished;

use std::path::PathBuf;
use std::time::Duration;

use ratatui::layout::Rect;

use crate::battle::{Refusal, Report, View};
use crate::files::{Assets, Diagnostics, Map};
use crate::game::{Autosave, Game, Origin, Replay, Store};
use crate::run::Run;
use crate::tui::keys::Keymap;
use crate::tui::screens::battle::BattleScreen;
use crate::tui::screens::camp::Camp;
use crate::tui::screens::replay::ReplayScreen;
use crate::tui::widgets::battlefield::Battlefield;
use crate::tui::widgets::menu::Menu;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::panels::log_lines;
use crate::tui::words::help::help;
use crate::tui::{Action, Colors, Input, Look, Overrides, Settings};
use menus::Choice;

/// The most lines of the log that its page holds.
const LOG_PAGE_LINES: usize = 2000;

/// What an [`App`] opens on.
#[derive(Debug)]
pub enum Start {
    /// The title menu.
    Title,
    /// A trial of a map, which is not saved, with the path to read it from again on [`Input::Reload`].
    Play(Box<Map>, Option<PathBuf>),
    /// A map that is saved in a slot of its own. If that holds an unfinished battle, the player is asked.
    Map(Box<Map>, Origin),
    /// The run in progress, or a new one. If a seed is given and the run has another, the player is asked.
    Run(Option<u64>),
    /// A recorded battle.
    Replay(Box<Replay>),
}

/// All that an [`App`] takes from outside.
#[derive(Debug)]
pub struct Options {
    /// The tables.
    pub assets: Assets,
    /// The player's files. With none, nothing is read or written.
    pub store: Option<Store>,
    /// Settings for this launch alone.
    pub overrides: Overrides,
    /// What the terminal can show, for when the settings leave it open.
    pub colors: Colors,
    /// The seed of the first battle or run. Later ones count on from it.
    pub seed: u64,
    /// The width and height of the screen.
    pub size: (u16, u16),
}

#[derive(Debug)]
enum Screen {
    Title(Menu<Choice>),
    Battle(Box<BattleScreen>),
    Camp(Camp),
    Replay(Box<ReplayScreen>),
}

impl Screen {
    const fn game(&self) -> Option<&Game> {
        if let Self::Battle(battle) = self { Some(&battle.game) } else { None }
    }
}

#[derive(Debug)]
enum Popup {
    Menu(Menu<Choice>),
    Page(Page),
    /// The end of a battle, which only a choice closes.
    Outcome(Menu<Choice>),
    /// Waiting for the key to bind to an action.
    Binding(Action),
}

/// The game's interface. Feed it with [`update`](Self::update) and look at it with [`draw`](Self::draw).
#[derive(Debug)]
pub struct App {
    options: Options,
    saved_settings: Settings,
    look: Look,
    keymap: Keymap,
    screen: Screen,
    /// The last is on top.
    popups: Vec<Popup>,
    run: Option<Run>,
    /// Saves the game on screen after every command.
    autosave: Option<Autosave>,
    /// The map to start on, if the player chooses not to go on with its saved battle.
    waiting_map: Option<(Box<Map>, Origin)>,
    /// The map to read again when it is saved, and what is wrong with its last save.
    watched: Option<PathBuf>,
    fault: Option<Page>,
    /// Why the last input was refused.
    refusal: Option<String>,
    /// Whether that was only a key with nothing bound to it.
    stray_key: bool,
    /// Why the last save failed. It stays up until one succeeds.
    store_trouble: Option<String>,
    quit: bool,
}

impl App {
    /// Opens the first screen.
    pub fn new(options: Options, start: Start) -> Result<Self, Diagnostics> {
        options.store.iter().for_each(Store::clear_drafts);
        let (saved_settings, settings_fault) = preferences::read(&options);
        let mut app = Self {
            look: Look::new(&options.overrides.over(&saved_settings), &options.assets, options.colors)?,
            keymap: Keymap::new(&saved_settings.keys),
            options,
            saved_settings,
            screen: Screen::Title(Menu::new("", "", Vec::new())),
            popups: Vec::new(),
            run: None,
            autosave: None,
            waiting_map: None,
            watched: None,
            fault: None,
            refusal: None,
            stray_key: false,
            store_trouble: None,
            quit: false,
        };
        app.open(start)?;
        if let Some(faults) = settings_fault {
            app.tell("The settings file has a fault, so the defaults apply", &faults);
        }
        app.settle();
        Ok(app)
    }

    /// Takes one input. Whatever it changed in a game is saved before this returns, and so before it is drawn.
    pub fn update(&mut self, input: Input) {
        if !matches!(input, Input::Tick(_) | Input::Resize(..) | Input::Hover(..) | Input::Reload) {
            (self.refusal, self.stray_key) = (None, false);
        }
        match input {
            Input::Resize(width, height) => self.options.size = (width, height),
            Input::Reload => self.reload(),
            Input::Tick(time) => match &mut self.screen {
                Screen::Battle(battle) if self.popups.is_empty() => battle.tick(time),
                Screen::Replay(replay) if self.popups.is_empty() => replay.tick(time),
                _ => {}
            },
            Input::Key(key) => self.key(key),
            Input::UnknownKey => self.refusal = Some("that key does nothing here".into()),
            Input::RightClick => self.act(Action::Back),
            Input::Wheel(rows) => {
                let in_battle = self.popups.is_empty() && matches!(self.screen, Screen::Battle(_));
                let action = if rows < 0 { Action::Up } else { Action::Down };
                match self.battlefield_mut().filter(|_| in_battle) {
                    Some(battlefield) => battlefield.scroll(rows),
                    None => self.act(action),
                }
            }
            Input::Click(x, y) => self.point(x, y, true),
            Input::Hover(x, y) => self.point(x, y, false),
            Input::Goto(at) => self.in_battle(|battle| battle.goto(at)),
            Input::Face(facing) => self.in_battle(|battle| battle.face(facing)),
        }
        self.settle();
    }

    /// The time until something changes by itself. `None` while the screen is still.
    pub fn wake(&self) -> Option<Duration> {
        match &self.screen {
            Screen::Battle(battle) if self.popups.is_empty() => battle.wake(),
            Screen::Replay(replay) if self.popups.is_empty() => replay.wake(),
            _ => None,
        }
    }

    /// Lets `time` pass, frame by frame, or less if the screen comes to rest.
    pub fn pass(&mut self, mut time: Duration) {
        while let Some(wake) = self.wake().filter(|wake| wake.is_zero() || !time.is_zero()) {
            let step = wake.min(time);
            self.update(Input::Tick(step));
            time = time.saturating_sub(step);
        }
    }

    /// Whether the player has asked to quit.
    pub const fn wants_to_quit(&self) -> bool {
        self.quit
    }

    /// Why the last input was refused, if it was.
    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    /// Why the last input was refused, unless it was a key that asks for nothing.
    pub(super) fn refused_command(&self) -> Option<&str> {
        self.refusal().filter(|_| !self.stray_key)
    }

    /// The width and height of the screen.
    pub const fn size(&self) -> (u16, u16) {
        self.options.size
    }

    /// What the player knows of the battle on screen, and what they have seen happen since this was last asked.
    pub fn take_news(&mut self) -> Option<(View, Vec<Report>)> {
        match &mut self.screen {
            Screen::Battle(battle) => Some((battle.game.view(), battle.take_news().to_vec())),
            _ => None,
        }
    }

    /// The screen less its key line.
    const fn area(&self) -> Rect {
        Rect::new(0, 0, self.options.size.0, self.options.size.1.saturating_sub(1))
    }

    fn battlefield_mut(&mut self) -> Option<&mut Battlefield> {
        match &mut self.screen {
            Screen::Battle(battle) => Some(&mut battle.battlefield),
            Screen::Replay(replay) => Some(&mut replay.battlefield),
            _ => None,
        }
    }

    fn settle(&mut self) {
        self.keep_up();
        let area = self.area();
        if let Some(battlefield) = self.battlefield_mut() {
            battlefield.arrange(area);
        }
    }

    fn tell(&mut self, title: &str, faults: &Diagnostics) {
        self.popups.push(Popup::Page(Page::of_faults(title, faults, self.area(), &self.look)));
    }

    fn in_battle(&mut self, act: impl FnOnce(&mut BattleScreen) -> Result<(), Refusal>) {
        self.refusal = match &mut self.screen {
            Screen::Battle(battle) if battle.game.to_move().is_none() && !self.popups.is_empty() => {
                Some(Refusal::Over.to_string())
            }
            Screen::Battle(battle) if self.popups.is_empty() => act(battle).err().map(|refusal| refusal.to_string()),
            Screen::Battle(_) => Some("a question is waiting: answer it first".into()),
            _ => Some("no battle is on screen".into()),
        };
    }

    fn menu_mut(&mut self) -> Option<&mut Menu<Choice>> {
        match (self.popups.last_mut(), &mut self.screen) {
            (Some(Popup::Menu(menu) | Popup::Outcome(menu)), _) | (None, Screen::Title(menu)) => Some(menu),
            _ => None,
        }
    }

    fn point(&mut self, x: u16, y: u16, clicked: bool) {
        let (area, menu_area, covered) = (self.area(), self.menu_area(), !self.popups.is_empty());
        let confirmed = match self.menu_mut() {
            Some(menu) => menu.point(menu_area, x, y) && clicked,
            None if covered => clicked,
            None => match (&mut self.screen, &self.run) {
                (Screen::Battle(_), _) if clicked => return self.in_battle(|battle| battle.click(x, y)),
                (Screen::Battle(battle), _) => return battle.hover(x, y),
                (Screen::Replay(replay), _) => {
                    replay.battlefield.point(x, y);
                    false
                }
                (Screen::Camp(camp), Some(run)) => clicked && camp.click(area, y, run),
                _ => false,
            },
        };
        if confirmed {
            self.act(Action::Confirm);
        }
    }

    fn act(&mut self, action: Action) {
        let area = self.area();
        match (self.popups.last_mut(), action) {
            (_, Action::Quit) => self.quit = true,
            (Some(Popup::Page(_)), Action::Confirm | Action::Back | Action::Help | Action::Log)
            | (Some(Popup::Menu(_) | Popup::Binding(_)), Action::Back) => drop(self.popups.pop()),
            (Some(Popup::Page(page)), _) => page.press(action, area),
            (None | Some(Popup::Outcome(_)), Action::Help | Action::Log | Action::Settings | Action::Roster) => {
                self.open_popup(action);
            }
            (None | Some(Popup::Outcome(_)), Action::Title) => self.go_to_title(),
            (None, Action::Back) if self.fault.is_some() => self.fault = None,
            (None, _) if !matches!(self.screen, Screen::Title(_)) => self.act_on_screen(action),
            _ => self.act_in_menu(action),
        }
    }

    fn act_in_menu(&mut self, action: Action) {
        let Some(menu) = self.menu_mut() else { return };
        menu.step(action.vertical().unwrap_or(0));
        match (menu.choice().cloned(), action) {
            (Some(Choice::Change(setting)), _) if let Some(by) = action.horizontal() => self.change(setting, by),
            (Some(choice), Action::Confirm) | (Some(choice @ Choice::EndTurn), Action::EndTurn) => self.choose(choice),
            _ => {}
        }
    }

    fn act_on_screen(&mut self, action: Action) {
        match (&mut self.screen, &self.run, action) {
            (Screen::Battle(battle), _, Action::EndTurn | Action::Rewind) => {
                let free = battle.hurry(false);
                if free {
                    self.ask(action);
                }
            }
            (Screen::Battle(_), Some(_), Action::Watch) => self.ask_to_hand_over(),
            (Screen::Battle(_), ..) => self.in_battle(|battle| battle.press(action)),
            (Screen::Replay(replay), ..) => {
                let used = replay.press(action);
                if !used && action == Action::Back {
                    self.go_to_title();
                }
            }
            (Screen::Camp(_), _, Action::Confirm) => self.break_camp(),
            (Screen::Camp(camp), Some(run), _) => camp.steer(action, run),
            _ => {}
        }
    }

    fn open_popup(&mut self, action: Action) {
        let width = Page::text_width(self.area());
        let mut tip = None;
        let (battlefield, log) = match &mut self.screen {
            Screen::Battle(battle) => {
                battle.hurry(false);
                tip = battle.advice_text().map(str::to_owned);
                (Some(&battle.battlefield), battle.game.log())
            }
            Screen::Replay(replay) => (Some(&replay.battlefield), replay.replay.log()),
            _ => (None, &[][..]),
        };
        let in_run = self.run.as_ref().map(|run| &run.rules().tables);
        let tables = battlefield
            .map(|battlefield| &battlefield.view().setup().tables)
            .or(in_run)
            .unwrap_or(self.options.assets.tables());
        let popup = match (action, battlefield) {
            (Action::Help, _) => Popup::Page(help(tables, &self.keymap, width, &self.look)),
            (Action::Log, Some(battlefield)) => {
                let mut lines =
                    crate::tui::widgets::text::wrap(&battlefield.view().setup().briefing, width, self.look.accent());
                lines.extend(log_lines(log, width, LOG_PAGE_LINES, &self.look));
                let tip = tip.filter(|tip| *tip != battlefield.view().setup().briefing);
                lines
                    .extend(tip.iter().flat_map(|tip| crate::tui::widgets::text::wrap(tip, width, self.look.accent())));
                Popup::Page(Page::new("Log", lines).at_end())
            }
            (Action::Roster, Some(battlefield)) => Popup::Menu(menus::roster(battlefield, &self.look)),
            (Action::Settings, _) => Popup::Menu(self.settings_menu()),
            _ => return,
        };
        self.popups.push(popup);
    }
}
