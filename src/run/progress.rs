//! A run from its muster to its end: each choice, and each battle's outcome.

use std::sync::Arc;

use super::plan::Plan;
use super::route::{Stop, Waypoint, lay_out};
use super::squad::Member;
use super::staging::Staged;
use super::state::{Chapter, Due, Run, Stage, Stream};
use crate::battle::{Battle, Dice};
use crate::content::{Difficulty, Rules, Spoil, Team};
use crate::data::same_name;
use crate::hex::Hex;

/// A flag that a map sets, and that begins with this, is gear that the squad has carried off.
const LOOT: &str = "loot";

/// Something that the player of a run decides.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// Begins with the squad at this place in the campaign's list.
    Squad(usize),
    /// Goes on to the stop at this place among the [`ways`](Run::ways).
    Way(usize),
    /// Begins the next battle with the member at this place in the [`lineup`](Run::lineup) on one of the [`posts`](Run::posts).
    Post(usize, Hex),
    /// Leaves the member at this place in the lineup behind, and takes the first of the reserves.
    Relieve(usize),
    /// Begins the battle.
    Fight,
    /// Gives one of the [`offers`](Run::offers) to one of its takers, each named by its place in its list.
    Take(usize, usize),
    /// Takes none of them.
    Decline,
    /// Gives the answer at this place to an encounter.
    Answer(usize),
    /// Hands a piece of gear to the member at this place in [`members`](Run::members), or puts it in the baggage.
    Equip(String, Option<usize>),
}

/// A choice that the run is not offering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that choice is not on offer")]
pub struct RunError;

impl Run {
    /// A new run, whose squad is still to be chosen if there is a choice.
    pub fn mustering(seed: u64, rules: Arc<Rules>) -> Self {
        let (difficulty, dues, banner, members, relics, baggage, gifts, passing_gifts, more_foes, path, story, flags) =
            Default::default();
        let (stage, route) = (Stage::Muster, lay_out(&rules, &mut Dice::new(seed, Stream::Route as u64)));
        let mut run = Self {
            seed,
            difficulty,
            stage,
            dues,
            banner,
            members,
            relics,
            baggage,
            gifts,
            passing_gifts,
            more_foes,
            route,
            path,
            story,
            flags,
            rules,
        };
        if run.is_authored() {
            run.muster_heroes();
        } else if run.rules.campaign.squads.len() < 2 {
            run.muster(0).ok();
        }
        run
    }

    /// A new run at its first battle, with the squad that its seed picks.
    pub fn new(seed: u64, rules: Arc<Rules>) -> Self {
        Self::rehearsed(seed, 1, rules)
    }

    /// A run that has come to the battle at `depth` without a loss, choosing as a bot does. It gives a typical squad.
    pub fn rehearsed(seed: u64, depth: usize, rules: Arc<Rules>) -> Self {
        let (mut run, mut dice) = (Self::mustering(seed, rules), Dice::new(seed, Stream::Rehearsal as u64));
        loop {
            match run.stage {
                Stage::Battle(_) if run.depth() < depth => {
                    run.members.iter_mut().for_each(|member| member.experience += u32::from(dice.percent()) / 34);
                    run.close(Chapter { won: true, ..Chapter::default() });
                }
                Stage::Battle(_) | Stage::Over { .. } => return run,
                _ => run.choose_plainly(None, &mut dice),
            }
        }
    }

    /// A run that was stored with no route. Its way so far, and the battles in `next`, are put into a new one.
    pub(crate) fn restored(
        seed: u64,
        stage: Stage,
        next: Vec<Plan>,
        members: Vec<Member>,
        story: Vec<Chapter>,
        rules: Rules,
    ) -> Self {
        let steps = story.len() + usize::from(matches!(stage, Stage::Battle(_)));
        let mut run = Self { stage, members, story, path: vec![0; steps], ..Self::mustering(seed, Arc::new(rules)) };
        if matches!(run.stage, Stage::Prize(_)) {
            run.dues.push(Due::Anything);
        }
        if let Some(step) = run.route.get_mut(steps).filter(|_| !next.is_empty()) {
            let onward = step.first().map(|first| first.next.clone()).unwrap_or_default();
            *step = next.into_iter().map(|plan| Waypoint { stop: Stop::Battle(plan), next: onward.clone() }).collect();
        }
        run
    }

    /// This run at another difficulty, from the battle that it is at.
    pub fn at(mut self, difficulty: Difficulty) -> Self {
        self.difficulty = difficulty;
        if let Stage::Deploy(plan) | Stage::Battle(plan) = &mut self.stage {
            plan.difficulty = difficulty;
        }
        self
    }

    /// Whether a run that was read from a file can go on. It is held to none of today's rules for authors.
    pub fn is_sound(&self) -> bool {
        let waits_on_something = match &self.stage {
            Stage::Prize(_) | Stage::Reward(_) | Stage::Level(..) => !self.offers().is_empty(),
            Stage::Route => !self.ways().is_empty(),
            Stage::Encounter(place) => *place < self.rules.campaign.encounters.len(),
            Stage::Muster | Stage::Deploy(_) | Stage::Battle(_) | Stage::Over { .. } => true,
        };
        self.members.len() <= 1000
            && self.rules.maps.len() == self.rules.campaign.chapters.len()
            && self.members.iter().all(|member| member.level < 100 && member.stats(&self.rules).is_some())
            && waits_on_something
    }

    /// Makes a choice, if the run is waiting for it.
    pub fn choose(&mut self, choice: &Choice) -> Result<(), RunError> {
        match (choice, self.stage.clone()) {
            (&Choice::Squad(place), Stage::Muster) => self.muster(place)?,
            (&Choice::Way(way), Stage::Route) => self.set_out(way)?,
            (&Choice::Post(member, cell), Stage::Deploy(plan)) => self.post(plan, member, cell)?,
            (&Choice::Relieve(member), Stage::Deploy(plan)) => self.relieve(plan, member).ok_or(RunError)?,
            (Choice::Fight, Stage::Deploy(plan)) => self.stage = Stage::Battle(plan),
            (&Choice::Take(offer, taker), _) => self.accept(offer, taker).map(|()| self.move_on()).ok_or(RunError)?,
            (Choice::Decline, Stage::Prize(_) | Stage::Reward(_) | Stage::Level(..)) => self.move_on(),
            (&Choice::Answer(answer), Stage::Encounter(_)) => {
                self.answer(answer).map(|()| self.move_on()).ok_or(RunError)?;
            }
            (Choice::Equip(gear, holder), Stage::Route) => self.equip(gear, *holder).ok_or(RunError)?,
            _ => return Err(RunError),
        }
        Ok(())
    }

    fn muster(&mut self, place: usize) -> Result<(), RunError> {
        let squad = self.rules.campaign.all_squads().into_iter().nth(place).ok_or(RunError)?;
        for class in &squad.classes {
            self.members.push(self.recruit(class));
        }
        (self.banner, self.gifts) = (squad.name, vec![squad.gift]);
        self.move_on();
        Ok(())
    }

    fn set_out(&mut self, way: usize) -> Result<(), RunError> {
        let (place, waypoint) = *self.ways().get(way).ok_or(RunError)?;
        self.stage = match &waypoint.stop {
            Stop::Battle(plan) if self.chapter(plan).is_some_and(|map| map.deploy.is_empty()) => {
                Stage::Battle(self.in_prospect(plan))
            }
            Stop::Battle(plan) => Stage::Deploy(self.in_prospect(plan)),
            &Stop::Encounter(place) if place < self.rules.campaign.encounters.len() => Stage::Encounter(place),
            Stop::Encounter(_) => return Err(RunError),
        };
        self.path.push(place);
        Ok(())
    }

    /// Whoever was on the cell takes the one that is left.
    fn post(&mut self, plan: Plan, member: usize, cell: Hex) -> Result<(), RunError> {
        let Staged { mut posts, fielded, .. } = self.staged(&plan).map_err(|_| RunError)?;
        let other = posts.iter().position(|&post| post == cell).filter(|_| member < fielded.len()).ok_or(RunError)?;
        posts.swap(member, other);
        posts.truncate(fielded.len());
        let plan = Plan { posts, ..plan };
        // A wish for a cell that the member cannot stand on is not granted.
        let is_granted = |staged: &Staged| staged.fielded == fielded && staged.posts.starts_with(&plan.posts);
        self.staged(&plan).ok().filter(is_granted).ok_or(RunError)?;
        self.stage = Stage::Deploy(plan);
        Ok(())
    }

    fn relieve(&mut self, plan: Plan, member: usize) -> Option<()> {
        let [fielded, reserves] = self.lineup(&plan).ok()?;
        let place_of = |member: &&Member| self.members.iter().position(|other| other.name == member.name);
        let leaving = place_of(fielded.get(member).filter(|member| !member.spec(&self.rules).must_live)?)?;
        let (coming, posts) = (place_of(reserves.first()?)?, self.posts(&plan).ok()?);
        self.members.swap(leaving, coming);
        self.members[coming..].rotate_left(1);
        self.stage = Stage::Deploy(Plan { posts, ..plan });
        Some(())
    }

    /// Goes on to whatever is owed to the squad, and then to the route.
    fn move_on(&mut self) {
        self.stage =
            self.next_spoils().unwrap_or(if self.ways().is_empty() { Stage::Over { won: true } } else { Stage::Route });
    }

    /// Takes in the battle that was being fought. With no outcome it was given up. A chapter that is not won can be
    /// tried again, and any other such battle ends the run.
    pub fn conclude(&mut self, battle: &Battle) {
        let is_won = battle.board().outcome().is_some_and(|outcome| outcome.winner == Team::Player);
        if matches!(self.stage, Stage::Battle(_)) && self.is_authored() && !is_won {
            self.try_again();
        } else {
            self.conclude_after(battle, battle.board().turn());
        }
    }

    /// The same with no second try, for a battle that may have been stopped when so many `turns` were over.
    pub(crate) fn conclude_after(&mut self, battle: &Battle, turns: u32) {
        let (board, Stage::Battle(plan)) = (battle.board(), &self.stage) else { return };
        let (setup, chapter, outcome) = (plan.setup.clone(), plan.chapter, board.outcome());
        let won = outcome.is_some_and(|outcome| outcome.winner == Team::Player);
        let is_loot = |flag: &&str| flag.starts_with(LOOT) && !self.flags.iter().any(|old| old == flag);
        self.dues.extend(battle.flags().filter(is_loot).map(|_| Due::Offer(Spoil::Gear, 2)));
        if let Some(chapter) = chapter {
            self.carry_on(chapter, battle);
        }
        for career in battle.careers() {
            let is_its = |member: &Member| career.name.as_deref().is_some_and(|name| same_name(name, &member.name));
            let Some(place) = self.members.iter().position(is_its) else { continue };
            let member = &mut self.members[place];
            (member.kills, member.experience) =
                (member.kills.saturating_add(career.kills), member.experience.saturating_add(career.kills));
            if career.fell || (career.deserted && chapter.is_some()) {
                self.fall(place, won && self.depth() != self.rules.campaign.curve.len());
            }
        }
        self.close(Chapter {
            place: board.setup().name.clone(),
            turns,
            won,
            setup,
            ending: outcome.map(|outcome| outcome.ending),
        });
    }

    /// Takes the member at a place in [`members`](Self::members) as having fallen in the battle at hand.
    pub fn lose(&mut self, place: usize) {
        self.fall(place, true);
    }

    /// If the run goes on, the member's gear is recovered, and goes to whoever takes its place.
    fn fall(&mut self, place: usize, goes_on: bool) {
        let depth = self.depth();
        let Some(member) = self.members.get_mut(place).filter(|member| member.fell.is_none()) else { return };
        member.fell = Some(depth);
        let (gear, class) = (member.gear.take(), member.first_class.clone().unwrap_or_else(|| member.class.clone()));
        if goes_on && self.rules.campaign.replacements {
            self.members.push(Member { gear, joined: depth + 1, ..self.recruit(&class) });
        } else {
            self.baggage.extend(gear);
        }
    }

    fn close(&mut self, chapter: Chapter) {
        let Stage::Battle(plan) = self.stage.clone() else { return };
        let (depth, won, rules) = (self.depth(), chapter.won, Arc::clone(&self.rules));
        let campaign = &rules.campaign;
        self.story.push(chapter);
        (self.passing_gifts, self.more_foes) = (Vec::new(), 0);
        if !won || !plan.chapter.map_or(depth < campaign.curve.len(), |chapter| self.turn_page(chapter)) {
            self.stage = Stage::Over { won };
            return;
        }
        for member in self.members.iter_mut().filter(|member| member.fell.is_none() && member.joined <= depth) {
            member.experience = member.experience.saturating_add(1);
        }
        self.dues.splice(..0, plan.prize.map(Due::Prize));
        if campaign.act_at(depth).is_some_and(|(act, _, battle)| battle == act.battles) {
            self.dues.extend([Due::Offer(Spoil::Relic, 3), Due::Offer(Spoil::Recruit, 3)]);
        }
        self.dues.extend((campaign.levels.is_empty() && !campaign.is_authored()).then_some(Due::Anything));
        self.move_on();
    }
}
