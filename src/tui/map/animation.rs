//! Showing scenes one after another. It reads only what the side saw, so its pace gives nothing away.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;

use super::flourish::{Flourish, IMPACT, WHOLE, glide, length};
use super::painter::Painter;
use super::projection::{Projection, Spot};
use crate::battle::{Event, Report, Scene, View};
use crate::hex::Hex;
use crate::tui::Speed;

/// The time between frames while something moves.
const FRAME: Duration = Duration::from_millis(16);
/// What an army does in one step is shown for no longer than this.
const LONGEST: Duration = Duration::from_secs(20);

#[derive(Clone, Debug)]
pub struct Animation {
    /// The view before the scene that is playing; with none playing, the present one.
    shown: Arc<View>,
    queue: VecDeque<(Scene, Duration)>,
    /// The view to show when the queue is empty.
    present: Option<View>,
    elapsed: Duration,
}

impl Animation {
    pub fn new(view: View) -> Self {
        Self { shown: Arc::new(view), queue: VecDeque::new(), present: None, elapsed: Duration::ZERO }
    }

    /// Queues the scenes of a command, after which `present` is shown.
    pub fn play(&mut self, scenes: Vec<Scene>, present: View, speed: Speed) {
        let mut left = LONGEST;
        self.queue.extend(scenes.into_iter().map(|scene| {
            let length = speed.scale(Duration::from_millis(length(&scene))).min(left);
            left = left.saturating_sub(length);
            (scene, length)
        }));
        self.present = Some(present);
        self.advance(Duration::ZERO);
    }

    /// Lets time pass.
    pub fn advance(&mut self, time: Duration) {
        self.elapsed = self.elapsed.saturating_add(time);
        while let Some((scene, length)) = self.queue.pop_front_if(|(_, length)| *length <= self.elapsed) {
            (self.shown, self.elapsed) = (scene.view, self.elapsed.saturating_sub(length));
        }
        if self.queue.is_empty() {
            self.elapsed = Duration::ZERO;
            if let Some(present) = self.present.take() {
                self.shown = Arc::new(present);
            }
        }
    }

    pub fn finish(&mut self) {
        self.advance(Duration::MAX);
    }

    pub fn is_playing(&self) -> bool {
        !self.queue.is_empty()
    }

    /// The time to the next frame, if anything is playing.
    pub fn wake(&self) -> Option<Duration> {
        self.queue.front().map(|(_, length)| length.saturating_sub(self.elapsed).min(FRAME))
    }

    /// The event that is playing, and how far along it is.
    fn current(&self) -> Option<(&Scene, i64)> {
        let (scene, length) = self.queue.front()?;
        let progress = self.elapsed.as_micros() * 1000 / length.as_micros().max(1);
        Some((scene, progress.try_into().unwrap_or(WHOLE)))
    }

    /// Whether the map still shows the view from before the current event.
    fn is_before(&self) -> bool {
        self.current().is_none_or(|(scene, progress)| match scene.report.event {
            Event::Moved { .. }
            | Event::Shifted { .. }
            | Event::Passed { .. }
            | Event::Died { .. }
            | Event::Escaped { .. } => true,
            Event::Struck { .. } => progress < IMPACT,
            _ => false,
        })
    }

    /// The view to draw now.
    pub fn view(&self) -> &View {
        self.queue.front().filter(|_| !self.is_before()).map_or(&self.shown, |(scene, _)| &scene.view)
    }

    /// How many reports at the end of the log have not been shown yet.
    pub fn untold(&self) -> usize {
        self.queue.len().saturating_sub((!self.is_before()).into())
    }

    /// The cell of the unit that the current event is about.
    pub fn subject(&self) -> Option<Hex> {
        self.current()?.0.report.event.subject()
    }

    /// The cell whose unit is drawn by the animation instead.
    pub fn lifted(&self) -> Option<Hex> {
        match self.current()? {
            (Scene { report, .. }, progress) if self.is_before() => match report.event {
                Event::Struck { from, at, .. } => (from.distance(at) == 1 && progress < IMPACT).then_some(from),
                ref event => event.subject(),
            },
            _ => None,
        }
    }

    /// What the window should keep in view.
    pub fn focus(&self, projection: &Projection) -> Option<Spot> {
        match self.current()? {
            (Scene { report: Report { event: Event::Moved { path }, .. }, .. }, progress) => {
                glide(path, progress, projection).map(|(spot, ..)| spot)
            }
            (scene, _) => match &scene.report.event {
                Event::Painted { cells, .. } => cells.first().copied(),
                Event::Fenced { between, .. } => Some(between.0),
                Event::Unleashed { target, .. } => Some(*target),
                event => event.subject(),
            }
            .map(|at| projection.spot(at)),
        }
    }

    pub fn draw(&self, buffer: &mut Buffer, painter: &Painter<'_>) {
        if let Some((scene, progress)) = self.current() {
            Flourish { buffer, painter, scene, before: &self.shown, progress }.draw();
        }
    }
}
