//! The terrains, classes, traits, statuses and abilities in force, and the stats that they give a unit.

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthChar;

use super::class::Class;
use super::gift::Gift;
use super::kinds::MoveType;
use super::sets::{EntrySet, Knacks};
use super::stats::{Patch, Stat, Stats};
use super::terrain::{Terrain, fits_a_cell, is_drawable, normal_key};
use super::traits::{Ability, Side, Status, Trait};
use super::unit::UnitSpec;
use super::values::{TraitName, WeaponRange};
use crate::data::numbers::is_default;
use crate::data::same_name;
use crate::space::Field;

/// The most terrains, and the most classes.
pub(crate) const MAX_ENTRIES: usize = 256;
/// How many classes may be like each other in a row.
const LONGEST_LIKENESS: usize = 16;

/// Entries for the tables, as files give them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Tables", deny_unknown_fields)]
#[allow(missing_docs, reason = "the fields are the tables")]
pub struct Entries {
    pub terrains: Vec<Terrain>,
    pub classes: Vec<Class>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub traits: Vec<Trait>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub statuses: Vec<Status>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Vec<Ability>,
}

/// The tables in force. Units and cells name their entries by their places here.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Entries", into = "Entries")]
pub struct Tables {
    entries: Entries,
    class_stats: Vec<Stats>,
    /// The traits with a term on each [`Side`] of a blow.
    with_terms: [EntrySet; 3],
}

impl From<Entries> for Tables {
    fn from(entries: Entries) -> Self {
        Self::default().merged(&entries)
    }
}

impl From<Tables> for Entries {
    fn from(tables: Tables) -> Self {
        tables.entries
    }
}

/// `old` with each of `new` in place of the entry of its name, or else at the end while there is room.
fn merged<T: Clone>(old: &[T], new: impl Iterator<Item = T>, name: fn(&T) -> &String, most: usize) -> Vec<T> {
    let mut all = old.to_vec();
    for entry in new {
        match all.iter().position(|other| same_name(name(other), name(&entry))) {
            Some(replaced) => all[replaced] = entry,
            None if all.len() < most => all.push(entry),
            None => break,
        }
    }
    all
}

/// A terrain that is safe to draw, whatever a stored file has put in its keys.
fn drawable(terrain: &Terrain) -> Terrain {
    let key = if is_drawable(&terrain.key) { terrain.key.clone() } else { "??".into() };
    let art = if fits_a_cell(&terrain.art) { terrain.art.clone() } else { Vec::new() };
    Terrain { key, art, kanji: terrain.kanji.clone().filter(|kanji| is_drawable(kanji)), ..terrain.clone() }
}

impl Tables {
    /// These tables with more entries, unchecked. A name in them that names nothing does nothing.
    pub fn merged(&self, new: &Entries) -> Self {
        let (old, few) = (&self.entries, EntrySet::CAPACITY);
        let whole = |class: &Class| {
            self.completed(class, &new.classes).unwrap_or_else(|| Class { like: None, ..class.clone() })
        };
        let entries = Entries {
            terrains: merged(&old.terrains, new.terrains.iter().map(drawable), |it| &it.name, MAX_ENTRIES),
            classes: merged(&old.classes, new.classes.iter().map(whole), |it| &it.name, MAX_ENTRIES),
            traits: merged(&old.traits, new.traits.iter().cloned(), |it| &it.name, few),
            statuses: merged(&old.statuses, new.statuses.iter().cloned(), |it| &it.name, few),
            abilities: merged(&old.abilities, new.abilities.iter().cloned(), |it| &it.name, few),
        };
        let has_term = |side: Side, place: usize| entries.traits[place].terms.iter().any(|term| term.on == side);
        let with_terms =
            Side::ALL.map(|side| (0..entries.traits.len()).filter(|&place| has_term(side, place)).collect());
        let mut tables = Self { entries, class_stats: Vec::new(), with_terms };
        let stats =
            |class: &Class| tables.patched(Stats::plain(class.move_type.unwrap_or(MoveType::Foot)), &class.stats);
        tables.class_stats = tables.classes().iter().map(stats).collect();
        tables
    }

    /// One of the `new` classes with all that it takes from others, unless what it is like cannot be found.
    pub(super) fn completed(&self, class: &Class, new: &[Class]) -> Option<Class> {
        let (mut whole, mut last) = (class.clone(), class);
        for _ in 0..LONGEST_LIKENESS {
            let Some(like) = &last.like else { return Some(whole) };
            // A class that is like its own name changes the one that it replaces.
            let sibling = new.iter().find(|other| same_name(&other.name, like) && !same_name(like, &last.name));
            last = sibling.or_else(|| self.class_named(like).map(|place| &self.classes()[place]))?;
            whole = whole.over(last);
        }
        None
    }

    /// All of its entries.
    pub const fn entries(&self) -> &Entries {
        &self.entries
    }

    /// Every terrain. A field's terrain number is its place here.
    pub fn terrains(&self) -> &[Terrain] {
        &self.entries.terrains
    }

    /// Every class.
    pub fn classes(&self) -> &[Class] {
        &self.entries.classes
    }

    /// Every trait.
    pub fn traits(&self) -> &[Trait] {
        &self.entries.traits
    }

    /// Every status.
    pub fn statuses(&self) -> &[Status] {
        &self.entries.statuses
    }

    /// Every ability.
    pub fn abilities(&self) -> &[Ability] {
        &self.entries.abilities
    }

    /// The traits that have a term on one side of a blow.
    #[inline]
    pub(crate) const fn with_terms(&self, side: Side) -> EntrySet {
        self.with_terms[side as usize]
    }

    /// The level field of the terrain with this name, in any letter case.
    pub fn field_named(&self, name: &str) -> Option<Field> {
        self.fields().find(|(terrain, _)| same_name(&terrain.name, name)).map(|(_, field)| field)
    }

    /// Every terrain with its level field.
    pub fn fields(&self) -> impl Iterator<Item = (&Terrain, Field)> {
        let field = |terrain: &Terrain, id| if terrain.wall { Field::wall(id) } else { Field::open(id) };
        self.terrains().iter().zip(0..=u8::MAX).map(move |(terrain, id)| (terrain, field(terrain, id)))
    }

    /// For each terrain, what stands before the digit of a height, as in `[&1]`. It is the first character of its key
    /// where that could mean nothing else.
    pub fn height_signs(&self) -> Vec<char> {
        let starts_a_key = |terrain: &Terrain| match terrain.key.chars().collect::<Vec<_>>()[..] {
            [sign, '1'..='9'] => Some(sign),
            _ => None,
        };
        let mut taken: Vec<char> = self.terrains().iter().filter_map(starts_a_key).collect();
        let sign_of = |terrain: &Terrain| {
            let own = normal_key(&terrain.key);
            let spare = ('a'..='z').chain('A'..='Z').chain('\u{100}'..='\u{2af}');
            let mut all = own.chars().chain(terrain.name.chars().take(1)).chain(spare);
            let sign = all.find(|sign| sign.width() == Some(1) && !taken.contains(sign)).unwrap_or('?');
            taken.push(sign);
            sign
        };
        self.terrains().iter().map(sign_of).collect()
    }

    /// The place of the class with this name, in any letter case.
    pub fn class_named(&self, name: &str) -> Option<usize> {
        self.classes().iter().position(|class| same_name(&class.name, name))
    }

    /// The place of the trait with this name, in any letter case.
    pub fn trait_named(&self, name: &str) -> Option<usize> {
        self.traits().iter().position(|one| same_name(&one.name, name))
    }

    /// The place of the status with this name, in any letter case.
    pub fn status_named(&self, name: &str) -> Option<usize> {
        self.statuses().iter().position(|status| same_name(&status.name, name))
    }

    /// The place of the ability with this name, in any letter case.
    pub fn ability_named(&self, name: &str) -> Option<usize> {
        self.abilities().iter().position(|ability| same_name(&ability.name, name))
    }

    /// The stats of each class, in the order of [`classes`](Self::classes).
    pub fn class_stats(&self) -> &[Stats] {
        &self.class_stats
    }

    /// The stats of a unit, if its class is here.
    pub fn stats_of(&self, unit: &UnitSpec) -> Option<Stats> {
        let stats = self.patched(self.class_stats[self.class_named(&unit.class)?], &unit.stats);
        Some(Stats { max_hp: stats.max_hp.max(unit.hp.unwrap_or(1)), ..stats })
    }

    /// The traits that a patch names.
    pub fn traits_in(&self, patch: &Patch) -> EntrySet {
        patch.traits.iter().flatten().filter_map(|name| self.trait_named(&name.0)).collect()
    }

    /// `stats` with a patch's numbers in place of its own, and the patch's traits and abilities besides.
    fn patched(&self, mut stats: Stats, patch: &Patch) -> Stats {
        patch.numbers().for_each(|(stat, value)| stats.set(stat, value));
        stats.range = patch.range.map_or(stats.range, |WeaponRange(near, far)| (near, far));
        stats.traits = stats.traits.union(self.traits_in(patch));
        let abilities = patch.abilities.iter().flatten().filter_map(|name| self.ability_named(name));
        stats.abilities = stats.abilities.union(abilities.collect());
        stats.knacks = Knacks::default();
        for one in stats.traits.iter().map(|place| &self.traits()[place]) {
            one.knack.into_iter().for_each(|knack| stats.knacks.set(knack, true));
            stats.knacks.splashes |= one.splash.is_some();
            stats.knacks.backs_allies |= one.terms.iter().any(|term| term.on == Side::Allies);
            stats.knacks.note_triggers(&one.triggers);
        }
        stats
    }

    /// The values that a gift's changes come to, none below `floor`.
    fn values_after(stats: &Stats, gift: &Gift, floor: fn(Stat) -> i16) -> Patch {
        let range =
            gift.stats.range.map(|WeaponRange(near, far)| WeaponRange(near.min(stats.range.0), far.max(stats.range.1)));
        let changes = gift.stats.numbers().filter(|&(_, change)| change != 0);
        changes.fold(Patch { numbers: Default::default(), range, ..gift.stats.clone() }, |patch, (stat, change)| {
            patch.with(stat, (stats.get(stat) + change).clamp(floor(stat), stat.spec().most))
        })
    }

    /// `stats` after a gift that is for good. It leaves a unit able to move and to see.
    pub fn gifted(&self, stats: Stats, gift: &Gift) -> Stats {
        self.patched(stats, &Self::values_after(&stats, gift, |stat| stat.spec().floor))
    }

    /// What stats become while a status lasts.
    pub fn afflicted(&self, before: Stats, status: &Status) -> Stats {
        self.patched(before, &Self::values_after(&before, &status.gift, |stat| stat.spec().least))
    }

    /// Writes a gift into a unit of a map.
    pub fn give(&self, gift: &Gift, unit: &mut UnitSpec) {
        let Some(now) = self.stats_of(unit) else { return };
        let mut after = Self::values_after(&now, gift, |stat| stat.spec().floor);
        let is_new = |name: &&TraitName| self.trait_named(&name.0).is_none_or(|place| !now.traits.contains(place));
        let traits = unit.stats.traits.iter().flatten().chain(gift.stats.traits.iter().flatten().filter(is_new));
        let abilities = [&unit.stats.abilities, &gift.stats.abilities].into_iter().flatten().flatten();
        after.traits = Some(traits.cloned().collect::<Vec<_>>()).filter(|all| !all.is_empty());
        after.abilities = Some(abilities.cloned().collect::<Vec<_>>()).filter(|all| !all.is_empty());
        unit.stats = after.over(&unit.stats);
    }
}
