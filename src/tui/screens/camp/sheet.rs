//! What the screens between battles share: their frame, a list of choices, and the table of the squad.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::content::Team;
use crate::run::{Member, Run};
use crate::tui::Action;
use crate::tui::keys::{Hint, QUIT};
use crate::tui::look::{Look, ink};
use crate::tui::screens::screen::Gesture;
use crate::tui::widgets::text::{
    cells, centered, clean, columns, cycled, fitted, frame, put, shortened, take_top, wrap,
};
use crate::tui::words;

/// What the table of the squad has left for traits.
const TRAITS_WIDTH: usize = 25;
/// The columns of a choice's name.
const NAME_WIDTH: u16 = 23;

/// Under the heading.
pub(super) fn body(screen: Rect) -> Rect {
    let mut sheet = centered(screen, 80, 23);
    take_top(&mut sheet, 2);
    sheet
}

/// Draws the heading, and gives the room under it.
pub(super) fn headed(buffer: &mut Buffer, screen: Rect, heading: &str, look: &Look) -> Rect {
    put(buffer, centered(screen, 80, 23), [&Line::styled(format!(" {}", clean(heading)), look.accent())]);
    body(screen)
}

pub(super) fn with_the_usual(hints: &[Hint]) -> Vec<Hint> {
    [hints, &[QUIT, (&[Action::Help], "help")]].concat()
}

/// Choices one above another, each with a name and some lines beside that.
#[derive(Clone, Debug)]
pub(super) struct Choices {
    pub entries: Vec<(String, String)>,
    pub selected: usize,
    /// The rows above the first, and those that each takes.
    pub offset: u16,
    pub rows: u16,
}

impl Choices {
    pub const fn new(entries: Vec<(String, String)>, rows: u16) -> Self {
        Self { entries, selected: 0, offset: 0, rows }
    }

    pub fn height(&self) -> u16 {
        self.offset.saturating_add(self.rows.saturating_mul(cells(self.entries.len())))
    }

    /// Moves the selection if the gesture is for that, and then says whether it was confirmed.
    pub fn browse(&mut self, gesture: Gesture, screen: Rect) -> Option<bool> {
        let (count, before) = (self.entries.len(), self.selected);
        self.selected = match gesture {
            Gesture::Act(Action::Confirm) => before,
            Gesture::Act(action) => cycled(before, action.vertical()?, count),
            Gesture::Leap(leap) => leap.landing(before, count, count.saturating_sub(1)),
            Gesture::Click(_, y) => {
                Some(usize::from(y.checked_sub(body(screen).y + self.offset)? / self.rows)).filter(|&at| at < count)?
            }
            _ => return None,
        };
        Some(matches!(gesture, Gesture::Act(Action::Confirm) | Gesture::Click(..)) && self.selected == before)
    }

    /// Draws them at the top of `sheet`, takes their rows off it, and gives the start of the chosen line.
    pub fn draw(&self, buffer: &mut Buffer, sheet: &mut Rect, look: &Look) -> Position {
        take_top(sheet, self.offset);
        let chosen = Position::new(sheet.x + 1, sheet.y.saturating_add(self.rows * cells(self.selected)));
        for (place, (name, text)) in self.entries.iter().enumerate() {
            let (area, is_chosen) = (take_top(sheet, self.rows).inner(Margin::new(1, 0)), place == self.selected);
            let (mark, style) =
                if is_chosen { ("> ", look.badge(look.theme.accent)) } else { ("  ", Style::new().bold()) };
            let lines = wrap(name, NAME_WIDTH - 2, style).into_iter().zip([mark, "  "]);
            let lines: Vec<_> = lines
                .map(|(line, mark)| Line::styled(fitted(&format!("{mark}{line}"), NAME_WIDTH.into()), style))
                .collect();
            put(buffer, area, &lines);
            let beside = Rect { x: area.x + NAME_WIDTH + 1, width: area.width.saturating_sub(NAME_WIDTH + 1), ..area };
            put(buffer, beside, &wrap(text, beside.width, if is_chosen { Style::new() } else { look.dim() }));
        }
        chosen
    }
}

/// The places of the living members.
pub(super) fn living(run: &Run) -> impl Iterator<Item = usize> {
    (0..).zip(run.members()).filter(|(_, member)| member.fell.is_none()).map(|(place, _)| place)
}

/// The columns that the squad's names need beyond the usual six.
fn long_names(run: &Run) -> usize {
    run.squad().map(|member| columns(&clean(&member.name)).clamp(6, 12) - 6).max().unwrap_or(0)
}

fn row(run: &Run, member: &Member, mark: char, style: Style) -> Option<Line<'static>> {
    let stats = run.stats_of(member)?;
    let (name, class) = (fitted(&clean(&member.name), 6 + long_names(run)), fitted(&clean(&member.class), 10));
    let belongings = shortened(&words::run::belongings(run, member, &stats), TRAITS_WIDTH - long_names(run));
    Some(Line::styled(
        fitted(&format!("{mark} {name} {class}{}  {belongings}", words::run::numbers(member, &stats)), 76),
        style,
    ))
}

/// Draws the squad, with one member picked out as it would be. Those that are not `able` to be picked are dim.
pub(super) fn draw_squad(
    buffer: &mut Buffer,
    mut area: Rect,
    run: &Run,
    picked: Option<&(usize, Member)>,
    able: impl Fn(usize) -> bool,
    look: &Look,
) {
    let recruit = picked.map(|(place, _)| *place).filter(|&place| place >= run.members().len());
    let line = |place: usize| match picked.filter(|(at, _)| *at == place) {
        Some((_, after)) => row(run, after, '>', look.badge(look.team_color(Team::Player))),
        None => row(run, run.members().get(place)?, ' ', if able(place) { Style::new() } else { look.dim() }),
    };
    let mut lines = vec![Line::styled(" ".repeat(19 + long_names(run)) + words::run::SQUAD_COLUMNS, look.dim())];
    // A squad that is too long for the sheet is shown from far enough down to have the one that is picked.
    let above = picked.map_or(0, |(at, _)| living(run).take_while(|place| place != at).count());
    let skipped = (above + 4).saturating_sub(area.height.into()).min(above);
    lines.extend(living(run).chain(recruit).skip(skipped).filter_map(line));
    let whole = picked.and_then(|(_, member)| Some(words::run::belongings(run, member, &run.stats_of(member)?)));
    lines.extend(
        whole.filter(|text| text.len() > TRAITS_WIDTH).into_iter().flat_map(|text| wrap(&text, 76, look.accent())),
    );
    lines.extend(words::run::relics(run).into_iter().flat_map(|text| wrap(&text, 76, ink(look.theme.good))));
    lines.extend(words::run::losses(run).into_iter().flat_map(|text| wrap(&text, 76, ink(look.theme.bad))));
    let inner = frame(buffer, take_top(&mut area, cells(lines.len() + 2)), Span::raw(words::run::banner(run)), look);
    put(buffer, inner, &lines);
}
