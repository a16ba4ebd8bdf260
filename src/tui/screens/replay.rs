//! The screen on which a recorded battle is played back.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::text::Span;

use crate::game::Replay;
use crate::tui::keys::Hint;
use crate::tui::look::Look;
use crate::tui::map::animation::Animation;
use crate::tui::widgets::battlefield::{Annotations, Battlefield};
use crate::tui::{Action, Speed};

/// The rest after each command, so that those with no animation can be followed too.
const REST: Duration = Duration::from_millis(80);
const SPEEDS: [Speed; 4] = Speed::ALL;

#[derive(Clone, Debug)]
pub(in crate::tui) struct ReplayScreen {
    pub replay: Replay,
    pub battlefield: Battlefield,
    pub speed: Speed,
    /// The time to the next command, unless paused.
    rest: Option<Duration>,
}

impl ReplayScreen {
    pub fn new(replay: Replay, speed: Speed) -> Self {
        Self { battlefield: Battlefield::new(replay.view()), replay, speed, rest: Some(5 * REST) }
    }

    pub fn wake(&self) -> Option<Duration> {
        self.battlefield.animation.wake().or(self.rest)
    }

    fn forward(&mut self) -> bool {
        let scenes = self.replay.forward();
        scenes.map(|scenes| self.battlefield.animation.play(scenes, self.replay.view(), self.speed)).is_some()
    }

    pub fn tick(&mut self, time: Duration) {
        if self.battlefield.animation.is_playing() {
            return self.battlefield.animation.advance(time);
        }
        self.rest = match self.rest.map(|rest| rest.saturating_sub(time)) {
            Some(Duration::ZERO) => self.forward().then_some(REST),
            rest => rest,
        };
    }

    /// Says whether the key was used.
    pub fn press(&mut self, action: Action) -> bool {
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
            Action::Faster => self.speed = SPEEDS[(self.speed as usize + 1).min(SPEEDS.len() - 1)],
            Action::Slower => self.speed = SPEEDS[(self.speed as usize).saturating_sub(1)],
            _ => return self.battlefield.steer(action),
        }
        true
    }

    pub fn hints(&self) -> Vec<Hint> {
        vec![
            (&[Action::Confirm], if self.rest.is_some() { "pause" } else { "play" }),
            (&[Action::Left, Action::Right], "step"),
            (&[Action::Slower, Action::Faster], "speed"),
            (&[Action::Back], "leave"),
            (&[Action::Help], "help"),
        ]
    }

    pub fn draw(&self, buffer: &mut Buffer, look: &Look) -> Option<Position> {
        let (played, all) = self.replay.progress();
        let pace =
            if self.rest.is_some() { ["slow", "normal", "fast", "fastest"][self.speed as usize] } else { "paused" };
        let status = Span::styled(format!("Replay {played}/{all}, {pace}"), look.accent());
        let (mut overlay, panels) = (self.battlefield.overlay(look), self.battlefield.inspection(None, look));
        overlay.cursor = overlay.cursor.filter(|_| self.rest.is_none());
        self.battlefield.draw(
            buffer,
            Annotations { overlay, status, panels, messages: Vec::new(), log: self.replay.log() },
            look,
        )
    }
}
