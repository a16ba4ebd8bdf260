//! A plain menu as a screen, and the handling that every menu shares.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::context::Context;
use super::screen::{Gesture, Next, Order, Route, Screen};
use crate::tui::Action;
use crate::tui::keys::{BACK, CHOOSE, Hint, SELECT};
use crate::tui::widgets::menu::Menu;

/// What an entry of a menu does.
#[derive(Clone, Debug)]
pub enum Choice {
    Close,
    Quit,
    /// Opens the screen that this function makes.
    Open(fn(&Context) -> Box<dyn Screen>),
    Go(Route),
    Answer(Order),
}

impl Choice {
    pub fn follow(self, context: &mut Context) -> Next {
        match self {
            Self::Close => Next::Close,
            Self::Quit => Next::Quit,
            Self::Open(open) => Next::Push(open(context)),
            Self::Go(route) => Next::Go(route),
            Self::Answer(order) => Next::Answer(order),
        }
    }
}

/// Moves through a menu, and calls `choose` if an entry is confirmed or clicked.
pub fn browse<C: Clone>(
    menu: &mut Menu<C>,
    gesture: Gesture,
    context: &mut Context,
    choose: impl FnOnce(C, &mut Context) -> Next,
) -> Next {
    let mut is_chosen = false;
    match gesture {
        Gesture::Act(Action::Back) => return Next::Close,
        Gesture::Act(Action::Confirm) => is_chosen = true,
        Gesture::Act(action) => menu.step(action.vertical().unwrap_or(0)),
        Gesture::Leap(leap) => menu.leap(leap, context.menu_area),
        Gesture::Hover(x, y) => drop(menu.point(context.menu_area, x, y)),
        Gesture::Click(x, y) => is_chosen = menu.point(context.menu_area, x, y),
        _ => return Next::Pass,
    }
    menu.choice().filter(|_| is_chosen).map_or(Next::Stay, |choice| choose(choice.clone(), context))
}

impl Screen for Menu<Choice> {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next {
        browse(self, gesture, context, Choice::follow)
    }

    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        Some(Self::draw(self, buffer, context.menu_area, context.look()))
    }

    fn hints(&self) -> Vec<Hint> {
        vec![CHOOSE, SELECT, BACK]
    }
}
