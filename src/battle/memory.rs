//! What a side remembers of the enemy and of where it has been.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Board;
use crate::content::Team;
use crate::hex::Hex;
use crate::space::OrnamentId;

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
    pub home: Hex,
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

    pub fn last_visit(&self, cell: Hex) -> Option<u32> {
        self.visits.as_ref()?.get(&district(cell)).copied()
    }

    /// The cells where what it remembers may be out of date.
    pub fn doubts(&self) -> impl Iterator<Item = Hex> {
        self.marks.iter().map(|mark| mark.at).chain(self.stale_potions.iter().map(|&(at, _)| at))
    }
}
