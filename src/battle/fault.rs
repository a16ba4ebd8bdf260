//! What is wrong with a piece of data, and where in it.

use std::ops::Range;

/// How many faults of a file are shown.
pub const SHOWN_FAULTS: usize = 20;

/// One step down into a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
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
    pub place: Vec<Key>,
    /// The cause.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
}

impl Fault {
    pub(crate) fn new(place: Vec<Key>, message: impl Into<String>) -> Self {
        Self { place, message: message.into(), help: None }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn unknown<'a>(place: Vec<Key>, kind: &str, word: &str, known: impl Iterator<Item = &'a str>) -> Self {
        Self::new(place, format!("unknown {kind} `{}`", brief(word))).help(suggestion(word, known))
    }
}

/// Collects faults, keeping only as many from each part of the data as could be shown.
#[derive(Default)]
pub(crate) struct Faults {
    pub found: Vec<Fault>,
}

impl Faults {
    pub fn add(&mut self, place: &[Key], fault: impl FnOnce(Vec<Key>) -> Fault) {
        let in_this_part = self.found.iter().filter(|other| other.place.first() == place.first());
        if in_this_part.count() <= SHOWN_FAULTS {
            let fault = fault(place.to_vec());
            if !self.found.contains(&fault) {
                self.found.push(fault);
            }
        }
    }

    pub fn or<T>(self, value: T) -> Result<T, Vec<Fault>> {
        if self.found.is_empty() { Ok(value) } else { Err(self.found) }
    }
}

/// `place` and then one more field.
pub(crate) fn under(place: &[Key], field: &'static str) -> Vec<Key> {
    [place, &[Key::Field(field)]].concat()
}

/// A user's word, cut short enough for a message.
pub(crate) fn brief(word: &str) -> String {
    word.char_indices().nth(40).map_or_else(|| word.to_owned(), |(end, _)| format!("{}...", &word[..end]))
}

/// The known word that `word` is most likely a slip for.
pub(crate) fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = brief(word).to_lowercase();
    let allowed = (word.chars().count() / 3).max(1);
    let scored = known.map(|name| (strsim::osa_distance(&word, &brief(name).to_lowercase()), name));
    scored.min_by_key(|&(distance, _)| distance).filter(|&(distance, _)| distance <= allowed).map(|(_, name)| name)
}

/// A "did you mean", or else the choices.
pub(crate) fn suggestion<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.take(500).collect();
    match nearest(word, known.iter().copied()) {
        Some(name) => format!("did you mean `{}`?", brief(name)),
        None if known.is_empty() => "there are none to choose from".to_owned(),
        None => {
            let listed: Vec<String> = known.iter().take(24).map(|name| format!("`{}`", brief(name))).collect();
            format!("the choices are {}{}", listed.join(", "), if known.len() > 24 { ", ..." } else { "" })
        }
    }
}

/// Whether two names are the same but for letter case and spaces at their ends.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    let folded = |name| str::trim(name).chars().flat_map(char::to_lowercase);
    folded(a).eq(folded(b))
}

/// Whether a character could command a terminal, or unseen reorder or break a line.
pub(crate) fn is_unprintable(c: char) -> bool {
    let directs = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}');
    c.is_control() || directs || matches!(c, '\u{2028}' | '\u{2029}')
}
