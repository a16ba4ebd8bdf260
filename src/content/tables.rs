//! The tables of terrains and classes, as their files give them.

use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use unicode_width::UnicodeWidthStr;

use super::{MoveType, Stats, Trait, WeaponRange, normal_key};
use crate::data::numbers::{checked, is_default, within};
use crate::data::{Fault, Faults, Segment, brief, is_unprintable, same_name, under};
use crate::space::Field;

/// The most terrains, and the most classes.
pub(crate) const MAX_ENTRIES: usize = 256;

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

const fn default<const N: u8>() -> u8 {
    N
}

/// One kind of unit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    /// What maps call it.
    pub name: String,
    /// How it is drawn: one ASCII letter. By default, the first of its name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub letter: Option<String>,
    /// How it pays for terrain.
    pub move_type: MoveType,
    /// Move points a turn.
    #[serde(rename = "move", deserialize_with = "within::<0, 99, _, _>")]
    pub move_points: u8,
    /// Hit points.
    #[serde(deserialize_with = "within::<1, 999, _, _>")]
    pub hp: u16,
    /// Damage before defence.
    #[serde(deserialize_with = "within::<0, 99, _, _>")]
    pub attack: u8,
    /// Taken off each blow.
    #[serde(
        default,
        alias = "defense",
        deserialize_with = "within::<0, 99, _, _>",
        skip_serializing_if = "is_default"
    )]
    pub defence: u8,
    /// Hit chance in percent.
    #[serde(default = "default::<90>", deserialize_with = "within::<0, 200, _, _>")]
    pub hit: u8,
    /// The distances that its weapon reaches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub range: WeaponRange,
    /// What it restores to an ally.
    #[serde(default, deserialize_with = "within::<0, 99, _, _>", skip_serializing_if = "is_default")]
    pub heal: u8,
    /// The width of its cone, in sixths of a circle.
    #[serde(default = "default::<3>", deserialize_with = "within::<0, 6, _, _>")]
    pub angle: u8,
    /// The length of its cone.
    #[serde(default = "default::<6>", deserialize_with = "within::<0, 32, _, _>")]
    pub sight: u8,
    /// How far it hears.
    #[serde(default = "default::<2>", deserialize_with = "within::<0, 32, _, _>")]
    pub hearing: u8,
    /// Its special abilities.
    #[serde(default, skip_serializing_if = "is_default")]
    pub traits: Vec<Trait>,
    /// Its job and its counter, for the help page.
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
}

impl Class {
    /// The letter that stands for it, in upper case.
    pub fn letter(&self) -> char {
        self.letter.as_deref().unwrap_or(&self.name).trim().chars().next().unwrap_or('?').to_ascii_uppercase()
    }

    /// The numbers of a unit of this class.
    pub fn stats(&self) -> Stats {
        Stats {
            move_type: self.move_type,
            move_points: self.move_points,
            max_hp: self.hp,
            attack: self.attack,
            defence: self.defence,
            hit: self.hit,
            range: (self.range.0, self.range.1),
            heal: self.heal,
            angle: self.angle,
            sight: self.sight,
            hearing: self.hearing,
            traits: self.traits.iter().copied().collect(),
        }
    }
}

/// The terrains and classes in force.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    terrains: Vec<Terrain>,
    classes: Vec<Class>,
}

impl Tables {
    /// These tables with more entries. An entry with a name that is there already replaces the old one.
    pub fn extended(&self, terrains: &[Terrain], classes: &[Class]) -> Result<Self, Vec<Fault>> {
        let mut faults = Faults::default();
        let tables = self.extend(terrains, classes, &mut faults);
        faults.or(tables)
    }

    pub(crate) fn extend(&self, terrains: &[Terrain], classes: &[Class], faults: &mut Faults) -> Self {
        let tables = Self {
            terrains: merged(&self.terrains, terrains, "terrains", |terrain| &terrain.name, faults),
            classes: merged(&self.classes, classes, "classes", |class| &class.name, faults),
        };
        for (index, terrain) in terrains.iter().enumerate() {
            let place = [Segment::Field("terrains"), Segment::Index(index)];
            tables.check_key(terrain, &terrain.key, &under(&place, "key"), &terrains[index..], faults);
            if let Some(kanji) = &terrain.kanji {
                tables.check_key(terrain, kanji, &under(&place, "kanji"), &terrains[index..], faults);
            }
        }
        for (index, class) in classes.iter().enumerate() {
            let too_long = class.letter.as_ref().is_some_and(|letter| letter.trim().len() > 1);
            if too_long || !class.letter().is_ascii_alphabetic() {
                faults.add(&[Segment::Field("classes"), Segment::Index(index), Segment::Field("letter")], |place| {
                    Fault::new(place, "a class needs one letter, A to Z, as its case shows the team")
                        .help("give it one, such as `letter: \"K\"`")
                });
            }
        }
        tables
    }

    /// A clash is the fault of the later terrain, so those in `from_here_on` are not counted.
    fn check_key(
        &self,
        terrain: &Terrain,
        key: &str,
        place: &[Segment],
        from_here_on: &[Terrain],
        faults: &mut Faults,
    ) {
        let normal = normal_key(key);
        let clashes = |other: &&Terrain| other.keys().any(|key| key == normal) && !from_here_on.contains(other);
        if key.width() != 2 || key.contains(is_unprintable) {
            let message = format!("the key `{}` of {} must be two columns wide", brief(key), brief(&terrain.name));
            faults.add(place, |place| Fault::new(place, message));
        } else if let Some(other) = self.terrains.iter().find(clashes) {
            faults.add(place, |place| Fault::new(place, format!("`{key}` already stands for {}", brief(&other.name))));
        }
    }

    /// Every terrain. A field's terrain number is its place here.
    pub fn terrains(&self) -> &[Terrain] {
        &self.terrains
    }

    /// Every class. A unit's class number is its place here.
    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    /// The level field of the terrain with this name, in any letter case.
    pub fn field_named(&self, name: &str) -> Option<Field> {
        self.fields().find(|(terrain, _)| same_name(&terrain.name, name)).map(|(_, field)| field)
    }

    /// Every terrain with its level field.
    pub fn fields(&self) -> impl Iterator<Item = (&Terrain, Field)> {
        let field = |terrain: &Terrain, id| if terrain.wall { Field::wall(id) } else { Field::open(id) };
        self.terrains.iter().zip(0..=u8::MAX).map(move |(terrain, id)| (terrain, field(terrain, id)))
    }

    /// The number of the class with this name, in any letter case.
    pub fn class_named(&self, name: &str) -> Option<usize> {
        self.classes.iter().position(|class| same_name(&class.name, name))
    }
}

impl Terrain {
    /// What stands for it in a grid.
    pub(super) fn keys(&self) -> impl Iterator<Item = String> {
        std::iter::once(&self.key).chain(&self.kanji).map(|key| normal_key(key))
    }
}

fn merged<T: Clone>(old: &[T], new: &[T], part: &'static str, name: fn(&T) -> &String, faults: &mut Faults) -> Vec<T> {
    let mut all = old.to_vec();
    for (index, entry) in new.iter().enumerate() {
        let same = |other: &T| same_name(name(other), name(entry));
        let mut refuse = |message: String| {
            faults.add(&[Segment::Field(part), Segment::Index(index), Segment::Field("name")], |place| {
                Fault::new(place, message)
            });
        };
        if name(entry).trim().is_empty() {
            refuse("a name cannot be empty".to_owned());
        } else if new[..index].iter().any(same) {
            refuse(format!("`{}` is defined twice", brief(name(entry))));
        } else if let Some(replaced) = all.iter().position(same) {
            all[replaced] = entry.clone();
        } else if all.len() < MAX_ENTRIES {
            all.push(entry.clone());
        } else {
            refuse(format!("the limit is {MAX_ENTRIES} {part}"));
            break;
        }
    }
    all
}
