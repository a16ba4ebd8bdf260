//! The battle's place in the stack: which gesture does what, and what is asked first.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::{BattleScreen, Hand};
use crate::battle::{Refusal, Report};
use crate::content::Team;
use crate::game::Game;
use crate::tui::Action;
use crate::tui::keys::Hint;
use crate::tui::screens::context::Context;
use crate::tui::screens::list::Choice;
use crate::tui::screens::outcome;
use crate::tui::screens::question::Question;
use crate::tui::screens::screen::{Exhibit, Gesture, Next, Order, Screen};
use crate::tui::words::questions::{self, Wording};

fn stay_or_refuse(result: Result<(), Refusal>) -> Next {
    result.map_or_else(|refusal| Next::Refuse(refusal.to_string()), |()| Next::Stay)
}

fn ask(wording: Wording, order: Order) -> Next {
    Question::new(wording, Choice::Answer(order), Choice::Close).ask()
}

impl BattleScreen {
    /// Carries out an action, asking first if something would be given up.
    fn act(&mut self, action: Action, in_run: bool) -> Next {
        if matches!(action, Action::EndTurn | Action::Rewind) && !self.hurry(false) {
            return Next::Stay;
        }
        match action {
            Action::EndTurn if self.unspent() == 0 => self.obey(Order::EndTurn),
            Action::EndTurn => ask(questions::end_turn(self.unspent()), Order::EndTurn),
            Action::Rewind => match self.game.rewind_turn() {
                Ok(turn) => ask(questions::rewind(turn), Order::Rewind),
                Err(refusal) => Next::Refuse(refusal.to_string()),
            },
            Action::Watch if in_run && self.hand == Hand::Player => {
                self.hurry(false);
                ask(questions::hand_over(), Order::HandOver)
            }
            _ => stay_or_refuse(self.press(action)),
        }
    }
}

impl Screen for BattleScreen {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next {
        match gesture {
            Gesture::Act(Action::Cells) => context.preferences.try_cells(self.battlefield.projection.scale.next()),
            Gesture::Act(action) => return self.act(action, context.flow.run().is_some()),
            Gesture::Click(x, y) => return stay_or_refuse(self.click(x, y)),
            Gesture::Goto(at) => return stay_or_refuse(self.goto(at)),
            Gesture::Face(facing) => return stay_or_refuse(self.face(facing)),
            Gesture::Hover(x, y) => self.hover(x, y),
            Gesture::Wheel(rows) => self.battlefield.scroll(rows),
            Gesture::Tick(time) => self.tick(time, context.bell.as_ref()),
            // Any key finishes an animation.
            Gesture::Unbound if self.next_change().is_some() => drop(self.hurry(false)),
            Gesture::Unbound | Gesture::Key(_) | Gesture::Leap(_) => return Next::Pass,
        }
        Next::Stay
    }

    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        self.draw_with(buffer, context)
    }

    fn draw_covered(&self, buffer: &mut Buffer, context: &Context) {
        if !self.is_curtained() {
            self.draw_with(buffer, context);
        }
    }

    fn hints(&self) -> Vec<Hint> {
        self.mode_hints()
    }

    fn refresh(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.changed) {
            context.flow.keep(&self.game);
        }
        self.speed = context.preferences.speed();
        self.hand_over_in_the_open();
        self.battlefield.bots_side = (!self.game.is_for_two()).then_some(Team::Enemy);
        self.battlefield.arrange(context.area(), context.preferences.cells());
        self.weigh_risks();
    }

    /// The end of the battle is announced once it has been shown.
    fn follow_up(&self, context: &Context) -> Option<Box<dyn Screen>> {
        if self.next_change().is_some() || self.reader.has_dialogue() {
            None
        } else if self.is_curtained() {
            self.curtain()
        } else {
            outcome::open(&self.game, context)
        }
    }

    /// A bot that thinks elsewhere rings when it is done, so until then only an animation needs the clock.
    fn wake(&self) -> Option<Duration> {
        if self.thinker.is_thinking() && self.is_bots_move() {
            self.battlefield.animation.wake()
        } else {
            self.next_change().or(self.risks.is_working().then_some(Duration::ZERO))
        }
    }

    fn game(&self) -> Option<&Game> {
        Some(&self.game)
    }

    fn exhibit(&mut self) -> Option<Exhibit<'_>> {
        self.hurry(false);
        Some(Exhibit { battlefield: &self.battlefield, log: self.game.log(), tip: self.advice_text() })
    }

    fn obey(&mut self, order: Order) -> Next {
        match order {
            Order::EndTurn => return stay_or_refuse(self.end_turn()),
            Order::Rewind => return stay_or_refuse(self.rewind()),
            Order::HandOver => return stay_or_refuse(self.press(Action::Watch)),
            Order::TakeSeat => self.take_seat(),
            Order::Goto(at) => drop(self.battlefield.goto(at)),
            Order::Replace(game) => self.replace(*game),
        }
        Next::Stay
    }

    fn take_news(&mut self) -> &[Report] {
        let log = self.game.log();
        &log[std::mem::replace(&mut self.reported[self.game.viewer() as usize], log.len()).min(log.len())..]
    }
}
