//! The page between two chapters of a campaign, and choosing the next where the story forks.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::gear;
use super::sheet::{Choices, draw_squad, headed, with_the_usual};
use crate::run::{Choice, Run};
use crate::tui::keys::{Hint, UP_DOWN};
use crate::tui::screens::context::Context;
use crate::tui::screens::screen::{Gesture, Next, Route, Screen};
use crate::tui::widgets::text::cells;
use crate::tui::{Action, words};

/// The rows that the ways share.
const ROWS: u16 = 10;

#[derive(Debug)]
struct ChapterScreen {
    run: Run,
    ways: Choices,
}

pub(super) fn open(run: Run) -> Box<dyn Screen> {
    let ways: Vec<_> = run.ways().into_iter().filter_map(|(_, way)| words::run::chapter(&way.stop, &run)).collect();
    let rows = (ROWS / cells(ways.len()).max(1)).max(2);
    Box::new(ChapterScreen { run, ways: Choices::new(ways, rows) })
}

impl Screen for ChapterScreen {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next {
        if matches!(gesture, Gesture::Act(Action::Next)) && !self.run.gear().is_empty() {
            return Next::Switch(gear::open(self.run.clone()));
        }
        match self.ways.browse(gesture, context.area()) {
            Some(true) => Next::Go(Route::Decide(Choice::Way(self.ways.selected))),
            Some(false) => Next::Stay,
            None => Next::Pass,
        }
    }

    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        let look = context.look();
        let mut sheet = headed(buffer, context.area(), &words::run::heading(&self.run), look);
        let caret = self.ways.draw(buffer, &mut sheet, look);
        draw_squad(buffer, sheet, &self.run, None, |_| true, look);
        Some(caret)
    }

    fn hints(&self) -> Vec<Hint> {
        let hints = [
            Some((&[Action::Confirm][..], "march")),
            (self.ways.entries.len() > 1).then_some((UP_DOWN, "way")),
            (!self.run.gear().is_empty()).then_some((&[Action::Next], "gear")),
        ];
        with_the_usual(&hints.into_iter().flatten().collect::<Vec<_>>())
    }
}
