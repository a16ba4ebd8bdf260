//! The numbers of a unit. Each is spelled once, in `stat_table`, and a class, a unit and a gift all take that list.

use super::kinds::MoveType;
use super::sets::{EntrySet, Knack, Knacks};
use super::values::{TraitName, WeaponRange};
use crate::hex::{Cone, Direction};

/// Hands every stat but hit points to a macro. A line is: its variant, its field, its name in files and another
/// spelling, its word in a sentence, its least and most, the least that a gift leaves, and its default.
macro_rules! stat_table {
    ($then:ident! { $($first:tt)* }) => {
        $then! { $($first)* [
            /// Move points a turn.
            Move move_points "move" "move" "move" 0 99 1 None;
            /// Damage before defence.
            Attack attack "attack" "attack" "attack" 0 99 0 None;
            /// Taken off each blow.
            Defence defence "defence" "defense" "defence" 0 99 0 Some(0);
            /// Hit chance in percent, before terrain and cover.
            Hit hit "hit" "hit" "hit" 0 200 0 Some(90);
            /// What it restores to an ally; 0 if it is no healer.
            Heal heal "heal" "heal" "healing" 0 99 0 Some(0);
            /// The width of its cone, in sixths of a circle.
            Angle angle "angle" "angle" "cone" 0 6 1 Some(3);
            /// The length of its cone.
            Sight sight "sight" "sight" "sight" 0 32 1 Some(6);
            /// How far it hears.
            Hearing hearing "hearing" "hearing" "hearing" 0 32 0 Some(2);
        ] }
    };
}
pub(super) use stat_table;

macro_rules! declare_stats {
    ([$(#[$doc:meta] $stat:ident $field:ident $name:literal $alias:literal $word:literal $least:literal $most:literal $floor:literal $default:expr;)+]) => {
        /// One of a unit's numbers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Stat {
            /// Hit points when unhurt.
            Hp,
            $(#[$doc] $stat,)+
        }

        const SPECS: &[Spec] = &[
            Spec { name: "hp", word: "HP", least: 1, most: 999, floor: 1, default: None },
            $(Spec { name: $name, word: $word, least: $least, most: $most, floor: $floor, default: $default },)+
        ];

        impl Stat {
            /// Every stat.
            pub const ALL: [Self; SPECS.len()] = [Self::Hp, $(Self::$stat),+];
        }

        /// The numbers of a unit, with its traits and abilities.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct Stats {
            /// How it pays for terrain.
            pub move_type: MoveType,
            /// Hit points when unhurt.
            pub max_hp: u16,
            $(#[$doc] pub $field: u8,)+
            /// The nearest and farthest distance that its weapon reaches.
            pub range: (u8, u8),
            /// Its traits, by their places in the table.
            pub traits: EntrySet,
            /// Its abilities, by their places in the table.
            pub abilities: EntrySet,
            /// What its traits come to, so that the rules need not look each one up.
            pub(crate) knacks: Knacks,
        }

        impl Stats {
            /// A unit with every default, and the least of what has none.
            pub(super) fn plain(move_type: MoveType) -> Self {
                let (traits, abilities, knacks) = Default::default();
                Self { move_type, max_hp: 1, $($field: $default.unwrap_or($least),)+ range: (1, 1), traits, abilities, knacks }
            }

            /// One of its numbers.
            pub fn get(&self, stat: Stat) -> i16 {
                match stat {
                    Stat::Hp => self.max_hp.cast_signed(),
                    $(Stat::$stat => self.$field.into(),)+
                }
            }

            pub(super) fn set(&mut self, stat: Stat, value: i16) {
                let value = value.clamp(stat.spec().least, stat.spec().most).unsigned_abs();
                match stat {
                    Stat::Hp => self.max_hp = value,
                    $(Stat::$stat => self.$field = value.try_into().unwrap_or(u8::MAX),)+
                }
            }
        }
    };
}
stat_table!(declare_stats! {});

pub(super) struct Spec {
    pub name: &'static str,
    word: &'static str,
    pub least: i16,
    pub most: i16,
    /// A gift never takes it below this.
    pub floor: i16,
    pub default: Option<u8>,
}

impl Stat {
    pub(super) const fn spec(self) -> &'static Spec {
        &SPECS[self as usize]
    }

    /// What a sentence calls it.
    pub const fn word(self) -> &'static str {
        self.spec().word
    }

    /// The least that a file may give for it, as a value or as a change.
    pub(super) const fn least_written(self, is_change: bool) -> i16 {
        if is_change { -self.spec().most } else { self.spec().least }
    }
}

impl Stats {
    /// Whether one of its traits gives it a knack.
    #[inline]
    pub const fn has(&self, knack: Knack) -> bool {
        self.knacks.has(knack)
    }

    /// Whether its weapon reaches a cell `distance` away.
    #[inline]
    pub fn reaches(&self, distance: u32) -> bool {
        (self.range.0.into()..=self.range.1.into()).contains(&distance)
    }

    /// How far from its cell it could strike in one turn.
    #[inline]
    pub fn striking_distance(&self) -> u32 {
        u32::from(self.move_points) + u32::from(self.range.1)
    }

    /// Its cone when it looks in `facing`.
    #[inline]
    pub fn cone(&self, facing: Direction) -> Cone {
        Cone::clamped(facing, self.angle, self.sight)
    }
}

/// What a class, a unit or a gift says of a unit's stats. For a gift the numbers are changes, and else values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    pub(super) numbers: [Option<i16>; Stat::ALL.len()],
    /// The distances that the weapon reaches.
    pub range: Option<WeaponRange>,
    /// Traits, by name.
    pub traits: Option<Vec<TraitName>>,
    /// Abilities, by name.
    pub abilities: Option<Vec<String>>,
}

impl Patch {
    /// What it says of one number.
    pub const fn get(&self, stat: Stat) -> Option<i16> {
        self.numbers[stat as usize]
    }

    /// This patch with one number given.
    pub const fn with(mut self, stat: Stat, value: i16) -> Self {
        self.numbers[stat as usize] = Some(value);
        self
    }

    /// The numbers that it gives.
    pub fn numbers(&self) -> impl Iterator<Item = (Stat, i16)> {
        Stat::ALL.into_iter().filter_map(|stat| Some((stat, self.get(stat)?)))
    }

    /// This patch, with whatever it leaves out taken from `base`.
    pub(super) fn over(&self, base: &Self) -> Self {
        Self {
            numbers: Stat::ALL.map(|stat| self.get(stat).or(base.get(stat))),
            range: self.range.or(base.range),
            traits: self.traits.clone().or_else(|| base.traits.clone()),
            abilities: self.abilities.clone().or_else(|| base.abilities.clone()),
        }
    }
}

/// Declares a struct whose file form has the fields of a [`Patch`] beside its own. `hp` is what it calls hit points,
/// and `changes` says whether its numbers are changes.
macro_rules! with_stats {
    ($($all:tt)+) => { $crate::content::stats::stat_table!(with_listed_stats! { { $($all)+ } }); };
}
pub(super) use with_stats;

macro_rules! with_listed_stats {
    ({
        #[doc = $about:literal]
        pub struct $struct:ident(name: $title:literal, hp: $hp:literal, changes: $changes:literal) {
            $($(#[doc = $own_doc:literal])+ $(#[serde($($serde:tt)*)])? pub $own:ident: $type:ty,)*
        }
    } [$(#[$doc:meta] $stat:ident $field:ident $name:literal $alias:literal $word:literal $least:literal $most:literal $floor:literal $default:expr;)+]) => {
        #[doc = $about]
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(from = "Written", into = "Written")]
        pub struct $struct {
            $($(#[doc = $own_doc])+ pub $own: $type,)*
            /// What it says of the stats.
            pub stats: Patch,
        }

        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(rename = $title, deny_unknown_fields)]
        struct Written {
            $($(#[serde($($serde)*)])? $own: $type,)*
            #[serde(default, rename = $hp, skip_serializing_if = "Option::is_none")]
            most_hp: Option<Bounded<{ Stat::Hp.least_written($changes) }, { Stat::Hp.spec().most }>>,
            $(
                #[serde(default, rename = $name, alias = $alias, skip_serializing_if = "Option::is_none")]
                $field: Option<Bounded<{ Stat::$stat.least_written($changes) }, $most>>,
            )+
            #[serde(default, skip_serializing_if = "Option::is_none")]
            range: Option<$crate::content::values::WeaponRange>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            traits: Option<Vec<$crate::content::values::TraitName>>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            abilities: Option<Vec<String>>,
        }

        impl From<Written> for $struct {
            fn from(written: Written) -> Self {
                let numbers = [written.most_hp.map(|it| it.0), $(written.$field.map(|it| it.0)),+];
                let stats = Patch { numbers, range: written.range, traits: written.traits, abilities: written.abilities };
                Self { $($own: written.$own,)* stats }
            }
        }

        impl From<$struct> for Written {
            fn from(value: $struct) -> Self {
                Self {
                    $($own: value.$own,)*
                    most_hp: value.stats.get(Stat::Hp).map(Bounded),
                    $($field: value.stats.get(Stat::$stat).map(Bounded),)+
                    range: value.stats.range,
                    traits: value.stats.traits,
                    abilities: value.stats.abilities,
                }
            }
        }
    };
}
pub(super) use with_listed_stats;
