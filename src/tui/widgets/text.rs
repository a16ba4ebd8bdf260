//! Putting text on the screen: wrapping, boxes and the key line. Nothing here writes outside the area that it is given.

use std::num::NonZeroU16;

use ratatui::buffer::{Buffer, CellDiffOption, CellWidth};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Widget};
use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;
use unicode_linebreak::linebreaks;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::files::printable;
use crate::tui::keys::{Hint, Keymap};
use crate::tui::look::{Look, ink};

/// No screen has room for more of one text than this.
const LONGEST_TEXT: usize = 8_000;

/// A count as a size on screen.
pub fn cells(count: usize) -> u16 {
    count.try_into().unwrap_or(u16::MAX)
}

/// The graphemes of `text` that are drawn, each with the columns that it takes.
fn drawn(text: &str) -> impl Iterator<Item = (&str, NonZeroU16)> {
    let printable = text.graphemes(true).filter(|grapheme| !grapheme.contains(char::is_control));
    printable.filter_map(|grapheme| Some((grapheme, NonZeroU16::new(cells(grapheme.width()))?)))
}

/// The columns that `text` takes on screen. Text is laid out by this measure, and [`put`] draws by it.
pub fn columns(text: &str) -> usize {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.len();
    }
    drawn(text).map(|(_, width)| usize::from(width.get())).sum()
}

/// The columns that some spans take on screen.
pub fn span_columns<'a>(spans: impl IntoIterator<Item = &'a Span<'a>>) -> usize {
    spans.into_iter().map(|span| columns(&span.content)).sum()
}

/// An author's text as one safe line.
pub fn clean(text: &str) -> String {
    let text = &text[..text.floor_char_boundary(LONGEST_TEXT)];
    printable(&text.split_ascii_whitespace().collect::<Vec<_>>().join(" "))
}

/// `text` cut or padded to exactly `width` columns.
pub fn fitted(text: &str, width: usize) -> String {
    let mut used = 0;
    let fits = |grapheme: &&str| {
        used += columns(grapheme);
        used <= width
    };
    let kept: String = text.graphemes(true).take_while(fits).collect();
    let padding = " ".repeat(width.saturating_sub(columns(&kept)));
    kept + &padding
}

/// `text` in at most `width` columns, ending in dots if it was cut.
pub fn shortened(text: &str, width: usize) -> String {
    if columns(text) <= width { text.to_owned() } else { fitted(text, width.saturating_sub(3)) + "..." }
}

/// A part of a text after which a line may end.
#[derive(Debug)]
struct Piece<'a> {
    text: &'a str,
    ends_word: bool,
}

impl Fragment for Piece<'_> {
    fn width(&self) -> f64 {
        cells(columns(self.text)).into()
    }

    fn whitespace_width(&self) -> f64 {
        self.ends_word.into()
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

/// A word that fits a line stays whole. A longer one, such as a sentence of Japanese, is split where Unicode lets a
/// line end, and failing that anywhere.
fn pieces(word: &str, width: usize) -> Vec<Piece<'_>> {
    // A long path takes fewer lines if it is cut at the margin than at its slashes.
    let is_one_part = word.is_ascii() || columns(word) <= width;
    let ends = if is_one_part { vec![word.len()] } else { linebreaks(word).map(|(end, _)| end).collect() };
    let (mut parts, mut start) = (Vec::new(), 0);
    for end in ends {
        let part = &word[std::mem::replace(&mut start, end)..end];
        if columns(part) > width {
            parts.extend(part.graphemes(true));
        } else {
            parts.push(part);
        }
    }
    let count = parts.len();
    (1..).zip(parts).map(|(number, text)| Piece { text, ends_word: number == count }).collect()
}

/// `text` in lines of at most `width` columns, broken where its script allows.
pub fn wrap(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let (text, width) = (clean(text), width.max(2));
    let pieces: Vec<_> = text.split(' ').flat_map(|word| pieces(word, width.into())).collect();
    let line = |pieces: &[Piece<'_>]| {
        let spaced: String =
            pieces.iter().flat_map(|piece| [piece.text, if piece.ends_word { " " } else { "" }]).collect();
        Line::styled(spaced.trim_end_matches(' ').to_owned(), style)
    };
    wrap_first_fit(&pieces, &[width.into()]).into_iter().map(line).collect()
}

pub fn put<'a>(buffer: &mut Buffer, area: Rect, lines: impl IntoIterator<Item = &'a Line<'a>>) {
    let area = area.intersection(buffer.area);
    for (y, line) in (area.top()..area.bottom()).zip(lines).filter(|_| area.width > 0) {
        put_line(buffer, Rect { y, height: 1, ..area }, line);
    }
}

fn put_line(buffer: &mut Buffer, row: Rect, line: &Line<'_>) {
    let mut x = row.x;
    for span in line {
        for (grapheme, width) in drawn(&span.content) {
            if width.get() > row.right() - x {
                return;
            }
            // Left to itself, ratatui counts the sound mark of a half-width kana twice, and would skip a column after it.
            let agrees = grapheme.cell_width() == width.get();
            let option = if agrees { CellDiffOption::None } else { CellDiffOption::ForcedWidth(width) };
            buffer[(x, row.y)].set_symbol(grapheme).set_style(line.style.patch(span.style)).set_diff_option(option);
            for behind in x + 1..x + width.get() {
                buffer[(behind, row.y)].reset();
            }
            x += width.get();
        }
    }
}

/// A part of `area`, of at most this size, in its middle.
pub fn centered(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// Takes up to `height` rows off the top of `area`.
pub fn take_top(area: &mut Rect, height: u16) -> Rect {
    let top = Rect { height: height.min(area.height), ..*area };
    *area = Rect { y: top.bottom(), height: area.height - top.height, ..*area };
    top
}

/// Blanks an area that is about to be drawn over.
pub fn blank(buffer: &mut Buffer, area: Rect, look: &Look) {
    let area = area.intersection(buffer.area);
    for y in (area.top()..area.bottom()).filter(|_| area.x > 0) {
        // A wide glyph that straddles the edge would hide the first column.
        if let Some(cell) = buffer.cell_mut((area.x - 1, y)).filter(|cell| columns(cell.symbol()) > 1) {
            cell.set_char(' ').set_diff_option(CellDiffOption::None);
        }
    }
    Clear.render(area, buffer);
    buffer.set_style(area, look.base());
}

/// Draws an empty titled box, and gives the area for its text.
pub fn frame(buffer: &mut Buffer, area: Rect, title: Span<'_>, look: &Look) -> Rect {
    blank(buffer, area, look);
    let block = Block::bordered().border_set(look.glyphs.border).border_style(ink(look.theme.border));
    block.render(area, buffer);
    if !title.content.is_empty() {
        let padded = format!(" {} ", title.content);
        let title = Line::from(title.content(padded)).style(ink(look.theme.ink));
        put(buffer, Rect::new(area.x + 1, area.y, area.width.saturating_sub(2), area.height.min(1)), [&title]);
    }
    area.inner(ratatui::layout::Margin::new(2, 1))
}

/// The keys that apply now. Those that do not fit are left out, but the last always stays.
pub fn key_line(hints: &[Hint], keymap: &Keymap, width: u16, look: &Look) -> Line<'static> {
    let entry = |&(actions, does): &Hint| {
        [
            Span::styled(format!(" {}", keymap.label(actions)), look.accent()),
            Span::styled(format!(" {does} "), look.dim()),
        ]
    };
    let mut entries: Vec<_> = hints.iter().map(entry).filter(|[key, _]| columns(&key.content) > 1).collect();
    while entries.len() > 1 && span_columns(entries.iter().flatten()) > usize::from(width) + 1 {
        entries.remove(entries.len() - 2);
    }
    entries.into_iter().flatten().collect()
}

/// The place `by` away from `place` in a ring of `count`.
pub fn cycled(place: usize, by: isize, count: usize) -> usize {
    (place + count).saturating_add_signed(by) % count.max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str, width: u16) -> Vec<String> {
        wrap(text, width, Style::new()).iter().map(Line::to_string).collect()
    }

    #[test]
    fn no_line_of_japanese_begins_with_a_full_stop() {
        assert_eq!(lines("北へ進め。敵だ", 8), ["北へ進", "め。敵だ"]);
    }

    #[test]
    fn a_word_is_split_only_if_no_line_holds_it() {
        assert_eq!(lines("see maps/ford", 10), ["see", "maps/ford"]);
        assert_eq!(lines("Go 北へ進め", 8), ["Go", "北へ進め"]);
        assert_eq!(lines("a bcdefgh", 4), ["a bc", "defg", "h"]);
    }
}
