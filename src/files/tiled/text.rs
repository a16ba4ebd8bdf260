//! Writing an imported map as a person would: a drawn grid, and a legend with a comment where there is something to fill in.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::survey::{Surface, Survey};
use crate::content::{DEFAULT_TERRAIN, LegendEntry, Tables, Team, UnitSpec};
use crate::files::write::raw_string;
use crate::files::{printable, ron_line, ron_text};
use crate::hex::Hex;
use crate::space::Field;

/// How many of the things that were left out are named.
const MOST_NOTES: usize = 20;

/// The legend as it is written so far.
struct Legend<'a> {
    survey: &'a Survey,
    tables: &'a Tables,
    taken: BTreeSet<String>,
    lines: String,
}

impl Legend<'_> {
    /// Adds an entry under a key that begins with `letter` if one is free, and gives that key.
    fn add(&mut self, letter: char, surface: Surface, unit: Option<&UnitSpec>) -> Result<String, String> {
        let seconds = || ('1'..='9').chain('a'..='z').chain('A'..='Z').chain("0+-*=!?%@$".chars());
        let firsts = [letter].into_iter().chain(seconds());
        let mut keys = firsts.flat_map(|first| seconds().map(move |second| String::from_iter([first, second])));
        let key = keys
            .find(|key| !self.taken.contains(key))
            .ok_or("it has more kinds of tile and unit than a legend has keys for")?;
        self.taken.insert(key.clone());
        let named = surface.terrain.map(|place| self.tables.terrains()[usize::from(place)].name.as_str());
        let entry = LegendEntry {
            terrain: named.or(surface.unknown.map(|_| DEFAULT_TERRAIN)).map(str::to_owned),
            height: surface.height.unwrap_or(0),
            unit: unit.cloned().map(Box::new),
            ornament: None,
        };
        let label = surface.unknown.and_then(|gid| self.survey.labels.get(&gid));
        let comment = label.map(|label| {
            format!(" // {}{}", printable(label), named.map(|it| format!(", over {it}")).unwrap_or_default())
        });
        writeln!(self.lines, "        \"{key}\": {},{}", ron_text(&entry, 0), comment.unwrap_or_default()).ok();
        Ok(key)
    }

    /// The key of each surface that is in the grid with no unit on it.
    fn add_surfaces(&mut self) -> Result<FxHashMap<Surface, String>, String> {
        let Self { survey, tables, .. } = *self;
        let bare = survey.cells.iter().filter(|(at, _)| !survey.units.contains_key(at)).map(|(_, &surface)| surface);
        let (signs, plain) = (tables.height_signs(), tables.field_named(DEFAULT_TERRAIN).map(Field::terrain));
        let mut key = |surface: Surface| match (surface.unknown, surface.terrain.or(plain), surface.height.unwrap_or(0))
        {
            (None, Some(terrain), 0) => Ok(tables.terrains()[usize::from(terrain)].key.clone()),
            (None, Some(terrain), height) => Ok(format!("{}{height}", signs[usize::from(terrain)])),
            (unknown, ..) => {
                let label = unknown.and_then(|gid| survey.labels.get(&gid));
                let letter = label.and_then(|it| it.chars().find(char::is_ascii_alphabetic)).unwrap_or('t');
                self.add(letter.to_ascii_lowercase(), surface, None)
            }
        };
        let mut surfaces: Vec<Surface> = bare.collect::<rustc_hash::FxHashSet<_>>().into_iter().collect();
        surfaces.sort_unstable();
        surfaces.into_iter().map(|surface| Ok((surface, key(surface)?))).collect()
    }

    fn add_units(&mut self) -> Result<FxHashMap<Hex, String>, String> {
        let Self { survey, tables, .. } = *self;
        let mut units: Vec<(&Hex, &UnitSpec)> = survey.units.iter().collect();
        units.sort_by_key(|(_, unit)| unit.team);
        let mut key = |at: &Hex, unit: &UnitSpec| {
            let letter = tables.class_named(&unit.class).map_or('U', |class| tables.classes()[class].letter());
            let letter = if unit.team == Team::Player { letter } else { letter.to_ascii_lowercase() };
            self.add(letter, survey.cells.get(at).copied().unwrap_or_default(), Some(unit))
        };
        units.into_iter().map(|(at, unit)| Ok((*at, key(at, unit)?))).collect()
    }
}

fn heading(survey: &Survey, path: &Path) -> String {
    let mut lines = vec![format!("Imported from {}.", path.file_name().unwrap_or_default().display())];
    lines.extend(
        survey
            .lattice
            .is_turned
            .then(|| "Its hexes are flat-topped, so it has been given a quarter turn clockwise.".into()),
    );
    lines.extend(survey.left_out.iter().take(MOST_NOTES).map(|what| format!("Left out: {what}.")));
    let more = survey.left_out.len().saturating_sub(MOST_NOTES);
    lines.extend((more > 0).then(|| format!("Left out: {more} more such.")));
    lines.extend(
        (survey.other_objects > 0)
            .then(|| format!("Objects left out, as they name no class: {}.", survey.other_objects)),
    );
    lines.iter().flat_map(|line| ["// ".into(), printable(line), "\n".into()]).collect()
}

pub(super) fn write(survey: &Survey, path: &Path, tables: &Tables) -> Result<String, String> {
    let bounds = survey.bounds.ok_or("the map has no tile on any layer that is shown")?;
    let raised = tables
        .height_signs()
        .into_iter()
        .flat_map(|sign| ('1'..='9').map(move |digit| String::from_iter([sign, digit])));
    let taken = tables.terrains().iter().map(|terrain| terrain.key.clone()).chain(raised).collect();
    let mut legend = Legend { survey, tables, taken, lines: String::new() };
    let of_units = legend.add_units()?;
    if survey.cells.values().any(|surface| surface.unknown.is_some()) {
        let names: Vec<String> = tables.terrains().iter().take(12).map(|terrain| printable(&terrain.name)).collect();
        writeln!(
            legend.lines,
            "        // A tile with a comment names no terrain. Give it one of: {}.",
            names.join(", ")
        )
        .ok();
    }
    let of_surfaces = legend.add_surfaces()?;

    let mut grid = String::new();
    for row in (bounds.top..=bounds.bottom).filter_map(|row| i32::try_from(row).ok()) {
        let indent = (bounds.left + i64::from(row)) & 1;
        let mut line = " ".repeat(if indent == 0 { 8 } else { 10 });
        for at in (bounds.left + indent..=bounds.right).step_by(2).map(|column| Hex::from_column(column, row)) {
            match of_units.get(&at).or_else(|| of_surfaces.get(survey.cells.get(&at)?)) {
                Some(key) => line.extend(["[", key, "]"]),
                None => line += "    ",
            }
        }
        grid.extend(["\n", Some(line.trim_end()).filter(|cells| !cells.is_empty()).unwrap_or("        .")]);
    }
    let name =
        survey.name.clone().unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
    let legend =
        if legend.lines.is_empty() { String::new() } else { format!("    legend: {{\n{}    }},\n", legend.lines) };
    let (name, grid) = (printable(&ron_line(&name)), raw_string(&(grid + "\n    ")));
    Ok(format!("{}Map(\n    name: {name},\n    grid: {grid},\n{legend})\n", heading(survey, path)))
}
