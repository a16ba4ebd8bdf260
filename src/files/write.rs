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

/// A map as a person would write it, ready to edit.
pub fn map_text(scenario: &Scenario) -> String {
    // The grid goes in as a raw string, so that it stays a picture; an escaped stand-in keeps its place.
    let stand_in = if scenario.grid.is_empty() { "" } else { "\0" };
    let text = ron_text(&Scenario { grid: stand_in.to_owned(), ..scenario.clone() }, 2);
    let hashes = (1..=scenario.grid.len() + 1).map(|count| "#".repeat(count));
    let fence = hashes.into_iter().find(|fence| !scenario.grid.contains(&format!("\"{fence}"))).unwrap_or_default();
    let line = |grid: &str| format!("\n    grid: {grid},");
    let grid = format!("r{fence}\"{}\"{fence}", scenario.grid);
    format!("Map{}\n", text.replacen(&line(&ron_line(&stand_in)), &line(&grid), 1))
}
