//! Showing scenes one after another. It reads only what the side saw, so its pace gives nothing away.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::text::Line;

use crate::battle::{Event, Scene, Stroke, Unit, View};
use crate::content::{Rgb, Team};
use crate::hex::Hex;
use crate::tui::Speed;
use crate::tui::look::{Look, ink};
use crate::tui::map::{Painter, Projection, Spot};
use crate::tui::widgets::text::{cells, centered, clean, put};

/// The time between frames while something moves.
const FRAME: Duration = Duration::from_millis(16);
/// What an army does in one step is shown for no longer than this.
const LONGEST: Duration = Duration::from_secs(20);
/// Progress is counted in thousandths.
const WHOLE: i64 = 1000;
/// How far into its animation a blow lands.
const IMPACT: i64 = 300;

#[derive(Clone, Debug)]
pub struct Animation {
    /// The view before the scene that is playing; with none playing, the present one.
    shown: Arc<View>,
    queue: VecDeque<(Scene, Duration)>,
    /// The view to show when the queue is empty.
    present: Option<View>,
    elapsed: Duration,
}

fn length(Scene { report, view }: &Scene) -> Duration {
    Duration::from_millis(match &report.event {
        Event::Moved { path } => (140 + 70 * path.len() as u64).min(900),
        Event::Struck { stroke: Stroke::Splash, .. } | Event::Spotted { .. } | Event::Alerted { .. } => 300,
        Event::Shifted { .. } | Event::Passed { .. } | Event::Swapped { .. } | Event::Spawned { .. } => 320,
        Event::Struck { .. }
        | Event::Unleashed { .. }
        | Event::Joined { .. }
        | Event::Painted { .. }
        | Event::Fenced { .. } => 560,
        Event::Hurt { .. }
        | Event::Used { .. }
        | Event::Afflicted { .. }
        | Event::Readied { .. }
        | Event::Healed { .. }
        | Event::Halted { .. }
        | Event::Died { .. }
        | Event::Escaped { .. } => 420,
        Event::TurnBegan { .. } if !view.setup().sandbox => 500,
        _ => 0,
    })
}

/// A name as it floats over the map, where only narrow characters can be written.
fn floating(name: &str) -> String {
    format!(" {} ", if name.is_ascii() && name.len() <= 16 { clean(name) } else { "*".into() })
}

/// Starts slowly, and slows again to stop.
const fn eased(progress: i64) -> i64 {
    progress * progress * (3 * WHOLE - 2 * progress) / (WHOLE * WHOLE)
}

fn between(from: Spot, to: Spot, progress: i64) -> Spot {
    let part = |a: i64, b: i64| a + ((b - a) * progress + WHOLE / 2).div_euclid(WHOLE);
    (part(from.0, to.0), part(from.1, to.1))
}

impl Animation {
    pub fn new(view: View) -> Self {
        Self { shown: Arc::new(view), queue: VecDeque::new(), present: None, elapsed: Duration::ZERO }
    }

    /// Queues the scenes of a command, after which `present` is shown.
    pub fn play(&mut self, scenes: Vec<Scene>, present: View, speed: Speed) {
        let mut left = LONGEST;
        self.queue.extend(scenes.into_iter().map(|scene| {
            let length = speed.scale(length(&scene)).min(left);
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

    /// Where a gliding unit is, and the step that it is on.
    fn glide(path: &[Hex], progress: i64, projection: &Projection) -> Option<(Spot, Hex, Hex)> {
        let travelled = eased(progress) * i64::try_from(path.len().checked_sub(1)?).ok()?;
        let step = usize::try_from(travelled / WHOLE).ok()?;
        let (from, to) = (*path.get(step)?, *path.get(step + 1).or(path.last())?);
        Some((between(projection.spot(from), projection.spot(to), travelled % WHOLE), from, to))
    }

    /// What the window should keep in view.
    pub fn focus(&self, projection: &Projection) -> Option<Spot> {
        match self.current()? {
            (Scene { report: crate::battle::Report { event: Event::Moved { path }, .. }, .. }, progress) => {
                Self::glide(path, progress, projection).map(|(spot, ..)| spot)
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

    pub fn draw(&self, buffer: &mut Buffer, painter: &Painter<'_>, projection: &Projection, look: &Look) {
        let Some((scene, progress)) = self.current() else { return };
        let (theme, inside) = (&look.theme, |(column, row): Spot| (column + 1, row));
        // A word floats on the row above its cell, or below it if that is taken by the striker or off the window.
        let say = |buffer: &mut Buffer, at: Hex, avoid: Option<Hex>, text: &str, patch: Rgb| {
            let (column, row) = projection.spot(at);
            let above = projection.position((column + 1, row - 1)).is_some()
                && avoid.is_none_or(|other| projection.spot(other).1 != row - 1);
            let start = (column + 2 - i64::from(cells(text.len())) / 2, if above { row - 1 } else { row + 1 });
            painter.write(buffer, start, text.chars(), look.badge(patch));
        };
        let sprite = |buffer: &mut Buffer, spot: Spot, unit: &Unit| {
            let (glyphs, style) = painter.unit(unit);
            painter.write(buffer, inside(spot), glyphs, style);
        };
        match scene.report.event {
            Event::Moved { ref path } => {
                if let Some(((spot, from, to), unit)) =
                    Self::glide(path, progress, projection).zip(self.shown.unit(path[0]))
                {
                    sprite(buffer, spot, &unit.turned_to(from.direction_to(to).unwrap_or(unit.facing)));
                }
            }
            Event::Struck { from, at, .. } if progress < IMPACT => {
                let (start, end, flown) = (projection.spot(from), projection.spot(at), progress * WHOLE / IMPACT);
                match self.shown.unit(from).filter(|_| from.distance(at) == 1) {
                    Some(unit) => sprite(buffer, between(start, end, flown * 45 / 100), unit),
                    None => {
                        painter.write(buffer, inside(between(start, end, flown)), [look.glyphs.missile], look.accent());
                    }
                }
            }
            Event::Struck { from, at, damage: 0, .. } => say(buffer, at, Some(from), "miss", theme.dim),
            Event::Struck { from, at, damage, blind, .. } => {
                if progress < 2 * IMPACT {
                    painter.write(buffer, inside(projection.spot(at)), ['*'; 2], look.badge(theme.cursor));
                }
                say(buffer, at, Some(from), &format!(" -{damage} {}", if blind { "BLIND " } else { "" }), theme.accent);
            }
            Event::Hurt { at, damage, .. } => say(buffer, at, None, &format!(" -{damage} "), theme.accent),
            Event::Healed { at, amount, .. } => say(buffer, at, None, &format!(" +{amount} "), theme.good),
            Event::Shifted { at, to } | Event::Passed { at, to } => {
                let spot = between(projection.spot(at), projection.spot(to), eased(progress));
                self.shown.unit(at).into_iter().for_each(|unit| sprite(buffer, spot, unit));
            }
            Event::Used { at, ref ability, target, .. } => {
                let flown = between(projection.spot(at), projection.spot(target), (2 * progress).min(WHOLE));
                if at.distance(target) > 1 && progress < WHOLE / 2 {
                    painter.write(buffer, inside(flown), [look.glyphs.missile], look.accent());
                }
                say(buffer, at, Some(target), &floating(ability), theme.accent);
            }
            Event::Afflicted { at, ref status, .. } => say(buffer, at, None, &floating(status), theme.accent),
            Event::Unleashed { at, ref ability, target } => {
                let struck =
                    self.shown.unit(at).and_then(Unit::intent).into_iter().flat_map(|it| scene.view.doomed_cells(it));
                for cell in struck.filter(|_| progress < 2 * IMPACT) {
                    painter.write(buffer, inside(projection.spot(cell)), ['*'; 2], look.badge(theme.bad));
                }
                say(buffer, target, None, &floating(ability), theme.accent);
            }
            Event::Swapped { at, with } => say(buffer, at, Some(with), " swap ", theme.accent),
            Event::Readied { at, .. } => say(buffer, at, None, " again ", theme.good),
            Event::Spawned { at, .. } => say(buffer, at, None, " arrives ", theme.accent),
            Event::Joined { at } => say(buffer, at, None, " changes sides ", theme.accent),
            Event::Painted { ref cells, .. } if progress < 2 * IMPACT => {
                for &at in cells.iter().filter(|&&at| scene.view.unit(at).is_none()) {
                    painter.write(buffer, inside(projection.spot(at)), ['*'; 2], look.badge(theme.accent));
                }
            }
            Event::Fenced { between: (at, other), up } => {
                say(buffer, at, Some(other), if up { " closed " } else { " open " }, theme.accent);
            }
            Event::Halted { at, .. } => say(buffer, at, None, " stopped ", theme.bad),
            Event::Spotted { at } => say(buffer, at, None, " spotted ", theme.accent),
            Event::Alerted { at } => say(buffer, at, None, " ! ", theme.accent),
            Event::Escaped { at } => say(buffer, at, None, " safe ", theme.good),
            Event::Died { at } => {
                let team = scene.report.subject.as_ref().map_or(theme.dim, |who| look.team_color(who.team));
                let (sign, style) = if progress < 400 {
                    ('X', look.badge(team))
                } else {
                    (if progress < 700 { 'x' } else { '.' }, ink(team))
                };
                painter.write(buffer, inside(projection.spot(at)), [sign; 2], style);
                say(buffer, at, None, " falls ", team);
            }
            Event::TurnBegan { turn, side } => banner(buffer, turn, side, progress, projection, look),
            _ => {}
        }
    }
}

fn banner(buffer: &mut Buffer, turn: u32, side: Team, progress: i64, projection: &Projection, look: &Look) {
    let text = if side == Team::Player { format!("Turn {turn}") } else { "Enemy turn".into() };
    let area = centered(
        projection.area,
        14 + cells(usize::try_from(eased(progress.min(300) * 10 / 3) / 100).unwrap_or(0)) * 2,
        1,
    );
    crate::tui::widgets::text::blank(buffer, area, look);
    put(
        buffer,
        area,
        [&Line::styled(format!("{text:^0$}", usize::from(area.width)), look.badge(look.team_color(side)))],
    );
}
