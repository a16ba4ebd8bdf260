//! The threat to one unit, by whichever search suits the enemies round it.

use super::foe::Foe;
use super::guide::guided;
use super::position::{Found, Goal, pass_the_turn, upkeep_after};
use super::reckoning::{Field, Reckoning};
use super::search::search;
use super::sweep::sweep;
use super::tame::stirs_at_dawn;
use super::tricks::{Trickery, Tricks};
use crate::battle::resolve::Tally;
use crate::battle::{Battle, Board, Course, Event, Preview, Stroke, Unit};
use crate::hex::Hex;
use crate::space::TokenId;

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
    /// and no ability or unusual trigger is near; and mostly otherwise.
    pub const fn is_exact(self) -> bool {
        self.blind.is_some()
    }
}

/// The threat to the unit on `at` when its side ends its turn, unless the battle ends with that.
pub(super) fn worst_turn(board: &Board, at: Hex, goal: Goal) -> Option<Threat> {
    let unit = board.unit(at)?;
    let is_wild = board.units_of(unit.team.other()).any(|(_, foe)| stirs_at_dawn(foe, &board.setup.tables))
        || matches!(Tricks::around(board, unit, at, true), Trickery::Wild(_));
    let before = Battle::supposing(if is_wild { board.clone() } else { surroundings(board, at) });
    let victim = before.board.space.holder(at)?;
    let (battle, so_far) =
        pass_the_turn(&before, victim, Tally::default()).filter(|(battle, _)| battle.board.outcome.is_none())?;
    let upkeep = upkeep_after(&battle, victim, Tally::default()).damage;
    let Found { worst, untried, attackers } = look_for_the_worst(&battle, victim, so_far, goal)?;
    let threat = Threat { hp: unit.hp, upkeep, ..Threat::default() };
    Some(match untried {
        // With no limit known, all that can be said is that it might be fatal.
        u16::MAX => Threat { damage: worst.damage.max(unit.hp), attackers, ..threat },
        _ if untried > worst.damage => Threat { damage: untried, attackers, ..threat },
        _ => Threat { damage: worst.damage, attackers: worst.attackers, blind: Some(worst.blind), ..threat },
    })
}

/// An army is not copied at every try: only the units that could matter are.
fn surroundings(board: &Board, at: Hex) -> Board {
    let reach = |unit| Foe::new(board, unit, true).reach();
    let furthest = board.units().map(reach).max().unwrap_or(0);
    let matters = |&(cell, unit): &(Hex, &Unit)| {
        cell.distance(at) <= 3 * furthest
            || unit.intent().is_some()
            || board.setup.objective.targets(unit)
            || board.setup.must_hold(cell)
    };
    board.with_only(board.units().filter(matters).map(|(cell, unit)| (cell, unit.clone())))
}

fn look_for_the_worst(battle: &Battle, victim: TokenId, so_far: Tally, goal: Goal) -> Option<Found> {
    let (at, unit) = battle.board.space.token(victim)?;
    let roughly = |mut tricks: Tricks| {
        // The best plain blows are often the worst that can happen, and then little else need be tried.
        let guess = search(battle, victim, so_far, goal, true)?;
        Some(sweep(battle, victim, so_far, guess.worst, &mut tricks, goal))
    };
    let mut trickery = Tricks::around(&battle.board, unit, at, true);
    if matches!(trickery, Trickery::Tame) {
        match guided(battle, victim, so_far, goal) {
            None => trickery = Tricks::around(&battle.board, unit, at, false),
            found => return found,
        }
    }
    if let Trickery::Wild(tricks) = trickery { roughly(tricks) } else { search(battle, victim, so_far, goal, false) }
}

impl Course {
    /// The cells of the enemies that could have a hand in hurting the unit that acted.
    pub fn menacers(&self) -> Vec<Hex> {
        let Some((at, _)) = self.actor() else { return Vec::new() };
        let board = surroundings(self.board(), at);
        let announcers = board.units().filter(|(_, unit)| {
            unit.intent().is_some_and(|intent| board.doomed_cells(intent).any(|cell| cell == at))
                && unit.team != board.to_move
        });
        let before = Battle::supposing(board.clone());
        let dawn = before.board.space.holder(at).and_then(|victim| pass_the_turn(&before, victim, Tally::default()));
        let field = dawn.as_ref().and_then(|(battle, _)| Field::new(&battle.board, at, 0));
        let strikers = field
            .as_ref()
            .zip(board.unit(at))
            .map(|(field, unit)| Reckoning::new(field).taking_part(field.pose(unit, at, false)));
        announcers.map(|(cell, _)| cell).chain(strikers.into_iter().flatten()).collect()
    }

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
