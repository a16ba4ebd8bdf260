//! Reading a name as people type it.

use std::fmt;

/// A word that is none of an enum's names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    /// The names that would have been understood.
    pub expected: &'static [&'static str],
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected one of {}", self.expected.join(", "))
    }
}

impl std::error::Error for UnknownName {}

/// Whether `word` is `name` but for letter case and hyphens, as `up-right` is `UpRight`.
pub(crate) fn same_word(word: &str, name: &str) -> bool {
    let is_hyphenated = || word.contains('-') && word.split('-').all(|part| !part.is_empty());
    word.eq_ignore_ascii_case(name) || (is_hyphenated() && word.replace('-', "").eq_ignore_ascii_case(name))
}

/// The place of a word among some names.
pub(crate) fn position_of(word: &str, names: &'static [&'static str]) -> Result<usize, UnknownName> {
    names.iter().position(|name| same_word(word, name)).ok_or(UnknownName { expected: names })
}
