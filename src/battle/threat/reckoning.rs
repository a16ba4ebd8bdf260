//! A close upper limit on the threat where there are tame tricks.
//!
//! It follows the victim from pose to pose through every order of the foes' plays. It leaves out where each foe ends up,
//! except that no more can stay next to the victim than there are cells for, and so it may be too high but never too low.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::approach::{Approaches, Blocker};
use super::foe::{Foe, Opening};
use super::gambit::{Pose, unsettles};
use super::hardest::{Leeway, hardest_anywhere};
use super::plays::{Footing, Play, Playbook};
use super::potency::{Potency, friendly_fire};
use crate::battle::{Board, Deed, Unit};
use crate::content::EntrySet;
use crate::hex::{Direction, Hex, Hexagon};

/// How many positions one question may work out, and how many lists of plays. Past those, each foe counts at its most.
const MOST_STATES: u32 = 1_500;
const MOST_LISTS: u32 = 200;
/// With more foes than this that could strike at an ally, clearing it away is taken to cost them nothing.
const MOST_HELPERS: usize = 6;

/// Some of the foes, one bit each.
pub(super) type Band = u64;

/// A moment of the enemy's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub pose: Pose,
    /// The foes that have yet to act.
    pub waiting: Band,
    /// How many cells next to the victim have been taken for good.
    pub taken: u8,
    pub opening: Opening,
}

/// Where the foes could stand, with the victim on its cell if that is known, and with it gone from there.
pub(super) struct Field<'a> {
    at_home: Option<Approaches<'a>>,
    open: Approaches<'a>,
    victim: &'a Unit,
    home: Hex,
}

impl<'a> Field<'a> {
    /// For the unit on `at`, which ends its turn within `spread` of there. None if there are too many foes to tell apart.
    pub fn new(board: &'a Board, at: Hex, spread: u32) -> Option<Self> {
        let victim = board.unit(at)?;
        let open = Approaches::with_tricks(board, at, victim, spread, false);
        let at_home = (spread == 0).then(|| Approaches::with_tricks(board, at, victim, 0, true));
        (open.foes.len() <= Band::BITS as usize).then_some(Self { at_home, open, victim, home: at })
    }

    pub fn foes(&self) -> &[Foe<'a>] {
        &self.open.foes
    }

    fn approaches(&self, pose: Pose) -> &Approaches<'a> {
        self.at_home.as_ref().filter(|_| !pose.has_moved).unwrap_or(&self.open)
    }

    /// The pose of the victim, as it now is on `cell`.
    pub fn pose(&self, now: &Unit, cell: Hex, has_moved: bool) -> Pose {
        let is_new = |place: &usize| {
            unsettles(&self.open.board.setup.tables.statuses()[*place])
                && self.victim.statuses().iter().all(|(old, _)| old != place)
        };
        let statuses: EntrySet = now.statuses().iter().map(|&(place, _)| place).filter(is_new).collect();
        Pose { cell, statuses, has_moved: has_moved || cell != self.home }
    }
}

pub(super) struct Reckoning<'a> {
    field: &'a Field<'a>,
    leeway: Leeway,
    /// The most that each foe could do in any pose.
    caps: Vec<u16>,
    plays: FxHashMap<(Pose, usize), Rc<[Play]>>,
    values: FxHashMap<State, [u16; 6]>,
    states_left: u32,
    lists_left: u32,
}

fn members(band: Band) -> impl Iterator<Item = usize> + Clone {
    std::iter::successors(Some(band), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

fn band(places: impl Iterator<Item = usize>) -> Band {
    places.fold(0, |band, place| band | 1 << place)
}

impl<'a> Reckoning<'a> {
    pub fn new(field: &'a Field<'a>) -> Self {
        let Approaches { board, foes, .. } = &field.open;
        let concerned = || foes.iter().map(|foe| foe.unit).chain([field.victim]);
        let leeway = Leeway {
            backers: concerned().any(Unit::backs_allies),
            health: concerned().any(|unit| board.minds_health(unit)),
        };
        let (plays, values) = Default::default();
        Self { field, leeway, caps: caps(field), plays, values, states_left: MOST_STATES, lists_left: MOST_LISTS }
    }

    /// The foes that are near enough to a cell to have a play there, wherever the victim is driven from it.
    pub fn near(&self, cell: Hex) -> Band {
        let (open, slack) = (&self.field.open, self.field.open.slack());
        let is_near = |foe: &Foe<'_>| foe.stands_near(cell, foe.arm + slack).next().is_some();
        band((0..open.foes.len()).filter(|&place| is_near(&open.foes[place])))
    }

    /// The most that all the foes could deal from a first pose, by the way that the victim faces.
    pub fn most(&mut self, pose: Pose) -> [u16; 6] {
        (self.states_left, self.lists_left) = (MOST_STATES, MOST_LISTS);
        let waiting = self.near(pose.cell);
        let mut most = self.value(State { pose, waiting, taken: 0, opening: Opening::None });
        for opening in [Opening::Turn, Opening::Kill] {
            for helpers in self.openers(pose.cell, waiting, opening) {
                let playbook = self.playbook(pose);
                let aside = members(helpers)
                    .map(|foe| playbook.collateral(&playbook.approaches.foes[foe]))
                    .fold(0, u16::saturating_add);
                let rest = self.value(State { pose, waiting: waiting & !helpers, taken: 0, opening });
                most = std::array::from_fn(|facing| most[facing].max(rest[facing].saturating_add(aside)));
            }
        }
        most
    }

    /// Whether some foe could hurt the victim with an ability, and with nothing cleared from its way.
    pub fn hurts_at_once(&mut self, pose: Pose) -> bool {
        self.lists_left = MOST_LISTS;
        let hurts = |play: &Play| {
            play.needs == Opening::None
                && play.gambit.harm != [0; 6]
                && matches!(play.deed, Some(Deed::Use { target, .. }) if target == pose.cell)
        };
        members(self.near(pose.cell)).any(|foe| self.plays(pose, foe).is_some_and(|plays| plays.iter().any(hurts)))
    }

    /// The cells of the foes that could hurt the victim in its first pose, or where one of them could drive it.
    pub fn taking_part(&mut self, first: Pose) -> Vec<Hex> {
        let (foes, near) = (self.field.foes(), members(self.near(first.cell)));
        let mut poses = vec![first];
        for plays in near.clone().filter_map(|foe| self.plays(first, foe)) {
            poses.extend(plays.iter().map(|play| play.gambit.pose).filter(|pose| pose.cell != first.cell));
        }
        let mut hurts = |foe: usize, pose: Pose| {
            self.plays(pose, foe).is_none_or(|plays| plays.iter().any(|play| play.gambit.harm != [0; 6]))
        };
        near.filter(|&foe| poses.iter().any(|&pose| hurts(foe, pose))).map(|foe| foes[foe].at).collect()
    }

    /// Whether any trick could change what plain blows do to the victim in its first pose.
    pub fn has_tricks(&mut self, pose: Pose) -> bool {
        let (field, near) = (self.field, self.near(pose.cell));
        let is_trick = |play: &Play| !matches!(play.deed, Some(Deed::Attack(_)));
        (near != 0 && (field.open.has_lookouts || field.open.has_tricks_for_allies))
            || members(near).any(|foe| {
                field.foes()[foe].sting > 0 || self.plays(pose, foe).is_none_or(|plays| plays.iter().any(is_trick))
            })
    }

    /// The least bands of foes whose blows at one of the victim's allies could make an opening that brings more stands.
    fn openers(&self, cell: Hex, near: Band, opening: Opening) -> Vec<Band> {
        let (mut bands, slack) = (Vec::new(), self.field.open.slack());
        for approaches in self.field.at_home.iter().chain([&self.field.open]) {
            let is_a_gate = |ally: &&Blocker<'_>| {
                ally.gives[opening as usize]
                    && members(near).map(|place| &approaches.foes[place]).any(|foe| {
                        let mut closed = foe.stands_near(cell, foe.arm + slack).filter(|stand| stand.needs == opening);
                        closed.any(|stand| foe.may_be_kept_from(stand.cell, ally.at, ally.unit))
                    })
            };
            for ally in approaches.blockers.iter().filter(is_a_gate) {
                let costly = band(members(near).filter(|&foe| ally.harm[foe] > ally.harm_in_passing[foe]));
                let dealt = |helpers: Band| -> u32 {
                    let is_busy = |foe: usize| (costly & !helpers) >> foe & 1 == 1;
                    (0..approaches.foes.len())
                        .map(|foe| u32::from(if is_busy(foe) { ally.harm_in_passing[foe] } else { ally.harm[foe] }))
                        .sum()
                };
                let opens = |helpers: Band| ally.toll(opening).is_some_and(|toll| dealt(helpers) >= toll);
                if members(costly).count() > MOST_HELPERS {
                    return vec![0];
                }
                let subsets =
                    std::iter::successors(Some(costly), |&some| some.checked_sub(1).map(|less| less & costly));
                bands.extend(subsets.filter(|&some| opens(some) && members(some).all(|foe| !opens(some ^ 1 << foe))));
            }
        }
        bands.sort_unstable();
        bands.dedup();
        bands
    }

    fn playbook(&self, pose: Pose) -> Playbook<'a> {
        Playbook { approaches: self.field.approaches(pose), victim: self.field.victim, pose, leeway: self.leeway }
    }

    /// The plays of one foe, unless there is no time to list them.
    pub fn plays(&mut self, pose: Pose, foe: usize) -> Option<Rc<[Play]>> {
        if let Some(plays) = self.plays.get(&(pose, foe)) {
            return Some(Rc::clone(plays));
        }
        self.lists_left = self.lists_left.checked_sub(1)?;
        let playbook = self.playbook(pose);
        let plays: Rc<[Play]> = playbook.of(&playbook.approaches.foes[foe]).into();
        self.plays.insert((pose, foe), Rc::clone(&plays));
        Some(plays)
    }

    /// The moment that follows a play by one foe.
    pub fn after(state: State, foe: usize, play: &Play) -> State {
        let taken = if play.gambit.pose.cell == state.pose.cell {
            state.taken + u8::from(play.footing == Footing::Keeps)
        } else {
            0
        };
        State { pose: play.gambit.pose, waiting: state.waiting & !(1 << foe), taken, ..state }
    }

    /// How many cells next to the victim some foe could stand on.
    fn room(&self, State { pose, opening, .. }: State) -> usize {
        let foes = &self.field.approaches(pose).foes;
        let is_a_stand =
            |cell: &Hex| foes.iter().flat_map(|foe| foe.stands_near(*cell, 0)).any(|stand| stand.needs <= opening);
        pose.cell.neighbors().iter().filter(|cell| is_a_stand(cell)).count()
    }

    fn cap(&self, waiting: Band) -> u16 {
        members(waiting)
            .map(|foe| self.caps[foe])
            .fold(friendly_fire(self.field.open.board, self.field.victim, None), u16::saturating_add)
    }

    /// The most that can still be dealt from a moment on, by the way that the victim faces.
    pub fn value(&mut self, state: State) -> [u16; 6] {
        if let Some(&known) = self.values.get(&state) {
            return known;
        }
        let Some(states_left) = self.states_left.checked_sub(1) else { return [self.cap(state.waiting); 6] };
        self.states_left = states_left;
        let has_room = state.taken == 0 || usize::from(state.taken) < self.room(state);
        let mut most = [friendly_fire(self.field.open.board, self.field.victim, Some(state.pose.cell)); 6];
        for foe in members(state.waiting) {
            let Some(plays) = self.plays(state.pose, foe) else { return [self.cap(state.waiting); 6] };
            let (cap, mut last) = (self.cap(state.waiting & !(1 << foe)), None);
            for play in plays
                .iter()
                .filter(|play| play.needs <= state.opening && (has_room || play.footing == Footing::Nothing))
            {
                let (next, gambit) = (Self::after(state, foe, play), &play.gambit);
                if (0..6).all(|facing| gambit.harm[facing].saturating_add(cap) <= most[facing]) {
                    continue;
                }
                let rest = last.filter(|&(known, _)| known == next).map_or_else(|| self.value(next), |(_, rest)| rest);
                last = Some((next, rest));
                for facing in Direction::ALL
                    .map(|facing| facing as usize)
                    .into_iter()
                    .filter(|&facing| gambit.is_possible[facing])
                {
                    most[facing] =
                        most[facing].max(gambit.harm[facing].saturating_add(rest[gambit.facing[facing] as usize]));
                }
            }
        }
        self.values.insert(state, most);
        most
    }
}

/// The most that each foe could do with one deed, wherever it and the victim are.
fn caps(field: &Field<'_>) -> Vec<u16> {
    let (Approaches { board, foes, .. }, tables) = (&field.open, &field.open.board.setup.tables);
    let potencies = |foe: &Foe<'_>| -> Vec<Potency> {
        let tricks = foe.abilities.iter().map(|(_, ability)| Potency::of(&ability.then, ability.farthest(), tables));
        tricks.chain([Potency { strikes: 1, ..Potency::default() }]).collect()
    };
    let edge = foes.iter().flat_map(potencies).map(|deed| deed.edge).fold(0, u32::saturating_add);
    let radius = (field.open.slack() + u32::from(field.victim.stats.move_points)).min(64);
    let around = Hexagon::around(field.home, radius).take_while(|_| board.setup.has_spikes);
    let spikes = around.map(|cell| board.spikes(cell)).max().unwrap_or(0);
    let own = |foe: &Foe<'_>| {
        let blow = u32::from(foe.with_sting(hardest_anywhere(board, foe.unit, field.victim))).saturating_add(edge);
        potencies(foe).into_iter().map(|deed| deed.most_harm(blow, spikes)).max().unwrap_or(0)
    };
    let own: Vec<u16> = foes.iter().map(own).collect();
    let hardest = own.iter().copied().max().unwrap_or(0);
    foes.iter().zip(own).map(|(foe, own)| if foe.rouses() { hardest } else { own }).collect()
}
