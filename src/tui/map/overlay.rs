//! What is shown on the map besides the map.

use rustc_hash::FxHashSet;

use crate::battle::{Board, Stance, Unit};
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

#[derive(Clone, Debug, Default)]
pub(in crate::tui) struct Overlay {
    pub cursor: Option<Hex>,
    pub reach: Cells,
    pub path: Vec<Hex>,
    pub targets: Vec<Hex>,
    pub danger: Cells,
    /// The cells that an announced attack will land on.
    pub doomed: Cells,
    /// The cells on which a lookout of each side would strike.
    pub covered: [Cells; 2],
    /// What one of the player's units sees, and what enemies see.
    pub cone: Cells,
    pub watched: Cells,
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
    /// Marks the cells on which a lookout would strike.
    pub fn cover(&mut self, board: &Board, lookout: Stance<'_>) {
        let cells = Hexagon::around(lookout.at, lookout.unit.stats.range.1.into());
        self.covered[lookout.unit.team as usize].extend(cells.filter(|&cell| board.covers(lookout, cell)));
    }
}
