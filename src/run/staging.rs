//! Putting the heroes into an authored chapter.

use std::cmp::Reverse;

use crate::battle::Board;
use crate::content::{Effect, Gift, Place, Scenario, Tables, Team, UnitSpec};
use crate::data::{Fault, same_name};
use crate::hex::Hex;

/// A hero that is with the squad as a chapter begins sets the flag of this and its name.
pub(super) const PRESENT: &str = "with ";

/// What a chapter takes from those before it.
#[derive(Clone, Debug, Default)]
pub(super) struct Party {
    pub living: Vec<UnitSpec>,
    pub fallen: Vec<String>,
    /// Those who could have joined by now, and have not.
    pub missed: Vec<String>,
    pub flags: Vec<String>,
    /// What the difficulty gives each enemy.
    pub handicap: Gift,
}

/// A battle with the squad on it.
#[derive(Clone, Debug)]
pub(super) struct Staged {
    pub scenario: Scenario,
    /// The cells that the squad can begin on. Those that are taken come first, in the order of the squad.
    pub posts: Vec<Hex>,
    /// The place in the squad of the member on each post that is taken.
    pub fielded: Vec<usize>,
    /// The places in the squad of those who found no post.
    pub reserves: Vec<usize>,
}

pub(super) fn is_named(unit: &UnitSpec, name: &str) -> bool {
    unit.own_name().is_some_and(|own| same_name(own, name))
}

impl Party {
    /// `wishes` are the cells that the player has chosen, in the order of [`Staged::fielded`].
    pub fn stage(&self, chapter: &Scenario, wishes: &[Hex], shared: &Tables) -> Result<Staged, Vec<Fault>> {
        let (battle, mut free) = chapter.survey(shared)?;
        let (board, mut scenario) = (battle.board(), chapter.clone());
        let has_a_part =
            |unit: &UnitSpec| chapter.cast().any(|other| unit.own_name().is_some_and(|it| is_named(other, it)));
        let mut waiting: Vec<usize> =
            (0..self.living.len()).filter(|&place| !has_a_part(&self.living[place])).collect();
        // Whoever must live is never left behind.
        waiting.sort_by_key(|&place| Reverse(self.living[place].must_live));
        let mut reserves = waiting.split_off(free.len().min(waiting.len()));
        waiting.sort_unstable();
        self.recast(&mut scenario, &board.setup().tables);

        let (mut posts, mut fielded) = (Vec::new(), Vec::new());
        for place in waiting {
            let unit = &self.living[place];
            let suits = |at: &Hex| can_stand(board, unit, *at);
            let wish = free.iter().position(|at| wishes.get(posts.len()) == Some(at) && suits(at));
            let Some(at) = wish.or_else(|| free.iter().position(suits)).map(|post| free.remove(post)) else {
                reserves.push(place);
                continue;
            };
            scenario.units.push(UnitSpec {
                at: Some(Place::At(at)),
                facing: Some(at.toward(middle(board))),
                ..unit.clone()
            });
            posts.push(at);
            fielded.push(place);
        }
        let present = self.living.iter().filter_map(UnitSpec::own_name).map(|name| format!("{PRESENT}{name}"));
        scenario.flags.extend(self.flags.iter().cloned().chain(present));
        (scenario.deploy, scenario.next, scenario.prize) = (Vec::new(), None, None);
        Ok(Staged { scenario, posts: [posts, free].concat(), fielded, reserves })
    }

    /// Makes the chapter's own units what the campaign has made of them, and leaves out those who are gone.
    fn recast(&self, chapter: &mut Scenario, tables: &Tables) {
        let stays = |unit: &mut UnitSpec| {
            let hero = self.living.iter().find(|hero| hero.own_name().is_some_and(|name| is_named(unit, name)));
            match (unit.team, hero) {
                (Team::Enemy, _) => tables.give(&self.handicap, unit),
                (Team::Player, Some(hero)) => {
                    (unit.stats, unit.hp, unit.must_live) =
                        (hero.stats.clone(), None, unit.must_live || hero.must_live);
                    unit.class.clone_from(&hero.class);
                }
                (Team::Player, None) => return !self.fallen.iter().any(|name| is_named(unit, name)),
            }
            true
        };
        for (_, entry) in &mut chapter.legend {
            entry.unit.take_if(|unit| !stays(unit));
        }
        chapter.units.retain_mut(&stays);
        let missed = self.missed.iter().filter(|name| !chapter.cast().any(|unit| is_named(unit, name)));
        let silent: Vec<&String> = missed.chain(&self.fallen).collect();
        for trigger in &mut chapter.triggers {
            rewrite(&mut trigger.then, &stays, &silent);
        }
    }
}

fn rewrite(effects: &mut Vec<Effect>, stays: &impl Fn(&mut UnitSpec) -> bool, silent: &[&String]) {
    effects.retain_mut(|effect| {
        match effect {
            Effect::Say { who: Some(who), .. } => return !silent.iter().any(|name| same_name(name, who)),
            Effect::Spawn(units) => units.retain_mut(stays),
            Effect::To(_, inner) => rewrite(inner, stays, silent),
            _ => {}
        }
        true
    });
}

fn can_stand(board: &Board, unit: &UnitSpec, at: Hex) -> bool {
    let stats = board.setup().tables.stats_of(unit);
    board.terrain(at).zip(stats).is_some_and(|(terrain, stats)| terrain.cost.of(stats.move_type).is_some())
}

/// Heroes look toward it, since to look at an enemy in fog would give it away.
fn middle(board: &Board) -> Hex {
    let bounds = board.ground().bounds();
    Hex::from_column(bounds.left.midpoint(bounds.right), bounds.top.midpoint(bounds.bottom).try_into().unwrap_or(0))
}
