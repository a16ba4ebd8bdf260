//! Where each enemy could stand in its next turn, and what it would take to clear its way.

use smallvec::SmallVec;

use super::foe::{Foe, Opening, Stand};
use super::hardest::Leeway;
use crate::battle::{Board, CRASH, Progress, Stance, Stroke, Unit};
use crate::hex::Hex;

/// One of the victim's allies.
pub(super) struct Blocker<'a> {
    pub at: Hex,
    pub unit: &'a Unit,
    /// The most that each foe could deal it.
    pub harm: SmallVec<[u16; 8]>,
    /// The most that each could deal it with a deed that also gets at the victim.
    pub harm_in_passing: SmallVec<[u16; 8]>,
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
pub(super) struct Approaches<'a> {
    pub board: &'a Board,
    pub foes: Vec<Foe<'a>>,
    pub blockers: Vec<Blocker<'a>>,
    /// The cells of the enemies that have finished but still spur their allies on.
    finished_backers: Vec<Hex>,
    slack: u32,
    /// Whether tricks count and one of the victim's side could strike a foe as it walks.
    pub has_lookouts: bool,
    /// Whether a trick could clear away or turn one of the victim's allies.
    pub has_tricks_for_allies: bool,
}

impl<'a> Approaches<'a> {
    /// For the unit on `at`, wherever in its reach it ends.
    pub fn to_reach_of(board: &'a Board, at: Hex, victim: &Unit) -> Self {
        let spread = if victim.progress == Progress::Ready { victim.stats.move_points.into() } else { 0 };
        Self::new(board, at, victim, spread)
    }

    /// For the unit on `at`, which ends within `spread` of there.
    pub fn new(board: &'a Board, at: Hex, victim: &Unit, spread: u32) -> Self {
        Self::of(board, at, victim, spread, spread == 0, false)
    }

    /// The same, counting the foes' tame tricks. Unless it `stays`, the victim is in nobody's way.
    pub fn with_tricks(board: &'a Board, at: Hex, victim: &Unit, spread: u32, stays: bool) -> Self {
        Self::of(board, at, victim, spread, stays, true)
    }

    fn of(board: &'a Board, at: Hex, victim: &Unit, spread: u32, stays: bool, has_tricks: bool) -> Self {
        let active = board.units_of(victim.team.other()).filter(|(_, foe)| foe.progress != Progress::Spent);
        let (foes, spread) = concerned(active.map(|foe| Foe::new(board, foe, has_tricks)).collect(), at, spread);
        let is_near = |foe: &Foe<'_>| foe.at.distance(at) <= spread + foe.reach();
        let matters = |cell: Hex| cell != at && foes.iter().any(|foe| foe.at.distance(cell) <= foe.reach());
        let blocker = |(at, unit)| Blocker {
            at,
            unit,
            harm: SmallVec::new(),
            harm_in_passing: SmallVec::new(),
            gives: [true; 3],
        };
        let blockers = board.units_of(victim.team).filter(|&(cell, _)| matters(cell)).map(blocker).collect();
        let finished = board.units_of(victim.team.other()).filter(|(_, foe)| foe.progress == Progress::Spent);
        let finished_backers = finished.filter(|(_, foe)| foe.backs_allies()).map(|(at, _)| at).collect();
        let has_lookouts = has_tricks && foes.iter().any(|foe| board.lookouts(foe.unit, foe.at).next().is_some());
        let slack = slack(foes.iter().filter(|foe| is_near(foe)));
        let mut approaches =
            Self { board, foes, blockers, finished_backers, slack, has_lookouts, has_tricks_for_allies: false };
        if approaches.foes.is_empty() {
            return approaches;
        }
        let standing = stays.then_some((at, victim));
        // What they could do to the allies is judged as if none of those were in the way.
        approaches.flood(None, Opening::Kill, |_| true);
        for place in 0..approaches.blockers.len() {
            approaches.weigh_harm_to(place);
        }
        let is_direct = |foe: &Foe<'_>| is_near(foe) || foe.unit.backs_allies();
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

    /// Works out what each foe could do to one of the blockers, and so which openings that can give.
    fn weigh_harm_to(&mut self, place: usize) {
        let ally = &self.blockers[place];
        let mut harm = self.harm_to(ally);
        let mut in_passing: SmallVec<[u16; 8]> =
            self.foes.iter().zip(&harm).map(|(foe, &harm)| if foe.unit.splashes() { harm } else { 0 }).collect();
        for (foe, (harm, in_passing)) in self.foes.iter().zip(harm.iter_mut().zip(&mut in_passing)) {
            let [direct, aside] = foe.tricks_on(self.board, ally.at, ally.unit);
            self.has_tricks_for_allies |= direct > 0 || (foe.sting > 0 && *harm > 0);
            (*harm, *in_passing) = (foe.with_sting(*harm).max(direct), aside.max(*in_passing));
        }
        let [most, most_in_passing] = [&harm, &in_passing].map(|all| all.iter().copied().max().unwrap_or(0));
        for (place, _) in
            self.foes.iter().enumerate().filter(|(_, foe)| foe.rouses() && foe.at.distance(ally.at) <= foe.reach())
        {
            self.has_tricks_for_allies |= most > 0;
            (harm[place], in_passing[place]) = (most, most_in_passing);
        }
        let (in_all, ally) = (harm.iter().copied().map(u32::from).sum::<u32>(), &mut self.blockers[place]);
        ally.gives = Opening::ALL.map(|opening| ally.toll(opening).is_some_and(|toll| in_all >= toll));
        (ally.harm, ally.harm_in_passing) = (harm, in_passing);
    }

    /// The most that each foe's plain blow could deal an ally. It is at least 1 if the foe can strike it at all, and so turn it.
    fn harm_to(&self, ally: &Blocker<'_>) -> SmallVec<[u16; 8]> {
        let is_near = |foe: &&Foe<'_>| foe.at.distance(ally.at) <= foe.reach();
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

    /// How far all the foes together could move one of the victim's side.
    pub const fn slack(&self) -> u32 {
        self.slack
    }

    /// The same, before or after a deed of one foe.
    pub fn slack_without(&self, foe: &Foe<'_>) -> u32 {
        self.slack.saturating_sub(foe.shifts())
    }

    /// Whether one of the victim's allies is on a cell, and nothing can clear it away.
    pub fn is_held_fast(&self, cell: Hex) -> bool {
        self.blockers.iter().any(|ally| ally.at == cell && !ally.gives[Opening::Kill as usize])
    }

    /// Whether a foe that strikes the victim from a cell could be dead before the turn is over.
    pub fn could_fell(&self, victim: Stance<'_>, foe: &Foe<'_>, from: Hex) -> bool {
        let rousers = self.foes.iter().filter(|other| other.rouses()).count();
        let crashes = self.foes.iter().map(Foe::crashes).sum::<u32>().saturating_mul(if rousers > 0 { 2 } else { 1 });
        let hp = foe.unit.hp.saturating_sub(CRASH.saturating_mul(crashes.try_into().unwrap_or(u16::MAX)));
        // A foe that is roused can take a second counter.
        let striker = Stance { hp: if rousers > 0 { 1 } else { hp }, ..Stance::new(foe.unit, from) };
        foe.may_fall || self.has_lookouts || hp == 0 || self.board.counter_could_kill(victim, striker)
    }

    pub const fn has_finished_backers(&self) -> bool {
        !self.finished_backers.is_empty()
    }

    /// What it takes for one of a foe's side that spurs allies on to be next to its stand, if one can be.
    pub fn backing(&self, foe: &Foe<'_>, stand: Hex) -> Option<Opening> {
        let backers = self.foes.iter().filter(|other| other.unit.backs_allies() && other.at != foe.at);
        let coming = backers.flat_map(|other| other.stands_near(stand, 1)).filter(|near| near.cell != stand);
        let is_there = self.finished_backers.iter().any(|at| at.distance(stand) == 1);
        if is_there { Some(Opening::None) } else { coming.map(|near| near.needs).min() }
    }

    /// Whether the victim's facing could decide if it can be hurt on a cell at all.
    pub fn facing_could_save(&self, victim: Stance<'_>) -> bool {
        let can_fail = |foe: &Foe<'_>| {
            foe.stands_against(self.board, victim.at)
                .any(|stand| !self.board.blow_can_land(foe.unit, stand.cell, victim))
        };
        victim.unit.holds_ground() || self.foes.iter().any(can_fail)
    }

    /// True only if the victim can be struck on a cell. It answers for the plain cases, which are most, with no search.
    pub fn is_plainly_struck(&self, victim: &Unit, cell: Hex) -> bool {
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
    pub fn splash_targets(&self, foe: &Foe<'_>, cell: Hex) -> impl Iterator<Item = &Blocker<'a>> {
        let splashes = foe.unit.splashes();
        self.blockers.iter().filter(move |ally| splashes && ally.at.distance(cell) == 1)
    }
}

fn slack<'a>(foes: impl Iterator<Item = &'a Foe<'a>> + Clone) -> u32 {
    let farthest = foes.clone().map(Foe::shifts).max().unwrap_or(0);
    foes.map(|foe| foe.shifts() + if foe.rouses() { farthest } else { 0 }).sum()
}

/// Those of `foes` that could have a part in what happens within `spread` of a cell, and how far the victim could be
/// from there once they have driven it.
fn concerned(mut foes: Vec<Foe<'_>>, at: Hex, spread: u32) -> (Vec<Foe<'_>>, u32) {
    let longest = foes.iter().map(|foe| foe.arm + foe.strides()).max().unwrap_or(0);
    for rouser in foes.iter_mut().filter(|foe| foe.rouses()) {
        rouser.arm += longest;
    }
    // Each foe that can move the victim may bring it within the reach of more.
    let mut slack_so_far = 0;
    let furthest = loop {
        let is_near = |foe: &Foe<'_>| foe.at.distance(at) <= spread + slack_so_far + foe.reach();
        let near = foes.iter().filter(|foe| is_near(foe));
        let slack = slack(near.clone());
        if slack == slack_so_far {
            break near.map(Foe::reach).max();
        }
        slack_so_far = slack;
    };
    // An enemy that cannot get at the victim can still clear the way for one that can.
    foes.retain(|foe| {
        furthest.is_some_and(|furthest| foe.at.distance(at) <= spread + slack_so_far + furthest + foe.reach())
    });
    (foes, spread + slack_so_far)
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
