//! The most that the known enemies could do to a unit in their next turn.
//!
//! Three parts find it. [`Approaches`] says where each enemy could stand, now or once the units in its way are turned
//! or killed. A [`Ceiling`] adds up their best blows in the best order. It is never too low, but it may be too high,
//! as when two enemies want one cell. The search then plays the enemy's turn under the real rules, trying only what
//! the ceiling says could beat the worst turn found so far. Most often its first try reaches the ceiling.
//!
//! Abilities and triggers can do what no ceiling on blows foresees. Where they are near, `tricks` or `stings`
//! gives a limit, and `sweep` tries everything, as far as it has time to.

mod approach;
mod ceiling;
mod hardest;
mod options;
mod position;
mod potency;
mod search;
mod stings;
mod sweep;
mod tricks;

pub(crate) use approach::Approaches;
pub(crate) use ceiling::Ceiling;
use position::{Found, Goal, pass_the_turn, upkeep_after};
use search::{EXACT_UP_TO, search};
use sweep::sweep;
use tricks::Tricks;

use super::resolve::Tally;
use super::{Act, Battle, Board, Course, Deed, Event, Preview, Stance, Stroke, Unit, View};
use crate::content::Stats;
use crate::hex::{Direction, Hex};

/// The most that the known enemies could do to one unit in their next turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Threat {
    /// All the damage, counting any beyond what would kill it.
    pub damage: u16,
    /// The unit's hit points before it.
    pub hp: u16,
    /// The part of the damage that its own statuses and traits take as its next turn begins, if no enemy comes.
    pub upkeep: u16,
    /// How many enemies deal it.
    pub attackers: usize,
    /// How many of their blows are blind, or `None` if the damage is only an upper limit.
    pub blind: Option<usize>,
    /// Whether it is fatal only if the unit's own attack misses.
    pub only_after_a_miss: bool,
}

impl Threat {
    /// Whether the unit could die.
    pub const fn is_fatal(self) -> bool {
        self.damage > 0 && self.damage >= self.hp
    }

    /// Whether the enemies can really deal all of the damage. It is so when at most three of them can take part,
    /// and no ability or unusual trigger is near; and often otherwise.
    pub const fn is_exact(self) -> bool {
        self.blind.is_some()
    }
}

/// The threat to the unit on `at` when its side ends its turn, unless the battle ends with that.
fn worst_turn(board: &Board, at: Hex, goal: Goal) -> Option<Threat> {
    let unit = board.unit(at)?;
    let tricks = Tricks::are_possible(board).then(|| Tricks::around(board, unit, at)).flatten();
    // An army is not copied at every try: only the units that could matter are.
    let furthest = board.units().map(|(_, unit)| unit.harming_distance()).max()?;
    let matters =
        |&(cell, unit): &(Hex, &Unit)| cell.distance(at) <= 3 * furthest || board.setup.objective.targets(unit);
    let near = || board.with_only(board.units().filter(matters).map(|(cell, unit)| (cell, unit.clone())));
    let before = Battle::supposing(if tricks.is_some() { board.clone() } else { near() });
    let victim = before.board.space.holder(at)?;
    let (battle, so_far) =
        pass_the_turn(&before, victim, Tally::default()).filter(|(battle, _)| battle.board.outcome.is_none())?;
    let upkeep = upkeep_after(&battle, victim, Tally::default()).damage;
    let Found { worst, untried, attackers } = if let Some(tricks) = &tricks {
        sweep(&battle, victim, so_far, tricks, goal)
    } else {
        search(&battle, victim, goal, false)?
    };
    let threat = Threat { hp: unit.hp, upkeep, ..Threat::default() };
    Some(match untried {
        // With no limit known, all that can be said is that it might be fatal.
        u16::MAX => Threat { damage: worst.damage.max(unit.hp), attackers, ..threat },
        _ if untried > worst.damage => Threat { damage: untried, attackers, ..threat },
        _ => Threat { damage: worst.damage, attackers: worst.blows, blind: Some(worst.blind), ..threat },
    })
}

impl Course {
    /// The threat to the unit that acted, if it is still on the map and the battle goes on.
    pub fn threat(&self) -> Option<Threat> {
        worst_turn(self.board(), self.actor()?.0, Goal::MostDamage)
    }
}

impl Preview {
    /// The worst threat that any course leaves the acting unit under, unless in each it is gone or the battle is over.
    pub fn threat(&self) -> Option<Threat> {
        // A course that only leaves the unit healthier than another does is no worse.
        let others = |course: &'_ Course| -> Vec<_> {
            let actor = course.actor().map(|(at, _)| at);
            course
                .board()
                .units()
                .map(|(at, unit)| (at, (Some(at) != actor).then_some(unit.hp), unit.lasting.clone()))
                .collect()
        };
        let hp = |course: &Course| course.actor().map(|(_, unit)| unit.hp);
        let is_milder = |course: &&Course| {
            self.courses().any(|other| hp(other).is_some() && hp(other) < hp(course) && others(other) == others(course))
        };
        let threats = self
            .courses()
            .filter(|course| !is_milder(course))
            .map(|course| (course, course.threat()))
            .collect::<Vec<_>>();
        let margin = |threat: &Threat| (threat.damage == 0, i32::from(threat.hp) - i32::from(threat.damage));
        let worst = threats.iter().filter_map(|(_, threat)| *threat).min_by_key(margin)?;
        let mut fatal = threats.iter().filter(|(_, threat)| threat.is_some_and(Threat::is_fatal));
        let misses_attack = |course: &Course| {
            course
                .beats
                .iter()
                .any(|beat| matches!(beat.event, Event::Struck { stroke: Stroke::Attack, damage: 0, .. }))
        };
        Some(Threat { only_after_a_miss: worst.is_fatal() && fatal.all(|(course, _)| misses_attack(course)), ..worst })
    }
}

impl View {
    /// Those of `cells` that are not safe for the unit on `at` to go to and wait on: with some facing it could be hurt
    /// there in the enemy's turn, or it dies on the way. Each must be in its reach. Where more than three enemies could
    /// take part, or abilities are near, it errs toward unsafe.
    pub fn unsafe_cells(&self, at: Hex, cells: impl IntoIterator<Item = Hex>) -> Vec<Hex> {
        let Some(unit) = self.unit(at) else { return Vec::new() };
        let approaches = Approaches::to_reach_of(self, at, unit);
        let may_fall = self.spikes_could_kill(unit, self.reach(at).iter().map(|(cell, _)| cell));
        let comes_to_harm = |to: Hex, facing: Direction| {
            let Ok(preview) = self.preview(Act { from: at, to, deed: Deed::Wait, facing }) else { return false };
            let course = preview.if_all_hit;
            let threat = course.actor().and_then(|(cell, _)| worst_turn(course.board(), cell, Goal::AnyDamage));
            course.kills(at) || threat.is_some_and(|threat| threat.damage > threat.upkeep)
        };
        let has_tricks = Tricks::are_possible(self);
        let facings = |cell: Hex| {
            Direction::ALL.into_iter().take(if approaches.facing_could_save(Stance::new(unit, cell)) { 6 } else { 1 })
        };
        let is_unsafe = |&cell: &Hex| {
            if !self.setup().is_goal(cell) && approaches.is_plainly_struck(unit, cell) {
                return true;
            }
            if let Some(tricks) = has_tricks.then(|| Tricks::around(self, unit, cell)).flatten() {
                let could_hurt = tricks.is_boundless || tricks.foes.iter().any(|&(_, most)| most > 0);
                let cannot_be_ruled_out =
                    could_hurt && tricks.is_a_crowd() && tricks.stings.is_none() && !self.setup().is_goal(cell);
                return cannot_be_ruled_out
                    || ((could_hurt || may_fall)
                        && Direction::ALL.into_iter().any(|facing| comes_to_harm(cell, facing)));
            }
            let ceiling = approaches.ceiling(Stance::new(unit, cell));
            match (ceiling.is_zero(), ceiling.taking_part(&approaches) > EXACT_UP_TO) {
                (true, _) if !may_fall => false,
                (false, true) if !self.setup().is_goal(cell) => true,
                _ => facings(cell).any(|facing| comes_to_harm(cell, facing)),
            }
        };
        cells.into_iter().filter(is_unsafe).collect()
    }

    /// Whether an enemy that is only heard or remembered may be near enough to strike `cell` in its next turn.
    pub fn unseen_foes_near(&self, cell: Hex) -> bool {
        let classes = self.setup().tables.class_stats();
        let longest = classes.iter().map(Stats::striking_distance).max().unwrap_or(0);
        let remembered = self.marks().iter().any(|mark| {
            let stats = classes[mark.class];
            let strayed = self.turn().saturating_sub(mark.turn) * u32::from(stats.move_points);
            mark.at.distance(cell) <= strayed + stats.striking_distance()
        });
        remembered || self.heard().iter().any(|heard| heard.distance(cell) <= longest)
    }
}

impl Unit {
    /// How far from its cell it could hurt a unit in one turn.
    fn harming_distance(&self) -> u32 {
        self.stats.striking_distance() + u32::from(self.splashes())
    }
}
