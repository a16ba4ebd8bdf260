//! What is shown on the map besides the map.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::battle::{Board, Stance, Unit, View};
use crate::hex::{Hex, Hexagon};

pub(in crate::tui) type Cells = FxHashSet<Hex>;

/// What the insides of the cells show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::tui) enum Layer {
    #[default]
    Terrain,
    HitPoints,
    Height,
    Fences,
}

impl Layer {
    pub const fn next(self) -> Self {
        [Self::HitPoints, Self::Height, Self::Fences, Self::Terrain][self as usize]
    }

    pub const fn caption(self) -> Option<&'static str> {
        [None, Some("hit points"), Some("height"), Some("fences")][self as usize]
    }
}

/// The most that a unit could lose on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) struct Risk {
    pub damage: u16,
    pub is_fatal: bool,
}

#[derive(Clone, Debug, Default)]
pub(in crate::tui) struct Overlay {
    pub cursor: Option<Hex>,
    pub reach: Cells,
    pub path: Vec<Hex>,
    pub targets: Vec<Hex>,
    /// The targets that can be struck blind, or the cells to strike one blind from.
    pub backs: Vec<Hex>,
    /// The cells on which a unit could be hurt, each with how many enemies could strike there if that is known.
    pub danger: FxHashMap<Hex, u8>,
    pub risks: FxHashMap<Hex, Risk>,
    /// The enemies that could hurt the selected unit where it would finish.
    pub menacers: Vec<Hex>,
    /// The cells that an announced attack will land on.
    pub doomed: Cells,
    /// The cells on which a lookout of each side would strike.
    pub covered: [Cells; 2],
    /// What one of the player's units sees.
    pub cone: Cells,
    /// What enemies see, each cell with how many do and the letter of one.
    pub watched: FxHashMap<Hex, (u8, char)>,
    /// Whether the cones were asked for, and so are marked even where only characters can do it.
    pub cones_asked: bool,
    /// The cells that are out of the fog, if there is fog.
    pub seen: Option<Cells>,
    pub layer: Layer,
    /// A unit that is being drawn somewhere else.
    pub lifted: Option<Hex>,
    /// A unit as it would stand.
    pub preview: Option<(Hex, Unit)>,
}

impl Overlay {
    /// Marks cells as unsafe.
    pub fn warn(&mut self, cells: impl IntoIterator<Item = Hex>) {
        for cell in cells {
            self.danger.entry(cell).or_insert(1);
        }
    }

    /// Adds what a unit sees.
    pub fn add_cone(&mut self, board: &View, at: Hex, unit: &Unit) {
        for cell in board.ground().sight(at, unit.cone()).iter() {
            if unit.team == board.side() {
                self.cone.insert(cell);
            } else {
                let (count, _) =
                    self.watched.entry(cell).or_insert((0, board.class(unit).letter().to_ascii_lowercase()));
                *count = count.saturating_add(1);
            }
        }
    }

    /// Marks the cells on which a lookout would strike.
    pub fn cover(&mut self, board: &Board, lookout: Stance<'_>) {
        let cells = Hexagon::around(lookout.at, lookout.unit.stats.range.1.into());
        self.covered[lookout.unit.team as usize].extend(cells.filter(|&cell| board.covers(lookout, cell)));
    }
}
