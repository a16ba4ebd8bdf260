//! Reading a Tiled file, and the tilesets and templates that it names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::format::{Properties, Template, Tile, Tileset};
use super::xml;
use crate::files::disk::folder_of;
use crate::files::{MAX_BYTES, Source};

/// The top four bits of a tile's number flip and turn its picture.
pub(super) const UNFLIPPED: u32 = 0x0fff_ffff;

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let misshapen = |error| format!("this is not as Tiled writes it: {error}");
    match text.trim_start().chars().next() {
        Some('<') => serde_json::from_value(xml::as_json(text)?).map_err(misshapen),
        Some('{') => serde_json::from_str(text).map_err(misshapen),
        None => Err("the file is empty".into()),
        _ => Err("this is not a Tiled file, which is XML or JSON".into()),
    }
}

/// A tileset with its tiles, by their ids in it.
pub(super) struct Sheet {
    pub name: String,
    pub alignment: String,
    tiles: BTreeMap<u32, Tile>,
}

impl Sheet {
    fn of(tileset: &Tileset) -> Self {
        let by_id = |table: &Value| -> Vec<(u32, Value)> {
            table
                .as_object()
                .into_iter()
                .flatten()
                .filter_map(|(id, it)| Some((id.parse().ok()?, it.clone())))
                .collect()
        };
        let listed = tileset.tiles.as_array().into_iter().flatten();
        let listed = listed.filter_map(|tile| Some((tile["id"].as_u64()?.try_into().ok()?, tile.clone())));
        let all = listed.chain(by_id(&tileset.tiles));
        let mut tiles: BTreeMap<u32, Tile> =
            all.filter_map(|(id, tile)| Some((id, Tile::deserialize(tile).ok()?))).collect();
        for (id, properties) in by_id(&tileset.tileproperties) {
            tiles.entry(id).or_default().properties = Properties(properties);
        }
        Self { name: tileset.name.clone(), alignment: tileset.objectalignment.clone(), tiles }
    }

    /// A tile that says nothing of itself is not written in its tileset.
    pub fn tile(&self, id: u32) -> Option<&Tile> {
        self.tiles.get(&id)
    }
}

/// The tilesets of a file, by the number of the first tile of each.
#[derive(Default)]
pub(super) struct Sheets(BTreeMap<u32, Rc<Sheet>>);

impl Sheets {
    /// The tileset that a tile's number is of, and its id in that.
    pub fn find(&self, gid: u32) -> Option<(&Sheet, u32)> {
        let gid = gid & UNFLIPPED;
        self.0.range(..=gid).next_back().filter(|_| gid > 0).map(|(first, sheet)| (&**sheet, gid - first))
    }
}

/// The files that a map names. Each is read once.
pub(super) struct Sources {
    folder: PathBuf,
    bytes: u64,
    sheets: BTreeMap<PathBuf, Rc<Sheet>>,
    templates: BTreeMap<String, Rc<(Template, Sheets)>>,
}

impl Sources {
    pub fn beside(map: &Path) -> Self {
        Self { folder: folder_of(map).to_owned(), bytes: 0, sheets: BTreeMap::new(), templates: BTreeMap::new() }
    }

    fn read<T: DeserializeOwned>(&mut self, kind: &str, path: &Path) -> Result<T, String> {
        if !path.is_file() {
            return Err(format!("its {kind} is missing: there is no file at {}", path.display()));
        }
        let faulty = |cause: &str| format!("its {kind} {} cannot be read: {cause}", path.display());
        let source = Source::read(path).map_err(|faults| faulty(faults.list.first().map_or("", |it| &it.message)))?;
        self.bytes += source.text().len() as u64;
        if self.bytes > MAX_BYTES {
            return Err("its tilesets and templates are past the limit of 32 MB in all".into());
        }
        parse(source.text()).map_err(|cause| faulty(&cause))
    }

    /// The tilesets of the map.
    pub fn sheets(&mut self, tilesets: &[Tileset]) -> Result<Sheets, String> {
        self.sheets_from(&self.folder.clone(), tilesets)
    }

    fn sheets_from(&mut self, folder: &Path, tilesets: &[Tileset]) -> Result<Sheets, String> {
        let mut sheet = |tileset: &Tileset| {
            let Some(path) = tileset.source.as_ref().map(|file| folder.join(file.replace('\\', "/"))) else {
                return Ok(Rc::new(Sheet::of(tileset)));
            };
            if let Some(known) = self.sheets.get(&path) {
                return Ok(Rc::clone(known));
            }
            let sheet = Rc::new(Sheet::of(&self.read("tileset", &path)?));
            Ok::<_, String>(Rc::clone(self.sheets.entry(path).or_insert(sheet)))
        };
        tilesets.iter().map(|tileset| Ok((tileset.firstgid, sheet(tileset)?))).collect::<Result<_, _>>().map(Sheets)
    }

    /// A template, with the tileset of its own that its tile is from.
    pub fn template(&mut self, file: &str) -> Result<Rc<(Template, Sheets)>, String> {
        if let Some(known) = self.templates.get(file) {
            return Ok(Rc::clone(known));
        }
        let path = self.folder.join(file.replace('\\', "/"));
        let template: Template = self.read("template", &path)?;
        let sheets = self.sheets_from(folder_of(&path), template.tileset.as_slice())?;
        Ok(Rc::clone(self.templates.entry(file.to_owned()).or_insert(Rc::new((template, sheets)))))
    }
}
