//! A TMX, TSX or TX file in the shape that Tiled gives the same thing as JSON.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value};

/// Groups nest, and each level costs stack when the result is read.
const DEEPEST: usize = 40;
/// The attributes that JSON has as numbers.
const NUMBERS: [&str; 14] = [
    "x",
    "y",
    "width",
    "height",
    "tilewidth",
    "tileheight",
    "hexsidelength",
    "firstgid",
    "gid",
    "id",
    "offsetx",
    "offsety",
    "rotation",
    "visible",
];

struct Element {
    tag: String,
    fields: Map<String, Value>,
    text: String,
}

impl Element {
    fn open(start: &BytesStart<'_>) -> Result<Self, quick_xml::Error> {
        let mut fields = Map::new();
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute?;
            let (key, text) = (attribute.key.0, attribute.normalized_value(XmlVersion::Implicit1_0)?);
            let number = NUMBERS.contains(&key).then(|| text.trim().parse().ok()).flatten();
            let value = match number {
                Some(Value::Number(shown)) if key == "visible" => Value::Bool(shown.as_u64() != Some(0)),
                Some(number) => number,
                None => Value::String(text.into_owned()),
            };
            fields.insert(key.to_owned(), value);
        }
        Ok(Self { tag: start.name().0.to_owned(), fields, text: String::new() })
    }

    fn push(&mut self, list: &str, value: Value) {
        if let Value::Array(all) = self.fields.entry(list).or_insert_with(|| Value::Array(Vec::new())) {
            all.push(value);
        }
    }

    /// Takes in an element that has ended inside it.
    fn adopt(&mut self, Self { tag, mut fields, text }: Self) {
        if !text.trim().is_empty() {
            fields.insert(if tag == "property" { "value" } else { "data" }.into(), text.into());
        }
        match (self.tag.as_str(), tag.as_str()) {
            ("data" | "chunk", "tile") => self.push("data", fields.remove("gid").unwrap_or(0.into())),
            ("layer", "data") | (_, "properties") => self.fields.extend(fields),
            ("tile", "image") => self.fields.extend(fields.remove("source").map(|file| ("image".into(), file))),
            ("template", "object" | "tileset") => drop(self.fields.insert(tag, fields.into())),
            ("map" | "group", "layer" | "objectgroup" | "group") => self.push("layers", fields.into()),
            ("map", "tileset") => self.push("tilesets", fields.into()),
            ("tileset", "tile") => self.push("tiles", fields.into()),
            ("data", "chunk") => self.push("chunks", fields.into()),
            ("objectgroup", "object") => self.push("objects", fields.into()),
            ("properties", "property") => self.push("properties", fields.into()),
            _ => {}
        }
    }
}

pub(super) fn as_json(text: &str) -> Result<Value, String> {
    let (mut reader, mut open) = (Reader::from_str(text), Vec::<Element>::new());
    reader.config_mut().expand_empty_elements = true;
    loop {
        let event = reader.read_event();
        let broken = |error: quick_xml::Error| {
            let read = usize::try_from(reader.buffer_position()).unwrap_or(usize::MAX);
            let line = 1 + text.bytes().take(read).filter(|&byte| byte == b'\n').count();
            format!("the XML is faulty by line {line}: {error}")
        };
        match event.map_err(broken)? {
            Event::Start(_) if open.len() == DEEPEST => return Err("its elements are past the limit of 40 deep".into()),
            Event::Start(start) => open.push(Element::open(&start).map_err(broken)?),
            Event::Text(more) => open.last_mut().into_iter().for_each(|inner| inner.text += &more.xml10_content()),
            Event::CData(more) => open.last_mut().into_iter().for_each(|inner| inner.text += &more.xml10_content()),
            Event::End(_) => match (open.pop(), open.last_mut()) {
                (Some(inner), Some(outer)) => outer.adopt(inner),
                (root, _) => return Ok(root.map(|root| root.fields).unwrap_or_default().into()),
            },
            Event::Eof => return Err("the XML ends early, as if the file were cut short".into()),
            _ => {}
        }
    }
}
