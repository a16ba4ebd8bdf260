//! Waiting for the key to bind to an action.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::context::Context;
use super::faults;
use super::screen::{Gesture, Next, Screen};
use crate::tui::keys::Hint;
use crate::tui::widgets::menu::Menu;
use crate::tui::words::menus;
use crate::tui::{Action, Key};

#[derive(Debug)]
pub struct Binding(pub Action);

fn bind(action: Action, key: Key, context: &mut Context) -> Next {
    let mut changed = context.preferences.saved.clone();
    changed.bind(action, key);
    if let Err(cause) = changed.keeps_a_key_for_all_of(&context.preferences.saved) {
        return Next::Refuse(cause);
    }
    let result = context.preferences.change(&context.assets, |settings| settings.bind(action, key));
    faults::of_change(result, context)
}

impl Screen for Binding {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next {
        match gesture {
            Gesture::Key(Key::Esc) if self.0 != Action::Back => Next::Close,
            Gesture::Key(key) => Next::CloseThen(Box::new(bind(self.0, key, context))),
            Gesture::Act(Action::Back) => Next::Close,
            _ => Next::Pass,
        }
    }

    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        let prompt = Menu::<()>::new(self.0.name(), menus::PRESS_A_KEY, Vec::new());
        Some(prompt.draw(buffer, context.area(), context.look()))
    }

    fn hints(&self) -> Vec<Hint> {
        Vec::new()
    }
}
