//! The story of a run: at its end, and in the history.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::text::{Line, Span};

use crate::content::Team;
use crate::game::Chronicle;
use crate::run::{Member, Run};
use crate::tui::keys::{Hint, QUIT, UP_DOWN};
use crate::tui::look::{Look, ink};
use crate::tui::screens::context::Context;
use crate::tui::screens::screen::{Gesture, Next, Route, Screen};
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::{clean, fitted, shortened, span_columns};
use crate::tui::{Action, words};

#[derive(Debug)]
struct Ending {
    chronicle: Chronicle,
    page: Option<Page>,
}

pub(super) fn open(run: &Run) -> Box<dyn Screen> {
    Box::new(Ending { chronicle: Chronicle::of(run), page: None })
}

pub fn page(chronicle: &Chronicle, look: &Look) -> Page {
    let mut lines = vec![Line::styled(words::story::seed(chronicle), look.dim())];
    for (depth, chapter) in (1..).zip(&chronicle.story) {
        let told = Span::raw(fitted(&words::story::chapter(depth, chapter), 54));
        lines.push(Line::from(vec![told, Span::styled(words::story::cost(chronicle, depth), ink(look.theme.bad))]));
    }
    let tale = |member: &Member| {
        let name = Span::styled(
            fitted(&format!("{}, {}", clean(&member.name), clean(&member.class)), 19),
            ink(look.team_color(Team::Player)),
        );
        let deeds = Span::raw(words::story::deeds(member, chronicle));
        let room = 76_usize.saturating_sub(span_columns([&name, &deeds]));
        Line::from(vec![name, deeds, Span::styled(shortened(&clean(&member.rewards.join(", ")), room), look.dim())])
    };
    lines.extend([Line::default()].into_iter().chain(chronicle.members.iter().map(tale)));
    Page::new(words::story::title(chronicle), lines)
}

impl Screen for Ending {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next {
        match (gesture, &mut self.page) {
            (Gesture::Act(Action::Confirm) | Gesture::Click(..), _) => {
                context.flow.forget_run();
                Next::Go(Route::Title)
            }
            (Gesture::Act(Action::Back), _) | (_, None) => Next::Stay,
            (_, Some(page)) => page.handle(gesture, context),
        }
    }

    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        Screen::draw(self.page.as_ref()?, buffer, context)
    }

    fn hints(&self) -> Vec<Hint> {
        vec![(&[Action::Confirm], "title menu"), (UP_DOWN, "scroll"), QUIT]
    }

    fn refresh(&mut self, context: &mut Context) {
        self.page.get_or_insert_with(|| page(&self.chronicle, context.look()));
    }
}
