//! Importing Tiled maps. Every map here is made by the tests themselves.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use hexmarch::files::{Source, import_tiled};
use hexmarch::hex::Hex;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::arenas::load;
use crate::helpers::{assets, hexmarch};

const TILESET: &str = r#"<tileset firstgid="1" name="land"><tile id="0" type="Plain"/><tile id="1" class="FOREST"/>
    <tile id="2"><properties><property name="Terrain" value="sea"/></properties></tile>
    <tile id="3"><image source="art/lava pool.png"/></tile><tile id="4"><properties><property name="height" type="int" value="2"/></properties></tile></tileset>"#;

fn tmx(axis: &str, index: &str, inside: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map orientation="hexagonal" tilewidth="40" tileheight="40" hexsidelength="20" staggeraxis="{axis}" staggerindex="{index}">{inside}</map>"#
    )
}

fn layer(data: &str) -> String {
    format!(r#"<layer name="ground" width="3" height="2">{data}</layer>"#)
}

fn import(text: &str) -> Result<String, String> {
    import_tiled(&Source::new("t.tmx", text), Path::new("t.tmx"), assets().tables())
        .map_err(|faults| faults.to_string())
}

fn zlib(bytes: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    STANDARD.encode(encoder.finish().unwrap())
}

#[test]
fn cells_that_touch_in_tiled_touch_in_the_map_and_are_not_mirrored() {
    for (axis, index) in [("y", "odd"), ("y", "even"), ("x", "odd"), ("x", "even")] {
        // The middle of each tile in pixels, as Tiled draws it. An object there names the tile.
        let middle = |x: i32, y: i32| {
            let shift = |line: i32| 20 * i32::from((line.rem_euclid(2) == 1) == (index == "odd"));
            if axis == "y" { (40 * x + 20 + shift(y), 30 * y + 20) } else { (30 * x + 20, 40 * y + 20 + shift(x)) }
        };
        let pixels: Vec<(i32, i32)> = (-3..2).flat_map(|y| (-3..2).map(move |x| middle(x, y))).collect();
        let objects: Vec<_> = pixels
            .iter()
            .enumerate()
            .map(|(n, (x, y))| format!(r#"<object name="{n}" type="foot" x="{}" y="{}"/>"#, x + 9, y - 9))
            .collect();
        let chunk = format!(
            r#"<layer><data encoding="csv"><chunk x="-3" y="-3" width="5" height="5">{}</chunk></data></layer>"#,
            ["1"; 25].join(",")
        );
        let map = load(
            &import(&tmx(axis, index, &format!("{TILESET}{chunk}<objectgroup>{}</objectgroup>", objects.concat())))
                .unwrap(),
        );
        let cells: BTreeMap<usize, Hex> =
            map.battle.board().units().map(|(at, unit)| (unit.name.as_deref().unwrap().parse().unwrap(), at)).collect();
        assert_eq!((cells.len(), map.battle.board().ground().cell_count()), (25, 25));
        for (a, b) in (0..25).flat_map(|a| (0..25).map(move |b| (a, b))) {
            let apart = (pixels[a].0 - pixels[b].0).pow(2) + (pixels[a].1 - pixels[b].1).pow(2);
            assert_eq!(cells[&a].distance(cells[&b]) == 1, (1..=1600).contains(&apart), "{axis} {index}: {a} {b}");
        }
        let (along, down) = (cells[&4] - cells[&0], cells[&20] - cells[&0]);
        assert!(along.q * down.r - along.r * down.q > 0, "{axis} {index}");
    }
}

#[test]
fn every_encoding_gives_the_same_map_as_xml_and_as_json() {
    let tiles: [u32; 6] = [1, 0x8000_0002, 0x1000_0003, 0, 0x6000_0004, 4];
    let (bytes, csv) = (tiles.map(u32::to_le_bytes).concat(), tiles.map(|gid| gid.to_string()).join(",\n"));
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let packed = [
        ("", STANDARD.encode(&bytes)),
        ("zlib", zlib(&bytes)),
        ("gzip", STANDARD.encode(gzip.finish().unwrap())),
        ("zstd", STANDARD.encode(compress_to_vec(&bytes[..], CompressionLevel::Fastest))),
    ];
    let xml = |data: String| import(&tmx("y", "odd", &(TILESET.to_owned() + &layer(&data)))).unwrap();
    let expected = xml(format!(r#"<data encoding="csv">{csv}</data>"#));
    assert!(
        expected.contains("[  ][&&][~~]\n              [l1][l1]\n")
            && expected.contains("// lava pool, tile 3 of land"),
        "{expected}"
    );
    assert_eq!(xml(format!("<data>{}</data>", tiles.map(|gid| format!(r#"<tile gid="{gid}"/>"#)).concat())), expected);
    let json = |tiles: &str, data: String| {
        let map = r#""orientation":"hexagonal","staggeraxis":"y","staggerindex":"odd","tilewidth":40,"tileheight":40"#;
        import(&format!(r#"{{{map},"tilesets":[{{"firstgid":1,"name":"land",{tiles}}}],"layers":[{{"width":3,"height":2,{data}}}]}}"#)).unwrap()
    };
    let new = r#""tiles":[{"id":0,"type":"plain"},{"id":1,"class":"Forest"},{"id":2,"properties":[{"name":"type","value":"sea"}]},{"id":3,"image":"lava pool.png"}]"#;
    let old = r#""tiles":{"0":{"type":"plain"},"3":{"image":"lava pool.png"}},"tileproperties":{"1":{"terrain":"forest"},"2":{"terrain":"sea"}}"#;
    assert_eq!(json(old, format!(r#""data":[{csv}]"#)), expected);
    for (compression, text) in packed {
        assert_eq!(
            xml(format!("<data encoding=\"base64\" compression=\"{compression}\">\n  {text}\n</data>")),
            expected
        );
        assert_eq!(
            json(new, format!(r#""encoding":"base64","compression":"{compression}","data":"{text}""#)),
            expected
        );
    }
}

#[test]
fn layers_objects_tilesets_and_templates_come_together() {
    let (folder, csv) =
        (tempfile::tempdir().unwrap(), |tiles: &str| layer(&format!(r#"<data encoding="csv">{tiles}</data>"#)));
    let inside = [
        r#"<tileset firstgid="1" source="my tiles.tsx"/><tileset firstgid="20" name="men"><tile id="0" type="archer"/></tileset>"#.to_owned(),
        csv("1,1,2,1,3,2"),
        format!("<group>{}</group>", csv("0,2,4,0,0,5")),
        csv("3,3,3,3,3,3").replace("name=\"ground\"", "name=\"draft\" visible=\"0\""),
        r#"<objectgroup name="Player units" offsetx="10"><object name="Aya &amp; co" template="hero.tx" x="0" y="10"/></objectgroup>
        <objectgroup><object gid="20" x="40" y="40" width="40" height="40"/><object name="Knight" x="80" y="50"/><object name="Camera" x="1" y="1"/></objectgroup>"#.into(),
    ];
    let template = r#"<template><object type="Swordsman" width="20" height="20"><properties><property name="facing" value="DownRight"/></properties></object></template>"#;
    for (name, text) in [
        ("level.tmx", tmx("y", "odd", &inside.concat())),
        ("my tiles.tsx", TILESET.into()),
        ("hero.tx", template.into()),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let path = folder.path().join("level.tmx").display().to_string();
    let text = hexmarch(&["import", &path]).out;
    assert_eq!(load(&text).battle.board().units().count(), 2);
    insta::assert_snapshot!(text);
    for command in ["show", "check", "sim"] {
        assert!(hexmarch(&[command, &path]).err.contains("`hexmarch import "));
    }
}

#[test]
fn what_cannot_be_imported_is_refused_with_its_cause() {
    let sound = tmx("y", "odd", &(TILESET.to_owned() + &layer(r#"<data encoding="csv">1,1,1,1,1,1</data>"#)));
    let bomb = format!(r#"encoding="base64" compression="zlib">{}"#, zlib(&vec![1; 1 << 22]));
    let far =
        r#"<layer><data encoding="csv"><chunk x="5000" y="0" width="1" height="1">1</chunk></data></layer></map>"#;
    for (old, new, cause) in [
        ("hexagonal", "orthogonal", "square"),
        ("hexagonal", "isometric", "isometric"),
        ("name=\"land\"", "source=\"gone.tsx\"", "its tileset is missing: there is no file at ./gone.tsx"),
        ("encoding=\"csv\">1,1,1,1,1,1", &bomb, "unpacks past the limit"),
        ("width=\"3\" height=\"2\"", "width=\"90000\" height=\"90000\"", "past the limit of 1,000 rows"),
        ("</map>", far, "past the limit of 1,000 rows"),
        ("1,1,1,1,1,1", "1,1,1", "has 3 tiles, but its size calls for 6"),
        ("1,1,1,1,1,1", "0,0,0,0,0,0", "no tile"),
        ("</map>", "", "cut short"),
        ("</map>", &"<group>".repeat(100_000), "40 deep"),
    ] {
        let message = import(&sound.replace(old, new)).unwrap_err();
        assert!(message.contains(cause), "{cause}: {message}");
    }
}
