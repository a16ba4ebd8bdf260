//! A camp or an event, and what to do about it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position};
use ratatui::style::Style;

use super::sheet::{Choices, draw_squad, headed, with_the_usual};
use crate::content::Answer;
use crate::run::{Choice, Run};
use crate::tui::keys::{CHOOSE, Hint, SELECT};
use crate::tui::screens::context::Context;
use crate::tui::screens::screen::{Gesture, Next, Route, Screen};
use crate::tui::widgets::text::{put, wrap};
use crate::tui::words;

/// The rows for what the squad finds.
const TEXT_ROWS: u16 = 3;

#[derive(Debug)]
struct EncounterScreen {
    run: Run,
    answers: Choices,
}

pub(super) fn open(run: Run) -> Box<dyn Screen> {
    let entry = |answer: &Answer| (answer.text.clone(), words::spoils::outcome(answer, &run));
    let answers = run.encounter().into_iter().flat_map(|encounter| &encounter.answers).map(entry).collect();
    Box::new(EncounterScreen { answers: Choices { offset: TEXT_ROWS, ..Choices::new(answers, 2) }, run })
}

impl Screen for EncounterScreen {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next {
        match self.answers.browse(gesture, context.area()) {
            Some(true) => Next::Go(Route::Decide(Choice::Answer(self.answers.selected))),
            Some(false) => Next::Stay,
            None => Next::Pass,
        }
    }

    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        let look = context.look();
        let mut sheet = headed(buffer, context.area(), &words::run::heading(&self.run), look);
        let inner = sheet.inner(Margin::new(1, 0));
        put(buffer, inner, wrap(&self.run.encounter()?.text, inner.width, Style::new()).iter().take(TEXT_ROWS.into()));
        let caret = self.answers.draw(buffer, &mut sheet, look);
        draw_squad(buffer, sheet, &self.run, None, |_| true, look);
        Some(caret)
    }

    fn hints(&self) -> Vec<Hint> {
        with_the_usual(&[CHOOSE, SELECT])
    }
}
