//! The whole truth of a battle, and applying events to it.

use std::sync::Arc;

use super::view::Memory;
use super::{Board, Cure, Dice, Event, Mark, Orders, Progress, Unit};
use crate::content::{EdgeKind, Ornament, Team};
use crate::hex::{Edge, Hex};
use crate::space::Space;

/// Keeps a battle's dice apart from the other streams of its seed.
const DICE_STREAM: u64 = 1;

/// An event that cannot have happened to this battle. Only a damaged save or replay holds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an event does not fit the battle")]
pub struct Misfit;

/// The whole truth of a battle, hidden units, traps and dice included. A copy shares the terrain and the tables.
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
}

impl Battle {
    pub(super) fn new(board: Board, secrets: Space<(), (), EdgeKind>) -> Self {
        let memories = Team::ALL.map(|team| Memory::new(&board, team));
        let scenery = Team::ALL.map(|_| board.space.without_tokens(0));
        Self { board, secrets: Arc::new(secrets), memories, scenery, dice: Dice::new(0, DICE_STREAM) }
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

    fn unit_mut(&mut self, at: Hex) -> Result<&mut Unit, Misfit> {
        self.board.space.holder(at).and_then(|id| self.board.space.token_mut(id)).ok_or(Misfit)
    }

    fn remove(&mut self, at: Hex) -> Result<Unit, Misfit> {
        self.board.space.holder(at).and_then(|id| self.board.space.remove_token(id)).ok_or(Misfit)
    }

    fn wound(&mut self, at: Hex, damage: u16) -> Result<(), Misfit> {
        self.unit_mut(at).map(|unit| unit.hp = unit.hp.saturating_sub(damage))
    }

    fn use_secret(&mut self, (a, b): (Hex, Hex), wanted: fn(&EdgeKind) -> bool) -> Result<(), Misfit> {
        let edge = Edge::between(a, b).ok_or(Misfit)?;
        Arc::make_mut(&mut self.secrets).remove_from_edge(edge, wanted).map(drop).ok_or(Misfit)
    }

    /// Makes an event happen.
    pub fn apply(&mut self, event: &Event) -> Result<(), Misfit> {
        match *event {
            Event::TurnBegan { turn, side } => {
                // Turns come one at a time, which also keeps a damaged file from setting an absurd one.
                if turn.checked_sub(self.board.turn).is_none_or(|passed| passed > 1) {
                    return Err(Misfit);
                }
                (self.board.turn, self.board.to_move) = (turn, side);
                for (at, unit) in self.board.space.tokens_mut() {
                    (unit.progress, unit.start) = (Progress::Ready, at);
                }
            }
            Event::Moved { ref path } => self.walk(path)?,
            Event::Halted { at, .. } => self.unit_mut(at)?.progress = Progress::Moved,
            Event::Faced { at, facing } => self.unit_mut(at)?.facing = facing,
            Event::Finished { at } => self.unit_mut(at)?.progress = Progress::Spent,
            Event::Struck { from, at, roll, damage, .. } => {
                self.unit_mut(from)?;
                self.wound(at, damage)?;
                self.board.last_blow = Some(self.board.turn);
                if roll.is_some() {
                    self.dice.percent();
                }
            }
            Event::Hurt { at, damage, .. } => self.wound(at, damage)?,
            Event::Healed { at, amount, cause } => {
                let unit = self.unit_mut(at)?;
                unit.hp += amount.min(unit.wounds());
                if cause == Cure::Potion {
                    self.drink(at)?;
                }
            }
            Event::Died { at } => drop(self.remove(at)?),
            Event::Escaped { at } => self.board.escaped += self.remove(at).map(|_| 1)?,
            Event::Sprung { between, .. } => self.use_secret(between, |kind| matches!(kind, EdgeKind::Trap { .. }))?,
            Event::Told { between, .. } => self.use_secret(between, |kind| matches!(kind, EdgeKind::Text { .. }))?,
            Event::Spotted { at } | Event::Lost { at } => {
                let (turn, spotted) = (self.board.turn, matches!(event, Event::Spotted { .. }));
                let unit = self.unit_mut(at)?;
                unit.known = spotted;
                let (watcher, mark) =
                    (unit.team.other(), Mark { at, class: unit.class, name: unit.name.clone(), turn });
                let memory = &mut self.memories[watcher as usize];
                if spotted { memory.recognize(&mark) } else { memory.marks.push(mark) }
            }
            Event::Surveyed { side, cell } => {
                for potion in self.memories[side as usize].forget(cell) {
                    self.scenery[side as usize].remove_ornament(potion);
                }
            }
            Event::Alerted { at } => self.unit_mut(at)?.orders = Orders::Hunt,
            Event::Patrolled { at, next } => match &mut self.unit_mut(at)?.orders {
                Orders::Patrol { route, next: current } if next < route.len() => *current = next,
                _ => return Err(Misfit),
            },
            Event::Ended { outcome } => self.board.outcome = Some(outcome),
        }
        Ok(())
    }

    fn walk(&mut self, path: &[Hex]) -> Result<(), Misfit> {
        let (Some(&from), Some(&to)) = (path.first(), path.last()) else { return Err(Misfit) };
        let mut facing = None;
        for step in path.windows(2) {
            facing = Some(step[0].direction_to(step[1]).ok_or(Misfit)?);
        }
        let id = self.board.space.holder(from).ok_or(Misfit)?;
        self.board.space.move_token(id, to).map_err(|_| Misfit)?;
        let unit = self.unit_mut(to)?;
        (unit.progress, unit.facing) = (Progress::Moved, facing.unwrap_or(unit.facing));
        let team = unit.team;
        if self.board.setup.fog {
            self.memories[team as usize].visit(path, self.board.turn);
        }
        Ok(())
    }

    fn drink(&mut self, at: Hex) -> Result<(), Misfit> {
        let is_potion = |(_, ornament): &(_, &Ornament)| matches!(ornament, Ornament::Potion { .. });
        let (id, _) = self.board.space.ornaments_at(at).find(is_potion).ok_or(Misfit)?;
        self.board.space.remove_ornament(id);
        let drinker = self.board.unit(at).ok_or(Misfit)?;
        for side in Team::ALL {
            // A potion that vanished in the fog would give its drinker away.
            if side == drinker.team || drinker.known {
                self.scenery[side as usize].remove_ornament(id);
            } else {
                self.memories[side as usize].stale_potions.push((at, id));
            }
        }
        Ok(())
    }
}
