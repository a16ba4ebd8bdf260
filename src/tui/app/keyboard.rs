//! From a key to what it means just now.

use super::layouts::readings;
use super::menus::Choice;
use super::{App, Popup, Screen};
use crate::tui::keys::Leap;
use crate::tui::{Action, Key};

impl App {
    pub(super) fn key(&mut self, key: Key) {
        if let Some(&Popup::Binding(action)) = self.popups.last() {
            self.popups.pop();
            return self.bind(action, key);
        }
        if self.answer(key) || self.leap(key) {
            return;
        }
        match readings(key).into_iter().find_map(|key| self.keymap.action(key)) {
            Some(action) => self.act(action),
            None => self.unbound(key),
        }
    }

    /// A question takes `y` and `n`, whatever they are bound to. Says whether one was answered.
    fn answer(&mut self, key: Key) -> bool {
        let Some(Popup::Menu(menu)) = self.popups.last_mut() else { return false };
        let is_question = matches!(&menu.items[..], [_, no] if matches!(no.choice, Choice::Close | Choice::MapAnew));
        let answer = ['y', 'n'].into_iter().position(|letter| readings(key).contains(&Key::Char(letter)));
        let Some(answer) = answer.filter(|_| is_question) else { return false };
        menu.selected = answer;
        self.act(Action::Confirm);
        true
    }

    /// The paging keys move through any list or text, unless they are bound to more than a direction. Says whether one did.
    fn leap(&mut self, key: Key) -> bool {
        let is_free = self.keymap.action(key).is_none_or(|action| action.direction().is_some());
        let Some(leap) = Leap::of(key).filter(|_| is_free) else { return false };
        let (area, menu_area) = (self.area(), self.menu_area());
        match (self.popups.last_mut(), &mut self.screen, &self.run) {
            (Some(Popup::Menu(menu) | Popup::Outcome(menu)), ..) | (None, Screen::Title(menu), _) => {
                menu.leap(leap, menu_area);
            }
            (Some(Popup::Page(page)), ..) => page.leap(leap, area),
            (None, Screen::Camp(camp), Some(run)) => camp.leap(leap, run),
            _ => return false,
        }
        true
    }

    /// Any key finishes an animation. With none playing, one that does nothing says so.
    fn unbound(&mut self, key: Key) {
        let moving = self.wake().is_some();
        match &mut self.screen {
            Screen::Battle(battle) if moving => drop(battle.hurry(false)),
            Screen::Replay(replay) if moving && replay.battlefield.animation.is_playing() => {
                replay.battlefield.animation.finish()
            }
            _ => {
                let advice = match readings(key) {
                    [.., Key::Char(c)] if c.is_alphabetic() && !c.is_ascii() => "try a Latin layout".into(),
                    _ => format!("`{}` lists the keys", self.keymap.label(&[Action::Help])),
                };
                (self.refusal, self.stray_key) = (Some(format!("`{key}` is not bound: {advice}")), true);
            }
        }
    }
}
