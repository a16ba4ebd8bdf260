//! Reading the words of an enum in any letter case, with serde's derive doing the rest.

use std::fmt;

use serde::de::value::StrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, Error, Visitor};

use crate::hex::position_of;

/// Reads one of some names as its place among them.
#[derive(Clone, Copy)]
struct Names(&'static [&'static str]);

impl Visitor<'_> for Names {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "one of {}", self.0.join(", "))
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<usize, E> {
        position_of(word, self.0).map_err(|_| E::unknown_variant(word, self.0))
    }
}

impl<'de> DeserializeSeed<'de> for Names {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

/// Gives the derived code of an enum each word in its own spelling.
pub(crate) struct AnyCase<D>(pub D);

/// One of serde's helpers, with the names that the enum has.
struct Respelling<T>(T, Names);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for AnyCase<D> {
    type Error = D::Error;

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.0.deserialize_enum(name, variants, Respelling(visitor, Names(variants)))
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct newtype_struct
        seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Respelling<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<V::Value, A::Error> {
        self.0.visit_enum(Respelling(access, self.1))
    }
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for Respelling<A> {
    type Error = A::Error;
    type Variant = A::Variant;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, A::Variant), A::Error> {
        let Self(access, names) = self;
        let (position, variant) = access.variant_seed(names)?;
        Ok((seed.deserialize(StrDeserializer::new(names.0[position]))?, variant))
    }
}

/// Completes an enum that derives `Serialize` and `Deserialize` with `#[serde(remote = "Self")]`, so that its words are
/// read in any letter case.
macro_rules! any_case {
    ($enum:ident $(<$param:ident>)?) => {
        impl$(<$param: serde::Serialize + std::fmt::Debug>)? serde::Serialize for $enum$(<$param>)? {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Self::serialize(self, serializer)
            }
        }

        impl<'de $(, $param: serde::Deserialize<'de>)?> serde::Deserialize<'de> for $enum$(<$param>)? {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::deserialize($crate::data::any_case::AnyCase(deserializer))
            }
        }
    };
}
pub(crate) use any_case;
