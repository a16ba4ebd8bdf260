//! What an authored campaign has that a run has not: its heroes, and the ways from one chapter to the next.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::condition::Condition;
use super::effect::MAX_LISTED;
use super::kinds::Team;
use super::stats::{Patch, Stat, with_listed_stats, with_stats};
use super::unit::UnitSpec;
use crate::data::numbers::{Bounded, at_most, is_default};

/// The most chapters in a campaign.
pub const MAX_CHAPTERS: usize = 99;
/// The most heroes that a campaign begins with.
pub const MAX_HEROES: usize = 32;

with_stats! {
    /// One of those that a campaign begins with. A number that it leaves out comes from its class.
    pub struct Hero(name: "Hero", hp: "hp", changes: false) {
        /// Its name, which no other hero has.
        pub name: String,
        /// The name of its class.
        pub class: String,
        /// Whether a chapter is lost when it dies.
        #[serde(default, skip_serializing_if = "is_default")]
        pub must_live: bool,
    }
}

impl Hero {
    /// The hero as a map would place it.
    pub fn spec(&self) -> UnitSpec {
        let (name, stats) = (Some(self.name.clone()), self.stats.clone());
        UnitSpec { name, stats, must_live: self.must_live, ..UnitSpec::new(&self.class, Team::Player) }
    }
}

/// A way from one chapter to another. The name of a file alone is one too.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Sequel {
    /// The file of the other chapter.
    pub to: String,
    /// What the player reads of it before choosing. By default, that chapter's briefing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    /// What must be true of the flags for it to be offered.
    #[serde(
        default,
        rename = "if",
        deserialize_with = "at_most::<MAX_LISTED, _, _>",
        skip_serializing_if = "is_default"
    )]
    pub conditions: Vec<Condition>,
}

impl Serialize for Sequel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Sequel {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Reader;

        impl<'de> Visitor<'de> for Reader {
            type Value = Sequel;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a chapter's file in quotes, or (to: FILE, text: TEXT)")
            }

            fn visit_str<E: de::Error>(self, file: &str) -> Result<Sequel, E> {
                Ok(Sequel { to: file.to_owned(), ..Sequel::default() })
            }

            fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<Sequel, A::Error> {
                Sequel::deserialize(MapAccessDeserializer::new(access))
            }
        }

        deserializer.deserialize_any(Reader)
    }
}

/// The name of a chapter's file in the one spelling that all of its spellings are compared in.
pub(crate) fn chapter_key(file: &str) -> String {
    let file = file.trim().replace('\\', "/").to_lowercase();
    file.trim_start_matches("./").trim_end_matches(".ron").to_owned()
}
