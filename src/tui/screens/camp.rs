//! The screens between a run's battles: a reward, the choice of the next battle, and the closing page.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::context::Context;
use super::screen::{Gesture, Next, Route, Screen};
use crate::battle::View;
use crate::content::Team;
use crate::run::{Member, Offer, Plan, Run, Stage};
use crate::tui::keys::{Hint, LEFT_RIGHT, Leap, QUIT, UP_DOWN};
use crate::tui::look::{Look, ink};
use crate::tui::map::{Overlay, Painter, Projection};
use crate::tui::widgets::panels::TEXT_WIDTH;
use crate::tui::widgets::text::{
    cells, centered, clean, cycled, fitted, frame, put, shortened, span_columns, take_top, wrap,
};
use crate::tui::{Action, words};

/// The rows that each reward and each battle takes in its list.
const OFFER_ROWS: u16 = 3;
const PLAN_ROWS: u16 = 10;
/// What the table of the squad has left for traits.
const TRAITS_WIDTH: usize = 27;

#[derive(Clone, Debug)]
pub struct Camp {
    run: Run,
    /// The offer or the battle that is selected, and the offer's taker.
    choice: usize,
    taker: usize,
    /// What the player would see at the start of each battle on offer.
    previews: Vec<View>,
}

impl Camp {
    pub const fn new(run: Run, previews: Vec<View>) -> Self {
        Self { run, choice: 0, taker: 0, previews }
    }

    fn steer(&mut self, action: Action) {
        let run = &self.run;
        let offers = run.offers();
        match (action.vertical(), action.horizontal(), offers.get(self.choice)) {
            (None, Some(by), Some(offer)) => self.taker = cycled(self.taker, by, offer.takers.len()),
            (Some(by), _, Some(offer)) if offers.len() == 1 => self.taker = cycled(self.taker, by, offer.takers.len()),
            (Some(by), ..) | (_, Some(by), _) => {
                (self.choice, self.taker) = (cycled(self.choice, by, offers.len() + self.previews.len()), 0);
            }
            _ => {}
        }
    }

    /// Goes to one end of the list that up and down go through. All of it is on screen, so that is a page too.
    fn leap(&mut self, leap: Leap) {
        let run = &self.run;
        let end = |place, count: usize| leap.landing(place, count, count.saturating_sub(1));
        match &run.offers()[..] {
            [only] => self.taker = end(self.taker, only.takers.len()),
            offers => (self.choice, self.taker) = (end(self.choice, offers.len() + self.previews.len()), 0),
        }
    }

    /// Selects what was clicked, and says whether it was selected already.
    fn click(&mut self, screen: Rect, y: u16) -> bool {
        let run = &self.run;
        let (offers, row) = (run.offers(), y.saturating_sub(Self::sheet(screen).y + 2));
        let (count, rows) =
            if offers.is_empty() { (self.previews.len(), PLAN_ROWS) } else { (offers.len(), OFFER_ROWS) };
        let (before, place) = ((self.choice, self.taker), usize::from(row / rows));
        if place < count {
            (self.choice, self.taker) = (place, if place == self.choice { self.taker } else { 0 });
            return before.0 == place;
        }
        let member = usize::from(row).checked_sub(usize::from(OFFER_ROWS) * count + 2);
        let member = member.and_then(|row| Self::roll(run, offers.get(self.choice)).get(row).copied());
        let taker =
            offers.get(self.choice).and_then(|offer| offer.takers.iter().position(|(place, _)| Some(*place) == member));
        self.taker = taker.unwrap_or(self.taker);
        count == 0 || taker == Some(before.1)
    }

    /// Carries out what is selected.
    fn confirm(&self, context: &mut Context) -> Next {
        if self.run.is_over() {
            context.flow.forget_run();
            return Next::Go(Route::Title);
        }
        Next::Go(Route::BreakCamp { choice: self.choice, taker: self.taker })
    }

    fn sheet(screen: Rect) -> Rect {
        centered(screen, 80, 23)
    }

    /// Draws it, and gives the start of the chosen line.
    fn draw_sheet(&self, buffer: &mut Buffer, screen: Rect, look: &Look) -> Position {
        let run = &self.run;
        let mut sheet = Self::sheet(screen);
        let heading = words::run::heading(run);
        put(buffer, take_top(&mut sheet, 2), [&Line::styled(format!(" {heading}"), look.accent())]);
        match run.stage() {
            Stage::Choice(plans) => self.draw_choice(buffer, sheet, plans, look),
            Stage::Prize(_) | Stage::Reward(_) => self.draw_rewards(buffer, sheet, look),
            Stage::Battle(_) | Stage::Over { .. } => put(
                buffer,
                Rect { height: screen.bottom().saturating_sub(sheet.y), ..sheet }.inner(Margin::new(1, 0)),
                &story(run, look),
            ),
        }
        let (x, rows) = if self.previews.is_empty() {
            (1, OFFER_ROWS)
        } else {
            (sheet.width.saturating_sub(TEXT_WIDTH + 2), PLAN_ROWS)
        };
        Position::new(sheet.x + x, sheet.y + rows * cells(self.choice))
    }

    /// The places of the living members, and of the recruit on offer.
    fn roll(run: &Run, offer: Option<&Offer<'_>>) -> Vec<usize> {
        let living = (0..).zip(run.members()).filter(|(_, member)| member.fell.is_none()).map(|(place, _)| place);
        living
            .chain(
                offer
                    .into_iter()
                    .flat_map(|offer| &offer.takers)
                    .map(|(place, _)| *place)
                    .filter(|&place| place >= run.members().len()),
            )
            .collect()
    }

    fn draw_rewards(&self, buffer: &mut Buffer, mut sheet: Rect, look: &Look) {
        let run = &self.run;
        let offers = run.offers();
        for (place, offer) in offers.iter().enumerate() {
            let (area, chosen) = (take_top(&mut sheet, OFFER_ROWS), place == self.choice);
            let name = format!("{} {}", if chosen { ">" } else { " " }, clean(&offer.reward.name));
            let name = Line::styled(
                fitted(&name, 22),
                if chosen { look.badge(look.theme.accent) } else { Style::new().bold() },
            );
            put(buffer, area.inner(Margin::new(1, 0)), [&name]);
            let beside = Rect { x: area.x + 25, width: area.width.saturating_sub(26), ..area };
            put(
                buffer,
                beside,
                &wrap(
                    &words::run::effect(offer.reward, run),
                    beside.width,
                    if chosen { Style::new() } else { look.dim() },
                ),
            );
        }
        let Some(offer) = offers.get(self.choice) else { return };
        let taker = offer.takers.get(self.taker);
        let row = |place: usize| {
            let chosen = taker.filter(|(taker, _)| *taker == place).map(|(_, after)| after);
            let member = chosen.or(run.members().get(place))?;
            let (stats, able) = (member.stats(run.rules())?, offer.takers.iter().any(|(taker, _)| *taker == place));
            let numbers = format!(
                "{:>3}{:>4}{:>4}{:>5}{:>5}{:>5}",
                stats.max_hp,
                stats.attack,
                stats.defence,
                words::range(&stats),
                stats.move_points,
                u16::from(stats.angle) * 60
            );
            let (mark, style) = if chosen.is_some() {
                (">", look.badge(look.team_color(Team::Player)))
            } else {
                (" ", if able { Style::new() } else { look.dim() })
            };
            let text = format!(
                "{mark} {} {}{numbers}  {}",
                fitted(&clean(&member.name), 7),
                fitted(&clean(&member.class), 11),
                shortened(&words::traits(&run.rules().tables, &stats), TRAITS_WIDTH)
            );
            Some(Line::styled(fitted(&text, 76), style))
        };
        let mut lines = vec![Line::styled(format!("{:21} {}", "", words::run::SQUAD_COLUMNS), look.dim())];
        lines.extend(Self::roll(run, Some(offer)).into_iter().filter_map(row));
        let gained = taker
            .and_then(|(_, member)| member.stats(run.rules()))
            .map(|stats| words::traits(&run.rules().tables, &stats));
        lines.extend(
            gained
                .filter(|traits| traits.len() > TRAITS_WIDTH)
                .into_iter()
                .flat_map(|traits| wrap(&traits, 76, look.accent())),
        );
        let fallen: Vec<String> =
            run.members().iter().filter(|member| member.fell.is_some()).map(|member| clean(&member.name)).collect();
        lines.extend((!fallen.is_empty()).then(|| Line::styled(words::run::fallen(&fallen), ink(look.theme.bad))));
        let inner = frame(buffer, take_top(&mut sheet, cells(lines.len() + 2)), Span::raw(words::run::SQUAD), look);
        put(buffer, inner, &lines);
    }

    fn draw_choice(&self, buffer: &mut Buffer, sheet: Rect, plans: &[Plan], look: &Look) {
        let run = &self.run;
        let mut left = Rect { width: sheet.width.saturating_sub(TEXT_WIDTH + 4), ..sheet };
        let mut column = Rect { x: left.right(), width: sheet.width - left.width, ..sheet };
        for (place, (plan, view)) in plans.iter().zip(&self.previews).enumerate() {
            let (setup, chosen) = (view.setup(), place == self.choice);
            let style = if chosen { Style::new() } else { look.dim() };
            let texts = words::run::prospect(plan, view);
            let mut lines: Vec<_> = texts.iter().flat_map(|text| wrap(text, TEXT_WIDTH, style)).collect();
            lines.push(Line::default());
            lines.extend(
                plan.prize.iter().flat_map(|prize| wrap(&words::run::prize(prize), TEXT_WIDTH, ink(look.theme.good))),
            );
            let title = Span::styled(
                format!("{}{}", if chosen { "> " } else { "" }, setup.name),
                if chosen { look.badge(look.theme.accent) } else { style },
            );
            let inner = frame(buffer, take_top(&mut column, PLAN_ROWS), title, look);
            put(buffer, inner, &lines);
        }
        let Some((plan, view)) = plans.get(self.choice).zip(self.previews.get(self.choice)) else { return };
        let (mut projection, overlay) =
            (Projection::new(view.ground(), 0), Overlay { seen: view.seen_cells(), ..Overlay::default() });
        projection.frame(take_top(&mut left, 14), None);
        Painter::new(view, look, &overlay, &projection).draw(buffer);
        let (below, prize) =
            (left.inner(Margin::new(1, 0)), plan.prize.as_deref().and_then(|name| run.reward_named(name)));
        let mut lines = wrap(&view.setup().briefing, below.width, Style::new());
        lines.extend(prize.iter().flat_map(|prize| {
            wrap(&format!("{}: {}", prize.name, words::run::effect(prize, run)), below.width, ink(look.theme.good))
        }));
        put(buffer, below, &lines);
    }
}

impl Screen for Camp {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next {
        match gesture {
            Gesture::Act(Action::Confirm) => return self.confirm(context),
            Gesture::Act(action) => self.steer(action),
            Gesture::Leap(leap) => self.leap(leap),
            Gesture::Click(_, y) => {
                return if self.click(context.area(), y) { self.confirm(context) } else { Next::Stay };
            }
            _ => return Next::Pass,
        }
        Next::Stay
    }

    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        Some(self.draw_sheet(buffer, context.area(), context.look()))
    }

    fn hints(&self) -> Vec<Hint> {
        let mut hints: Vec<Hint> = match self.run.stage() {
            Stage::Prize(_) => vec![(&[Action::Confirm], "take"), (LEFT_RIGHT, "who gets it")],
            Stage::Reward(_) => vec![(&[Action::Confirm], "take"), (UP_DOWN, "reward"), (LEFT_RIGHT, "who gets it")],
            Stage::Choice(_) => vec![(&[Action::Confirm], "march"), (UP_DOWN, "battle")],
            Stage::Battle(_) | Stage::Over { .. } => vec![(&[Action::Confirm], "title menu")],
        };
        hints.extend([QUIT, (&[Action::Help], "help")]);
        hints
    }
}

fn story(run: &Run, look: &Look) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (depth, chapter) in (1..).zip(run.story()) {
        let fallen: Vec<String> = run
            .members()
            .iter()
            .filter(|member| member.fell == Some(depth))
            .map(|member| clean(&member.name))
            .collect();
        let (told, cost) = (words::run::chapter(depth, chapter), words::run::cost(&fallen));
        lines.push(Line::from(vec![Span::raw(fitted(&told, 43)), Span::styled(cost, ink(look.theme.bad))]));
    }
    lines.push(Line::default());
    let tale = |member: &Member| {
        let name = Span::styled(
            fitted(&format!("{}, {}", clean(&member.name), clean(&member.class)), 19),
            ink(look.team_color(Team::Player)),
        );
        let deeds = Span::raw(words::run::deeds(member, run));
        let room = 78_usize.saturating_sub(span_columns([&name, &deeds]));
        Line::from(vec![name, deeds, Span::styled(shortened(&clean(&member.rewards.join(", ")), room), look.dim())])
    };
    let seed = Line::styled(words::run::seed(run), look.dim());
    lines.insert(0, seed);
    lines.extend(run.members().iter().map(tale));
    lines
}
