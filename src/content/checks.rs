//! The checks on what an author adds to the tables, and on the names that anything else takes from them.

use super::class::Class;
use super::condition::Condition;
use super::effect::{Effect, Trigger, Whom};
use super::sets::EntrySet;
use super::stats::{Patch, Stat};
use super::tables::{Entries, MAX_ENTRIES, Tables};
use super::terrain::{Terrain, fits_a_cell, is_drawable, normal_key};
use super::traits::{Side, Status, Trait};
use crate::data::{Fault, Faults, Segment, brief, nth, same_name, under};

/// Each entry of one table with its place in the file.
fn placed<'a, T>(table: &'static str, entries: &'a [T]) -> impl Iterator<Item = ([Segment; 2], &'a T)> {
    entries.iter().enumerate().map(move |(index, entry)| ([Segment::Field(table), Segment::Index(index)], entry))
}

/// Checks that the `new` entries have names of their own, and that all of them found room in the `merged` table.
fn check_names<T>(
    table: &'static str,
    [new, merged]: [&[T]; 2],
    name: fn(&T) -> &String,
    most: usize,
    faults: &mut Faults,
) {
    for (index, (place, entry)) in placed(table, new).enumerate() {
        let (place, same) = (under(&place, "name"), |other: &T| same_name(name(other), name(entry)));
        if name(entry).trim().is_empty() {
            faults.refuse(&place, "a name cannot be empty");
        } else if new[..index].iter().any(same) {
            faults.refuse(&place, format!("`{}` is defined twice", brief(name(entry))));
        } else if !merged.iter().any(same) {
            return faults.refuse(&place, format!("the limit is {most} {table}"));
        }
    }
}

impl Tables {
    /// These tables with more entries. An entry with a name that is there already replaces the old one.
    pub fn extended(&self, new: &Entries) -> Result<Self, Vec<Fault>> {
        let mut faults = Faults::default();
        let tables = self.extend(new, &mut faults);
        faults.or(tables)
    }

    pub(crate) fn extend(&self, new: &Entries, faults: &mut Faults) -> Self {
        let (tables, few) = (self.merged(new), EntrySet::CAPACITY);
        check_names("terrains", [&new.terrains, tables.terrains()], |it| &it.name, MAX_ENTRIES, faults);
        check_names("classes", [&new.classes, tables.classes()], |it| &it.name, MAX_ENTRIES, faults);
        check_names("traits", [&new.traits, tables.traits()], |it| &it.name, few, faults);
        check_names("statuses", [&new.statuses, tables.statuses()], |it| &it.name, few, faults);
        check_names("abilities", [&new.abilities, tables.abilities()], |it| &it.name, few, faults);
        for (index, (place, terrain)) in placed("terrains", &new.terrains).enumerate() {
            for (field, key) in [("key", Some(&terrain.key)), ("kanji", terrain.kanji.as_ref())] {
                if let Some(key) = key {
                    tables.check_key(terrain, key, &under(&place, field), &new.terrains[index..], faults);
                }
            }
            if !fits_a_cell(&terrain.art) {
                faults.refuse(
                    &under(&place, "art"),
                    "art is two rows, each of up to six characters that are one column wide",
                );
            }
        }
        for (place, class) in placed("classes", &new.classes) {
            tables.check_new_class(class, self.completed(class, &new.classes), &place, faults);
        }
        placed("traits", &new.traits).for_each(|(place, one)| tables.check_trait(one, &place, faults));
        placed("statuses", &new.statuses).for_each(|(place, status)| tables.check_status(status, &place, faults));
        for (place, ability) in placed("abilities", &new.abilities) {
            tables.check_effects(&ability.then, &under(&place, "then"), faults);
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
        let is_later = |other: &Terrain| from_here_on.iter().any(|later| later.name == other.name);
        let clashes = |other: &&Terrain| other.keys().any(|key| key == normal) && !is_later(other);
        if !is_drawable(key) {
            faults.refuse(
                place,
                format!("the key `{}` of {} must be two columns wide", brief(key), brief(&terrain.name)),
            );
        } else if let Some(other) = self.terrains().iter().find(clashes) {
            faults.refuse(place, format!("`{key}` already stands for {}", brief(&other.name)));
        }
    }

    fn check_new_class(&self, class: &Class, whole: Option<Class>, place: &[Segment], faults: &mut Faults) {
        self.check_patch(&class.stats, place, faults);
        let Some(whole) = whole else {
            let (like, place) = (class.like.as_deref().unwrap_or_default(), under(place, "like"));
            return match self.class_named(like) {
                Some(_) => faults.refuse(&place, "following `like` from here never comes to a whole class"),
                None => self.check_class(like, &place, faults),
            };
        };
        if let Some(field) = whole.missing_field() {
            faults.add(place, |place| {
                Fault::new(place, format!("the field `{field}` is missing"))
                    .help("give it, or take it from another class with `like`")
            });
        }
        if whole.letter.as_ref().is_some_and(|letter| letter.trim().len() > 1) || whole.letter() == '?' {
            faults.add(&under(place, "letter"), |place| {
                Fault::new(place, "a class needs one letter, A to Z, as its case shows the team")
                    .help("give it one, such as `letter: \"K\"`")
            });
        }
    }

    fn check_trait(&self, one: &Trait, place: &[Segment], faults: &mut Faults) {
        let is_word = one.name.starts_with(|c: char| c.is_ascii_alphabetic())
            && one.name.chars().all(|c| c.is_ascii_alphanumeric());
        if !is_word && !one.name.trim().is_empty() {
            faults.refuse(
                &under(place, "name"),
                "a trait's name is one word of the letters A to Z and digits, such as `FirstStrike`",
            );
        }
        for (index, term) in one.terms.iter().enumerate() {
            let place = nth(&under(place, "terms"), index);
            check_flagless(&term.conditions, &under(&place, "if"), faults);
            if term.on == Side::Allies && term.damage.min(term.hit) < 0 {
                faults.refuse(&place, "a term for allies can only add to their blows");
            }
        }
        self.check_triggers(&one.triggers, &under(place, "triggers"), faults);
    }

    fn check_status(&self, status: &Status, place: &[Segment], faults: &mut Faults) {
        let (patch, gift) = (&status.gift.stats, under(place, "gift"));
        self.check_patch(patch, &gift, faults);
        for (field, is_given) in [("hp", patch.get(Stat::Hp).is_some()), ("abilities", patch.abilities.is_some())] {
            if is_given {
                faults.refuse(&under(&gift, field), format!("a status cannot change `{field}`"));
            }
        }
        self.check_triggers(&status.triggers, &under(place, "triggers"), faults);
    }

    /// Checks the triggers of a trait or a status.
    fn check_triggers(&self, triggers: &[Trigger], place: &[Segment], faults: &mut Faults) {
        for (index, trigger) in triggers.iter().enumerate() {
            let place = nth(place, index);
            if !trigger.when.is_a_bearers() {
                faults.add(&under(&place, "when"), |place| {
                    Fault::new(place, "this moment is for a map's triggers")
                        .help("a trait or a status has `TurnStart`, `Hits`, `IsHit`, `Kills` and `EnemySteps`")
                });
            }
            if trigger.by.is_some() {
                faults.refuse(&under(&place, "by"), "`by` is for a map's triggers");
            }
            check_flagless(&trigger.conditions, &under(&place, "if"), faults);
            self.check_effects(&trigger.then, &under(&place, "then"), faults);
        }
    }

    /// Checks the effects of an entry. They may not touch a map's story, so that both sides can foresee all of them.
    fn check_effects(&self, effects: &[Effect], place: &[Segment], faults: &mut Faults) {
        for (index, effect) in effects.iter().enumerate() {
            let place = nth(place, index);
            self.check_effect_names(effect, &place, faults);
            match effect {
                Effect::To(whom, inner) if *whom == Whom::Source || whom.radius().is_some() => {
                    self.check_effects(inner, &nth(&place, 1), faults);
                }
                Effect::To(..) => {
                    faults.refuse(
                        &nth(&place, 0),
                        "outside a map's triggers, `To` takes `Source`, `Foes`, `Allies`, `Onlookers` or `Everyone`",
                    );
                }
                Effect::Paint { at: Some(_), .. } => {
                    faults.refuse(&under(&place, "at"), "outside a map's triggers, `Paint` takes no `at`");
                }
                Effect::Strike
                | Effect::Hurt(_)
                | Effect::Heal(_)
                | Effect::Push(_)
                | Effect::Pull(_)
                | Effect::Swap
                | Effect::Turn(_)
                | Effect::Status(_)
                | Effect::Cure(_)
                | Effect::Pass
                | Effect::Ready
                | Effect::Again
                | Effect::Say { .. }
                | Effect::Paint { .. } => {}
                _ => faults.refuse(&place, "this effect is for a map's triggers"),
            }
        }
    }

    /// Checks the names that one effect takes from the tables.
    pub(crate) fn check_effect_names(&self, effect: &Effect, place: &[Segment], faults: &mut Faults) {
        match effect {
            Effect::Status(name) | Effect::Cure(name) => {
                known("status", name, self.statuses(), |it| &it.name, &nth(place, 0), faults);
            }
            Effect::Give(gift) => self.check_patch(&gift.stats, &nth(place, 0), faults),
            Effect::Paint { terrain: Some(name), .. } => {
                known("terrain", name, self.terrains(), |it| &it.name, &under(place, "terrain"), faults);
            }
            Effect::Paint { terrain: None, height: None, .. } => {
                faults.refuse(place, "`Paint` needs a `terrain` or a `height`");
            }
            _ => {}
        }
    }

    pub(crate) fn check_class(&self, name: &str, place: &[Segment], faults: &mut Faults) {
        known("class", name, self.classes(), |it| &it.name, place, faults);
    }

    /// Checks the traits and abilities that the struct at `place` names.
    pub(crate) fn check_patch(&self, patch: &Patch, place: &[Segment], faults: &mut Faults) {
        for (index, name) in patch.traits.iter().flatten().enumerate() {
            known("trait", &name.0, self.traits(), |it| &it.name, &nth(&under(place, "traits"), index), faults);
        }
        for (index, name) in patch.abilities.iter().flatten().enumerate() {
            known("ability", name, self.abilities(), |it| &it.name, &nth(&under(place, "abilities"), index), faults);
        }
    }
}

fn known<T>(kind: &str, word: &str, table: &[T], name: fn(&T) -> &String, place: &[Segment], faults: &mut Faults) {
    let names = table.iter().map(|entry| name(entry).as_str());
    if !names.clone().any(|known| same_name(known, word)) {
        faults.add(place, |place| Fault::unknown(place, kind, word, names));
    }
}

fn check_flagless(conditions: &[Condition], place: &[Segment], faults: &mut Faults) {
    for (index, _) in conditions.iter().enumerate().filter(|(_, one)| matches!(one.core(), Condition::Flag(_))) {
        faults.refuse(&nth(place, index), "flags are for a map's triggers");
    }
}
