//! What stands in one column of the map.

use ratatui::style::Style;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol<'a> {
    Char(char),
    /// A grapheme of a terrain's key. Empty after a wide one.
    Text(&'a str),
}

pub(super) type Glyph<'a> = (Symbol<'a>, Style);

impl Symbol<'_> {
    pub fn is_blank(self) -> bool {
        matches!(self, Self::Char(' ') | Self::Text(" "))
    }
}

/// The two columns of a number, in which 100 and more is `9+`.
pub(super) fn two_digits(number: u16) -> [char; 2] {
    let digit = |value: u16| char::from_digit(u32::from(value % 10), 10).unwrap_or(' ');
    match number {
        0..10 => [' ', digit(number)],
        10..100 => [digit(number / 10), digit(number)],
        _ => ['9', '+'],
    }
}
