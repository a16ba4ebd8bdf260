//! Applying an event. It consults no rule, and refuses only what cannot have happened.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use super::plot::Plot;
use super::{Battle, Cure, Event, Harm, Intent, Mark, Orders, Progress, Unit};
use crate::content::{EdgeKind, MAX_UNITS, Ornament, Tables, Team, UnitSpec};
use crate::hex::{Edge, Hex};
use crate::space::TokenId;

/// An event that cannot have happened to this battle. Only a damaged save or replay holds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an event does not fit the battle")]
pub struct Misfit;

impl Battle {
    /// Makes an event happen.
    pub fn apply(&mut self, event: &Event) -> Result<(), Misfit> {
        match *event {
            Event::TurnBegan { turn, side } => self.begin_move(turn, side)?,
            Event::Moved { ref path } => self.walk(path)?,
            Event::Halted { at, .. } => self.unit_mut(at)?.progress = Progress::Moved,
            Event::Faced { at, facing } => self.unit_mut(at)?.facing = facing,
            Event::Finished { at } => self.unit_mut(at)?.progress = Progress::Spent,
            Event::Struck { from, at, roll, damage, .. } => self.strike(from, at, damage, roll.is_some())?,
            Event::Hurt { at, damage, ref cause } => {
                self.wound(at, damage)?;
                if matches!(cause, Harm::Crash | Harm::Named(_)) && self.ledger.doer.is_some() {
                    self.board.last_blow = Some(self.board.turn);
                }
            }
            Event::Healed { at, amount, cause } => self.heal(at, amount, cause)?,
            Event::Died { at } => {
                let id = self.id(at)?;
                self.ledger.note_death(id, &self.board.space.remove_token(id).ok_or(Misfit)?);
            }
            Event::Escaped { at } => {
                self.board.space.remove_token(self.id(at)?);
                (self.board.escaped, self.ledger.last_escaped) = (self.board.escaped + 1, true);
            }
            Event::Sprung { at, between } => self.spring(at, between)?,
            Event::Told { between, .. } => self.use_secret(between, |kind| matches!(kind, EdgeKind::Text { .. }))?,
            Event::Spotted { at } => self.make_known(at, true)?,
            Event::Lost { at } => self.make_known(at, false)?,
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
            Event::Used { at, ref ability, ready, .. } => {
                self.credit(at)?;
                self.alter(at, |unit, tables| {
                    unit.progress = Progress::Moved;
                    tables.ability_named(ability).map(|place| unit.rest_ability(place, ready, tables))
                })?;
            }
            Event::Announced { at, ref ability, target } if self.board.ground().contains(target) => {
                self.alter(at, |unit, tables| {
                    tables.ability_named(ability).map(|ability| unit.intend(Some(Intent { ability, target }), tables))
                })?;
            }
            Event::Unleashed { at, .. } => {
                self.credit(at)?;
                self.unit_and_tables(at).map(|(unit, tables)| unit.intend(None, tables))?;
            }
            Event::Credited { at } => self.credit(at)?,
            Event::Shifted { at, to } | Event::Passed { at, to } => {
                self.board.space.move_token(self.id(at)?, to).map_err(|_| Misfit)?;
                self.land(to)?;
            }
            Event::Swapped { at, with } => {
                self.board.space.swap_tokens(self.id(at)?, self.id(with)?).map_err(|_| Misfit)?;
                self.land(at).and(self.land(with))?;
            }
            Event::Afflicted { at, ref status, until } => self.afflict(at, status, Some(until))?,
            Event::Cured { at, ref status } => self.afflict(at, status, None)?,
            Event::Readied { at, stays } => {
                let unit = self.unit_mut(at)?;
                (unit.progress, unit.start, unit.readied) =
                    (if stays { Progress::Moved } else { Progress::Ready }, at, true);
            }
            Event::Spawned { at, ref unit, spent } => self.spawn(at, unit, spent)?,
            Event::Gifted { at, ref gift } => {
                self.ledger.note_gift(self.id(at)?, gift);
                self.unit_and_tables(at).map(|(unit, tables)| unit.take(gift, tables))?;
            }
            Event::Joined { at } => self.change_sides(at)?,
            Event::Ordered { at, ref orders } => {
                self.unit_and_tables(at).map(|(unit, tables)| unit.order(orders.into(), tables))?;
            }
            Event::Painted { ref cells, ref terrain, height } => self.paint(cells, terrain.as_deref(), height)?,
            Event::Fenced { between, up } => self.fence(between, up)?,
            Event::Flagged { ref flag, set } => self.plot_mut()?.flag(flag, set),
            Event::Fired { trigger } => {
                *self.plot_mut()?.fired.get_mut(trigger).ok_or(Misfit)? = true;
                self.ledger.doer = None;
            }
            Event::Tasked { ref objective }
                if objective.cell().is_none_or(|cell| self.board.ground().contains(cell)) =>
            {
                Arc::make_mut(&mut self.board.setup).objective = objective.clone();
            }
            Event::Announced { .. } | Event::Tasked { .. } => return Err(Misfit),
            Event::Said { .. } | Event::Overran | Event::Concluded { .. } => {}
            Event::Ended { outcome } => self.board.outcome = Some(outcome),
        }
        self.note_sight(event)
    }

    fn note_sight(&mut self, event: &Event) -> Result<(), Misfit> {
        if let Event::Spawned { at, .. }
        | Event::Gifted { at, .. }
        | Event::Afflicted { at, .. }
        | Event::Cured { at, .. } = *event
        {
            self.farthest_sight = self.farthest_sight.max(self.unit_mut(at)?.stats.sight);
        }
        Ok(())
    }

    fn id(&self, at: Hex) -> Result<TokenId, Misfit> {
        self.board.space.holder(at).ok_or(Misfit)
    }

    fn unit_mut(&mut self, at: Hex) -> Result<&mut Unit, Misfit> {
        self.board.space.token_mut(self.id(at)?).ok_or(Misfit)
    }

    fn unit_and_tables(&mut self, at: Hex) -> Result<(&mut Unit, &Tables), Misfit> {
        Ok((self.board.space.token_mut(self.id(at)?).ok_or(Misfit)?, &self.board.setup.tables))
    }

    fn alter(&mut self, at: Hex, change: impl FnOnce(&mut Unit, &Tables) -> Option<()>) -> Result<(), Misfit> {
        self.unit_and_tables(at).and_then(|(unit, tables)| change(unit, tables).ok_or(Misfit))
    }

    fn plot_mut(&mut self) -> Result<&mut Plot, Misfit> {
        self.plot.as_mut().map(Arc::make_mut).ok_or(Misfit)
    }

    fn begin_move(&mut self, turn: u32, side: Team) -> Result<(), Misfit> {
        // Turns come one at a time, which also keeps a damaged file from setting an absurd one.
        if turn.checked_sub(self.board.turn).is_none_or(|passed| passed > 1) {
            return Err(Misfit);
        }
        (self.board.turn, self.board.to_move, self.ledger.doer) = (turn, side, None);
        for (at, unit) in self.board.space.tokens_mut() {
            (unit.progress, unit.start, unit.readied) = (Progress::Ready, at, false);
        }
        Ok(())
    }

    /// Makes the unit on `at` answerable for the harm that follows.
    fn credit(&mut self, at: Hex) -> Result<(), Misfit> {
        let id = self.id(at)?;
        self.ledger.doer = self.board.space.token(id).map(|(_, unit)| (id, unit.team));
        Ok(())
    }

    fn wound(&mut self, at: Hex, damage: u16) -> Result<(), Misfit> {
        let id = self.id(at)?;
        let unit = self.board.space.token_mut(id).ok_or(Misfit)?;
        unit.hp = unit.hp.saturating_sub(damage);
        if unit.hp == 0 {
            self.ledger.note_felled(id, unit.team);
        }
        Ok(())
    }

    fn strike(&mut self, from: Hex, at: Hex, damage: u16, is_rolled: bool) -> Result<(), Misfit> {
        self.credit(from)?;
        self.board.last_blow = Some(self.board.turn);
        if is_rolled {
            self.dice.percent();
        }
        self.wound(at, damage)
    }

    fn heal(&mut self, at: Hex, amount: u16, cause: Cure) -> Result<(), Misfit> {
        let unit = self.unit_mut(at)?;
        unit.hp += amount.min(unit.wounds());
        if cause == Cure::Potion { self.drink(at) } else { Ok(()) }
    }

    fn afflict(&mut self, at: Hex, status: &str, until: Option<u32>) -> Result<(), Misfit> {
        self.alter(at, |unit, tables| tables.status_named(status).map(|place| unit.afflict(place, until, tables)))
    }

    /// A unit that is moved loses its aim. If that is before its own move, it begins that move where it lands.
    fn land(&mut self, at: Hex) -> Result<(), Misfit> {
        let (unit, tables) = self.unit_and_tables(at)?;
        unit.intend(None, tables);
        if unit.progress == Progress::Ready {
            unit.start = at;
        }
        Ok(())
    }

    fn spring(&mut self, at: Hex, between: (Hex, Hex)) -> Result<(), Misfit> {
        let team = self.unit_mut(at)?.team;
        self.use_secret(between, |kind| kind.harm_to(team).is_some())
    }

    fn use_secret(&mut self, (a, b): (Hex, Hex), wanted: impl Fn(&EdgeKind) -> bool) -> Result<(), Misfit> {
        let edge = Edge::between(a, b).ok_or(Misfit)?;
        Arc::make_mut(&mut self.secrets).remove_from_edge(edge, wanted).map(drop).ok_or(Misfit)
    }

    fn make_known(&mut self, at: Hex, known: bool) -> Result<(), Misfit> {
        let turn = self.board.turn;
        let unit = self.unit_mut(at)?;
        unit.known = known;
        let (watcher, mark) = (unit.team.other(), Mark { at, class: unit.class, name: unit.name.clone(), turn });
        let memory = &mut self.memories[watcher as usize];
        if known {
            memory.recognize(&mark);
        } else {
            memory.marks.push(mark);
        }
        Ok(())
    }

    fn spawn(&mut self, at: Hex, spec: &UnitSpec, spent: bool) -> Result<(), Misfit> {
        let setup = &self.board.setup;
        let unit = Unit::new(spec, at, &setup.tables, setup.fog).filter(|_| self.board.units().count() < MAX_UNITS);
        let progress = if spent { Progress::Spent } else { Progress::Ready };
        self.board.space.place_token(at, Unit { progress, ..unit.ok_or(Misfit)? }).map_err(|_| Misfit)?;
        self.note_side(at)
    }

    fn change_sides(&mut self, at: Hex) -> Result<(), Misfit> {
        if !self.unit_mut(at)?.known {
            self.make_known(at, true)?;
        }
        self.ledger.note_loss(self.board.unit(at).ok_or(Misfit)?);
        let (unit, tables) = self.unit_and_tables(at)?;
        (unit.team, unit.start) = (unit.team.other(), at);
        unit.order(Orders::Hunt, tables);
        self.note_side(at)
    }

    fn note_side(&mut self, at: Hex) -> Result<(), Misfit> {
        self.ledger.note_side(self.id(at)?, self.board.unit(at).ok_or(Misfit)?);
        Ok(())
    }

    /// A count would give one revision to two grounds, when a change is undone and another is made.
    fn revise(&mut self, change: impl Hash) {
        self.board.revision = rustc_hash::FxBuildHasher.hash_one((self.board.revision, 1, change));
    }

    fn paint(&mut self, cells: &[Hex], terrain: Option<&str>, height: Option<u8>) -> Result<(), Misfit> {
        let level = terrain.map(|name| self.board.setup.tables.field_named(name).ok_or(Misfit)).transpose()?;
        let repainted = |&at: &Hex| {
            let old = self.board.ground().field(at).ok_or(Misfit)?;
            Ok((at, level.unwrap_or(old).at_height(height.unwrap_or(old.height()))))
        };
        let changes: Vec<_> = cells.iter().map(repainted).collect::<Result<_, Misfit>>()?;
        self.revise(&changes);
        self.board.space.repaint(changes);
        self.scenery.iter_mut().for_each(|scenery| scenery.lay_on(Arc::clone(self.board.space.ground())));
        Ok(())
    }

    fn fence(&mut self, (a, b): (Hex, Hex), up: bool) -> Result<(), Misfit> {
        let edge = Edge::between(a, b).ok_or(Misfit)?;
        for space in self.scenery.iter_mut().chain([&mut self.board.space]) {
            while space.remove_from_edge(edge, |_| true).is_some() {}
            if up {
                space.place_on_edge(edge, EdgeKind::Fence).map_err(|_| Misfit)?;
            }
        }
        self.revise((a, b, up));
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
        self.ledger.doer = None;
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
