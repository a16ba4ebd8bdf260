//! Reading numbers and lists that have limits, so that the message names the limit.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Starts the message of every fault that ends reading at once.
pub(crate) const PAST_LIMIT: &str = "past the limit of";

pub(crate) fn checked<T: TryFrom<i64>, E: Error>(number: i64, min: i64, max: i64) -> Result<T, E> {
    let fitting = T::try_from(number).ok().filter(|_| (min..=max).contains(&number));
    fitting.ok_or_else(|| E::custom(format!("{number} is out of range: it must be {min} to {max}")))
}

pub(crate) fn within<'de, const MIN: i64, const MAX: i64, T: TryFrom<i64>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    checked(i64::deserialize(deserializer)?, MIN, MAX)
}

pub(crate) fn maybe_within<'de, const MIN: i64, const MAX: i64, T: TryFrom<i64>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    Option::<i64>::deserialize(deserializer)?.map(|number| checked(number, MIN, MAX)).transpose()
}

/// A number that is read only if it is within its limits.
#[derive(Clone, Copy, Serialize)]
#[serde(transparent)]
pub(crate) struct Bounded<const MIN: i16, const MAX: i16>(pub i16);

impl<'de, const MIN: i16, const MAX: i16> Deserialize<'de> for Bounded<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        checked(i64::deserialize(deserializer)?, MIN.into(), MAX.into()).map(Self)
    }
}

/// A shape's size. One that is too large is left for the builder to refuse, as that knows the limit.
pub(crate) fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match i64::deserialize(deserializer)? {
        ..0 => Err(D::Error::custom("a size cannot be negative")),
        size => Ok(u32::try_from(size).unwrap_or(u32::MAX)),
    }
}

/// A list that is refused as soon as it passes `MAX` entries.
pub(crate) fn at_most<'de, const MAX: usize, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    struct Bounded<T>(usize, PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Bounded<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list in square brackets")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Vec<T>, A::Error> {
            collect_at_most(self.0, || access.next_element())
        }
    }

    deserializer.deserialize_seq(Bounded(MAX, PhantomData))
}

/// The entries of a map in their order, repeats included so that they can be reported, up to `MAX` of them.
pub(crate) fn entries<'de, const MAX: usize, K: Deserialize<'de>, V: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<(K, V)>, D::Error> {
    struct Entries<K, V>(usize, PhantomData<(K, V)>);

    impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for Entries<K, V> {
        type Value = Vec<(K, V)>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("entries in curly brackets")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Self::Value, A::Error> {
            collect_at_most(self.0, || access.next_entry())
        }
    }

    deserializer.deserialize_map(Entries(MAX, PhantomData))
}

pub(crate) fn as_map<K: Serialize, V: Serialize, S: Serializer>(
    entries: &[(K, V)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
}

fn collect_at_most<T, E: Error>(most: usize, mut next: impl FnMut() -> Result<Option<T>, E>) -> Result<Vec<T>, E> {
    let mut list = Vec::new();
    while let Some(entry) = next()? {
        if list.len() == most {
            return Err(E::custom(format!("this list is {PAST_LIMIT} {} entries", grouped(most))));
        }
        list.push(entry);
    }
    Ok(list)
}

fn grouped(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
