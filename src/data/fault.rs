//! What is wrong with a piece of data, and where in it.

use std::ops::Range;

use super::{brief, suggestion};

/// How many faults of a file are shown.
pub(crate) const SHOWN_FAULTS: usize = 20;

/// One step down into a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Segment {
    /// A named field.
    Field(&'static str),
    /// An entry of a list, a tuple or a map.
    Index(usize),
    /// The key of a map's entry, where `Index` is its value.
    KeyOf(usize),
    /// Some bytes of a string.
    Bytes(Range<usize>),
}

/// A fault in a scenario or a table. `files` turns its place into a line and a column.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    /// The way from the top of the data down to the fault.
    pub place: Vec<Segment>,
    /// The cause.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
}

impl Fault {
    pub(crate) fn new(place: Vec<Segment>, message: impl Into<String>) -> Self {
        Self { place, message: message.into(), help: None }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn unknown<'a>(
        place: Vec<Segment>,
        kind: &str,
        word: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        Self::new(place, format!("unknown {kind} `{}`", brief(word))).help(suggestion(word, known))
    }
}

/// Collects faults, keeping only as many from each part of the data as could be shown.
#[derive(Default)]
pub(crate) struct Faults {
    pub found: Vec<Fault>,
}

impl Faults {
    pub fn add(&mut self, place: &[Segment], fault: impl FnOnce(Vec<Segment>) -> Fault) {
        let in_this_part = self.found.iter().filter(|other| other.place.first() == place.first());
        if in_this_part.count() <= SHOWN_FAULTS {
            let fault = fault(place.to_vec());
            if !self.found.contains(&fault) {
                self.found.push(fault);
            }
        }
    }

    /// Adds a fault that comes with no help.
    pub fn refuse(&mut self, place: &[Segment], message: impl Into<String>) {
        self.add(place, |place| Fault::new(place, message));
    }

    pub fn or<T>(self, value: T) -> Result<T, Vec<Fault>> {
        if self.found.is_empty() { Ok(value) } else { Err(self.found) }
    }
}

/// `place` and then one more field.
pub(crate) fn under(place: &[Segment], field: &'static str) -> Vec<Segment> {
    [place, &[Segment::Field(field)]].concat()
}

/// `place` and then one entry of it.
pub(crate) fn nth(place: &[Segment], index: usize) -> Vec<Segment> {
    [place, &[Segment::Index(index)]].concat()
}
