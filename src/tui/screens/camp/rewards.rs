//! Choosing a reward, and who takes it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::sheet::{Choices, body, draw_squad, headed, living, with_the_usual};
use crate::run::{Choice, Run};
use crate::tui::keys::{Hint, LEFT_RIGHT, UP_DOWN};
use crate::tui::screens::context::Context;
use crate::tui::screens::screen::{Gesture, Next, Route, Screen};
use crate::tui::widgets::text::cycled;
use crate::tui::{Action, words};

#[derive(Debug)]
struct Rewards {
    run: Run,
    offers: Choices,
    taker: usize,
}

pub(super) fn open(run: Run) -> Box<dyn Screen> {
    let offers = run
        .offers()
        .iter()
        .map(|offer| (offer.reward.name.clone(), words::spoils::effect(offer.reward, &run)))
        .collect();
    let mut screen = Rewards { run, offers: Choices::new(offers, 3), taker: 0 };
    screen.offer_a_taker();
    Box::new(screen)
}

impl Rewards {
    /// The places among the members of those that could take what is selected.
    fn takers(&self) -> Vec<usize> {
        self.run
            .offers()
            .into_iter()
            .nth(self.offers.selected)
            .into_iter()
            .flat_map(|offer| offer.takers)
            .map(|(place, _)| place)
            .collect()
    }

    /// Gear is first offered to a member that has none.
    fn offer_a_taker(&mut self) {
        self.taker = self
            .takers()
            .iter()
            .position(|&place| self.run.members().get(place).is_none_or(|member| member.gear.is_none()))
            .unwrap_or(0);
    }

    fn taker_on_row(&self, screen: Rect, y: u16) -> Option<usize> {
        let member = living(&self.run).nth(y.checked_sub(body(screen).y + self.offers.height() + 2)?.into())?;
        self.takers().iter().position(|&place| place == member)
    }
}

impl Screen for Rewards {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next {
        let (before, is_alone) = ((self.offers.selected, self.taker), self.offers.entries.len() == 1);
        let take = Next::Go(Route::Decide(Choice::Take(before.0, before.1)));
        match gesture {
            Gesture::Act(Action::EndTurn) => return Next::Go(Route::Decide(Choice::Decline)),
            Gesture::Act(action) if let Some(by) = action.horizontal().or(action.vertical().filter(|_| is_alone)) => {
                self.taker = cycled(self.taker, by, self.takers().len());
            }
            Gesture::Click(_, y) if let Some(taker) = self.taker_on_row(context.area(), y) => {
                self.taker = taker;
                return if taker == before.1 { take } else { Next::Stay };
            }
            _ => match self.offers.browse(gesture, context.area()) {
                Some(true) => return take,
                Some(false) => self.offer_a_taker(),
                None => return Next::Pass,
            },
        }
        Next::Stay
    }

    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        let (look, takers) = (context.look(), self.takers());
        let mut sheet = headed(buffer, context.area(), &words::run::heading(&self.run), look);
        let caret = self.offers.draw(buffer, &mut sheet, look);
        let offer = self.run.offers().into_iter().nth(self.offers.selected)?;
        draw_squad(
            buffer,
            sheet,
            &self.run,
            offer.takers.get(self.taker),
            |place| takers.is_empty() || takers.contains(&place),
            look,
        );
        Some(caret)
    }

    fn hints(&self) -> Vec<Hint> {
        let optional = [
            (self.offers.entries.len() > 1).then_some((UP_DOWN, "reward")),
            (self.takers().len() > 1).then_some((LEFT_RIGHT, "who gets it")),
        ];
        let hints = [(&[Action::Confirm][..], "take")].into_iter().chain(optional.into_iter().flatten());
        with_the_usual(&hints.chain([(&[Action::EndTurn][..], "decline")]).collect::<Vec<_>>())
    }
}
