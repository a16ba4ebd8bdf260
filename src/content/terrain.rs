//! One kind of terrain, as its table gives it.

use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::kinds::MoveType;
use crate::data::is_unprintable;
use crate::data::numbers::{checked, is_default, within};

/// The cost to enter a terrain: 1 to 99, or `"-"` for never.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost(pub Option<u8>);

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(cost) => serializer.serialize_u8(cost),
            None => serializer.serialize_str("-"),
        }
    }
}

impl<'de> Deserialize<'de> for Cost {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Reader;

        impl Visitor<'_> for Reader {
            type Value = Cost;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a cost of 1 to 99, or \"-\" for a terrain that cannot be entered")
            }

            fn visit_i64<E: de::Error>(self, cost: i64) -> Result<Cost, E> {
                let never = |_: E| E::custom(format!("a cost must be 1 to 99, not {cost}; \"-\" means cannot enter"));
                checked(cost, 1, 99).map(|cost| Cost(Some(cost))).map_err(never)
            }

            fn visit_u64<E: de::Error>(self, cost: u64) -> Result<Cost, E> {
                self.visit_i64(cost.try_into().unwrap_or(i64::MAX))
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Cost, E> {
                let dash = matches!(text.trim(), "-" | "\u{2013}" | "\u{2014}" | "\u{2212}");
                if dash { Ok(Cost(None)) } else { Err(E::invalid_value(de::Unexpected::Str(text), &self)) }
            }
        }

        deserializer.deserialize_any(Reader)
    }
}

/// What each move type pays to enter a terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "the fields are the move types")]
pub struct Costs {
    pub foot: Cost,
    pub armor: Cost,
    pub cavalry: Cost,
    pub flying: Cost,
}

impl Costs {
    /// The cost for one move type, if it can enter at all.
    pub const fn of(self, move_type: MoveType) -> Option<u8> {
        [self.foot, self.armor, self.cavalry, self.flying][move_type as usize].0
    }
}

/// A colour, written `"#rrggbb"` or `"#rgb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Rgb(pub [u8; 3]);

impl TryFrom<String> for Rgb {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.trim().strip_prefix('#').filter(|hex| hex.bytes().all(|digit| digit.is_ascii_hexdigit()));
        let six_digits = digits.and_then(|hex| match hex.len() {
            3 => Some(hex.chars().flat_map(|digit| [digit; 2]).collect()),
            6 => Some(hex.to_owned()),
            _ => None,
        });
        let number = six_digits.and_then(|hex| u32::from_str_radix(&hex, 16).ok());
        let [_, r, g, b] = number.ok_or("a colour is written \"#rrggbb\", such as \"#3a7d44\"")?.to_be_bytes();
        Ok(Self([r, g, b]))
    }
}

impl From<Rgb> for String {
    fn from(Rgb([r, g, b]): Rgb) -> Self {
        format!("#{r:02x}{g:02x}{b:02x}")
    }
}

/// One kind of terrain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    /// What maps call it.
    pub name: String,
    /// How it is drawn and typed in a grid: two columns.
    pub key: String,
    /// Another way to draw and type it: two columns.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kanji: Option<String>,
    /// How it is drawn in the larger cells: two rows of up to six narrow characters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub art: Vec<String>,
    /// The colour that themes mix its background from.
    #[serde(default, alias = "colour", skip_serializing_if = "is_default")]
    pub color: Option<Rgb>,
    /// What it costs to enter.
    pub cost: Costs,
    /// Whether it blocks sight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wall: bool,
    /// Whether, in fog, a unit on it is seen only from an adjacent cell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub conceals: bool,
    /// Taken off each blow at a unit on it.
    #[serde(
        default,
        alias = "defense",
        deserialize_with = "within::<0, 99, _, _>",
        skip_serializing_if = "is_default"
    )]
    pub defence: u8,
    /// Taken off the hit chance of each blow at a unit on it.
    #[serde(default, deserialize_with = "within::<0, 100, _, _>", skip_serializing_if = "is_default")]
    pub avoid: u8,
    /// Restored to a unit that starts its turn on it.
    #[serde(default, deserialize_with = "within::<0, 99, _, _>", skip_serializing_if = "is_default")]
    pub heal: u8,
}

impl Terrain {
    /// What stands for it in a grid.
    pub(super) fn keys(&self) -> impl Iterator<Item = String> {
        std::iter::once(&self.key).chain(&self.kanji).map(|key| normal_key(key))
    }
}

/// Whether a key can be drawn between a cell's brackets.
pub(super) fn is_drawable(key: &str) -> bool {
    key.width() == 2 && !key.contains(is_unprintable)
}

/// Whether art can be drawn in a larger cell. None at all can.
pub(super) fn fits_a_cell(art: &[String]) -> bool {
    let fits =
        |row: &String| row.chars().count() <= 6 && row.chars().all(|c| c.width() == Some(1) && !is_unprintable(c));
    art.is_empty() || (art.len() == 2 && art.iter().all(fits))
}

/// A key as it is compared: every kind of space is plain spaces of its width, and the two wave dashes are one.
pub(super) fn normal_key(key: &str) -> String {
    let mut normal = String::new();
    for c in key.chars() {
        match c {
            '～' => normal.push('〜'),
            _ if is_space(c) => normal.extend(std::iter::repeat_n(' ', c.width().unwrap_or(0))),
            _ => normal.push(c),
        }
    }
    normal
}

pub(super) fn is_space(c: char) -> bool {
    (c.is_whitespace() && !c.is_control()) || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
}
