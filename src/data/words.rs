//! Comparing, quoting and correcting the words that people type.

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

/// A name in the one spelling that [`same_name`] takes all of its spellings for.
pub(crate) fn folded(name: &str) -> String {
    name.trim().chars().flat_map(char::to_lowercase).collect()
}
