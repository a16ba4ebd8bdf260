//! Where each value of a RON text is, for placing faults. The text has passed `ron`, so this only matches brackets,
//! one level at a time and only on the way to a fault. `ron`'s raw values could do it, but take many seconds on a large file.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use ron::extensions::Extensions;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::data::{Segment, nearest};

/// What the brackets of a value hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Brackets {
    None,
    List,
    Map,
    Fields,
    Tuple,
}

/// A value inside another. Both texts are slices of the whole; `key` is empty in a list or a tuple.
#[derive(Clone, Copy, Debug)]
pub(super) struct Child<'a> {
    pub key: &'a str,
    pub value: &'a str,
}

#[derive(Debug)]
pub(super) struct Body<'a> {
    pub brackets: Brackets,
    pub children: Vec<Child<'a>>,
    /// The closing bracket.
    pub closer: &'a str,
}

pub(super) struct Tree<'a> {
    text: &'a str,
    pub root: &'a str,
    /// Whether an attribute of the file lets `Seize((1, 0))` be written `Seize(1, 0)`.
    shares_brackets: bool,
    bodies: RefCell<FxHashMap<usize, Rc<Body<'a>>>>,
    /// Where the values start that could not be read, and are left out of the data.
    dropped: RefCell<FxHashSet<usize>>,
}

/// The word that a value starts with, such as the `Hexagon` of a shape.
pub(super) fn leading_word(value: &str) -> &str {
    let is_raw = value.starts_with("r#");
    let is_part = |c: char| c.is_alphanumeric() || c == '_' || (is_raw && ".+-".contains(c));
    let rest = bare(value).trim_start_matches(is_part);
    let word = &value[..value.len() - rest.len()];
    let is_text = matches!(word, "r" | "r#") && rest.starts_with(['"', '#']);
    if is_text || word.starts_with(|c: char| c.is_ascii_digit()) { "" } else { word }
}

/// A word less the `r#` that RON allows before it.
pub(super) fn bare(word: &str) -> &str {
    word.strip_prefix("r#").unwrap_or(word)
}

/// RON takes two direction marks for spaces too.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}')
}

/// `text` past its leading spaces and comments.
pub(super) fn past_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_space);
        if !text.starts_with("//") && !text.starts_with("/*") {
            return text;
        }
        text = &text[token_length(text)..];
    }
}

impl<'a> Tree<'a> {
    pub fn new(text: &'a str) -> Self {
        let reader = ron::Deserializer::from_str(text).ok();
        Self {
            text,
            root: reader.as_ref().map_or(text, ron::Deserializer::remainder).trim_end(),
            shares_brackets: reader
                .is_some_and(|reader| reader.extensions().contains(Extensions::UNWRAP_VARIANT_NEWTYPES)),
            bodies: RefCell::default(),
            dropped: RefCell::default(),
        }
    }

    /// Where a slice of the text lies in it.
    pub fn bytes(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        start..start + part.len()
    }

    pub fn drop_value(&self, value: &str) {
        self.dropped.borrow_mut().insert(self.bytes(value).start);
    }

    pub fn is_dropped(&self, value: &str) -> bool {
        self.dropped.borrow().contains(&self.bytes(value).start)
    }

    pub fn has_dropped_child(&self, value: &'a str) -> bool {
        self.body(value).children.iter().any(|child| self.is_dropped(child.value))
    }

    pub fn body(&self, value: &'a str) -> Rc<Body<'a>> {
        Rc::clone(self.bodies.borrow_mut().entry(self.bytes(value).start).or_insert_with(|| Rc::new(split(value))))
    }

    /// The one value in the round brackets after a word such as `Some`.
    pub fn wrapped(&self, value: &'a str) -> Option<&'a str> {
        let body = self.body(value);
        match (&body.children[..], body.brackets) {
            ([only], Brackets::Tuple) => Some(only.value),
            (_, Brackets::Tuple | Brackets::Fields) if self.shares_brackets => {
                Some(past_comments(&value[leading_word(value).len()..]))
            }
            _ => None,
        }
    }

    /// The value that holds the fault at `place`, and the bytes of the fault. Where the way runs out, as it does at a
    /// field left to its default, the last value on it stands in.
    pub fn find(&self, place: &[Segment]) -> (&'a str, Range<usize>) {
        let (mut parent, mut value) = (self.root, self.root);
        for key in place {
            let body = self.body(value);
            let mut kept = body.children.iter().filter(|child| !self.is_dropped(child.value));
            let found = match key {
                Segment::Bytes(bytes) => return (value, self.inside_text(value, bytes)),
                // A table's file is the bare list that a map holds in a field.
                Segment::Field(_) if body.brackets == Brackets::List => continue,
                Segment::Field(name) => {
                    let meant = nearest(name, kept.clone().map(|child| bare(child.key)));
                    kept.find(|child| Some(bare(child.key)) == meant).map(|child| child.value)
                }
                Segment::Index(index) => kept.nth(*index).map(|child| child.value),
                Segment::KeyOf(index) => kept.nth(*index).map(|child| child.key),
            };
            let Some(found) = found else { return (value, self.bytes(value)) };
            (parent, value) = (value, found);
            if leading_word(value) == "Some" {
                value = self.wrapped(value).unwrap_or(value);
            }
        }
        (if self.body(value).brackets == Brackets::Fields { value } else { parent }, self.bytes(value))
    }

    /// Where some bytes of a string's contents are written.
    fn inside_text(&self, literal: &str, bytes: &Range<usize>) -> Range<usize> {
        let opening = literal.find('"').map_or(0, |quote| quote + 1);
        let written = |mut read: usize| {
            let mut rest = &literal[opening..];
            while let Some(escape) = rest.find('\\').filter(|_| opening == 1) {
                let (length, meant) = escape_lengths(&rest[escape..]);
                // What an escape stands for starts at its backslash, unless it stands for nothing.
                if escape > read || (escape == read && meant > 0) {
                    break;
                }
                read = read.saturating_sub(escape + meant);
                rest = rest.get(escape + length..).unwrap_or_default();
            }
            self.bytes(literal).end - rest.len() + read
        };
        written(bytes.start)..written(bytes.end)
    }
}

/// How many bytes the escape that `rest` starts with takes, and how many it stands for.
fn escape_lengths(rest: &str) -> (usize, usize) {
    match rest.as_bytes().get(1) {
        Some(b'\n') => (rest.len() - rest[1..].trim_start_matches([' ', '\t', '\n']).len(), 0),
        Some(b'x') => (4, 1),
        Some(b'u') => {
            let length = rest.find('}').map_or(2, |end| end + 1);
            (length, ron::from_str(&format!("\"{}\"", &rest[..length])).map_or(1, |text: String| text.len()))
        }
        _ => (2, 1),
    }
}

/// The length of the comment, the text in quotes or else the character that `rest` starts with.
fn token_length(rest: &str) -> usize {
    let through =
        |from: usize, closer: &str| rest[from..].find(closer).map_or(rest.len(), |end| from + end + closer.len());
    match rest.as_bytes() {
        [b'/', b'/', ..] => through(2, "\n"),
        [b'/', b'*', ..] => {
            let (mut depth, mut length) = (1, 2);
            while depth > 0 && length < rest.len() {
                let change = [("/*", 1), ("*/", -1)]
                    .into_iter()
                    .find(|(mark, _)| rest.as_bytes()[length..].starts_with(mark.as_bytes()));
                (depth, length) = change.map_or((depth, length + 1), |(_, change)| (depth + change, length + 2));
            }
            length
        }
        [quote @ (b'"' | b'\''), inside @ ..] => {
            let mut escaped = false;
            let closes = |byte: &u8| {
                let was_escaped = escaped;
                escaped = !was_escaped && *byte == b'\\';
                !was_escaped && byte == quote
            };
            inside.iter().position(closes).map_or(rest.len(), |end| end + 2)
        }
        [b'r', b'"' | b'#', ..] if rest[1..].trim_start_matches('#').starts_with('"') => {
            let quote = rest.find('"').unwrap_or(1);
            through(quote + 1, &format!("\"{}", &rest[1..quote]))
        }
        _ => rest.chars().next().map_or(0, char::len_utf8),
    }
}

fn split(value: &str) -> Body<'_> {
    let text = past_comments(&value[leading_word(value).len()..]);
    let mut body = Body { brackets: Brackets::None, children: Vec::new(), closer: &value[value.len()..] };
    body.brackets = match text.bytes().next() {
        Some(b'[') => Brackets::List,
        Some(b'{') => Brackets::Map,
        Some(b'(') => Brackets::Tuple,
        _ => return body,
    };
    // `piece` runs from the first to the last token since a separator, so it has no comment or space at its ends.
    let (mut at, mut depth, mut key, mut piece) = (1, 0_usize, "", None::<Range<usize>>);
    while let Some(c) = text[at..].chars().next() {
        let token = at..at + token_length(&text[at..]);
        at = token.end;
        match (c, depth) {
            (':', 0) => key = piece.take().map_or("", |piece| &text[piece]),
            (',' | ')' | ']' | '}', 0) => {
                body.children
                    .extend(piece.take().map(|piece| Child { key: std::mem::take(&mut key), value: &text[piece] }));
                if c != ',' {
                    body.closer = &text[token];
                    break;
                }
            }
            _ if c == '/' || is_space(c) => {}
            _ => {
                depth = depth + usize::from(matches!(c, '(' | '[' | '{')) - usize::from(matches!(c, ')' | ']' | '}'));
                piece = Some(piece.map_or(token.start, |piece| piece.start)..token.end);
            }
        }
    }
    if body.brackets == Brackets::Tuple && body.children.first().is_none_or(|child| !child.key.is_empty()) {
        body.brackets = Brackets::Fields;
    }
    body
}
