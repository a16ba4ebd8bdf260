//! The parts of Tiled's JSON format that an import reads.

use serde::Deserialize;
use serde_json::Value;

use crate::data::same_name;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct TiledMap {
    pub orientation: String,
    pub staggeraxis: String,
    pub staggerindex: String,
    pub tilewidth: u16,
    pub tileheight: u16,
    pub hexsidelength: u16,
    pub layers: Vec<Layer>,
    pub tilesets: Vec<Tileset>,
    pub properties: Properties,
}

/// A layer of tiles, a layer of objects or a group of layers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub name: String,
    pub visible: Option<bool>,
    pub offsetx: f64,
    pub offsety: f64,
    pub width: u32,
    pub height: u32,
    pub encoding: String,
    pub compression: String,
    /// A list of numbers, or a text in the `encoding`.
    pub data: Value,
    /// In place of the data, on an infinite map.
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
    pub properties: Properties,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Value,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub name: String,
    /// Tiled 1.9 wrote `class`, and every other release writes `type`.
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: f64,
    pub gid: u32,
    pub visible: Option<bool>,
    pub template: Option<String>,
    pub properties: Properties,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Template {
    pub object: Object,
    pub tileset: Option<Tileset>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub objectalignment: String,
    /// A list, or before Tiled 1.2 a table by id, with the properties in a table of their own.
    pub tiles: Value,
    pub tileproperties: Value,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub image: String,
    pub properties: Properties,
}

/// A list of names with values, or before Tiled 1.2 a table of them.
#[derive(Clone, Default, Deserialize)]
pub(super) struct Properties(pub Value);

impl Properties {
    /// The value of a property, whatever the letter case of its name.
    pub fn get(&self, name: &str) -> Option<String> {
        let value = match &self.0 {
            Value::Array(all) => {
                &all.iter().find(|it| it["name"].as_str().is_some_and(|own| same_name(own, name)))?["value"]
            }
            Value::Object(all) => all.iter().find(|(own, _)| same_name(own, name))?.1,
            _ => return None,
        };
        value.as_str().map(str::to_owned).or_else(|| value.as_number().map(ToString::to_string))
    }

    /// What the properties of these names say, and then what `others` say, but for blanks.
    fn words(&self, names: [&str; 3], others: [&str; 2]) -> Vec<String> {
        let all = names.into_iter().filter_map(|name| self.get(name)).chain(others.map(str::to_owned));
        all.filter(|word| !word.trim().is_empty()).collect()
    }
}

impl Tile {
    /// The words that may name its terrain or its class.
    pub fn words(&self) -> Vec<String> {
        self.properties.words(["terrain", "class", "type"], [&self.class, &self.kind])
    }
}

impl Object {
    /// The words that may name its class.
    pub fn words(&self) -> Vec<String> {
        self.properties.words(["unit", "class", "type"], [&self.class, &self.kind])
    }
}
