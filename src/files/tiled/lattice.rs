//! Where a Tiled map's tiles and pixels lie among pointy-top cells.

use super::format::TiledMap;
use crate::data::brief;
use crate::hex::Hex;

/// The farthest column or row of a tile, either way.
pub(super) const FARTHEST: i32 = 100_000_000;

/// In Tiled, every second row or column is shifted by half a tile. Here both are called *lines*.
pub(super) struct Lattice {
    /// Whether the lines are columns, so that the hexes are flat-topped and the map is given a quarter turn.
    pub is_turned: bool,
    /// 1 if the odd lines are the shifted ones, and else 0.
    shifted: i32,
    /// The pixels of a tile along a line and across it, and those from one line to the next.
    along: f64,
    across: f64,
    pitch: f64,
}

impl Lattice {
    pub fn of(map: &TiledMap) -> Result<Self, String> {
        let shape = match map.orientation.as_str() {
            "hexagonal" => None,
            "orthogonal" => Some("square (orthogonal)".to_owned()),
            "staggered" => Some("isometric (staggered)".to_owned()),
            "" => return Err("this is not a Tiled map; if it is a tileset, give the map that uses it".into()),
            other => Some(brief(other)),
        };
        if let Some(shape) = shape {
            return Err(format!("this map's tiles are {shape}, and only hexagonal maps can be imported"));
        }
        let is_turned = map.staggeraxis == "x";
        let (along, across) = if is_turned { (map.tileheight, map.tilewidth) } else { (map.tilewidth, map.tileheight) };
        let pitch = across.saturating_sub(map.hexsidelength) / 2 + map.hexsidelength;
        let [along, across, pitch] = [along & !1, across, pitch].map(|pixels| f64::from(pixels.max(1)));
        Ok(Self { is_turned, shifted: i32::from(map.staggerindex != "even"), along, across, pitch })
    }

    /// The cell of the tile in a column and a row, each within [`FARTHEST`].
    pub fn cell(&self, x: i32, y: i32) -> Hex {
        let (place, line) = if self.is_turned { (y, x) } else { (x, y) };
        let halves = i64::from(2 * place + i32::from(line & 1 == self.shifted));
        // Running the line backward makes the swap of axes a turn, and not a mirror.
        Hex::from_column(if self.is_turned { -halves } else { halves } + i64::from(1 - self.shifted), line)
    }

    /// The cell whose middle is nearest to a pixel.
    #[allow(clippy::cast_possible_truncation, reason = "it is clamped first")]
    pub fn cell_under(&self, x: f64, y: f64) -> Hex {
        let (along, across) = if self.is_turned { (y, x) } else { (x, y) };
        let whole = |number: f64| number.floor().clamp((-FARTHEST).into(), FARTHEST.into()) as i32;
        let nearest_in = |line: i32| {
            let start = if line & 1 == self.shifted { self.along / 2.0 } else { 0.0 };
            let place = whole((along - start) / self.along);
            let middle =
                (start + (f64::from(place) + 0.5) * self.along, f64::from(line) * self.pitch + self.across / 2.0);
            ((along - middle.0).hypot(across - middle.1), place, line)
        };
        let line = whole((across - self.across / 2.0) / self.pitch);
        let (_, place, line) = std::cmp::min_by(nearest_in(line), nearest_in(line + 1), |a, b| a.0.total_cmp(&b.0));
        if self.is_turned { self.cell(line, place) } else { self.cell(place, line) }
    }
}
