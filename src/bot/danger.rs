//! A quick guess at what some units could do in their move. A warning must never be too low; a bot needs the likely.

use std::hash::{BuildHasher, Hash};

use smallvec::SmallVec;

use super::footprint::Footprint;
use super::memo::Memo;
use super::menace::{MOST_STANDS, Menace};
use super::options::tether;
use super::worth::{ambush, harm, is_caught};
use crate::battle::{Board, LEASH, Progress, Stance, Unit};
use crate::hex::{Hex, Hexagon};

/// A band of prowlers is one bit each of a number, so there are no more than this.
pub(super) const MOST_PROWLERS: usize = 64;

/// One unit that has yet to move, with where it could stand.
pub(super) struct Prowler<'a> {
    pub at: Hex,
    pub unit: &'a Unit,
    pub footprint: Footprint,
    /// Where its move counts as beginning.
    start: Hex,
    /// A hash of all about it that its blows depend on.
    mark: u64,
}

pub(super) type Menaces = SmallVec<[Menace; 6]>;

pub(super) struct Danger<'a> {
    board: &'a Board,
    /// The same with no units, so that what is kept in the memo depends on none but the two.
    bare: Board,
    memo: &'a Memo,
    pub prowlers: Vec<Prowler<'a>>,
    /// The units that have announced an attack.
    announcers: Vec<(Hex, &'a Unit)>,
}

fn hash(value: impl Hash) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(value)
}

fn mark(board: &Board, unit: &Unit, at: Hex) -> u64 {
    hash((board.revision(), unit.stats, unit.is_wounded_at(unit.hp), at))
}

impl<'a> Danger<'a> {
    /// What `attackers` could do, with only the `blockers` in their way.
    pub fn new(
        board: &'a Board,
        memo: &'a Memo,
        attackers: impl Iterator<Item = (Hex, &'a Unit)>,
        blockers: impl Iterator<Item = (Hex, &'a Unit)>,
    ) -> Self {
        let obstacles = board.with_only(blockers.map(|(at, unit)| (at, unit.clone())));
        let prowler = |(at, unit): (Hex, &'a Unit)| {
            let (radius, post) =
                (unit.stats.move_points, tether(board, at, unit).filter(|post| post.distance(at) <= LEASH));
            let has_moved = unit.progress == Progress::Moved && unit.team == board.to_move();
            let footprint = if has_moved {
                Footprint::new(at, 0, [at].into_iter())
            } else {
                let reach = obstacles.reach_of(unit, at);
                let cells = reach.iter().map(|(cell, _)| cell);
                Footprint::new(at, radius, cells.filter(|&cell| post.is_none_or(|post| post.distance(cell) <= LEASH)))
            };
            let start = if has_moved { unit.start } else { at };
            Prowler { at, unit, footprint, start, mark: mark(board, unit, start) }
        };
        let prowlers: Vec<_> = attackers.take(MOST_PROWLERS).map(prowler).collect();
        let announcers =
            prowlers.iter().filter(|one| one.unit.intent().is_some()).map(|one| (one.at, one.unit)).collect();
        Self { board, bare: board.with_only(std::iter::empty()), memo, prowlers, announcers }
    }

    /// Also counts what these units have announced.
    pub fn minding(mut self, units: impl Iterator<Item = (Hex, &'a Unit)>) -> Self {
        self.announcers.extend(units.filter(|(_, unit)| unit.intent().is_some()));
        self
    }

    /// What announced attacks will do to a unit that stays on a cell.
    pub fn doom(&self, unit: &Unit, cell: Hex) -> u16 {
        let lands = |&(_, maker): &(Hex, &Unit)| {
            let intent = maker.intent().filter(|_| !std::ptr::eq(maker, unit))?;
            let ability = &self.board.setup().tables.abilities()[intent.ability];
            (is_caught(ability, maker.team, unit) && self.board.doomed_cells(intent).any(|doomed| doomed == cell))
                .then(|| harm(&ability.then))
        };
        self.announcers.iter().filter_map(lands).fold(0, u16::saturating_add)
    }

    /// Each prowler's best attack on a unit that stands on a cell.
    pub fn menaces(&self, unit: &Unit, cell: Hex) -> Menaces {
        let (target, mut menaces) = (std::cell::LazyCell::new(|| mark(self.board, unit, cell)), Menaces::new());
        for (by, prowler) in
            (0..).zip(&self.prowlers).filter(|(_, one)| one.at.distance(cell) <= one.unit.stats.striking_distance())
        {
            let (foe, range) = (prowler.unit, prowler.unit.stats.range.1.into());
            let Some(stands) = prowler.footprint.pattern(cell, range) else { continue };
            if foe.orders.are_dormant() && foe.group.is_none() && !self.board.senses(foe, prowler.at, cell) {
                continue;
            }
            let packed = self.memo.recall(hash((prowler.mark, stands, *target)), || {
                let cells = Hexagon::around(cell, range).filter(|&stand| prowler.footprint.contains(stand));
                Menace::new(
                    &self.bare,
                    Stance { start: prowler.start, ..Stance::new(foe, prowler.at) },
                    Stance::new(unit, cell),
                    cells,
                )
                .packed()
            });
            menaces.extend(Some(Menace::unpacked(packed, by, range == 1)).filter(|menace| menace.sides != 0));
        }
        menaces
    }

    /// What a lookout could expect to deal as the prowlers come on, by the way that it faces.
    pub fn watch(&self, unit: &Unit, cell: Hex) -> [f32; 6] {
        let (board, mut most) = (self.board, [0.0_f32; 6]);
        let range = u32::from(unit.stats.range.1);
        for prowler in
            self.prowlers.iter().filter(|one| one.at.distance(cell) <= u32::from(one.unit.stats.move_points) + range)
        {
            let (mut covered, mut nearest) = ([0.0_f32; 6], None);
            let steps =
                Hexagon::around(cell, range).filter(|&step| step != prowler.at && prowler.footprint.contains(step));
            for step in steps.filter(|&step| unit.stats.reaches(step.distance(cell))).take(MOST_STANDS) {
                let sides = board.watching_sides(Stance::new(unit, cell), step);
                (0..6).filter(|side| sides >> side & 1 == 1).for_each(|side| covered[side] += 1.0);
                nearest = nearest.or(Some(step));
            }
            let Some(step) = nearest.filter(|_| !prowler.unit.orders.are_dormant()) else { continue };
            let (_, damage) = ambush(board, Stance::new(unit, cell), Stance::new(prowler.unit, step));
            // The more of its cells are covered, the less it can do about it.
            let share = |cells: f32| cells / (cells + 2.0);
            most = std::array::from_fn(|side| most[side].max(share(covered[side]) * damage));
        }
        most
    }
}
