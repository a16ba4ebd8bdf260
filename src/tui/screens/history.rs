//! The runs that have ended. Choosing one tells its story.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::camp::story;
use super::context::Context;
use super::list::{Choice, browse};
use super::screen::{Gesture, Next, Screen};
use crate::game::{Chronicle, Store};
use crate::tui::keys::{BACK, CHOOSE, Hint, SELECT};
use crate::tui::widgets::menu::{Item, Menu};
use crate::tui::words::{self, menus};

#[derive(Debug)]
struct History(Menu<Chronicle>);

pub fn open(context: &Context) -> Box<dyn Screen> {
    let all: Vec<Chronicle> = context.flow.store().into_iter().flat_map(Store::history).collect();
    if all.is_empty() {
        return Box::new(Menu::new(menus::HISTORY.0, menus::NO_HISTORY, vec![Item::new(menus::BACK, Choice::Close)]));
    }
    let tally = words::story::tally(&all);
    Box::new(History(Menu::new(
        menus::HISTORY.0,
        tally,
        all.into_iter().map(|one| Item::new(words::story::entry(&one), one)).collect(),
    )))
}

impl Screen for History {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next {
        browse(&mut self.0, gesture, context, |chronicle, context| {
            Next::Push(Box::new(story::page(&chronicle, context.look())))
        })
    }

    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        Some(self.0.draw(buffer, context.menu_area, context.look()))
    }

    fn hints(&self) -> Vec<Hint> {
        vec![CHOOSE, SELECT, BACK]
    }
}
