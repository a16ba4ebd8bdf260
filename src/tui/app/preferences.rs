//! Changing the settings in the game, and keeping them.

use super::menus::Choice;
use super::{App, Options, Popup, Screen};
use crate::files::{Diagnostics, Source};
use crate::tui::keys::Keymap;
use crate::tui::widgets::menu::{Item, Menu};
use crate::tui::widgets::text::cycled;
use crate::tui::{Action, Colors, GlyphSet, Key, Look, Settings, Speed, Theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setting {
    Theme,
    Glyphs,
    Colors,
    Speed,
}

/// The saved settings; or the defaults, and what is wrong with the file.
pub(super) fn read(options: &Options) -> (Settings, Option<Diagnostics>) {
    let path = options.store.as_ref().map(crate::game::Store::settings_path).filter(|path| path.exists());
    match path.map(|path| Source::read(&path).and_then(|source| Settings::read(&source, &options.assets))) {
        Some(Ok(settings)) => (settings, None),
        faulty => (Settings::default(), faulty.and_then(Result::err)),
    }
}

fn next<T: PartialEq + Clone>(all: &[T], current: &T, by: isize) -> T {
    all[cycled(all.iter().position(|other| other == current).unwrap_or(0), by, all.len())].clone()
}

impl App {
    pub(super) fn settings(&self) -> Settings {
        self.options.overrides.over(&self.saved_settings)
    }

    pub(super) fn settings_menu(&self) -> Menu<Choice> {
        let now = self.settings();
        let item = |setting, name: &str, value: &str| {
            Item::new(format!("{name:<12}< {} >", value.to_lowercase()), Choice::Change(setting))
        };
        Menu::new(
            "Settings",
            "",
            vec![
                item(Setting::Theme, "Theme", &crate::tui::widgets::text::clean(&now.theme)),
                item(Setting::Glyphs, "Glyphs", now.glyphs.name()),
                item(Setting::Colors, "Colours", now.colors.name()),
                item(Setting::Speed, "Animation", now.speed.name()),
                Item::new("Keys...", Choice::Keys),
            ],
        )
    }

    pub(super) fn key_menu(&self) -> Menu<Choice> {
        let item = |action: Action| {
            Item::new(format!("{action:<12}{}", self.keymap.listed(action)), Choice::Bind(action)).detail(action.help())
        };
        let items =
            Action::ALL.into_iter().map(item).chain([Item::new("Restore the default keys", Choice::DefaultKeys)]);
        Menu::new("Keys", "", items.collect())
    }

    pub(super) fn change(&mut self, setting: Setting, by: isize) {
        let (now, themes, overrides) =
            (self.settings(), Theme::names(&self.options.assets), &mut self.options.overrides);
        match setting {
            Setting::Theme => overrides.theme = None,
            Setting::Glyphs => overrides.glyphs = None,
            Setting::Colors => overrides.colors = None,
            Setting::Speed => overrides.speed = None,
        }
        let change = |settings: &mut Settings| match setting {
            Setting::Theme => settings.theme = next(&themes, &now.theme.to_lowercase(), by),
            Setting::Glyphs => settings.glyphs = next(&GlyphSet::ALL, &now.glyphs, by),
            Setting::Colors => settings.colors = next(&Colors::ALL, &now.colors, by),
            Setting::Speed => settings.speed = next(&Speed::ALL, &now.speed, by),
        };
        self.adopt(change, Self::settings_menu);
        // A replay has keys of its own for its speed, which another setting must not undo.
        match (self.settings().speed, &mut self.screen) {
            (speed, Screen::Battle(battle)) => battle.speed = speed,
            (speed, Screen::Replay(replay)) if setting == Setting::Speed => replay.speed = speed,
            _ => {}
        }
    }

    pub(super) fn bind(&mut self, action: Action, key: Key) {
        if key == Key::Esc && action != Action::Back {
            return;
        }
        let mut changed = self.saved_settings.clone();
        changed.bind(action, key);
        match changed.keeps_a_key_for_all_of(&self.saved_settings) {
            Ok(()) => self.adopt(|settings| settings.bind(action, key), Self::key_menu),
            Err(cause) => self.refusal = Some(cause),
        }
    }

    pub(super) fn restore_keys(&mut self) {
        self.adopt(|settings| settings.keys.clear(), Self::key_menu);
    }

    /// Makes a change to the settings in force and to their file, and writes the open menu again with `menu`.
    fn adopt(&mut self, change: impl Fn(&mut Settings), menu: fn(&Self) -> Menu<Choice>) {
        change(&mut self.saved_settings);
        let now = self.settings();
        self.keymap = Keymap::new(&now.keys);
        let fresh = menu(self);
        if let Some(Popup::Menu(open)) = self.popups.last_mut() {
            open.items = fresh.items;
        }
        match Look::new(&now, &self.options.assets, self.options.colors) {
            Ok(look) => self.look = look,
            Err(faults) => return self.tell("The theme has a fault", &faults),
        }
        if let Some(store) = &self.options.store {
            let saved = Settings::change_file(&store.settings_path(), &self.options.assets, change);
            self.refusal = saved.err().map(|cause| format!("not saved: {cause}"));
        }
    }
}
