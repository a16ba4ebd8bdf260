//! A map being generated, and writing it out as a grid with a legend.

use std::collections::BTreeMap;

use fastnoise_lite::FastNoiseLite;

use crate::battle::Dice;
use crate::content::{DEFAULT_TERRAIN, EdgeKind, EdgeSpec, LegendEntry, Place, Scenario, Tables, Team};
use crate::hex::{Hex, Hexagon, Rectangle, Shape};

/// A generated map fills an 80 by 24 screen.
pub(super) const COLUMNS: i32 = 13;
pub(super) const ROWS: i32 = 13;

/// The cell that is `x` from the left in row `y`.
pub(super) const fn cell(x: i32, y: i32) -> Hex {
    Hex::new(x - y.div_euclid(2), y)
}

/// How far from the left of its row a cell is.
pub(super) const fn x_of(at: Hex) -> i32 {
    at.q + at.r.div_euclid(2)
}

/// A line of cells, one in each row or one in each column, that wanders at random within `low` and `high`.
pub(super) fn wander(dice: &mut Dice, steps: i32, low: i32, high: i32) -> Vec<i32> {
    let mut place = dice.between(low, high);
    let step = |_| {
        place = (place + dice.between(-2, 2) / 2).clamp(low, high);
        place
    };
    (0..steps).map(step).collect()
}

#[derive(Clone)]
pub(super) struct Canvas {
    pub cells: BTreeMap<Hex, LegendEntry>,
    pub edges: Vec<(Hex, Hex, EdgeKind)>,
    /// An open way from the squad's side to the far side, which nothing is painted over.
    pub road: Vec<Hex>,
}

impl Canvas {
    pub fn new(dice: &mut Dice) -> Self {
        let area = Rectangle { corner: Hex::ORIGIN, columns: COLUMNS.unsigned_abs(), rows: ROWS.unsigned_abs() };
        let mut road: Vec<Hex> = Vec::new();
        for (x, y) in (0..).zip(wander(dice, COLUMNS, ROWS / 2 - 2, ROWS / 2 + 2)) {
            if let Some(&last) = road.last().filter(|last| last.distance(cell(x, y)) > 1) {
                road.push(cell(x, last.r));
            }
            road.push(cell(x, y));
        }
        Self { cells: area.cells().map(|at| (at, LegendEntry::default())).collect(), edges: Vec::new(), road }
    }

    /// The road's cell `x` from the left.
    pub fn road_at(&self, x: i32) -> Hex {
        self.road.iter().copied().find(|&at| x_of(at) >= x).unwrap_or_default()
    }

    /// Paints a cell, unless the road or the squad's camp needs it open.
    pub fn paint(&mut self, at: Hex, terrain: &str) {
        if !self.road.contains(&at) && at.distance(self.road_at(0)) > 2 {
            self.force(at, terrain);
        }
    }

    pub fn force(&mut self, at: Hex, terrain: &str) {
        if let Some(entry) = self.cells.get_mut(&at) {
            entry.terrain = (terrain != DEFAULT_TERRAIN).then(|| terrain.to_owned());
        }
    }

    pub fn is_plain(&self, at: Hex) -> bool {
        self.cells.get(&at).is_some_and(|entry| entry.terrain.is_none())
    }

    /// Paints `percent` of the plain cells, in patches.
    pub fn patches(&mut self, dice: &mut Dice, terrain: &str, percent: usize) {
        let mut noise = FastNoiseLite::with_seed(dice.between(0, 1 << 30));
        noise.set_frequency(Some(0.2));
        let small = |number: i32| f32::from(i16::try_from(number).unwrap_or_default());
        let level = |at: Hex| noise.get_noise_2d(small(at.q) + small(at.r) / 2.0, small(at.r) * 0.7);
        let mut plain: Vec<(f32, Hex)> =
            self.cells.keys().filter(|&&at| self.is_plain(at)).map(|&at| (level(at), at)).collect();
        plain.sort_by(|a, b| a.0.total_cmp(&b.0));
        for &(_, at) in &plain[..plain.len() * percent / 100] {
            self.paint(at, terrain);
        }
    }

    /// Raises a hill that falls one level with each ring, so that it can be climbed from any side.
    pub fn hill(&mut self, top: Hex, height: u8) {
        for at in Hexagon::around(top, height.into()) {
            let rise = height.saturating_sub(at.distance(top).saturating_sub(1).try_into().unwrap_or(u8::MAX));
            let standable =
                |entry: &&mut LegendEntry| !matches!(entry.terrain.as_deref(), Some("sea" | "wall" | "peak"));
            if let Some(entry) = self.cells.get_mut(&at).filter(standable) {
                entry.height = entry.height.max(rise);
            }
        }
    }

    /// The grid, the legend and the edges. `goal` gets the key `XX`.
    pub fn scenario(&self, tables: &Tables, goal: Option<Hex>) -> Scenario {
        let (mut grid, mut legend) = (String::new(), Vec::new());
        for (&at, entry) in &self.cells {
            if x_of(at) == 0 {
                grid += if at.r % 2 == 0 { "\n        " } else { "\n          " };
            }
            let terrain = tables.field_named(entry.terrain.as_deref().unwrap_or(DEFAULT_TERRAIN));
            let bare = entry.height == 0 && entry.unit.is_none() && entry.ornament.is_none() && goal != Some(at);
            let key = match terrain.filter(|_| bare) {
                Some(field) => tables.terrains()[usize::from(field.terrain())].key.clone(),
                None => legend_key(&mut legend, entry, goal == Some(at), tables),
            };
            grid.extend(["[", &key, "]"]);
        }
        legend.sort_by_key(|(key, entry)| (entry.unit.as_ref().map_or(2, |unit| unit.team as u8), key.clone()));
        let edge = |(a, b, kind): &(Hex, Hex, EdgeKind)| EdgeSpec {
            between: (Place::At(*a), Place::At(*b)),
            kind: kind.clone(),
        };
        Scenario { grid: grid + "\n    ", legend, edges: self.edges.iter().map(edge).collect(), ..Scenario::default() }
    }
}

/// A key that reads well: a unit's letter and a number, or a terrain's sign and its height.
fn legend_key(legend: &mut Vec<(String, LegendEntry)>, entry: &LegendEntry, is_goal: bool, tables: &Tables) -> String {
    let same = legend.iter().find(|(key, other)| other == entry && entry.unit.is_none() && !is_goal && key != "XX");
    if let Some((key, _)) = same {
        return key.clone();
    }
    let sign = || {
        let terrain = tables.terrains().iter().find(|terrain| Some(&terrain.name) == entry.terrain.as_ref());
        terrain.and_then(|terrain| terrain.key.chars().next()).filter(char::is_ascii_graphic).unwrap_or('.')
    };
    let (first, number) = match (&entry.unit, entry.ornament) {
        (Some(unit), _) => {
            let letter = tables.class_named(&unit.class).map_or('U', |class| tables.classes()[class].letter());
            (if unit.team == Team::Player { letter } else { letter.to_ascii_lowercase() }, 1)
        }
        (None, Some(_)) => ('*', 1),
        (None, None) => (sign(), entry.height),
    };
    let candidates = ('0'..='9').skip(number.into()).chain('a'..='z').map(|second| format!("{first}{second}"));
    let free = candidates.into_iter().find(|key| legend.iter().all(|(used, _)| used != key));
    let key = free.filter(|_| !is_goal).unwrap_or_else(|| "XX".to_owned());
    legend.push((key.clone(), entry.clone()));
    key
}
