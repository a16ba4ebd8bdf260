//! Where each enemy could stand in its next turn, and what it would take to clear its way.

use smallvec::SmallVec;

use super::hardest::Leeway;
use crate::battle::{Board, Progress, Stance, Stroke, Unit};
use crate::hex::Hex;

/// What must happen to the victim's allies before an enemy can get to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Opening {
    None,
    /// One that holds ground is struck, and so turned.
    Turn,
    Kill,
}

impl Opening {
    pub const ALL: [Self; 3] = [Self::None, Self::Turn, Self::Kill];
}

/// A cell that an enemy could stop on. One of its own side may have to leave it first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stand {
    pub cell: Hex,
    /// What it costs to get there with no more than the opening that it needs, and with every opening.
    pub cost: u32,
    pub least_cost: u32,
    pub needs: Opening,
}

/// An enemy that has not finished its turn.
pub(super) struct Foe<'a> {
    pub at: Hex,
    pub unit: &'a Unit,
    /// Whether the spikes within its reach could kill it.
    pub may_fall: bool,
    /// In reading order.
    stands: Vec<Stand>,
}

impl Foe<'_> {
    /// Its stands within `radius` of a cell.
    pub fn stands_near(&self, cell: Hex, radius: u32) -> impl Iterator<Item = Stand> + Clone {
        let above = |stand: &Stand| i64::from(stand.cell.r) < i64::from(cell.r) - i64::from(radius);
        let rows = self.stands[self.stands.partition_point(above)..].iter().copied();
        rows.take_while(move |stand| stand.cell.r.abs_diff(cell.r) <= radius)
            .filter(move |stand| stand.cell.distance(cell) <= radius)
    }

    /// The stands from which it could strike a cell.
    pub fn stands_against(&self, board: &Board, cell: Hex) -> impl Iterator<Item = Stand> {
        let near = self.stands_near(cell, self.unit.stats.range.1.into());
        near.filter(move |stand| board.in_range(self.unit, stand.cell, cell))
    }

    /// Whether a blocker could be what keeps it from a stand.
    pub fn may_be_kept_from(&self, goal: Hex, blocker: &Blocker<'_>) -> bool {
        let (points, holds) = (u32::from(self.unit.stats.move_points), blocker.unit.holds_ground());
        // A finished ally may stand on the way, on a cell that is no stand.
        let by_distance = self.at.distance(blocker.at) + blocker.at.distance(goal) <= points + 2;
        let on_the_way = |stand: Stand| stand.least_cost + stand.cell.distance(goal) <= points;
        if holds { by_distance } else { self.stands_near(blocker.at, 0).any(on_the_way) }
    }
}

/// One of the victim's allies.
pub(super) struct Blocker<'a> {
    pub at: Hex,
    pub unit: &'a Unit,
    /// The most that each foe could deal it.
    pub harm: SmallVec<[u16; 8]>,
    /// Whether all of them together could make each opening.
    pub gives: [bool; 3],
}

impl Blocker<'_> {
    /// The damage that brings about an opening, if this unit can give one.
    pub fn toll(&self, opening: Opening) -> Option<u32> {
        match opening {
            Opening::None => None,
            Opening::Turn => self.unit.holds_ground().then_some(1),
            Opening::Kill => Some(self.unit.hp.into()),
        }
    }
}

/// Where the enemies near one unit, the victim, could stand. It errs toward too many cells.
pub(crate) struct Approaches<'a> {
    pub(super) board: &'a Board,
    pub(super) foes: Vec<Foe<'a>>,
    pub(super) blockers: Vec<Blocker<'a>>,
    /// The cells of the enemies that have finished but still spur their allies on.
    finished_backers: Vec<Hex>,
}

impl<'a> Approaches<'a> {
    /// For the unit on `at`, wherever in its reach it ends.
    pub fn to_reach_of(board: &'a Board, at: Hex, victim: &Unit) -> Self {
        let spread = if victim.progress == Progress::Ready { victim.stats.move_points.into() } else { 0 };
        Self::new(board, at, victim, spread)
    }

    /// For the unit on `at`, which ends within `spread` of there.
    pub(super) fn new(board: &'a Board, at: Hex, victim: &Unit, spread: u32) -> Self {
        let active = board.units_of(victim.team.other()).filter(|(_, foe)| foe.progress != Progress::Spent);
        let is_near = |&(cell, foe): &(Hex, &Unit)| cell.distance(at) <= spread + foe.harming_distance();
        let Some(furthest) = active.clone().filter(is_near).map(|(_, foe)| foe.harming_distance()).max() else {
            return Self { board, foes: Vec::new(), blockers: Vec::new(), finished_backers: Vec::new() };
        };
        // An enemy that cannot get at the victim can still clear the way for one that can.
        let could_help = |&(cell, foe): &(Hex, &Unit)| cell.distance(at) <= spread + furthest + foe.harming_distance();
        let foe = |(at, unit)| Foe { at, unit, may_fall: false, stands: Vec::new() };
        let foes: Vec<Foe<'a>> = active.filter(could_help).map(foe).collect();
        let matters =
            |cell: Hex| cell != at && foes.iter().any(|foe| foe.at.distance(cell) <= foe.unit.harming_distance());
        let allies = board.units_of(victim.team).filter(|&(cell, _)| matters(cell));
        let blockers = allies.map(|(at, unit)| Blocker { at, unit, harm: SmallVec::new(), gives: [true; 3] }).collect();
        let finished = board.units_of(victim.team.other()).filter(|(_, foe)| foe.progress == Progress::Spent);
        let finished_backers = finished.filter(|(_, foe)| foe.backs_allies()).map(|(at, _)| at).collect();
        let (mut approaches, standing) =
            (Self { board, foes, blockers, finished_backers }, (spread == 0).then_some((at, victim)));
        // What they could do to the allies is judged as if none of those were in the way.
        approaches.flood(None, Opening::Kill, |_| true);
        for place in 0..approaches.blockers.len() {
            let harm = approaches.harm_to(&approaches.blockers[place]);
            let (in_all, blocker) = (harm.iter().copied().map(u32::from).sum::<u32>(), &mut approaches.blockers[place]);
            blocker.gives = Opening::ALL.map(|opening| blocker.toll(opening).is_some_and(|toll| in_all >= toll));
            blocker.harm = harm;
        }
        let is_direct = |foe: &Foe<'_>| is_near(&(foe.at, foe.unit)) || foe.unit.backs_allies();
        for foe in &mut approaches.foes {
            foe.may_fall = board.spikes_could_kill(foe.unit, foe.stands.iter().map(|stand| stand.cell));
            if is_direct(foe) {
                foe.stands.clear();
            }
        }
        for opening in Opening::ALL {
            if opening == Opening::None || approaches.blockers.iter().any(|blocker| blocker.gives[opening as usize]) {
                approaches.flood(standing, opening, is_direct);
            }
        }
        approaches
    }

    /// Adds the stands that the `wanted` enemies have once every opening up to `opening` is made.
    fn flood(&mut self, victim: Option<(Hex, &Unit)>, opening: Opening, wanted: impl Fn(&Foe<'_>) -> bool) {
        let made = |blocker: &Blocker<'_>, one: Opening| one <= opening && blocker.gives[one as usize];
        let standing = self.blockers.iter().filter(|blocker| !made(blocker, Opening::Kill)).map(|blocker| {
            (blocker.at, if made(blocker, Opening::Turn) { blocker.unit.letting_pass() } else { blocker.unit.clone() })
        });
        // The victim will be turned by the blows at it, so its facing holds nobody up.
        let obstacles = self.board.with_only(standing.chain(victim.map(|(at, unit)| (at, unit.letting_pass()))));
        for foe in self.foes.iter_mut().filter(|foe| wanted(foe)) {
            let is_freed = |blocker: &Blocker<'_>| {
                made(blocker, opening) && foe.at.distance(blocker.at) <= foe.unit.stats.move_points.into()
            };
            if foe.stands.is_empty() || self.blockers.iter().any(is_freed) {
                add_stands(foe, self.board, &obstacles, opening);
            }
        }
    }

    /// The most that each foe could deal an ally. It is at least 1 if the foe can strike it at all, and so turn it.
    fn harm_to(&self, ally: &Blocker<'_>) -> SmallVec<[u16; 8]> {
        let is_near = |foe: &&Foe<'_>| foe.at.distance(ally.at) <= foe.unit.harming_distance();
        let is_alone = self.foes.iter().filter(is_near).count() == 1;
        // With several at it, one may have turned and wounded it for the next.
        let target = Stance::new(ally.unit, ally.at);
        let harm = |foe: &Foe<'_>| {
            let blow = |stand: Stand| {
                let striker = Stance::new(foe.unit, stand.cell);
                let leeway = Leeway { backers: self.backing(foe, stand.cell).is_some(), health: !is_alone };
                if is_alone {
                    self.board.damage_by_facing(striker, target, Stroke::Attack, leeway)[target.facing as usize].max(1)
                } else {
                    self.board.hardest_blow(striker, target, Stroke::Attack, leeway)
                }
            };
            let splashed = |stand: Stand| self.board.hardest_splash(Stance::new(foe.unit, stand.cell), target);
            let range = u32::from(foe.unit.stats.range.1);
            let splash = foe.stands_near(ally.at, range + 1).filter(|_| foe.unit.splashes()).map(splashed);
            foe.stands_against(self.board, ally.at).map(blow).chain(splash).max().unwrap_or(0)
        };
        self.foes.iter().map(|foe| if is_near(&foe) { harm(foe) } else { 0 }).collect()
    }

    pub(super) const fn has_finished_backers(&self) -> bool {
        !self.finished_backers.is_empty()
    }

    /// What it takes for one of a foe's side that spurs allies on to be next to its stand, if one can be.
    pub(super) fn backing(&self, foe: &Foe<'_>, stand: Hex) -> Option<Opening> {
        let backers = self.foes.iter().filter(|other| other.unit.backs_allies() && other.at != foe.at);
        let coming = backers.flat_map(|other| other.stands_near(stand, 1)).filter(|near| near.cell != stand);
        let is_there = self.finished_backers.iter().any(|at| at.distance(stand) == 1);
        if is_there { Some(Opening::None) } else { coming.map(|near| near.needs).min() }
    }

    /// Each enemy that could strike a cell with nothing cleared from its way, and the cells from which it could.
    pub fn strikers_of(&self, cell: Hex) -> impl Iterator<Item = (Stance<'a>, SmallVec<[Hex; 6]>)> {
        self.foes.iter().filter_map(move |foe| {
            let open = foe.stands_against(self.board, cell).filter(|stand| stand.needs == Opening::None);
            let cells: SmallVec<[Hex; 6]> = open.map(|stand| stand.cell).collect();
            (!cells.is_empty()).then(|| (Stance::new(foe.unit, foe.at), cells))
        })
    }

    /// Whether the victim's facing could decide if it can be hurt on a cell at all.
    pub(super) fn facing_could_save(&self, victim: Stance<'_>) -> bool {
        let can_fail = |foe: &Foe<'_>| {
            foe.stands_against(self.board, victim.at)
                .any(|stand| !self.board.blow_can_land(foe.unit, stand.cell, victim))
        };
        victim.unit.holds_ground() || self.foes.iter().any(can_fail)
    }

    /// True only if the victim can be struck on a cell. It answers for the plain cases, which are most, with no search.
    pub(super) fn is_plainly_struck(&self, victim: &Unit, cell: Hex) -> bool {
        let board = self.board;
        let unhindered = |foe: &Foe<'_>| {
            // A way that is no dearer than the way to the victim's cell neither crosses that cell nor leaves its side.
            let margin = u32::from(victim.holds_ground());
            let around = foe.stands_near(cell, margin).filter(|stand| stand.needs == Opening::None);
            let limit = around.map(|stand| stand.cost).min();
            let mut stands = foe.stands_against(board, cell).filter(|stand| stand.needs == Opening::None);
            stands.any(|stand| {
                let is_free = stand.cell == foe.at || board.unit(stand.cell).is_none();
                is_free
                    && limit.is_none_or(|limit| stand.cost <= limit)
                    && board.blow_can_land(foe.unit, stand.cell, Stance::new(victim, cell))
            })
        };
        self.foes.iter().any(|foe| !foe.may_fall && unhindered(foe))
    }

    /// The victim's allies through which a foe's splash could catch a cell.
    pub(super) fn splash_targets(&self, foe: &Foe<'_>, cell: Hex) -> impl Iterator<Item = &Blocker<'a>> {
        let splashes = foe.unit.splashes();
        self.blockers.iter().filter(move |ally| splashes && ally.at.distance(cell) == 1)
    }
}

fn add_stands(foe: &mut Foe<'_>, board: &Board, obstacles: &Board, needs: Opening) {
    if foe.unit.progress != Progress::Ready {
        foe.stands = vec![Stand { cell: foe.at, cost: 0, least_cost: 0, needs: Opening::None }];
        return;
    }
    let is_taken = |cell: Hex| {
        board.unit(cell).is_some_and(|other| other.team == foe.unit.team && other.progress == Progress::Spent)
    };
    let reach = obstacles.reach_of(foe.unit, foe.at);
    let free = reach.iter().filter(|&(cell, _)| !is_taken(cell));
    foe.stands.extend(free.map(|(cell, cost)| Stand { cell, cost, least_cost: cost, needs }));
    foe.stands.sort_unstable_by_key(|stand| (stand.cell, stand.needs, stand.cost));
    foe.stands.dedup_by(|later, kept| {
        let same = later.cell == kept.cell;
        if same {
            kept.least_cost = kept.least_cost.min(later.least_cost);
        }
        same
    });
}
