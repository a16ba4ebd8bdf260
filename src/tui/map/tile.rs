//! How a terrain is drawn.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::glyph::Symbol;
use crate::content::{Rgb, Terrain};
use crate::tui::GlyphSet;
use crate::tui::look::{Look, mix};

pub(super) struct Tile<'a> {
    pub glyphs: [&'a str; 2],
    /// What is left of it in each column when a mark takes the other.
    pub halves: [&'a str; 2],
    /// What stands before the digit of a height.
    pub sign: char,
    /// The inside of a larger cell.
    pub art: [[Symbol<'a>; 6]; 2],
    pub color: Rgb,
    pub background: Rgb,
}

fn halves(key: &str) -> [&str; 2] {
    let first = key.graphemes(true).next().unwrap_or_default();
    [first, &key[first.len()..]]
}

/// The author's art if the glyphs in force can show it, and else the key: all over a wall, and twice on other ground.
fn art<'a>(terrain: &Terrain, key: [&'a str; 2], set: GlyphSet) -> [[Symbol<'a>; 6]; 2] {
    if let [top, bottom] = &terrain.art[..]
        && (set == GlyphSet::Unicode || (set == GlyphSet::Ascii && top.is_ascii() && bottom.is_ascii()))
    {
        return [top, bottom].map(|row| std::array::from_fn(|x| Symbol::Char(row.chars().nth(x).unwrap_or(' '))));
    }
    [1, 3].map(|start| {
        std::array::from_fn(|x| match x {
            _ if terrain.wall => Symbol::Text(key[x % 2]),
            _ if (start..start + 2).contains(&x) => Symbol::Text(key[x - start]),
            _ => Symbol::Char(' '),
        })
    })
}

impl<'a> Tile<'a> {
    pub fn new(terrain: &'a Terrain, sign: char, look: &Look) -> Self {
        let glyphs = halves(match (look.glyphs.set, &terrain.kanji) {
            (GlyphSet::Kanji, Some(kanji)) => kanji,
            _ => &terrain.key,
        });
        let narrow = Some(halves(&terrain.key)).filter(|[first, _]| first.width() == 1).unwrap_or([" "; 2]);
        let (theme, color, is_bare) = (&look.theme, look.theme.terrain_color(terrain), terrain.key.trim().is_empty());
        // Open ground stays faint and walls are solid, so that everything else reads as shapes between them.
        let strength = match (terrain.wall, is_bare) {
            (true, _) => theme.ground.saturating_add(theme.ground / 2),
            (false, true) => theme.ground / 2,
            (false, false) => theme.ground,
        };
        let art = art(terrain, if is_bare { [" "; 2] } else { glyphs }, look.glyphs.set);
        Self { glyphs, halves: narrow, sign, art, color, background: mix(theme.paper, color, strength) }
    }
}
