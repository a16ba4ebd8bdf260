//! The shape of an authored campaign: which chapter leads to which, and who and what can carry on along each way.

use std::collections::BTreeSet;

use super::staging::{PRESENT, Party, Staged, is_named};
use crate::battle::Battle;
use crate::content::{Condition, Effect, Gift, Hero, Rules, Scenario, Sequel, Stat, Tables, Team, Trigger, UnitSpec};
use crate::data::{Fault, Faults, Segment, folded, nearest, nth, under};

/// The most chapters that one can offer a choice of.
const MOST_SEQUELS: usize = 8;

/// The units of a chapter that join the heroes if they end it alive on the player's side.
pub(super) fn recruits(chapter: &Scenario) -> impl Iterator<Item = &UnitSpec> {
    let effects = chapter.triggers.iter().flat_map(Trigger::effects);
    let turncoats: Vec<_> =
        effects.filter_map(|it| if let Effect::Join(name) = it { Some(name) } else { None }).collect();
    chapter.cast().filter(move |unit| {
        let can_be_ours = unit.team == Team::Player || turncoats.iter().any(|name| is_named(unit, name));
        can_be_ours && unit.own_name().is_some() && !unit.guest
    })
}

/// A unit of a chapter as a hero: all that it is, and nothing of where it stood.
pub(super) fn enlisted(unit: &UnitSpec, tables: &Tables) -> Option<UnitSpec> {
    let most = tables.stats_of(unit)?.max_hp;
    let stats =
        if unit.hp == Some(most) { unit.stats.clone().with(Stat::Hp, most.cast_signed()) } else { unit.stats.clone() };
    Some(UnitSpec {
        name: unit.name.clone(),
        must_live: unit.must_live,
        stats,
        ..UnitSpec::new(&unit.class, Team::Player)
    })
}

/// Each flag that a chapter asks about or clears, with where it does.
fn asked_flags(chapter: &Scenario) -> Vec<(&str, Vec<Segment>)> {
    let mut asked = Vec::new();
    let of_triggers = chapter.triggers.iter().map(|it| &it.conditions).enumerate().map(|it| ("triggers", it));
    let of_sequels = chapter.next.iter().flatten().map(|it| &it.conditions).enumerate().map(|it| ("next", it));
    for (field, (index, conditions)) in of_triggers.chain(of_sequels) {
        for (inner, condition) in conditions.iter().enumerate() {
            if let Condition::Flag(flag) = condition.core() {
                asked.push((flag.as_str(), nth(&under(&nth(&[Segment::Field(field)], index), "if"), inner)));
            }
        }
    }
    for (index, trigger) in chapter.triggers.iter().enumerate() {
        let cleared =
            trigger.effects().into_iter().filter_map(|it| if let Effect::Clear(flag) = it { Some(flag) } else { None });
        asked.extend(cleared.map(|flag| (flag.as_str(), under(&nth(&[Segment::Field("triggers")], index), "then"))));
    }
    asked
}

/// Anyone may speak, so only a name that is nearly a unit's is taken for a slip.
fn misspelt_speakers(chapter: &Scenario, heroes: &[UnitSpec]) -> Vec<Fault> {
    let names: Vec<&str> = heroes.iter().chain(chapter.cast()).filter_map(UnitSpec::own_name).take(500).collect();
    let mut warnings = Vec::new();
    for (index, trigger) in chapter.triggers.iter().enumerate() {
        for (inner, effect) in trigger.then.iter().enumerate() {
            if let Effect::Say { who: Some(who), .. } = effect
                && let Some(meant) = nearest(who.trim(), names.iter().copied())
                && strsim::osa_distance(&folded(who), &folded(meant)) == 1
            {
                let place = under(&nth(&under(&nth(&[Segment::Field("triggers")], index), "then"), inner), "who");
                warnings.push(
                    Fault::new(place, format!("no unit is named `{who}`")).help(format!("did you mean `{meant}`?")),
                );
            }
        }
    }
    warnings
}

fn flags_set_in(chapter: &Scenario) -> impl Iterator<Item = &String> {
    let effects = chapter.triggers.iter().flat_map(Trigger::effects);
    effects.filter_map(|it| if let Effect::Set(flag) = it { Some(flag) } else { None }).chain(&chapter.flags)
}

impl Rules {
    /// The ways on from a chapter, each with the place of the chapter that it leads to.
    pub(super) fn sequels(&self, chapter: usize) -> Vec<(usize, Sequel)> {
        let Some(next) = self.maps.get(chapter).and_then(|map| map.next.as_ref()) else {
            return Vec::from_iter((chapter + 1 < self.maps.len()).then(|| (chapter + 1, Sequel::default())));
        };
        let found = |sequel: &Sequel| Some((self.campaign.chapter_named(&sequel.to)?, sequel.clone()));
        next.iter().take(MOST_SEQUELS).filter_map(found).collect()
    }

    /// The chapters from which some way leads to one.
    fn before(&self, chapter: usize) -> BTreeSet<usize> {
        let ways: Vec<_> = (0..self.maps.len()).map(|from| self.sequels(from)).collect();
        let (mut earlier, mut unfollowed) = (BTreeSet::new(), vec![chapter]);
        while let Some(later) = unfollowed.pop() {
            let leads_there = |from: &usize| ways[*from].iter().any(|&(to, _)| to == later);
            unfollowed.extend((0..ways.len()).filter(leads_there).filter(|&from| earlier.insert(from)));
        }
        earlier
    }

    /// The heroes, and all who can have joined them before a chapter.
    pub(super) fn possible_heroes(&self, chapter: usize) -> Vec<UnitSpec> {
        let mut heroes: Vec<UnitSpec> = self.campaign.heroes.iter().map(Hero::spec).collect();
        let mut names: BTreeSet<String> = self.campaign.heroes.iter().map(|hero| folded(&hero.name)).collect();
        let joiners = self.before(chapter).into_iter().flat_map(|earlier| recruits(&self.maps[earlier]));
        let new = joiners.filter(|unit| names.insert(folded(unit.own_name().unwrap_or_default())));
        heroes.extend(new.filter_map(|unit| enlisted(unit, &self.tables)));
        heroes
    }

    /// The warnings about the campaign's own file: the chapters that no way leads to, and a story with no end.
    pub(crate) fn lint_outline(&self) -> Vec<Fault> {
        let unreached = (1..self.maps.len()).filter(|&chapter| !self.before(chapter).contains(&0));
        let warning = |chapter| {
            Fault::new(nth(&[Segment::Field("chapters")], chapter), "this chapter cannot be reached from the first")
                .help("name it in the `next` of a chapter that can")
        };
        let can_end = |chapter: usize| {
            self.sequels(chapter).iter().all(|(_, sequel)| !sequel.conditions.is_empty())
                && (chapter == 0 || self.before(chapter).contains(&0))
        };
        let endless = (!(0..self.maps.len()).any(can_end)).then(|| {
            Fault::new(
                vec![Segment::Field("chapters")],
                "this campaign can never be won, as every chapter leads to another",
            )
            .help("give the last one `next: []`")
        });
        unreached.map(warning).chain(endless).collect()
    }

    /// A chapter that has been checked, with all who can have joined by then on it, and no flag from before.
    pub(crate) fn chapter_alone(&self, chapter: usize, handicap: &Gift) -> Result<(Scenario, Battle), Vec<Fault>> {
        let mut living = self.possible_heroes(chapter);
        for hero in &mut living {
            self.tables.give(&self.campaign.squad_strength, hero);
        }
        let party = Party { living, handicap: handicap.clone(), ..Party::default() };
        let Staged { scenario, .. } = party.stage(&self.maps[chapter], &[], &self.tables)?;
        scenario.survey(&self.tables).map(|(battle, _)| (scenario, battle))
    }

    /// The faults of a chapter, as one of its campaign. If it has none, its warnings, should they be `wanted`.
    pub(crate) fn check_chapter(&self, chapter: usize, wanted: bool) -> Result<Vec<Fault>, Vec<Fault>> {
        let (map, heroes) = (&self.maps[chapter], self.possible_heroes(chapter));
        // A flag that is never set is only warned of here, as its chapter may not be written yet.
        let flags = asked_flags(map).into_iter().map(|(flag, _)| flag.to_owned()).collect();
        let party = Party { living: heroes.clone(), flags, ..Party::default() };
        let Ok(Staged { scenario, fielded, reserves, .. }) = party.stage(map, &[], &self.tables) else {
            let flags = [&map.flags[..], &party.flags].concat();
            return Scenario { flags, ..map.clone() }.build_without(&self.tables, &heroes).map(|_| Vec::new());
        };
        let deployed = |mut fault: Fault| {
            if matches!(fault.place[..], [Segment::Field("units"), Segment::Index(index), ..] if index >= map.units.len())
            {
                fault.place = vec![Segment::Field("deploy")];
            }
            fault
        };
        let absent: Vec<UnitSpec> = reserves.iter().map(|&place| heroes[place].clone()).collect();
        let mut faults = Faults::default();
        self.check_links(map, &heroes, &mut faults);
        match scenario.build_without(&self.tables, &absent) {
            Ok(battle) if battle.board().setup().sandbox => faults.add(&[Segment::Field("deploy")], |place| {
                Fault::new(place, "this chapter could never end, as one side has no unit")
                    .help("give it an enemy, and cells for the heroes such as `deploy: [(0, 0), (1, 0)]`")
            }),
            Ok(_) => {}
            Err(found) => faults.found.extend(found.into_iter().map(deployed)),
        }
        if !faults.or(wanted)? {
            return Ok(Vec::new());
        }
        let mut warnings: Vec<Fault> =
            scenario.lint_without(&self.tables, &absent)?.into_iter().map(deployed).collect();
        let has_room = map.survey(&self.tables)?.1.len() > fielded.len();
        warnings.extend(absent.iter().filter(|_| has_room).map(|hero| {
            let name = hero.own_name().unwrap_or_default();
            Fault::new(
                vec![Segment::Field("deploy")],
                format!("{name} cannot stand on any cell that is left, and stays behind"),
            )
        }));
        warnings.extend(self.unset_flags(chapter, &heroes).into_iter().chain(misspelt_speakers(map, &heroes)));
        Ok(warnings)
    }

    /// Checks what a chapter hands on: its ways, its prize, its recruits and its gifts.
    fn check_links(&self, map: &Scenario, heroes: &[UnitSpec], faults: &mut Faults) {
        for (index, sequel) in map.next.iter().flatten().enumerate() {
            let (place, files) =
                (nth(&[Segment::Field("next")], index), self.campaign.chapters.iter().map(String::as_str));
            if index == MOST_SEQUELS {
                faults.refuse(&place, "`next` is past the limit of 8 chapters");
            } else if self.campaign.chapter_named(&sequel.to).is_none() {
                faults.add(&place, |place| Fault::unknown(place, "chapter", &sequel.to, files));
            } else if sequel.conditions.iter().any(|it| !matches!(it.core(), Condition::Flag(_))) {
                faults.refuse(&under(&place, "if"), "between chapters only `Flag` can be asked");
            }
        }
        if let Some(prize) = map.prize.as_deref().filter(|prize| self.reward_named(prize).is_none()) {
            let names = self.rewards.iter().map(|reward| reward.name.as_str());
            faults.add(&[Segment::Field("prize")], |place| Fault::unknown(place, "reward", prize, names));
        }
        let is_new = |unit: &&UnitSpec| !heroes.iter().any(|hero| hero.own_name().is_some_and(|it| is_named(unit, it)));
        let own = self.tables.merged(&map.entries());
        for unit in recruits(map).filter(is_new) {
            let is_local = |find: fn(&Tables, &str) -> Option<usize>, entry: &str| {
                find(&self.tables, entry).is_none() && find(&own, entry).is_some()
            };
            let traits =
                unit.stats.traits.iter().flatten().map(|it| &it.0).filter(|it| is_local(Tables::trait_named, it));
            let abilities = unit.stats.abilities.iter().flatten().filter(|it| is_local(Tables::ability_named, it));
            let class = Some(&unit.class).filter(|it| is_local(Tables::class_named, it));
            let local = (traits.map(|it| ("traits", it)).chain(abilities.map(|it| ("abilities", it))))
                .chain(class.map(|it| ("classes", it)));
            for (table, entry) in local {
                let name = unit.own_name().unwrap_or_default();
                faults.add(&[Segment::Field(table)], |place| {
                    Fault::new(place, format!("{name} can join the heroes, but only this chapter has `{entry}`"))
                        .help(format!("move it to the `{table}` of campaign.ron, or give {name} `guest: true`"))
                });
            }
        }
    }

    fn unset_flags(&self, chapter: usize, heroes: &[UnitSpec]) -> Vec<Fault> {
        let chapters = self.before(chapter).into_iter().chain([chapter]);
        let present = heroes.iter().filter_map(UnitSpec::own_name).map(|name| folded(&format!("{PRESENT}{name}")));
        let set: BTreeSet<String> =
            chapters.flat_map(|it| flags_set_in(&self.maps[it])).map(|flag| folded(flag)).chain(present).collect();
        let warning = |(flag, place)| {
            let unknown = Fault::unknown(place, "flag", flag, set.iter().map(String::as_str));
            Fault { message: format!("the flag `{flag}` is never set, in this chapter or in one before it"), ..unknown }
        };
        asked_flags(&self.maps[chapter])
            .into_iter()
            .filter(|(flag, _)| !set.contains(&folded(flag)))
            .map(warning)
            .collect()
    }
}
