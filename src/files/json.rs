//! Writing JSON that is safe to print.

use std::fmt::Write;

use serde::Serialize;

use crate::data::is_unprintable;

/// A value as one line of JSON, with no line end. Every character that could command a terminal is escaped, where JSON
/// itself escapes only some of them.
pub(crate) fn json_line(value: &impl Serialize) -> String {
    // Only a map whose keys are not text fails, and none is written.
    let json = serde_json::to_string(value).unwrap_or_default();
    if json.is_ascii() && !json.as_bytes().contains(&0x7f) {
        return json;
    }
    json.chars().fold(String::new(), |mut safe, c| {
        if is_unprintable(c) { write!(safe, "\\u{:04x}", u32::from(c)) } else { safe.write_char(c) }.ok();
        safe
    })
}
