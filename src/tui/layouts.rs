//! What a key would have typed without Caps Lock, and in a Latin layout.

use crate::tui::Key;

/// The letters of the Russian layout, and then those that the Ukrainian and the Belarusian ones have in their places.
const CYRILLIC: &str = "йцукенгшщзхъфывапролджэячсмитьбюёіїєў";
const IN_THEIR_PLACES: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`s]'o";

fn lower(c: char) -> char {
    c.to_lowercase().next().unwrap_or(c)
}

fn latin(c: char) -> char {
    match CYRILLIC.chars().zip(IN_THEIR_PLACES.chars()).find(|&(cyrillic, _)| cyrillic == lower(c)) {
        Some((_, latin)) if c.is_uppercase() => latin.to_ascii_uppercase(),
        Some((_, latin)) => latin,
        None => c,
    }
}

/// The keys that a press may stand for, likeliest first.
pub(super) fn readings(key: Key) -> [Key; 4] {
    match key {
        Key::Char(c) => [c, lower(c), latin(c), lower(latin(c))].map(Key::Char),
        _ => [key; 4],
    }
}
