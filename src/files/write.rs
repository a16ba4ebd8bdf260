//! Writing RON.

use ron::ser::PrettyConfig;
use serde::Serialize;

use super::syntax::options;
use crate::content::Scenario;

/// A value as RON with no spaces, for files that only the program reads.
pub fn ron_line(value: &impl Serialize) -> String {
    options().to_string(value).unwrap_or_default()
}

/// A value as RON, with a line for each value in its outer `depth` levels of brackets.
pub fn ron_text(value: &impl Serialize, depth: usize) -> String {
    let style = PrettyConfig::new().depth_limit(depth).new_line("\n");
    options().to_string_pretty(value, style).unwrap_or_default()
}

/// A text as RON with nothing escaped, so that a grid stays a picture.
pub(super) fn raw_string(text: &str) -> String {
    let hashes = (1..=text.len() + 1).map(|count| "#".repeat(count));
    let fence = hashes.into_iter().find(|fence| !text.contains(&format!("\"{fence}"))).unwrap_or_default();
    format!("r{fence}\"{text}\"{fence}")
}

/// A map as a person would write it, ready to edit.
pub fn map_text(scenario: &Scenario) -> String {
    // An escaped stand-in keeps the place of the grid.
    let stand_in = if scenario.grid.is_empty() { "" } else { "\0" };
    let text = ron_text(&Scenario { grid: stand_in.to_owned(), ..scenario.clone() }, 2);
    let line = |grid: &str| format!("\n    grid: {grid},");
    let grid = raw_string(&scenario.grid);
    format!("Map{}\n", text.replacen(&line(&ron_line(&stand_in)), &line(&grid), 1))
}
