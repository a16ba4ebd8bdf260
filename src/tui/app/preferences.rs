//! Changing the settings in the game, and keeping them.

use super::menus::Choice;
use super::{App, Options, Popup, Screen};
use crate::files::{Diagnostics, Source, write_atomically};
use crate::tui::keys::Keymap;
use crate::tui::menu::{Item, Menu};
use crate::tui::text::cycled;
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
                item(Setting::Theme, "Theme", &crate::tui::text::clean(&now.theme)),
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
        let (now, mut changed, overrides) = (self.settings(), self.saved_settings.clone(), &mut self.options.overrides);
        match setting {
            Setting::Theme => {
                (changed.theme, overrides.theme) =
                    (next(&Theme::names(&self.options.assets), &now.theme.to_lowercase(), by), None);
            }
            Setting::Glyphs => (changed.glyphs, overrides.glyphs) = (next(&GlyphSet::ALL, &now.glyphs, by), None),
            Setting::Colors => (changed.colors, overrides.colors) = (next(&Colors::ALL, &now.colors, by), None),
            Setting::Speed => (changed.speed, overrides.speed) = (next(&Speed::ALL, &now.speed, by), None),
        }
        self.adopt(changed, Self::settings_menu);
    }

    /// Makes `key` the first key of `action`, taking it from whatever had it.
    pub(super) fn bind(&mut self, action: Action, key: Key) {
        if key == Key::Esc && action != Action::Back {
            return;
        }
        let mut changed = self.saved_settings.clone();
        changed.keys.retain(|(other, _)| *other != action);
        for (_, keys) in &mut changed.keys {
            keys.retain(|&other| other != key);
        }
        let others = self.keymap.keys(action).iter().skip(1).copied().filter(|&other| other != key);
        changed.keys.push((action, [key].into_iter().chain(others).collect()));
        match changed.check(&self.options.assets) {
            Ok(()) => self.adopt(changed, Self::key_menu),
            Err(faults) => self.refusal = faults.first().map(ToString::to_string),
        }
    }

    pub(super) fn restore_keys(&mut self) {
        self.adopt(Settings { keys: Vec::new(), ..self.saved_settings.clone() }, Self::key_menu);
    }

    /// Puts new settings in force, saves them, and writes the open menu again with `menu`.
    fn adopt(&mut self, settings: Settings, menu: fn(&Self) -> Menu<Choice>) {
        let now = self.options.overrides.over(&settings);
        let look = Look::new(&now, &self.options.assets, self.options.colors);
        (self.keymap, self.saved_settings) = (Keymap::new(&now.keys), settings);
        if let Screen::Battle(battle) = &mut self.screen {
            battle.speed = now.speed;
        }
        let fresh = menu(self);
        if let Some(Popup::Menu(open)) = self.popups.last_mut() {
            open.items = fresh.items;
        }
        match look {
            Ok(look) => self.look = look,
            Err(faults) => return self.tell("The theme has a fault", &faults),
        }
        if let Some(path) = self.options.store.as_ref().map(crate::game::Store::settings_path) {
            self.refusal = match self.settings_writable.then(|| write_atomically(&path, self.saved_settings.text())) {
                Some(written) => written.err().map(|error| format!("the settings were not saved: {error}")),
                None => Some("not saved: the settings file has a fault, and is left as it is".into()),
            };
        }
    }
}
