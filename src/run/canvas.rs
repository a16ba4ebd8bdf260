//! A map being generated, and writing it out as a grid with a legend.

use std::collections::BTreeMap;

use fastnoise_lite::FastNoiseLite;

use crate::battle::Dice;
use crate::content::{DEFAULT_TERRAIN, EdgeKind, EdgeSpec, LegendEntry, Scenario, Spot, Tables, Team, UnitSpec};
use crate::hex::{Hex, Hexagon, Offset, Rectangle, Shape};

/// The largest generated map fills an 80 by 24 screen.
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

/// The key of a set piece's post.
pub(super) const POST: &str = "XX";
const MIDDLE: Hex = cell(COLUMNS / 2, ROWS / 2);

/// The outlines that a map can have. The round ones can be turned to any side, and the others only end for end.
#[derive(Clone, Copy)]
enum Outline {
    Rows(i32),
    Round(u32),
    /// A round one, without the cells that are more than so many rows from the middle.
    Oval(i32),
}

const OUTLINES: [Outline; 6] =
    [Outline::Rows(6), Outline::Rows(4), Outline::Round(6), Outline::Round(6), Outline::Oval(5), Outline::Oval(4)];

impl Outline {
    fn contains(self, at: Hex) -> bool {
        match self {
            Self::Rows(half) => (at.r - MIDDLE.r).abs() <= half,
            Self::Round(radius) => at.distance(MIDDLE) <= radius,
            Self::Oval(half) => Self::Rows(half).contains(at) && Self::Round(6).contains(at),
        }
    }
}

#[derive(Clone)]
pub(super) struct Canvas {
    pub cells: BTreeMap<Hex, LegendEntry>,
    pub edges: Vec<(Hex, Hex, EdgeKind)>,
    /// An open way from one end to the other, which nothing is painted over.
    pub road: Vec<Hex>,
    /// The middle of the squad.
    pub camp: Hex,
    /// The cells that have a legend key of a set piece's choosing.
    keys: BTreeMap<Hex, String>,
    /// By how many sixths it is to be turned, and two steps square to its road.
    sixths: i32,
    across: Offset,
}

impl Canvas {
    pub fn new(camp: Spot, dice: &mut Dice) -> Self {
        let (outline, area) = (
            OUTLINES[dice.below(OUTLINES.len())],
            Rectangle { corner: Hex::ORIGIN, columns: COLUMNS.unsigned_abs(), rows: ROWS.unsigned_abs() },
        );
        let mut road: Vec<Hex> = Vec::new();
        for (x, y) in (0..).zip(wander(dice, COLUMNS, ROWS / 2 - 2, ROWS / 2 + 2)) {
            if let Some(&last) = road.last().filter(|last| last.distance(cell(x, y)) > 1) {
                road.push(cell(x, last.r));
            }
            road.push(cell(x, y));
        }
        road.retain(|&at| outline.contains(at));
        let cells = area.cells().filter(|&at| outline.contains(at)).map(|at| (at, LegendEntry::default())).collect();
        let sixths = if matches!(outline, Outline::Rows(_)) { 3 * dice.between(0, 1) } else { dice.between(0, 5) };
        let across = Offset::new(-1, 2).rotated(3 * dice.between(0, 1));
        let canvas = Self { cells, edges: Vec::new(), road, camp: MIDDLE, keys: BTreeMap::new(), sixths, across };
        Self { camp: canvas.locate(camp), ..canvas }
    }

    /// The canvas as its map will lie, with its first cell at the origin.
    pub fn turned(self) -> Self {
        let first = self.cells.keys().map(|at| at.rotated(self.sixths)).min().unwrap_or_default();
        let moved = |at: Hex| Hex::ORIGIN + (at.rotated(self.sixths) - first);
        Self {
            cells: self.cells.into_iter().map(|(at, entry)| (moved(at), entry)).collect(),
            edges: self.edges.into_iter().map(|(a, b, kind)| (moved(a), moved(b), kind)).collect(),
            road: self.road.into_iter().map(moved).collect(),
            camp: moved(self.camp),
            keys: self.keys,
            sixths: 0,
            across: self.across.rotated(self.sixths),
        }
    }

    /// The cell nearest to a set piece's spot.
    pub fn locate(&self, Spot(along, aside): Spot) -> Hex {
        let place = (self.road.len().saturating_sub(1) * along.unsigned_abs() as usize + 50) / 100;
        let wanted = self.road.get(place).copied().unwrap_or_default() + self.across * (aside / 33);
        self.cells.keys().copied().min_by_key(|at| at.distance(wanted)).unwrap_or_default()
    }

    /// The road's cell `x` from the left, before the canvas is turned.
    pub fn road_at(&self, x: i32) -> Hex {
        self.road.iter().find(|&&at| x_of(at) >= x).or(self.road.last()).copied().unwrap_or_default()
    }

    pub fn is_kept_open(&self, at: Hex) -> bool {
        self.road.contains(&at) || at.distance(self.camp) <= 2
    }

    /// Paints a cell, unless the road or the squad's camp needs it open.
    pub fn paint(&mut self, at: Hex, terrain: &str) {
        if !self.is_kept_open(at) {
            self.force(at, terrain);
        }
    }

    /// Whether a cell has no unit, no ornament and no key of its own.
    pub fn is_vacant(&self, at: Hex) -> bool {
        !self.keys.contains_key(&at)
            && self.cells.get(&at).is_some_and(|entry| entry.unit.is_none() && entry.ornament.is_none())
    }

    pub fn put(&mut self, at: Hex, unit: UnitSpec) {
        if let Some(entry) = self.cells.get_mut(&at) {
            entry.unit = Some(Box::new(unit));
        }
    }

    /// Gives a cell a key of its own, and what that key is to stand for. It keeps its height.
    pub fn name(&mut self, at: Hex, key: &str, meaning: Option<&LegendEntry>) {
        self.keys.insert(at, key.to_owned());
        if let Some(entry) = self.cells.get_mut(&at) {
            *entry = meaning.map_or_else(
                || LegendEntry { ornament: None, ..entry.clone() },
                |meaning| LegendEntry { height: entry.height, ..meaning.clone() },
            );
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

    /// The grid, the legend and the edges.
    pub fn scenario(&self, tables: &Tables) -> Scenario {
        let (mut grid, left) = (String::new(), self.cells.keys().map(|at| at.column()).min().unwrap_or(0));
        let mut legend: Vec<(String, LegendEntry)> =
            self.keys.iter().filter_map(|(at, key)| Some((key.clone(), self.cells.get(at)?.clone()))).collect();
        let mut last: Option<Hex> = None;
        for (&at, entry) in &self.cells {
            if last.replace(at).is_none_or(|last| last.r != at.r) {
                grid.extend(["\n"].into_iter().chain((left - 4..at.column()).map(|_| "  ")));
            }
            let terrain = tables.field_named(entry.terrain.as_deref().unwrap_or(DEFAULT_TERRAIN));
            let bare = entry.height == 0 && entry.unit.is_none() && entry.ornament.is_none();
            let key = match (self.keys.get(&at), terrain.filter(|_| bare)) {
                (Some(key), _) => key.clone(),
                (None, Some(field)) => tables.terrains()[usize::from(field.terrain())].key.clone(),
                (None, None) => legend_key(&mut legend, self.keys.len(), entry, tables),
            };
            grid.extend(["[", &key, "]"]);
        }
        legend.sort_by_key(|(key, entry)| (entry.unit.as_ref().map_or(2, |unit| unit.team as u8), key.clone()));
        let edge = |(a, b, kind): &(Hex, Hex, EdgeKind)| EdgeSpec::between(*a, *b, kind.clone());
        Scenario { grid: grid + "\n    ", legend, edges: self.edges.iter().map(edge).collect(), ..Scenario::default() }
    }
}

/// A key that reads well: a unit's letter and a number, or a terrain's sign and its height. The first `named` of the
/// legend stand for one cell each.
fn legend_key(legend: &mut Vec<(String, LegendEntry)>, named: usize, entry: &LegendEntry, tables: &Tables) -> String {
    let same = legend.iter().skip(named).find(|(_, other)| other == entry && entry.unit.is_none());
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
    let key = free.unwrap_or_default();
    legend.push((key.clone(), entry.clone()));
    key
}
