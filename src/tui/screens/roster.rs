//! Every known unit. Choosing one puts the cursor on it.

use ratatui::text::Span;

use super::context::Context;
use super::list::Choice;
use super::screen::{Exhibit, Order, Screen};
use crate::tui::widgets::menu::{Item, Menu};
use crate::tui::words::menus;

pub fn open(exhibit: &Exhibit<'_>, context: &Context) -> Box<dyn Screen> {
    let (view, look) = (exhibit.battlefield.view(), context.look());
    let item = |(at, unit)| {
        let mut label = exhibit.battlefield.panels(look).entry(unit);
        label.push_span(Span::styled(menus::unit_numbers(view, at, unit), look.dim()));
        Item::new(label, Choice::Answer(Order::Goto(at)))
    };
    Box::new(Menu::new(menus::KNOWN_UNITS, "", view.units().map(item).collect()))
}
