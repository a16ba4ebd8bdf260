//! The part of a battle that one search is about.

use crate::battle::{Board, Progress, Trial, Unit, View};
use crate::bot::army::company;
use crate::bot::briefing::Briefing;
use crate::bot::compass::Compass;
use crate::bot::leads::{Leads, suspects};
use crate::bot::tactician::UNITS_PLANNED;
use crate::bot::temper::{Manner, Temper};
use crate::content::Team;
use crate::hex::Hex;
use crate::space::TokenId;

/// The most units on a stage. Of more, those farthest from the fight are left out.
const MOST_UNITS: usize = 20;
/// A unit that can strike from farther than this has too many turns to search.
const LONGEST_REACH: u32 = 16;
/// An enemy that was last seen no more than this many turns ago is taken to be there still.
const FRESH: u32 = 1;
/// The share that it keeps of the tactician's zeal, as it can see for itself what a blow leads to. The enemy keeps more, so
/// that it seldom declines one.
const ZEAL: [f32; 2] = [0.3, 0.75];
/// No side minds the reply less than this.
const LEAST_CAUTION: f32 = 0.1;
/// On a map with more cells than this, it is too slow to find the units' ways again for each turn that is played out.
const MOST_CELLS: usize = 2_000;
/// How many plans are tried for each unit to plan for, and how many once the first of them has moved.
const TRIES: [u32; 2] = [110, 60];

pub(super) struct Stage {
    pub start: Trial,
    pub ours: Briefing,
    /// The enemy's, as far as it can be guessed.
    theirs: Briefing,
    compass: Compass,
    /// Where our side set out from.
    home: Hex,
    /// The units to plan for. One that has moved comes first.
    pub actors: Vec<TokenId>,
    /// The enemies that are only guessed at, and so cannot be struck.
    pub phantoms: Vec<TokenId>,
}

impl Stage {
    /// None if the two sides cannot meet within a turn, or there is too much to search. Nor does an enemy search that has
    /// waited too long, as it would find reasons to wait for ever.
    pub fn new(view: &View, compass: &mut Compass) -> Option<Self> {
        let side = view.side();
        company(view).is_none().then_some(())?;
        let guesses = view.likely_foes(FRESH);
        let all: Vec<(Hex, &Unit)> = view.units().chain(guesses.iter().map(|(at, unit)| (*at, unit))).collect();
        let is_free = |unit: &Unit| unit.team == side && unit.progress != Progress::Spent && !unit.orders.are_dormant();
        let gap = |at: Hex, unit: &Unit| {
            let others = all.iter().filter(|(_, other)| other.team != unit.team);
            others.map(|&(cell, _)| cell.distance(at)).min().unwrap_or(u32::MAX)
        };
        let could_meet = |&(at, unit): &(Hex, &Unit)| {
            let reach = |foe: &Unit| {
                u32::from(unit.stats.move_points) + foe.stats.striking_distance().max(unit.stats.range.1.into()) + 1
            };
            is_free(unit) && all.iter().any(|&(cell, foe)| foe.team != side && cell.distance(at) <= reach(foe))
        };
        all.iter().find(|one| could_meet(one))?;
        let mut cast = all.clone();
        cast.sort_by_cached_key(|&(at, unit)| (unit.team != side || unit.progress != Progress::Moved, gap(at, unit)));
        cast.truncate(MOST_UNITS);
        cast.iter().all(|(_, unit)| unit.stats.striking_distance() <= LONGEST_REACH).then_some(())?;
        let board = view.with_only(cast.iter().map(|&(at, unit)| (at, unit.clone())));
        let board = if cast.len() < all.len() { board.endless() } else { board };
        let actors: Vec<TokenId> = board
            .space()
            .tokens()
            .filter(|(_, _, unit)| is_free(unit))
            .map(|(id, ..)| id)
            .take(UNITS_PLANNED)
            .collect();
        let (first_at, first) = board.space().token(*actors.first()?)?;
        if first.progress == Progress::Moved && view.deeds(first_at, first_at).next().is_none() {
            return None;
        }
        let temper = Temper::of(view, side, view.home(), Manner::Wary);
        (side == Team::Player || !temper.is_done_waiting()).then_some(())?;
        let temper = Temper { zeal: temper.zeal * ZEAL[side as usize], ..temper };
        let own: Vec<_> = board.units_of(side).collect();
        let ours =
            Briefing::new(&mut Leads::new(&board, side, Some(view), compass), &own, temper, suspects(view, first_at));
        let theirs = guessed_briefing(&board, side.other(), Temper { manner: Manner::Steady, ..temper }, compass);
        let phantoms = guesses.iter().filter_map(|(at, _)| board.space().holder(*at)).collect();
        let (compass, home) = (compass.clone(), view.home());
        Some(Self { start: Trial::new(board), ours, theirs, compass, home, actors, phantoms })
    }

    /// How much the reply counts.
    pub fn caution(&self) -> f32 {
        self.ours.temper.caution.max(LEAST_CAUTION)
    }

    /// The temper in which the tactician would play a side on a later board.
    pub fn temper(&self, board: &Board, side: Team) -> Temper {
        let home = if side == self.side() { self.home } else { far_from(board, self.home) };
        Temper::of(board, side, home, Manner::Steady)
    }

    /// The errands that it would give that side there.
    pub fn briefing(&self, board: &Board, side: Team) -> Briefing {
        if board.ground().cell_count() <= MOST_CELLS {
            guessed_briefing(board, side, self.temper(board, side), &mut self.compass.clone())
        } else if side == self.side() {
            self.ours.clone()
        } else {
            self.theirs.clone()
        }
    }

    pub const fn side(&self) -> Team {
        self.ours.side
    }

    /// How many plans it deserves to have tried.
    pub fn tries(&self) -> u32 {
        let has_moved =
            self.start.board().space().token(self.actors[0]).is_some_and(|(_, unit)| unit.progress == Progress::Moved);
        self.actors.iter().map(|_| TRIES[usize::from(has_moved)]).sum()
    }
}

/// For a side that is taken to know the whole of a board.
fn guessed_briefing(board: &Board, side: Team, temper: Temper, compass: &mut Compass) -> Briefing {
    let units: Vec<_> = board.units_of(side).collect();
    Briefing::new(&mut Leads::new(board, side, None, compass), &units, temper, Vec::new())
}

/// The cell across the map from one side's home, where the other's is likely to be.
fn far_from(board: &Board, home: Hex) -> Hex {
    let bounds = board.ground().bounds();
    Hex::from_column(
        bounds.left + bounds.right - home.column(),
        i32::try_from(bounds.top + bounds.bottom - i64::from(home.r)).unwrap_or(home.r),
    )
}
