//! The values of maps and tables that have a syntax of their own.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, DeserializeSeed, EnumAccess, IgnoredAny, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::data::numbers::{PAST_LIMIT, checked, within};
use crate::hex::Hex;
use crate::space::MAX_COORDINATE;

/// Exactly two whole numbers.
fn pair<'de, A: SeqAccess<'de>>(mut access: A, expected: &dyn de::Expected) -> Result<[i64; 2], A::Error> {
    let mut next = |place| access.next_element()?.ok_or_else(|| de::Error::invalid_length(place, expected));
    let numbers = [next(0)?, next(1)?];
    match access.next_element::<IgnoredAny>()? {
        Some(_) => Err(de::Error::invalid_length(3, expected)),
        None => Ok(numbers),
    }
}

/// A cell, as coordinates or as a legend key that the grid uses once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Place {
    /// `(q, r)`
    At(Hex),
    /// `"h1"`
    Key(String),
}

impl Place {
    /// Its coordinates, unless it is a legend key.
    pub const fn cell(&self) -> Option<Hex> {
        if let Self::At(at) = self { Some(*at) } else { None }
    }

    fn at<E: de::Error>(numbers: [i64; 2]) -> Result<Self, E> {
        let limit = i64::from(MAX_COORDINATE);
        let [q, r] = numbers.map(|number| {
            let message = || format!("{number} is outside the limit on coordinates, 1,000,000 either way");
            checked(number, -limit, limit).map_err(|_: E| E::custom(message()))
        });
        Ok(Self::At(Hex::new(q?, r?)))
    }
}

const A_CELL: &str = "a cell such as (2, 1), or a legend key in quotes";

/// A place, or the first number of one.
enum Opening {
    Place(Place),
    Number(i64),
}

impl<'de> Deserialize<'de> for Opening {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Reader;

        impl<'de> Visitor<'de> for Reader {
            type Value = Opening;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(A_CELL)
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Opening, E> {
                Ok(Opening::Number(number))
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<Opening, E> {
                Ok(Opening::Number(number.try_into().unwrap_or(i64::MAX)))
            }

            fn visit_str<E: de::Error>(self, key: &str) -> Result<Opening, E> {
                Ok(Opening::Place(Place::Key(key.to_owned())))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, access: A) -> Result<Opening, A::Error> {
                Place::at(pair(access, &self)?).map(Opening::Place)
            }
        }

        deserializer.deserialize_any(Reader)
    }
}

impl<'de> Deserialize<'de> for Place {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Opening::deserialize(deserializer)? {
            Opening::Place(place) => Ok(place),
            Opening::Number(number) => Err(de::Error::invalid_type(de::Unexpected::Signed(number), &A_CELL)),
        }
    }
}

/// The most cells in an area.
pub const MAX_AREA: usize = 10_000;

/// Some cells. A legend key stands for every cell that the grid uses it on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Area {
    /// `(q, r)` or `"v1"`
    One(Place),
    /// `[(q, r), "v1"]`
    List(Vec<Place>),
    /// `(around: (q, r), radius: 2)`
    Disc(Disc),
}

/// The cells within a distance of one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Disc {
    /// The cell in the middle.
    pub around: Place,
    /// The distance.
    #[serde(deserialize_with = "within::<0, 50, _, _>")]
    pub radius: u32,
}

impl Area {
    /// The cells that it names by their coordinates. Once a battle is set up, that is all of them.
    pub fn cells(&self) -> impl Iterator<Item = Hex> {
        let places = match self {
            Self::One(place) => std::slice::from_ref(place),
            Self::List(places) => places,
            Self::Disc(_) => &[],
        };
        places.iter().filter_map(Place::cell)
    }
}

impl<'de> Deserialize<'de> for Area {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Reader;

        impl<'de> Visitor<'de> for Reader {
            type Value = Area;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(
                    "a cell such as (2, 1), a legend key in quotes, a list of those, or (around: CELL, radius: N)",
                )
            }

            fn visit_str<E: de::Error>(self, key: &str) -> Result<Area, E> {
                Ok(Area::One(Place::Key(key.to_owned())))
            }

            fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<Area, A::Error> {
                Disc::deserialize(MapAccessDeserializer::new(access)).map(Area::Disc)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Area, A::Error> {
                let mut places = match access.next_element()? {
                    None => return Err(de::Error::invalid_length(0, &self)),
                    Some(Opening::Place(first)) => vec![first],
                    Some(Opening::Number(q)) => {
                        let r = access.next_element()?.ok_or_else(|| de::Error::invalid_length(1, &self))?;
                        let is_whole = access.next_element::<IgnoredAny>()?.is_none();
                        return if is_whole {
                            Place::at([q, r]).map(Area::One)
                        } else {
                            Err(de::Error::invalid_length(3, &self))
                        };
                    }
                };
                while let Some(place) = access.next_element()? {
                    if places.len() == MAX_AREA {
                        return Err(de::Error::custom(format!("this area is {PAST_LIMIT} 10,000 cells")));
                    }
                    places.push(place);
                }
                Ok(Area::List(places))
            }
        }

        deserializer.deserialize_any(Reader)
    }
}

/// The name of a trait where a class, a unit or a gift lists it: a bare word, such as `Control`.
#[derive(Clone, Debug, Eq)]
pub struct TraitName(pub String);

impl PartialEq for TraitName {
    fn eq(&self, other: &Self) -> bool {
        crate::data::same_name(&self.0, &other.0)
    }
}

impl Serialize for TraitName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Serde writes a bare word only if it is known when the program is built.
        let is_plain =
            self.0.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') && !self.0.starts_with(char::is_numeric);
        let word = if is_plain { self.0.clone() } else { format!("r#{}", self.0) };
        ron::value::RawValue::from_ron(&word).map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TraitName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Clone, Copy)]
        struct Reader;

        impl<'de> Visitor<'de> for Reader {
            type Value = TraitName;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("the name of a trait")
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<TraitName, E> {
                Ok(TraitName(word.to_owned()))
            }

            fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<TraitName, A::Error> {
                let (name, variant) = access.variant_seed(self)?;
                variant.unit_variant().map(|()| name)
            }
        }

        impl<'de> DeserializeSeed<'de> for Reader {
            type Value = TraitName;

            fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<TraitName, D::Error> {
                deserializer.deserialize_identifier(self)
            }
        }

        deserializer.deserialize_enum("Trait", &[], Reader)
    }
}

/// The nearest and the farthest distance that a weapon reaches. One number stands for both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WeaponRange(pub u8, pub u8);

impl WeaponRange {
    /// The longest reach.
    pub const MAX: u8 = 8;
}

impl Default for WeaponRange {
    fn default() -> Self {
        Self(1, 1)
    }
}

impl Serialize for WeaponRange {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.0, self.1).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for WeaponRange {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Reader;

        fn range<E: de::Error>([near, far]: [i64; 2]) -> Result<WeaponRange, E> {
            let near: u8 = checked(near, 1, WeaponRange::MAX.into())?;
            Ok(WeaponRange(near, checked(far, near.into(), WeaponRange::MAX.into())?))
        }

        impl<'de> Visitor<'de> for Reader {
            type Value = WeaponRange;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a distance such as 2, or the nearest and farthest such as (1, 2)")
            }

            fn visit_u64<E: de::Error>(self, distance: u64) -> Result<WeaponRange, E> {
                range([distance.try_into().unwrap_or(i64::MAX); 2])
            }

            fn visit_seq<A: SeqAccess<'de>>(self, access: A) -> Result<WeaponRange, A::Error> {
                range(pair(access, &self)?)
            }
        }

        deserializer.deserialize_any(Reader)
    }
}
