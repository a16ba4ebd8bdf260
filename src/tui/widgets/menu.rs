//! A list to choose from, in a box.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::tui::keys::Leap;
use crate::tui::look::Look;
use crate::tui::widgets::text::{cells, centered, cycled, fitted, frame, put, span_columns, take_top, wrap};

#[derive(Clone, Debug)]
pub struct Item<C> {
    pub label: Line<'static>,
    /// Shown under the list while the item is selected.
    pub detail: String,
    pub choice: C,
}

impl<C> Item<C> {
    pub fn new(label: impl Into<Line<'static>>, choice: C) -> Self {
        Self { label: label.into(), detail: String::new(), choice }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Menu<C> {
    pub title: String,
    /// Shown above the list.
    pub text: String,
    pub items: Vec<Item<C>>,
    pub selected: usize,
}

/// Where the parts of a menu go.
struct Parts {
    whole: Rect,
    text: Rect,
    list: Rect,
    detail: Rect,
    /// The first item shown.
    first: usize,
}

impl<C> Menu<C> {
    pub fn new(title: impl Into<String>, text: impl Into<String>, items: Vec<Item<C>>) -> Self {
        Self { title: title.into(), text: text.into(), items, selected: 0 }
    }

    pub fn step(&mut self, by: isize) {
        self.selected = cycled(self.selected, by, self.items.len());
    }

    pub fn leap(&mut self, leap: Leap, area: Rect) {
        let page = self.parts(area).list.height.max(1).into();
        self.selected = leap.landing(self.selected, page, self.items.len().saturating_sub(1));
    }

    pub fn choice(&self) -> Option<&C> {
        self.items.get(self.selected).map(|item| &item.choice)
    }

    fn parts(&self, area: Rect) -> Parts {
        let has_details = self.items.iter().any(|item| !item.detail.is_empty());
        let widest = self.items.iter().map(|item| cells(span_columns(&item.label.spans) + 2)).max().unwrap_or(0);
        let width = widest.max(if has_details { 50 } else { 38 }).min(area.width.saturating_sub(4));
        let height = |text: &str| if text.is_empty() { 0 } else { cells(wrap(text, width, Style::new()).len() + 1) };
        let (text, detail) =
            (height(&self.text), self.items.iter().map(|item| height(&item.detail)).max().unwrap_or(0).min(5));
        let whole = centered(area, width + 4, cells(self.items.len()).saturating_add(text).saturating_add(detail + 2));
        let mut rest = whole.inner(ratatui::layout::Margin::new(2, 1));
        let rows = cells(self.items.len())
            .min(rest.height.saturating_sub(text.saturating_add(detail)).max(rest.height.min(3)));
        let text_rows = text.min(rest.height - rows);
        let (text, list) = (take_top(&mut rest, text_rows), take_top(&mut rest, rows));
        take_top(&mut rest, 1);
        let page = usize::from(rows.max(1));
        Parts {
            whole,
            text,
            list,
            detail: rest,
            first: (self.selected / page * page).min(self.items.len().saturating_sub(page)),
        }
    }

    /// Selects the item under the pointer, and says whether there is one.
    pub fn point(&mut self, area: Rect, x: u16, y: u16) -> bool {
        let Parts { list, first, .. } = self.parts(area);
        let inside = list.contains(Position::new(x, y));
        if inside {
            self.selected = first + usize::from(y - list.y);
        }
        inside
    }

    /// Draws it, and gives the start of the chosen line.
    pub fn draw(&self, buffer: &mut Buffer, area: Rect, look: &Look) -> Position {
        let Parts { whole, text, list, detail, first } = self.parts(area);
        let paged = self.items.len() > list.height.into();
        let title = if paged {
            format!("{} {}/{}", self.title, self.selected + 1, self.items.len())
        } else {
            self.title.clone()
        };
        frame(buffer, whole, Span::styled(title, look.accent()), look);
        put(buffer, text, &wrap(&self.text, text.width, Style::new()));
        let line = |(place, item): (usize, &Item<C>)| {
            if place == self.selected {
                Line::styled(fitted(&format!("> {}", item.label), list.width.into()), look.badge(look.theme.accent))
            } else {
                [Span::raw("  ")].into_iter().chain(item.label.spans.iter().cloned()).collect()
            }
        };
        put(
            buffer,
            list,
            &self.items.iter().enumerate().skip(first).take(list.height.into()).map(line).collect::<Vec<_>>(),
        );
        if let Some(item) = self.items.get(self.selected) {
            put(buffer, detail, &wrap(&item.detail, detail.width, look.dim()));
        }
        Position::new(list.x, if self.items.is_empty() { text.y } else { list.y + cells(self.selected - first) })
    }
}
