//! From a scenario's grid, legend and shapes to its ground.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::grid::{self, Drawn, in_grid};
use super::scenario::{DEFAULT_TERRAIN, Scenario};
use super::shape::{Figure, ShapeSpec};
use crate::content::terrain::normal_key;
use crate::content::{MAX_AREA, Place, Tables};
use crate::data::{Fault, Faults, Segment, brief, nth, under};
use crate::hex::{Direction, Hex, Hexagon, Line, Rectangle, Triangle};
use crate::space::{BuildError, Builder, Field, Ground};

/// What stands between a pair of brackets means.
#[derive(Clone, Copy)]
struct Meaning {
    field: Field,
    /// Its place in the legend, if it is not a terrain's key.
    entry: Option<usize>,
}

/// How the grid uses one legend key.
#[derive(Clone, Copy, Default)]
pub(crate) struct Uses {
    pub count: usize,
    first: Hex,
}

/// A scenario's cells, and where its legend keys are.
pub(crate) struct Painted {
    meanings: FxHashMap<String, Meaning>,
    /// By place in the legend.
    pub uses: Vec<Uses>,
    /// The cells whose legend entry puts something on them, in reading order, with that entry's place.
    pub furnished: Vec<(Hex, usize)>,
    /// The fences that the grid draws, each by a cell and its side.
    pub fences: Vec<(Hex, Direction)>,
    /// The cells of each legend entry, up to one more than an area can have.
    keyed: Vec<Vec<Hex>>,
    /// `None` if a fault leaves the cells in doubt, so that nothing is reported for missing one.
    pub ground: Option<Ground>,
    grid_is_sound: bool,
}

impl Painted {
    pub fn new(scenario: &Scenario, tables: &Tables, faults: &mut Faults) -> Self {
        let mut painted = Self {
            meanings: meanings(scenario, tables, faults),
            uses: vec![Uses::default(); scenario.legend.len()],
            furnished: Vec::new(),
            fences: Vec::new(),
            keyed: vec![Vec::new(); scenario.legend.len()],
            ground: None,
            grid_is_sound: true,
        };
        let (cells, fields) = painted.read_grid(scenario, faults);
        let mut fields = fields.into_iter();
        let mut builder = Builder::new().paint(cells, move |_| fields.next().unwrap_or(Field::open(0)));
        let mut sound = painted.grid_is_sound;
        for (index, shape) in scenario.shapes.iter().enumerate() {
            let place = [Segment::Field("shapes"), Segment::Index(index)];
            let (terrain, height) = shape.paint();
            let Some(figure) = painted.figure(shape, &place, scenario, faults) else {
                sound = false;
                continue;
            };
            builder = if matches!(shape, ShapeSpec::Raise(_)) {
                if terrain.is_some() {
                    faults.refuse(&place, "`Raise` changes only the height, so its shape takes no `terrain`");
                }
                builder.retouch(figure, move |_, field| field.at_height(height))
            } else {
                let field = field_named(terrain, tables, &place, faults).at_height(height);
                builder.paint(figure, move |_| field)
            };
            if let Some(limit) = builder.check().err().filter(|&error| error != BuildError::Empty) {
                faults.add(&place, |place| Fault::new(place, limit.to_string()));
                return painted;
            }
        }
        if sound {
            let refuse = |error: BuildError| {
                let help = "draw a `grid` of cells such as `[  ][  ]`, or paint `shapes`";
                let fault = Fault::new(Vec::new(), error.to_string());
                faults.add(&[], |_| if error == BuildError::Empty { fault.help(help) } else { fault });
            };
            painted.ground = builder.build().map_err(refuse).ok();
        }
        painted
    }

    fn read_grid(&mut self, scenario: &Scenario, faults: &mut Faults) -> (Vec<Hex>, Vec<Field>) {
        let (mut cells, mut fields) = (Vec::new(), Vec::new());
        // Most cells repeat a few keys, and this spares normalising each. One of two bytes is compared as a number.
        let mut met: FxHashMap<Result<u16, &str>, Option<Meaning>> = FxHashMap::default();
        let sound = grid::read(&scenario.grid, faults, |drawn, faults| {
            let Drawn { at, key, start, .. } = drawn;
            self.fences.extend(drawn.fences().map(|side| (at, side)));
            let short = key.as_bytes().try_into().map(u16::from_le_bytes).or(Err(key));
            let meaning = met.get(&short).copied().unwrap_or_else(|| {
                // The screen draws a fence under a blank as `_`.
                let meaning = |key: &str| self.meanings.get(&normal_key(key)).copied();
                let meaning = meaning(key).or_else(|| meaning(&key.replace('_', " ")));
                if meaning.is_none() {
                    faults.add(&in_grid(start..start + key.len()), |place| self.unknown_key(place, key));
                }
                met.insert(short, meaning);
                meaning
            });
            cells.push(at);
            fields.push(meaning.map_or(Field::open(0), |meaning| meaning.field));
            if let Some(index) = meaning.and_then(|meaning| meaning.entry) {
                self.uses[index] = Uses { count: self.uses[index].count + 1, first: at };
                if self.keyed[index].len() <= MAX_AREA {
                    self.keyed[index].push(at);
                }
                let (_, entry) = &scenario.legend[index];
                if entry.unit.is_some() || entry.ornament.is_some() {
                    self.furnished.push((at, index));
                }
            }
        });
        self.grid_is_sound = sound;
        (cells, fields)
    }

    fn unknown_key(&self, place: Vec<Segment>, key: &str) -> Fault {
        let written =
            self.meanings.iter().filter(|(_, meaning)| meaning.entry.is_some() || meaning.field.height() == 0);
        let mut known: Vec<&str> = written.map(|(key, _)| key.as_str()).collect();
        known.sort_unstable_by_key(|known| (!known.eq_ignore_ascii_case(key), known.trim().is_empty(), *known));
        let alike = known.iter().find(|known| strsim::osa_distance(known, key) == 1 && known.chars().count() > 1);
        let guess = alike.map(|alike| format!("did you mean `{alike}`? If not, ")).unwrap_or_default();
        Fault::new(place, format!("unknown key `{key}`: it is neither in the legend nor a terrain's"))
            .help(format!("{guess}add it to the legend, such as \"{key}\": (terrain: \"forest\")"))
    }

    /// The cells of a place. A legend key stands for every cell that the grid uses it on.
    pub fn cells(&self, cell: &Place, place: &[Segment], scenario: &Scenario, faults: &mut Faults) -> Vec<Hex> {
        self.many_cells(cell).map_or_else(|| Vec::from_iter(self.cell(cell, place, scenario, faults)), <[Hex]>::to_vec)
    }

    fn many_cells(&self, place: &Place) -> Option<&[Hex]> {
        let Place::Key(key) = place else { return None };
        self.keyed.get(self.meanings.get(&normal_key(key))?.entry?).map(Vec::as_slice).filter(|cells| cells.len() > 1)
    }

    /// A shape with its places found.
    pub fn figure(&self, shape: &ShapeSpec, place: &[Segment], map: &Scenario, faults: &mut Faults) -> Option<Figure> {
        let mut cell = |anchor, field| self.cell(anchor, &under(place, field), map, faults);
        Some(match *shape {
            ShapeSpec::Line { ref start, direction, length, .. } => {
                Figure::Line(Line { start: cell(start, "start")?, direction, length })
            }
            ShapeSpec::Triangle { ref corner, direction, side, rotation, .. } => {
                Figure::Triangle(Triangle { corner: cell(corner, "corner")?, direction, side, rotation })
            }
            ShapeSpec::Hexagon { ref center, side, .. } => {
                Figure::Hexagon(Hexagon { center: cell(center, "center")?, side })
            }
            ShapeSpec::Rectangle { ref corner, columns, rows, .. } => {
                Figure::Rectangle(Rectangle { corner: cell(corner, "corner")?, columns, rows })
            }
            ShapeSpec::Cells { ref at, .. } => {
                let (place, mut cells) = (under(place, "at"), Vec::new());
                for (index, cell) in at.iter().enumerate() {
                    cells.extend(self.cells(cell, &nth(&place, index), map, faults));
                    if cells.len() > MAX_AREA {
                        faults.refuse(&place, "this list is past the limit of 10,000 cells");
                        return None;
                    }
                }
                Figure::Cells(cells)
            }
            ShapeSpec::Raise(ref inner) => self.figure(inner, &nth(place, 0), map, faults)?,
        })
    }

    /// The cell that a place stands for.
    pub fn cell(&self, cell: &Place, place: &[Segment], scenario: &Scenario, faults: &mut Faults) -> Option<Hex> {
        let key = match cell {
            Place::At(at) => return Some(*at),
            Place::Key(key) => key,
        };
        match self.meanings.get(&normal_key(key)).and_then(|meaning| meaning.entry).map(|index| self.uses[index]) {
            Some(Uses { count: 1, first }) => return Some(first),
            Some(Uses { count: 0, .. }) if !self.grid_is_sound => {}
            Some(Uses { count, .. }) => faults.add(place, |place| {
                Fault::new(place, format!("the grid uses `{key}` {count} times, so it stands for no one cell"))
                    .help("use the key exactly once, or write the cell as (q, r)")
            }),
            None => faults.add(place, |place| {
                Fault::unknown(place, "legend key", key, scenario.legend.iter().map(|(key, _)| key.as_str()))
            }),
        }
        None
    }
}

fn field_named(terrain: Option<&str>, tables: &Tables, place: &[Segment], faults: &mut Faults) -> Field {
    let name = terrain.unwrap_or(DEFAULT_TERRAIN);
    tables.field_named(name).unwrap_or_else(|| {
        let known = tables.terrains().iter().map(|terrain| terrain.name.as_str());
        faults.add(&under(place, "terrain"), |place| Fault::unknown(place, "terrain", name, known));
        Field::open(0)
    })
}

fn meanings(scenario: &Scenario, tables: &Tables, faults: &mut Faults) -> FxHashMap<String, Meaning> {
    let mut meanings = FxHashMap::default();
    for (index, (key, entry)) in scenario.legend.iter().enumerate() {
        let field =
            field_named(entry.terrain.as_deref(), tables, &[Segment::Field("legend"), Segment::Index(index)], faults);
        let mut refuse = |message: String| {
            faults.add(&[Segment::Field("legend"), Segment::KeyOf(index)], |place| Fault::new(place, message));
        };
        match meanings.entry(normal_key(key)) {
            slot if slot.key().width() != 2 || key.contains(char::is_control) => {
                refuse(format!("the legend key `{}` must be two columns wide", brief(key)));
            }
            Entry::Occupied(_) => refuse(format!("the legend key `{key}` is repeated")),
            Entry::Vacant(slot) => {
                slot.insert(Meaning { field: field.at_height(entry.height), entry: Some(index) });
            }
        }
    }
    for (terrain, field) in tables.fields() {
        for key in terrain.keys() {
            meanings.entry(key).or_insert(Meaning { field, entry: None });
        }
    }
    for ((_, field), sign) in tables.fields().zip(tables.height_signs()) {
        for height in 1..=Field::MAX_HEIGHT {
            meanings
                .entry(format!("{sign}{height}"))
                .or_insert(Meaning { field: field.at_height(height), entry: None });
        }
    }
    meanings
}
