//! What one side knows.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Battle, Board, Orders, Progress, Unit};
use crate::content::Team;
use crate::hex::{Hex, Hexagon, Shape};
use crate::space::OrnamentId;

/// The turns after which a last-seen mark says too little to show.
const MARK_TURNS: u32 = 3;

/// Where an enemy was last seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    /// The cell.
    pub at: Hex,
    /// Its class number.
    pub class: usize,
    /// Its name, if it has one.
    pub name: Option<Arc<str>>,
    /// The turn in which it was lost.
    pub turn: u32,
}

/// What a side remembers. It lives in the battle, so a bot needs no state and plays the same after a reload.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Memory {
    pub marks: Vec<Mark>,
    /// Potions that the other side has drunk unseen. They stay on this side's board until it looks.
    pub stale_potions: Vec<(Hex, OrnamentId)>,
    home: Hex,
    /// The last turn in which the side walked in each district of the map.
    visits: Option<Arc<BTreeMap<(i64, i32), u32>>>,
}

/// A patch of four rows by four cells.
fn district(cell: Hex) -> (i64, i32) {
    (cell.column() >> 3, cell.r >> 2)
}

impl Memory {
    pub fn new(board: &Board, team: Team) -> Self {
        Self { home: board.units_of(team).next().map_or(Hex::ORIGIN, |(at, _)| at), ..Self::default() }
    }

    /// Drops the mark of one enemy that looks like `seen`. Going by identity would tell twins apart.
    pub fn recognize(&mut self, seen: &Mark) {
        let alike =
            self.marks.iter().enumerate().filter(|(_, mark)| mark.class == seen.class && mark.name == seen.name);
        if let Some((place, _)) = alike.min_by_key(|(_, mark)| (mark.at.distance(seen.at), mark.at, mark.turn)) {
            self.marks.remove(place);
        }
    }

    /// Drops the marks on a cell, and gives up the stale potions there.
    pub fn forget(&mut self, cell: Hex) -> impl Iterator<Item = OrnamentId> {
        self.marks.retain(|mark| mark.at != cell);
        self.stale_potions.extract_if(.., move |(at, _)| *at == cell).map(|(_, id)| id)
    }

    pub fn visit(&mut self, path: &[Hex], turn: u32) {
        Arc::make_mut(self.visits.get_or_insert_default()).extend(path.iter().map(|&cell| (district(cell), turn)));
    }

    /// The cells where what it remembers may be out of date.
    pub fn doubts(&self) -> impl Iterator<Item = Hex> {
        self.marks.iter().map(|mark| mark.at).chain(self.stale_potions.iter().map(|&(at, _)| at))
    }
}

/// A battle as one side knows it: a [`Board`] with its own units and the enemies that it knows of. It holds no dice,
/// no traps and no trace of hidden units.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    board: Board,
    side: Team,
    memory: Memory,
    heard: Vec<Hex>,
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

    /// Where the side's first unit began the battle.
    pub const fn home(&self) -> Hex {
        self.memory.home
    }

    /// In fog, the last turn in which the side walked near `cell`.
    pub fn last_visit(&self, cell: Hex) -> Option<u32> {
        self.memory.visits.as_ref()?.get(&district(cell)).copied()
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

    /// A battle in which this view is the whole truth, with dice of its own, to try commands on.
    pub fn imagine(&self, seed: u64) -> Battle {
        Battle::supposing(self.board.clone()).seeded(seed)
    }
}

/// An enemy, less what cannot be told by looking at it.
fn as_seen(at: Hex, unit: &Unit) -> Unit {
    let orders = match unit.orders {
        Orders::Patrol { .. } => Orders::Patrol { route: Arc::new([]), next: 0 },
        ref other => other.clone(),
    };
    Unit { start: at, progress: Progress::Ready, orders, ..unit.clone() }
}

impl Battle {
    /// What `side` knows.
    pub fn view(&self, side: Team) -> View {
        let truth = &self.board;
        let mut enemies: Vec<_> = truth.units_of(side.other()).filter(|(_, unit)| unit.known).collect();
        // Their true order could tell of the hidden units between them.
        enemies.sort_unstable_by_key(|&(at, _)| at);
        let own = truth.units_of(side).map(|(at, unit)| (at, Unit { known: true, ..unit.clone() }));

        let mut memory = self.memories[side as usize].clone();
        let mut space = self.scenery[side as usize].without_tokens(2 * enemies.len());
        for (at, unit) in own.chain(enemies.into_iter().map(|(at, unit)| (at, as_seen(at, unit)))) {
            space.place_token(at, unit).ok();
        }
        memory.stale_potions.clear();
        memory.marks.retain(|mark| mark.turn + MARK_TURNS >= truth.turn);
        memory.marks.sort_by_key(|mark| (mark.at, mark.turn));

        let heard = if truth.setup.fog { self.heard_by(side) } else { Vec::new() };
        let board = Board { setup: Arc::clone(&truth.setup), space, ..*truth };
        View { board, side, memory, heard, fogged: truth.setup.fog }
    }

    fn heard_by(&self, side: Team) -> Vec<Hex> {
        let truth = &self.board;
        let (listeners, everywhere) = (truth.units_of(side), truth.hunt_is_on());
        let keenest = listeners.clone().map(|(_, unit)| u32::from(unit.stats.hearing)).max().unwrap_or(0);
        // In a large army it is quicker to look round a cell than to ask every unit.
        let look_round = listeners.clone().count() as u64 > Hexagon { center: Hex::ORIGIN, side: keenest + 1 }.area();
        let audible = |cell: Hex| {
            let within_earshot =
                |(at, unit): (Hex, &Unit)| unit.team == side && at.distance(cell) <= unit.stats.hearing.into();
            let near = || Hexagon::around(cell, keenest).filter_map(|at| Some((at, truth.unit(at)?)));
            everywhere || if look_round { near().any(within_earshot) } else { listeners.clone().any(within_earshot) }
        };
        let unknown = truth.units_of(side.other()).filter(|(_, unit)| !unit.known);
        let mut heard: Vec<Hex> = unknown.map(|(at, _)| at).filter(|&at| audible(at)).collect();
        heard.sort_unstable();
        heard
    }

    /// A view that hides no unit, for watching a finished battle.
    pub fn whole_view(&self) -> View {
        let (board, memory) = (self.board.clone(), Memory::default());
        View { board, side: Team::Player, memory, heard: Vec::new(), fogged: false }
    }
}
