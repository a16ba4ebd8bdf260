//! The values of a map that have a syntax of their own.

use std::fmt;

use serde::de::{self, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::data::numbers::checked;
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

impl<'de> Deserialize<'de> for Place {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Reader;

        impl<'de> Visitor<'de> for Reader {
            type Value = Place;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a cell such as (2, 1), or a legend key in quotes")
            }

            fn visit_str<E: de::Error>(self, key: &str) -> Result<Place, E> {
                Ok(Place::Key(key.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, access: A) -> Result<Place, A::Error> {
                let limit = i64::from(MAX_COORDINATE);
                let [q, r] = pair(access, &self)?.map(|number| {
                    let message = || format!("{number} is outside the limit on coordinates, 1,000,000 either way");
                    checked(number, -limit, limit).map_err(|_: A::Error| de::Error::custom(message()))
                });
                Ok(Place::At(Hex::new(q?, r?)))
            }
        }

        deserializer.deserialize_any(Reader)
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
