//! The title menu, under the game's name.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::context::Context;
use super::list::Choice;
use super::screen::{Gesture, Next, Route, Screen};
use super::{campaigns, history, replays, scenarios, settings, unfinished};
use crate::content::Team;
use crate::game::flow::{NewGame, seed_of_the_day};
use crate::tui::Action;
use crate::tui::keys::{CHOOSE, Hint, QUIT, SELECT};
use crate::tui::look::{Look, color, ink, mix};
use crate::tui::widgets::menu::{Item, Menu};
use crate::tui::widgets::text::{centered, put, take_top};
use crate::tui::words::menus;

/// The name, drawn in cells. Each character is half a cell's worth of ground.
const LOGO: [&str; 5] = [
    "#  # #### #  # #   #  ##  ###   ### #  #",
    "#  # #    #  # ## ## #  # #  # #    #  #",
    "#### ###   ##  # # # #### ###  #    ####",
    "#  # #    #  # #   # #  # # #  #    #  #",
    "#  # #### #  # #   # #  # #  #  ### #  #",
];
const TITLE_HEIGHT: u16 = 23;
const LOGO_HEIGHT: u16 = 8;

#[derive(Debug)]
struct Title {
    menu: Menu<Choice>,
}

pub fn open(context: &Context) -> Box<dyn Screen> {
    let entries = [
        (menus::NEW_RUN, Choice::Go(Route::Offer(NewGame::Run(None)))),
        (menus::TUTORIAL, Choice::Go(Route::Offer(NewGame::Scenario(scenarios::TUTORIAL)))),
        (menus::SCENARIOS, Choice::Open(scenarios::open)),
        (menus::REPLAYS, Choice::Open(replays::open)),
        (menus::CAMPAIGNS, Choice::Open(campaigns::open)),
        (menus::TWO_PLAYERS, Choice::Open(scenarios::open_for_two)),
        (menus::DAILY_RUN, Choice::Go(Route::Offer(NewGame::Run(Some(seed_of_the_day()))))),
        (menus::HISTORY, Choice::Open(history::open)),
        (menus::SETTINGS, Choice::Open(settings::open)),
        (menus::QUIT, Choice::Quit),
    ];
    let mut items = context.flow.store().map(unfinished::title_items).unwrap_or_default();
    items.extend(entries.map(|((label, detail), choice)| Item::new(label, choice).detail(detail)));
    Box::new(Title { menu: Menu::new("", "", items) })
}

/// Draws the name over the area `below`.
fn draw_logo(buffer: &mut Buffer, below: Rect, look: &Look) {
    let (from, to) = (look.team_color(Team::Player), look.team_color(Team::Enemy));
    let block = |(place, c): (u8, char)| {
        if c == ' ' {
            Span::raw(" ")
        } else {
            let tint = mix(mix(from, look.theme.accent, place.saturating_mul(5)), to, place.saturating_sub(20) * 5);
            Span::styled("#", if look.theme.monochrome { Style::new().reversed() } else { ink(tint).bg(color(tint)) })
        }
    };
    let mut lines: Vec<Line<'_>> = LOGO.iter().map(|row| (0..).zip(row.chars()).map(block).collect()).collect();
    lines.extend([Line::default(), Line::styled(format!("{:^40}", menus::MOTTO), look.dim())]);
    put(buffer, centered(Rect { y: below.y - LOGO_HEIGHT + 1, height: 7, ..below }, 40, 7), &lines);
}

impl Screen for Title {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next {
        match gesture {
            Gesture::Act(Action::Back) => Next::Stay,
            _ => self.menu.handle(gesture, context),
        }
    }

    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        self.draw_covered(buffer, context);
        Some(self.menu.draw(buffer, context.menu_area, context.look()))
    }

    fn hints(&self) -> Vec<Hint> {
        vec![CHOOSE, SELECT, QUIT, (&[Action::Help], "help")]
    }

    fn draw_covered(&self, buffer: &mut Buffer, context: &Context) {
        if context.menu_area != context.area() {
            draw_logo(buffer, context.menu_area, context.look());
        }
    }

    /// Menus stand under the name, where there is room for both.
    fn menu_area(&self, mut area: Rect) -> Rect {
        if area.height >= TITLE_HEIGHT {
            area = centered(area, area.width, TITLE_HEIGHT + 2);
            take_top(&mut area, LOGO_HEIGHT);
        }
        area
    }
}
