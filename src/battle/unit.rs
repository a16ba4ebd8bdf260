//! A unit in play.

use std::sync::Arc;

use crate::content::{Stats, Team, Trait};
use crate::hex::{Cone, Direction, Hex};

/// How much of its turn a unit has used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Progress {
    /// It can move and act.
    Ready,
    /// It can still act.
    Moved,
    /// It has finished.
    Spent,
}

/// What a bot does with a unit until the unit is alerted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Orders {
    /// Seek out the other side.
    #[default]
    Hunt,
    /// Stay, and keep looking the same way.
    Guard,
    /// Walk a route, round and round.
    Patrol {
        /// The cells to visit. The other side sees it empty.
        route: Arc<[Hex]>,
        /// Which of them is next.
        next: usize,
    },
}

/// A unit. The space keeps its position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    /// Its place in the table of classes.
    pub class: usize,
    /// Its own name, if it has one.
    pub name: Option<Arc<str>>,
    /// Its side.
    pub team: Team,
    /// Where it looks.
    pub facing: Direction,
    /// Hit points left.
    pub hp: u16,
    /// Its numbers.
    pub stats: Stats,
    /// How much of this turn it has used.
    pub progress: Progress,
    /// Where it began this turn.
    pub start: Hex,
    /// What a bot does with it.
    pub orders: Orders,
    /// Whether the other side knows of it. Always true in a view.
    pub(super) known: bool,
}

impl Unit {
    /// Its cone as it stands.
    #[inline]
    pub fn cone(&self) -> Cone {
        self.stats.cone(self.facing)
    }

    /// A copy that looks another way.
    pub fn turned_to(&self, facing: Direction) -> Self {
        Self { facing, ..self.clone() }
    }

    /// Whether it stops enemies that step next to it inside its cone.
    pub(super) const fn holds_ground(&self) -> bool {
        self.stats.traits.has(Trait::Control)
    }

    /// A copy that stops nobody.
    pub(super) fn letting_pass(&self) -> Self {
        let traits = self.stats.traits.iter().filter(|&one| one != Trait::Control).collect();
        Self { stats: Stats { traits, ..self.stats }, ..self.clone() }
    }

    /// A copy whose cone is a whole circle.
    pub(super) fn all_round(&self) -> Self {
        Self { stats: Stats { angle: 6, ..self.stats }, ..self.clone() }
    }

    /// Whether its hits can hurt those next to their target.
    pub(super) const fn splashes(&self) -> bool {
        self.stats.traits.has(Trait::Line) || self.stats.traits.has(Trait::Blast)
    }

    /// Whether its blows depend on how hurt their target is.
    pub(super) const fn preys_on_wounded(&self) -> bool {
        self.stats.traits.has(Trait::Finisher)
    }

    /// Whether the allies next to it strike harder.
    pub(super) const fn backs_allies(&self) -> bool {
        self.stats.traits.has(Trait::Rally)
    }

    /// Whether it turns toward whoever strikes it.
    pub const fn turns_when_struck(&self) -> bool {
        !self.stats.traits.has(Trait::Steadfast)
    }

    /// The hit points that it lacks.
    pub const fn wounds(&self) -> u16 {
        self.stats.max_hp.saturating_sub(self.hp)
    }
}
