//! The settings, changed in place.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::context::Context;
use super::list::browse;
use super::screen::{Gesture, Next, Screen};
use super::{faults, keys};
use crate::tui::keys::{BACK, CHOOSE, Hint, LEFT_RIGHT, SELECT};
use crate::tui::preferences::Dial;
use crate::tui::widgets::menu::{Item, Menu};
use crate::tui::widgets::text::clean;
use crate::tui::words::menus;

#[derive(Clone, Copy, Debug)]
enum Row {
    Dial(Dial),
    Keys,
}

#[derive(Debug)]
struct SettingsScreen {
    menu: Menu<Row>,
}

pub fn open(context: &Context) -> Box<dyn Screen> {
    Box::new(SettingsScreen { menu: Menu::new(menus::SETTINGS.0, "", rows(context)) })
}

fn rows(context: &Context) -> Vec<Item<Row>> {
    let now = context.preferences.in_force();
    let row =
        |dial, name: &str, value: &str| Item::new(format!("{name:<12}< {} >", value.to_lowercase()), Row::Dial(dial));
    vec![
        row(Dial::Theme, menus::THEME, &clean(&now.theme)),
        row(Dial::Glyphs, menus::GLYPHS, now.glyphs.name()),
        row(Dial::Colors, menus::COLORS, now.colors.name()),
        row(Dial::Speed, menus::SPEED, now.speed.name()),
        row(Dial::Cells, menus::CELLS, now.cells.name()),
        row(Dial::Difficulty, menus::DIFFICULTY, now.difficulty.name()).detail(menus::enemy(now.difficulty)),
        Item::new(menus::TO_KEYS, Row::Keys),
    ]
}

fn turn(dial: Dial, by: isize, context: &mut Context) -> Next {
    let result = context.preferences.turn(dial, by, &context.assets);
    faults::of_change(result, context)
}

impl Screen for SettingsScreen {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next {
        if let (Gesture::Act(action), Some(&Row::Dial(dial))) = (gesture, self.menu.choice())
            && let Some(by) = action.horizontal()
        {
            return turn(dial, by, context);
        }
        browse(&mut self.menu, gesture, context, |row, context| match row {
            Row::Dial(dial) => turn(dial, 1, context),
            Row::Keys => Next::Push(keys::open(context)),
        })
    }

    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        Some(self.menu.draw(buffer, context.menu_area, context.look()))
    }

    fn hints(&self) -> Vec<Hint> {
        let is_dial = matches!(self.menu.choice(), Some(Row::Dial(_)));
        vec![if is_dial { (LEFT_RIGHT, "change") } else { CHOOSE }, SELECT, BACK]
    }

    fn refresh(&mut self, context: &mut Context) {
        self.menu.items = rows(context);
    }
}
