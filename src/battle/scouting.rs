//! Whether a side has learnt anything that an undo would let it keep.

use rustc_hash::FxHashSet;

use super::{Event, Scene, View};
use crate::hex::{Direction, Hex, Hexagon};

/// The cells that a side has seen and heard this turn.
#[derive(Clone, Debug, Default)]
pub struct Scouted {
    seen: FxHashSet<Hex>,
    heard: FxHashSet<Hex>,
}

impl Scouted {
    /// What a side's units see and hear as they stand.
    pub fn new(view: &View) -> Self {
        let mut scouted = Self::default();
        scouted.look_again(view);
        scouted
    }

    /// Takes in one of the side's own scenes, and says whether it told the side anything new.
    pub fn learns_from(&mut self, Scene { report, view }: &Scene) -> bool {
        let has_looked = match report.event {
            Event::Moved { ref path } => {
                let end = path.last().copied().unwrap_or_default();
                path.windows(2).fold(false, |new, step| self.look(view, end, step[1], step[0].toward(step[1])) | new)
            }
            Event::Faced { at, facing } => self.look(view, at, at, facing),
            Event::Shifted { .. }
            | Event::Passed { .. }
            | Event::Swapped { .. }
            | Event::Afflicted { .. }
            | Event::Cured { .. }
            | Event::Painted { .. } => self.look_again(view),
            // In fog, an ability can show that nobody is on the cells that it reaches.
            Event::Used { .. } => view.setup().fog,
            _ => false,
        };
        has_looked || report.event.locks_undo(true)
    }

    fn look_again(&mut self, view: &View) -> bool {
        view.units_of(view.side()).fold(false, |new, (at, unit)| self.look(view, at, at, unit.facing) | new)
    }

    /// Lends the senses of the unit now on `unit_at` to the cell `at`.
    fn look(&mut self, view: &View, unit_at: Hex, at: Hex, facing: Direction) -> bool {
        let Some(unit) = view.unit(unit_at).filter(|unit| view.setup().fog && unit.team == view.side()) else {
            return false;
        };
        let before = self.seen.len() + self.heard.len();
        let sight = view.ground().sight(at, unit.stats.cone(facing));
        self.seen.extend(sight.iter().filter(|&cell| !view.conceals(at, cell)));
        // A unit hears only where it stands, not all along its way.
        let in_earshot =
            Hexagon::around(unit_at, unit.stats.hearing.into()).filter(|&cell| view.ground().contains(cell));
        self.heard.extend(in_earshot.filter(|cell| !self.seen.contains(cell)));
        self.seen.len() + self.heard.len() > before
    }
}
