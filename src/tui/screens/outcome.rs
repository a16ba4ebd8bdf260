//! The end of a battle, which only a choice closes.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::context::Context;
use super::list::Choice;
use super::screen::{Gesture, Next, Order, Route, Screen};
use crate::content::Team;
use crate::game::Game;
use crate::tui::Action;
use crate::tui::keys::{CHOOSE, Hint, QUIT, SELECT};
use crate::tui::widgets::menu::{Item, Menu};
use crate::tui::words::{self, menus};

#[derive(Debug)]
struct OutcomeScreen {
    menu: Menu<Choice>,
}

/// The screen for a battle, if it is over.
pub fn open(game: &Game, context: &Context) -> Option<Box<dyn Screen>> {
    if game.to_move().is_some() {
        return None;
    }
    let view = game.view();
    let outcome = view.outcome()?;
    let mut items = Vec::new();
    if let (Ok(turn), Team::Enemy) = (game.rewind_turn(), outcome.winner) {
        items.push(Item::new(menus::rewind_to(turn), Choice::Answer(Order::Rewind)));
    }
    if let Some(run) = context.flow.run() {
        let label = if run.is_authored() && outcome.winner == Team::Enemy { menus::TRY_AGAIN } else { menus::CONTINUE };
        items.push(Item::new(label, Choice::Go(Route::Conclude)));
    } else {
        items.push(Item::new(menus::TITLE_MENU, Choice::Go(Route::Title)));
        items.push(Item::new(menus::PLAY_AGAIN, Choice::Go(Route::PlayAgain)));
    }
    let title =
        if game.is_for_two() { menus::winner(outcome.winner) } else { words::verdict(outcome, view.side()).into() };
    Some(Box::new(OutcomeScreen { menu: Menu::new(title, menus::reckoning(outcome, game), items) }))
}

impl Screen for OutcomeScreen {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next {
        match gesture {
            Gesture::Act(Action::Back) => Next::Stay,
            _ => self.menu.handle(gesture, context),
        }
    }

    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        Some(self.menu.draw(buffer, context.menu_area, context.look()))
    }

    fn hints(&self) -> Vec<Hint> {
        vec![CHOOSE, SELECT, (&[Action::Log], "log"), QUIT]
    }

    fn allows_shortcuts(&self) -> bool {
        true
    }
}
