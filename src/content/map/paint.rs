//! From a scenario's grid, legend and shapes to its ground.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::grid::{self, in_grid};
use super::scenario::{DEFAULT_TERRAIN, Scenario, ShapeSpec};
use crate::content::terrain::normal_key;
use crate::content::{Place, Tables};
use crate::data::{Fault, Faults, Segment, brief, under};
use crate::hex::{Hex, Hexagon, Line, Rectangle, Triangle};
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
    /// The cells of each legend entry, if the map has triggers that may ask for them.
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
            keyed: vec![Vec::new(); if scenario.triggers.is_empty() { 0 } else { scenario.legend.len() }],
            ground: None,
            grid_is_sound: true,
        };
        let (cells, fields) = painted.read_grid(scenario, faults);
        let mut fields = fields.into_iter();
        let mut builder = Builder::new().paint(cells, move |_| fields.next().unwrap_or(Field::open(0)));
        let mut sound = painted.grid_is_sound;
        for (index, shape) in scenario.shapes.iter().enumerate() {
            let place = [Segment::Field("shapes"), Segment::Index(index)];
            let (anchor_name, anchor, terrain, height) = shape.common();
            let field = field_named(terrain, tables, &place, faults).at_height(height);
            let Some(anchor) = painted.cell(anchor, &under(&place, anchor_name), scenario, faults) else {
                sound = false;
                continue;
            };
            builder = shape.paint(builder, anchor, field);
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
        let sound = grid::read(&scenario.grid, faults, |at, key, start, faults| {
            let short = key.as_bytes().try_into().map(u16::from_le_bytes).or(Err(key));
            let meaning = met.get(&short).copied().unwrap_or_else(|| {
                let meaning = self.meanings.get(&normal_key(key)).copied();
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
                self.keyed.get_mut(index).into_iter().for_each(|cells| cells.push(at));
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
        let mut known: Vec<&str> = self.meanings.keys().map(String::as_str).collect();
        known.sort_unstable_by_key(|known| (!known.eq_ignore_ascii_case(key), known.trim().is_empty(), *known));
        let alike = known.iter().find(|known| strsim::osa_distance(known, key) == 1 && known.chars().count() > 1);
        let guess = alike.map(|alike| format!("did you mean `{alike}`? If not, ")).unwrap_or_default();
        Fault::new(place, format!("unknown key `{key}`: it is neither in the legend nor a terrain's"))
            .help(format!("{guess}add it to the legend, such as \"{key}\": (terrain: \"forest\")"))
    }

    /// Every cell of a legend key that the grid uses more than once.
    pub fn many_cells(&self, place: &Place) -> Option<&[Hex]> {
        let Place::Key(key) = place else { return None };
        self.keyed.get(self.meanings.get(&normal_key(key))?.entry?).map(Vec::as_slice).filter(|cells| cells.len() > 1)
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
    meanings
}

impl ShapeSpec {
    /// The name of the field that places it, that place, its terrain and its height.
    fn common(&self) -> (&'static str, &Place, Option<&str>, u8) {
        match self {
            Self::Line { start, terrain, height, .. } => ("start", start, terrain.as_deref(), *height),
            Self::Hexagon { center, terrain, height, .. } => ("center", center, terrain.as_deref(), *height),
            Self::Triangle { corner, terrain, height, .. } | Self::Rectangle { corner, terrain, height, .. } => {
                ("corner", corner, terrain.as_deref(), *height)
            }
        }
    }

    fn paint<'a>(&self, builder: Builder<'a>, anchor: Hex, field: Field) -> Builder<'a> {
        let field = move |_| field;
        match *self {
            Self::Line { direction, length, .. } => builder.paint(Line { start: anchor, direction, length }, field),
            Self::Triangle { direction, side, rotation, .. } => {
                builder.paint(Triangle { corner: anchor, direction, side, rotation }, field)
            }
            Self::Hexagon { side, .. } => builder.paint(Hexagon { center: anchor, side }, field),
            Self::Rectangle { columns, rows, .. } => builder.paint(Rectangle { corner: anchor, columns, rows }, field),
        }
    }
}
