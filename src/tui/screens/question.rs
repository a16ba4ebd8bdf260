//! A question with two answers. It takes `y` and `n`, whatever they are bound to.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::context::Context;
use super::list::Choice;
use super::screen::{Gesture, Next, Order, Screen};
use crate::tui::keys::Hint;
use crate::tui::layouts::readings;
use crate::tui::widgets::menu::{Item, Menu};
use crate::tui::words::questions::Wording;
use crate::tui::{Action, Key};

#[derive(Debug)]
pub struct Question {
    menu: Menu<Choice>,
}

impl Question {
    pub fn new(wording: Wording, yes: Choice, no: Choice) -> Self {
        let answers = vec![Item::new(wording.yes, yes), Item::new(wording.no, no)];
        Self { menu: Menu::new(wording.title, wording.text, answers) }
    }

    /// This question with its second answer selected, for when a hasty yes would cost a game.
    pub const fn wary(mut self) -> Self {
        self.menu.selected = 1;
        self
    }

    pub fn ask(self) -> Next {
        Next::Push(Box::new(self))
    }
}

impl Screen for Question {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next {
        match gesture {
            Gesture::Key(key) => {
                let answer = ['y', 'n'].into_iter().position(|letter| readings(key).contains(&Key::Char(letter)));
                let Some(answer) = answer else { return Next::Pass };
                self.menu.selected = answer;
            }
            // The key that asked to end the turn also confirms it.
            Gesture::Act(Action::EndTurn) if matches!(self.menu.choice(), Some(Choice::Answer(Order::EndTurn))) => {}
            _ => return self.menu.handle(gesture, context),
        }
        self.menu.handle(Gesture::Act(Action::Confirm), context)
    }

    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        Some(self.menu.draw(buffer, context.menu_area, context.look()))
    }

    fn hints(&self) -> Vec<Hint> {
        self.menu.hints()
    }
}
