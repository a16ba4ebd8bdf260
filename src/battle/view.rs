//! What one side knows.

use std::cell::LazyCell;
use std::ops::Deref;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::memory::Memory;
use super::{Battle, Board, Invitation, Mark, Orders, Progress, Unit};
use crate::content::{EdgeKind, Team, UnitSpec};
use crate::data::folded;
use crate::hex::{Edge, Hex};

/// The turns after which a last-seen mark says too little to show.
const MARK_TURNS: u32 = 3;

/// A battle as one side knows it: a [`Board`] with its own units and the enemies that it knows of. It holds no dice,
/// no traps but the side's own, no triggers and no trace of hidden units.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    board: Board,
    side: Team,
    memory: Memory,
    heard: Vec<Hex>,
    invitations: Vec<Invitation>,
    traps: Vec<(Edge, EdgeKind)>,
    fogged: bool,
}

impl Deref for View {
    type Target = Board;

    fn deref(&self) -> &Board {
        &self.board
    }
}

impl View {
    /// Whose view it is.
    pub const fn side(&self) -> Team {
        self.side
    }

    /// Where enemies were last seen, in reading order.
    pub fn marks(&self) -> &[Mark] {
        &self.memory.marks
    }

    /// The cells in which an unknown enemy is heard, in reading order.
    pub fn heard(&self) -> &[Hex] {
        &self.heard
    }

    /// The same with nothing heard.
    pub(crate) fn unheard(self) -> Self {
        Self { heard: Vec::new(), ..self }
    }

    /// The edges on which the side has laid a trap.
    pub fn traps(&self) -> impl Iterator<Item = Edge> {
        self.traps.iter().map(|&(edge, _)| edge)
    }

    /// The visits and the talks that are open to the side.
    pub fn invitations(&self) -> &[Invitation] {
        &self.invitations
    }

    /// Whether something happens when the unit now on `guest`, or with none some unit, finishes its turn on a cell.
    pub fn can_visit(&self, cell: Hex, guest: Option<Hex>) -> bool {
        self.invitations.iter().any(|invitation| {
            let Invitation::Visit { cells, guests } = invitation else { return false };
            cells.binary_search(&cell).is_ok()
                && guests.as_ref().zip(guest).is_none_or(|(guests, guest)| guests.contains(&guest))
        })
    }

    /// The talks that are open to the side: the cell of each unit that can talk, and of the unit that it talks to.
    pub fn talks(&self) -> impl Iterator<Item = (Hex, Hex)> {
        self.invitations
            .iter()
            .filter_map(|one| if let Invitation::Talk { from, to } = *one { Some((from, to)) } else { None })
    }

    /// Where the side's first unit began the battle.
    pub const fn home(&self) -> Hex {
        self.memory.home
    }

    /// In fog, the last turn in which the side walked near `cell`.
    pub fn last_visit(&self, cell: Hex) -> Option<u32> {
        self.memory.last_visit(cell)
    }

    /// The cells that the side's units see now, or `None` if there is no fog to see through.
    pub fn seen_cells(&self) -> Option<FxHashSet<Hex>> {
        self.fogged.then(|| {
            let mut seen = FxHashSet::default();
            for (at, unit) in self.units_of(self.side) {
                seen.extend(self.ground().sight(at, unit.cone()).iter());
            }
            seen
        })
    }

    /// A guess at the enemies that are heard, and at those that were lost within so many turns: each is on its cell or
    /// its mark, unhurt. One that is only heard is taken to be like the nearest mark, or else like one of the side's own.
    pub(crate) fn likely_foes(&self, turns: u32) -> Vec<(Hex, Unit)> {
        let (tables, team) = (&self.setup().tables, self.side.other());
        let mut marks: Vec<&Mark> = self.marks().iter().filter(|mark| mark.turn + turns >= self.turn()).collect();
        let mut guesses: Vec<(Hex, usize)> = Vec::new();
        for &at in &self.heard {
            let nearest = (0..marks.len())
                .min_by_key(|&place| marks[place].at.distance(at))
                .map(|place| marks.remove(place).class);
            guesses.extend(nearest.or_else(|| Some(self.units_of(self.side).next()?.1.class)).map(|class| (at, class)));
        }
        guesses.extend(marks.into_iter().map(|mark| (mark.at, mark.class)));
        let guess = |(at, class): (Hex, usize)| {
            let facing = self
                .units_of(self.side)
                .map(|(cell, _)| cell)
                .min_by_key(|cell| cell.distance(at))
                .map(|cell| at.toward(cell));
            let spec = UnitSpec { facing, ..UnitSpec::new(&tables.classes()[class].name, team) };
            Some((at, Unit::new(&spec, at, tables, false)?)).filter(|_| self.unit(at).is_none())
        };
        guesses.into_iter().filter_map(guess).collect()
    }

    /// A battle in which this view is the whole truth, with dice of its own, to try commands on.
    pub fn imagine(&self, seed: u64) -> Battle {
        let mut battle = Battle::supposing(self.board.clone()).seeded(seed);
        for (edge, trap) in &self.traps {
            Arc::make_mut(&mut battle.secrets).place_on_edge(*edge, trap.clone()).ok();
        }
        battle
    }
}

/// An enemy, less what cannot be told by looking at it.
fn as_seen(at: Hex, unit: &Unit, is_known: impl Fn(&str) -> bool) -> Unit {
    let orders = match &unit.orders {
        Orders::Patrol { .. } => Orders::Patrol { route: Arc::new([]), next: 0 },
        Orders::Protect(ward) if !is_known(ward) => Orders::Protect("".into()),
        other => other.clone(),
    };
    Unit { start: at, progress: Progress::Ready, readied: false, orders, ..unit.clone() }
}

impl Battle {
    /// The board as `side` knows it.
    pub(super) fn known_board(&self, side: Team) -> Board {
        self.known_part(side, self.board.units())
    }

    /// The same, with only those that it knows of some `units`.
    pub(super) fn known_part<'a>(&self, side: Team, units: impl Iterator<Item = (Hex, &'a Unit)> + Clone) -> Board {
        let truth = &self.board;
        let mut enemies: Vec<_> = units.clone().filter(|(_, unit)| unit.team != side && unit.known).collect();
        // Their true order could tell of the hidden units between them.
        enemies.sort_unstable_by_key(|&(at, _)| at);
        let own =
            units.filter(|(_, unit)| unit.team == side).map(|(at, unit)| (at, Unit { known: true, ..unit.clone() }));
        let mut space = self.scenery[side as usize].without_tokens(own.clone().count() + enemies.len());
        let known = own.clone().map(|(_, unit)| unit.name).chain(enemies.iter().map(|(_, unit)| unit.name.clone()));
        let names = LazyCell::new(|| known.flatten().map(|name| folded(&name)).collect::<FxHashSet<_>>());
        let is_known = |name: &str| names.contains(&folded(name));
        for (at, unit) in own.chain(enemies.iter().map(|&(at, unit)| (at, as_seen(at, unit, is_known)))) {
            space.place_token(at, unit).ok();
        }
        Board { setup: Arc::clone(&truth.setup), space, ..*truth }
    }

    /// What `side` knows.
    pub fn view(&self, side: Team) -> View {
        let (truth, board, mut memory) = (&self.board, self.known_board(side), self.memories[side as usize].clone());
        memory.stale_potions.clear();
        memory.marks.retain(|mark| mark.turn + MARK_TURNS >= truth.turn);
        memory.marks.sort_by_key(|mark| (mark.at, mark.turn));

        let heard = if truth.setup.fog { self.heard_by(side) } else { Vec::new() };
        let invitations = self.plot.as_ref().map(|plot| plot.invitations(&board, side)).unwrap_or_default();
        let traps = self.traps_of(side);
        View { board, side, memory, heard, invitations, traps, fogged: truth.setup.fog }
    }

    fn traps_of(&self, side: Team) -> Vec<(Edge, EdgeKind)> {
        let own = self.secrets.edge_things().filter(|(_, thing)| thing.is_laid_by(side));
        own.map(|(edge, trap)| (edge, trap.clone())).collect()
    }

    fn heard_by(&self, side: Team) -> Vec<Hex> {
        let truth = &self.board;
        let (listeners, everywhere) = (truth.units_of(side), truth.hunt_is_on());
        let keenest = listeners.map(|(_, unit)| u32::from(unit.stats.hearing)).max().unwrap_or(0);
        let audible = |cell: Hex| {
            let hears = |(at, unit): (Hex, &Unit)| unit.team == side && at.distance(cell) <= unit.stats.hearing.into();
            everywhere || truth.units_near(cell, keenest).any(hears)
        };
        let unknown = truth.units_of(side.other()).filter(|(_, unit)| !unit.known);
        let mut heard: Vec<Hex> = unknown.map(|(at, _)| at).filter(|&at| audible(at)).collect();
        heard.sort_unstable();
        heard
    }

    /// A view that hides no unit, for watching a finished battle.
    pub fn whole_view(&self) -> View {
        let (board, memory) = (self.board.clone(), Memory::default());
        View {
            board,
            side: Team::Player,
            memory,
            heard: Vec::new(),
            invitations: Vec::new(),
            traps: self.traps_of(Team::Player),
            fogged: false,
        }
    }
}
