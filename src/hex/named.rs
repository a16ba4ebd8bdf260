//! Enums that people type by name, in any letter case.

use std::fmt;

use serde::de::{self, DeserializeSeed, EnumAccess, VariantAccess, Visitor};

/// A word that is none of an enum's names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of {}", expected.join(", "))]
pub struct UnknownName {
    /// The names that would have been understood.
    pub expected: &'static [&'static str],
}

/// Whether `word` is `name` but for letter case and hyphens, as `up-right` is `UpRight`.
pub(crate) fn same_word(word: &str, name: &str) -> bool {
    let is_hyphenated = || word.contains('-') && word.split('-').all(|part| !part.is_empty());
    word.eq_ignore_ascii_case(name) || (is_hyphenated() && word.replace('-', "").eq_ignore_ascii_case(name))
}

/// Reads one of the names as its position in the list.
#[derive(Clone, Copy)]
pub(crate) struct Names(pub &'static [&'static str]);

impl Names {
    pub(crate) fn position(self, word: &str) -> Option<usize> {
        self.0.iter().position(|name| same_word(word, name))
    }
}

impl<'de> Visitor<'de> for Names {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "one of {}", self.0.join(", "))
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<usize, E> {
        self.position(word).ok_or_else(|| E::unknown_variant(word, self.0))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<usize, A::Error> {
        let (position, variant) = access.variant_seed(self)?;
        variant.unit_variant()?;
        Ok(position)
    }
}

impl<'de> DeserializeSeed<'de> for Names {
    type Value = usize;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

/// Declares a field-less enum with `ALL`, `name`, `Display`, and case-blind `FromStr` and `Deserialize`.
macro_rules! named_enum {
    ($(#[$meta:meta])* $vis:vis enum $enum:ident { $($(#[$doc:meta])* $variant:ident,)+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        $(#[$meta])*
        $vis enum $enum { $($(#[$doc])* $variant,)+ }

        impl $enum {
            const NAMES: &'static [&'static str] = &[$(stringify!($variant)),+];

            /// Every value, in order.
            pub const ALL: [Self; Self::NAMES.len()] = [$(Self::$variant),+];

            /// The name that files use.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::hex::UnknownName;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                let position = $crate::hex::named::Names(Self::NAMES).position(word);
                position.map(|at| Self::ALL[at]).ok_or($crate::hex::UnknownName { expected: Self::NAMES })
            }
        }

        impl<'de> serde::Deserialize<'de> for $enum {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let names = $crate::hex::named::Names(Self::NAMES);
                Ok(Self::ALL[deserializer.deserialize_enum(stringify!($enum), Self::NAMES, names)?])
            }
        }
    };
}
pub(crate) use named_enum;
