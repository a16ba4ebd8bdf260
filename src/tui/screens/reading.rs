//! A page of text as a screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::context::Context;
use super::screen::{Gesture, Next, Screen};
use crate::tui::Action;
use crate::tui::keys::{BACK, Hint, LEFT_RIGHT, UP_DOWN};
use crate::tui::widgets::page::Page;

impl Screen for Page {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next {
        match gesture {
            Gesture::Act(Action::Confirm | Action::Back | Action::Help | Action::Log) | Gesture::Click(..) => {
                return Next::Close;
            }
            Gesture::Act(action) => self.press(action, context.area()),
            Gesture::Leap(leap) => self.leap(leap, context.area()),
            _ => return Next::Pass,
        }
        Next::Stay
    }

    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        Some(Self::draw(self, buffer, context.area(), context.look()))
    }

    fn hints(&self) -> Vec<Hint> {
        self.has_tabs().then_some((LEFT_RIGHT, "page")).into_iter().chain([(UP_DOWN, "scroll"), BACK]).collect()
    }
}
