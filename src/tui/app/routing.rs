//! Handing each input to the top screen, and carrying out its answer.

use super::App;
use crate::battle::Refusal;
use crate::tui::keys::Leap;
use crate::tui::layouts::readings;
use crate::tui::screens::screen::{Gesture, Next, Route};
use crate::tui::screens::{help, log, roster, routes, settings};
use crate::tui::words::notices;
use crate::tui::{Action, Input, Key};

impl App {
    pub(super) fn route(&mut self, input: Input) {
        match input {
            Input::Resize(width, height) => self.context.size = (width, height),
            Input::Reload => self.reload(),
            Input::Key(key) => self.key(key),
            Input::UnknownKey => self.context.refusal = Some(notices::UNKNOWN_KEY.into()),
            Input::RightClick => self.act(Action::Back),
            Input::Wheel(rows) => {
                if !self.offer(Gesture::Wheel(rows)) {
                    self.act(if rows < 0 { Action::Up } else { Action::Down });
                }
            }
            Input::Tick(time) => drop(self.offer(Gesture::Tick(time))),
            Input::Click(x, y) => drop(self.offer(Gesture::Click(x, y))),
            Input::Hover(x, y) => drop(self.offer(Gesture::Hover(x, y))),
            Input::Goto(at) => self.offer_to_battle(Gesture::Goto(at)),
            Input::Face(facing) => self.offer_to_battle(Gesture::Face(facing)),
        }
    }

    /// Offers a gesture to the top screen, and says whether it was taken.
    fn offer(&mut self, gesture: Gesture) -> bool {
        let next = self.above.last_mut().unwrap_or(&mut self.bottom).handle(gesture, &mut self.context);
        let is_taken = !matches!(next, Next::Pass);
        self.carry_out(next);
        is_taken
    }

    /// Offers a gesture that only a battle takes, and says why if it does not reach one.
    fn offer_to_battle(&mut self, gesture: Gesture) {
        if !self.offer(gesture) {
            self.context.refusal = Some(match self.bottom.game() {
                Some(game) if game.to_move().is_none() => Refusal::Over.to_string(),
                Some(_) => notices::QUESTION_WAITING.into(),
                None => notices::NO_BATTLE.into(),
            });
        }
    }

    fn key(&mut self, key: Key) {
        let keymap = &self.context.preferences.keymap;
        // The paging keys move through any list or text, unless they are bound to more than a direction.
        let leap = Leap::of(key).filter(|_| keymap.action(key).is_none_or(|action| action.direction().is_some()));
        let action = readings(key).into_iter().find_map(|key| keymap.action(key));
        if self.offer(Gesture::Key(key)) || leap.is_some_and(|leap| self.offer(Gesture::Leap(leap))) {
            return;
        }
        if let Some(action) = action {
            self.act(action);
        } else if !self.offer(Gesture::Unbound) {
            let ([.., latin], help_key) = (readings(key), self.context.preferences.keymap.label(&[Action::Help]));
            (self.context.refusal, self.stray_key) = (Some(notices::unbound(key, latin, &help_key)), true);
        }
    }

    fn act(&mut self, action: Action) {
        if action == Action::Quit {
            self.quit = true;
        } else if action == Action::Back && self.above.is_empty() && self.fault.is_some() {
            self.fault = None;
        } else if let Some(next) = self.shortcut(action) {
            self.carry_out(next);
        } else {
            self.offer(Gesture::Act(action));
        }
    }

    /// What an action does, if it is one that opens a screen from anywhere.
    fn shortcut(&mut self, action: Action) -> Option<Next> {
        if !self.above.is_empty() && !self.top().allows_shortcuts() {
            return None;
        }
        let (bottom, context) = (&mut self.bottom, &self.context);
        let screen = match action {
            Action::Title => return Some(Next::Go(Route::Title)),
            Action::Help => help::open(bottom.exhibit().as_ref(), context),
            Action::Log => log::open(&bottom.exhibit()?, context),
            Action::Roster => roster::open(&bottom.exhibit()?, context),
            Action::Settings => {
                // Asking for the exhibit finishes an animation, which would otherwise freeze under the menu.
                bottom.exhibit();
                settings::open(context)
            }
            _ => return None,
        };
        Some(Next::Push(screen))
    }

    pub(super) fn carry_out(&mut self, next: Next) {
        match next {
            Next::Pass | Next::Stay => {}
            Next::Refuse(cause) => self.context.refusal = Some(cause),
            Next::Push(screen) => self.above.push(screen),
            Next::Close => drop(self.above.pop()),
            Next::CloseThen(next) => {
                self.above.pop();
                self.carry_out(*next);
            }
            Next::Answer(order) => {
                self.above.pop();
                let next = self.bottom.obey(order);
                self.carry_out(next);
            }
            Next::Switch(screen) => (self.bottom, self.above) = (screen, Vec::new()),
            Next::Go(route) => {
                if matches!(route, Route::Title) {
                    (self.watched, self.fault) = (None, None);
                }
                let next = routes::follow(route, self.bottom.game(), &mut self.context);
                self.carry_out(next);
            }
            Next::Quit => self.quit = true,
        }
    }
}
