//! Every action with its keys.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::binding::Binding;
use super::context::Context;
use super::faults;
use super::list::browse;
use super::screen::{Gesture, Next, Screen};
use crate::tui::Action;
use crate::tui::keys::{BACK, CHOOSE, Hint, SELECT};
use crate::tui::widgets::menu::{Item, Menu};
use crate::tui::words::menus;

#[derive(Clone, Copy, Debug)]
enum Row {
    Bind(Action),
    Defaults,
}

#[derive(Debug)]
struct KeysScreen {
    menu: Menu<Row>,
}

pub fn open(context: &Context) -> Box<dyn Screen> {
    Box::new(KeysScreen { menu: Menu::new(menus::KEYS, "", rows(context)) })
}

fn rows(context: &Context) -> Vec<Item<Row>> {
    let keymap = &context.preferences.keymap;
    let row = |action: Action| {
        Item::new(format!("{action:<12}{}", keymap.listed(action)), Row::Bind(action)).detail(action.help())
    };
    Action::ALL.into_iter().map(row).chain([Item::new(menus::DEFAULT_KEYS, Row::Defaults)]).collect()
}

impl Screen for KeysScreen {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next {
        browse(&mut self.menu, gesture, context, |row, context| match row {
            Row::Bind(action) => Next::Push(Box::new(Binding(action))),
            Row::Defaults => {
                let result = context.preferences.change(&context.assets, |settings| settings.keys.clear());
                faults::of_change(result, context)
            }
        })
    }

    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        Some(self.menu.draw(buffer, context.menu_area, context.look()))
    }

    fn hints(&self) -> Vec<Hint> {
        vec![CHOOSE, SELECT, BACK]
    }

    fn refresh(&mut self, context: &mut Context) {
        self.menu.items = rows(context);
    }
}
