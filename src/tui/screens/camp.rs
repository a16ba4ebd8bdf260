//! The screens between a run's battles: a reward, the choice of the next battle, and the closing page.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::battle::View;
use crate::content::{Boon, Reward, Team};
use crate::game::Game;
use crate::run::{GenerateError, Member, Offer, Plan, Run, Stage};
use crate::tui::keys::{Hint, Leap};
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
pub(in crate::tui) struct Camp {
    /// The offer or the battle that is selected, and the offer's taker.
    pub choice: usize,
    pub taker: usize,
    /// What the player would see at the start of each battle on offer.
    previews: Vec<View>,
}

/// What a reward does, in the words of the rules.
fn effect(reward: &Reward, run: &Run) -> String {
    let tables = &run.rules().tables;
    let what = match &reward.effect {
        Boon::Recruit(class) | Boon::Promote(class) => {
            tables.class_named(class).map(|class| tables.classes()[class].about.clone()).unwrap_or_default()
        }
        Boon::Gift(gift) => {
            let numbers = [
                ("HP", gift.hp),
                ("attack", gift.attack),
                ("defence", gift.defence),
                ("hit", gift.hit),
                ("move", gift.move_points),
                ("healing", gift.heal),
                ("sight", gift.sight),
            ];
            let numbers = numbers
                .into_iter()
                .filter(|&(_, change)| change != 0)
                .map(|(name, change)| format!("{change:+} {name}."));
            let cone = (gift.angle != 0).then(|| format!("{:+} degrees of cone.", i16::from(gift.angle) * 60));
            let range =
                gift.range.map(|range| format!("Strikes at distance {}.", if range.1 == 1 { 1 } else { range.1 }));
            gift.traits
                .iter()
                .map(|&one| words::explain(one))
                .chain(range)
                .chain(cone)
                .chain(numbers)
                .collect::<Vec<_>>()
                .join(" ")
        }
    };
    format!("{what} {}", reward.about)
}

impl Camp {
    pub fn new(run: &Run) -> Result<Self, GenerateError> {
        let plans = if let Stage::Choice(plans) = run.stage() { plans.as_slice() } else { &[] };
        let previews =
            plans.iter().map(|plan| Game::planned(run, plan).map(|game| game.view())).collect::<Result<_, _>>()?;
        Ok(Self { choice: 0, taker: 0, previews })
    }

    pub fn steer(&mut self, action: Action, run: &Run) {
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
    pub fn leap(&mut self, leap: Leap, run: &Run) {
        let end = |place, count: usize| leap.landing(place, count, count.saturating_sub(1));
        match &run.offers()[..] {
            [only] => self.taker = end(self.taker, only.takers.len()),
            offers => (self.choice, self.taker) = (end(self.choice, offers.len() + self.previews.len()), 0),
        }
    }

    /// Selects what was clicked, and says whether it was selected already.
    pub fn click(&mut self, screen: Rect, y: u16, run: &Run) -> bool {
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

    pub fn hints(run: &Run) -> Vec<Hint> {
        let (up_down, left_right): (&[Action], &[Action]) =
            (&[Action::Up, Action::Down], &[Action::Left, Action::Right]);
        let mut hints: Vec<Hint> = match run.stage() {
            Stage::Prize(_) => vec![(&[Action::Confirm], "take"), (left_right, "who gets it")],
            Stage::Reward(_) => vec![(&[Action::Confirm], "take"), (up_down, "reward"), (left_right, "who gets it")],
            Stage::Choice(_) => vec![(&[Action::Confirm], "march"), (up_down, "battle")],
            Stage::Battle(_) | Stage::Over { .. } => vec![(&[Action::Confirm], "title menu")],
        };
        hints.extend([(&[Action::Quit][..], "quit"), (&[Action::Help], "help")]);
        hints
    }

    fn sheet(screen: Rect) -> Rect {
        centered(screen, 80, 23)
    }

    /// Draws it, and gives the start of the chosen line.
    pub fn draw(&self, buffer: &mut Buffer, screen: Rect, run: &Run, look: &Look) -> Position {
        let (mut sheet, length) = (Self::sheet(screen), run.rules().campaign.curve.len());
        let heading = match run.stage() {
            Stage::Prize(_) => format!("Battle {} of {length} is won. Claim its prize.", run.story().len()),
            Stage::Reward(_) => format!("Battle {} of {length} is won. Choose a reward.", run.story().len()),
            Stage::Choice(_) if run.depth() == length => "The last battle awaits.".into(),
            Stage::Choice(_) | Stage::Battle(_) => format!("Choose battle {} of {length}.", run.depth()),
            Stage::Over { won: true } => "The march is over, and the squad has won.".into(),
            Stage::Over { won: false } => "The march ends here.".into(),
        };
        put(buffer, take_top(&mut sheet, 2), [&Line::styled(format!(" {heading}"), look.accent())]);
        match run.stage() {
            Stage::Choice(plans) => self.draw_choice(buffer, sheet, plans, run, look),
            Stage::Prize(_) | Stage::Reward(_) => self.draw_rewards(buffer, sheet, run, look),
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

    fn draw_rewards(&self, buffer: &mut Buffer, mut sheet: Rect, run: &Run, look: &Look) {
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
                &wrap(&effect(offer.reward, run), beside.width, if chosen { Style::new() } else { look.dim() }),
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
                shortened(&words::traits(&stats), TRAITS_WIDTH)
            );
            Some(Line::styled(fitted(&text, 76), style))
        };
        let mut lines = vec![Line::styled(format!("{:21} HP Atk Def  Rng Move Cone  Traits", ""), look.dim())];
        lines.extend(Self::roll(run, Some(offer)).into_iter().filter_map(row));
        let gained = taker.and_then(|(_, member)| member.stats(run.rules())).map(|stats| words::traits(&stats));
        lines.extend(
            gained
                .filter(|traits| traits.len() > TRAITS_WIDTH)
                .into_iter()
                .flat_map(|traits| wrap(&traits, 76, look.accent())),
        );
        let fallen: Vec<String> =
            run.members().iter().filter(|member| member.fell.is_some()).map(|member| clean(&member.name)).collect();
        lines.extend(
            (!fallen.is_empty()).then(|| Line::styled(format!("  Fallen: {}", fallen.join(", ")), ink(look.theme.bad))),
        );
        let inner =
            frame(buffer, take_top(&mut sheet, cells(lines.len() + 2)), Span::raw("The squad, with the reward"), look);
        put(buffer, inner, &lines);
    }

    fn draw_choice(&self, buffer: &mut Buffer, sheet: Rect, plans: &[Plan], run: &Run, look: &Look) {
        let mut left = Rect { width: sheet.width.saturating_sub(TEXT_WIDTH + 4), ..sheet };
        let mut column = Rect { x: left.right(), width: sheet.width - left.width, ..sheet };
        for (place, (plan, view)) in plans.iter().zip(&self.previews).enumerate() {
            let (setup, chosen) = (view.setup(), place == self.choice);
            let style = if chosen { Style::new() } else { look.dim() };
            let foes = if setup.fog {
                "Fog hides the enemy".into()
            } else {
                words::counted(view.units_of(Team::Enemy).count(), "foe")
            };
            let limit = setup.turn_limit.map(|turns| format!(" in {turns} turns, or the run ends")).unwrap_or_default();
            let texts = [
                format!("{}{limit}.", words::objective(view)),
                format!("{foes}{}.", if plan.hard { ": a hard fight" } else { "" }),
            ];
            let mut lines: Vec<_> = texts.iter().flat_map(|text| wrap(text, TEXT_WIDTH, style)).collect();
            lines.push(Line::default());
            lines.extend(
                plan.prize.iter().flat_map(|prize| wrap(&format!("Prize: {prize}"), TEXT_WIDTH, ink(look.theme.good))),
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
            wrap(&format!("{}: {}", prize.name, effect(prize, run)), below.width, ink(look.theme.good))
        }));
        put(buffer, below, &lines);
    }
}

fn story(run: &Run, look: &Look) -> Vec<Line<'static>> {
    let place_of =
        |depth: usize| run.story().get(depth.wrapping_sub(1)).map(|chapter| clean(&chapter.place)).unwrap_or_default();
    let mut lines = Vec::new();
    for (depth, chapter) in (1..).zip(run.story()) {
        let fallen: Vec<String> = run
            .members()
            .iter()
            .filter(|member| member.fell == Some(depth))
            .map(|member| clean(&member.name))
            .collect();
        let told = format!(
            "{depth} {} {} in {}",
            fitted(&place_of(depth), 22),
            if chapter.won { "won " } else { "lost" },
            words::counted(chapter.turns as usize, "turn")
        );
        let cost = if fallen.is_empty() { String::new() } else { shortened(&fallen.join(", "), 30) + " fell" };
        lines.push(Line::from(vec![Span::raw(fitted(&told, 43)), Span::styled(cost, ink(look.theme.bad))]));
    }
    lines.push(Line::default());
    let tale = |member: &Member| {
        let fate = member.fell.map_or("lived".into(), |depth| format!("fell at {}", place_of(depth)));
        let name = Span::styled(
            fitted(&format!("{}, {}", clean(&member.name), clean(&member.class)), 19),
            ink(look.team_color(Team::Player)),
        );
        let deeds = Span::raw(format!("{}, {fate}. ", words::counted(member.kills as usize, "kill")));
        let room = 78_usize.saturating_sub(span_columns([&name, &deeds]));
        Line::from(vec![name, deeds, Span::styled(shortened(&clean(&member.rewards.join(", ")), room), look.dim())])
    };
    let seed = Line::styled(format!("Seed {0}. To march it again: hexmarch run --seed {0}", run.seed()), look.dim());
    lines.insert(0, seed);
    lines.extend(run.members().iter().map(tale));
    lines
}
