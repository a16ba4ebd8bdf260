//! Choosing the squad that a run begins with.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::sheet::{Choices, draw_squad, headed, with_the_usual};
use crate::run::{Choice, Run};
use crate::tui::keys::{CHOOSE, Hint, SELECT};
use crate::tui::screens::context::Context;
use crate::tui::screens::screen::{Gesture, Next, Route, Screen};
use crate::tui::words;

#[derive(Debug)]
struct Muster {
    run: Run,
    squads: Choices,
}

pub(super) fn open(run: Run) -> Box<dyn Screen> {
    let squads = run
        .rules()
        .campaign
        .all_squads()
        .into_iter()
        .map(|squad| (squad.name.clone(), words::run::squad(&squad)))
        .collect();
    Box::new(Muster { run, squads: Choices::new(squads, 2) })
}

impl Screen for Muster {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next {
        match self.squads.browse(gesture, context.area()) {
            Some(true) => Next::Go(Route::Decide(Choice::Squad(self.squads.selected))),
            Some(false) => Next::Stay,
            None => Next::Pass,
        }
    }

    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        let (look, mut mustered) = (context.look(), self.run.clone());
        let mut sheet = headed(buffer, context.area(), &words::run::heading(&self.run), look);
        let caret = self.squads.draw(buffer, &mut sheet, look);
        mustered.choose(&Choice::Squad(self.squads.selected)).ok()?;
        draw_squad(buffer, sheet, &mustered, None, |_| true, look);
        Some(caret)
    }

    fn hints(&self) -> Vec<Hint> {
        with_the_usual(&[CHOOSE, SELECT])
    }
}
