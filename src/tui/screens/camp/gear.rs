//! The squad, and handing its gear round.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::sheet::{Choices, draw_squad, headed};
use crate::run::{Choice, Run};
use crate::tui::keys::{BACK, Hint, LEFT_RIGHT, UP_DOWN};
use crate::tui::screens::context::Context;
use crate::tui::screens::screen::{Gesture, Next, Route, Screen};
use crate::tui::widgets::text::cycled;
use crate::tui::{Action, words};

/// How many pieces of gear are listed at once.
const PAGE: usize = 5;

#[derive(Debug)]
struct GearScreen {
    run: Run,
    selected: usize,
    /// The member that is to carry the selected gear, or none for the baggage.
    holder: Option<usize>,
}

pub(super) fn open(run: Run) -> Box<dyn Screen> {
    Box::new(GearScreen { holder: run.gear().first().and_then(|(_, holder)| *holder), run, selected: 0 })
}

impl GearScreen {
    fn list(&self) -> Choices {
        let (gear, first) = (self.run.gear(), self.selected.saturating_sub(PAGE - 1));
        let entries = gear.iter().skip(first).take(PAGE).map(|&(gear, holder)| {
            (words::spoils::carried(gear, holder, &self.run), words::spoils::effect(gear, &self.run))
        });
        Choices { selected: self.selected - first, ..Choices::new(entries.collect(), 2) }
    }
}

impl Screen for GearScreen {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next {
        let (Gesture::Act(action), all) = (gesture, self.run.gear()) else { return Next::Pass };
        let Some(&(gear, _)) = all.get(self.selected).filter(|_| action != Action::Back) else {
            return Next::Go(Route::Camp);
        };
        if let Some(by) = action.vertical() {
            self.selected = cycled(self.selected, by, all.len());
            self.holder = all[self.selected].1;
        } else if let Some(by) = action.horizontal() {
            let holders: Vec<_> =
                self.run.takers(gear).into_iter().map(|(place, _)| Some(place)).chain([None]).collect();
            self.holder =
                holders[cycled(holders.iter().position(|&it| it == self.holder).unwrap_or(0), by, holders.len())];
        } else if action == Action::Confirm {
            self.run = context.flow.adjust(&Choice::Equip(gear.name.clone(), self.holder)).unwrap_or(&self.run).clone();
        }
        Next::Stay
    }

    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        let (look, gear) = (context.look(), self.run.gear());
        let mut sheet =
            headed(buffer, context.area(), if gear.is_empty() { words::run::NO_GEAR } else { words::run::GEAR }, look);
        let caret = self.list().draw(buffer, &mut sheet, look);
        let takers = gear.get(self.selected).map(|(gear, _)| self.run.takers(gear));
        let picked = takers.iter().flatten().find(|(place, _)| Some(*place) == self.holder);
        draw_squad(
            buffer,
            sheet,
            &self.run,
            picked,
            |place| takers.as_ref().is_none_or(|all| all.iter().any(|(at, _)| *at == place)),
            look,
        );
        Some(caret)
    }

    fn hints(&self) -> Vec<Hint> {
        let does = if self.holder.is_some() { "hand it over" } else { "put it in the baggage" };
        if self.run.gear().is_empty() {
            vec![BACK]
        } else {
            vec![(&[Action::Confirm], does), (UP_DOWN, "gear"), (LEFT_RIGHT, "who carries it"), BACK]
        }
    }
}
