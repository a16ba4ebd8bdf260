//! Reading a drawn grid: which cell each pair of brackets is, and what stands between them.

use std::ops::Range;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::content::terrain::{is_space, normal_key};
use crate::data::{Fault, Faults, Segment, brief};
use crate::hex::Direction::{self, DownLeft, DownRight, Left, Right};
use crate::hex::Hex;
use crate::space::{MAX_ROWS, MAX_TEXT_COLUMNS};

/// How far to look for a closing bracket. The longest emoji take 35 bytes.
const LONGEST_KEY: usize = 48;

pub(super) fn in_grid(bytes: Range<usize>) -> [Segment; 2] {
    [Segment::Field("grid"), Segment::Bytes(bytes)]
}

/// One cell as it is drawn.
pub(super) struct Drawn<'a> {
    pub at: Hex,
    pub key: &'a str,
    /// Where the key starts in the grid.
    pub start: usize,
    brackets: [u8; 2],
}

impl Drawn<'_> {
    /// The sides on which a sign in place of a bracket puts a fence.
    pub fn fences(&self) -> impl Iterator<Item = Direction> {
        let left: &[Direction] = match self.brackets[0] {
            b'|' => &[Left],
            b'\\' => &[DownLeft],
            b'L' => &[Left, DownLeft],
            _ => &[],
        };
        let right: &[Direction] = match self.brackets[1] {
            b'|' => &[Right],
            b'/' => &[DownRight],
            b'J' => &[Right, DownRight],
            _ => &[],
        };
        left.iter().chain(right).copied()
    }
}

const fn opens(byte: u8) -> bool {
    matches!(byte, b'[' | b'|' | b'\\' | b'L')
}

const fn closes(byte: u8) -> bool {
    matches!(byte, b']' | b'|' | b'/' | b'J')
}

/// Gives `cell` each cell of a grid. Says whether their positions can be trusted.
pub(super) fn read<'a>(grid: &'a str, faults: &mut Faults, mut cell: impl FnMut(Drawn<'a>, &mut Faults)) -> bool {
    let mut reader = Reader { first_column: None, tabs: None, row: 0, span: (i64::MAX, i64::MIN), sound: true };
    let mut start = 0;
    for line in grid.split(['\n', '\r']) {
        let content = line.trim_matches(|c| c == '\t' || is_space(c));
        if content == "." {
            reader.row += i32::from(reader.first_column.is_some());
        } else if !content.bytes().all(|byte| byte == b'=') {
            if let Err(limit) = reader.read_row(line, start, faults, &mut cell) {
                faults.add(&in_grid(limit), |place| {
                    Fault::new(place, "the grid is past the limit of 1,000 rows of 1,000 cells")
                });
                return false;
            }
            reader.row += 1;
        }
        start += line.len() + 1;
    }
    reader.sound
}

struct Reader {
    /// The display column of the cell `(0, 0)`.
    first_column: Option<i64>,
    /// The tabs that begin the first row.
    tabs: Option<usize>,
    row: i32,
    /// The display columns of the leftmost and the rightmost cell.
    span: (i64, i64),
    sound: bool,
}

impl Reader {
    fn refuse(&mut self, faults: &mut Faults, bytes: Range<usize>, message: &str, help: &str) {
        self.sound = false;
        faults.add(&in_grid(bytes), |place| Fault::new(place, message).help(help));
    }

    /// Fails with the bytes of the first cell that is past the limit.
    fn read_row<'a>(
        &mut self,
        line: &'a str,
        start: usize,
        faults: &mut Faults,
        cell: &mut impl FnMut(Drawn<'a>, &mut Faults),
    ) -> Result<(), Range<usize>> {
        let line = line.trim_end_matches(|c| c == '\t' || is_space(c));
        let tabs = line.len() - line.trim_start_matches('\t').len();
        // Once a row is out of line, where its cells fall says nothing more.
        let mut aligned = *self.tabs.get_or_insert(tabs) == tabs;
        if !aligned {
            let help = "tabs have no fixed width: begin every row with the same tabs, then indent with spaces";
            self.refuse(faults, start..start + tabs.max(1), "this row begins with other tabs than the first row", help);
        }
        let (mut byte, mut column) = (tabs, 0_i64);
        while let Some(c) = line[byte..].chars().next() {
            let here = start + byte;
            if is_space(c) {
                byte += c.len_utf8();
                column += c.width().and_then(|width| i64::try_from(width).ok()).unwrap_or(0);
                continue;
            }
            let key = match key_at(&line[byte..]) {
                Ok(key) => key,
                Err((length, message, help)) => {
                    self.refuse(faults, here..here + length, &message, help);
                    if i64::from(self.row) >= MAX_ROWS {
                        return Err(here..here + length);
                    }
                    return Ok(());
                }
            };
            let bytes = here..here + key.len() + 2;
            self.span = (self.span.0.min(column), self.span.1.max(column));
            if i64::from(self.row) >= MAX_ROWS || self.span.1 - self.span.0 + 4 > MAX_TEXT_COLUMNS {
                return Err(bytes);
            }
            let across = column - *self.first_column.get_or_insert(column);
            let off = (across - 2 * i64::from(self.row)).rem_euclid(4);
            if off != 0 && std::mem::take(&mut aligned) {
                let message = format!(
                    "this cell is {} off its place in the row",
                    ["", "one column", "two columns", "one column"][usize::try_from(off).unwrap_or(0)]
                );
                let help =
                    "each row is indented two columns more or less than the one above, and a hole is four spaces";
                self.refuse(faults, bytes, &message, help);
            }
            let brackets = [byte, byte + key.len() + 1].map(|place| line.as_bytes()[place]);
            cell(Drawn { at: Hex::from_column(across >> 1, self.row), key, start: here + 1, brackets }, faults);
            byte += key.len() + 2;
            column += 4;
        }
        Ok(())
    }
}

/// The key of the cell that `text` starts with; or how many bytes are wrong, why, and what to do.
fn key_at(text: &str) -> Result<&str, (usize, String, &'static str)> {
    match *text.as_bytes() {
        [left, b' '..=b'~', b' '..=b'~', right, ..] if opens(left) && closes(right) => return Ok(&text[1..3]),
        [left, ..] if opens(left) => {
            let ends = text.bytes().take(LONGEST_KEY).enumerate().skip(1).filter(|&(_, byte)| closes(byte));
            let fits = |key: &&str| normal_key(key).width() == 2 && !key.contains(char::is_control);
            if let Some(key) = ends.map(|(end, _)| &text[1..end]).find(fits) {
                return Ok(key);
            }
        }
        _ => {}
    }
    let Some(inside) = text.strip_prefix('[') else {
        let stray = text.chars().next().unwrap_or(' ');
        return Err(match stray {
            '\t' => (1, "a tab stands inside this row".into(), "tabs may only begin a row: use spaces here"),
            '/' | 'J' | '\\' | 'L' | '|' => (
                1,
                format!("`{stray}` stands outside any cell"),
                "a cell with fences begins with `|`, `\\` or `L`, and ends with `|`, `/` or `J`",
            ),
            _ => (
                stray.len_utf8(),
                format!("`{stray}` stands outside any cell"),
                "a row holds only cells such as `[  ]`, in plain square brackets, and spaces",
            ),
        });
    };
    let Some(end) = inside.bytes().take(LONGEST_KEY).position(|byte| byte == b']') else {
        return Err((
            1,
            "this cell has no closing `]`".into(),
            "a cell is two columns between brackets, such as `[  ]`",
        ));
    };
    let message = if inside[..end].contains('\t') {
        "a tab stands inside this cell".to_owned()
    } else {
        format!("the inside of `[{}]` must be two columns wide", brief(&inside[..end]))
    };
    Err((end + 2, message, "write two narrow characters or one wide one, such as `[  ]`, `[&&]` or `[林]`"))
}
