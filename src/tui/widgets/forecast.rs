//! The panel that tells what an act would bring.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::battle::{Beat, Course, Deed, Event, Preview, Stroke};
use crate::tui::look::ink;
use crate::tui::widgets::panels::{Panel, Panels, TEXT_WIDTH};
use crate::tui::widgets::text::{clean, fitted, wrap};
use crate::tui::words;

/// Whether a beat changes anyone's hit points.
fn tells(beat: &Beat) -> bool {
    matches!(beat.event, Event::Struck { damage: 1.., .. } | Event::Hurt { .. } | Event::Healed { .. })
}

fn strokes(course: &Course) -> impl Iterator<Item = Stroke> {
    let all = course
        .beats
        .iter()
        .filter_map(|beat| if let Event::Struck { stroke, .. } = beat.event { Some(stroke) } else { None });
    all.filter(|&stroke| stroke != Stroke::Reaction)
}

impl Panels<'_> {
    /// A unit's hit points now, and after a beat.
    fn change(self, beat: &Beat) -> Option<Line<'static>> {
        let (look, unit) = (self.look, self.view.unit(beat.subject?)?);
        let name = Span::styled(fitted(&words::unit_name(self.view, unit), 10), ink(look.team_color(unit.team)));
        let after = if beat.hp == 0 { Span::styled("dies", look.accent()) } else { Span::raw(beat.hp.to_string()) };
        Some(Line::from(vec![name, Span::raw(format!(" {:>2} {} ", unit.hp, look.glyphs.becomes)), after]))
    }

    /// Each beat in turn. A unit's hit points are given once, with the last beat that changes them.
    fn beats(self, beats: &[Beat]) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        for (place, beat) in beats.iter().enumerate() {
            lines.extend(
                words::consequence(self.view, beat).into_iter().flat_map(|text| wrap(&text, TEXT_WIDTH, Style::new())),
            );
            if !tells(beat) {
                continue;
            }
            lines.extend(words::headline(beat).map(|headline| Line::styled(headline, Style::new().bold())));
            if !beats[place + 1..].iter().any(|later| tells(later) && later.subject == beat.subject) {
                lines.extend(self.change(beat));
            }
            let terms = beat.blow.iter().flat_map(|blow| words::reasons(self.view, blow, TEXT_WIDTH.into()));
            lines.extend(terms.map(|line| Line::styled(line, self.look.dim())));
        }
        lines
    }

    /// Which way each other unit ends up looking, if that is new.
    fn turnings(self, preview: &Preview) -> Vec<Line<'static>> {
        let (beats, mut lines) = (&preview.if_all_hit.beats, Vec::new());
        for beat in beats.iter().filter(|beat| beat.subject != Some(preview.act.from)) {
            if let (Event::Faced { facing, .. }, Some(unit)) =
                (&beat.event, beat.subject.and_then(|at| self.view.unit(at)))
            {
                lines.extend(wrap(
                    &words::turning(self.view, unit, self.projection.shown(*facing)),
                    TEXT_WIDTH,
                    Style::new(),
                ));
            }
        }
        lines
    }

    /// What a miss would change, if it brings a blow or a death that a hit does not.
    fn after_a_miss(self, preview: &Preview) -> Option<Vec<Line<'static>>> {
        let (usual, actor) = (&preview.if_all_hit, preview.act.from);
        let course = preview.others.iter().find(|course| {
            strokes(course).any(|stroke| strokes(usual).all(|other| other != stroke))
                || (course.kills(actor) && !usual.kills(actor))
        })?;
        let miss = course.beats.iter().position(|beat| matches!(beat.event, Event::Struck { damage: 0, .. }))?;
        let heading = if course.beats[miss].subject == Some(actor) { words::IF_IT_MISSES } else { words::IF_YOU_MISS };
        let heading = Line::styled(heading, ink(self.look.theme.accent));
        Some([heading].into_iter().chain(self.beats(&course.beats[miss + 1..])).collect())
    }

    /// What is worth saying about the exchange as a whole.
    fn remarks(self, preview: &Preview) -> Vec<Line<'static>> {
        let (act, theme) = (preview.act, &self.look.theme);
        let target = act.deed.target().filter(|_| matches!(act.deed, Deed::Attack(_)));
        let exchange = target.and_then(|target| self.view.forecast(act.from, act.to, target).ok());
        let (Some(exchange), Some(first)) = (exchange, strokes(&preview.if_all_hit).next()) else { return Vec::new() };
        let is_countered = preview.courses().flat_map(strokes).any(|stroke| stroke == Stroke::Counter);
        let remarks = [
            (exchange.blow.blind, words::BLIND_SIDE, self.look.accent()),
            (!exchange.blow.blind && !is_countered, words::NO_COUNTER, ink(theme.good)),
            (first == Stroke::Counter, words::STRIKES_FIRST, ink(theme.bad)),
            (exchange.seen_coming, words::SEEN_COMING, ink(theme.bad)),
        ];
        let apt = remarks.into_iter().filter(|&(applies, ..)| applies);
        apt.flat_map(|(_, text, style)| wrap(text, TEXT_WIDTH, style)).collect()
    }

    /// The forecast of an act, unless it does nothing.
    pub fn forecast(self, preview: &Preview) -> Option<Panel> {
        let mut lines = self.beats(&preview.if_all_hit.beats);
        match preview.act.deed {
            Deed::Use { ability, .. } => {
                // The ability's name heads all that it brings, unless its first harm has that name already.
                let name = clean(&self.view.setup().tables.abilities()[ability].name);
                if lines.first().is_none_or(|first| !first.to_string().starts_with(&name)) {
                    lines.insert(0, Line::styled(name, Style::new().bold()));
                }
                lines.extend(self.turnings(preview));
            }
            Deed::Attack(_) if lines.is_empty() => {
                lines.push(Line::styled(words::CANNOT_HIT, ink(self.look.theme.bad)));
            }
            _ => {}
        }
        lines.extend(self.remarks(preview));
        lines.extend(self.after_a_miss(preview).into_iter().flatten());
        (!lines.is_empty()).then(|| Panel::new(Span::styled("Forecast", self.look.accent()), lines))
    }
}
