//! Values that are copied as the screen prints them, and how a file spells them.

use std::ops::Range;

use super::fault_in_text::FaultInText;
use crate::hex::Direction;

/// The file's spelling of a value as the screen prints it, such as `90%`, `1-2` or `up-right`.
pub(super) fn respelt(printed: &str) -> Option<String> {
    let is_number = |text: &str| text.parse::<i32>().is_ok();
    if let Some(number) = printed.strip_suffix('%').filter(|number| is_number(number)) {
        return Some(number.to_owned());
    }
    let (first, second) = printed.split_once('-')?;
    if is_number(first) && is_number(second) {
        return Some(format!("({first}, {second})"));
    }
    printed.parse::<Direction>().ok().map(|direction| direction.to_string())
}

/// The run of characters around `at` that could be one printed value.
fn value_around(text: &str, at: usize) -> Range<usize> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "+-%".contains(c);
    text[..at].trim_end_matches(is_part).len()..text.len() - text[at..].trim_start_matches(is_part).len()
}

/// The fault at `at`, if a printed value stands there.
pub(super) fn printed_value(text: &str, at: usize) -> Option<FaultInText> {
    let bytes = value_around(text, at);
    let printed = &text[bytes.clone()];
    let help = format!("write `{}`", respelt(printed)?);
    Some(FaultInText { bytes, message: format!("`{printed}` is not how a file spells this"), help: Some(help) })
}
