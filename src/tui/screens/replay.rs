//! The screen on which a recorded battle is played back.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::text::Span;

use super::context::Context;
use super::screen::{Exhibit, Gesture, Next, Order, Route, Screen};
use crate::content::Team;
use crate::game::Replay;
use crate::tui::keys::Hint;
use crate::tui::map::animation::Animation;
use crate::tui::widgets::battlefield::{Annotations, Battlefield};
use crate::tui::{Action, Speed, words};

/// The rest after each command, so that those with no animation can be followed too.
const REST: Duration = Duration::from_millis(80);
const SPEEDS: [Speed; 4] = Speed::ALL;

#[derive(Clone, Debug)]
pub struct ReplayScreen {
    replay: Replay,
    battlefield: Battlefield,
    speed: Speed,
    /// The speed in the settings. The replay's own keys hold until that changes.
    preferred_speed: Speed,
    /// The time to the next command, unless paused.
    rest: Option<Duration>,
}

impl ReplayScreen {
    pub fn new(replay: Replay, speed: Speed) -> Self {
        Self {
            battlefield: Battlefield::new(replay.view()),
            replay,
            speed,
            preferred_speed: speed,
            rest: Some(5 * REST),
        }
    }

    fn forward(&mut self) -> bool {
        let scenes = self.replay.forward();
        scenes.map(|scenes| self.battlefield.animation.play(scenes, self.replay.view(), self.speed)).is_some()
    }

    fn tick(&mut self, time: Duration) {
        if self.battlefield.animation.is_playing() {
            return self.battlefield.animation.advance(time);
        }
        self.rest = match self.rest.map(|rest| rest.saturating_sub(time)) {
            Some(Duration::ZERO) => self.forward().then_some(REST),
            rest => rest,
        };
    }

    /// Says whether the key was used.
    fn press(&mut self, action: Action) -> bool {
        self.battlefield.animation.finish();
        if self.battlefield.adjust(action) {
            return true;
        }
        match action {
            Action::Confirm => self.rest = self.rest.xor(Some(Duration::ZERO)),
            Action::Right => (self.rest, _) = (None, self.forward()),
            Action::Left => {
                self.replay.back();
                (self.rest, self.battlefield.animation) = (None, Animation::new(self.replay.view()));
            }
            Action::Watch => {
                self.replay.watch_as(match self.replay.side() {
                    None => Some(Team::Player),
                    Some(Team::Player) => Some(Team::Enemy),
                    Some(Team::Enemy) => None,
                });
                self.battlefield.animation = Animation::new(self.replay.view());
            }
            Action::Faster => self.speed = SPEEDS[(self.speed as usize + 1).min(SPEEDS.len() - 1)],
            Action::Slower => self.speed = SPEEDS[(self.speed as usize).saturating_sub(1)],
            _ => return self.battlefield.steer(action),
        }
        true
    }
}

impl Screen for ReplayScreen {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next {
        match gesture {
            Gesture::Act(Action::Cells) => context.preferences.try_cells(self.battlefield.projection.scale.next()),
            Gesture::Act(action) => {
                if !self.press(action) && action == Action::Back {
                    return Next::Go(Route::Title);
                }
            }
            Gesture::Tick(time) => self.tick(time),
            Gesture::Click(x, y) | Gesture::Hover(x, y) => drop(self.battlefield.point(x, y)),
            Gesture::Unbound if self.battlefield.animation.is_playing() => self.battlefield.animation.finish(),
            _ => return Next::Pass,
        }
        Next::Stay
    }

    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        let look = context.look();
        let status = Span::styled(
            words::status::replay(self.replay.progress(), self.rest.map(|_| self.speed), self.replay.side()),
            look.accent(),
        );
        let (mut overlay, panels) = (self.battlefield.overlay(look), self.battlefield.inspection(None, look));
        overlay.cursor = overlay.cursor.filter(|_| self.rest.is_none());
        self.battlefield.draw(
            buffer,
            Annotations { overlay, status, panels, log: self.replay.log(), ..Annotations::default() },
            look,
        )
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            (&[Action::Confirm], if self.rest.is_some() { "pause" } else { "play" }),
            (&[Action::Left, Action::Right], "step"),
            (&[Action::Slower, Action::Faster], "speed"),
            (&[Action::Watch], "side"),
            (&[Action::Back], "leave"),
            (&[Action::Help], "help"),
        ]
    }

    fn wake(&self) -> Option<Duration> {
        self.battlefield.animation.wake().or(self.rest)
    }

    fn refresh(&mut self, context: &mut Context) {
        let preferred = context.preferences.speed();
        if std::mem::replace(&mut self.preferred_speed, preferred) != preferred {
            self.speed = preferred;
        }
        self.battlefield.arrange(context.area(), context.preferences.cells());
    }

    fn exhibit(&mut self) -> Option<Exhibit<'_>> {
        Some(Exhibit { battlefield: &self.battlefield, log: self.replay.log(), tip: None })
    }

    fn obey(&mut self, order: Order) -> Next {
        if let Order::Goto(at) = order {
            self.battlefield.goto(at);
        }
        Next::Stay
    }
}
