//! Passing the keyboard between two people. In fog, a curtain hides the board meanwhile.

use super::{BattleScreen, Hand, Mode};
use crate::tui::map::animation::Animation;
use crate::tui::screens::list::Choice;
use crate::tui::screens::screen::{Order, Route, Screen};
use crate::tui::widgets::battlefield::Battlefield;
use crate::tui::widgets::menu::{Item, Menu};
use crate::tui::words::menus;

impl BattleScreen {
    pub(super) fn awaits_hand_over(&self) -> bool {
        self.game.is_for_two()
            && self.game.to_move().is_some_and(|side| side != self.game.viewer() || self.is_unclaimed)
    }

    pub(super) fn is_curtained(&self) -> bool {
        self.awaits_hand_over() && self.battlefield.view().setup().fog
    }

    pub(super) fn curtain(&self) -> Option<Box<dyn Screen>> {
        let (title, text, answer) = menus::curtain(self.game.to_move()?, self.battlefield.view().turn());
        let items = vec![
            Item::new(answer, Choice::Answer(Order::TakeSeat)),
            Item::new(menus::TITLE_MENU, Choice::Go(Route::Title)),
        ];
        Some(Box::new(Menu::new(title, text, items)))
    }

    /// With no fog both have watched the turn, so the other takes over as soon as it has been shown.
    pub(super) fn hand_over_in_the_open(&mut self) {
        if self.awaits_hand_over()
            && !self.is_curtained()
            && self.next_change().is_none()
            && !self.reader.has_dialogue()
        {
            self.take_seat();
        }
    }

    /// Gives the screen to the person whose move it is, and in fog shows them the other's turn as they saw it.
    pub(super) fn take_seat(&mut self) {
        let (was_curtained, was_resumed) = (self.is_curtained(), std::mem::take(&mut self.is_unclaimed));
        let Some((before, missed)) = self.game.hand_over() else { return };
        (self.mode, self.hand, self.pinned, self.interruption) = (Mode::Choosing, Hand::Player, None, None);
        self.reader.close();
        if !was_resumed {
            for scene in &missed {
                self.reader.take_in(&scene.report.event);
            }
        }
        let (view, home) = (self.game.view(), before.home());
        let first = view.units_of(view.side()).next().map_or(home, |(at, _)| at);
        if was_curtained {
            // Where the other left the window would tell where their units are.
            self.battlefield = Battlefield::new(before);
            self.battlefield.animation.play(missed, view, self.speed);
        } else {
            self.battlefield.animation = Animation::new(view);
        }
        self.battlefield.goto(first);
        (self.risks, self.guide) = Default::default();
    }
}
