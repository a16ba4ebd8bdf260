//! Which cells a unit could be hurt on, for many cells at once.

use std::cell::RefCell;

use super::approach::Approaches;
use super::position::{Goal, pass_the_turn};
use super::reckoning::{Field, Reckoning};
use super::search::EXACT_UP_TO;
use super::sweep::Limits;
use super::tame::stirs_at_dawn;
use super::tricks::{Trickery, Tricks};
use super::worst::worst_turn;
use crate::battle::resolve::Tally;
use crate::battle::{Act, Board, Deed, Stance, Unit, View};
use crate::content::Stats;
use crate::hex::{Direction, Hex};

/// What can be told of a cell without playing the enemy's turn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Safe,
    /// It is unsafe, or it would take too long to rule that out.
    Unsafe,
    /// Only a search can tell, for so many of the facings.
    Open(usize),
}

impl View {
    /// Those of `cells` that are not safe for the unit on `at` to go to and wait on: with some facing it could be hurt
    /// there in the enemy's turn, or it dies on the way. Each must be in its reach. Where more than three enemies could
    /// take part, or abilities are near, it errs toward unsafe.
    pub fn unsafe_cells(&self, at: Hex, cells: impl IntoIterator<Item = Hex>) -> Vec<Hex> {
        let Some(mover) = self.unit(at) else { return Vec::new() };
        let (dawn, is_upset) = self.at_dawn(at);
        let board = dawn.as_ref().unwrap_or(self);
        let Some(unit) = board.unit(at) else { return cells.into_iter().collect() };
        let approaches = Approaches::to_reach_of(board, at, unit);
        let field =
            Tricks::are_possible(board).then(|| Field::new(board, at, unit.stats.move_points.max(1).into())).flatten();
        let reckoning = field.as_ref().map(|field| (field, RefCell::new(Reckoning::new(field))));
        let doomed: Vec<Hex> = self
            .units_of(unit.team.other())
            .filter_map(|(_, foe)| foe.intent())
            .flat_map(|it| self.doomed_cells(it))
            .collect();
        let may_fall = self.spikes_could_kill(mover, self.reach(at).iter().map(|(cell, _)| cell))
            || self.lookouts(mover, at).next().is_some();

        let verdict = |cell: Hex| match (Tricks::around(board, unit, cell, reckoning.is_some()), &reckoning) {
            _ if is_upset => Verdict::Open(6),
            (Trickery::Wild(tricks), _) if !tricks.could_hurt() => Verdict::Safe,
            (Trickery::Wild(tricks), _) if tricks.is_a_crowd() => Verdict::Unsafe,
            (Trickery::Wild(_), _) => Verdict::Open(6),
            (Trickery::Tame, Some((field, reckoning))) => reckoned(field, &mut reckoning.borrow_mut(), unit, cell),
            _ => by_plain_blows(&approaches, unit, cell),
        };
        let comes_to_harm = |to: Hex, facings: usize| {
            Direction::ALL.into_iter().take(facings).any(|facing| {
                let Ok(preview) = self.preview(Act { from: at, to, deed: Deed::Wait, facing }) else { return false };
                let course = preview.if_all_hit;
                let threat = course.actor().and_then(|(cell, _)| worst_turn(course.board(), cell, Goal::AnyDamage));
                course.kills(at) || threat.is_some_and(|threat| threat.damage > threat.upkeep)
            })
        };
        let dies_on_the_way = |to: Hex| {
            let preview = self.preview(Act { from: at, to, deed: Deed::Wait, facing: mover.facing });
            preview.is_ok_and(|preview| preview.if_all_hit.kills(at))
        };
        let is_unsafe = |&cell: &Hex| match self.setup().is_goal(cell) {
            true => comes_to_harm(cell, 6),
            false if doomed.contains(&cell) || approaches.is_plainly_struck(unit, cell) => true,
            false => match verdict(cell) {
                Verdict::Safe => may_fall && dies_on_the_way(cell),
                Verdict::Unsafe => true,
                Verdict::Open(facings) => comes_to_harm(cell, facings),
            },
        };
        cells.into_iter().filter(is_unsafe).collect()
    }

    /// The board as the enemy's move begins, if more could happen by then than that, and whether only playing it can tell.
    fn at_dawn(&self, at: Hex) -> (Option<Board>, bool) {
        if self.units_of(self.side().other()).any(|(_, foe)| stirs_at_dawn(foe, &self.setup().tables)) {
            return (None, true);
        }
        let is_eventful = self.units().any(|(_, unit)| unit.intent().is_some() || !unit.statuses().is_empty());
        let dawn = self.space.holder(at).filter(|_| is_eventful).and_then(|victim| {
            let before = self.imagine(0);
            let (after, _) =
                pass_the_turn(&before, victim, Tally::default()).filter(|(after, _)| after.board.outcome.is_none())?;
            let is_upset = after.board.space.tokens().any(|(id, at, _)| before.board.space.holder(at) != Some(id));
            Some((after.board, is_upset))
        });
        match dawn {
            Some((_, true)) => (None, true),
            Some((board, false)) => (Some(board), false),
            None => (None, false),
        }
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

fn by_plain_blows(approaches: &Approaches<'_>, unit: &Unit, cell: Hex) -> Verdict {
    let ceiling = approaches.ceiling(Stance::new(unit, cell));
    if ceiling.is_zero() {
        Verdict::Safe
    } else if ceiling.taking_part(approaches) > EXACT_UP_TO {
        Verdict::Unsafe
    } else {
        Verdict::Open(if approaches.facing_could_save(Stance::new(unit, cell)) { 6 } else { 1 })
    }
}

fn reckoned(field: &Field<'_>, reckoning: &mut Reckoning<'_>, unit: &Unit, cell: Hex) -> Verdict {
    let pose = field.pose(unit, cell, true);
    if reckoning.hurts_at_once(pose) {
        Verdict::Unsafe
    } else if reckoning.most(pose) == [0; 6] {
        Verdict::Safe
    } else if reckoning.near(cell).count_ones() as usize > EXACT_UP_TO {
        Verdict::Unsafe
    } else {
        Verdict::Open(6)
    }
}
