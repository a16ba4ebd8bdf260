//! The values of a RON text with their positions. `ron` does the parsing, one level at a time and only when a fault
//! needs placing: a borrowed raw value points into the text.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use ron::error::SpannedError;
use ron::value::RawValue;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};

use super::syntax::options;
use crate::battle::Key;
use crate::battle::fault::nearest;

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
}

pub(super) struct Tree<'a> {
    text: &'a str,
    pub root: &'a str,
    bodies: RefCell<FxHashMap<usize, Rc<Body<'a>>>>,
    /// Where the values start that could not be read, and are left out of the data.
    dropped: RefCell<FxHashSet<usize>>,
}

/// The word that a value starts with, such as the `Hexagon` of a shape.
pub(super) fn leading_word(value: &str) -> &str {
    let word = &value[..value.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(value.len())];
    let is_text = word == "r" && value[1..].starts_with(['"', '#']);
    if is_text || word.starts_with(|c: char| c.is_ascii_digit()) { "" } else { word }
}

/// `text` past its leading spaces and comments.
fn past_comments(text: &str) -> &str {
    ron::Deserializer::from_str(text).map_or(text, |reader| reader.remainder())
}

fn value_of(raw: &RawValue) -> &str {
    let value = past_comments(raw.get_ron()).trim_end();
    // Trimming comments off the end takes another parse, so it is kept for the short values whose end matters.
    if value.len() < 200 && value.contains('/') { raw.trim().get_ron() } else { value }
}

impl<'a> Tree<'a> {
    /// Fails unless the text is well-formed RON.
    pub fn new(text: &'a str) -> Result<Self, SpannedError> {
        let root = value_of(options().from_str::<&RawValue>(text)?);
        Ok(Self { text, root, bodies: RefCell::default(), dropped: RefCell::default() })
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

    /// The value that holds the fault at `place`, and the bytes of the fault. Where the way runs out, as it does at a
    /// field left to its default, the last value on it stands in.
    pub fn find(&self, place: &[Key]) -> (&'a str, Range<usize>) {
        let (mut parent, mut value) = (self.root, self.root);
        for key in place {
            let body = self.body(value);
            let mut kept = body.children.iter().filter(|child| !self.is_dropped(child.value));
            let found = match key {
                Key::Bytes(bytes) => return (value, self.inside_text(value, bytes)),
                // A table's file is the bare list that a map holds in a field.
                Key::Field(_) if body.brackets == Brackets::List => continue,
                Key::Field(name) => {
                    let meant = nearest(name, kept.clone().map(|child| child.key));
                    kept.find(|child| Some(child.key) == meant).map(|child| child.value)
                }
                Key::Index(index) => kept.nth(*index).map(|child| child.value),
                Key::KeyOf(index) => kept.nth(*index).map(|child| child.key),
            };
            let Some(found) = found else { return (value, self.bytes(value)) };
            (parent, value) = (value, found);
            if leading_word(value) == "Some" {
                value = self.body(value).children.first().map_or(value, |inner| inner.value);
            }
        }
        (if self.body(value).brackets == Brackets::Fields { value } else { parent }, self.bytes(value))
    }

    /// Where some bytes of a string's contents are written.
    fn inside_text(&self, literal: &str, bytes: &Range<usize>) -> Range<usize> {
        let opening = literal.find('"').map_or(0, |quote| quote + 1);
        let written = |mut read: usize| {
            let mut rest = &literal[opening..];
            while let Some(escape) = rest.find('\\').filter(|&escape| opening == 1 && escape < read) {
                let length = match rest.as_bytes().get(escape + 1) {
                    Some(b'u') => rest[escape..].find('}').map_or(2, |end| end + 1),
                    Some(b'x') => 4,
                    _ => 2,
                };
                let meaning =
                    rest.get(escape..escape + length).and_then(|escape| ron::from_str(&format!("\"{escape}\"")).ok());
                read = read.saturating_sub(escape + meaning.map_or(1, |text: String| text.len()));
                rest = rest.get(escape + length..).unwrap_or_default();
            }
            self.bytes(literal).end - rest.len() + read
        };
        written(bytes.start)..written(bytes.end)
    }
}

fn split(value: &str) -> Body<'_> {
    let inside = past_comments(&value[leading_word(value).len()..]);
    let read = |brackets| {
        let mut reader = ron::Deserializer::from_str_with_options(inside, &options()).ok()?;
        let splitter = Splitter { brackets, text: inside };
        let children = match brackets {
            Brackets::List => reader.deserialize_seq(splitter),
            Brackets::Map => reader.deserialize_map(splitter),
            Brackets::Fields => reader.deserialize_struct("", &[], splitter),
            _ => reader.deserialize_tuple(0, splitter),
        };
        Some(Body { brackets, children: children.ok()? })
    };
    let body = match inside.bytes().next() {
        Some(b'[') => read(Brackets::List),
        Some(b'{') => read(Brackets::Map),
        Some(b'(') => read(Brackets::Fields).or_else(|| read(Brackets::Tuple)),
        _ => None,
    };
    body.unwrap_or(Body { brackets: Brackets::None, children: Vec::new() })
}

struct Splitter<'a> {
    brackets: Brackets,
    text: &'a str,
}

/// A field's name, which `ron` lends only as an identifier.
#[derive(serde::Deserialize)]
#[serde(field_identifier)]
enum FieldName {
    Any(String),
}

impl<'a> Visitor<'a> for Splitter<'a> {
    type Value = Vec<Child<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("values in brackets")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut access: A) -> Result<Self::Value, A::Error> {
        let mut children = Vec::new();
        while let Some(raw) = access.next_element()? {
            children.push(Child { key: "", value: value_of(raw) });
        }
        Ok(children)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut access: A) -> Result<Self::Value, A::Error> {
        let mut children = Vec::new();
        if self.brackets == Brackets::Map {
            while let Some((key, value)) = access.next_entry()? {
                children.push(Child { key: value_of(key), value: value_of(value) });
            }
            return Ok(children);
        }
        while let Some((FieldName::Any(name), raw)) = access.next_entry::<_, &RawValue>()? {
            let before = &self.text[..raw.get_ron().as_ptr().addr().saturating_sub(self.text.as_ptr().addr())];
            let key = before.rfind(&name).map_or("", |start| &before[start..start + name.len()]);
            children.push(Child { key, value: value_of(raw) });
        }
        Ok(children)
    }
}
