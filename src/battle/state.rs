//! The whole truth of a battle.

use std::sync::Arc;

use super::ledger::Ledger;
use super::memory::Memory;
use super::plot::Plot;
use super::{Board, Career, Dice, Unit};
use crate::content::{EdgeKind, Ornament, Team};
use crate::hex::{Edge, Hex};
use crate::space::Space;

/// Keeps a battle's dice apart from the other streams of its seed.
const DICE_STREAM: u64 = 1;

/// The whole truth of a battle, hidden units, traps, triggers and dice included. A copy shares the terrain and the tables.
///
/// ```
/// use hexmarch::battle::{Command, Event, Team};
/// use hexmarch::files::Assets;
/// use hexmarch::hex::Hex;
///
/// let map = r#"Map(grid: "[  ][  ][&&]", units: [(class: "foot", team: Player, at: (0, 0))])"#;
/// let mut battle = Assets::built_in()?.parse_map("example", map)?.battle;
/// battle.begin();
///
/// let (from, to) = (Hex::new(0, 0), Hex::new(1, 0));
/// assert_eq!(battle.perform(Command::Move { from, to })?, [Event::Moved { path: vec![from, to] }]);
/// assert!(battle.view(Team::Player).unit(to).is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Battle {
    pub(super) board: Board,
    /// Traps and events.
    pub(super) secrets: Arc<Space<(), (), EdgeKind>>,
    pub(super) memories: [Memory; 2],
    /// The ornaments and fences as each side believes them to be.
    pub(super) scenery: [Space<Unit, Ornament, EdgeKind>; 2],
    pub(super) dice: Dice,
    /// None if the map has no triggers and no flags.
    pub(super) plot: Option<Arc<Plot>>,
    pub(super) ledger: Ledger,
    /// No unit has ever seen farther than this, so that an army need not all be asked who sees a cell.
    pub(super) farthest_sight: u8,
}

impl Battle {
    pub(super) fn new(board: Board, secrets: Space<(), (), EdgeKind>) -> Self {
        let memories = Team::ALL.map(|team| Memory::new(&board, team));
        let scenery = Team::ALL.map(|_| board.space.without_tokens(0));
        Self {
            farthest_sight: board.units().map(|(_, unit)| unit.stats.sight).max().unwrap_or(0),
            board,
            secrets: Arc::new(secrets),
            memories,
            scenery,
            dice: Dice::new(0, DICE_STREAM),
            plot: None,
            ledger: Ledger::default(),
        }
    }

    /// A battle in which `board` is the whole truth.
    pub(super) fn supposing(board: Board) -> Self {
        let secrets = Space::new(Arc::clone(board.space.ground()));
        Self::new(board, secrets)
    }

    /// This battle with its dice started from `seed`.
    pub fn seeded(self, seed: u64) -> Self {
        Self { dice: Dice::new(seed, DICE_STREAM), ..self }
    }

    /// The true board. Players and bots get a [`view`](Self::view) instead.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The traps and the events on edges, which no board holds.
    pub fn secrets(&self) -> impl Iterator<Item = (Edge, &EdgeKind)> {
        self.secrets.edge_things()
    }

    /// Whether any unit of `team` would see a unit on `target`.
    pub(super) fn is_seen_by(&self, team: Team, target: Hex) -> bool {
        let mut near = self.board.units_near(target, self.farthest_sight.into());
        near.any(|(at, unit)| unit.team == team && self.board.reveals(unit, at, unit.facing, target))
    }

    /// What has become of each unit that the player began with, and of each with a name that joined them.
    pub fn careers(&self) -> impl Iterator<Item = &Career> {
        self.ledger.careers()
    }

    /// The flags that are set, in lower case.
    pub fn flags(&self) -> impl Iterator<Item = &str> {
        self.plot.iter().flat_map(|plot| &plot.flags).map(String::as_str)
    }
}
