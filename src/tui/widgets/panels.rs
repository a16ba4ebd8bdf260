//! The boxes beside the map: a unit, a cell, a forecast and the roster.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::battle::{Progress, Unit, View};
use crate::content::Team;
use crate::hex::Hex;
use crate::tui::look::{Look, ink};
use crate::tui::map::{Projection, unit_glyphs};
use crate::tui::widgets::text::{clean, fitted, span_columns, wrap};
use crate::tui::words;

/// The width of the text in a panel.
pub const TEXT_WIDTH: u16 = 22;

/// A titled box of lines.
pub struct Panel {
    pub title: Span<'static>,
    pub lines: Vec<Line<'static>>,
    /// What follows them where there is room.
    pub explanations: Vec<Line<'static>>,
}

impl Panel {
    pub const fn new(title: Span<'static>, lines: Vec<Line<'static>>) -> Self {
        Self { title, lines, explanations: Vec::new() }
    }
}

/// Writes panels about one view.
#[derive(Clone, Copy)]
pub struct Panels<'a> {
    pub view: &'a View,
    pub look: &'a Look,
    pub projection: &'a Projection,
    pub bots_side: Option<Team>,
}

impl Panels<'_> {
    fn health(self, unit: &Unit) -> Style {
        let theme = &self.look.theme;
        ink([theme.bad, theme.accent, theme.good]
            [usize::from(3 * unit.hp > unit.wounds()) + usize::from(unit.hp > unit.wounds())])
    }

    fn bar(self, unit: &Unit, width: u16) -> [Span<'static>; 2] {
        let [full, empty] = self.look.glyphs.bar;
        let filled = (u32::from(unit.hp) * u32::from(width)).div_ceil(unit.stats.max_hp.max(1).into()) as usize;
        [
            Span::styled(full.repeat(filled), self.health(unit)),
            Span::styled(empty.repeat(usize::from(width).saturating_sub(filled)), self.look.dim()),
        ]
    }

    /// Pairs of a quiet label and its value.
    fn facts(self, facts: &[(&'static str, String)]) -> Line<'static> {
        let spans = |(label, value): &(&'static str, String)| {
            [Span::styled(*label, self.look.dim()), Span::raw(format!(" {value} "))]
        };
        facts.iter().flat_map(spans).collect()
    }

    pub fn unit(self, unit: &Unit) -> Panel {
        let (stats, class) = (&unit.stats, clean(&self.view.class(unit).name));
        let title = match (&unit.name, unit.team == self.view.side()) {
            (Some(name), _) => format!("{}, {class}", clean(name)),
            (None, true) => format!("Your {class}"),
            (None, false) => format!("Enemy {class}"),
        };
        let mut health = vec![Span::styled("HP ", self.look.dim())];
        health.extend(self.bar(unit, 10));
        health.push(Span::raw(format!(" {}/{}", unit.hp, stats.max_hp)));
        let mut lines = vec![
            Line::from(health),
            self.facts(&[
                ("Atk", stats.attack.to_string()),
                ("Def", stats.defence.to_string()),
                ("Rng", words::range(stats)),
            ]),
            self.facts(&[("Move", stats.move_points.to_string()), ("Hit", format!("{}%", stats.hit))]),
            self.facts(&[("Faces", words::direction(self.projection.shown(unit.facing)).into())]),
        ];
        lines[3].push_span(Span::styled(words::posture(unit), ink(self.look.theme.accent)));
        let (talents, conditions) = (words::talents(self.view, unit), words::conditions(self.view, unit));
        let (theme, role) = (&self.look.theme, words::roles::of_unit(unit, self.bots_side == Some(unit.team)));
        for (text, color) in [(role, self.look.team_color(unit.team)), (talents, theme.accent), (conditions, theme.bad)]
        {
            lines.extend(wrap(&text, TEXT_WIDTH, ink(color)).into_iter().filter(|line| line.width() > 0));
        }
        let explanations =
            words::explanations(self.view, unit).flat_map(|text| wrap(&text, TEXT_WIDTH, self.look.dim())).collect();
        Panel { title: Span::styled(title, ink(self.look.team_color(unit.team)).bold()), lines, explanations }
    }

    /// A cell, with its cost for `mover` if a unit is selected.
    pub fn cell(self, at: Hex, mover: Option<&Unit>) -> Option<Panel> {
        let (view, field) = (self.view, self.view.ground().field(at)?);
        let terrain = view.terrain_of(field);
        let text = words::cell(view, at, mover, |on_screen| self.projection.meant(on_screen))?;
        // The name gives way, so that the coordinates always fit.
        let (name, place) = (words::capitalized(&clean(&terrain.name)), at.to_string());
        let name = fitted(&name, usize::from(TEXT_WIDTH).saturating_sub(place.len() + 1));
        let title = Span::raw(format!("{} {place}", name.trim_end()));
        Some(Panel::new(title, wrap(&text, TEXT_WIDTH, Style::new())))
    }

    /// One unit as a line of a list.
    pub fn entry(self, unit: &Unit) -> Line<'static> {
        let (look, team) = (self.look, self.look.team_color(unit.team));
        let glyphs = unit_glyphs(self.view.class(unit).letter(), unit.team, self.projection.shown(unit.facing), look);
        let (style, gap) = if unit.progress == Progress::Spent { (look.dim(), '-') } else { (Style::new(), ' ') };
        let name = format!("{gap}{}", fitted(&words::unit_name(self.view, unit), 9));
        let mut spans =
            vec![Span::styled(String::from_iter(glyphs), ink(team).bold()), Span::styled(name, style), Span::raw(" ")];
        spans.extend(self.bar(unit, 5));
        spans.push(Span::styled(format!("{:>4}", unit.hp), style));
        Line::from(spans)
    }

    /// As many known units as fit in `room` lines.
    pub fn roster(self, room: usize) -> Panel {
        let count = self.view.units().count();
        let shown = if count > room { room.saturating_sub(1) } else { count };
        let mut lines: Vec<Line<'static>> = self.view.units().take(shown).map(|(_, unit)| self.entry(unit)).collect();
        lines.extend((shown < count).then(|| Line::styled(format!("and {} more", count - shown), self.look.dim())));
        Panel::new(Span::raw("Units"), lines)
    }

    /// The letter, the facing and the hit points of each side's known units, in at most two lines a side.
    pub fn strip(self, width: u16) -> Vec<Line<'static>> {
        let entry = |unit: &Unit| {
            let glyphs =
                unit_glyphs(self.view.class(unit).letter(), unit.team, self.projection.shown(unit.facing), self.look);
            let style = if unit.progress == Progress::Spent {
                self.look.dim()
            } else {
                ink(self.look.team_color(unit.team)).bold()
            };
            [Span::styled(String::from_iter(glyphs), style), Span::styled(format!("{} ", unit.hp), self.health(unit))]
        };
        let side = |team: Team| {
            let mut lines: Vec<Line<'static>> = Vec::new();
            for spans in self.view.units_of(team).take(width.into()).map(|(_, unit)| entry(unit)) {
                match lines.last_mut() {
                    Some(line) if span_columns(line.iter().chain(&spans)) <= usize::from(width) + 1 => {
                        line.extend(spans);
                    }
                    _ => lines.push(Line::from_iter(spans)),
                }
            }
            lines.into_iter().take(2)
        };
        Team::ALL.into_iter().flat_map(side).collect()
    }
}
