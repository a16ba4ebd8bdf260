//! What a Tiled map has on each cell, once its layers are laid over each other.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::format::{Layer, Object, Tile, TiledMap};
use super::lattice::{FARTHEST, Lattice};
use super::sources::{Sheets, Sources, UNFLIPPED};
use super::tiles::unpack;
use crate::content::{MAX_UNITS, Tables, Team, UnitSpec};
use crate::data::brief;
use crate::hex::{Bounds, Hex};
use crate::space::{Field, MAX_PAINTED, MAX_ROWS, MAX_TEXT_COLUMNS};

/// The most tiles in one layer or chunk, empty ones included.
const MOST_TILES: u64 = 4_000_000;
const TOO_LARGE: &str = "is past the limit of 1,000 rows of 1,000 cells";

/// What one cell, or one tile, is made of.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Surface {
    /// The number of the topmost tile, if that names no terrain.
    pub unknown: Option<u32>,
    /// The place of the terrain of the topmost tile that names one.
    pub terrain: Option<u8>,
    pub height: Option<u8>,
}

pub(super) struct Survey {
    pub name: Option<String>,
    pub lattice: Lattice,
    pub cells: FxHashMap<Hex, Surface>,
    pub bounds: Option<Bounds>,
    pub units: BTreeMap<Hex, UnitSpec>,
    /// What is known of each tile that names no terrain.
    pub labels: BTreeMap<u32, String>,
    /// What was not imported.
    pub left_out: Vec<String>,
    pub other_objects: usize,
}

/// What a layer takes from the groups that it is in.
#[derive(Clone, Copy, Default)]
struct Inherited {
    offset: (f64, f64),
    team: Option<Team>,
}

struct Surveyor<'a> {
    survey: Survey,
    sheets: Sheets,
    sources: &'a mut Sources,
    tables: &'a Tables,
    tiles: FxHashMap<u32, Surface>,
    unpacked: u64,
    units: Vec<(Hex, UnitSpec)>,
}

fn height(text: &str) -> Option<u8> {
    text.trim().parse().ok().filter(|&height| height <= Field::MAX_HEIGHT)
}

impl Survey {
    pub fn of(map: &TiledMap, sources: &mut Sources, tables: &Tables) -> Result<Self, String> {
        let (lattice, name) = (Lattice::of(map)?, map.properties.get("name"));
        let (cells, bounds, units, labels, left_out, other_objects) = Default::default();
        let survey = Self { name, lattice, cells, bounds, units, labels, left_out, other_objects };
        let (sheets, (tiles, unpacked, units)) = (sources.sheets(&map.tilesets)?, Default::default());
        let mut surveyor = Surveyor { survey, sheets, sources, tables, tiles, unpacked, units };
        map.layers.iter().try_for_each(|layer| surveyor.layer(layer, Inherited::default()))?;
        let Surveyor { mut survey, units, .. } = surveyor;
        for (at, unit) in units {
            survey.place(at, unit, tables);
        }
        Ok(survey)
    }

    fn place(&mut self, at: Hex, unit: UnitSpec, tables: &Tables) {
        let is_barred = |surface: &Surface| {
            let terrain = surface.terrain.map(|place| &tables.terrains()[usize::from(place)]);
            terrain
                .zip(tables.stats_of(&unit))
                .is_some_and(|(terrain, stats)| terrain.cost.of(stats.move_type).is_none())
        };
        let trouble = match self.cells.get(&at) {
            None => "lies on no tile",
            Some(surface) if is_barred(surface) => "lies on a terrain that it cannot enter",
            Some(_) if self.units.contains_key(&at) => "shares its cell with another",
            Some(_) => return drop(self.units.insert(at, unit)),
        };
        self.left_out.push(format!("{}, which {trouble}", brief(unit.name.as_ref().unwrap_or(&unit.class))));
    }
}

impl Surveyor<'_> {
    fn layer(&mut self, layer: &Layer, outer: Inherited) -> Result<(), String> {
        if layer.visible == Some(false) {
            self.survey.left_out.push(format!("the layer \"{}\", which is hidden", brief(&layer.name)));
            return Ok(());
        }
        let by_name = [("player", Team::Player), ("enem", Team::Enemy)].into_iter();
        let by_name = by_name.filter(|(word, _)| layer.name.to_lowercase().contains(word)).map(|(_, team)| team);
        let team =
            layer.properties.get("team").and_then(|team| team.trim().parse().ok()).or(by_name.min()).or(outer.team);
        let inherited = Inherited { offset: (outer.offset.0 + layer.offsetx, outer.offset.1 + layer.offsety), team };
        let whole = (!layer.data.is_null()).then_some(((0, 0), (layer.width, layer.height), &layer.data));
        let chunks = layer.chunks.iter().map(|it| ((it.x, it.y), (it.width, it.height), &it.data));
        for (corner, size, data) in whole.into_iter().chain(chunks) {
            self.lay(corner, size, data, layer)
                .map_err(|cause| format!("the layer \"{}\" {cause}", brief(&layer.name)))?;
        }
        layer.objects.iter().try_for_each(|object| self.object(object, inherited))?;
        layer.layers.iter().try_for_each(|inner| self.layer(inner, inherited))
    }

    fn lay(&mut self, (left, top): (i32, i32), size: (u32, u32), data: &Value, layer: &Layer) -> Result<(), String> {
        let count = u64::from(size.0) * u64::from(size.1);
        self.unpacked = self.unpacked.saturating_add(count);
        if count > MOST_TILES || left.unsigned_abs().max(top.unsigned_abs()) > FARTHEST.unsigned_abs() / 2 {
            return Err(TOO_LARGE.into());
        } else if self.unpacked > MAX_PAINTED {
            return Err("takes the map past the limit of 20 million tiles in all".into());
        }
        let tiles = unpack(data, count.try_into().unwrap_or(0), layer)?;
        let level = layer.properties.get("height").as_deref().and_then(height);
        let rows = (top..).zip(tiles.chunks(size.0.max(1) as usize));
        for (x, y, gid) in rows.flat_map(|(y, row)| (left..).zip(row).map(move |(x, gid)| (x, y, gid & UNFLIPPED))) {
            if gid == 0 {
                continue;
            }
            let (at, tile) = (self.survey.lattice.cell(x, y), self.tile(gid)?);
            let bounds = self.survey.bounds.map_or(Bounds::of(at), |so_far| so_far.union(Bounds::of(at)));
            if bounds.rows() > MAX_ROWS || bounds.text_columns() > MAX_TEXT_COLUMNS {
                return Err(TOO_LARGE.into());
            }
            self.survey.bounds = Some(bounds);
            let cell = self.survey.cells.entry(at).or_default();
            // A tile that gives only a height leaves what is under it.
            let unknown = if tile.terrain.is_none() && tile.unknown.is_none() { cell.unknown } else { tile.unknown };
            *cell = Surface {
                unknown,
                terrain: tile.terrain.or(cell.terrain),
                height: tile.height.or(level).or(cell.height),
            };
        }
        Ok(())
    }

    fn tile(&mut self, gid: u32) -> Result<Surface, String> {
        if let Some(&known) = self.tiles.get(&gid) {
            return Ok(known);
        }
        if self.tiles.len() == usize::from(u16::MAX) {
            return Err("has more kinds of tile than a legend has keys for".into());
        }
        let (sheet, id) =
            self.sheets.find(gid).ok_or_else(|| format!("has the tile {gid}, but its tileset is missing"))?;
        let (tile, words) = (sheet.tile(id), sheet.tile(id).map(Tile::words).unwrap_or_default());
        let terrain = words.iter().find_map(|word| self.tables.field_named(word)).map(Field::terrain);
        let height = tile.and_then(|tile| height(&tile.properties.get("height")?));
        let unknown = Some(gid).filter(|_| terrain.is_none() && (height.is_none() || !words.is_empty()));
        if unknown.is_some() {
            let picture = tile.and_then(|tile| Path::new(&tile.image).file_stem()?.to_str());
            let called = words.first().map(String::as_str).or(picture).map(|word| format!("{}, ", brief(word)));
            self.survey
                .labels
                .insert(gid, format!("{}tile {id} of {}", called.unwrap_or_default(), brief(&sheet.name)));
        }
        Ok(*self.tiles.entry(gid).or_insert(Surface { unknown, terrain, height }))
    }

    fn object(&mut self, object: &Object, inherited: Inherited) -> Result<(), String> {
        let template = object.template.as_deref().map(|file| self.sources.template(file)).transpose()?;
        let (base, base_sheets) =
            template.as_deref().map_or((object, &self.sheets), |(it, sheets)| (&it.object, sheets));
        let found = self.sheets.find(object.gid).or_else(|| base_sheets.find(base.gid));
        let tile = found.and_then(|(sheet, id)| sheet.tile(id));
        let name = if object.name.is_empty() { &base.name } else { &object.name };
        let words =
            [object.words(), base.words(), tile.map(Tile::words).unwrap_or_default(), vec![name.clone()]].concat();
        let Some(class) =
            words.iter().find_map(|word| self.tables.class_named(word)).filter(|_| object.visible != Some(false))
        else {
            self.survey.other_objects += 1;
            return Ok(());
        };
        let property = |key: &str| {
            let mut all = [&object.properties, &base.properties].into_iter().chain(tile.map(|tile| &tile.properties));
            all.find_map(|properties| properties.get(key)).map(|value| value.trim().to_owned())
        };
        let team = property("team").and_then(|team| team.parse().ok()).or(inherited.team).unwrap_or(Team::Enemy);
        let unit = UnitSpec {
            name: Some(name.clone())
                .filter(|name| !name.trim().is_empty() && self.tables.class_named(name) != Some(class)),
            facing: property("facing").and_then(|facing| facing.parse().ok()),
            ..UnitSpec::new(&self.tables.classes()[class].name, team)
        };
        let size = [object.width.or(base.width), object.height.or(base.height)].map(Option::unwrap_or_default);
        let (x, y) = middle(object, size, found.map_or("topleft", |(sheet, _)| &sheet.alignment));
        self.units.push((self.survey.lattice.cell_under(x + inherited.offset.0, y + inherited.offset.1), unit));
        if self.units.len() > MAX_UNITS { Err("its objects are past the limit of 5,000 units".into()) } else { Ok(()) }
    }
}

/// The middle of an object whose `x` and `y` are those of the point of it that `alignment` names.
fn middle(object: &Object, [width, height]: [f64; 2], alignment: &str) -> (f64, f64) {
    let alignment = if matches!(alignment, "" | "unspecified") { "bottomleft" } else { alignment };
    let toward = |start: &str, end: &str| {
        f64::from(i8::from(alignment.contains(start)) - i8::from(alignment.contains(end))) / 2.0
    };
    let (right, down) = (width * toward("left", "right"), height * toward("top", "bottom"));
    let (sine, cosine) = object.rotation.to_radians().sin_cos();
    (object.x + right * cosine - down * sine, object.y + right * sine + down * cosine)
}
