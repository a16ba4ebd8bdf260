//! The route of an act, and choosing the next stop on it.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::gear;
use super::sheet::{body, headed, with_the_usual};
use crate::battle::View;
use crate::game::Game;
use crate::run::{Choice, GenerateError, Run, Stop, Waypoint};
use crate::tui::keys::{Hint, UP_DOWN};
use crate::tui::look::{Look, ink};
use crate::tui::map::{Overlay, Painter, Projection};
use crate::tui::screens::context::Context;
use crate::tui::screens::screen::{Gesture, Next, Route, Screen};
use crate::tui::widgets::panels::TEXT_WIDTH;
use crate::tui::widgets::text::{cells, cycled, fitted, frame, put, take_top, wrap};
use crate::tui::{Action, words};

/// The rows of the chart, the columns of each step in it, and those of a stop's label.
const CHART_ROWS: u16 = 5;
const STEP_WIDTH: u16 = 13;
const LABEL_WIDTH: u16 = 10;
const MOST_STEPS: usize = 6;

#[derive(Debug)]
struct RouteScreen {
    run: Run,
    selected: usize,
    /// What the player would know before each way's battle, if it is one.
    previews: Vec<Option<View>>,
}

pub(super) fn open(run: Run) -> Result<Box<dyn Screen>, GenerateError> {
    let preview = |(_, way): (usize, &Waypoint)| match &way.stop {
        Stop::Battle(plan) => Game::foreseen(&run, &run.in_prospect(plan)).map(Some),
        Stop::Encounter(_) => Ok(None),
    };
    let previews = run.ways().into_iter().map(preview).collect::<Result<_, _>>()?;
    Ok(Box::new(RouteScreen { run, selected: 0, previews }))
}

/// The row of the chart that a stop is on, among so many.
fn row_of(place: usize, count: usize) -> u16 {
    (CHART_ROWS / 2 + 1 + 2 * cells(place)).saturating_sub(cells(count))
}

impl RouteScreen {
    /// The steps of the act at hand, or as many as fit from the last stop on.
    fn steps(&self) -> Range<usize> {
        let (route, now, campaign) = (self.run.route(), self.run.path().len(), &self.run.rules().campaign);
        let act_of = |step: usize| {
            let depth = route[step..]
                .iter()
                .flatten()
                .find_map(|way| if let Stop::Battle(plan) = &way.stop { Some(plan.depth) } else { None });
            campaign.act_at(depth?).map(|(_, number, _)| number)
        };
        let of_the_act: Vec<usize> =
            (0..route.len()).filter(|&step| act_of(step) == act_of(now.min(route.len()))).collect();
        let end = of_the_act.last().map_or(0, |last| last + 1);
        let start =
            of_the_act.first().copied().unwrap_or(0).max(end.saturating_sub(MOST_STEPS).min(now.saturating_sub(1)));
        start..end.min(start + MOST_STEPS)
    }

    /// Draws the stops and the ways between them, and gives the start of the selected one.
    fn draw_chart(&self, buffer: &mut Buffer, area: Rect, look: &Look) -> Position {
        let (run, ways, mut caret) = (&self.run, self.run.ways(), area.as_position());
        for (x, step) in (area.x + 1..).step_by(STEP_WIDTH.into()).zip(self.steps()) {
            let (stops, next_count) =
                (&run.route()[step], run.route().get(step + 1).filter(|_| step + 1 < self.steps().end).map(Vec::len));
            for (place, way) in stops.iter().enumerate() {
                let open = ways.iter().position(|&(at, _)| at == place && step == run.path().len());
                let (mark, style) = match open {
                    Some(way) if way == self.selected => ('>', look.badge(look.theme.accent)),
                    Some(_) => (' ', look.accent()),
                    None if run.path().get(step) == Some(&place) => ('*', ink(look.theme.good)),
                    None if step <= run.path().len() => (' ', ink(look.theme.border)),
                    None => (' ', Style::new()),
                };
                let (row, label) = (row_of(place, stops.len()), format!("{mark}{}", words::run::stop(&way.stop, run)));
                let width = if next_count.is_some() { LABEL_WIDTH } else { area.right().saturating_sub(x) };
                put(buffer, Rect::new(x, area.y + row, width, 1).intersection(area), [&Line::styled(label, style)]);
                caret = if mark == '>' { Position::new(x, area.y + row) } else { caret };
                for to in way.next.iter().filter_map(|&next| Some(row_of(next, next_count?))) {
                    Self::draw_way(
                        buffer,
                        Rect { x: x + LABEL_WIDTH, width: STEP_WIDTH - LABEL_WIDTH, ..area }.intersection(area),
                        row,
                        to,
                        look,
                    );
                }
            }
        }
        caret
    }

    fn draw_way(buffer: &mut Buffer, gap: Rect, from: u16, to: u16, look: &Look) {
        let (sign, row, crossing) = match from.abs_diff(to) {
            0 => ("-", from, "-"),
            1 => (if to > from { "\\" } else { "/" }, to, ">"),
            _ => (if to > from { "\\" } else { "/" }, from.midpoint(to), "X"),
        };
        if let Some(cell) = buffer.cell_mut((gap.x + 1, gap.y + row)).filter(|_| gap.width > 1 && row < gap.height) {
            cell.set_symbol(if [" ", sign].contains(&cell.symbol()) { sign } else { crossing }).set_style(look.dim());
        }
    }
}

impl Screen for RouteScreen {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next {
        let (count, go) = (self.previews.len(), Next::Go(Route::Decide(Choice::Way(self.selected))));
        match gesture {
            Gesture::Act(Action::Confirm) => return go,
            Gesture::Act(Action::Next) => return Next::Switch(gear::open(self.run.clone())),
            Gesture::Act(action) => {
                self.selected = cycled(self.selected, action.vertical().or(action.horizontal()).unwrap_or(0), count);
            }
            Gesture::Leap(leap) => self.selected = leap.landing(self.selected, count, count.saturating_sub(1)),
            Gesture::Click(_, y) => {
                let (top, width) =
                    (body(context.area()).y - 1, self.run.route().get(self.run.path().len()).map_or(0, Vec::len));
                let way = self.run.ways().iter().position(|&(place, _)| top + row_of(place, width) == y);
                if way.is_some_and(|way| std::mem::replace(&mut self.selected, way) == way) {
                    return go;
                }
            }
            _ => return Next::Pass,
        }
        Next::Stay
    }

    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        let (look, run) = (context.look(), &self.run);
        let under = headed(buffer, context.area(), &words::run::heading(run), look);
        let mut sheet = Rect { y: under.y - 1, height: under.height + 1, ..under };
        let caret = self.draw_chart(buffer, take_top(&mut sheet, CHART_ROWS), look);
        let mut left = Rect { width: sheet.width.saturating_sub(TEXT_WIDTH + 4), ..sheet };
        let ((_, way), preview) = (*run.ways().get(self.selected)?, self.previews.get(self.selected)?.as_ref());
        let (title, texts) = words::run::prospect(&way.stop, preview, run);
        let lines: Vec<_> =
            texts.iter().flat_map(|(text, tone)| wrap(text, TEXT_WIDTH, ink(look.tone_color(*tone)))).collect();
        let title = Span::styled(fitted(&title, TEXT_WIDTH.into()).trim_end().to_owned(), Style::new().bold());
        let inner = frame(buffer, Rect { x: left.right(), width: sheet.width - left.width, ..sheet }, title, look);
        put(buffer, inner, &lines);
        if let Some(view) = preview {
            let (mut projection, overlay) =
                (Projection::new(view.ground(), 0), Overlay { seen: view.seen_cells(), ..Overlay::default() });
            projection.frame(take_top(&mut left, 13), None);
            Painter::new(view, look, &overlay, &projection).draw(buffer);
            let below = left.inner(Margin::new(1, 0));
            put(buffer, below, &wrap(&view.setup().briefing, below.width, Style::new()));
        }
        Some(caret)
    }

    fn hints(&self) -> Vec<Hint> {
        with_the_usual(&[(&[Action::Confirm], "march"), (UP_DOWN, "way"), (&[Action::Next], "squad and gear")])
    }
}
