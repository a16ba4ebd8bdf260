//! Drawing a frame: the screen, whatever is over it, and the key line.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::menus::Choice;
use super::{App, Popup, Screen};
use crate::content::Team;
use crate::tui::Action;
use crate::tui::keys::Hint;
use crate::tui::look::{color, ink, mix};
use crate::tui::screens::camp::Camp;
use crate::tui::widgets::menu::Menu;
use crate::tui::widgets::text::{blank, cells, centered, key_line, put, span_columns, take_top, wrap};

/// The smallest screen that can be played on.
const SMALLEST: (u16, u16) = (48, 14);

/// The name, drawn in cells. Each character is half a cell's worth of ground.
const LOGO: [&str; 5] = [
    "#  # #### #  # #   #  ##  ###   ### #  #",
    "#  # #    #  # ## ## #  # #  # #    #  #",
    "#### ###   ##  # # # #### ###  #    ####",
    "#  # #    #  # #   # #  # # #  #    #  #",
    "#  # #### #  # #   # #  # #  #  ### #  #",
];
const TITLE_HEIGHT: u16 = 23;
const LOGO_HEIGHT: u16 = 9;

impl App {
    /// Draws the present frame into `buffer`, which is resized to the screen. Gives the place for the terminal's own
    /// cursor: the map's cursor or the chosen line, where a screen reader looks for it.
    pub fn draw(&self, buffer: &mut Buffer) -> Position {
        let ((width, height), area, look) = (self.options.size, self.area(), &self.look);
        buffer.resize(Rect::new(0, 0, width, height));
        buffer.reset();
        buffer.set_style(buffer.area, look.base());
        if width < SMALLEST.0 || height < SMALLEST.1 {
            let text = format!("Too small: needs {}x{}, has {width}x{height}.", SMALLEST.0, SMALLEST.1);
            put(buffer, buffer.area, &wrap(&text, width, Style::new()));
            look.finish(buffer);
            return Position::ORIGIN;
        }
        let notices = |width| {
            let texts = [self.store_trouble.clone(), self.refusal.clone()].into_iter().flatten();
            texts.flat_map(|text| wrap(&text, width, ink(look.theme.bad).bold())).collect::<Vec<_>>()
        };
        let on_screen = match (&self.screen, &self.run) {
            (Screen::Title(menu), _) => self.draw_title(buffer, menu),
            (Screen::Battle(battle), _) => battle.draw(buffer, notices(battle.battlefield.message_width()), look),
            (Screen::Replay(replay), _) => replay.draw(buffer, look),
            (Screen::Camp(camp), run) => run.as_ref().map(|run| camp.draw(buffer, area, run, look)),
        };
        let on_popup = self.popups.last().map(|popup| match popup {
            Popup::Menu(menu) | Popup::Outcome(menu) => menu.draw(buffer, self.menu_area(), look),
            Popup::Page(page) => page.draw(buffer, area, look),
            Popup::Binding(action) => {
                Menu::<Choice>::new(action.name(), "Press the new key, or esc to keep the old one.", Vec::new())
                    .draw(buffer, area, look)
            }
        });
        let lower = Rect { y: area.height / 3, height: area.height - area.height / 3, ..area };
        let on_fault = self.fault.as_ref().map(|fault| fault.draw(buffer, lower, look));
        if !matches!(self.screen, Screen::Battle(_)) || !self.popups.is_empty() {
            let lines = notices(width);
            let rows = cells(lines.len()).min(area.height);
            let strip = Rect { y: area.bottom() - rows, height: rows, ..area };
            blank(buffer, strip, look);
            put(buffer, strip, &lines);
        }
        let keys = key_line(&self.hints(), &self.keymap, width, look);
        let line = Rect::new(0, height - 1, width, 1);
        put(buffer, if width > 100 { centered(line, cells(span_columns(&keys.spans)), 1) } else { line }, [&keys]);
        look.finish(buffer);
        on_fault.or(on_popup).or(on_screen).filter(|&caret| buffer.area.contains(caret)).unwrap_or_default()
    }

    /// Menus on the title screen stand under the name, where there is room for both.
    pub(super) fn menu_area(&self) -> Rect {
        let mut area = self.area();
        if matches!(self.screen, Screen::Title(_)) && area.height >= TITLE_HEIGHT {
            area = centered(area, area.width, TITLE_HEIGHT + 2);
            take_top(&mut area, LOGO_HEIGHT);
        }
        area
    }

    fn draw_title(&self, buffer: &mut Buffer, menu: &Menu<Choice>) -> Option<Position> {
        let (look, below) = (&self.look, self.menu_area());
        if below != self.area() {
            let (from, to) = (look.team_color(Team::Player), look.team_color(Team::Enemy));
            let block = |(place, c): (u8, char)| {
                if c == ' ' {
                    Span::raw(" ")
                } else {
                    let tint =
                        mix(mix(from, look.theme.accent, place.saturating_mul(5)), to, place.saturating_sub(20) * 5);
                    Span::styled(
                        "#",
                        if look.theme.monochrome { Style::new().reversed() } else { ink(tint).bg(color(tint)) },
                    )
                }
            };
            let mut lines: Vec<Line<'_>> = LOGO.iter().map(|row| (0..).zip(row.chars()).map(block).collect()).collect();
            lines.extend([
                Line::default(),
                Line::styled(format!("{:^40}", "hexmarch: mind where you look"), look.dim()),
            ]);
            put(buffer, centered(Rect { y: below.y - LOGO_HEIGHT + 1, height: 7, ..below }, 40, 7), &lines);
        }
        self.popups.is_empty().then(|| menu.draw(buffer, below, look))
    }

    fn hints(&self) -> Vec<Hint> {
        let (choose, close): (Hint, Hint) = ((&[Action::Confirm], "choose"), (&[Action::Back], "back"));
        let (up_down, left_right): (&[Action], &[Action]) =
            (&[Action::Up, Action::Down], &[Action::Left, Action::Right]);
        match (self.popups.last(), &self.screen) {
            (Some(Popup::Binding(_)), _) => Vec::new(),
            (Some(Popup::Page(page)), _) if page.has_tabs() => vec![(left_right, "page"), (up_down, "scroll"), close],
            (Some(Popup::Page(_)), _) => vec![(up_down, "scroll"), close],
            (Some(Popup::Menu(menu)), _) if matches!(menu.choice(), Some(Choice::Change(_))) => {
                vec![(left_right, "change"), (up_down, "select"), close]
            }
            (Some(Popup::Menu(_)), _) => vec![choose, (up_down, "select"), close],
            (Some(Popup::Outcome(_)), _) => {
                vec![choose, (up_down, "select"), (&[Action::Log], "log"), (&[Action::Quit], "quit")]
            }
            (None, _) if self.fault.is_some() => vec![(&[Action::Back], "hide the fault"), (&[Action::Quit], "quit")],
            (None, Screen::Title(_)) => {
                vec![choose, (up_down, "select"), (&[Action::Quit], "quit"), (&[Action::Help], "help")]
            }
            (None, Screen::Battle(battle)) => battle.hints(),
            (None, Screen::Replay(replay)) => replay.hints(),
            (None, Screen::Camp(_)) => self.run.as_ref().map(Camp::hints).unwrap_or_default(),
        }
    }
}
