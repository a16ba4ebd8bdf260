//! What is drawn over the map while one event plays.

use ratatui::buffer::Buffer;
use ratatui::text::Line;

use super::painter::Painter;
use super::projection::{Projection, Spot};
use crate::battle::{Event, Harm, Scene, Stroke, Unit, View};
use crate::content::Rgb;
use crate::hex::{Direction, Hex};
use crate::tui::look::ink;
use crate::tui::widgets::text::{blank, cells, centered, columns, put};
use crate::tui::words::shouts;

/// Progress is counted in thousandths.
pub(super) const WHOLE: i64 = 1000;
/// How far into its animation a blow lands.
pub(super) const IMPACT: i64 = 300;

/// The unit that a scene brings on, if the battle is about it.
fn entering_boss(Scene { report, view }: &Scene) -> Option<&Unit> {
    let (Event::Spawned { at, .. } | Event::Spotted { at }) = report.event else { return None };
    view.unit(at).filter(|unit| view.setup().objective.targets(unit))
}

/// How long a scene takes at the normal speed, in milliseconds.
pub(super) fn length(scene: &Scene) -> u64 {
    match &scene.report.event {
        _ if entering_boss(scene).is_some() => 1500,
        Event::Ended { .. } => 1400,
        Event::Moved { path } => (140 + 70 * path.len() as u64).min(900),
        Event::Struck { stroke: Stroke::Splash, .. } | Event::Spotted { .. } | Event::Alerted { .. } => 300,
        Event::Shifted { .. } | Event::Passed { .. } | Event::Swapped { .. } | Event::Spawned { .. } => 320,
        Event::Struck { blind: true, .. } | Event::Died { .. } => 800,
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
        | Event::Escaped { .. } => 420,
        Event::TurnBegan { .. } if !scene.view.setup().sandbox => 500,
        _ => 0,
    }
}

/// Starts slowly, and slows again to stop.
const fn eased(progress: i64) -> i64 {
    progress * progress * (3 * WHOLE - 2 * progress) / (WHOLE * WHOLE)
}

fn between(from: Spot, to: Spot, progress: i64) -> Spot {
    let part = |a: i64, b: i64| a + ((b - a) * progress + WHOLE / 2).div_euclid(WHOLE);
    (part(from.0, to.0), part(from.1, to.1))
}

/// Where a gliding unit is, and the step that it is on.
pub(super) fn glide(path: &[Hex], progress: i64, projection: &Projection) -> Option<(Spot, Hex, Hex)> {
    let travelled = eased(progress) * i64::try_from(path.len().checked_sub(1)?).ok()?;
    let step = usize::try_from(travelled / WHOLE).ok()?;
    let (from, to) = (*path.get(step)?, *path.get(step + 1).or(path.last())?);
    Some((between(projection.spot(from), projection.spot(to), travelled % WHOLE), from, to))
}

/// One moment of one scene.
pub(super) struct Flourish<'a> {
    pub buffer: &'a mut Buffer,
    pub painter: &'a Painter<'a>,
    pub scene: &'a Scene,
    /// The view before the scene.
    pub before: &'a View,
    pub progress: i64,
}

impl Flourish<'_> {
    fn spot(&self, at: Hex) -> Spot {
        self.painter.projection.spot(at)
    }

    fn middle(&self, at: Hex) -> Spot {
        let (left, top) = self.spot(at);
        (left + self.painter.projection.scale.pitch().0, top)
    }

    /// A word floats on the row above its cell, or below it if that is taken by the striker or off the window.
    fn say(&mut self, at: Hex, avoid: Option<Hex>, text: &str, patch: Rgb) {
        let ((column, row), projection) = (self.middle(at), self.painter.projection);
        let is_striker_above = avoid.is_some_and(|other| projection.place(other).1 == projection.place(at).1 - 1);
        let above = projection.position((column, row - 1)).is_some() && !is_striker_above;
        let start = (
            column - i64::from(cells(text.len())) / 2,
            if above { row - 1 } else { row + projection.scale.inside().2 },
        );
        self.painter.write(self.buffer, start, text.chars(), self.painter.look.badge(patch));
    }

    fn flash(&mut self, at: Hex, sign: char, patch: Rgb) {
        self.painter.fill(self.buffer, self.spot(at), sign, self.painter.look.badge(patch));
    }

    /// Sparks that fly out from a cell as far as so many cells, from the moment of an impact on.
    fn burst(&mut self, at: Hex, since: i64, radius: i32, patch: Rgb) {
        let flown = (self.progress - since) * WHOLE / (WHOLE - since);
        for way in Direction::ALL {
            let (start, end) = (self.middle(at), self.middle(at + way.offset() * radius));
            let ray = ['/', '-', '\\'][self.painter.projection.shown(way) as usize % 3];
            for (lag, sign) in [(0, '*'), (150, ray), (300, ray)].into_iter().filter(|&(lag, _)| flown > lag + 150) {
                self.painter.write(self.buffer, between(start, end, flown - lag), [sign], ink(patch).bold());
            }
        }
    }

    fn missile(&mut self, from: Hex, to: Hex, flown: i64) {
        let (spot, look) = (between(self.middle(from), self.middle(to), flown), self.painter.look);
        self.painter.write(self.buffer, spot, [look.glyphs.missile], look.accent());
    }

    /// A band that opens across the middle of the map. Its text shows once there is room for it.
    fn banner(&mut self, lines: &[&str], width: u16, patch: Rgb) {
        let (look, opened) = (self.painter.look, eased(self.progress.min(300) * WHOLE / 300));
        let width = u16::try_from(i64::from(width) * opened / WHOLE).unwrap_or(width);
        let area = centered(self.painter.projection.area, width, cells(lines.len()));
        let line = |text: &&str| {
            let margin = usize::from(area.width).checked_sub(columns(text));
            let text = margin.map_or(String::new(), |margin| " ".repeat(margin / 2) + text);
            Line::styled(text + &" ".repeat(area.width.into()), look.badge(patch))
        };
        blank(self.buffer, area, look);
        put(self.buffer, area, &lines.iter().map(line).collect::<Vec<_>>());
    }

    fn blow(&mut self, from: Hex, at: Hex, damage: u16, blind: bool) {
        let (theme, progress) = (&self.painter.look.theme, self.progress);
        if progress < IMPACT {
            let flown = progress * WHOLE / IMPACT;
            return match self.before.unit(from).filter(|_| from.distance(at) == 1) {
                Some(unit) => {
                    self.painter.sprite(self.buffer, between(self.spot(from), self.spot(at), flown * 45 / 100), unit);
                }
                None => self.missile(from, at, flown),
            };
        }
        if blind {
            self.burst(at, IMPACT, 2, theme.accent);
        }
        if damage > 0 && progress < 2 * IMPACT {
            self.flash(at, '*', if blind && progress / 75 % 2 == 0 { theme.accent } else { theme.cursor });
        }
        self.say(at, Some(from), &shouts::blow(damage, blind), if damage == 0 { theme.dim } else { theme.accent });
    }

    fn death(&mut self, at: Hex) {
        let (look, fallen) = (self.painter.look, self.scene.report.subject.as_ref());
        let team = fallen.map_or(look.theme.dim, |who| look.team_color(who.team));
        self.burst(at, 0, 2, team);
        match self.progress {
            ..400 => self.flash(at, 'X', team),
            progress => {
                self.painter.fill(self.buffer, self.spot(at), if progress < 700 { 'x' } else { '.' }, ink(team));
            }
        }
        self.say(at, None, &shouts::death(fallen), team);
    }

    /// A unit slides, and leaves a trail.
    fn slide(&mut self, at: Hex, to: Hex) {
        let (slid, trail) =
            (eased(self.progress), ['/', '=', '\\'][self.painter.projection.shown(at.toward(to)) as usize % 3]);
        for along in (0..slid).step_by(100) {
            self.painter.write(
                self.buffer,
                between(self.middle(at), self.middle(to), along),
                [trail],
                self.painter.look.accent(),
            );
        }
        if let Some(unit) = self.before.unit(at) {
            self.painter.sprite(self.buffer, between(self.spot(at), self.spot(to), slid), unit);
        }
    }

    pub fn draw(&mut self) {
        let (scene, progress, look) = (self.scene, self.progress, self.painter.look);
        let (theme, event, width) = (&look.theme, &scene.report.event, self.painter.projection.area.width);
        if let Some((boss, at)) = entering_boss(scene).zip(event.subject()) {
            let (name, about) = shouts::entrance(&scene.view, boss);
            self.burst(at, 0, 3, look.team_color(boss.team));
            return self.banner(&["", &name, &about, ""], width, look.team_color(boss.team));
        }
        match *event {
            Event::Moved { ref path } => {
                if let Some(((spot, from, to), unit)) =
                    glide(path, progress, self.painter.projection).zip(self.before.unit(path[0]))
                {
                    self.painter.sprite(
                        self.buffer,
                        spot,
                        &unit.turned_to(from.direction_to(to).unwrap_or(unit.facing)),
                    );
                }
            }
            Event::Struck { from, at, damage, blind, .. } => self.blow(from, at, damage, blind),
            Event::Died { at } => self.death(at),
            Event::Shifted { at, to } | Event::Passed { at, to } => self.slide(at, to),
            Event::Hurt { at, cause: Harm::Crash, .. } => self.burst(at, 0, 1, theme.accent),
            Event::Used { at, target, .. } if at.distance(target) > 1 && progress < WHOLE / 2 => {
                self.missile(at, target, 2 * progress);
            }
            Event::Unleashed { at, .. } if progress < 2 * IMPACT => {
                for cell in
                    self.before.unit(at).and_then(Unit::intent).into_iter().flat_map(|it| scene.view.doomed_cells(it))
                {
                    self.flash(cell, '*', theme.bad);
                }
            }
            Event::Painted { ref cells, .. } if progress < 2 * IMPACT => {
                for &at in cells.iter().filter(|&&at| scene.view.unit(at).is_none()) {
                    self.flash(at, '*', theme.accent);
                }
            }
            Event::TurnBegan { turn, side } => {
                self.banner(&[&shouts::turn(turn, side == scene.view.side())], 34, look.team_color(side));
            }
            Event::Ended { outcome } => {
                let patch = if outcome.winner == scene.view.side() { theme.accent } else { theme.bad };
                for (at, _) in scene.view.units_of(outcome.winner).take(12) {
                    self.burst(at, 0, 2, patch);
                }
                self.banner(&["", &shouts::verdict(outcome, scene.view.side()), ""], width, patch);
            }
            _ => {}
        }
        if let Some((at, avoid, text, tone)) = shouts::over_a_cell(event) {
            self.say(at, avoid, &text, look.tone_color(tone));
        }
    }
}
