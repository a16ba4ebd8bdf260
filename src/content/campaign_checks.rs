//! What a campaign must have, and must not, before its chapters are read.

use super::campaign::Campaign;
use super::encounter::Fortune;
use super::tables::Tables;
use crate::data::{Fault, Faults, Segment, nth, same_name, under};

impl Campaign {
    /// Checks that it names only what `tables` has, and has something for every choice that a run makes.
    pub fn check(&self, tables: &Tables) -> Result<(), Vec<Fault>> {
        let mut faults = Faults::default();
        let tables = &tables.extend(&self.entries(), &mut faults);
        if self.is_authored() || !self.heroes.is_empty() {
            self.check_story(tables, &mut faults);
        } else {
            self.check_needs(&mut faults);
        }
        let mut classes = |names: &[String], place: Vec<Segment>| {
            names
                .iter()
                .enumerate()
                .for_each(|(index, class)| tables.check_class(class, &nth(&place, index), &mut faults));
        };
        classes(&self.squad, vec![Segment::Field("squad")]);
        self.groups
            .iter()
            .enumerate()
            .for_each(|(index, group)| classes(&group.classes, inside("groups", index, "classes")));
        self.squads
            .iter()
            .enumerate()
            .for_each(|(index, squad)| classes(&squad.classes, inside("squads", index, "classes")));
        if (self.acts.is_empty() && !self.curve.is_empty()) || !self.boss.is_empty() {
            tables.check_class(&self.boss, &[Segment::Field("boss")], &mut faults);
        }
        let whole = [("squad_strength", &self.squad_strength), ("easy", &self.easy), ("hard", &self.hard)];
        let of_answers = self.encounters.iter().enumerate().flat_map(|(index, encounter)| {
            encounter.answers.iter().flat_map(|answer| &answer.then).filter_map(move |fortune| match fortune {
                Fortune::Next(gift) | Fortune::Always(gift) => Some((inside("encounters", index, "answers"), gift)),
                _ => None,
            })
        });
        let gifts = (whole.into_iter().map(|(field, gift)| (vec![Segment::Field(field)], gift)))
            .chain(
                self.curve
                    .iter()
                    .enumerate()
                    .map(|(index, depth)| (inside("curve", index, "strength"), &depth.strength)),
            )
            .chain(self.squads.iter().enumerate().map(|(index, squad)| (inside("squads", index, "gift"), &squad.gift)))
            .chain(of_answers);
        gifts.for_each(|(place, gift)| tables.check_patch(&gift.stats, &place, &mut faults));
        faults.or(())
    }

    fn check_story(&self, tables: &Tables, faults: &mut Faults) {
        if !self.is_authored() {
            faults.refuse(&[Segment::Field("chapters")], "a campaign with heroes needs at least one chapter");
        }
        for (index, hero) in self.heroes.iter().enumerate() {
            tables.check_class(&hero.class, &inside("heroes", index, "class"), faults);
            tables.check_patch(&hero.stats, &nth(&[Segment::Field("heroes")], index), faults);
            if hero.name.trim().is_empty() || self.heroes[..index].iter().any(|it| same_name(&it.name, &hero.name)) {
                faults.refuse(&inside("heroes", index, "name"), "a hero needs a name that no other has");
            }
        }
        for (index, file) in self.chapters.iter().enumerate() {
            if self.chapter_named(file) != Some(index) {
                faults.refuse(&nth(&[Segment::Field("chapters")], index), "this chapter is listed twice");
            }
        }
        let of_a_run = [
            ("squad", self.squad.len()),
            ("squads", self.squads.len()),
            ("acts", self.acts.len()),
            ("encounters", self.encounters.len()),
            ("groups", self.groups.len()),
            ("curve", self.curve.len()),
            ("renown", self.renown.unwrap_or(0)),
        ];
        for (field, _) in of_a_run.into_iter().filter(|&(_, count)| count > 0) {
            faults
                .refuse(&[Segment::Field(field)], format!("`{field}` is for generated battles, and not for chapters"));
        }
    }

    fn check_needs(&self, faults: &mut Faults) {
        let mut need = |place: &[Segment], present: bool, what: &str| {
            if !present {
                faults.refuse(place, format!("a run needs at least one {what}"));
            }
        };
        need(&[Segment::Field("squad")], !self.squad.is_empty() || !self.squads.is_empty(), "member");
        need(&[Segment::Field("names")], !self.names.is_empty(), "name");
        need(&[Segment::Field("leaders")], self.leaders.iter().any(|name| !name.trim().is_empty()), "leader's name");
        need(&[Segment::Field("curve")], !self.curve.is_empty(), "battle");
        let empty =
            (1..=self.curve.len().max(1)).find(|&depth| !self.groups.iter().any(|group| group.appears_at(depth)));
        need(&[Segment::Field("groups")], empty.is_none(), &format!("group from depth {}", empty.unwrap_or(1)));
        for (index, depth) in self.curve.iter().enumerate() {
            need(&inside("curve", index, "goals"), !depth.goals.is_empty(), "goal here");
        }
        for (index, group) in self.groups.iter().enumerate() {
            need(&inside("groups", index, "classes"), !group.classes.is_empty(), "class in each group");
        }
        for (index, squad) in self.squads.iter().enumerate() {
            need(&inside("squads", index, "classes"), !squad.classes.is_empty(), "member in each squad");
        }
        for (index, encounter) in self.encounters.iter().enumerate() {
            let is_free = encounter.answers.iter().any(|answer| !answer.then.contains(&Fortune::LoseGear));
            need(&inside("encounters", index, "answers"), is_free, "answer here that needs no gear");
        }
        let battles: usize = self.acts.iter().map(|act| act.battles).sum();
        if !self.acts.is_empty() && battles != self.curve.len() {
            let message = format!("the acts have {battles} battles, but the curve has {}", self.curve.len());
            faults.refuse(&[Segment::Field("acts")], message);
        }
    }
}

fn inside(list: &'static str, index: usize, field: &'static str) -> Vec<Segment> {
    under(&nth(&[Segment::Field(list)], index), field)
}
